/* Arithmetic on integers. The second operand of most instructions may be a constant, or a register
 * that is shifted or extended on its way in.
 */
#include "arm64/select.h"

static Shift shift_kind(IrOp op) {
    return op == IR_SHL   ? SHIFT_LSL
           : op == IR_SHR ? SHIFT_LSR
           : op == IR_SAR ? SHIFT_ASR
                          : SHIFT_ROR;
}

/* A shift by a constant that its user is to compute, or NULL. */
static const IrInst *constant_shift(const Selector *selector, IrValue value) {
    const IrInst *inst = ir_of(selector, value);
    return ir_has_trait(inst, IR_SHIFTS) && inst->op != IR_ROL &&
                   selector->values[value].is_deferred && is_number(selector, inst->b)
               ? inst
               : NULL;
}

static int32_t shift_count(const Selector *selector, const IrInst *shift) {
    return (int32_t)(number_in(selector, shift->b) & (8 * ir_type_size(shift->type) - 1));
}

static MachineInst with_shifted(Selector *selector, FormId form, uint32_t width, Register first,
                                IrValue second) {
    const IrInst *shift = constant_shift(selector, second);
    MachineInst inst =
        operation(form, width, first, arm64_use_or_zero(selector, shift ? shift->a : second));
    inst.detail = shift ? shift_kind(shift->op) : SHIFT_LSL;
    inst.immediate = shift ? shift_count(selector, shift) : 0;
    return inst;
}

/* An extension, perhaps under a short shift, that is not better done by a load. Or NULL. */
static const IrInst *extended_term(const Selector *selector, IrValue value) {
    const IrInst *shift = constant_shift(selector, value);
    if (shift && shift->op == IR_SHL && shift_count(selector, shift) <= 4)
        value = shift->a;
    const IrInst *extend = subtree(selector, value, IR_EXTEND);
    return extend && !subtree(selector, extend->a, IR_LOAD) ? extend : NULL;
}

static bool is_signed_type(IrType type) {
    return type == IR_S8 || type == IR_S16 || type == IR_S32;
}

/* For `form` add, sub, cmp or cmn. `opposite` does the same with the negated constant. */
MachineInst arm64_sum(Selector *selector, FormId form, FormId opposite, uint32_t width, IrValue a,
                      IrValue b) {
    Register first = arm64_use(selector, a);
    if (is_number(selector, b)) {
        int64_t number = number_in(selector, b), negated = (int64_t) - (uint64_t)number;
        if (target_arm64_is_addend(number))
            return with_immediate(form + IMMEDIATE_ROW, width, first, number);
        if (target_arm64_is_addend(negated))
            return with_immediate(opposite + IMMEDIATE_ROW, width, first, negated);
    }
    const IrInst *extend = extended_term(selector, b), *shift = constant_shift(selector, b);
    if (!extend)
        return with_shifted(selector, form, width, first, b);
    MachineInst inst = operation(form + EXTENDED_ROW, width, first, arm64_use(selector, extend->a));
    inst.detail = (is_signed_type(extend->detail) ? SXTB : UXTB) +
                  __builtin_ctz(ir_type_size(extend->detail));
    inst.immediate = shift ? shift_count(selector, shift) : 0;
    return inst;
}

/* For `form` and, orr, eor or tst. */
MachineInst arm64_logic(Selector *selector, FormId form, uint32_t width, IrValue a, IrValue b) {
    if (is_number(selector, b) && target_arm64_mask_code(number_in(selector, b), width) >= 0)
        return with_number(operation(form + IMMEDIATE_ROW, width, arm64_use(selector, a), ZR),
                           number_in(selector, b));
    if (subtree(selector, a, IR_NOT) ||
        (constant_shift(selector, a) && !subtree(selector, b, IR_NOT)))
        SWAP(a, b);
    const IrInst *inverted = form == FORM_TST ? NULL : subtree(selector, b, IR_NOT);
    return with_shifted(selector, inverted ? form + INVERTED_ROW : form, width,
                        arm64_use(selector, a), inverted ? inverted->a : b);
}

MachineInst arm64_extension(IrType type, IrType from, Register source) {
    uint32_t size = ir_type_size(from);
    if (is_signed_type(from) && size < ir_type_size(type))
        return operation(FORM_SXTB + __builtin_ctz(size), ir_type_size(type), source, ZR);
    if (size >= 4)
        return operation(FORM_MOV, size, ZR, source);
    return with_number(operation(FORM_AND_IMM, 4, source, ZR), (1U << 8 * size) - 1);
}

/* ---- Products ---- */

static const IrInst *widened_word(const Selector *selector, IrValue value) {
    const IrInst *extend = subtree(selector, value, IR_EXTEND);
    return extend && ir_type_size(extend->detail) == 4 ? extend : NULL;
}

