/* Rewrites in the IR the operations on vectors that take several instructions, so that the
 * vectorizer can see their cost.
 */
#include "arm64/private.h"

static IrValue multiply_by_lanes(IrBuilder *builder, IrInst inst) {
    IrValue products[2];
    for (uint32_t i = 0; i < 2; i++) {
        IrValue first = ir_extract(builder, IR_I64, inst.a, i);
        products[i] = ir_binary(builder, IR_MUL, first, ir_extract(builder, IR_I64, inst.b, i));
    }
    return ir_vector_of(builder, inst.type, IR_I64, products);
}

static IrValue choose_by(IrBuilder *builder, IrInst inst, IrCondition condition) {
    if (!ir_is_float(inst.detail) && inst.detail != IR_I64)
        return IR_NONE;
    IrValue mask = ir_vector_compare(builder, condition, inst.detail, inst.a, inst.b);
    return ir_vector_select(builder, inst.detail, mask, inst.a, inst.b);
}

/* One instruction changes the kind of a lane, or a float's size, or doubles an integer's. From i64
 * to f32 by two steps would round twice.
 */
static IrValue convert_by_steps(IrBuilder *builder, IrInst inst) {
    IrType to = inst.detail, from = inst.offset, between;
    uint32_t size = ir_type_size(to), old_size = ir_type_size(from);
    if (ir_is_float(to) == ir_is_float(from) ? ir_is_float(to) || size == 2 * old_size
                                             : size == old_size)
        return IR_NONE;
    if (from == IR_I64 && to == IR_F32)
        return backend_vector_by_lanes(builder, inst);
    if (ir_is_float(from))
        between = size > old_size ? IR_F64 : ir_integer_of_size(old_size);
    else
        between = ir_integer_of_size(size > old_size ? 2 * old_size : old_size / 2);
    IrValue half_way = !ir_is_float(from) && size < old_size
                           ? ir_lanewise(builder, IR_VNARROW, between, inst.a,
                                         ir_zero(builder->function, inst.type))
                           : ir_vector_convert(builder, inst.op, inst.type, between, inst.a, from);
    return between == to ? half_way
                         : ir_vector_convert(builder, inst.op, inst.type, to, half_way, between);
}

/* Turns the number of each lane into those of its bytes, for tbl. */
static IrValue shuffle_by_table(IrBuilder *builder, IrInst inst) {
    IrFunction *function = builder->function;
    uint32_t lane = ir_type_size(inst.detail), count = inst.a == inst.b ? 1 : 2;
    uint8_t starts[QUADWORD], offsets[QUADWORD];
    for (uint32_t i = 0; i < QUADWORD; i++) {
        offsets[i] = i % lane;
        starts[i] = i - offsets[i];
    }
    IrValue bytes = lane > 1 ? ir_shuffle(builder, IR_U8, inst.c, inst.c, starts) : inst.c;
    bytes = ir_lanewise(builder, IR_VMUL, IR_U8, bytes,
                        ir_uniform_constant(function, inst.type, IR_U8, lane));
    bytes = ir_lanewise(builder, IR_VAND, IR_VOID, bytes,
                        ir_uniform_constant(function, inst.type, IR_U8, count * QUADWORD - 1));
    IrValue operands[] = {inst.a, inst.b,
                          ir_lanewise(builder, IR_VOR, IR_VOID, bytes,
                                      ir_vector_constant(function, inst.type, offsets))};
    NeonCode code = NEON_CODE(count == 1 ? NEON_TBLof1 : NEON_TBLof2, NEON_128, 1);
    return ir_emit(builder, ir_intrinsic_new(function, IR_INTRINSIC, inst.type, code,
                                             operands + 2 - count, count + 1));
}

IrValue arm64_expand_vector_operation(IrBuilder *builder, IrInst inst) {
    switch (inst.op) {
    case IR_VMUL: return inst.detail == IR_I64 ? multiply_by_lanes(builder, inst) : IR_NONE;
    case IR_VMIN: return choose_by(builder, inst, IR_LT);
    case IR_VMAX: return choose_by(builder, inst, IR_GT);
    case IR_VMIN_UNSIGNED: return choose_by(builder, inst, IR_ULT);
    case IR_VMAX_UNSIGNED: return choose_by(builder, inst, IR_UGT);
    case IR_VCONVERT:
    case IR_VCONVERT_UNSIGNED: return convert_by_steps(builder, inst);
    case IR_VSHUFFLE:
        return ir_vector_bytes(builder->function, inst.c) ? IR_NONE
                                                          : shuffle_by_table(builder, inst);
    default: return IR_NONE;
    }
}

static uint32_t preferred_size(const IrFunction *function) {
    (void)function;
    return QUADWORD;
}

static bool has_masked_access(const IrFunction *function, uint32_t lane_size) {
    (void)function, (void)lane_size;
    return false;
}

const IrVectorMachine arm64_vector_machine = {.preferred_size = preferred_size,
                                              .expand = arm64_expand_vector_operation,
                                              .has_masked_access = has_masked_access,
                                              .resizes_directly = true,
                                              .look_up_in_three =
                                                  NEON_CODE(NEON_TBLof3, NEON_128, 1)};
