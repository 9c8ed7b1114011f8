/* Calls of <math.h> that take less time to do than to call.
 *
 *     floor(2.5)                 2
 *     pow(x, 2)                  x * x, which is rounded once too
 *     pow(x, -2.5)               1 / (x * x * sqrt(x)), under -funsafe-math-optimizations
 *     fmin(a, b)                 a < b ? a : b, under -ffinite-math-only
 *
 * As in gcc, a power that overflows then leaves errno alone.
 */
#include "opt/calls/calls.h"

#include <math.h>

enum { LARGEST_EXPONENT = 64 };

/* By repeated squaring. */
static IrValue whole_power(IrBuilder *builder, IrValue base, uint32_t exponent) {
    if (exponent <= 1)
        return exponent ? base
                        : ir_float_constant(builder->function, ir_type(builder->function, base), 1);
    IrValue root = whole_power(builder, base, exponent / 2);
    IrValue square = ir_binary(builder, IR_MUL, root, root);
    return exponent % 2 ? ir_binary(builder, IR_MUL, square, base) : square;
}

/* sqrt and pow differ on -0, on minus infinity, and in what they do to errno. */
static bool may_expand_power(const IrFunction *function, double exponent) {
    if (exponent == -1 || exponent == 0 || exponent == 1 || exponent == 2)
        return true;
    if (!(fabs(exponent) <= LARGEST_EXPONENT) || (int)(2 * exponent) != 2 * exponent)
        return false;
    CodeOptions for_root = CODE_NO_SIGNED_ZEROS | CODE_FINITE_MATH | CODE_NO_MATH_ERRNO;
    return has_options(function, CODE_UNSAFE_MATH | ((int)exponent == exponent ? 0 : for_root));
}

static IrValue expand_power(IrBuilder *builder, IrValue base, IrInst constant) {
    IrFunction *function = builder->function;
    if (constant.op != IR_CONSTANT || !may_expand_power(function, ir_float_value(&constant)))
        return IR_NONE;
    double exponent = ir_float_value(&constant);
    uint32_t halves = (uint32_t)fabs(2 * exponent);
    IrValue power = whole_power(builder, base, halves / 2);
    if (halves % 2)
        power = ir_binary(builder, IR_MUL, ir_unary(builder, IR_SQRT, constant.type, base), power);
    return exponent < 0
               ? ir_binary(builder, IR_FDIV, ir_float_constant(function, constant.type, 1), power)
               : power;
}

static IrValue fold_rounding(IrFunction *function, const char *name, IrInst constant) {
    double number = constant.op == IR_CONSTANT ? ir_float_value(&constant) : NAN;
    if (!(fabs(number) < 0x1p52))
        return IR_NONE;
    double whole = (double)(int64_t)number;
    if (ir_is_math_name(name, "floor", constant.type))
        whole -= whole > number;
    else if (ir_is_math_name(name, "ceil", constant.type))
        whole += whole < number;
    else if (!ir_is_math_name(name, "trunc", constant.type))
        return IR_NONE;
    return ir_float_constant(function, constant.type, copysign(whole, number));
}

IrValue expand_math_call(IrFunction *function, IrValue site, const char *name) {
    IrInst call = function->insts[site];
    uint32_t count = call.count - IR_FIRST_ARGUMENT;
    if ((call.type != IR_F32 && call.type != IR_F64) || (count != 1 && count != 2) ||
        (call.call->flags & IR_CALL_OUTSIDE))
        return IR_NONE;
    IrValue a = call.call->operands[IR_FIRST_ARGUMENT];
    IrValue b = call.call->operands[call.count - 1];
    if (ir_type(function, a) != call.type || ir_type(function, b) != call.type)
        return IR_NONE;
    if (count == 1)
        return fold_rounding(function, name, function->insts[a]);
    IrBuilder builder = builder_before(function, site);
    if (ir_is_math_name(name, "pow", call.type))
        return expand_power(&builder, a, function->insts[b]);
    bool is_minimum = ir_is_math_name(name, "fmin", call.type);
    if ((!is_minimum && !ir_is_math_name(name, "fmax", call.type)) ||
        !has_options(function, CODE_FINITE_MATH))
        return IR_NONE;
    return ir_select(&builder, ir_compare(&builder, is_minimum ? IR_LT : IR_GT, a, b), a, b);
}
