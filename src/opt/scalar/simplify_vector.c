/* The simplifier's algebra for vectors. Most of it finds a lane or a part where it came from, so
 * that a value which is packed only to be unpacked again never travels.
 */
#include "opt/scalar/simplify.h"

enum { MOST_INSERTIONS_PASSED = IR_LARGEST_VECTOR };

static IrValue extract(Simplifier *simplifier, IrType lane, IrValue vector, uint32_t index) {
    return make(simplifier, (IrInst){.op = IR_VEXTRACT,
                                     .type = ir_widened(lane),
                                     .detail = lane,
                                     .a = vector,
                                     .offset = (int32_t)index});
}

static IrValue part(Simplifier *simplifier, IrType type, IrValue vector, uint32_t index) {
    if (type == definition(simplifier, vector).type)
        return vector;
    return make(simplifier,
                (IrInst){.op = IR_VPART, .type = type, .a = vector, .offset = (int32_t)index});
}

/* A VEXTRACT's or VPART's piece, of another vector. */
static IrValue piece_of(Simplifier *simplifier, IrInst like, IrValue vector, uint32_t index) {
    return like.op == IR_VPART ? part(simplifier, like.type, vector, index)
                               : extract(simplifier, like.detail, vector, index);
}

/* What extracting a lane gives, if that was filled from a scalar of the same size. */
static IrValue as_lane(Simplifier *simplifier, IrValue scalar, IrType lane) {
    if (ir_is_narrow(lane))
        return make(simplifier,
                    (IrInst){.op = IR_EXTEND, .type = IR_I32, .detail = lane, .a = scalar});
    if (lane == definition(simplifier, scalar).type)
        return scalar;
    return make(simplifier, (IrInst){.op = IR_BITCAST, .type = lane, .a = scalar});
}

static IrValue find_lane(Simplifier *simplifier, IrInst inst) {
    IrType lane = inst.detail;
    IrValue vector = inst.a;
    IrInst source = definition(simplifier, vector);
    for (int passed = 0; source.op == IR_VINSERT && passed < MOST_INSERTIONS_PASSED &&
                         ir_type_size(source.detail) == ir_type_size(lane);
         passed++) {
        if (source.offset == inst.offset)
            return as_lane(simplifier, source.b, lane);
        source = definition(simplifier, vector = source.a);
    }
    if (vector != inst.a)
        return extract(simplifier, lane, vector, inst.offset);
    if (source.op == IR_VWIDEN && !inst.offset &&
        ir_type_size(definition(simplifier, source.a).type) == ir_type_size(lane))
        return as_lane(simplifier, source.a, lane);
    if (source.op == IR_VSPLAT && ir_type_size(source.detail) == ir_type_size(lane))
        return as_lane(simplifier, source.a, lane);
    const uint8_t *indexes =
        source.op == IR_VSHUFFLE ? ir_vector_bytes(simplifier->function, source.c) : NULL;
    if (!indexes || ir_type_size(source.detail) < ir_type_size(lane))
        return IR_NONE;
    uint32_t count = ir_lane_count(source.type, lane);
    uint32_t ratio = ir_lane_count(source.detail, lane);
    uint64_t index =
        ir_get_lane(indexes, source.detail, inst.offset / ratio) * ratio + inst.offset % ratio;
    return extract(simplifier, lane, index & count ? source.b : source.a, index % count);
}

/* For a VEXTRACT or a VPART. */
static IrValue find_piece(Simplifier *simplifier, IrInst inst) {
    IrInst source = definition(simplifier, inst.a);
    IrType piece = inst.op == IR_VPART ? inst.type : inst.detail;
    uint32_t index = inst.offset;
    if (source.op == IR_VPART)
        return piece_of(simplifier, inst, source.a,
                        index + source.offset * ir_lane_count(source.type, piece));
    if (source.op == IR_VJOIN) {
        uint32_t half = ir_lane_count(source.type, piece) / 2;
        return piece_of(simplifier, inst, index < half ? source.a : source.b, index % half);
    }
    IrType inner = source.op == IR_VWIDEN ? definition(simplifier, source.a).type : IR_VOID;
    if (ir_is_vector(inner) && index < ir_lane_count(inner, piece))
        return piece_of(simplifier, inst, source.a, index);
    return inst.op == IR_VEXTRACT ? find_lane(simplifier, inst) : IR_NONE;
}

static IrValue simplify_widening(Simplifier *simplifier, IrInst *inst) {
    IrInst source = definition(simplifier, inst->a);
    if (source.op == IR_BITCAST || source.op == IR_VWIDEN)
        return make(simplifier, (IrInst){.op = IR_VWIDEN, .type = inst->type, .a = source.a});
    bool is_start =
        (source.op == IR_VPART || (source.op == IR_VEXTRACT && !ir_is_narrow(source.detail))) &&
        !source.offset;
    return is_start && definition(simplifier, source.a).type == inst->type ? source.a : IR_NONE;
}

