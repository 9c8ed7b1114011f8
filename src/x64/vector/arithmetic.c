/* Operations in which each lane of the result depends on that lane of the operands alone. */
#include "x64/vector/private.h"

static IrValue lanewise(const Rewriter *rewriter, IrOp op, IrValue a, IrValue b) {
    return ir_lanewise(rewriter->builder, op, rewriter->lane, a, b);
}

static IrValue sign_bits(const Rewriter *rewriter) {
    return uniform(rewriter, rewriter->lane, UINT64_C(1) << (8 * rewriter->lane_size - 1));
}

/* ---- Sums and products ---- */

/* Each pair of bytes is multiplied twice as a word: for the low byte, and for the high one. */
static IrValue multiply_bytes(const Rewriter *rewriter, IrValue a, IrValue b) {
    IrValue low_bytes = uniform(rewriter, IR_U16, UINT8_MAX);
    IrValue even = bitwise(rewriter, IR_VAND, INTRINSIC(rewriter, X64_PMULLW, a, b), low_bytes);
    IrValue high_bytes = shifted(rewriter, IR_VSHR, IR_U16, a, 8);
    IrValue odd =
        INTRINSIC(rewriter, X64_PMULLW, high_bytes, bitwise(rewriter, IR_VAND_NOT, low_bytes, b));
    return bitwise(rewriter, IR_VOR, even, odd);
}

/* pmuludq takes every other lane. */
static IrValue multiply_32_bits(const Rewriter *rewriter, IrValue a, IrValue b) {
    IrValue even = INTRINSIC(rewriter, X64_PMULUDQ, a, b);
    a = shifted(rewriter, IR_VSHR, IR_I64, a, 32);
    IrValue odd = INTRINSIC(rewriter, X64_PMULUDQ, a, shifted(rewriter, IR_VSHR, IR_I64, b, 32));
    even = INTRINSIC(rewriter, X64_PSHUFD, even, order(rewriter, 0, 2, 0, 0));
    odd = INTRINSIC(rewriter, X64_PSHUFD, odd, order(rewriter, 0, 2, 0, 0));
    return INTRINSIC(rewriter, X64_PUNPCKLDQ, even, odd);
}

/* Long multiplication, with digits of 32 bits. */
static IrValue multiply_64_bits(const Rewriter *rewriter, IrValue a, IrValue b) {
    IrValue middle = INTRINSIC(rewriter, X64_PMULUDQ, shifted(rewriter, IR_VSHR, IR_I64, a, 32), b);
    IrValue high_of_b = shifted(rewriter, IR_VSHR, IR_I64, b, 32);
    if (high_of_b != ir_zero(rewriter->function, rewriter->type))
        middle =
            lanewise(rewriter, IR_VADD, middle, INTRINSIC(rewriter, X64_PMULUDQ, a, high_of_b));
    middle = shifted(rewriter, IR_VSHL, IR_I64, middle, 32);
    return lanewise(rewriter, IR_VADD, middle, INTRINSIC(rewriter, X64_PMULUDQ, a, b));
}

IrValue rewrite_arithmetic(const Rewriter *rewriter) {
    static const Family of_integers[IR_OP_COUNT] = {
        [IR_VADD] = {X64_PADDB, X64_PADDW, X64_PADDD, X64_PADDQ},
        [IR_VSUB] = {X64_PSUBB, X64_PSUBW, X64_PSUBD, X64_PSUBQ},
        [IR_VMUL] = {0, X64_PMULLW, X64_PMULLD, X64_PMULLQ}};
    static const Family of_floats[IR_OP_COUNT] = {[IR_VADD] = {0, 0, X64_ADDPS, X64_ADDPD},
                                                  [IR_VSUB] = {0, 0, X64_SUBPS, X64_SUBPD},
                                                  [IR_VMUL] = {0, 0, X64_MULPS, X64_MULPD},
                                                  [IR_VDIV] = {0, 0, X64_DIVPS, X64_DIVPD}};
    IrInst inst = rewriter->inst;
    X64Code code = member(rewriter, (ir_is_float(inst.detail) ? of_floats : of_integers)[inst.op]);
    if (has(rewriter, code))
        return INTRINSIC(rewriter, code, inst.a, inst.b);
    if (!has_integers(rewriter, rewriter->lane_size))
        return by_halves(rewriter);
    return inst.detail == IR_U8    ? multiply_bytes(rewriter, inst.a, inst.b)
           : inst.detail == IR_I32 ? multiply_32_bits(rewriter, inst.a, inst.b)
                                   : multiply_64_bits(rewriter, inst.a, inst.b);
}

