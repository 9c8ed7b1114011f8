/* Constant folding, and the identities that need no look at how an operand was computed.
 *
 * Every instruction that the builder makes passes through here, at every level. An operation that
 * would trap, or whose result the machine and the host might not agree on, is left to run. So is
 * one that raises any floating-point exception but inexact, since the program can ask about those.
 */
#include "ir/ir.h"

#include <float.h>
#include <math.h>

int64_t ir_extend_bits(IrType from, int64_t bits) {
    uint32_t unused = 64 - 8 * ir_type_size(from);
    uint64_t top = (uint64_t)bits << unused;
    return ir_is_signed(from) ? (int64_t)top >> unused : (int64_t)(top >> unused);
}

static uint64_t unsigned_bits(const IrInst *constant) {
    return constant->type == IR_I32 ? (uint32_t)constant->bits : (uint64_t)constant->bits;
}

double ir_float_value(const IrInst *constant) {
    float narrow;
    double wide;
    memcpy(&narrow, &constant->bits, sizeof narrow);
    memcpy(&wide, &constant->bits, sizeof wide);
    return constant->type == IR_F32 ? narrow : wide;
}

bool ir_condition_holds(IrCondition condition, int64_t a, int64_t b) {
    switch (condition) {
    case IR_EQ: return a == b;
    case IR_NE: return a != b;
    case IR_LT: return a < b;
    case IR_GE: return a >= b;
    case IR_GT: return a > b;
    case IR_LE: return a <= b;
    case IR_ULT: return (uint64_t)a < (uint64_t)b;
    case IR_UGE: return (uint64_t)a >= (uint64_t)b;
    case IR_UGT: return (uint64_t)a > (uint64_t)b;
    case IR_ULE: return (uint64_t)a <= (uint64_t)b;
    case IR_CONDITION_COUNT: break;
    }
    internal_error("no such condition");
}

bool ir_float_condition_holds(IrCondition condition, double a, double b) {
    if (isunordered(a, b))
        return condition == IR_NE || ir_is_unsigned_condition(condition);
    return ir_condition_holds(condition, a > b, a < b);
}

/* The top bit of a NaN's fraction says that it is quiet. */
static bool is_signaling_nan(const IrInst *constant) {
    int fraction_width = (constant->type == IR_F32 ? FLT_MANT_DIG : DBL_MANT_DIG) - 1;
    return isnan(ir_float_value(constant)) && !(constant->bits >> (fraction_width - 1) & 1);
}

/* Whether rounding this to the type can neither overflow nor underflow. */
static bool is_in_normal_range(IrType type, double value) {
    return type == IR_F32 ? fabs(value) > FLT_MIN && fabs(value) <= FLT_MAX
                          : fabs(value) > DBL_MIN && fabs(value) <= DBL_MAX;
}

static IrValue fold_comparison(IrFunction *function, const IrInst *inst, const IrInst *a,
                               const IrInst *b) {
    if (ir_is_integer(a->type))
        return ir_constant(function, IR_I32, ir_condition_holds(inst->detail, a->bits, b->bits));
    double left = ir_float_value(a);
    double right = ir_float_value(b);
    if (ir_signals(inst) ? isunordered(left, right) : is_signaling_nan(a) || is_signaling_nan(b))
        return IR_NONE;
    return ir_constant(function, IR_I32, ir_float_condition_holds(inst->detail, left, right));
}

static IrValue fold_division(IrFunction *function, IrOp op, const IrInst *a, const IrInst *b) {
    bool is_signed = op == IR_SDIV || op == IR_SREM;
    if (!b->bits || (is_signed && b->bits == -1))
        return IR_NONE;
    uint64_t left = unsigned_bits(a);
    uint64_t right = unsigned_bits(b);
    if (is_signed)
        return ir_constant(function, a->type,
                           op == IR_SDIV ? a->bits / b->bits : a->bits % b->bits);
    return ir_constant(function, a->type, (int64_t)(op == IR_UDIV ? left / right : left % right));
}

