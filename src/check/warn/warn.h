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

/* A call of a library function, or of one with `access`, if no warnings have been asked for. It may
 * set `has_suspect_call`. In buffer/library.c.
 */
void warn_try_call(Checker *checker, const AstExpr *expr, const Symbol *function);

/* ---- tree.c ---- */

/* Whether an operator or a number is not in the source where its location says. */
bool warn_is_from_macro(Checker *checker, Location location);

/* These two are slow. The second is for either. */
bool warn_is_in_macro_argument(Checker *checker, Location location);
bool warn_is_in_macro(Checker *checker, Location location);
bool warn_is_written(Checker *checker, Location location, const char *keyword);

/* The function that a call names, or the variable that points to it. Or NULL. */
static inline const Symbol *warn_callee(const AstExpr *call) {
    const AstExpr *callee = call->callee;
    while (callee->kind == EXPR_ADDRESS || callee->kind == EXPR_DEREFERENCE)
        callee = callee->left;
    return callee->kind == EXPR_NAME ? callee->symbol : NULL;
}

/* The function's name without "__builtin_", if it may be the C library's. Or else "". */
const char *warn_library_name(Checker *checker, const Symbol *function);
bool warn_is_call_of_strlen(const AstExpr *expr);
bool warn_has_noreturn(const Symbol *symbol);

/* Whether a call is known not to return. */
bool warn_never_returns(const AstExpr *call);

/* The expression under any conversions that the checker added, and under an array's decay. */
static inline const AstExpr *warn_as_written(const AstExpr *expr) {
    while (expr->is_implicit && (expr->kind == EXPR_CONVERT || expr->kind == EXPR_ADDRESS))
        expr = expr->left;
    return expr;
}

/* The expression under any conversions from one pointer to another. */
static inline const AstExpr *warn_without_casts(const AstExpr *expr) {
    while (expr->kind == EXPR_CONVERT && expr->type->kind == TYPE_POINTER &&
           expr->left->type->kind == TYPE_POINTER)
        expr = expr->left;
    return expr;
}

/* The bytes of the narrow string literal that a pointer is to, or NULL. */
const char *warn_literal_at(const AstExpr *pointer);

/* What an automatic scalar starts with, or the STRING that an array does. Or NULL. */
const AstExpr *warn_initial_value(const AstDeclarator *declarator);

/* Whether two short expressions without effects are written alike. */
bool warn_is_same(const AstExpr *a, const AstExpr *b);

/* Whether only an assignment to its name can change a variable. */
static inline bool warn_is_private(const Symbol *variable) {
    return variable->kind == SYMBOL_OBJECT && variable->storage == STORAGE_AUTOMATIC &&
           !variable->is_address_taken && !(variable->type->qualifiers & TYPE_VOLATILE);
}

/* The variable that an lvalue is, or is a member of. Or NULL. */
const Symbol *warn_variable_of_part(const AstExpr *lvalue);
bool warn_is_private_part(const AstExpr *lvalue);

/* What a pointer is worked out from, by casts, arithmetic and `&p->member`. */
const AstExpr *warn_pointer_origin(const AstExpr *pointer);

/* The present function's variable or compound literal that a pointer surely points into, or NULL.
 */
const Symbol *warn_pointed_local(const Checker *checker, const AstExpr *pointer);

/* For messages: an lvalue much as it was written, and such an object with its quotes. */
const char *warn_text_of(Checker *checker, const AstExpr *lvalue);
const char *warn_object_text(Checker *checker, const Symbol *object);
void warn_show_object(Checker *checker, const Symbol *object);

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

/* ---- walk/ ---- */

/* Before an external declaration is checked, and after. */
void warn_start_external(Checker *checker);
void warn_walk_external(Checker *checker, const AstStmt *external);

/* At the end of the unit: the static names that nothing has used. */
void warn_of_statics(Checker *checker);

/* ---- node.c: what can be told from one node ---- */

void warn_of_condition(Checker *checker, const AstExpr *test);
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

/* ---- tautology.c ---- */

/* An ADDRESS that is compared with zero, by the operator at `test` if there is one. */
void warn_of_tested_address(Checker *checker, const AstExpr *pointer, Location test);
void warn_of_tautology(Checker *checker, const AstExpr *expr);

/* ---- sequence.c: a store inside a larger expression. Gives true if it has been reported. ---- */

bool warn_of_unsequenced(Checker *checker, const AstExpr *whole, const AstExpr *store);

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

#endif
