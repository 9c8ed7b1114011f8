/* Operations that move a scalar into or out of a vector, or join two halves. */
#include "x64/vector/private.h"

/* Some broadcasts read only memory. Gives IR_NONE unless the operand has just been loaded. */
static IrValue broadcast_from_memory(const Rewriter *rewriter, X64Code code) {
    IrBuilder *builder = rewriter->builder;
    IrInst load = rewriter->function->insts[rewriter->inst.a];
    if (load.op != IR_LOAD || ir_has_effect(&load) || ir_is_narrow(load.detail) ||
        rewriter->function->places[builder->before].previous != rewriter->inst.a ||
        !has(rewriter, code))
        return IR_NONE;
    IrValue address = ir_immediate(builder, IR_ADD, load.a, load.offset);
    return ir_emit(builder,
                   ir_intrinsic_new(rewriter->function, IR_INTRINSIC_EFFECT, rewriter->type,
                                    code | x64_length_code(rewriter->size), &address, 1));
}

IrValue rewrite_join(const Rewriter *rewriter) {
    IrValue broadcast = rewriter->inst.a == rewriter->inst.b
                            ? broadcast_from_memory(rewriter, X64_BROADCASTF128)
                            : IR_NONE;
    if (broadcast)
        return broadcast;
    X64Code code = rewriter->size == ZMM_SIZE      ? X64_INSERTI64X4
                   : has(rewriter, X64_INSERTI128) ? X64_INSERTI128
                                                   : X64_INSERTF128;
    return INTRINSIC(rewriter, code, widened(rewriter, rewriter->type, rewriter->inst.a),
                     rewriter->inst.b, number(rewriter, 1));
}

IrValue rewrite_splat(const Rewriter *rewriter) {
    static const Family broadcasts = {X64_PBROADCASTB, X64_PBROADCASTW, X64_PBROADCASTD,
                                      X64_PBROADCASTQ};
    IrType lane = rewriter->lane;
    X64Code loading = rewriter->lane_size == 4 ? X64_BROADCASTSS_LOAD : X64_BROADCASTSD_LOAD;
    IrValue broadcast = ir_is_narrow(lane) || has(rewriter, member(rewriter, broadcasts))
                            ? IR_NONE
                            : broadcast_from_memory(rewriter, loading);
    if (broadcast)
        return broadcast;
    if (rewriter->size > XMM_SIZE && !has(rewriter, member(rewriter, broadcasts))) {
        IrValue half =
            ir_splat(rewriter->builder, ir_half_vector(rewriter->type), lane, rewriter->inst.a);
        return ir_vector_join(rewriter->builder, half, half);
    }
    IrValue first = widened(rewriter, IR_V128, rewriter->inst.a);
    if (has(rewriter, member(rewriter, broadcasts)))
        return INTRINSIC(rewriter, member(rewriter, broadcasts), first);
    if (lane == IR_F32)
        return INTRINSIC(rewriter, X64_SHUFPS, first, first, number(rewriter, 0));
    if (lane == IR_F64 && has(rewriter, X64_MOVDDUP))
        return INTRINSIC(rewriter, X64_MOVDDUP, first);
    if (rewriter->lane_size == 8)
        return INTRINSIC(rewriter, lane == IR_F64 ? X64_UNPCKLPD : X64_PUNPCKLQDQ, first, first);
    if (lane == IR_U8 && has(rewriter, X64_PSHUFB))
        return INTRINSIC(rewriter, X64_PSHUFB, first, ir_zero(rewriter->function, IR_V128));
    if (lane == IR_U8)
        first = INTRINSIC(rewriter, X64_PUNPCKLBW, first, first);
    if (lane != IR_I32)
        first = INTRINSIC(rewriter, X64_PUNPCKLWD, first, first);
    return INTRINSIC(rewriter, X64_PSHUFD, first, number(rewriter, 0));
}

/* ---- Extraction ---- */

static IrValue extract_byte(const Rewriter *rewriter, IrValue vector, uint32_t index) {
    IrValue word = ir_extract(rewriter->builder, IR_U16, vector, index / 2);
    return index % 2 ? ir_immediate(rewriter->builder, IR_SHR, word, 8)
                     : ir_extend(rewriter->builder, IR_I32, IR_U8, word);
}

IrValue rewrite_extraction(const Rewriter *rewriter) {
    static const Family codes = {X64_PEXTRB, X64_PEXTRW, X64_PEXTRD, X64_PEXTRQ};
    IrBuilder *builder = rewriter->builder;
    IrInst inst = rewriter->inst;
    uint32_t index = inst.offset;
    uint32_t count = ir_lane_count(IR_V128, inst.detail);
    if (rewriter->size > XMM_SIZE)
        return ir_extract(builder, inst.detail,
                          ir_vector_part(builder, IR_V128, inst.a, index / count), index % count);
    bool is_float = ir_is_float(inst.detail);
    if (!index && is_float)
        return IR_NONE;
    if (!index && !ir_is_narrow(inst.detail))
        return ir_reinterpret(builder,
                              ir_extract(builder, inst.type == IR_I32 ? IR_F32 : IR_F64, inst.a, 0),
                              inst.type);
    if (!is_float && has(rewriter, member(rewriter, codes)))
        return INTRINSIC_AS(rewriter, inst.type, member(rewriter, codes), inst.a,
                            number(rewriter, index));
    if (inst.detail == IR_U8)
        return extract_byte(rewriter, inst.a, index);
    IrValue places =
        rewriter->lane_size == 4 ? number(rewriter, index) : order(rewriter, 2, 3, 2, 3);
    return ir_extract(builder, inst.detail, INTRINSIC(rewriter, X64_PSHUFD, inst.a, places), 0);
}

