/* The verifier's rules for the types of operations on vectors. */
#include "ir/text.h"

bool ir_has_lanes(IrOp op) {
    return (ir_ops[op].traits & IR_ON_VECTORS) && op != IR_VAND && op != IR_VOR && op != IR_VXOR &&
           op != IR_VAND_NOT && op != IR_VWIDEN && op != IR_VPART && op != IR_VJOIN;
}

static bool numbers_piece(const IrInst *inst, IrType whole, IrType piece) {
    return (uint32_t)inst->offset < ir_lane_count(whole, piece);
}

bool ir_vector_is_well_typed(const IrFunction *function, const IrInst *inst) {
    uint32_t count = ir_ops[inst->op].operand_count;
    IrType lane = inst->detail;
    IrType result = inst->type;
    IrType a = ir_type(function, inst->a);
    IrType b = count > 1 ? ir_type(function, inst->b) : a;
    IrType c = count > 2 ? ir_type(function, inst->c) : a;
    if (ir_has_lanes(inst->op) ? !ir_is_lane(lane) : lane != IR_VOID)
        return false;
    if (inst->op == IR_VEXTRACT)
        return ir_is_vector(a) && result == ir_widened(lane) && numbers_piece(inst, a, lane);
    if (!ir_is_vector(result))
        return false;
    bool are_alike = a == result && b == result && c == result;
    switch (inst->op) {
    case IR_VDIV:
    case IR_VSQRT: return are_alike && ir_is_float(lane);
    case IR_VMIN_UNSIGNED:
    case IR_VMAX_UNSIGNED:
    case IR_VABS: return are_alike && !ir_is_float(lane);
    case IR_VAVERAGE:
    case IR_VADD_SATURATE:
    case IR_VSUB_SATURATE:
    case IR_VADD_SATURATE_UNSIGNED:
    case IR_VSUB_SATURATE_UNSIGNED:
    case IR_VPACK:
    case IR_VPACK_UNSIGNED: return are_alike && ir_is_narrow(lane);
    case IR_VNARROW: return are_alike && (ir_is_narrow(lane) || lane == IR_I32);
    case IR_VMUL_HIGH:
    case IR_VMUL_HIGH_UNSIGNED: return are_alike && lane == IR_U16;
    case IR_VDOT: return are_alike && lane == IR_I32;
    case IR_VMUL_HALVES:
    case IR_VMUL_HALVES_UNSIGNED:
    case IR_VSUM_DIFFERENCES: return are_alike && lane == IR_I64;
    case IR_VSHL:
    case IR_VSHR:
    case IR_VSAR: return a == result && (b == a || b == IR_I32) && !ir_is_float(lane);
    case IR_VCOMPARE: return are_alike && (uint32_t)inst->offset < IR_CONDITION_COUNT;
    case IR_VCONVERT:
    case IR_VCONVERT_UNSIGNED:
        return ir_is_vector(a) && (uint32_t)inst->offset < IR_TYPE_COUNT &&
               ir_is_lane(inst->offset) && inst->offset != (int32_t)lane;
    case IR_VSPLAT: return a == ir_widened(lane);
    case IR_VINSERT: return a == result && b == ir_widened(lane) && numbers_piece(inst, a, lane);
    case IR_VWIDEN: return a != IR_F80 && ir_type_size(a) < ir_type_size(result);
    case IR_VPART: return ir_is_vector(a) && a != result && numbers_piece(inst, a, result);
    case IR_VJOIN: return ir_is_vector(a) && a == b && 2 * ir_type_size(a) == ir_type_size(result);
    default: return are_alike;
    }
}
