/* Does an operation on vectors in pieces, for a machine that cannot do it whole. */
#include "backend/backend.h"

static IrValue half_of(IrBuilder *builder, IrValue value, uint32_t index) {
    IrType type = ir_type(builder->function, value);
    return ir_is_vector(type) ? ir_vector_part(builder, ir_half_vector(type), value, index) : value;
}

IrValue backend_vector_by_halves(IrBuilder *builder, IrInst inst) {
    IrValue halves[2];
    for (uint32_t i = 0; i < 2; i++) {
        IrInst half = inst;
        half.type = ir_half_vector(inst.type);
        IR_EACH_OPERAND (operand, &half)
            *operand = half_of(builder, *operand, i);
        halves[i] = ir_compute(builder, half);
    }
    return ir_vector_join(builder, halves[0], halves[1]);
}

static IrValue lane_of(IrBuilder *builder, IrValue vector, IrType lane, uint32_t index,
                       bool is_signed) {
    IrValue bits = ir_extract(builder, lane, vector, index);
    return is_signed && ir_is_narrow(lane)
               ? ir_extend(builder, IR_I32, lane == IR_U8 ? IR_S8 : IR_S16, bits)
               : bits;
}

static IrValue shift_lane(IrBuilder *builder, IrInst inst, uint32_t index) {
    IrValue bits = lane_of(builder, inst.a, inst.detail, index, inst.op == IR_VSAR);
    IrValue count =
        ir_reinterpret(builder, ir_extract(builder, inst.detail, inst.b, index), IR_I32);
    return ir_binary(builder,
                     inst.op == IR_VSHL   ? IR_SHL
                     : inst.op == IR_VSHR ? IR_SHR
                                          : IR_SAR,
                     bits, count);
}

static IrValue convert_lane(IrBuilder *builder, IrInst inst, uint32_t index) {
    IrType from = inst.offset;
    IrType to = ir_widened(inst.detail);
    bool is_signed = inst.op == IR_VCONVERT;
    if (index >= ir_lane_count(ir_type(builder->function, inst.a), from))
        return ir_zero(builder->function, to);
    IrValue value = lane_of(builder, inst.a, from, index, is_signed);
    IrInst step = {.op = IR_FLOAT_TO_FLOAT, .type = to, .flags = inst.flags, .a = value};
    if (!ir_is_float(from)) {
        if (from != IR_I64)
            step.a = ir_extend(builder, IR_I64, is_signed ? IR_S32 : IR_U32, value);
        if (!ir_is_float(to))
            return ir_reinterpret(builder, step.a, to);
        step.op = is_signed || from != IR_I64 ? IR_INT_TO_FLOAT : IR_UINT_TO_FLOAT;
    } else if (!ir_is_float(to)) {
        step.op = is_signed || to != IR_I64 ? IR_FLOAT_TO_INT : IR_FLOAT_TO_UINT;
        step.type = is_signed ? to : IR_I64;
    }
    return ir_reinterpret(builder, ir_compute(builder, step), to);
}

IrValue backend_vector_by_lanes(IrBuilder *builder, IrInst inst) {
    bool converts = inst.op == IR_VCONVERT || inst.op == IR_VCONVERT_UNSIGNED;
    IrValue lanes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < ir_lane_count(inst.type, inst.detail); i++)
        lanes[i] = converts ? convert_lane(builder, inst, i) : shift_lane(builder, inst, i);
    return ir_vector_of(builder, inst.type, inst.detail, lanes);
}

IrValue backend_shuffle_in_memory(IrBuilder *builder, IrInst inst) {
    IrFunction *function = builder->function;
    int64_t size = ir_type_size(inst.type);
    int64_t lane_size = ir_type_size(inst.detail);
    IrType lane = ir_integer_of_size(lane_size);
    /* It holds a, b, and then the indexes, each of which gives way to its lane of the result. */
    IrValue scratch =
        ir_slot_address(function, ir_slot_new(function, 3 * size, IR_SMALLEST_VECTOR, NULL), 0);
    for (int i = 0; i < 3; i++)
        ir_store(builder, (IrAccess){scratch, inst.type, .offset = i * size}, inst.operands[i]);
    const uint8_t *indexes = ir_vector_bytes(function, inst.c);
    for (int64_t offset = 0; offset < size; offset += lane_size) {
        IrValue index =
            indexes ? ir_constant(function, IR_I32, indexes[offset])
                    : ir_load(builder, (IrAccess){scratch, IR_U8, .offset = 2 * size + offset});
        index = ir_immediate(builder, IR_AND, ir_reinterpret(builder, index, IR_I64),
                             2 * size / lane_size - 1);
        IrValue source =
            ir_binary(builder, IR_ADD, scratch, ir_immediate(builder, IR_MUL, index, lane_size));
        ir_store(builder, (IrAccess){scratch, lane, .offset = 2 * size + offset},
                 ir_load(builder, (IrAccess){.base = source, lane}));
    }
    return ir_load(builder, (IrAccess){scratch, inst.type, .offset = 2 * size});
}
