/* Operations that put the lanes of two vectors into one. */
#include "x64/vector/private.h"

static X64Code pack_instruction(IrInst inst) {
    if (inst.op == IR_VPACK)
        return inst.detail == IR_U8 ? X64_PACKSSWB : X64_PACKSSDW;
    return inst.detail == IR_U8 ? X64_PACKUSWB : X64_PACKUSDW;
}

static IrValue even_lanes_of_each_16_bytes(const Rewriter *rewriter) {
    uint32_t count = ir_lane_count(rewriter->type, rewriter->lane);
    uint32_t in_block = ir_lane_count(IR_V128, rewriter->lane);
    uint8_t indexes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < count; i++)
        indexes[i] =
            i - i % in_block + 2 * i % in_block + (i % in_block >= in_block / 2 ? count : 0);
    return ir_shuffle(rewriter->builder, rewriter->lane, rewriter->inst.a, rewriter->inst.b,
                      indexes);
}

/* SSE2 packs these only as signed, so they are moved down by 2^15, and the result up again. */
static IrValue pack_unsigned_words(const Rewriter *rewriter) {
    IrValue sources[2] = {rewriter->inst.a, rewriter->inst.b};
    for (IrValue *source = sources; source < sources + 2; source++) {
        IrValue sign = shifted(rewriter, IR_VSAR, IR_I32, *source, 31);
        *source = INTRINSIC(rewriter, X64_PSUBD, bitwise(rewriter, IR_VAND_NOT, sign, *source),
                            uniform(rewriter, IR_I32, 1 << 15));
    }
    return bitwise(rewriter, IR_VXOR, INTRINSIC(rewriter, X64_PACKSSDW, sources[0], sources[1]),
                   uniform(rewriter, IR_U16, 1 << 15));
}

/* Each half of the result comes from the two halves of one operand. */
static IrValue narrow_by_halves(const Rewriter *rewriter) {
    IrBuilder *builder = rewriter->builder;
    IrType half = ir_half_vector(rewriter->type);
    IrValue results[2];
    for (int i = 0; i < 2; i++) {
        IrValue low = ir_vector_part(builder, half, rewriter->inst.operands[i], 0);
        IrValue high = ir_vector_part(builder, half, rewriter->inst.operands[i], 1);
        results[i] = ir_lanewise(builder, rewriter->inst.op, rewriter->lane, low, high);
    }
    return ir_vector_join(builder, results[0], results[1]);
}

/* AVX2 packs each 16 bytes apart, so the middle quarters of its result must change places. */
IrValue rewrite_narrowing(const Rewriter *rewriter) {
    IrInst inst = rewriter->inst;
    if (rewriter->size == ZMM_SIZE || !has_integers(rewriter, 1))
        return narrow_by_halves(rewriter);
    IrValue packed = inst.op == IR_VNARROW ? even_lanes_of_each_16_bytes(rewriter)
                     : has(rewriter, pack_instruction(inst))
                         ? INTRINSIC(rewriter, pack_instruction(inst), inst.a, inst.b)
                         : pack_unsigned_words(rewriter);
    return rewriter->size == XMM_SIZE
               ? packed
               : INTRINSIC(rewriter, X64_PERMQ_IMM, packed, order(rewriter, 0, 2, 1, 3));
}
