/* Comparisons, and what uses them: branches and conditional selection. */
#include "arm64/select.h"

/* A comparison with a NaN sets the carry and the overflow flags. */
static Condition compare_floats(Selector *selector, IrInst compare) {
    static const uint8_t conditions[IR_CONDITION_COUNT] = {IF_EQ, IF_NE, IF_MI, IF_GE, IF_GT,
                                                           IF_LS, IF_LT, IF_PL, IF_HI, IF_LE};
    bool signals = !ir_is_equality(compare.detail) && !(compare.flags & IR_QUIET);
    bool with_zero = is_number(selector, compare.b) && !number_in(selector, compare.b);
    Register first = arm64_use(selector, compare.a);
    arm64_add(selector, operation((with_zero ? FORM_FCMP_ZERO : FORM_FCMP) + signals,
                                  width_of(selector, compare.a), first,
                                  with_zero ? ZR : arm64_use(selector, compare.b)));
    return conditions[compare.detail];
}

static bool is_zero(const Selector *selector, IrValue value) {
    return is_number(selector, value) && !number_in(selector, value);
}

static void test(Selector *selector, IrValue value) {
    const IrInst *mask = subtree(selector, value, IR_AND);
    uint32_t width = width_of(selector, value);
    arm64_add(selector, mask ? arm64_logic(selector, FORM_TST, width, mask->a, mask->b)
                             : with_immediate(FORM_CMP_IMM, width, arm64_use(selector, value), 0));
}

static Condition set_flags(Selector *selector, IrInst compare) {
    static const uint8_t conditions[IR_CONDITION_COUNT] = {IF_EQ, IF_NE, IF_LT, IF_GE, IF_GT,
                                                           IF_LE, IF_LO, IF_HS, IF_HI, IF_LS};
    if (!ir_is_integer(ir_of(selector, compare.a)->type))
        return compare_floats(selector, compare);
    if (ir_is_equality(compare.detail) && is_zero(selector, compare.b))
        test(selector, compare.a);
    else
        arm64_add(selector, arm64_sum(selector, FORM_CMP, FORM_CMN, width_of(selector, compare.a),
                                      compare.a, compare.b));
    return conditions[compare.detail];
}

/* The condition holds if the integer is not 0. */
static Condition condition_of(Selector *selector, IrValue value) {
    const IrInst *compare = subtree(selector, value, IR_COMPARE);
    if (compare)
        return set_flags(selector, *compare);
    test(selector, value);
    return IF_NE;
}

Register arm64_compute_comparison(Selector *selector, IrInst compare, Register wanted) {
    MachineInst set = {.form = FORM_CSET, .width = 4, .detail = set_flags(selector, compare)};
    return arm64_produce(selector, IR_I32, wanted, set);
}

/* The alternative may be incremented, inverted or negated on the way. Gives the form for that, and
 * leaves in `*value` what it works on: none for the zero register.
 */
static FormId selecting_form(const Selector *selector, IrValue *value) {
    const IrInst *inst = ir_of(selector, *value);
    if (inst->op == IR_CONSTANT && (inst->bits == 1 || inst->bits == -1)) {
        *value = IR_NONE;
        return inst->bits == 1 ? FORM_CSINC : FORM_CSINV;
    }
    bool increments =
        inst->op == IR_ADD && is_number(selector, inst->b) && number_in(selector, inst->b) == 1;
    if (!selector->values[*value].is_deferred ||
        !(increments || inst->op == IR_NOT || inst->op == IR_NEG))
        return FORM_CSEL;
    *value = inst->a;
    return increments ? FORM_CSINC : inst->op == IR_NOT ? FORM_CSINV : FORM_CSNEG;
}

/* The flags are set last, since the alternatives may have comparisons of their own. */
Register arm64_compute_select(Selector *selector, IrInst inst, Register wanted) {
    FormId form = ir_is_integer(inst.type) ? selecting_form(selector, &inst.c) : FORM_FCSEL;
    bool is_reversed = form == FORM_CSEL && (form = selecting_form(selector, &inst.b)) != FORM_CSEL;
    if (is_reversed)
        SWAP(inst.b, inst.c);
    MachineInst choice =
        operation(form, ir_type_size(inst.type), arm64_use_or_zero(selector, inst.b), ZR);
    choice.registers[2] = inst.c ? arm64_use_or_zero(selector, inst.c) : ZR;
    choice.detail = condition_of(selector, inst.a) ^ is_reversed;
    return arm64_produce(selector, inst.type, wanted, choice);
}

/* ---- Branches ---- */

static MachineInst branch(Selector *selector, FormId form, IrValue tested, Condition condition,
                          int32_t bit) {
    return (MachineInst){.form = form,
                         .width = form == FORM_BRANCH_BIT ? (bit < 32 ? 4 : WORD)
                                                          : width_of(selector, tested),
                         .detail = condition,
                         .registers = {arm64_use(selector, tested)},
                         .immediate = bit};
}

static MachineInst branch_by_zero(Selector *selector, IrValue value, Condition condition) {
    const IrInst *mask = subtree(selector, value, IR_AND);
    if (!mask)
        return branch(selector, FORM_BRANCH_ZERO, value, condition, 0);
    uint64_t bits = is_number(selector, mask->b) ? number_in(selector, mask->b) : 0;
    bits = mask->type == IR_I32 ? (uint32_t)bits : bits;
    if (bits && is_power_of_two(bits))
        return branch(selector, FORM_BRANCH_BIT, mask->a, condition, __builtin_ctzll(bits));
    test(selector, value);
    return (MachineInst){.form = FORM_BRANCH, .detail = condition};
}

MachineInst arm64_branch_on(Selector *selector, IrValue value) {
    const IrInst *compare = subtree(selector, value, IR_COMPARE);
    if (!compare)
        return branch_by_zero(selector, value, IF_NE);
    if (ir_is_integer(ir_of(selector, compare->a)->type) && is_zero(selector, compare->b)) {
        Condition condition = compare->detail == IR_NE || compare->detail == IR_LT ? IF_NE : IF_EQ;
        if (ir_is_equality(compare->detail))
            return branch_by_zero(selector, compare->a, condition);
        if (compare->detail == IR_LT || compare->detail == IR_GE)
            return branch(selector, FORM_BRANCH_BIT, compare->a, condition,
                          8 * (int32_t)width_of(selector, compare->a) - 1);
    }
    return (MachineInst){.form = FORM_BRANCH, .detail = set_flags(selector, *compare)};
}