static IrValue fold_integers(IrFunction *function, IrOp op, const IrInst *a, const IrInst *b) {
    uint32_t width = 8 * ir_type_size(a->type);
    uint64_t left = unsigned_bits(a);
    uint64_t right = unsigned_bits(b);
    uint32_t shift = right & (width - 1);
    uint64_t result;
    switch (op) {
    case IR_ADD: result = left + right; break;
    case IR_SUB: result = left - right; break;
    case IR_MUL: result = left * right; break;
    case IR_SMULH: result = (uint64_t)((__int128)a->bits * b->bits >> width); break;
    case IR_UMULH: result = (uint64_t)((unsigned __int128)left * right >> width); break;
    case IR_AND: result = left & right; break;
    case IR_OR: result = left | right; break;
    case IR_XOR: result = left ^ right; break;
    case IR_SHL: result = left << shift; break;
    case IR_SHR: result = left >> shift; break;
    case IR_SAR: result = a->bits >> shift; break;
    case IR_ROL: result = left << shift | left >> (-shift & (width - 1)); break;
    case IR_NEG: result = -left; break;
    case IR_NOT: result = ~left; break;
    case IR_CLZ: result = left ? __builtin_clzll(left) - (64 - width) : width; break;
    case IR_CTZ: result = left ? (uint32_t)__builtin_ctzll(left) : width; break;
    case IR_POPCOUNT: result = __builtin_popcountll(left); break;
    case IR_BSWAP: result = __builtin_bswap64(left) >> (64 - width); break;
    default: return fold_division(function, op, a, b);
    }
    return ir_constant(function, a->type, (int64_t)result);
}

/* Rounding a double's sum, product or quotient to float gives what float arithmetic would. */
static IrValue fold_floats(IrFunction *function, IrOp op, const IrInst *a, const IrInst *b) {
    int64_t sign = a->type == IR_F32 ? INT64_C(1) << 31 : INT64_MIN;
    double left = ir_float_value(a);
    double right = ir_float_value(b);
    double result;
    switch (op) {
    case IR_NEG: return ir_constant(function, a->type, a->bits ^ sign);
    case IR_FABS: return ir_constant(function, a->type, a->bits & ~sign);
    case IR_ADD: result = left + right; break;
    case IR_SUB: result = left - right; break;
    case IR_MUL: result = left * right; break;
    case IR_FDIV: result = left / right; break;
    default: return IR_NONE;
    }
    bool is_exact_zero = result == 0 && (op == IR_ADD || op == IR_SUB || left == 0 || right == 0);
    return is_exact_zero || is_in_normal_range(a->type, result)
               ? ir_float_constant(function, a->type, result)
               : IR_NONE;
}

/* Straight to its own type, since a number that goes to float by way of double is rounded twice. */
static IrValue fold_integer_to_float(IrFunction *function, const IrInst *inst, int64_t bits) {
    bool is_signed = inst->op == IR_INT_TO_FLOAT;
    if (inst->type == IR_F32)
        return ir_float_constant(function, IR_F32, is_signed ? (float)bits : (float)(uint64_t)bits);
    return ir_float_constant(function, IR_F64, is_signed ? (double)bits : (double)(uint64_t)bits);
}

static IrValue fold_float_conversion(IrFunction *function, const IrInst *inst, const IrInst *a) {
    IrType type = inst->type;
    if (type == IR_F80)
        return IR_NONE;
    if (ir_is_integer(a->type))
        return fold_integer_to_float(function, inst, a->bits);
    double value = ir_float_value(a);
    double limit = type == IR_I32 ? 0x1p31 : 0x1p63;
    if (inst->op == IR_FLOAT_TO_FLOAT) {
        bool is_exact = type == IR_F64 || (float)value == value;
        bool is_silent =
            isnan(value) ? !is_signaling_nan(a) : is_exact || is_in_normal_range(type, value);
        return is_silent ? ir_float_constant(function, type, value) : IR_NONE;
    }
    if (inst->op == IR_FLOAT_TO_UINT)
        return value > -1 && value < 0x1p64 ? ir_constant(function, type, (int64_t)(uint64_t)value)
                                            : IR_NONE;
    return value >= -limit && value < limit ? ir_constant(function, type, (int64_t)value) : IR_NONE;
}

static IrValue fold_constants(IrFunction *function, const IrInst *inst) {
    const IrInst *a = &function->insts[inst->a];
    const IrInst *b = ir_ops[inst->op].operand_count > 1 ? &function->insts[inst->b] : a;
    switch (inst->op) {
    case IR_COPY: return inst->a;
    case IR_COMPARE: return fold_comparison(function, inst, a, b);
    case IR_EXTEND: return ir_constant(function, inst->type, ir_extend_bits(inst->detail, a->bits));
    case IR_TRUNCATE:
    case IR_BITCAST: return ir_constant(function, inst->type, a->bits);
    case IR_INT_TO_FLOAT:
    case IR_UINT_TO_FLOAT:
    case IR_FLOAT_TO_INT:
    case IR_FLOAT_TO_UINT:
    case IR_FLOAT_TO_FLOAT: return fold_float_conversion(function, inst, a);
    default:
        return ir_is_integer(a->type) ? fold_integers(function, inst->op, a, b)
                                      : fold_floats(function, inst->op, a, b);
    }
}

