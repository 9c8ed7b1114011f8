/* Functions that lrcc knows by name: GNU C's builtins, and part of the C library. */
#ifndef LRCC_CHECK_BUILTIN_H
#define LRCC_CHECK_BUILTIN_H

#include "check/checker.h"

/* builtin.c. This first one gives NULL if the name is none that it knows. */
AstExpr *builtin_check(Checker *checker, AstExpr *call, Name *name);
bool builtin_check_values(Checker *checker, AstExpr *call);
AstExpr *builtin_bad_argument(Checker *checker, AstExpr *call, uint32_t index, const char *wanted);
AstExpr *builtin_drop_arguments(Checker *checker, AstExpr *call, uint32_t count);
AstExpr *builtin_check_library_call(Checker *checker, AstExpr *call, const Symbol *function);
AstExpr *builtin_check_va_arg(Checker *checker, AstExpr *expr);
AstExpr *builtin_node(Checker *checker, AstExpr *call, BuiltinId id, Type *type);
bool builtin_exists(const char *name);

/* The name without "__builtin_", if it starts with that. */
const char *builtin_plain_name(const char *name);

/* query.c. The arguments have been checked. */
AstExpr *builtin_constant_p(Checker *checker, AstExpr *call);
AstExpr *builtin_object_size(Checker *checker, AstExpr *call, bool is_dynamic);

/* atomic.c */
const struct AtomicRow *atomic_find(const char *name);
/* Gives NULL for a sized name that the program declares: libatomic has such functions. */
AstExpr *atomic_check(Checker *checker, AstExpr *call, const struct AtomicRow *row);

/* library.c */
bool library_has(const char *name);
bool library_is_power(const char *plain_name);
bool library_never_returns(const char *name);

/* The type that a signature spells; see library.c. `real` is what its `r` stands for. */
Type *library_signature_type(Checker *checker, const char *signature, TypeKind real);

/* Splits the name of a <math.h> function such as "sinf". Gives the real type that it works on, if
 * `name` is `stem` with a suffix, or else TYPE_ERROR.
 */
TypeKind library_math_variant(const char *name, const char *stem);

/* Gives a type to a function that is called without a declaration. */
void library_declare_implicitly(Checker *checker, Symbol *symbol, Location location);

/* Notes what the name of an external function tells about it. */
void library_note_first_use(Checker *checker, Symbol *symbol);

#endif
