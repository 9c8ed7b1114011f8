/* Algebra that is right for real numbers but not for floats. Each rule needs the parts of
 * -ffast-math that excuse it.
 *
 *     x + 0                      x             but -0 + 0 is +0
 *     x * 0, x - x               0             but for infinity they are NaN
 *     x / 10                     x * 0.1       which is rounded twice
 *     a / b / c                  a / (b * c)   which may overflow
 *     x * 2 * 3                  x * 6         which is rounded once
 */
#include "opt/scalar/simplify.h"

static IrValue make_binary(Simplifier *simplifier, IrOp op, IrValue a, IrValue b) {
    return make(simplifier,
                (IrInst){.op = op, .type = definition(simplifier, a).type, .a = a, .b = b});
}

/* The result if it is a constant, as it is not where it would overflow. */
static IrValue fold(IrFunction *function, IrOp op, IrValue a, IrValue b) {
    return ir_is_constant(function, a) && ir_is_constant(function, b)
               ? ir_fold(function,
                         &(IrInst){.op = op, .type = ir_type(function, a), .a = a, .b = b})
               : IR_NONE;
}

static IrValue ignore_zeros_sign(Simplifier *simplifier, IrInst inst) {
    IrFunction *function = simplifier->function;
    if ((inst.op == IR_ADD || inst.op == IR_SUB) && is_float_constant(function, inst.b, 0))
        return inst.a;
    if (inst.op == IR_SUB && is_float_constant(function, inst.a, 0))
        return make(simplifier, (IrInst){.op = IR_NEG, .type = inst.type, .a = inst.b});
    bool gives_zero = (inst.op == IR_MUL && is_float_constant(function, inst.b, 0)) ||
                      (inst.op == IR_SUB && inst.a == inst.b);
    return gives_zero && has_options(function, CODE_FINITE_MATH)
               ? ir_float_constant(function, inst.type, 0)
               : IR_NONE;
}

static bool is_sole_quotient(const Simplifier *simplifier, IrValue value) {
    IrInst inst = definition(simplifier, value);
    return inst.op == IR_FDIV && is_pure(&inst) && has_one_use(simplifier, value) &&
           can_repeat_before(simplifier->function, value, simplifier->builder.before);
}

static IrValue divide_less(Simplifier *simplifier, IrInst inst) {
    IrFunction *function = simplifier->function;
    IrValue reciprocal = fold(function, IR_FDIV, ir_float_constant(function, inst.type, 1), inst.b);
    if (reciprocal)
        return make_binary(simplifier, IR_MUL, inst.a, reciprocal);
    IrValue above = inst.a, below = inst.b;
    IrInst left = definition(simplifier, inst.a), right = definition(simplifier, inst.b);
    bool opens_left = is_sole_quotient(simplifier, inst.a);
    bool opens_right = is_sole_quotient(simplifier, inst.b);
    if (opens_right)
        below = right.a;
    if (opens_left) {
        above = left.a;
        below = make_binary(simplifier, IR_MUL, left.b, below);
    }
    if (opens_right)
        above = make_binary(simplifier, IR_MUL, above, right.b);
    return opens_left || opens_right ? make_binary(simplifier, IR_FDIV, above, below) : IR_NONE;
}

/* Folding has put any constant of a sum or product on the right. */
static IrValue gather_constants(Simplifier *simplifier, IrInst inst) {
    IrFunction *function = simplifier->function;
    if (inst.op == IR_SUB && ir_is_constant(function, inst.b))
        return make_binary(
            simplifier, IR_ADD, inst.a,
            make(simplifier, (IrInst){.op = IR_NEG, .type = inst.type, .a = inst.b}));
    IrInst left = definition(simplifier, inst.a);
    if ((inst.op != IR_ADD && inst.op != IR_MUL) || left.op != inst.op || !is_pure(&left))
        return IR_NONE;
    IrValue both = fold(function, inst.op, left.b, inst.b);
    return both ? make_binary(simplifier, inst.op, left.a, both) : IR_NONE;
}

IrValue simplify_fast_math(Simplifier *simplifier, IrInst inst) {
    const IrFunction *function = simplifier->function;
    if (inst.type != IR_F32 && inst.type != IR_F64)
        return IR_NONE;
    if (inst.op == IR_FDIV)
        return has_options(function, CODE_RECIPROCAL_MATH) ? divide_less(simplifier, inst)
                                                           : IR_NONE;
    IrValue simpler =
        has_options(function, CODE_NO_SIGNED_ZEROS) ? ignore_zeros_sign(simplifier, inst) : IR_NONE;
    return simpler || !has_options(function, CODE_REORDERS_FLOATS)
               ? simpler
               : gather_constants(simplifier, inst);
}
