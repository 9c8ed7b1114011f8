/* Divides each lane by one constant, with shifts and multiplications.
 *
 * The methods are Granlund and Montgomery's, from "Division by invariant integers using
 * multiplication", figures 4.1 and 5.2.
 */
#include "lower/vector/pieces.h"

typedef struct Lanes {
    IrBuilder *ir;
    IrType type, lane;
    int width;
    bool is_unsigned;
} Lanes;

static IrValue uniform(const Lanes *lanes, uint64_t bits) {
    return ir_uniform_constant(lanes->ir->function, lanes->type, lanes->lane, bits);
}

static IrValue apply(const Lanes *lanes, IrOp op, IrValue a, IrValue b) {
    bool is_bitwise = op == IR_VAND || op == IR_VOR || op == IR_VAND_NOT;
    return ir_lanewise(lanes->ir, op, is_bitwise ? IR_VOID : lanes->lane, a, b);
}

static IrValue shift(const Lanes *lanes, IrOp op, IrValue a, int count) {
    return apply(lanes, op, a, ir_constant(lanes->ir->function, IR_I32, count));
}

/* The upper half of each product. The even lanes and then the odd ones are taken at twice the
 * width. */
static IrValue multiply_high(const Lanes *lanes, IrValue a, uint64_t multiplier) {
    int width = lanes->width;
    Lanes pairs = *lanes;
    pairs.lane = ir_integer_of_size(width / 4);
    IrValue low_half = uniform(&pairs, (UINT64_C(1) << width) - 1);
    IrValue even = lanes->is_unsigned
                       ? apply(&pairs, IR_VAND, a, low_half)
                       : shift(&pairs, IR_VSAR, shift(&pairs, IR_VSHL, a, width), width);
    IrValue odd = shift(&pairs, lanes->is_unsigned ? IR_VSHR : IR_VSAR, a, width);
    even = apply(&pairs, IR_VMUL, even, uniform(&pairs, multiplier));
    odd = apply(&pairs, IR_VMUL, odd, uniform(&pairs, multiplier));
    even = shift(&pairs, IR_VSHR, even, width);
    return apply(&pairs, IR_VOR, even, apply(&pairs, IR_VAND_NOT, low_half, odd));
}

static IrValue unsigned_quotient(const Lanes *lanes, IrValue a, uint64_t divisor, int log) {
    if (is_power_of_two(divisor))
        return shift(lanes, IR_VSHR, a, log);
    uint64_t multiplier = (((UINT64_C(1) << log) - divisor) << lanes->width) / divisor + 1;
    IrValue high = multiply_high(lanes, a, multiplier);
    IrValue half_of_rest = shift(lanes, IR_VSHR, apply(lanes, IR_VSUB, a, high), 1);
    return shift(lanes, IR_VSHR, apply(lanes, IR_VADD, high, half_of_rest), log - 1);
}

static IrValue signed_quotient(const Lanes *lanes, IrValue a, uint64_t divisor, int log) {
    IrValue signs = shift(lanes, IR_VSAR, a, lanes->width - 1);
    if (is_power_of_two(divisor)) { /* the bias makes the shift round toward zero */
        IrValue bias = apply(lanes, IR_VAND, signs, uniform(lanes, divisor - 1));
        return shift(lanes, IR_VSAR, apply(lanes, IR_VADD, a, bias), log);
    }
    uint64_t multiplier =
        (UINT64_C(1) << (lanes->width + log - 1)) / divisor + 1 - (UINT64_C(1) << lanes->width);
    IrValue sum = apply(lanes, IR_VADD, a, multiply_high(lanes, a, multiplier));
    return apply(lanes, IR_VSUB, shift(lanes, IR_VSAR, sum, log - 1), signs);
}

uint64_t pieces_easy_divisor(const Lowering *lower, const Type *element, IrValue scalar) {
    const IrInst *inst = &lower->ir.function->insts[scalar];
    if (inst->op != IR_CONSTANT || (inst->bits < 0 && !element->is_unsigned))
        return 0;
    uint64_t divisor = (uint64_t)inst->bits & UINT64_MAX >> (64 - type_width(element));
    return divisor > 1 && (is_power_of_two(divisor) || element->size < 8) ? divisor : 0;
}

IrValue pieces_divide(Lowering *lower, AstExprKind op, const Type *element, IrValue a,
                      uint64_t divisor) {
    Lanes lanes = {&lower->ir, ir_type(lower->ir.function, a), pieces_lane(element),
                   (int)type_width(element), element->is_unsigned};
    if (op == EXPR_REMAINDER && lanes.is_unsigned && is_power_of_two(divisor))
        return apply(&lanes, IR_VAND, a, uniform(&lanes, divisor - 1));
    int log = 64 - __builtin_clzll(divisor - 1); /* rounded up */
    IrValue quotient =
        (lanes.is_unsigned ? unsigned_quotient : signed_quotient)(&lanes, a, divisor, log);
    if (op == EXPR_DIVIDE)
        return quotient;
    return apply(&lanes, IR_VSUB, a, apply(&lanes, IR_VMUL, quotient, uniform(&lanes, divisor)));
}
