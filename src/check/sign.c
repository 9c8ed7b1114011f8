/* -Wsign-conversion and -Wsign-compare: implicit conversions that may change a value's sign. */
#include "check/warn.h"

/* Whether the value surely lies between 0 and the largest signed number of `size` bytes. A short
 * look is enough for the usual idioms, and keeps a long expression from taking quadratic time.
 */
static bool fits_both_signs(const AstExpr *value, uint64_t size, int depth) {
    if (!type_is_integer(value->type) || !depth)
        return false;
    if (value->type->is_unsigned && value->type->size < size)
        return true;
    const Member *field = convert_bit_field_of(value);
    if (field)
        return value->type->is_unsigned && field->bit_width < 8 * size;
    switch (value->kind) {
    case EXPR_INTEGER: return !((uint64_t)integer_value(value) >> (8 * MIN(size, 8) - 1));
    case EXPR_CONVERT: return fits_both_signs(value->left, MIN(size, value->type->size), depth - 1);
    case EXPR_BIT_AND:
        return fits_both_signs(value->right, size, depth - 1) ||
               fits_both_signs(value->left, size, depth - 1);
    case EXPR_REMAINDER:
        return value->type->is_unsigned && fits_both_signs(value->right, size, depth - 1);
    case EXPR_BIT_OR:
    case EXPR_CONDITIONAL:
        return fits_both_signs(value->left, size, depth - 1) &&
               fits_both_signs(value->right, size, depth - 1);
    default: return value->kind == EXPR_NOT || (value->kind >= EXPR_LESS && value->kind <= EXPR_OR);
    }
}

/* Like gcc, this trusts that arithmetic on small positive numbers does not overflow. */
static bool may_be_negative(const AstExpr *value, int depth) {
    if (!depth || value->type->is_unsigned)
        return false;
    switch (value->kind) {
    case EXPR_INTEGER: return integer_value(value) < 0;
    case EXPR_NAME:
        return !value->symbol->constant || constant_is_negative(value->symbol->constant);
    case EXPR_CONVERT:
        return value->left->type->size >= value->type->size ||
               may_be_negative(value->left, depth - 1);
    case EXPR_REMAINDER:
    case EXPR_SHIFT_LEFT:
    case EXPR_SHIFT_RIGHT: return may_be_negative(value->left, depth - 1);
    case EXPR_COMMA:
    case EXPR_ASSIGN: return may_be_negative(value->right, depth - 1);
    case EXPR_CONDITIONAL:
        /* It may be an absolute value, or the greater of something and zero. */
        return value->left->kind != EXPR_NEGATE && value->right->kind != EXPR_NEGATE &&
               may_be_negative(value->left, depth - 1) && may_be_negative(value->right, depth - 1);
    case EXPR_BIT_AND:
        return may_be_negative(value->left, depth - 1) && may_be_negative(value->right, depth - 1);
    case EXPR_MULTIPLY:
    case EXPR_DIVIDE:
    case EXPR_ADD:
    case EXPR_BIT_XOR:
    case EXPR_BIT_OR:
        return may_be_negative(value->left, depth - 1) || may_be_negative(value->right, depth - 1);
    case EXPR_NOT:
    case EXPR_LESS ... EXPR_OR:
    case EXPR_BUILTIN:
    case EXPR_STATEMENT: return false;
    case EXPR_CALL: return !warn_callee(value) || !warn_callee(value)->is_library;
    default: return true;
    }
}

/* As in gcc, narrowing a variable is left to -Wconversion. */
void sign_check_conversion(Checker *checker, const AstExpr *value, const Type *type) {
    const Type *from = value->type;
    if (!type_is_integer(from) || !type_is_integer(type) || from->kind == TYPE_BOOL ||
        type->kind == TYPE_BOOL || !diag_is_on(checker->diag, DIAG_SIGN_CONVERSION))
        return;
    bool is_operator = value->kind >= EXPR_NEGATE && value->kind <= EXPR_CONDITIONAL;
    if (is_operator && warn_is_from_macro(checker, value->location))
        return;
    bool may_change = type->is_unsigned ? type->size >= from->size || value->kind == EXPR_INTEGER
                                        : type->size == from->size;
    if (may_change && !fits_both_signs(value, from->size, 4) &&
        (from->is_unsigned || may_be_negative(value, 5)) && !checker->unevaluated_depth)
        REPORT(checker, value->location, SIGN_CONVERSION,
               check_type_text(checker, from->unqualified),
               check_type_text(checker, type->unqualified));
}

void sign_check_comparison(Checker *checker, const AstExpr *expr, const Type *type) {
    if (!type_is_integer(type) || checker->unevaluated_depth ||
        !diag_is_on(checker->diag, DIAG_SIGN_COMPARE))
        return;
    const AstExpr *with_sign = expr->left, *without = expr->right;
    if (with_sign->type->is_unsigned)
        SWAP(with_sign, without);
    /* A small number equals the same things with either sign. */
    bool is_equality = expr->kind >= EXPR_EQUAL;
    bool is_constant =
        is_literal(without) || (without->kind == EXPR_NAME && without->symbol->constant);
    bool is_harmless = (is_equality && (is_constant || fits_both_signs(without, type->size, 4))) ||
                       (is_literal(without) && !integer_value(without)) ||
                       (without->kind == EXPR_CONVERT && without->left->type->size < type->size) ||
                       type_is_enum(without->type) || convert_field_behind(without);
    if (!is_harmless && may_be_negative(with_sign, 5) &&
        !warn_is_from_macro(checker, expr->location))
        REPORT(checker, expr->location, SIGN_COMPARE,
               check_type_text(checker, expr->left->type->unqualified),
               check_type_text(checker, expr->right->type->unqualified));
}
