/* -Wsign-conversion: implicit conversions between integer types that may change a value's sign. */
#include "check/checker.h"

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
    case EXPR_CONDITIONAL:
        return fits_both_signs(value->left, size, depth - 1) &&
               fits_both_signs(value->right, size, depth - 1);
    default: return value->kind == EXPR_NOT || (value->kind >= EXPR_LESS && value->kind <= EXPR_OR);
    }
}

/* As in gcc, narrowing a variable is left to -Wconversion. */
void sign_check_conversion(Checker *checker, const AstExpr *value, const Type *type) {
    const Type *from = value->type;
    if (!type_is_integer(from) || !type_is_integer(type) || from->kind == TYPE_BOOL ||
        type->kind == TYPE_BOOL || !diag_is_on(checker->diag, DIAG_SIGN_CONVERSION))
        return;
    bool may_change = type->is_unsigned ? type->size >= from->size || value->kind == EXPR_INTEGER
                                        : type->size == from->size;
    if (may_change && !fits_both_signs(value, from->size, 4))
        REPORT(checker, value->location, SIGN_CONVERSION,
               check_type_text(checker, from->unqualified),
               check_type_text(checker, type->unqualified));
}
