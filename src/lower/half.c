/* _Float16, which the IR has no type for.
 *
 * Its bits are held in the low end of an f32, since that is how it is passed and returned. Such a
 * value is only moved. Any operation widens it to a true float, and libgcc rounds the result.
 */
#include "lower/lowering.h"

enum { SIGN_BIT = 0x8000 };

Value lower_half_reinterpret(Lowering *lower, Value value, IrType to) {
    value.first = ir_unary(&lower->ir, IR_BITCAST, to, value.first);
    if (value.second)
        value.second = ir_unary(&lower->ir, IR_BITCAST, to, value.second);
    return value;
}

/* Between _Float16 and a wider floating type. */
static Value change_format(Lowering *lower, Value value, const Type *from, const Type *to) {
    const IrFunction *function = lower->ir.function;
    if (ir_is_constant(function, value.first) && !(lower->function.options & CODE_STRICT_FLOATS)) {
        FloatBits bits = (uint64_t)function->insts[value.first].bits;
        bits = float_copy_sign(type_format(from), bits, bits); /* drops what lies above the sign */
        return lower_literal(lower, to,
                             (uint64_t)float_convert(type_format(to), type_format(from), bits), 0);
    }
    return lower_call_helper(lower, to, from, &value, 1, "__%s%s%s2",
                             type_is_half(from) ? "extend" : "trunc", lower_mode_name(from),
                             lower_mode_name(to));
}

Value lower_half_to_float(Lowering *lower, Value value) {
    return change_format(lower, value, lower_basic_type(lower, TYPE_FLOAT16),
                         lower_basic_type(lower, TYPE_FLOAT));
}

/* An integer is still rounded only once: one that float cannot hold overflows either way. */
Value lower_half_convert(Lowering *lower, Value value, const Type *from, const Type *to) {
    const Type *single = lower_basic_type(lower, TYPE_FLOAT);
    if (type_is_half(from))
        return lower_convert(lower, lower_half_to_float(lower, value), single, to);
    if (type_is_floating(from))
        return change_format(lower, value, from, to);
    return change_format(lower, lower_convert(lower, value, from, single), single, to);
}

/* To round twice does no harm, as a float has over twice the precision. */
Value lower_half_arithmetic(Lowering *lower, AstExprKind op, Value a, Value b) {
    const Type *single = lower_basic_type(lower, TYPE_FLOAT);
    a = lower_half_to_float(lower, a);
    Value result = lower_arithmetic(lower, op, single, a, lower_half_to_float(lower, b));
    return change_format(lower, result, single, lower_basic_type(lower, TYPE_FLOAT16));
}

Value lower_half_negate(Lowering *lower, Value value) {
    IrValue bits = lower_half_reinterpret(lower, value, IR_I32).first;
    return lower_half_reinterpret(
        lower, lower_scalar(ir_immediate(&lower->ir, IR_XOR, bits, SIGN_BIT)), IR_F32);
}
