/* Arithmetic on integers. The second operand of most instructions may be a constant, or a register
 * that is shifted or extended on its way in.
 */
#include "arm64/select.h"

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

bool arm64_folds_into_sum(const Selector *selector, IrValue value) {
    return constant_shift(selector, value) || extended_term(selector, value);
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
        uint64_t size = number < 0 ? negated : number;
        if (form <= FORM_SUB && !(size >> 24) && arm64_constant_length(number, width) > 1) {
            form = (number < 0 ? opposite : form) + IMMEDIATE_ROW;
            first = arm64_produce(selector, ir_integer_of_size(width), NO_REGISTER,
                                  with_immediate(form, width, first, (int64_t)size & ~0xfff));
            return with_immediate(form, width, first, (int64_t)size & 0xfff);
        }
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

/* ---- Products ---- */

static const IrInst *widened_word(const Selector *selector, IrValue value) {
    const IrInst *extend = subtree(selector, value, IR_EXTEND);
    return extend && ir_type_size(extend->detail) == 4 ? extend : NULL;
}

/* Whether a constant, perhaps one that share.c has copied, is what extending its low word gives. */
static bool is_word(const Selector *selector, IrValue value, IrType extension) {
    if (ir_of(selector, value)->op == IR_COPY)
        value = ir_of(selector, value)->a;
    return is_number(selector, value) &&
           ir_extend_bits(extension, number_in(selector, value)) == number_in(selector, value);
}

static Register use_word(Selector *selector, IrValue value) {
    if (!is_number(selector, value))
        return arm64_use(selector,
                         widened_word(selector, value) ? ir_of(selector, value)->a : value);
    return arm64_produce(
        selector, IR_I32, NO_REGISTER,
        with_number(operation(FORM_CONSTANT, 4, ZR, ZR), number_in(selector, value)));
}

/* `form` is madd or msub. With no addend, this is a plain product. */
static MachineInst product(Selector *selector, FormId form, const IrInst *factors, IrValue addend) {
    const IrInst *a = widened_word(selector, factors->a), *b = widened_word(selector, factors->b);
    bool is_long = a && (b ? a->detail == b->detail : is_word(selector, factors->b, a->detail));
    if (is_long)
        form = (form == FORM_MADD ? FORM_SMADDL : FORM_SMSUBL) + (a->detail == IR_U32);
    MachineInst inst = operation(form == FORM_MADD && !addend ? FORM_MUL : form,
                                 ir_type_size(factors->type), ZR, ZR);
    inst.registers[1] = arm64_use(selector, is_long ? a->a : factors->a);
    inst.registers[2] = is_long ? use_word(selector, factors->b) : arm64_use(selector, factors->b);
    inst.registers[3] = addend ? arm64_use(selector, addend) : ZR;
    return inst;
}

static bool is_shift_and_add(const Selector *selector, const IrInst *factors) {
    return is_number(selector, factors->b) &&
           arm64_is_shift_and_add(number_in(selector, factors->b));
}

static MachineInst multiply(Selector *selector, const IrInst *inst) {
    if (!is_shift_and_add(selector, inst))
        return product(selector, FORM_MADD, inst, IR_NONE);
    Register factor = arm64_use(selector, inst->a);
    MachineInst sum = operation(FORM_ADD, ir_type_size(inst->type), factor, factor);
    sum.immediate = __builtin_ctzll(number_in(selector, inst->b) - 1);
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

/* ---- Sums ---- */

/* The test whose 0 or 1 this is, or IR_NONE. */
static IrValue test_in(const Selector *selector, IrValue value) {
    const IrInst *extend = widened_word(selector, value);
    value = extend ? extend->a : value;
    return arm64_is_test(selector, value) ? value : IR_NONE;
}

static MachineInst on_condition(FormId form, uint32_t width, Register both, Condition condition) {
    MachineInst inst = operation(form, width, both, both);
    inst.detail = condition;
    return inst;
}

/* a + b + test, or a - b - test, as in arithmetic on two words. b may be missing. */
static MachineInst with_carry(Selector *selector, const IrInst *inst, IrValue test) {
    const IrInst *inner = subtree(selector, inst->a, inst->op);
    bool adds = inst->op == IR_ADD;
    uint32_t width = ir_type_size(inst->type);
    MachineInst sum = inner && !is_number(selector, inner->b)
                          ? on_both(selector, adds ? FORM_ADD : FORM_SUB, inner)
                          : operation(FORM_ADD, width, arm64_use(selector, inst->a), ZR);
    Condition condition = arm64_condition_of(selector, test);
    if (condition == (adds ? IF_HS : IF_LO))
        return operation(adds ? FORM_ADC : FORM_SBC, width, sum.registers[1], sum.registers[2]);
    Register rest =
        sum.registers[2] ? arm64_produce(selector, inst->type, NO_REGISTER, sum) : sum.registers[1];
    if (adds)
        return on_condition(FORM_CSINC, width, rest, condition ^ 1);
    return operation(FORM_ADD, width, rest,
                     arm64_produce(selector, inst->type, NO_REGISTER,
                                   on_condition(FORM_CSINV, width, ZR, condition ^ 1)));
}

static MachineInst add_or_subtract(Selector *selector, IrInst inst) {
    bool adds = inst.op == IR_ADD;
    if (adds && !is_number(selector, inst.b) && !test_in(selector, inst.b) &&
        !subtree(selector, inst.b, IR_MUL) &&
        (subtree(selector, inst.a, IR_MUL) || arm64_folds_into_sum(selector, inst.a) ||
         test_in(selector, inst.a)))
        SWAP(inst.a, inst.b);
    if (test_in(selector, inst.b))
        return with_carry(selector, &inst, test_in(selector, inst.b));
    const IrInst *factors = subtree(selector, inst.b, IR_MUL);
    if (factors && (!is_shift_and_add(selector, factors) || widened_word(selector, factors->a)))
        return product(selector, adds ? FORM_MADD : FORM_MSUB, factors, inst.a);
    return arm64_sum(selector, adds ? FORM_ADD : FORM_SUB, adds ? FORM_SUB : FORM_ADD,
                     ir_type_size(inst.type), inst.a, inst.b);
}

static MachineInst negate(Selector *selector, const IrInst *inst) {
    uint32_t width = ir_type_size(inst->type);
    IrValue test = test_in(selector, inst->a);
    return test ? on_condition(FORM_CSINV, width, ZR, arm64_condition_of(selector, test) ^ 1)
                : with_shifted(selector, FORM_NEG, width, ZR, inst->a);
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
    case IR_NEG: return negate(selector, inst);
    case IR_NOT: return with_shifted(selector, FORM_MVN, width, ZR, inst->a);
    case IR_AND:
    case IR_OR:
    case IR_EXTEND: return arm64_work_on_bits(selector, inst);
    case IR_XOR: return arm64_logic(selector, FORM_EOR, width, inst->a, inst->b);
    default:
        return ir_has_trait(inst, IR_SHIFTS) ? arm64_work_on_bits(selector, inst)
                                             : on_one(selector, inst);
    }
}

Register arm64_compute_integer(Selector *selector, IrInst inst, Register wanted) {
    if (arm64_is_chain(selector, &inst))
        return arm64_compute_comparison(selector, inst, wanted);
    const IrInst *load = inst.op == IR_EXTEND ? subtree(selector, inst.a, IR_LOAD) : NULL;
    bool is_narrower = load && ir_type_size(load->detail) < ir_type_size(inst.detail);
    if (!load || (is_narrower && is_signed_type(load->detail) && !is_signed_type(inst.detail))) {
        MachineInst last = last_step(selector, &inst);
        if (last.form != FORM_BFI)
            return arm64_produce(selector, inst.type, wanted, last);
        Register result = arm64_add(selector, last)->registers[0];
        return arm64_copy(selector, wanted ?: result, result);
    }
    IrInst extending = *load;
    extending.type = inst.type;
    extending.detail = is_narrower ? load->detail : inst.detail;
    return arm64_compute_load(selector, extending, wanted);
}
