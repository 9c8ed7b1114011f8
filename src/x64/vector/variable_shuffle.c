/* Shuffles whose indexes are known only at run time. */
#include "x64/vector/private.h"

IrValue permute(const Rewriter *rewriter, uint32_t lane_size, IrValue a, IrValue b,
                IrValue indexes) {
    static const Family of_one = {X64_PERMB, X64_PERMW, X64_PERMD, X64_PERMQ};
    static const Family of_two = {X64_PERMT2B, X64_PERMT2W, X64_PERMT2D, X64_PERMT2Q};
    int row = __builtin_ctz(lane_size);
    if (a == b && has(rewriter, of_one[row]))
        return INTRINSIC(rewriter, of_one[row], indexes, a);
    return has(rewriter, of_two[row]) ? INTRINSIC(rewriter, of_two[row], a, indexes, b) : IR_NONE;
}

/* The same indexes, for pieces of a smaller size: with bytes, lane 2 of 4 bytes is 8, 9, 10, 11. */
static IrValue index_pieces(const Rewriter *rewriter, IrValue indexes, uint32_t piece_size) {
    IrType lane = ir_integer_of_size(rewriter->lane_size);
    uint32_t count = ir_lane_count(rewriter->type, lane);
    indexes = bitwise(rewriter, IR_VAND, indexes, uniform(rewriter, lane, count - 1));
    for (uint32_t size = rewriter->lane_size; size > piece_size; size /= 2) {
        lane = ir_integer_of_size(size);
        IrValue even = shifted(rewriter, IR_VSHL, lane, indexes, 1);
        IrValue odd = shifted(rewriter, IR_VSHL, lane, indexes, 4 * size + 1);
        odd = bitwise(rewriter, IR_VOR, odd, uniform(rewriter, lane, UINT64_C(1) << 4 * size));
        indexes = bitwise(rewriter, IR_VOR, even, odd);
    }
    return indexes;
}

IrValue rewrite_variable_shuffle(const Rewriter *rewriter) {
    IrInst inst = rewriter->inst;
    IrValue result = permute(rewriter, rewriter->lane_size, inst.a, inst.b, inst.c);
    if (result)
        return result;
    bool by_bytes = rewriter->size == XMM_SIZE && has(rewriter, X64_PSHUFB);
    if (!by_bytes && (rewriter->lane_size < 4 || !has(rewriter, X64_PERMD)))
        return backend_shuffle_in_memory(rewriter->builder, inst);
    IrValue pieces = index_pieces(rewriter, inst.c, by_bytes ? 1 : 4);
    IrValue from[2];
    for (int i = 0; i < 1 + (inst.a != inst.b); i++)
        from[i] = by_bytes ? INTRINSIC(rewriter, X64_PSHUFB, inst.operands[i], pieces)
                           : INTRINSIC(rewriter, X64_PERMD, pieces, inst.operands[i]);
    if (inst.a == inst.b)
        return from[0];
    IrType lane = ir_integer_of_size(rewriter->lane_size);
    IrValue bit = uniform(rewriter, lane, ir_lane_count(inst.type, lane));
    IrValue takes_b = ir_vector_compare(rewriter->builder, IR_EQ, lane,
                                        bitwise(rewriter, IR_VAND, inst.c, bit), bit);
    return ir_vector_select(rewriter->builder, lane, takes_b, from[1], from[0]);
}
