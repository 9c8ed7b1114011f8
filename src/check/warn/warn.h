/* Warnings about valid C. A build with -Werror must not fail here if it passes with gcc, so when in
 * doubt these stay silent; above all in what a macro expands to, which may be a system header's.
 *
 * Those that are on by default are called by the checker. So are those that need an operand before
 * it is converted or folded, but only if `wants_warnings`. The rest come from one walk over the
 * checked tree, which happens only if some have been asked for.
 */
#ifndef LRCC_CHECK_WARN_H
#define LRCC_CHECK_WARN_H

#include "check/checker.h"

/* Reports a warning, unless a system header's macro supplied the code. The arguments are worked out
 * only if it may be on.
 */
#define WARN(checker, location, id, ...)                                    \
    (warn_is_wanted(checker, location, DIAG_##id)                           \
         ? diag_report((checker)->diag, location, DIAG_##id, ##__VA_ARGS__) \
         : (void)0)

static inline bool warn_is_wanted(Checker *checker, Location location, DiagId id) {
    return diag_is_on(checker->diag, id) && !diag_is_from_system_macro(checker->diag, location);
}

/* ---- by_default.c ---- */

/* `left op right`, converted to `type`, where the right operand is an INTEGER. */
void warn_of_constant_operand(Checker *checker, const AstExpr *expr, const Type *type);

/* Under -pedantic, if an operation with no defined result is in a constant (C17 6.6p4). */
void warn_of_overflowing_constant(Checker *checker, Location location);
bool warn_is_least_integer(const AstExpr *value);

/* An INTEGER that is about to be converted as if by assignment. */
void warn_of_changed_constant(Checker *checker, const AstExpr *value, const Type *type);
void warn_of_returned_address(Checker *checker, const AstExpr *value);
void warn_of_ignored_result(Checker *checker, const AstExpr *call);

/* Whether an operator or a number is not in the source where its location says. */
bool warn_is_from_macro(Checker *checker, Location location);
bool warn_is_written(Checker *checker, Location location, const char *keyword);

/* The function that a call names, or the variable that points to it. Or NULL. */
const Symbol *warn_callee(const AstExpr *call);

/* The expression under any conversions that the checker added, and under an array's decay. */
const AstExpr *warn_as_written(const AstExpr *expr);

/* ---- conversion.c: each is called before an implicit conversion is made ---- */

void warn_of_assigned_value(Checker *checker, const AstExpr *value, const Type *type,
                            const Purpose *purpose);

/* An operand of `operation`, or an arm of it, on its way to the common type. */
void warn_of_operand(Checker *checker, const AstExpr *operation, const AstExpr *value,
                     const Type *type);

/* A compound assignment, once its right operand has been converted. */
void warn_of_update(Checker *checker, const AstExpr *update);

/* What an integer can be: less than 2 to the power of `bits`, and not below the negative of that.
 */
typedef struct ValueRange {
    uint32_t bits;
    bool may_be_negative;
} ValueRange;

ValueRange warn_range_of_type(const Type *type, const Member *field);
ValueRange warn_range_of(const AstExpr *value);

/* The enum that a value is of, as written. Or NULL. */
const Tag *warn_enum_of(const AstExpr *value);

/* ---- comparison.c: of numbers, before they are converted to `type` ---- */

void warn_of_comparison(Checker *checker, const AstExpr *expr, const Type *type);

/* ---- cast.c: a valid cast, before it is made ---- */

void warn_of_cast(Checker *checker, Location location, const AstExpr *value, const Type *type);

/* The one that is on by default: between a pointer and an integer of another size. */
void warn_of_resizing_cast(Checker *checker, Location location, const AstExpr *value,
                           const Type *type);

/* ---- declaration.c. The first two come before the symbol learns of the declaration. ---- */

void warn_of_declaration(Checker *checker, const AstDeclaration *declaration,
                         const AstDeclarator *declarator, const Type *type);
void warn_of_definition(Checker *checker, const AstFunction *function, const Type *type,
                        bool is_old_style);

/* An array's length. `non_constant` is as check_if_constant gave it. The symbol may be NULL. */
void warn_of_length(Checker *checker, const Symbol *symbol, const AstExpr *length,
                    Location non_constant);

/* One function declarator, which is a definition's own if `is_defining`. */
void warn_of_function_declarator(Checker *checker, const AstDerivation *function,
                                 const Type *result, bool is_defining);

/* A value in `list` that starts an aggregate of this type. Gives false if that needs no braces. */
bool warn_of_missing_braces(Checker *checker, const AstExpr *list, const AstExpr *value,
                            const Type *type);

/* A list with no designator that ends before the part at `index`. */
void warn_of_missing_member(Checker *checker, const AstExpr *list, const Type *type,
                            uint64_t index);

/* ---- walk.c ---- */

void warn_walk_external(Checker *checker, const AstStmt *external);

/* ---- node.c: what can be told from one node ---- */

void warn_of_condition(Checker *checker, const AstExpr *test);
void warn_of_string_comparison(Checker *checker, const AstExpr *expr);
void warn_of_empty_body(Checker *checker, const AstStmt *statement);
void warn_of_size_quotient(Checker *checker, const AstExpr *expr);
void warn_of_measure(Checker *checker, AstExpr *expr, const AstExpr *operand, Type *type);
void warn_of_precedence(Checker *checker, const AstExpr *expr);
void warn_of_unused_value(Checker *checker, const AstExpr *expr);
void warn_of_index(Checker *checker, const AstExpr *expr, bool only_address);
void warn_of_missing_cases(Checker *checker, const AstStmt *statement);

/* `last` may go on to `label`, a case. */
void warn_of_falling_through(Checker *checker, Location last, const AstStmt *label);
void warn_of_unused_label(Checker *checker, const AstStmt *statement);

/* The case that has this value, or NULL. */
const AstStmt *warn_find_case(const AstCases *cases, const AstExpr *value);

/* ---- indentation.c: a statement that has another after it in its block ---- */

void warn_of_indentation(Checker *checker, const AstStmt *statement);

/* ---- paths.c ---- */

void warn_of_paths(Checker *checker, const AstFunction *function, bool calls_free);

/* Whether a call is known not to return. In walk.c. */
bool warn_never_returns(const AstExpr *call);

/* ---- library.c ---- */

void warn_of_call(Checker *checker, const AstExpr *call, const Symbol *function);
bool warn_is_call_of_free(const AstExpr *call);

/* The function's name without "__builtin_", if it may be the C library's. Or else "". */
const char *warn_library_name(Checker *checker, const Symbol *function);

/* The bytes from a pointer to the end of its array or variable, or UINT64_MAX if not known. */
uint64_t warn_room_at(const AstExpr *pointer);

/* The bytes of the narrow string literal that a pointer is to, or NULL. */
const char *warn_literal_at(const AstExpr *pointer);

/* ---- format.c ---- */

void warn_of_format(Checker *checker, const AstExpr *call, const Symbol *function, bool is_reached);

/* ---- pedantic.c: the extensions that take more than a check_extension to tell ---- */

/* `sizeof` or arithmetic, as `what` says, that counts a void or a function as one byte. */
void pedantic_check_sizeless(Checker *checker, Location location, const char *what,
                             const Type *type);

/* Two pointers that meet in an assignment, a comparison or a conditional. */
void pedantic_check_pointers(Checker *checker, Location location, const AstExpr *value,
                             const Type *other);
void pedantic_check_ordering(Checker *checker, const AstExpr *comparison);
void pedantic_check_decay(Checker *checker, const AstExpr *array);
void pedantic_check_name(Checker *checker, const AstExpr *name);
void pedantic_check_string(Checker *checker, const AstExpr *string);
void pedantic_check_specifiers(Checker *checker, const AstDeclaration *declaration,
                               const Type *type);
void pedantic_check_record(Checker *checker, const AstSpecifier *specifier, const Type *type);
void pedantic_check_declaration(Checker *checker, const AstDeclaration *declaration,
                                const AstDeclarator *declarator, const Type *type);
void pedantic_check_block(Checker *checker, const AstStmt *block);
void pedantic_finish(Checker *checker);

/* ---- pedantic_constant.c ---- */

/* In an unchecked expression: what keeps it from being an integer constant one, or NO_LOCATION. */
Location pedantic_find_non_constant(const Checker *checker, const AstExpr *expr);

/* A checked value in the initializer of a static object, or of an automatic aggregate. */
void pedantic_check_initial_value(Checker *checker, const AstExpr *value, bool is_static);

/* ---- variables.c: names that are never used, or used before they are set ---- */

/* Where the walk is, as far as variables care. */
typedef struct ControlNesting {
    uint32_t branches;      /* how many ifs, loops and the like are around it */
    uint32_t loops;         /* how many of those are loops */
    uint32_t loop_branches; /* `branches` at the top of the innermost loop's body */
    bool follows_jump;      /* in the function */
    bool follows_continue;  /* in the innermost loop */
} ControlNesting;

typedef struct Local Local;

/* The names that one function declares. They live as long as its tree. */
typedef struct Locals {
    VECTOR(Local *) all;
    Map by_symbol;
} Locals;

void warn_note_declared(Checker *checker, Locals *locals, const Symbol *symbol, bool has_value,
                        const ControlNesting *here);
void warn_note_read(Checker *checker, Locals *locals, const AstExpr *name,
                    const ControlNesting *here);

/* `only_stores`: this mention of the name does nothing else with it. */
void warn_note_store(Locals *locals, const Symbol *symbol, bool only_stores);

/* A statement such as `count++;`. */
void warn_note_update(Locals *locals, const Symbol *symbol);
void warn_of_locals(Checker *checker, const Locals *locals);

/* The same for file scope, where the verdict must wait for the end of the unit. */
void warn_note_static(Checker *checker, Symbol *symbol);
void warn_of_statics(Checker *checker);

#endif
