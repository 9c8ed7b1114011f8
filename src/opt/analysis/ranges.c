/* Value ranges: the integers that pass a comparison, and whether one comparison implies another.
 *
 *     if (x > 5)            here x is in [6, INT_MAX],
 *         if (x != 0)       which lies within the range that passes this, so it is true
 */
#include "opt/analysis/analysis.h"

Test test_of(IrFunction *function, IrValue value) {
    const IrInst *inst = &function->insts[value];
    if (inst->op == IR_COMPARE)
        return (Test){inst->detail, inst->a, inst->b};
    return (Test){IR_NE, value, ir_constant(function, inst->type, 0)};
}

bool test_on_edge(IrFunction *function, IrEdge from, Test *test) {
    const IrInst *terminator = &function->insts[from.block->last];
    if (terminator->op != IR_BRANCH)
        return false;
    *test = test_of(function, terminator->a);
    if (from.index == 1)
        test->condition = ir_negate_condition(test->condition, ir_type(function, test->a));
    return true;
}

/* For ==, <= and >=, whose ranges start or end at the constant. */
static Range inclusive_range(IrCondition condition, uint64_t constant, uint64_t all) {
    uint64_t least = !ir_is_unsigned_condition(condition) ? all / 2 + 1 : 0;
    if (condition == IR_EQ)
        return (Range){constant, 0};
    if (condition == IR_LE || condition == IR_ULE)
        return (Range){least, (constant - least) & all};
    return (Range){constant, (least - 1 - constant) & all};
}

bool test_passing_range(const IrFunction *function, Test test, Range *range) {
    const IrInst *constant = &function->insts[test.b];
    if (constant->op != IR_CONSTANT || !ir_is_integer(constant->type))
        return false;
    uint64_t all = all_bits(constant->type);
    bool is_inclusive = ir_condition_holds(test.condition, 0, 0);
    IrCondition inclusive =
        is_inclusive ? test.condition : ir_negate_condition(test.condition, constant->type);
    *range = inclusive_range(inclusive, constant->bits & all, all);
    if (range->length == all)
        return false;
    if (!is_inclusive)
        *range = range_complement(*range, all);
    return true;
}

static bool is_within(Range inner, Range outer, uint64_t all) {
    uint64_t start = (inner.low - outer.low) & all;
    return start <= outer.length && inner.length <= outer.length - start;
}

static Verdict evaluate_range(Range known, Range asked, uint64_t all) {
    if (is_within(known, asked, all))
        return VERDICT_TRUE;
    return is_within(known, range_complement(asked, all), all) ? VERDICT_FALSE : VERDICT_UNKNOWN;
}

static Verdict verdict_of(bool holds) {
    return holds ? VERDICT_TRUE : VERDICT_FALSE;
}

static bool is_never_null(const IrInst *inst) {
    return inst->op == IR_SLOT || (inst->op == IR_SYMBOL && inst->symbol->linkage != IR_WEAK &&
                                   !inst->symbol->is_label && !inst->addend);
}

Verdict test_evaluate(const IrFunction *function, Test asked) {
    const IrInst *left = &function->insts[asked.a];
    const IrInst *right = &function->insts[asked.b];
    if (!ir_is_integer(left->type))
        return VERDICT_UNKNOWN;
    if (asked.a == asked.b)
        return verdict_of(ir_condition_holds(asked.condition, 0, 0));
    if (right->op != IR_CONSTANT)
        return VERDICT_UNKNOWN;
    Range range;
    if (left->op == IR_CONSTANT || !test_passing_range(function, asked, &range))
        return verdict_of(ir_condition_holds(
            asked.condition, left->op == IR_CONSTANT ? left->bits : 0, right->bits));
    uint64_t all = all_bits(left->type);
    if (is_never_null(left))
        return evaluate_range((Range){1, all - 1}, range, all);
    uint64_t bits = possible_bits(function, asked.a);
    if (ir_is_equality(asked.condition) && (right->bits & all & ~bits))
        return verdict_of(asked.condition == IR_NE);
    return evaluate_range((Range){0, bits}, range, all);
}

/* Two integers are equal, or else less or greater as signed, and less or greater as unsigned. Of
 * those five outcomes, this gives the set in which the condition holds.
 */
static unsigned outcomes(IrCondition condition) {
    static const int64_t examples[][2] = {{0, 0}, {0, 1}, {1, 0}, {-1, 0}, {0, -1}};
    unsigned set = 0;
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        set |= (unsigned)ir_condition_holds(condition, examples[i][0], examples[i][1]) << i;
    return set;
}

Verdict test_evaluate_given(const IrFunction *function, Test known, Test asked) {
    IrType type = ir_type(function, asked.a);
    if (!ir_is_integer(type))
        return VERDICT_UNKNOWN;
    const IrInst *sum = &function->insts[asked.a];
    bool is_offset = sum->op == IR_ADD && sum->a == known.a && ir_is_constant(function, sum->b);
    Range known_range;
    Range asked_range;
    if ((known.a == asked.a || is_offset) && test_passing_range(function, known, &known_range) &&
        test_passing_range(function, asked, &asked_range)) {
        known_range.low += is_offset ? function->insts[sum->b].bits : 0;
        return evaluate_range(known_range, asked_range, all_bits(type));
    }
    if (known.a != asked.a)
        known = (Test){ir_swap_condition(known.condition), known.b, known.a};
    if (known.a != asked.a || known.b != asked.b)
        return VERDICT_UNKNOWN;
    unsigned possible = outcomes(known.condition);
    unsigned passing = possible & outcomes(asked.condition);
    return passing == possible ? VERDICT_TRUE : passing ? VERDICT_UNKNOWN : VERDICT_FALSE;
}

uint32_t switch_successor(const IrInst *terminator, int64_t value) {
    const IrCase *cases = terminator->cases->items;
    for (uint32_t low = 0, high = terminator->cases->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (value < cases[middle].low)
            high = middle;
        else if (value > cases[middle].high)
            low = middle + 1;
        else
            return cases[middle].successor;
    }
    return 0;
}
