/* Folds operations on constant vectors, lane by lane, by fold.c's rules for scalars. It also knows
 * the identities that need no look at how an operand was computed.
 */
#include "ir/ir.h"

/* ---- One lane ---- */

static IrValue lane_constant(IrFunction *function, IrValue value, IrType lane, uint32_t index,
                             bool is_signed) {
    const uint8_t *bytes = ir_vector_bytes(function, value);
    if (!bytes)
        return value;
    int64_t bits = (int64_t)ir_get_lane(bytes, lane, index);
    if (is_signed && ir_is_narrow(lane))
        bits = ir_extend_bits(lane == IR_U8 ? IR_S8 : IR_S16, bits);
    return ir_constant(function, ir_widened(lane), bits);
}

static IrValue fold_scalar(IrFunction *function, IrOp op, IrType type, uint32_t detail, IrValue a,
                           IrValue b) {
    IrInst scalar = {.op = op, .type = type, .detail = detail, .a = a, .b = b};
    return a ? ir_fold(function, &scalar) : IR_NONE;
}

static IrValue convert_lane(IrFunction *function, const IrInst *inst, uint32_t index) {
    IrType from = inst->offset;
    IrType to = inst->detail;
    bool is_signed = inst->op == IR_VCONVERT;
    IrValue value = lane_constant(function, inst->a, from, index, is_signed);
    if (ir_is_float(from) && ir_is_float(to))
        return fold_scalar(function, IR_FLOAT_TO_FLOAT, to, 0, value, IR_NONE);
    if (ir_is_float(from))
        return is_signed ? fold_scalar(function, IR_FLOAT_TO_INT, ir_widened(to), 0, value, IR_NONE)
                         : fold_scalar(function, IR_FLOAT_TO_UINT, IR_I64, 0, value, IR_NONE);
    if (from != IR_I64)
        value = fold_scalar(function, IR_EXTEND, IR_I64, is_signed ? IR_S32 : IR_U32, value, 0);
    if (!ir_is_float(to))
        return value;
    return fold_scalar(function, is_signed ? IR_INT_TO_FLOAT : IR_UINT_TO_FLOAT, to, 0, value, 0);
}

/* A scalar constant with the bits of one lane of the result, or IR_NONE if it must run. */
static IrValue fold_lane(IrFunction *function, const IrInst *inst, IrType lane, uint32_t index) {
    static const uint8_t scalar_ops[IR_OP_COUNT] = {
        [IR_VADD] = IR_ADD, [IR_VSUB] = IR_SUB, [IR_VMUL] = IR_MUL, [IR_VDIV] = IR_FDIV,
        [IR_VAND] = IR_AND, [IR_VOR] = IR_OR,   [IR_VXOR] = IR_XOR, [IR_VAND_NOT] = IR_AND,
        [IR_VSHL] = IR_SHL, [IR_VSHR] = IR_SHR, [IR_VSAR] = IR_SAR};
    uint32_t count = ir_lane_count(inst->type, lane);
    bool is_signed = inst->op == IR_VSAR || inst->op == IR_VCOMPARE;
    IrType type = ir_widened(lane);
    switch (inst->op) {
    case IR_VSPLAT: return inst->a;
    case IR_VINSERT:
        return lane_constant(function, index == (uint32_t)inst->offset ? inst->b : inst->a, lane,
                             index, false);
    case IR_VSELECT: {
        bool is_set = ir_get_lane(ir_vector_bytes(function, inst->a), lane, index);
        return lane_constant(function, is_set ? inst->b : inst->c, lane, index, false);
    }
    case IR_VSHUFFLE: {
        uint64_t source = ir_get_lane(ir_vector_bytes(function, inst->c), lane, index);
        return lane_constant(function, source & count ? inst->b : inst->a, lane, source % count,
                             false);
    }
    case IR_VCONVERT:
    case IR_VCONVERT_UNSIGNED:
        return index < ir_lane_count(ir_type(function, inst->a), inst->offset)
                   ? convert_lane(function, inst, index)
                   : ir_constant(function, type, 0);
    default: break;
    }
    IrValue a = lane_constant(function, inst->a, lane, index, is_signed);
    IrValue b = lane_constant(function, inst->b, lane, index, is_signed);
    if (inst->op == IR_VCOMPARE)
        return fold_scalar(function, IR_NEG, IR_I32, 0,
                           fold_scalar(function, IR_COMPARE, IR_I32, inst->offset, a, b), IR_NONE);
    if (inst->op == IR_VAND_NOT)
        a = fold_scalar(function, IR_NOT, type, 0, a, IR_NONE);
    return scalar_ops[inst->op] ? fold_scalar(function, scalar_ops[inst->op], type, 0, a, b)
                                : IR_NONE;
}