static IrValue fold_address(IrFunction *function, const IrInst *address, int64_t offset) {
    if ((address->op != IR_SYMBOL && address->op != IR_SLOT) || !fits_int32(offset))
        return IR_NONE;
    int64_t addend = address->addend + offset;
    if (!ir_is_small_offset(addend))
        return IR_NONE;
    return address->op == IR_SLOT ? ir_slot_address(function, address->slot, (int32_t)addend)
                                  : ir_symbol_address(function, address->symbol, (int32_t)addend);
}

/* An integer operation whose right operand alone is constant. */
static IrValue fold_identity(IrFunction *function, IrInst *inst) {
    int64_t right = function->insts[inst->b].bits;
    switch (inst->op) {
    case IR_SUB:
        if (right == (inst->type == IR_I32 ? INT32_MIN : INT64_MIN))
            inst->flags &= ~IR_NO_WRAP;
        inst->op = IR_ADD;
        inst->b = ir_constant(function, inst->type, (int64_t) - (uint64_t)right);
        return fold_identity(function, inst);
    case IR_ADD: return right ? fold_address(function, &function->insts[inst->a], right) : inst->a;
    case IR_OR: return right == 0 ? inst->a : right == -1 ? inst->b : IR_NONE;
    case IR_AND: return right == 0 ? inst->b : right == -1 ? inst->a : IR_NONE;
    case IR_MUL:
        if (right > 1 && is_power_of_two(right)) {
            inst->op = IR_SHL;
            inst->b = ir_constant(function, IR_I32, __builtin_ctzll(right));
        }
        return right == 0 ? inst->b : right == 1 ? inst->a : IR_NONE;
    case IR_SDIV:
    case IR_UDIV: return right == 1 ? inst->a : IR_NONE;
    case IR_XOR:
    case IR_SHL:
    case IR_SHR:
    case IR_SAR:
    case IR_ROL: return right == 0 ? inst->a : IR_NONE;
    default: return IR_NONE;
    }
}

IrValue ir_fold(IrFunction *function, IrInst *inst) {
    if (UNLIKELY(inst->flags & IR_VOLATILE))
        return IR_NONE;
    if (UNLIKELY(ir_has_trait(inst, IR_ON_VECTORS | IR_LIST)))
        return ir_has_trait(inst, IR_LIST) ? IR_NONE : ir_fold_vector(function, inst);
    bool left_is_constant = ir_is_constant(function, inst->a);
    uint32_t operand_count = ir_ops[inst->op].operand_count;
    if (operand_count == 1)
        return left_is_constant ? fold_constants(function, inst) : IR_NONE;
    if (inst->op == IR_SELECT) {
        if (left_is_constant)
            return function->insts[inst->a].bits ? inst->b : inst->c;
        return inst->b == inst->c ? inst->b : IR_NONE;
    }

    bool right_is_constant = ir_is_constant(function, inst->b);
    if (left_is_constant && right_is_constant)
        return fold_constants(function, inst);
    if (left_is_constant && (ir_has_trait(inst, IR_COMMUTES) || inst->op == IR_COMPARE)) {
        SWAP(inst->a, inst->b);
        right_is_constant = true;
        if (inst->op == IR_COMPARE)
            inst->detail = ir_swap_condition(inst->detail);
        else
            inst->flags &= ~IR_IN_BOUNDS;
    }
    return right_is_constant && ir_is_integer(inst->type) ? fold_identity(function, inst) : IR_NONE;
}

bool ir_is_minimum_or_maximum(const IrFunction *function, const IrInst *select) {
    const IrInst *test = &function->insts[select->a];
    return function->is_ssa && (select->type == IR_F32 || select->type == IR_F64) &&
           test->op == IR_COMPARE && (test->detail == IR_LT || test->detail == IR_GT) &&
           !(test->flags & (IR_QUIET | IR_VOLATILE)) &&
           ((test->a == select->b && test->b == select->c) ||
            (test->a == select->c && test->b == select->b));
}
