/* Makes vector constants and the operations on vectors. */
#include "ir/ir.h"

uint64_t ir_get_lane(const uint8_t *bytes, IrType lane, uint32_t index) {
    uint64_t bits = 0;
    memcpy(&bits, bytes + (size_t)index * ir_type_size(lane), ir_type_size(lane));
    return bits;
}

void ir_put_lane(uint8_t *bytes, IrType lane, uint32_t index, uint64_t bits) {
    memcpy(bytes + (size_t)index * ir_type_size(lane), &bits, ir_type_size(lane));
}

IrValue ir_vector_constant(IrFunction *function, IrType type, const void *bytes) {
    uint32_t size = ir_type_size(type);
    uint64_t key = size;
    for (uint32_t i = 0; i < size / 8; i++)
        key = (key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15) + ir_get_lane(bytes, IR_I64, i);
    for (const IrValue *known; (known = map_get(&function->vector_constants, key)); key++)
        if (ir_type(function, *known) == type &&
            memcmp(function->insts[*known].bytes, bytes, size) == 0)
            return *known;
    IrInst leaf = {.op = IR_VECTOR_CONSTANT, .type = type};
    leaf.bytes = arena_copy(&function->arena, bytes, size);
    IrValue value = ir_value_new(function, leaf, NO_LOCATION);
    map_put(&function->arena, &function->vector_constants, key,
            arena_copy(&function->arena, &value, sizeof value));
    return value;
}

IrValue ir_uniform_constant(IrFunction *function, IrType type, IrType lane, uint64_t bits) {
    uint8_t bytes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < ir_lane_count(type, lane); i++)
        ir_put_lane(bytes, lane, i, bits);
    return ir_vector_constant(function, type, bytes);
}

IrValue ir_zero(IrFunction *function, IrType type) {
    return ir_is_vector(type) ? ir_uniform_constant(function, type, IR_I64, 0)
                              : ir_constant(function, ir_widened(type), 0);
}

bool ir_is_uniform(const IrFunction *function, IrValue value, IrType lane, uint64_t *bits) {
    const uint8_t *bytes = ir_vector_bytes(function, value);
    uint32_t size = ir_type_size(lane);
    if (!bytes || memcmp(bytes, bytes + size, ir_type_size(ir_type(function, value)) - size) != 0)
        return false;
    *bits = ir_get_lane(bytes, lane, 0);
    return true;
}

static IrValue build(IrBuilder *builder, IrOp op, IrType type, IrType lane, IrValue a, IrValue b,
                     uint32_t c) {
    builder->function->has_vectors = true;
    return ir_compute(builder,
                      (IrInst){.op = op, .type = type, .detail = lane, .operands = {a, b, c}});
}

IrValue ir_lanewise(IrBuilder *builder, IrOp op, IrType lane, IrValue a, IrValue b) {
    return build(builder, op, ir_type(builder->function, a), lane, a, b, 0);
}

IrValue ir_vector_compare(IrBuilder *builder, IrCondition condition, IrType lane, IrValue a,
                          IrValue b) {
    return build(builder, IR_VCOMPARE, ir_type(builder->function, a), lane, a, b, condition);
}

IrValue ir_vector_select(IrBuilder *builder, IrType lane, IrValue mask, IrValue if_set,
                         IrValue if_clear) {
    return build(builder, IR_VSELECT, ir_type(builder->function, mask), lane, mask, if_set,
                 if_clear);
}

IrValue ir_vector_convert(IrBuilder *builder, IrOp op, IrType type, IrType lane, IrValue a,
                          IrType from) {
    return build(builder, op, type, lane, a, IR_NONE, from);
}

IrValue ir_splat(IrBuilder *builder, IrType type, IrType lane, IrValue scalar) {
    return build(builder, IR_VSPLAT, type, lane, scalar, IR_NONE, 0);
}

IrValue ir_extract(IrBuilder *builder, IrType lane, IrValue vector, uint32_t index) {
    return build(builder, IR_VEXTRACT, ir_widened(lane), lane, vector, IR_NONE, index);
}

IrValue ir_insert_lane(IrBuilder *builder, IrType lane, IrValue vector, IrValue scalar,
                       uint32_t index) {
    return build(builder, IR_VINSERT, ir_type(builder->function, vector), lane, vector, scalar,
                 index);
}

