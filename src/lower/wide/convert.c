/* Conversions to and from wide integers. Each goes by way of __int128. */
#include "lower/wide/words.h"

/* A number is scaled, some bits at a step, to at most KEPT_BITS. So it fits in an __int128, and
 * still has two bits more than any floating format.
 */
enum { PAIR_BITS = 128, KEPT_BITS = 126, SCALING_STEP = 8 };

static const Type *pair_type(const Lowering *lower, bool is_unsigned) {
    return lower_basic_type(lower, is_unsigned ? TYPE_UNSIGNED_INT128 : TYPE_INT128);
}

static Value low_pair(Lowering *lower, Wide number) {
    IrValue low = wide_get(lower, number, wide_word(lower, 0));
    return (Value){low, wide_get(lower, number, wide_word(lower, 1))};
}

static Wide from_pair(Lowering *lower, Value pair, bool is_unsigned) {
    return (Wide){lower_spill(lower, pair_type(lower, is_unsigned), pair).at.first, PAIR_BITS,
                  is_unsigned};
}

Wide wide_from_integer(Lowering *lower, TypedValue integer, uint32_t width, bool is_unsigned) {
    const Type *type = integer.type;
    if (type_is_wide(type))
        return wide_resize(lower, wide_of(type, integer.value), width, is_unsigned);
    Value pair = lower_convert(lower, integer.value, type, pair_type(lower, type->is_unsigned));
    return wide_resize(lower, from_pair(lower, pair, type->is_unsigned), width, is_unsigned);
}

Value wide_to_integer(Lowering *lower, Wide number, const Type *type) {
    if (type_is_wide(type))
        return lower_scalar(wide_resize(lower, number, type->precision, type->is_unsigned).address);
    return lower_convert(lower, low_pair(lower, number), pair_type(lower, true), type);
}

/* ---- Floating types ---- */

static Value power_of_two(Lowering *lower, const Type *type, int exponent) {
    const FloatFormat *format = type_format(type);
    FloatBits power = float_from_integer(format, (unsigned __int128)1 << abs(exponent), false);
    if (exponent < 0)
        power = float_compute(format, FLOAT_DIVIDE, float_from_integer(format, 1, false), power);
    return lower_literal(lower, type, (uint64_t)power, (uint64_t)(power >> 64));
}

static void scale(Lowering *lower, const Type *type, Value variable, int exponent) {
    Value factor = power_of_two(lower, type, exponent);
    lower_set(lower, variable, lower_arithmetic(lower, EXPR_MULTIPLY, type, variable, factor));
}

/* Takes the leading bits, and sets the last of them if any below it is set ("rounding to odd"). So
 * the one rounding gives what it would of the whole. To scale that up is exact, or overflows.
 */
static Value to_floating(Lowering *lower, Wide number, const Type *type) {
    IrBuilder *ir = &lower->ir;
    IrValue length =
        wide_bit_length(lower, wide_negate_if(lower, number, wide_sign(lower, number)));
    IrValue excess = ir_immediate(ir, IR_SUB, length, KEPT_BITS - SCALING_STEP + 1);
    IrValue steps = ir_immediate(ir, IR_SDIV, excess, SCALING_STEP);
    steps =
        ir_select(ir, lower_compare_immediate(lower, IR_LT, steps, 0), wide_word(lower, 0), steps);
    IrValue dropped = ir_immediate(ir, IR_MUL, steps, SCALING_STEP);
    Wide leading = wide_extract(lower, number, dropped, PAIR_BITS, false);
    Wide restored = wide_extract(lower, leading, ir_unary(ir, IR_NEG, IR_I64, dropped),
                                 number.width, number.is_unsigned);
    IrValue is_inexact = wide_compare(lower, IR_NE, number, restored);
    Value pair = low_pair(lower, leading);
    pair.first = ir_binary(ir, IR_OR, pair.first, ir_extend(ir, IR_I64, IR_U32, is_inexact));

    Value result = lower_new_variables(lower, type, NULL);
    lower_set(lower, result, lower_convert(lower, pair, pair_type(lower, false), type));
    Loop loop = lower_begin_count(lower, steps, 1);
    scale(lower, type, result, SCALING_STEP);
    lower_end_loop(lower, loop);
    return result;
}

/* Scales the number down until an __int128 holds it, which loses no bit, and shifts that up again.
 * The count of steps has a bound, for an infinity's sake.
 */
static Wide from_floating(Lowering *lower, Value value, const Type *from, const Type *to) {
    IrBuilder *ir = &lower->ir;
    Value number = lower_new_variables(lower, from, NULL);
    lower_set(lower, number, value);
    Value greatest = power_of_two(lower, from, KEPT_BITS),
          least = lower_negate(lower, from, greatest);
    Loop loop = lower_begin_count(lower, wide_word(lower, to->precision / SCALING_STEP), 1);
    IrValue is_above = lower_compare(lower, IR_GT, from, number, greatest);
    lower_loop_while(
        lower, loop,
        ir_binary(ir, IR_OR, is_above, lower_compare(lower, IR_LT, from, number, least)));
    scale(lower, from, number, -SCALING_STEP);
    lower_end_loop(lower, loop);
    Wide leading =
        from_pair(lower, lower_convert(lower, number, from, pair_type(lower, false)), false);
    return wide_extract(lower, leading, ir_immediate(ir, IR_MUL, loop.index, -SCALING_STEP),
                        to->precision, to->is_unsigned);
}

Value lower_wide_convert(Lowering *lower, Value value, const Type *from, const Type *to) {
    if (from->kind == TYPE_COMPLEX)
        return lower_wide_convert(lower, lower_scalar(value.first), from->base, to);
    if (type_is_half(from) || type_is_half(to))
        return lower_half_convert(lower, value, from, to);
    if (type_is_floating(from))
        return lower_scalar(from_floating(lower, value, from, to).address);
    if (type_is_floating(to))
        return to_floating(lower, wide_of(from, value), to);
    if (type_is_wide(from))
        return wide_to_integer(lower, wide_of(from, value), to);
    return lower_scalar(
        wide_from_integer(lower, (TypedValue){from, value}, to->precision, to->is_unsigned)
            .address);
}
