/* The warnings that are on by default. The checker calls these as it goes, and only where a quick
 * test of its own has found reason to.
 */
#include "check/constant/constant.h"
#include "check/warn/warn.h"

/* ---- Constants ---- */

/* The operands have at most 64 bits, so 128 hold the exact result. */
static __int128 exact_result(const AstExpr *expr) {
    __int128 left = integer_value(expr->left), right = integer_value(expr->right);
    return expr->kind == EXPR_ADD        ? left + right
           : expr->kind == EXPR_SUBTRACT ? left - right
                                         : left * right;
}

/* The warning that is due, or DIAG_COUNT. */
static DiagId operation_fault(const AstExpr *expr, const Type *type) {
    __int128 right = integer_value(expr->right);
    if (expr->kind == EXPR_DIVIDE || expr->kind == EXPR_REMAINDER)
        return right ? DIAG_COUNT : DIAG_DIVISOR_IS_ZERO;
    if (expr_is_shift(expr->kind))
        return right < 0                             ? DIAG_SHIFT_BACKWARD
               : right >= (__int128)type_width(type) ? DIAG_SHIFT_TOO_FAR
                                                     : DIAG_COUNT;
    bool can_overflow = expr_is_additive(expr->kind) || expr->kind == EXPR_MULTIPLY;
    if (!can_overflow || expr->left->kind != EXPR_INTEGER || type->is_unsigned || type->size > 8)
        return DIAG_COUNT;
    __int128 exact = exact_result(expr);
    return integer_wrapped(type, exact) == exact ? DIAG_COUNT : DIAG_ARITHMETIC_OVERFLOWS;
}

bool warn_is_least_integer(const AstExpr *value) {
    return value->kind == EXPR_INTEGER && constant_is_negative(value) &&
           scalar_negate(value->type, scalar_of(value)).integer == integer_value(value);
}

/* C17 6.5.7p4. */
static bool shifts_into_sign(const AstExpr *expr, const Type *type) {
    if (expr->kind != EXPR_SHIFT_LEFT || expr->left->kind != EXPR_INTEGER || type->is_unsigned)
        return false;
    __int128 left = integer_value(expr->left), count = integer_value(expr->right);
    return left < 0 || left >> MIN(type_width(type) - 1 - count, 127);
}

void warn_of_overflowing_constant(Checker *checker, Location location) {
    if ((checker->in_integer_constant || checker->in_static_initializer) &&
        !checker->unevaluated_depth)
        check_extension(checker, location, NO_EDITION, "overflow in a constant expression");
}

static bool is_undefined(Checker *checker, const AstExpr *expr, const Type *type, DiagId fault) {
    if (fault != DIAG_COUNT)
        return fault != DIAG_DIVISOR_IS_ZERO;
    if (expr->kind == EXPR_DIVIDE || expr->kind == EXPR_REMAINDER)
        return integer_value(expr->right) == -1 && warn_is_least_integer(expr->left);
    return checker->language->year >= 1999 && shifts_into_sign(expr, type);
}

void warn_of_constant_operand(Checker *checker, const AstExpr *expr, const Type *type) {
    DiagId fault = operation_fault(expr, type);
    if (UNLIKELY(checker->wants_warnings) && is_undefined(checker, expr, type, fault))
        warn_of_overflowing_constant(checker, expr->location);
    if (fault == DIAG_COUNT || checker->unevaluated_depth ||
        warn_is_from_macro(checker, expr->location))
        return;
    if (fault == DIAG_ARITHMETIC_OVERFLOWS)
        REPORT(checker, expr->location, ARITHMETIC_OVERFLOWS, check_type_text(checker, type),
               (intmax_t)integer_wrapped(type, exact_result(expr)));
    else
        diag_report(checker->diag, expr->location, fault, check_type_text(checker, type));
}

/* As in gcc, a value passes if it fits with either sign: `char c = 0xff` and `unsigned u = -1`. */
void warn_of_changed_constant(Checker *checker, const AstExpr *value, const Type *type) {
    if (!type_is_integer(type) || !type_is_integer(value->type) || type->kind == TYPE_BOOL ||
        type->size > 4 || checker->unevaluated_depth)
        return;
    __int128 number = integer_value(value), half = (__int128)1 << (8 * type->size - 1);
    if (number < -half || number >= 2 * half)
        REPORT(checker, value->location, CONSTANT_CHANGES, check_type_text(checker, value->type),
               check_type_text(checker, type->unqualified),
               (intmax_t)integer_wrapped(type, number));
}

/* ---- Results ---- */

static void check_returned(Checker *checker, const AstExpr *value, const char *certainty) {
    const AstExpr *origin = warn_pointer_origin(value);
    if (origin->kind == EXPR_CONDITIONAL && !is_literal(origin->test) &&
        !warn_is_from_macro(checker, origin->location)) {
        check_returned(checker, origin->left, "may be");
        check_returned(checker, origin->right, "may be");
    } else if (origin->kind == EXPR_BUILTIN && origin->op == BUILTIN_ALLOCA) {
        REPORT(checker, value->location, RETURNS_LOCAL_ADDRESS, "memory from 'alloca'", certainty);
    } else if (origin->kind == EXPR_ADDRESS) {
        const Symbol *object = warn_pointed_local(checker, origin);
        if (!object)
            return;
        REPORT(checker, value->location, RETURNS_LOCAL_ADDRESS, warn_object_text(checker, object),
               certainty);
        warn_show_object(checker, object);
    }
}

void warn_of_returned_address(Checker *checker, const AstExpr *value) {
    if (value->type->kind == TYPE_POINTER)
        check_returned(checker, value, "is");
}

void warn_of_ignored_result(Checker *checker, const AstExpr *call) {
    const Symbol *function = warn_callee(call);
    if (!function || !(function->attributes->flags & ATTRIBUTE_NODISCARD) ||
        call->type->kind == TYPE_VOID)
        return;
    /* It may be the value of a statement expression. */
    for (const Guard *guard = checker->guard; guard; guard = guard->outer)
        if (guard->kind == GUARD_STATEMENT_EXPRESSION)
            return;
    REPORT(checker, call->location, UNUSED_RESULT, function->name->text);
}