static IrValue simplify_join(Simplifier *simplifier, IrInst inst) {
    IrInst low = definition(simplifier, inst.a);
    IrInst high = definition(simplifier, inst.b);
    bool are_halves = low.op == IR_VPART && high.op == IR_VPART && low.a == high.a &&
                      low.offset % 2 == 0 && high.offset == low.offset + 1;
    return are_halves ? part(simplifier, inst.type, low.a, low.offset / 2) : IR_NONE;
}

static IrValue simplify_shuffle(Simplifier *simplifier, IrInst inst) {
    const uint8_t *indexes = ir_vector_bytes(simplifier->function, inst.c);
    if (!indexes)
        return IR_NONE;
    uint32_t count = ir_lane_count(inst.type, inst.detail);
    IrValue sole = ir_get_lane(indexes, inst.detail, 0) & count ? inst.b : inst.a;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t index = ir_get_lane(indexes, inst.detail, i);
        if (index % count != i || (index & count ? inst.b : inst.a) != sole)
            return IR_NONE;
    }
    return sole;
}

/* x, if the value is ~x. */
static IrValue complemented(const Simplifier *simplifier, IrValue value) {
    IrInst inst = definition(simplifier, value);
    uint64_t bits;
    return inst.op == IR_VXOR && ir_is_uniform(simplifier->function, inst.b, IR_I64, &bits) &&
                   bits == UINT64_MAX
               ? inst.a
               : IR_NONE;
}

static IrValue simplify_and(Simplifier *simplifier, IrInst inst) {
    if (inst.a == inst.b)
        return inst.a;
    if (!complemented(simplifier, inst.a))
        SWAP(inst.a, inst.b);
    inst.op = IR_VAND_NOT;
    inst.a = complemented(simplifier, inst.a);
    return inst.a ? make(simplifier, inst) : IR_NONE;
}

/* A lane is filled as well from the value before a bitcast. */
static void skip_bitcast(Simplifier *simplifier, IrInst *inst, IrValue *scalar) {
    IrInst source = definition(simplifier, *scalar);
    if (source.op != IR_BITCAST || ir_is_narrow(inst->detail))
        return;
    *scalar = source.a;
    inst->detail = definition(simplifier, source.a).type;
}

IrValue simplify_vector(Simplifier *simplifier, IrInst *inst) {
    IrFunction *function = simplifier->function;
    if (ir_has_trait(inst, IR_COMMUTES) && inst->a > inst->b && !ir_vector_bytes(function, inst->b))
        SWAP(inst->a, inst->b);
    bool are_same_integers = inst->a == inst->b && !ir_is_float(inst->detail);
    switch (inst->op) {
    case IR_VEXTRACT:
    case IR_VPART: return find_piece(simplifier, *inst);
    case IR_VWIDEN: return simplify_widening(simplifier, inst);
    case IR_VJOIN: return simplify_join(simplifier, *inst);
    case IR_VSHUFFLE: return simplify_shuffle(simplifier, *inst);
    case IR_VSPLAT: skip_bitcast(simplifier, inst, &inst->a); return IR_NONE;
    case IR_VINSERT: skip_bitcast(simplifier, inst, &inst->b); return IR_NONE;
    case IR_VSELECT: return inst->b == inst->c ? inst->b : IR_NONE;
    case IR_VAND: return simplify_and(simplifier, *inst);
    case IR_VOR: return are_same_integers ? inst->a : IR_NONE;
    case IR_VXOR:
    case IR_VSUB:
    case IR_VAND_NOT: return are_same_integers ? ir_zero(function, inst->type) : IR_NONE;
    case IR_VCOMPARE:
        return are_same_integers ? ir_uniform_constant(function, inst->type, IR_I64,
                                                       -ir_condition_holds(inst->offset, 0, 0))
                                 : IR_NONE;
    default: return IR_NONE;
    }
}

IrValue start_of_vector(Simplifier *simplifier, IrValue vector, IrInst load) {
    if (ir_is_vector(load.type))
        return part(simplifier, load.type, vector, 0);
    if (load.type == IR_F80)
        return IR_NONE;
    if (!ir_is_narrow(load.detail))
        return extract(simplifier, load.detail, vector, 0);
    return make(simplifier, (IrInst){.op = IR_EXTEND,
                                     .type = load.type,
                                     .detail = load.detail,
                                     .a = extract(simplifier, IR_I32, vector, 0)});
}
