/* Comparisons of numbers that do not mean what they seem to. */
#include "check/constant/constant.h"
#include "check/warn/warn.h"

/* ---- -Wsign-compare ---- */

/* Like gcc, this trusts that arithmetic on small positive numbers does not overflow. */
static bool may_be_negative(const AstExpr *value, int depth) {
    if (!depth || !warn_range_of(value).may_be_negative)
        return false;
    AstExprKind kind = value->kind;
    if (kind == EXPR_CONVERT)
        return !type_is_integer(value->left->type) ||
               value->left->type->size >= value->type->size ||
               may_be_negative(value->left, depth - 1);
    if (kind == EXPR_REMAINDER || expr_is_shift(kind))
        return may_be_negative(value->left, depth - 1);
    if (kind == EXPR_COMMA || kind == EXPR_ASSIGN)
        return may_be_negative(value->right, depth - 1);
    if (kind == EXPR_CONDITIONAL &&
        (value->left->kind == EXPR_NEGATE || value->right->kind == EXPR_NEGATE))
        return false; /* it may be an absolute value */
    /* A conditional may also be the greater of something and zero. */
    if (kind == EXPR_CONDITIONAL || kind == EXPR_BIT_AND)
        return may_be_negative(value->left, depth - 1) && may_be_negative(value->right, depth - 1);
    if (expr_is_arithmetic(kind) && kind != EXPR_SUBTRACT)
        return may_be_negative(value->left, depth - 1) || may_be_negative(value->right, depth - 1);
    if (kind == EXPR_CALL)
        return !warn_callee(value) || !warn_callee(value)->is_library;
    return kind != EXPR_BUILTIN && kind != EXPR_STATEMENT;
}

static void check_signs(Checker *checker, const AstExpr *expr, const Type *type) {
    const AstExpr *with_sign = expr->left, *without = expr->right;
    if (with_sign->type->is_unsigned)
        SWAP(with_sign, without);
    /* A small number equals the same things with either sign. */
    bool is_equality = expr_is_equality(expr->kind);
    bool is_constant =
        is_literal(without) || (without->kind == EXPR_NAME && without->symbol->constant);
    bool is_harmless =
        (is_equality && (is_constant || warn_range_of(without).bits < type_width(type))) ||
        (is_literal(without) && !integer_value(without)) ||
        (without->kind == EXPR_CONVERT && without->left->type->size < type->size) ||
        type_is_enum(without->type) || convert_field_behind(without);
    if (!is_harmless && may_be_negative(with_sign, 5) &&
        !warn_is_from_macro(checker, expr->location))
        REPORT(checker, expr->location, SIGN_COMPARE,
               check_type_text(checker, expr->left->type->unqualified),
               check_type_text(checker, expr->right->type->unqualified));
}

/* ---- -Wtype-limits ---- */

/* The result of a comparison with the constant `limit`, if the other operand is `value`. */
static bool compare_with(Checker *checker, const AstExpr *expr, __int128 value, __int128 limit) {
    Scalar left = {.integer = value}, right = {.integer = limit};
    if (expr->left->kind == EXPR_INTEGER)
        SWAP(left, right);
    return scalar_compare(expr->kind, basic(checker, TYPE_INT128), left, right);
}

/* Only the type counts, so a mask or a cast that has been added to be safe does no harm. */
static void check_limits(Checker *checker, const AstExpr *expr, const Type *common) {
    bool is_swapped = expr->left->kind == EXPR_INTEGER;
    const AstExpr *value = is_swapped ? expr->right : expr->left;
    const AstExpr *bound = is_swapped ? expr->left : expr->right;
    if (bound->kind != EXPR_INTEGER || is_literal(value) || bound->is_enumerator ||
        type_is_enum(value->type) || value->type->kind == TYPE_BOOL ||
        convert_field_behind(value) || common->size > 8 ||
        (value->kind == EXPR_NAME && value->symbol->constant))
        return;
    ValueRange extent = warn_range_of_type(value->type, NULL);
    __int128 limit = integer_wrapped(common, integer_value(bound));
    __int128 high = ((__int128)1 << extent.bits) - 1, low = extent.may_be_negative ? ~high : 0;
    bool is_narrower = extent.bits + extent.may_be_negative < type_width(common);
    if ((common->is_unsigned && extent.may_be_negative) ||
        (!is_narrower && (limit || !common->is_unsigned)))
        return;
    bool results[] = {compare_with(checker, expr, low, limit),
                      compare_with(checker, expr, high, limit)};
    bool is_constant =
        expr_is_equality(expr->kind) ? limit < low || limit > high : results[0] == results[1];
    if (is_constant && !warn_is_in_macro(checker, expr->location))
        REPORT(checker, expr->location, COMPARISON_IS_CONSTANT, results[0] ? "true" : "false",
               check_type_text(checker, value->type->unqualified));
}

/* ---- -Wbool-compare ---- */

static bool is_boolean(const AstExpr *value) {
    return value->type->kind == TYPE_BOOL || expr_is_truth_value(value->kind);
}

/* Gives true if the comparison is of a truth value and a constant that settles it. */
static bool check_boolean(Checker *checker, const AstExpr *expr, const Type *common) {
    bool is_swapped = expr->left->kind == EXPR_INTEGER;
    const AstExpr *value = is_swapped ? expr->right : expr->left;
    const AstExpr *bound = is_swapped ? expr->left : expr->right;
    if (bound->kind != EXPR_INTEGER || !is_boolean(value) || is_literal(value) || common->size > 8)
        return false;
    __int128 limit = integer_wrapped(common, integer_value(bound));
    bool result = compare_with(checker, expr, 0, limit);
    if (result != compare_with(checker, expr, 1, limit) ||
        warn_is_in_macro(checker, expr->location))
        return false;
    hint_underline(checker, expr);
    REPORT(checker, expr->location, TRUTH_VALUE_COMPARED, (intmax_t)limit,
           result ? "true" : "false");
    return true;
}

/* ---- Any comparison ---- */

void warn_of_comparison(Checker *checker, const AstExpr *expr, const Type *type) {
    const AstExpr *left = expr->left, *right = expr->right;
    const Tag *first = warn_enum_of(left), *second = warn_enum_of(right);
    if (first && second && !type_compatible(first->type, second->type))
        WARN(checker, expr->location, ENUMS_COMPARED, check_type_text(checker, first->type),
             check_type_text(checker, second->type));
    if (checker->unevaluated_depth)
        return;
    if (!type_is_integer(type)) {
        if (expr_is_equality(expr->kind))
            WARN(checker, expr->location, FLOATS_COMPARED, ast_operator_text(expr->kind));
        return;
    }
    if (left->type->is_unsigned != right->type->is_unsigned && type->is_unsigned &&
        diag_is_on(checker->diag, DIAG_SIGN_COMPARE))
        check_signs(checker, expr, type);
    if (!check_boolean(checker, expr, type) &&
        diag_is_on(checker->diag, DIAG_COMPARISON_IS_CONSTANT))
        check_limits(checker, expr, type);
}
