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

static Condition test(Selector *selector, IrValue value, Condition condition) {
    const IrInst *mask = subtree(selector, value, IR_AND);
    uint32_t width = width_of(selector, value);
    return arm64_add_comparison(
        selector,
        mask ? arm64_logic(selector, FORM_TST, width, mask->a, mask->b)
             : with_immediate(FORM_CMP_IMM, width, arm64_use(selector, value), 0),
        condition);
}

static Condition integer_condition(IrCondition condition) {
    static const uint8_t conditions[IR_CONDITION_COUNT] = {IF_EQ, IF_NE, IF_LT, IF_GE, IF_GT,
                                                           IF_LE, IF_LO, IF_HS, IF_HI, IF_LS};
    return conditions[condition];
}

static bool has_operands(const IrInst *inst, IrValue a, IrValue b) {
    return (inst->a == a && inst->b == b) || (inst->a == b && inst->b == a);
}

/* r = a + b has overflowed if (r ^ a) & (r ^ b) is negative, and r = a - b if (a ^ r) & (a ^ b) is.
 * Gives that sum or difference, or NULL.
 */
static const IrInst *checked_sum(const Selector *selector, const IrInst *compare) {
    const IrInst *both = subtree(selector, compare->a, IR_AND);
    if (!both || !selector->arm64->optimize ||
        (compare->detail != IR_LT && compare->detail != IR_GE) || !is_zero(selector, compare->b))
        return NULL;
    const IrInst *halves[] = {subtree(selector, both->a, IR_XOR),
                              subtree(selector, both->b, IR_XOR)};
    for (int i = 0; halves[0] && halves[1] && i < 4; i++) {
        IrValue result = halves[i / 2]->operands[i % 2];
        const IrInst *sum = ir_of(selector, result);
        if ((sum->op == IR_ADD || sum->op == IR_SUB) &&
            has_operands(halves[i / 2], result, sum->a) &&
            has_operands(halves[!(i / 2)], sum->op == IR_ADD ? result : sum->a, sum->b))
            return sum;
    }
    return NULL;
}

static Condition compare_integers(Selector *selector, IrInst compare) {
    uint32_t width = width_of(selector, compare.a);
    IrCondition condition = compare.detail;
    const IrInst *sum = checked_sum(selector, &compare);
    if (sum) {
        Register first = arm64_use(selector, sum->a);
        MachineInst again = operation(sum->op == IR_ADD ? FORM_CMN : FORM_CMP, width, first,
                                      arm64_use(selector, sum->b));
        return arm64_add_comparison(selector, again, condition == IR_LT ? IF_VS : IF_VC);
    }
    if (ir_is_equality(condition) && is_zero(selector, compare.b))
        return test(selector, compare.a, integer_condition(condition));
    int64_t number = number_in(selector, compare.b);
    MachineInst inst;
    if (is_number(selector, compare.b) && arm64_fit_comparison(&condition, &number)) {
        inst = with_immediate(number < 0 ? FORM_CMN_IMM : FORM_CMP_IMM, width,
                              arm64_use(selector, compare.a), llabs(number));
    } else {
        if (arm64_folds_into_sum(selector, compare.a) &&
            !arm64_folds_into_sum(selector, compare.b)) {
            SWAP(compare.a, compare.b);
            condition = ir_swap_condition(condition);
        }
        inst = arm64_sum(selector, FORM_CMP, FORM_CMN, width, compare.a, compare.b);
    }
    return arm64_add_comparison(selector, inst, integer_condition(condition));
}

/* ---- Chains: a conditional comparison makes one condition of two ---- */

/* `first && second`, or `first || second`. The second is a COMPARE of integers. */
typedef struct Chain {
    IrValue first, second;
    bool is_or, negates_first;
} Chain;

static bool is_integer_comparison(const Selector *selector, IrValue value) {
    const IrInst *compare = subtree(selector, value, IR_COMPARE);
    return compare && ir_is_integer(ir_of(selector, compare->a)->type);
}

static bool is_truth(const Selector *selector, IrValue value) {
    return is_number(selector, value) && (uint64_t)number_in(selector, value) <= 1;
}

/* Its `first` is IR_NONE if the instruction is no chain. */
static Chain chain_of(const Selector *selector, const IrInst *inst) {
    if (inst->op == IR_AND || inst->op == IR_OR) {
        bool is_swapped = !is_integer_comparison(selector, inst->b);
        Chain chain = {inst->operands[is_swapped], inst->operands[!is_swapped],
                       .is_or = inst->op == IR_OR};
        return is_integer_comparison(selector, chain.second) && arm64_is_test(selector, chain.first)
                   ? chain
                   : (Chain){0};
    }
    bool if_true = inst->op == IR_SELECT && is_integer_comparison(selector, inst->b);
    if (inst->op != IR_SELECT || !is_truth(selector, if_true ? inst->c : inst->b) ||
        !is_integer_comparison(selector, if_true ? inst->b : inst->c))
        return (Chain){0};
    bool is_or = number_in(selector, if_true ? inst->c : inst->b);
    return (Chain){inst->a, if_true ? inst->b : inst->c, is_or, is_or == if_true};
}

bool arm64_is_chain(const Selector *selector, const IrInst *inst) {
    return chain_of(selector, inst).first;
}

bool arm64_is_test(const Selector *selector, IrValue value) {
    const IrInst *inst = ir_of(selector, value);
    return selector->values[value].is_deferred &&
           (inst->op == IR_COMPARE || arm64_is_chain(selector, inst));
}