/* ---- Insertion ---- */

static IrValue insert_in_half(const Rewriter *rewriter) {
    IrBuilder *builder = rewriter->builder;
    IrInst inst = rewriter->inst;
    IrType type = ir_half_vector(inst.type);
    uint32_t count = ir_lane_count(type, inst.detail);
    IrValue halves[2];
    for (uint32_t i = 0; i < 2; i++) {
        halves[i] = ir_vector_part(builder, type, inst.a, i);
        if (i == inst.offset / count)
            halves[i] =
                ir_insert_lane(builder, inst.detail, halves[i], inst.b, inst.offset % count);
    }
    return ir_vector_join(builder, halves[0], halves[1]);
}

static IrValue insert_byte(const Rewriter *rewriter, IrValue vector, IrValue byte, uint32_t index) {
    IrBuilder *builder = rewriter->builder;
    int64_t shift = index % 2 ? 8 : 0;
    IrValue other = ir_immediate(builder, IR_AND, ir_extract(builder, IR_U16, vector, index / 2),
                                 0xff00 >> shift);
    byte = ir_immediate(builder, IR_SHL, ir_extend(builder, IR_I32, IR_U8, byte), shift);
    return ir_insert_lane(builder, IR_U16, vector, ir_binary(builder, IR_OR, other, byte),
                          index / 2);
}

/* movss replaces lane 0, so the lane changes places with that one for the while. */
static IrValue insert_by_exchange(const Rewriter *rewriter, IrValue vector, IrValue scalar,
                                  int index) {
    if (!index)
        return INTRINSIC(rewriter, X64_MOVSS, vector, scalar);
    IrValue exchange =
        order(rewriter, index, index == 1 ? 0 : 1, index == 2 ? 0 : 2, index == 3 ? 0 : 3);
    vector = INTRINSIC(rewriter, X64_PSHUFD, vector, exchange);
    return INTRINSIC(rewriter, X64_PSHUFD, INTRINSIC(rewriter, X64_MOVSS, vector, scalar),
                     exchange);
}

/* Whether all lanes but the first may hold anything. */
static bool is_one_lane(const Rewriter *rewriter, IrValue vector) {
    const IrInst *inst = &rewriter->function->insts[vector];
    return inst->op == IR_VWIDEN && ir_is_lane(ir_type(rewriter->function, inst->a)) &&
           ir_type_size(ir_type(rewriter->function, inst->a)) <= rewriter->lane_size;
}

IrValue rewrite_insertion(const Rewriter *rewriter) {
    static const Family codes = {X64_PINSRB, X64_PINSRW, X64_PINSRD, X64_PINSRQ};
    IrInst inst = rewriter->inst;
    if (rewriter->size > XMM_SIZE)
        return insert_in_half(rewriter);
    bool is_alone = !inst.offset && inst.a == ir_zero(rewriter->function, IR_V128);
    if (is_alone && !ir_is_float(inst.detail))
        return INTRINSIC(rewriter, inst.detail == IR_I64 ? X64_MOVQ_IN : X64_MOVD_IN,
                         ir_is_narrow(inst.detail)
                             ? ir_extend(rewriter->builder, IR_I32, inst.detail, inst.b)
                             : inst.b);
    if (is_alone && inst.detail == IR_F64)
        return INTRINSIC(rewriter, X64_MOVQ, inst.b);
    if (!ir_is_float(inst.detail) && has(rewriter, member(rewriter, codes)))
        return INTRINSIC(rewriter, member(rewriter, codes), inst.a, inst.b,
                         number(rewriter, inst.offset));
    if (inst.offset == 1 && is_one_lane(rewriter, inst.a))
        return ir_interleave(rewriter->builder, inst.detail, inst.a,
                             widened(rewriter, IR_V128, inst.b));
    if (inst.detail == IR_U8)
        return insert_byte(rewriter, inst.a, inst.b, inst.offset);
    IrValue scalar = widened(rewriter, IR_V128, inst.b);
    if (rewriter->lane_size == 8)
        return INTRINSIC(rewriter, inst.offset ? X64_MOVLHPS : X64_MOVSD, inst.a, scalar);
    if (inst.offset && has(rewriter, X64_INSERTPS))
        return INTRINSIC(rewriter, X64_INSERTPS, inst.a, scalar,
                         number(rewriter, inst.offset << 4));
    return insert_by_exchange(rewriter, inst.a, scalar, inst.offset);
}
