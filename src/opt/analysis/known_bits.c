/* Known bits: which bits of an integer are sure to be 0, from a look a few instructions back.
 *
 *     t1 = load.u8 [p]      may have the bits 0x0ff
 *     t2 = t1 << 4          0xff0, so it is not negative and `t2 & 15` is 0
 */
#include "opt/analysis/analysis.h"

enum { SEARCH_DEPTH = 5, MOST_PHI_INPUTS = 5 };

static uint64_t bits_within(const IrFunction *function, IrValue value, int depth);

/* Every bit up to the highest that is set. */
static uint64_t smeared(uint64_t bits) {
    return bits ? UINT64_MAX >> __builtin_clzll(bits) : 0;
}

/* Whether `value` is the phi itself, or that plus constants, with no wrapping allowed. */
static bool only_counts_up(const IrFunction *function, IrValue value, IrValue phi, int depth) {
    value = resolve(function, value);
    const IrInst *inst = &function->insts[value];
    if (value == phi || !depth)
        return value == phi;
    if (inst->op == IR_PHI && inst->count == 2)
        return only_counts_up(function, inst->inputs[0], phi, depth - 1) &&
               only_counts_up(function, inst->inputs[1], phi, depth - 1);
    return inst->op == IR_ADD && (inst->flags & IR_NO_WRAP) && ir_is_constant(function, inst->b) &&
           function->insts[inst->b].bits >= 0 && only_counts_up(function, inst->a, phi, depth - 1);
}

static uint64_t phi_bits(const IrFunction *function, IrValue phi, int depth) {
    const IrInst *inst = &function->insts[phi];
    uint64_t all = all_bits(inst->type);
    uint64_t bits = inst->count > MOST_PHI_INPUTS ? all : 0;
    for (uint32_t i = 0; i < inst->count && bits != all; i++)
        bits |= only_counts_up(function, inst->inputs[i], phi, 3)
                    ? all / 2
                    : bits_within(function, inst->inputs[i], depth - 2);
    return bits;
}

static uint64_t shifted_bits(const IrFunction *function, const IrInst *shift, int depth) {
    uint64_t all = all_bits(shift->type);
    uint64_t bits = bits_within(function, shift->a, depth - 1);
    if (shift->op == IR_SAR && bits > all / 2)
        return all;
    if (shift->op == IR_SHL && (shift->flags & IR_NO_WRAP) && bits <= all / 2)
        all /= 2;
    if (!ir_is_constant(function, shift->b))
        return shift->op == IR_SHL ? all : smeared(bits);
    uint32_t count = function->insts[shift->b].bits & (8 * ir_type_size(shift->type) - 1);
    return shift->op == IR_SHL ? (bits << count) & all : bits >> count;
}

/* A sum or product has at least the low zeros that its operands give it. */
static uint64_t arithmetic_bits(const IrFunction *function, const IrInst *inst, int depth) {
    uint64_t all = all_bits(inst->type);
    uint64_t right = bits_within(function, inst->b, depth - 1);
    if (right > all / 2)
        return all;
    uint64_t left = bits_within(function, inst->a, depth - 1);
    if (left > all / 2 || !left || !right)
        return all;
    unsigned __int128 most =
        inst->op == IR_ADD ? (unsigned __int128)left + right : (unsigned __int128)left * right;
    if (most > all / 2)
        return inst->flags & IR_NO_WRAP ? all / 2 : all;
    return smeared((uint64_t)most) & (UINT64_MAX << __builtin_ctzll(left | right));
}

static uint64_t unmasked_bits(const IrFunction *function, IrValue value, int depth) {
    const IrInst *inst = &function->insts[value];
    switch (inst->op) {
    case IR_CONSTANT: return inst->bits;
    case IR_COMPARE: return 1;
    case IR_POPCOUNT: return 127;
    case IR_VEXTRACT:
    case IR_LOAD: return ir_is_signed(inst->detail) ? UINT64_MAX : all_bits(inst->detail);
    default: break;
    }
    if (depth <= 0)
        return inst->op == IR_EXTEND && !ir_is_signed(inst->detail) ? all_bits(inst->detail)
                                                                    : UINT64_MAX;
    switch (inst->op) {
    case IR_EXTEND: {
        uint64_t low = bits_within(function, inst->a, depth - 1) & all_bits(inst->detail);
        return ir_is_signed(inst->detail) && low > all_bits(inst->detail) / 2 ? UINT64_MAX : low;
    }
    case IR_TRUNCATE: return bits_within(function, inst->a, depth - 1);
    case IR_AND:
        return bits_within(function, inst->a, depth - 1) &
               bits_within(function, inst->b, depth - 1);
    case IR_OR:
    case IR_XOR:
        return bits_within(function, inst->a, depth - 1) |
               bits_within(function, inst->b, depth - 1);
    case IR_SELECT:
        return bits_within(function, inst->b, depth - 1) |
               bits_within(function, inst->c, depth - 1);
    case IR_SHL:
    case IR_SHR:
    case IR_SAR: return shifted_bits(function, inst, depth);
    case IR_ADD:
    case IR_MUL: return arithmetic_bits(function, inst, depth);
    case IR_UDIV:
    case IR_UREM:
        return smeared(bits_within(function, inst->op == IR_UDIV ? inst->a : inst->b, depth - 1));
    case IR_PHI: return phi_bits(function, value, depth);
    default: return UINT64_MAX;
    }
}

static uint64_t bits_within(const IrFunction *function, IrValue value, int depth) {
    value = resolve(function, value);
    return unmasked_bits(function, value, depth) & all_bits(ir_type(function, value));
}

uint64_t possible_bits(const IrFunction *function, IrValue value) {
    return bits_within(function, value, SEARCH_DEPTH);
}

static bool is_sign_extended(const IrFunction *function, IrValue value, IrType narrow, int depth) {
    const IrInst *inst = &function->insts[resolve(function, value)];
    if (inst->op == IR_CONSTANT)
        return ir_extend_bits(narrow, inst->bits) == inst->bits;
    if (inst->op == IR_PHI && inst->count == 2 && depth)
        return is_sign_extended(function, inst->inputs[0], narrow, depth - 1) &&
               is_sign_extended(function, inst->inputs[1], narrow, depth - 1);
    return (inst->op == IR_LOAD || inst->op == IR_EXTEND) && ir_is_signed(inst->detail) &&
           ir_type_size(inst->detail) <= ir_type_size(narrow);
}

bool is_extended_from(const IrFunction *function, IrValue value, IrType narrow) {
    if (!ir_is_signed(narrow))
        return possible_bits(function, value) <= all_bits(narrow);
    return is_sign_extended(function, value, narrow, 2) ||
           possible_bits(function, value) <= all_bits(narrow) / 2;
}

bool widens_with_sign(const IrFunction *function, const IrInst *inst) {
    if (inst->op != IR_EXTEND || ir_type(function, inst->a) != IR_I32)
        return false;
    return inst->detail == IR_S32 ||
           (inst->detail == IR_U32 &&
            ((inst->flags & IR_NO_WRAP) || is_nonnegative(function, inst->a)));
}