/* Pairs the scalars, then the pairs, and so on. Equal runs of them thus get equal values. */
static IrValue interleave_scalars(IrBuilder *builder, IrType lane, const IrValue *scalars,
                                  uint32_t count) {
    if (count == 2) {
        IrValue zero = ir_zero(builder->function, lane);
        IrValue first = ir_unary(builder, IR_VWIDEN, IR_V128, scalars[0] ?: zero);
        if (lane != IR_U8)
            return ir_insert_lane(builder, lane, first, scalars[1] ?: zero, 1);
        return ir_interleave(builder, lane, first,
                             ir_unary(builder, IR_VWIDEN, IR_V128, scalars[1] ?: zero));
    }
    IrValue low = interleave_scalars(builder, lane, scalars, count / 2);
    IrValue high = interleave_scalars(builder, lane, scalars + count / 2, count / 2);
    IrType run =
        lane == IR_F32 ? IR_F64 : ir_integer_of_size(count / 2 * (uint64_t)ir_type_size(lane));
    return ir_interleave(builder, run, low, high);
}

IrValue ir_vector_of(IrBuilder *builder, IrType type, IrType lane, const IrValue *scalars) {
    IrFunction *function = builder->function;
    uint32_t count = ir_lane_count(type, lane);
    uint8_t bytes[IR_LARGEST_VECTOR] = {0};
    bool is_uniform = scalars[0] != IR_NONE;
    uint32_t unknown_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        is_uniform &= scalars[i] == scalars[0];
        if (ir_is_constant(function, scalars[i]))
            ir_put_lane(bytes, lane, i, function->insts[scalars[i]].bits);
        else
            unknown_count += scalars[i] != IR_NONE;
    }
    if (is_uniform)
        return ir_splat(builder, type, lane, scalars[0]);
    if (unknown_count && type != IR_V128) {
        IrValue low = ir_vector_of(builder, ir_half_vector(type), lane, scalars);
        return ir_vector_join(
            builder, low, ir_vector_of(builder, ir_half_vector(type), lane, scalars + count / 2));
    }
    if (unknown_count > MAX(1, count / 4))
        return interleave_scalars(builder, lane, scalars, count);
    IrValue vector = ir_vector_constant(function, type, bytes);
    for (uint32_t i = 0; i < count; i++)
        if (scalars[i] && !ir_is_constant(function, scalars[i]))
            vector = ir_insert_lane(builder, lane, vector, scalars[i], i);
    return vector;
}

IrValue ir_shuffle(IrBuilder *builder, IrType lane, IrValue a, IrValue b, const uint8_t *indexes) {
    IrType type = ir_type(builder->function, a);
    uint8_t bytes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < ir_lane_count(type, lane); i++)
        ir_put_lane(bytes, lane, i, indexes[i]);
    return build(builder, IR_VSHUFFLE, type, lane, a, b,
                 ir_vector_constant(builder->function, type, bytes));
}

IrValue ir_interleave(IrBuilder *builder, IrType lane, IrValue a, IrValue b) {
    uint32_t count = ir_lane_count(ir_type(builder->function, a), lane);
    uint8_t indexes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < count; i++)
        indexes[i] = i % 2 * count + i / 2;
    return ir_shuffle(builder, lane, a, b, indexes);
}

IrValue ir_vector_part(IrBuilder *builder, IrType type, IrValue vector, uint32_t index) {
    if (type == ir_type(builder->function, vector))
        return vector;
    return build(builder, IR_VPART, type, IR_VOID, vector, IR_NONE, index);
}

IrValue ir_vector_join(IrBuilder *builder, IrValue low, IrValue high) {
    IrType type = ir_vector_of_size(2 * ir_type_size(ir_type(builder->function, low)));
    return build(builder, IR_VJOIN, type, IR_VOID, low, high, 0);
}

IrInst ir_intrinsic_new(IrFunction *function, IrOp op, IrType type, uint32_t code,
                        const IrValue *operands, uint32_t count) {
    IrInst inst = {.op = op, .type = type};
    function->has_vectors |= ir_is_vector(type);
    inst.count = count;
    inst.call = arena_zeroed(&function->arena, sizeof(IrCall) + count * sizeof(IrValue));
    inst.call->code = code;
    for (uint32_t i = 0; i < count; i++)
        inst.call->operands[i] = operands[i];
    return inst;
}