/* ---- Whole vectors ---- */

static IrValue fold_constants(IrFunction *function, const IrInst *inst) {
    uint8_t bytes[IR_LARGEST_VECTOR] = {0};
    const uint8_t *source = ir_vector_bytes(function, inst->a);
    uint32_t size = ir_type_size(ir_type(function, inst->a));
    IrType lane = inst->detail ? inst->detail : IR_I64;
    switch (inst->op) {
    case IR_VEXTRACT: return lane_constant(function, inst->a, lane, inst->offset, false);
    case IR_VPART:
        return ir_vector_constant(function, inst->type,
                                  source + (size_t)inst->offset * ir_type_size(inst->type));
    case IR_VWIDEN:
        memcpy(bytes, source ?: (const void *)&function->insts[inst->a].bits, size);
        break;
    case IR_VJOIN:
        memcpy(bytes, source, size);
        memcpy(bytes + size, ir_vector_bytes(function, inst->b), size);
        break;
    default:
        for (uint32_t i = 0; i < ir_lane_count(inst->type, lane); i++) {
            IrValue result = fold_lane(function, inst, lane, i);
            if (!result)
                return IR_NONE;
            ir_put_lane(bytes, lane, i, function->insts[result].bits);
        }
    }
    return ir_vector_constant(function, inst->type, bytes);
}

/* An operation on integers, whose right operand has these bits in each lane. */
static IrValue fold_identity(IrFunction *function, IrInst *inst, uint64_t right) {
    switch (inst->op) {
    case IR_VAND: return right == 0 ? inst->b : right == UINT64_MAX ? inst->a : IR_NONE;
    case IR_VOR: return right == 0 ? inst->a : right == UINT64_MAX ? inst->b : IR_NONE;
    case IR_VMUL:
        if (right > 1 && is_power_of_two(right)) {
            inst->op = IR_VSHL;
            inst->b = ir_constant(function, IR_I32, __builtin_ctzll(right));
        }
        return right == 0 ? inst->b : right == 1 ? inst->a : IR_NONE;
    case IR_VSHL:
    case IR_VSHR:
    case IR_VSAR:
        inst->b = ir_constant(function, IR_I32, (int64_t)right);
        return right == 0 ? inst->a : IR_NONE;
    case IR_VADD:
    case IR_VSUB:
    case IR_VXOR: return right == 0 ? inst->a : IR_NONE;
    default: return IR_NONE;
    }
}

static bool is_constant(const IrFunction *function, IrValue value) {
    return ir_is_constant(function, value) || ir_vector_bytes(function, value);
}

IrValue ir_fold_vector(IrFunction *function, IrInst *inst) {
    bool are_constant = true;
    IR_EACH_OPERAND (operand, inst)
        are_constant &= is_constant(function, *operand);
    if (are_constant)
        return fold_constants(function, inst);
    if (ir_ops[inst->op].operand_count != 2 || inst->op == IR_VINSERT)
        return IR_NONE;
    if (ir_has_trait(inst, IR_COMMUTES) && is_constant(function, inst->a))
        SWAP(inst->a, inst->b);
    if (ir_is_float(inst->detail))
        return IR_NONE;
    uint64_t right = function->insts[inst->b].bits;
    return ir_is_constant(function, inst->b) ||
                   ir_is_uniform(function, inst->b, inst->detail ? inst->detail : IR_I64, &right)
               ? fold_identity(function, inst, right)
               : IR_NONE;
}