/* ---- Bits ---- */

static bool comes_from_floats(const Rewriter *rewriter, IrValue value) {
    return ir_is_float(rewriter->function->insts[value].detail);
}

/* Both kinds give the same bits, but a value takes a cycle to go from one unit to the other. */
IrValue rewrite_bitwise(const Rewriter *rewriter) {
    static const uint16_t codes[IR_OP_COUNT][2] = {[IR_VAND] = {X64_PAND, X64_ANDPS},
                                                   [IR_VOR] = {X64_POR, X64_ORPS},
                                                   [IR_VXOR] = {X64_PXOR, X64_XORPS},
                                                   [IR_VAND_NOT] = {X64_PANDN, X64_ANDNPS}};
    IrInst inst = rewriter->inst;
    bool as_floats = comes_from_floats(rewriter, inst.a) || comes_from_floats(rewriter, inst.b);
    if (!has(rewriter, codes[inst.op][as_floats]))
        as_floats = !as_floats;
    return INTRINSIC(rewriter, codes[inst.op][as_floats], inst.a, inst.b);
}

IrValue rewrite_select(const Rewriter *rewriter) {
    enum { FIRST_CHOOSES = 0xca }; /* the truth table of a ? b : c */
    IrInst inst = rewriter->inst;
    if (has(rewriter, X64_PTERNLOGD))
        return INTRINSIC(rewriter, X64_PTERNLOGD, inst.a, inst.b, inst.c,
                         number(rewriter, FIRST_CHOOSES));
    X64Code blend = rewriter->lane_size < 4 ? X64_PBLENDVB : X64_BLENDVPS;
    if ((rewriter->function->features & X64_HAS_AVX) && has(rewriter, blend))
        return INTRINSIC(rewriter, blend, inst.c, inst.b, inst.a);
    IrValue chosen = bitwise(rewriter, IR_VAND, inst.a, inst.b);
    return bitwise(rewriter, IR_VOR, chosen, bitwise(rewriter, IR_VAND_NOT, inst.a, inst.c));
}

/* ---- Shifts ---- */

/* A logical shift, and then the sign is extended from where it has come to be. */
static IrValue shift_with_sign(const Rewriter *rewriter, IrValue a, IrValue count) {
    IrValue sign = lanewise(rewriter, IR_VSHR, sign_bits(rewriter), count);
    IrValue flipped = bitwise(rewriter, IR_VXOR, lanewise(rewriter, IR_VSHR, a, count), sign);
    return lanewise(rewriter, IR_VSUB, flipped, sign);
}

/* Words are shifted, and the bits that have crossed from one byte to the other are cleared. */
static IrValue shift_bytes(const Rewriter *rewriter, IrOp op, IrValue a, IrValue count) {
    IrBuilder *builder = rewriter->builder;
    if (op == IR_VSHL && count == number(rewriter, 1))
        return lanewise(rewriter, IR_VADD, a, a);
    IrValue kept =
        ir_binary(builder, op == IR_VSHL ? IR_SHL : IR_SHR, number(rewriter, UINT8_MAX), count);
    kept = ir_splat(builder, rewriter->type, IR_U8, kept);
    return bitwise(rewriter, IR_VAND, ir_lanewise(builder, op, IR_U16, a, count), kept);
}

static IrValue shift_by_constants(const Rewriter *rewriter, const uint8_t *counts) {
    uint8_t powers[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < ir_lane_count(rewriter->type, rewriter->lane); i++)
        ir_put_lane(powers, rewriter->lane, i,
                    UINT64_C(1) << ir_get_lane(counts, rewriter->lane, i) % 64);
    return lanewise(rewriter, IR_VMUL, rewriter->inst.a,
                    ir_vector_constant(rewriter->function, rewriter->type, powers));
}

/* Narrow lanes are shifted by 1, 2, 4 and so on, wherever the count has that bit. */
static IrValue shift_bit_by_bit(const Rewriter *rewriter) {
    IrInst inst = rewriter->inst;
    IrValue result = inst.a;
    for (uint32_t step = 1; step < 8 * rewriter->lane_size; step *= 2) {
        IrValue bit = uniform(rewriter, inst.detail, step);
        IrValue is_due = ir_vector_compare(rewriter->builder, IR_EQ, inst.detail,
                                           bitwise(rewriter, IR_VAND, inst.b, bit), bit);
        result = ir_vector_select(rewriter->builder, inst.detail, is_due,
                                  shifted(rewriter, inst.op, inst.detail, result, step), result);
    }
    return result;
}

