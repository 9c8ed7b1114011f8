/* Tests whose answer is plain from how they are written: -Waddress, -Warray-compare and
 * -Wtautological-compare. In a macro such a test is usual, so only those written out are reported.
 */
#include "check/constant/constant.h"
#include "check/warn/warn.h"

/* Whether an operand has no part that a macro supplies, and so means this in any configuration. */
static bool is_written_out(Checker *checker, const AstExpr *expr) {
    expr = warn_as_written(expr);
    AstExprKind kind = expr->kind;
    if (kind == EXPR_NAME || kind == EXPR_MEMBER || kind == EXPR_ARROW)
        return expr->name && diag_is_spelled_at(checker->diag, expr->location, expr->name) &&
               (kind == EXPR_NAME || is_written_out(checker, expr->left));
    if (warn_is_from_macro(checker, expr->location))
        return false;
    if (kind == EXPR_INDEX || expr_is_binary(kind))
        return is_written_out(checker, expr->left) && is_written_out(checker, expr->right);
    bool has_one = expr_is_unary(kind) || kind == EXPR_DEREFERENCE || kind == EXPR_ADDRESS;
    return has_one ? is_written_out(checker, expr->left) : kind == EXPR_INTEGER;
}

/* ---- Addresses ---- */

static bool is_zero(const AstExpr *value) {
    return value->kind == EXPR_INTEGER && !integer_value(value);
}

/* The array, function or other object whose address cannot be null. Or NULL. */
static const AstExpr *addressed_object(const AstExpr *pointer) {
    const AstExpr *object = pointer->kind == EXPR_ADDRESS ? pointer->left : NULL;
    /* `&p[0]` is only another way to write `p`. */
    if (object && object->kind == EXPR_INDEX && object->left->kind != EXPR_ADDRESS &&
        is_zero(object->right))
        return NULL;
    if (!object || object->kind == EXPR_MEMBER || object->kind == EXPR_ARROW ||
        object->kind == EXPR_INDEX)
        return object;
    bool may_be_missing =
        object->kind != EXPR_NAME ||
        (object->symbol->attributes->flags & (ATTRIBUTE_WEAK | ATTRIBUTE_WEAK_REFERENCE));
    return may_be_missing ? NULL : object;
}

void warn_of_tested_address(Checker *checker, const AstExpr *pointer, Location test) {
    const AstExpr *object = addressed_object(pointer);
    if (!object || !diag_is_on(checker->diag, DIAG_ADDRESS_IS_NEVER_NULL) ||
        !is_written_out(checker, object) || (test && warn_is_from_macro(checker, test)) ||
        warn_is_in_macro_argument(checker, object->location))
        return;
    const Symbol *variable = warn_variable_of_part(object);
    if (variable && (variable->attributes->flags & ATTRIBUTE_WEAK))
        return;
    if (object->type->kind == TYPE_FUNCTION && pointer->is_implicit)
        diag_advise(checker->diag, "add '()' to call it");
    hint_underline(checker, pointer);
    REPORT(checker, object->location, ADDRESS_IS_NEVER_NULL, warn_text_of(checker, object));
    hint_variable(checker, object);
}

/* `assert("unreachable" == 0)` is an idiom, and compares no two strings. */
static bool is_compared_string(Checker *checker, const AstExpr *expr, const AstExpr *other) {
    expr = warn_as_written(expr);
    other = warn_as_written(other);
    return expr->kind == EXPR_STRING && *diag_text_at(checker->diag, expr->location) == '"' &&
           (other->kind != EXPR_INTEGER || integer_value(other));
}

static bool is_array_variable(Checker *checker, const AstExpr *pointer) {
    return pointer->is_implicit && pointer->left->type->kind == TYPE_ARRAY &&
           pointer->left->kind == EXPR_NAME && is_written_out(checker, pointer->left);
}

/* At least one operand is an ADDRESS. */
static void check_addresses(Checker *checker, const AstExpr *expr) {
    const AstExpr *left = expr->left, *right = expr->right;
    if (expr_is_equality(expr->kind) && (is_zero(left) || is_zero(right))) {
        warn_of_tested_address(checker, is_zero(right) ? left : right, expr->location);
    } else if ((is_compared_string(checker, left, right) ||
                is_compared_string(checker, right, left)) &&
               !warn_is_from_macro(checker, expr->location)) {
        hint_underline(checker, expr);
        REPORT(checker, expr->location, STRING_COMPARED, ast_operator_text(expr->kind));
    } else if (left->kind == right->kind && is_array_variable(checker, left) &&
               is_array_variable(checker, right) && !warn_is_in_macro(checker, expr->location)) {
        hint_underline(checker, expr);
        REPORT(checker, expr->location, ARRAYS_COMPARED, ast_operator_text(expr->kind));
    }
}

/* ---- Other comparisons ---- */

/* A NaN differs from itself. Elements at constant places are often what generated code compares. */
static void check_self_comparison(Checker *checker, const AstExpr *expr) {
    const Type *type = expr->left->type;
    if ((!type_is_integer(type) && type->kind != TYPE_POINTER) ||
        !warn_is_same(expr->left, expr->right) || !is_written_out(checker, expr->left) ||
        !is_written_out(checker, expr->right) || warn_is_in_macro(checker, expr->location))
        return;
    const AstExpr *operand = warn_as_written(expr->left);
    if (operand->kind == EXPR_INDEX && is_literal(operand->right))
        return;
    bool holds = expr->kind == EXPR_EQUAL || expr->kind == EXPR_LESS_EQUAL ||
                 expr->kind == EXPR_GREATER_EQUAL;
    hint_underline(checker, expr);
    REPORT(checker, expr->location, COMPARED_WITH_ITSELF, holds ? "true" : "false");
}

/* `(flags & 4) == 3` */
static void check_masked(Checker *checker, const AstExpr *expr, const AstExpr *masked,
                         const AstExpr *constant) {
    const AstExpr *mask = masked->right->kind == EXPR_INTEGER ? masked->right : masked->left;
    if (mask->kind != EXPR_INTEGER || constant->kind != EXPR_INTEGER)
        return;
    __int128 bits = integer_value(mask), wanted = integer_value(constant);
    if ((masked->kind == EXPR_BIT_AND ? wanted & bits : wanted | bits) == wanted ||
        warn_is_in_macro(checker, expr->location) || warn_is_from_macro(checker, masked->location))
        return;
    hint_underline(checker, expr);
    REPORT(checker, expr->location, MASK_SETTLES_COMPARISON, ast_operator_text(masked->kind),
           expr->kind == EXPR_EQUAL ? "false" : "true");
}

static bool is_masked(const AstExpr *value) {
    return value->kind == EXPR_BIT_AND || value->kind == EXPR_BIT_OR;
}

void warn_of_tautology(Checker *checker, const AstExpr *expr) {
    const AstExpr *left = expr->left, *right = expr->right;
    if (left->kind == EXPR_ADDRESS || right->kind == EXPR_ADDRESS)
        check_addresses(checker, expr);
    else if (left->kind == right->kind)
        check_self_comparison(checker, expr);
    else if (is_masked(left) && expr_is_equality(expr->kind))
        check_masked(checker, expr, left, right);
    else if (is_masked(right) && expr_is_equality(expr->kind))
        check_masked(checker, expr, right, left);
}
