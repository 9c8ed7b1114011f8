/* Arithmetic on bit-fields that are wider than int.
 *
 * No promotion applies to such a field. GNU C gives it a type of just its own width
 * (C17 6.7.2.1p10), so a sum of two unsigned 40-bit fields wraps at 40 bits. Here the work is done
 * in the declared type, and a mask follows. That mask also tells the next operator how wide its
 * operand is.
 */
#include "check/checker.h"

static bool is_mask(const AstExpr *value) {
    return value->kind == EXPR_BIT_AND && value->is_implicit && value->right->kind == EXPR_INTEGER;
}

/* Of an integer, after the promotions. */
static uint32_t width_of(Checker *checker, const AstExpr *value) {
    if (is_mask(value))
        return __builtin_popcountll(value->right->bits[0]) +
               __builtin_popcountll(value->right->bits[1]);
    const Member *field = convert_field_behind(value);
    if (field && field->bit_width > 32)
        return field->bit_width;
    return 8 * convert_promoted_type(checker, value)->size;
}

WideField wide_field_among(Checker *checker, const AstExpr *a, const AstExpr *b) {
    if (!type_is_integer(a->type) || !type_is_integer(b->type) || a->type->precision ||
        b->type->precision)
        return (WideField){0};
    uint32_t first = width_of(checker, a), second = width_of(checker, b);
    const Type *type = (first > second || (first == second && a->type->is_unsigned) ? a : b)->type;
    uint32_t width = MAX(first, second);
    if (width == 32 || width == 8 * type->size)
        return (WideField){0};
    return (WideField){basic(checker, type->kind), width};
}

AstExpr *wide_field_wrap(Checker *checker, AstExpr *value, WideField field) {
    if (!field.type->is_unsigned)
        return value;
    __int128 ones = (__int128)(((unsigned __int128)1 << field.width) - 1);
    return make_node(checker, value->location, EXPR_BIT_AND, field.type, value,
                     make_integer(checker, value->location, field.type, ones));
}