/* `form` is madd or msub. With no addend, this is a plain product. */
static MachineInst product(Selector *selector, FormId form, const IrInst *factors, IrValue addend) {
    const IrInst *a = widened_word(selector, factors->a), *b = widened_word(selector, factors->b);
    bool is_long = form == FORM_MADD && a && b && a->detail == b->detail;
    if (is_long)
        form = a->detail == IR_S32 ? FORM_SMADDL : FORM_UMADDL;
    MachineInst inst = operation(form == FORM_MADD && !addend ? FORM_MUL : form,
                                 ir_type_size(factors->type), ZR, ZR);
    inst.registers[1] = arm64_use(selector, is_long ? a->a : factors->a);
    inst.registers[2] = arm64_use(selector, is_long ? b->a : factors->b);
    inst.registers[3] = addend ? arm64_use(selector, addend) : ZR;
    return inst;
}

static MachineInst multiply(Selector *selector, const IrInst *inst) {
    uint64_t rest = is_number(selector, inst->b) ? (uint64_t)number_in(selector, inst->b) - 1 : 0;
    if (rest < 2 || rest > INT32_MAX || !is_power_of_two(rest))
        return product(selector, FORM_MADD, inst, IR_NONE);
    Register factor = arm64_use(selector, inst->a);
    MachineInst sum = operation(FORM_ADD, ir_type_size(inst->type), factor, factor);
    sum.immediate = __builtin_ctzll(rest);
    return sum;
}

static MachineInst on_both(Selector *selector, FormId form, const IrInst *inst) {
    Register first = arm64_use(selector, inst->a);
    return operation(form, ir_type_size(inst->type), first, arm64_use(selector, inst->b));
}

static MachineInst high_product(Selector *selector, const IrInst *inst) {
    bool is_signed = inst->op == IR_SMULH;
    if (inst->type == IR_I64)
        return on_both(selector, is_signed ? FORM_SMULH : FORM_UMULH, inst);
    MachineInst whole = on_both(selector, is_signed ? FORM_SMADDL : FORM_UMADDL, inst);
    return with_immediate(FORM_LSR, WORD, arm64_produce(selector, IR_I64, NO_REGISTER, whole), 32);
}

static MachineInst remainder_of(Selector *selector, const IrInst *inst) {
    MachineInst divide = on_both(selector, inst->op == IR_SREM ? FORM_SDIV : FORM_UDIV, inst);
    Register quotient = arm64_produce(selector, inst->type, NO_REGISTER, divide);
    MachineInst rest = operation(FORM_MSUB, divide.width, quotient, divide.registers[2]);
    rest.registers[3] = divide.registers[1];
    return rest;
}

static MachineInst add_or_subtract(Selector *selector, IrInst inst) {
    bool adds = inst.op == IR_ADD;
    if (adds && !is_number(selector, inst.b) &&
        (subtree(selector, inst.a, IR_MUL) || constant_shift(selector, inst.a) ||
         extended_term(selector, inst.a)))
        SWAP(inst.a, inst.b);
    const IrInst *factors = subtree(selector, inst.b, IR_MUL);
    if (factors)
        return product(selector, adds ? FORM_MADD : FORM_MSUB, factors, inst.a);
    return arm64_sum(selector, adds ? FORM_ADD : FORM_SUB, adds ? FORM_SUB : FORM_ADD,
                     ir_type_size(inst.type), inst.a, inst.b);
}

/* ---- Shifts and bit-fields ---- */

static MachineInst bit_field(FormId form, uint32_t width, Register source, int32_t lowest,
                             int32_t length) {
    MachineInst inst = with_immediate(form, width, source, lowest);
    inst.detail = MIN(length, 8 * (int32_t)width - lowest);
    return inst;
}

/* How many low bits a constant has set, if it has no others. Else 0. */
static int32_t low_mask_length(const Selector *selector, IrValue value) {
    int64_t mask = is_number(selector, value) ? number_in(selector, value) : 0;
    return mask > 0 && is_power_of_two((uint64_t)mask + 1) ? __builtin_popcountll(mask) : 0;
}

static MachineInst mask_bits(Selector *selector, const IrInst *inst) {
    uint32_t width = ir_type_size(inst->type);
    const IrInst *shift = constant_shift(selector, inst->a);
    int32_t length = low_mask_length(selector, inst->b);
    if (!shift || shift->op != IR_SHR || !length)
        return arm64_logic(selector, FORM_AND, width, inst->a, inst->b);
    return bit_field(FORM_UBFX, width, arm64_use(selector, shift->a), shift_count(selector, shift),
                     length);
}

