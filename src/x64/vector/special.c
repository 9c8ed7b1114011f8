/* Lanewise operations that C has no operator for. Most are one instruction. */
#include "x64/vector/private.h"

/* clang-format off */
static const Family of_integers[IR_OP_COUNT] = {
    [IR_VMIN]                   = {X64_PMINSB,  X64_PMINSW,  X64_PMINSD, X64_PMINSQ},
    [IR_VMAX]                   = {X64_PMAXSB,  X64_PMAXSW,  X64_PMAXSD, X64_PMAXSQ},
    [IR_VMIN_UNSIGNED]          = {X64_PMINUB,  X64_PMINUW,  X64_PMINUD, X64_PMINUQ},
    [IR_VMAX_UNSIGNED]          = {X64_PMAXUB,  X64_PMAXUW,  X64_PMAXUD, X64_PMAXUQ},
    [IR_VABS]                   = {X64_PABSB,   X64_PABSW,   X64_PABSD,  X64_PABSQ},
    [IR_VAVERAGE]               = {X64_PAVGB,   X64_PAVGW},
    [IR_VADD_SATURATE]          = {X64_PADDSB,  X64_PADDSW},
    [IR_VSUB_SATURATE]          = {X64_PSUBSB,  X64_PSUBSW},
    [IR_VADD_SATURATE_UNSIGNED] = {X64_PADDUSB, X64_PADDUSW},
    [IR_VSUB_SATURATE_UNSIGNED] = {X64_PSUBUSB, X64_PSUBUSW},
    [IR_VMUL_HIGH]              = {0,           X64_PMULHW},
    [IR_VMUL_HIGH_UNSIGNED]     = {0,           X64_PMULHUW},
    [IR_VDOT]                   = {0,           0,           X64_PMADDWD},
    [IR_VMUL_HALVES]            = {0,           0,           0,          X64_PMULDQ},
    [IR_VMUL_HALVES_UNSIGNED]   = {0,           0,           0,          X64_PMULUDQ},
    [IR_VSUM_DIFFERENCES]       = {0,           0,           0,          X64_PSADBW},
};

static const Family of_floats[IR_OP_COUNT] = {
    [IR_VMIN]  = {0, 0, X64_MINPS,  X64_MINPD},
    [IR_VMAX]  = {0, 0, X64_MAXPS,  X64_MAXPD},
    [IR_VSQRT] = {0, 0, X64_SQRTPS, X64_SQRTPD},
};
/* clang-format on */

static IrValue choose_by(const Rewriter *rewriter, IrCondition takes_a) {
    IrInst inst = rewriter->inst;
    IrValue mask = ir_vector_compare(rewriter->builder, takes_a, inst.detail, inst.a, inst.b);
    return ir_vector_select(rewriter->builder, inst.detail, mask, inst.a, inst.b);
}

/* With d = a - b saturated, the minimum is a - d and the maximum is b + d. */
static IrValue extreme_of_words(const Rewriter *rewriter) {
    IrInst inst = rewriter->inst;
    IrValue excess = INTRINSIC(rewriter, X64_PSUBUSW, inst.a, inst.b);
    return inst.op == IR_VMIN_UNSIGNED ? INTRINSIC(rewriter, X64_PSUBW, inst.a, excess)
                                       : INTRINSIC(rewriter, X64_PADDW, inst.b, excess);
}

static IrValue magnitude(const Rewriter *rewriter) {
    IrBuilder *builder = rewriter->builder;
    IrType lane = rewriter->lane;
    IrValue a = rewriter->inst.a;
    IrValue zero = ir_zero(rewriter->function, rewriter->type);
    if (ir_is_narrow(lane))
        return ir_lanewise(builder, lane == IR_U8 ? IR_VMIN_UNSIGNED : IR_VMAX, lane, a,
                           ir_lanewise(builder, IR_VSUB, lane, zero, a));
    IrValue sign = lane == IR_I32 ? shifted(rewriter, IR_VSAR, lane, a, 31)
                                  : ir_vector_compare(builder, IR_LT, lane, a, zero);
    return ir_lanewise(builder, IR_VSUB, lane, bitwise(rewriter, IR_VXOR, a, sign), sign);
}

/* Taken as unsigned, a negative factor is 2^32 too large, so the other comes off the high half. */
static IrValue multiply_signed_halves(const Rewriter *rewriter) {
    IrValue a = rewriter->inst.a;
    IrValue b = rewriter->inst.b;
    IrValue for_a = bitwise(rewriter, IR_VAND, shifted(rewriter, IR_VSAR, IR_I32, a, 31), b);
    IrValue for_b = bitwise(rewriter, IR_VAND, shifted(rewriter, IR_VSAR, IR_I32, b, 31), a);
    IrValue excess = ir_lanewise(rewriter->builder, IR_VADD, IR_I32, for_a, for_b);
    excess = shifted(rewriter, IR_VSHL, IR_I64, excess, 32);
    return INTRINSIC(rewriter, X64_PSUBQ, INTRINSIC(rewriter, X64_PMULUDQ, a, b), excess);
}

IrValue rewrite_special(const Rewriter *rewriter) {
    IrInst inst = rewriter->inst;
    X64Code code = member(rewriter, (ir_is_float(inst.detail) ? of_floats : of_integers)[inst.op]);
    if (has(rewriter, code))
        return ir_operand_count(&inst) == 1 ? INTRINSIC(rewriter, code, inst.a)
                                            : INTRINSIC(rewriter, code, inst.a, inst.b);
    if (!has_integers(rewriter, 1))
        return by_halves(rewriter);
    if (inst.op == IR_VABS)
        return magnitude(rewriter);
    if (inst.op == IR_VMUL_HALVES)
        return multiply_signed_halves(rewriter);
    if (inst.op == IR_VMIN || inst.op == IR_VMAX)
        return choose_by(rewriter, inst.op == IR_VMIN ? IR_LT : IR_GT);
    return inst.detail == IR_U16
               ? extreme_of_words(rewriter)
               : choose_by(rewriter, inst.op == IR_VMIN_UNSIGNED ? IR_ULT : IR_UGT);
}
