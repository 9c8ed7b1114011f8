/* Comparisons, and what uses them: branches and conditional selection. */
#include "arm64/select.h"

/* A comparison with a NaN sets the carry and the overflow flags. */
static Condition compare_floats(Chooser *chooser, IrInst compare) {
    static const uint8_t conditions[IR_CONDITION_COUNT] = {IF_EQ, IF_NE, IF_MI, IF_GE, IF_GT,
                                                           IF_LS, IF_LT, IF_PL, IF_HI, IF_LE};
    bool signals = !ir_is_equality(compare.detail) && !(compare.flags & IR_QUIET);
    bool with_zero = is_number(chooser, compare.b) && !number_in(chooser, compare.b);
    Register first = arm64_use(chooser, compare.a);
    arm64_add(chooser, operation((with_zero ? FORM_FCMP_ZERO : FORM_FCMP) + signals,
                                 width_of(chooser, compare.a), first,
                                 with_zero ? ZR : arm64_use(chooser, compare.b)));
    return conditions[compare.detail];
}

static bool is_zero(const Chooser *chooser, IrValue value) {
    return is_number(chooser, value) && !number_in(chooser, value);
}

static void test(Chooser *chooser, IrValue value) {
    const IrInst *mask = subtree(chooser, value, IR_AND);
    uint32_t width = width_of(chooser, value);
    arm64_add(chooser, mask ? arm64_logic(chooser, FORM_TST, width, mask->a, mask->b)
                            : with_immediate(FORM_CMP_IMM, width, arm64_use(chooser, value), 0));
}

static Condition set_flags(Chooser *chooser, IrInst compare) {
    static const uint8_t conditions[IR_CONDITION_COUNT] = {IF_EQ, IF_NE, IF_LT, IF_GE, IF_GT,
                                                           IF_LE, IF_LO, IF_HS, IF_HI, IF_LS};
    if (!ir_is_integer(ir_of(chooser, compare.a)->type))
        return compare_floats(chooser, compare);
    if (ir_is_equality(compare.detail) && is_zero(chooser, compare.b))
        test(chooser, compare.a);
    else
        arm64_add(chooser, arm64_sum(chooser, FORM_CMP, FORM_CMN, width_of(chooser, compare.a),
                                     compare.a, compare.b));
    return conditions[compare.detail];
}

/* The condition holds if the integer is not 0. */
static Condition condition_of(Chooser *chooser, IrValue value) {
    const IrInst *compare = subtree(chooser, value, IR_COMPARE);
    if (compare)
        return set_flags(chooser, *compare);
    test(chooser, value);
    return IF_NE;
}

Register arm64_compute_comparison(Chooser *chooser, IrInst compare, Register wanted) {
    MachineInst set = {.form = FORM_CSET, .width = 4, .detail = set_flags(chooser, compare)};
    return arm64_produce(chooser, IR_I32, wanted, set);
}

/* The alternative may be incremented, inverted or negated on the way. Gives the form for that, and
 * leaves in `*value` what it works on: none for the zero register.
 */
static FormId selecting_form(const Chooser *chooser, IrValue *value) {
    const IrInst *inst = ir_of(chooser, *value);
    if (inst->op == IR_CONSTANT && (inst->bits == 1 || inst->bits == -1)) {
        *value = IR_NONE;
        return inst->bits == 1 ? FORM_CSINC : FORM_CSINV;
    }
    bool increments =
        inst->op == IR_ADD && is_number(chooser, inst->b) && number_in(chooser, inst->b) == 1;
    if (!chooser->values[*value].is_deferred ||
        !(increments || inst->op == IR_NOT || inst->op == IR_NEG))
        return FORM_CSEL;
    *value = inst->a;
    return increments ? FORM_CSINC : inst->op == IR_NOT ? FORM_CSINV : FORM_CSNEG;
}

/* The flags are set last, since the alternatives may have comparisons of their own. */
Register arm64_compute_select(Chooser *chooser, IrInst inst, Register wanted) {
    FormId form = ir_is_integer(inst.type) ? selecting_form(chooser, &inst.c) : FORM_FCSEL;
    bool is_reversed = form == FORM_CSEL && (form = selecting_form(chooser, &inst.b)) != FORM_CSEL;
    if (is_reversed)
        SWAP(inst.b, inst.c);
    MachineInst choice =
        operation(form, ir_type_size(inst.type), arm64_use_or_zero(chooser, inst.b), ZR);
    choice.registers[2] = inst.c ? arm64_use_or_zero(chooser, inst.c) : ZR;
    choice.detail = condition_of(chooser, inst.a) ^ is_reversed;
    return arm64_produce(chooser, inst.type, wanted, choice);
}

/* ---- Branches ---- */

static MachineInst branch(Chooser *chooser, FormId form, IrValue tested, Condition condition,
                          int32_t bit) {
    return (MachineInst){.form = form,
                         .width = form == FORM_BRANCH_BIT ? (bit < 32 ? 4 : WORD)
                                                          : width_of(chooser, tested),
                         .detail = condition,
                         .registers = {arm64_use(chooser, tested)},
                         .immediate = bit};
}

static MachineInst branch_by_zero(Chooser *chooser, IrValue value, Condition condition) {
    const IrInst *mask = subtree(chooser, value, IR_AND);
    if (!mask)
        return branch(chooser, FORM_BRANCH_ZERO, value, condition, 0);
    uint64_t bits = is_number(chooser, mask->b) ? number_in(chooser, mask->b) : 0;
    bits = mask->type == IR_I32 ? (uint32_t)bits : bits;
    if (bits && is_power_of_two(bits))
        return branch(chooser, FORM_BRANCH_BIT, mask->a, condition, __builtin_ctzll(bits));
    test(chooser, value);
    return (MachineInst){.form = FORM_BRANCH, .detail = condition};
}

MachineInst arm64_branch_on(Chooser *chooser, IrValue value) {
    const IrInst *compare = subtree(chooser, value, IR_COMPARE);
    if (!compare)
        return branch_by_zero(chooser, value, IF_NE);
    if (ir_is_integer(ir_of(chooser, compare->a)->type) && is_zero(chooser, compare->b)) {
        Condition condition = compare->detail == IR_NE || compare->detail == IR_LT ? IF_NE : IF_EQ;
        if (ir_is_equality(compare->detail))
            return branch_by_zero(chooser, compare->a, condition);
        if (compare->detail == IR_LT || compare->detail == IR_GE)
            return branch(chooser, FORM_BRANCH_BIT, compare->a, condition,
                          8 * (int32_t)width_of(chooser, compare->a) - 1);
    }
    return (MachineInst){.form = FORM_BRANCH, .detail = set_flags(chooser, *compare)};
}