/* If the first test settles the matter, the flags become constants that say so. */
static Condition compare_conditionally(Selector *selector, Chain chain) {
    enum { N = 8, Z = 4, C = 2, LARGEST = 31 };
    static const uint8_t satisfying_flags[IF_LE + 1] = {
        [IF_EQ] = Z, [IF_HS] = C, [IF_HI] = C, [IF_LT] = N, [IF_LE] = Z};
    const IrInst *second = ir_of(selector, chain.second);
    Condition condition = integer_condition(second->detail);
    MachineInst inst =
        operation(FORM_CCMP, width_of(selector, second->a), arm64_use(selector, second->a), ZR);
    int64_t number = number_in(selector, second->b);
    if (is_number(selector, second->b) && number >= -LARGEST && number <= LARGEST) {
        inst.form = number < 0 ? FORM_CCMN_IMM : FORM_CCMP_IMM;
        inst.immediate = (int32_t)llabs(number);
    } else {
        inst.registers[2] = arm64_use(selector, second->b);
    }
    inst.detail = arm64_condition_of(selector, chain.first) ^ chain.negates_first ^ chain.is_or;
    inst.displacement = satisfying_flags[condition ^ !chain.is_or];
    arm64_add(selector, inst);
    return condition;
}

/* For a comparison or a chain. */
static Condition set_flags(Selector *selector, IrInst inst) {
    if (inst.op != IR_COMPARE)
        return compare_conditionally(selector, chain_of(selector, &inst));
    return ir_is_integer(ir_of(selector, inst.a)->type) ? compare_integers(selector, inst)
                                                        : compare_floats(selector, inst);
}

Condition arm64_condition_of(Selector *selector, IrValue value) {
    return arm64_is_test(selector, value) ? set_flags(selector, *ir_of(selector, value))
                                          : test(selector, value, IF_NE);
}

/* ---- Values ---- */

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
    if (arm64_is_chain(selector, &inst))
        return arm64_compute_comparison(selector, inst, wanted);
    FormId form = ir_is_integer(inst.type) ? selecting_form(selector, &inst.c) : FORM_FCSEL;
    bool is_reversed = form == FORM_CSEL && (form = selecting_form(selector, &inst.b)) != FORM_CSEL;
    if (is_reversed)
        SWAP(inst.b, inst.c);
    MachineInst choice =
        operation(form, ir_type_size(inst.type), arm64_use_or_zero(selector, inst.b), ZR);
    choice.registers[2] = inst.c ? arm64_use_or_zero(selector, inst.c) : ZR;
    choice.detail = arm64_condition_of(selector, inst.a) ^ is_reversed;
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

/* A bit that has been shifted down is tested where it came from. */
static MachineInst branch_by_bit(Selector *selector, IrValue value, Condition condition,
                                 int32_t bit) {
    value = arm64_low_bytes(selector, value, bit / 8 + 1);
    const IrInst *shift = constant_shift(selector, value);
    if (shift && shift->op != IR_SHL &&
        bit + shift_count(selector, shift) < 8 * (int32_t)width_of(selector, value))
        return branch_by_bit(selector, shift->a, condition, bit + shift_count(selector, shift));
    return branch(selector, FORM_BRANCH_BIT, value, condition, bit);
}

static MachineInst branch_by_zero(Selector *selector, IrValue value, Condition condition) {
    const IrInst *mask = subtree(selector, value, IR_AND);
    if (!mask)
        return branch(selector, FORM_BRANCH_ZERO, value, condition, 0);
    uint64_t bits = is_number(selector, mask->b) ? number_in(selector, mask->b) : 0;
    bits = mask->type == IR_I32 ? (uint32_t)bits : bits;
    if (bits && is_power_of_two(bits))
        return branch_by_bit(selector, mask->a, condition, __builtin_ctzll(bits));
    return (MachineInst){.form = FORM_BRANCH, .detail = test(selector, value, condition)};
}

/* The condition on the sign bit, if that is all that the comparison tests. Else -1. */
static int sign_condition(const Selector *selector, const IrInst *compare) {
    int64_t bound = number_in(selector, compare->b);
    if (checked_sum(selector, compare))
        return -1;
    if (bound == 0 && (compare->detail == IR_LT || compare->detail == IR_GE))
        return compare->detail == IR_LT ? IF_NE : IF_EQ;
    if (bound == -1 && (compare->detail == IR_LE || compare->detail == IR_GT))
        return compare->detail == IR_LE ? IF_NE : IF_EQ;
    return -1;
}

MachineInst arm64_branch_on(Selector *selector, IrValue value) {
    const IrInst *inst = ir_of(selector, value);
    if (!arm64_is_test(selector, value))
        return branch_by_zero(selector, value, IF_NE);
    if (is_integer_comparison(selector, value) && is_number(selector, inst->b)) {
        if (ir_is_equality(inst->detail) && is_zero(selector, inst->b))
            return arm64_is_test(selector, inst->a)
                       ? (MachineInst){.form = FORM_BRANCH,
                                       .detail = arm64_condition_of(selector, inst->a) ^
                                                 (inst->detail == IR_EQ)}
                       : branch_by_zero(selector, inst->a, integer_condition(inst->detail));
        if (sign_condition(selector, inst) >= 0)
            return branch_by_bit(selector, inst->a, sign_condition(selector, inst),
                                 8 * (int32_t)width_of(selector, inst->a) - 1);
    }
    return (MachineInst){.form = FORM_BRANCH, .detail = set_flags(selector, *inst)};
}
