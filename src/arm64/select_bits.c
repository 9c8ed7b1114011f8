/* Shifts, masks and extensions. One bit-field instruction does two of them, or more:
 *
 *     x >> 5 & 7                        ubfx    takes a field out
 *     (x & 7) << 5                      ubfiz   puts one among zeros
 *     y & ~0xe0 | (x & 7) << 5          bfi     puts one among other bits
 *     x << 13 | y >> 51                 extr    takes a word out of two
 */
#include "arm64/select.h"

/* A run of bits in a value. It is empty if there is no such run. */
typedef struct Field {
    IrValue source;
    int32_t lowest, length;
} Field;

static int32_t bits_in(const IrInst *inst) {
    return 8 * (int32_t)ir_type_size(inst->type);
}

static Field run_of_ones(uint64_t mask, const IrInst *inst) {
    mask &= UINT64_MAX >> (64 - bits_in(inst));
    if (!mask || ((mask + (mask & -mask)) & mask))
        return (Field){0};
    return (Field){inst->a, __builtin_ctzll(mask), __builtin_popcountll(mask)};
}

/* What an AND with a constant, or an extension, keeps. */
static Field kept_by(const Selector *selector, const IrInst *inst) {
    if (inst->op == IR_EXTEND)
        return (Field){inst->a, 0, 8 * (int32_t)ir_type_size(inst->detail)};
    return inst->op == IR_AND && is_number(selector, inst->b)
               ? run_of_ones(number_in(selector, inst->b), inst)
               : (Field){0};
}

/* A load is better left to extend what it reads. */
static Field kept_by_operand(const Selector *selector, const IrInst *user) {
    const IrInst *inst = ir_of(selector, user->a);
    return !selector->values[user->a].is_deferred ||
                   (inst->op == IR_EXTEND && subtree(selector, inst->a, IR_LOAD))
               ? (Field){0}
               : kept_by(selector, inst);
}

static bool extends_sign(const IrInst *inst) {
    return inst->op == IR_EXTEND && is_signed_type(inst->detail);
}

/* If the instruction moves a value's low bits up, says where to. Its other bits are zeros, but for
 * any that repeat the sign.
 */
static Field placed_by(const Selector *selector, const IrInst *inst) {
    if (inst->op == IR_SHL && is_number(selector, inst->b)) {
        Field field = kept_by_operand(selector, inst);
        int32_t count = shift_count(selector, inst);
        return field.lowest
                   ? (Field){0}
                   : (Field){field.source, count, MIN(field.length, bits_in(inst) - count)};
    }
    Field field = kept_by(selector, inst);
    if (!field.lowest)
        return field;
    const IrInst *shift = constant_shift(selector, inst->a);
    field.source = shift ? shift->a : IR_NONE;
    return shift && shift->op == IR_SHL && shift_count(selector, shift) == field.lowest
               ? field
               : (Field){0};
}

static MachineInst on_field(Selector *selector, FormId form, int32_t bits, Field field) {
    MachineInst inst =
        with_immediate(form, bits / 8, arm64_use(selector, field.source), field.lowest);
    inst.detail = field.length;
    return inst;
}

MachineInst arm64_extension(IrType type, IrType from, Register source) {
    uint32_t size = ir_type_size(from);
    if (is_signed_type(from) && size < ir_type_size(type))
        return operation(FORM_SXTB + __builtin_ctz(size), ir_type_size(type), source, ZR);
    if (size >= 4)
        return operation(FORM_MOV, size, ZR, source);
    return with_number(operation(FORM_AND_IMM, 4, source, ZR), (1U << 8 * size) - 1);
}

/* For an AND or an EXTEND. Bits that a shift has brought in are zeros, or else are not wanted. */
static MachineInst keep_bits(Selector *selector, const IrInst *inst) {
    Field kept = kept_by(selector, inst), placed = placed_by(selector, inst);
    const IrInst *shift =
        constant_shift(selector, arm64_low_bytes(selector, inst->a, (kept.length + 7) / 8));
    if (kept.length && !kept.lowest && shift && shift->op != IR_SHL) {
        int32_t count = shift_count(selector, shift), left = bits_in(shift) - count;
        Field field = {shift->a, count, MIN(kept.length, left)};
        bool is_signed = extends_sign(inst) && kept.length <= left;
        int32_t bits = count + field.length <= bits_in(inst) ? bits_in(inst) : 64;
        if ((kept.length <= left || shift->op == IR_SHR) && (!is_signed || bits == bits_in(inst)))
            return on_field(selector, is_signed ? FORM_SBFX : FORM_UBFX, bits, field);
    }
    if (inst->op == IR_EXTEND)
        return arm64_extension(inst->type, inst->detail, arm64_use(selector, inst->a));
    return placed.lowest
               ? on_field(selector, FORM_UBFIZ, bits_in(inst), placed)
               : arm64_logic(selector, FORM_AND, ir_type_size(inst->type), inst->a, inst->b);
}

