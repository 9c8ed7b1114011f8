/* Reasoning about comparisons: what a branch has shown, and what that says of another. */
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

/* The conditions that allow equality run from or to the constant. The others are their opposites.
 */
static Span inclusive_span(IrCondition condition, uint64_t constant, uint64_t all) {
    uint64_t least = !ir_is_unsigned_condition(condition) ? all / 2 + 1 : 0;
    if (condition == IR_EQ)
        return (Span){constant, 0};
    if (condition == IR_LE || condition == IR_ULE)
        return (Span){least, (constant - least) & all};
    return (Span){constant, (least - 1 - constant) & all};
}

bool passing_span(const IrFunction *function, Test test, Span *span) {
    const IrInst *constant = &function->insts[test.b];
    if (constant->op != IR_CONSTANT || !ir_is_integer(constant->type))
        return false;
    uint64_t all = all_bits(constant->type);
    bool is_inclusive = ir_condition_holds(test.condition, 0, 0);
    *span = inclusive_span(test.condition ^ !is_inclusive, constant->bits & all, all);
    if (span->extra == all)
        return false;
    if (!is_inclusive)
        *span = complement(*span, all);
    return true;
}

static bool is_within(Span inner, Span outer, uint64_t all) {
    uint64_t start = (inner.low - outer.low) & all;
    return start <= outer.extra && inner.extra <= outer.extra - start;
}

static Verdict judge_span(Span known, Span asked, uint64_t all) {
    if (is_within(known, asked, all))
        return VERDICT_TRUE;
    return is_within(known, complement(asked, all), all) ? VERDICT_FALSE : VERDICT_UNKNOWN;
}

static bool is_never_null(const IrInst *inst) {
    return inst->op == IR_SLOT || (inst->op == IR_SYMBOL && inst->symbol->linkage != IR_WEAK &&
                                   !inst->symbol->is_label && !inst->addend);
}

Verdict judge_alone(const IrFunction *function, Test asked) {
    const IrInst *left = &function->insts[asked.a];
    const IrInst *right = &function->insts[asked.b];
    if (!ir_is_integer(left->type))
        return VERDICT_UNKNOWN;
    if (asked.a == asked.b)
        return ir_condition_holds(asked.condition, 0, 0);
    if (right->op != IR_CONSTANT)
        return VERDICT_UNKNOWN;
    Span span;
    if (left->op == IR_CONSTANT || !passing_span(function, asked, &span))
        return ir_condition_holds(asked.condition, left->op == IR_CONSTANT ? left->bits : 0,
                                  right->bits);
    uint64_t all = all_bits(left->type);
    if (is_never_null(left))
        return judge_span((Span){1, all - 1}, span, all);
    uint64_t bits = possible_bits(function, asked.a);
    if (ir_is_equality(asked.condition) && (right->bits & all & ~bits))
        return asked.condition == IR_NE;
    return judge_span((Span){0, bits}, span, all);
}

/* Two integers stand in one of five ways: equal, or less or greater both as signed and as unsigned.
 */
static unsigned outcomes(IrCondition condition) {
    static const int64_t examples[][2] = {{0, 0}, {0, 1}, {1, 0}, {-1, 0}, {0, -1}};
    unsigned set = 0;
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        set |= (unsigned)ir_condition_holds(condition, examples[i][0], examples[i][1]) << i;
    return set;
}

Verdict judge_given(const IrFunction *function, Test known, Test asked) {
    IrType type = ir_type(function, asked.a);
    if (!ir_is_integer(type))
        return VERDICT_UNKNOWN;
    const IrInst *sum = &function->insts[asked.a];
    bool is_offset = sum->op == IR_ADD && sum->a == known.a && ir_is_constant(function, sum->b);
    Span known_span;
    Span asked_span;
    if ((known.a == asked.a || is_offset) && passing_span(function, known, &known_span) &&
        passing_span(function, asked, &asked_span)) {
        known_span.low += is_offset ? function->insts[sum->b].bits : 0;
        return judge_span(known_span, asked_span, all_bits(type));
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