static MachineInst shift_by_constant(Selector *selector, const IrInst *inst) {
    int32_t width = (int32_t)ir_type_size(inst->type), count = shift_count(selector, inst);
    const IrInst *extend = extended_term(selector, inst->a),
                 *inner = constant_shift(selector, inst->a);
    const IrInst *mask = subtree(selector, inst->a, IR_AND);
    if (inst->op == IR_SHL && extend && !inner)
        return bit_field(is_signed_type(extend->detail) ? FORM_SBFIZ : FORM_UBFIZ, width,
                         arm64_use(selector, extend->a), count,
                         8 * (int32_t)ir_type_size(extend->detail));
    if (inst->op == IR_SHL && mask && low_mask_length(selector, mask->b))
        return bit_field(FORM_UBFIZ, width, arm64_use(selector, mask->a), count,
                         low_mask_length(selector, mask->b));
    if ((inst->op == IR_SHR || inst->op == IR_SAR) && inner && inner->op == IR_SHL &&
        shift_count(selector, inner) <= count)
        return bit_field(inst->op == IR_SAR ? FORM_SBFX : FORM_UBFX, width,
                         arm64_use(selector, inner->a), count - shift_count(selector, inner),
                         8 * width - count);
    return with_immediate(FORM_LSL + shift_kind(inst->op), width, arm64_use(selector, inst->a),
                          inst->op == IR_ROL ? -count & (8 * width - 1) : count);
}

static MachineInst shift(Selector *selector, const IrInst *inst) {
    if (is_number(selector, inst->b))
        return shift_by_constant(selector, inst);
    MachineInst moving = on_both(selector, FORM_LSLV + shift_kind(inst->op), inst);
    if (inst->op == IR_ROL)
        moving.registers[2] = arm64_produce(selector, IR_I32, NO_REGISTER,
                                            operation(FORM_NEG, 4, ZR, moving.registers[2]));
    return moving;
}

/* ---- The rest ---- */

/* Only a vector register can count its bits. */
static MachineInst count_bits(Selector *selector, MachineInst step) {
    static const FormId forms[] = {FORM_VCNT, FORM_VADDV, FORM_FMOV_OUT};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        step = operation(forms[i], forms[i] == FORM_FMOV_OUT ? 4 : 1,
                         arm64_produce(selector, IR_V128, NO_REGISTER, step), ZR);
    return step;
}

static MachineInst on_one(Selector *selector, const IrInst *inst) {
    uint32_t width = ir_type_size(inst->type);
    Register source = arm64_use(selector, inst->a);
    bool is_double = width_of(selector, inst->a) == WORD;
    switch (inst->op) {
    case IR_CTZ:
        source = arm64_produce(selector, inst->type, NO_REGISTER,
                               operation(FORM_RBIT, width, source, ZR));
        return operation(FORM_CLZ, width, source, ZR);
    case IR_CLZ: return operation(FORM_CLZ, width, source, ZR);
    case IR_POPCOUNT: return count_bits(selector, operation(FORM_FMOV_IN, width, source, ZR));
    case IR_BSWAP: return operation(FORM_REV_32 + is_double, width, source, ZR);
    case IR_EXTEND: return arm64_extension(inst->type, inst->detail, source);
    case IR_FLOAT_TO_INT: return operation(FORM_FCVTZS + is_double, width, source, ZR);
    case IR_FLOAT_TO_UINT: return operation(FORM_FCVTZU + is_double, width, source, ZR);
    case IR_BITCAST: return operation(FORM_FMOV_OUT, width, source, ZR);
    default: internal_error("no AArch64 instruction for operation %d", inst->op);
    }
}

static MachineInst last_step(Selector *selector, const IrInst *inst) {
    uint32_t width = ir_type_size(inst->type);
    switch (inst->op) {
    case IR_CONSTANT: return with_number(operation(FORM_CONSTANT, width, ZR, ZR), inst->bits);
    case IR_ADD:
    case IR_SUB: return add_or_subtract(selector, *inst);
    case IR_MUL: return multiply(selector, inst);
    case IR_SMULH:
    case IR_UMULH: return high_product(selector, inst);
    case IR_SDIV: return on_both(selector, FORM_SDIV, inst);
    case IR_UDIV: return on_both(selector, FORM_UDIV, inst);
    case IR_SREM:
    case IR_UREM: return remainder_of(selector, inst);
    case IR_NEG: return with_shifted(selector, FORM_NEG, width, ZR, inst->a);
    case IR_NOT: return with_shifted(selector, FORM_MVN, width, ZR, inst->a);
    case IR_AND: return mask_bits(selector, inst);
    case IR_OR: return arm64_logic(selector, FORM_ORR, width, inst->a, inst->b);
    case IR_XOR: return arm64_logic(selector, FORM_EOR, width, inst->a, inst->b);
    default: return ir_has_trait(inst, IR_SHIFTS) ? shift(selector, inst) : on_one(selector, inst);
    }
}

Register arm64_compute_integer(Selector *selector, IrInst inst, Register wanted) {
    const IrInst *load = inst.op == IR_EXTEND ? subtree(selector, inst.a, IR_LOAD) : NULL;
    if (!load || ir_type_size(load->detail) < ir_type_size(inst.detail))
        return arm64_produce(selector, inst.type, wanted, last_step(selector, &inst));
    IrInst extending = *load;
    extending.type = inst.type;
    extending.detail = inst.detail;
    return arm64_compute_load(selector, extending, wanted);
}