/* Whether the value has a hole that the other one fills. Gives what goes there. */
static Field inserted_field(const Selector *selector, IrValue holed, IrValue filling) {
    const IrInst *mask = subtree(selector, holed, IR_AND), *inst = ir_of(selector, filling);
    if (!mask || !is_number(selector, mask->b) || !selector->values[filling].is_deferred ||
        extends_sign(inst) || (inst->op == IR_SHL && extends_sign(ir_of(selector, inst->a))))
        return (Field){0};
    Field hole = run_of_ones(~number_in(selector, mask->b), mask),
          field = placed_by(selector, inst);
    return hole.lowest == field.lowest && hole.length == field.length ? field : (Field){0};
}

static MachineInst join_bits(Selector *selector, IrInst inst) {
    uint32_t width = ir_type_size(inst.type);
    for (int order = 0; order < 2; order++) {
        const IrInst *high = constant_shift(selector, inst.a),
                     *low = constant_shift(selector, inst.b);
        if (high && low && high->op == IR_SHL && low->op == IR_SHR &&
            shift_count(selector, high) + shift_count(selector, low) == bits_in(&inst)) {
            MachineInst both = with_immediate(FORM_EXTR, width, arm64_use(selector, high->a),
                                              shift_count(selector, low));
            both.registers[2] = arm64_use(selector, low->a);
            return both;
        }
        Field field = inserted_field(selector, inst.a, inst.b);
        if (field.length) {
            Register whole = arm64_new_register(selector, inst.type);
            arm64_move(selector, whole, ir_of(selector, inst.a)->a);
            MachineInst insert = on_field(selector, FORM_BFI, bits_in(&inst), field);
            insert.registers[0] = whole;
            return insert;
        }
        SWAP(inst.a, inst.b);
    }
    return arm64_logic(selector, FORM_ORR, width, inst.a, inst.b);
}

/* The top half of a word's bytes reversed is its bottom half's, if the rest is clear. */
static IrValue swapped_halfword(const Selector *selector, const IrInst *shift) {
    const IrInst *swap = subtree(selector, shift->a, IR_BSWAP);
    if (!swap || shift->op != IR_SHR || shift->type != IR_I32 || shift_count(selector, shift) != 16)
        return IR_NONE;
    const IrInst *source = ir_of(selector, swap->a);
    return (source->op == IR_LOAD || source->op == IR_EXTEND) && source->detail == IR_U16 ? swap->a
                                                                                          : IR_NONE;
}

static MachineInst shift_by_constant(Selector *selector, const IrInst *inst) {
    int32_t bits = bits_in(inst), count = shift_count(selector, inst);
    const IrInst *inner = constant_shift(selector, inst->a);
    bool is_signed = extends_sign(ir_of(selector, inst->a));
    Field placed = placed_by(selector, inst), kept = kept_by_operand(selector, inst);
    int32_t end = kept.lowest + kept.length;
    if (placed.length)
        return on_field(selector, is_signed ? FORM_SBFIZ : FORM_UBFIZ, bits, placed);
    if (inst->op == (is_signed ? IR_SAR : IR_SHR) && kept.lowest <= count && count < end)
        return on_field(selector, is_signed ? FORM_SBFX : FORM_UBFX, bits,
                        (Field){kept.source, count, end - count});
    if ((inst->op == IR_SHR || inst->op == IR_SAR) && inner && inner->op == IR_SHL &&
        shift_count(selector, inner) <= count)
        return on_field(selector, inst->op == IR_SAR ? FORM_SBFX : FORM_UBFX, bits,
                        (Field){inner->a, count - shift_count(selector, inner), bits - count});
    if (swapped_halfword(selector, inst))
        return operation(FORM_REV_16, 4, arm64_use(selector, swapped_halfword(selector, inst)), ZR);
    return with_immediate(FORM_LSL + shift_kind(inst->op), bits / 8, arm64_use(selector, inst->a),
                          inst->op == IR_ROL ? -count & (bits - 1) : count);
}

/* The machine rotates only to the right, and takes a count modulo the width. */
static MachineInst shift_by_register(Selector *selector, const IrInst *inst) {
    const IrInst *negation = inst->op == IR_ROL ? subtree(selector, inst->b, IR_NEG) : NULL;
    Register source = arm64_use(selector, inst->a);
    Register count =
        arm64_use(selector, arm64_low_bytes(selector, negation ? negation->a : inst->b, 1));
    if (inst->op == IR_ROL && !negation)
        count = arm64_produce(selector, IR_I32, NO_REGISTER, operation(FORM_NEG, 4, ZR, count));
    return operation(FORM_LSLV + shift_kind(inst->op), ir_type_size(inst->type), source, count);
}

MachineInst arm64_work_on_bits(Selector *selector, const IrInst *inst) {
    if (!ir_has_trait(inst, IR_SHIFTS))
        return inst->op == IR_OR ? join_bits(selector, *inst) : keep_bits(selector, inst);
    return is_number(selector, inst->b) ? shift_by_constant(selector, inst)
                                        : shift_by_register(selector, inst);
}