IrValue rewrite_shift(const Rewriter *rewriter) {
    static const Family by_scalar[IR_OP_COUNT] = {
        [IR_VSHL] = {0, X64_PSLLW_IMM, X64_PSLLD_IMM, X64_PSLLQ_IMM},
        [IR_VSHR] = {0, X64_PSRLW_IMM, X64_PSRLD_IMM, X64_PSRLQ_IMM},
        [IR_VSAR] = {0, X64_PSRAW_IMM, X64_PSRAD_IMM, X64_PSRAQ_IMM}};
    static const Family by_vector[IR_OP_COUNT] = {
        [IR_VSHL] = {0, X64_PSLLVW, X64_PSLLVD, X64_PSLLVQ},
        [IR_VSHR] = {0, X64_PSRLVW, X64_PSRLVD, X64_PSRLVQ},
        [IR_VSAR] = {0, X64_PSRAVW, X64_PSRAVD, X64_PSRAVQ}};
    IrInst inst = rewriter->inst;
    bool is_by_scalar = ir_type(rewriter->function, inst.b) == IR_I32;
    X64Code code = member(rewriter, (is_by_scalar ? by_scalar : by_vector)[inst.op]);
    if (has(rewriter, code))
        return INTRINSIC(rewriter, code, inst.a, inst.b);
    if (!has_integers(rewriter, rewriter->lane_size))
        return by_halves(rewriter);
    if (inst.op == IR_VSAR && (is_by_scalar || has(rewriter, member(rewriter, by_vector[IR_VSHR]))))
        return shift_with_sign(rewriter, inst.a, inst.b);
    if (is_by_scalar)
        return shift_bytes(rewriter, inst.op, inst.a, inst.b);
    const uint8_t *counts = ir_vector_bytes(rewriter->function, inst.b);
    if (counts && inst.op == IR_VSHL && inst.detail != IR_I64)
        return shift_by_constants(rewriter, counts);
    return ir_is_narrow(inst.detail) ? shift_bit_by_bit(rewriter)
                                     : backend_vector_by_lanes(rewriter->builder, inst);
}

/* ---- Comparisons ---- */

/* The predicates of cmpps, which AVX-512 uses for integers too. NOT_LESS holds for a NaN. */
enum { EQUAL, LESS, LESS_OR_EQUAL, UNEQUAL = 4, NOT_LESS, NOT_LESS_OR_EQUAL };

/* At 64 bytes a comparison gives a mask, with one bit for each lane. */
static IrValue compare_through_mask(const Rewriter *rewriter, X64Code code, IrValue a, IrValue b,
                                    int predicate) {
    static const Family moves = {X64_MOVDQU8, X64_MOVDQU16, X64_MOVDQU32, X64_MOVDQU64};
    IrValue mask = INTRINSIC_AS(rewriter, rewriter->lane_size == 1 ? IR_I64 : IR_I32, code, a, b,
                                number(rewriter, predicate));
    return INTRINSIC(rewriter, member(rewriter, moves) | X64_ZERO,
                     uniform(rewriter, IR_I64, UINT64_MAX), mask);
}

static IrValue compare_floats(const Rewriter *rewriter, IrCondition condition, IrValue a,
                              IrValue b) {
    static const uint8_t predicates[IR_CONDITION_COUNT] = {
        [IR_EQ] = EQUAL,         [IR_NE] = UNEQUAL,   [IR_LT] = LESS,
        [IR_LE] = LESS_OR_EQUAL, [IR_UGE] = NOT_LESS, [IR_UGT] = NOT_LESS_OR_EQUAL};
    if (condition != IR_EQ && !predicates[condition])
        return compare_floats(rewriter, ir_swap_condition(condition), b, a);
    bool is_single = rewriter->lane == IR_F32;
    if (rewriter->size == ZMM_SIZE)
        return compare_through_mask(rewriter, is_single ? X64_CMPPS_MASK : X64_CMPPD_MASK, a, b,
                                    predicates[condition]);
    return INTRINSIC(rewriter, is_single ? X64_CMPPS : X64_CMPPD, a, b,
                     number(rewriter, predicates[condition]));
}

static IrValue compare_widest_integers(const Rewriter *rewriter, IrCondition condition, IrValue a,
                                       IrValue b) {
    static const Family codes[2] = {{X64_PCMPB, X64_PCMPW, X64_PCMPD, X64_PCMPQ},
                                    {X64_PCMPUB, X64_PCMPUW, X64_PCMPUD, X64_PCMPUQ}};
    static const uint8_t predicates[IR_CONDITION_COUNT] = {
        [IR_EQ] = EQUAL,          [IR_NE] = UNEQUAL,   [IR_ULT] = LESS,
        [IR_ULE] = LESS_OR_EQUAL, [IR_UGE] = NOT_LESS, [IR_UGT] = NOT_LESS_OR_EQUAL};
    return compare_through_mask(rewriter,
                                member(rewriter, codes[ir_is_unsigned_condition(condition)]), a, b,
                                predicates[ir_unsigned_condition(condition)]);
}

static IrValue are_equal(const Rewriter *rewriter, IrValue a, IrValue b) {
    static const Family codes = {X64_PCMPEQB, X64_PCMPEQW, X64_PCMPEQD, X64_PCMPEQQ};
    if (has(rewriter, member(rewriter, codes)))
        return INTRINSIC(rewriter, member(rewriter, codes), a, b);
    IrValue halves = INTRINSIC(rewriter, X64_PCMPEQD, a, b);
    return bitwise(rewriter, IR_VAND, halves,
                   INTRINSIC(rewriter, X64_PSHUFD, halves, order(rewriter, 1, 0, 3, 2)));
}

/* Without pcmpgtq, the high halves decide. If they are equal, the borrow of b - a does. */
static IrValue is_greater(const Rewriter *rewriter, IrValue a, IrValue b) {
    static const Family codes = {X64_PCMPGTB, X64_PCMPGTW, X64_PCMPGTD, X64_PCMPGTQ};
    if (has(rewriter, member(rewriter, codes)))
        return INTRINSIC(rewriter, member(rewriter, codes), a, b);
    IrValue borrow = lanewise(rewriter, IR_VSUB, b, a);
    borrow = bitwise(rewriter, IR_VAND, borrow, INTRINSIC(rewriter, X64_PCMPEQD, a, b));
    IrValue answer = bitwise(rewriter, IR_VOR, borrow, INTRINSIC(rewriter, X64_PCMPGTD, a, b));
    return INTRINSIC(rewriter, X64_PSHUFD, answer, order(rewriter, 1, 1, 3, 3));
}

static IrValue compare_integers(const Rewriter *rewriter, IrCondition condition, IrValue a,
                                IrValue b) {
    static const Family minimum = {X64_PMINUB, X64_PMINUW, X64_PMINUD, X64_PMINUQ};
    if (condition == IR_EQ)
        return are_equal(rewriter, a, b);
    if (condition == IR_GT)
        return is_greater(rewriter, a, b);
    if (condition == IR_LT || condition == IR_ULT || condition == IR_UGE)
        return compare_integers(rewriter, ir_swap_condition(condition), b, a);
    if (condition == IR_UGT) {
        a = bitwise(rewriter, IR_VXOR, a, sign_bits(rewriter));
        return is_greater(rewriter, a, bitwise(rewriter, IR_VXOR, b, sign_bits(rewriter)));
    }
    if (condition == IR_ULE && has(rewriter, member(rewriter, minimum)))
        return are_equal(rewriter, INTRINSIC(rewriter, member(rewriter, minimum), a, b), a);
    IrValue opposite = compare_integers(rewriter, ir_negate_condition(condition, IR_I32), a, b);
    return bitwise(rewriter, IR_VXOR, opposite, uniform(rewriter, IR_I64, UINT64_MAX));
}

IrValue rewrite_comparison(const Rewriter *rewriter) {
    IrInst inst = rewriter->inst;
    if (ir_is_float(inst.detail))
        return compare_floats(rewriter, inst.offset, inst.a, inst.b);
    if (!has_integers(rewriter, rewriter->lane_size))
        return by_halves(rewriter);
    return rewriter->size == ZMM_SIZE
               ? compare_widest_integers(rewriter, inst.offset, inst.a, inst.b)
               : compare_integers(rewriter, inst.offset, inst.a, inst.b);
}
