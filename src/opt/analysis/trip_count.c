/* Trip counts: how often a loop runs, from the test at its latch. */
#include "opt/analysis/analysis.h"

/* The variable that `value` is the phi or the next value of. */
static bool find_variable(const IrFunction *function, const IrLoop *loop, uint32_t back_edge,
                          IrValue value, InductionVariable *variable) {
    const IrInst *inst = &function->insts[value];
    if (inst->op != IR_ADD)
        return loop_match_variable(function, loop, back_edge, value, variable);
    return (loop_match_variable(function, loop, back_edge, inst->a, variable) ||
            loop_match_variable(function, loop, back_edge, inst->b, variable)) &&
           variable->next == value;
}

static bool find_test(IrFunction *function, const IrLoop *loop, uint32_t back_edge,
                      LatchTest *test) {
    Test staying;
    if (!test_on_edge(function, loop->header->predecessors.items[back_edge], &staying))
        return false;
    if (loop_is_invariant(function, loop, staying.a))
        staying = (Test){ir_swap_condition(staying.condition), staying.b, staying.a};
    *test = (LatchTest){.tested = staying.a, .condition = staying.condition, .bound = staying.b};
    return loop_is_invariant(function, loop, test->bound) &&
           find_variable(function, loop, back_edge, test->tested, &test->variable);
}

bool loop_find_latch_test(IrFunction *function, const IrLoop *loop, uint32_t back_edge,
                          LatchTest *test) {
    return find_test(function, loop, back_edge, test) &&
           ir_is_constant(function, test->variable.step);
}

/* Running the test is simpler than solving it, and is right even if the variable wraps around. */
uint32_t loop_constant_trip_count(IrFunction *function, const IrLoop *loop, uint32_t most) {
    LatchTest test;
    if (loop->header->predecessors.count != 2 ||
        !loop_find_latch_test(function, loop, !loop_entry_edge(loop), &test) ||
        !ir_is_constant(function, test.variable.start) || !ir_is_constant(function, test.bound))
        return 0;
    uint64_t step = function->insts[test.variable.step].bits;
    uint64_t tested = function->insts[test.variable.start].bits;
    if (test.tested == test.variable.next)
        tested += step;
    for (uint32_t count = 1; count <= most; count++, tested += step) {
        int64_t bits = ir_type(function, test.bound) == IR_I32 ? (int32_t)tested : (int64_t)tested;
        if (!ir_condition_holds(test.condition, bits, function->insts[test.bound].bits))
            return count;
    }
    return 0;
}

/* The count is the distance to the first value that fails, in steps. It is exact unless the
 * variable wraps around.
 */
bool loop_count_back_edges(LoopAnalysis *analysis, BackEdgeCount *repeats) {
    IrFunction *function = analysis->function;
    LatchTest test;
    if (!find_test(function, analysis->loop, analysis->back_edge, &test))
        return false;
    if (test.variable.step == analysis->unit)
        test.variable.step = ir_constant(function, ir_type(function, test.bound), 1);
    if (!ir_is_constant(function, test.variable.step))
        return false;
    repeats->test = test;
    int64_t step = function->insts[test.variable.step].bits;
    bool counts_down = step < 0;
    uint64_t step_size = counts_down ? -(uint64_t)step : (uint64_t)step;
    bool nears_bound = ir_condition_holds(test.condition, counts_down, !counts_down);
    if (!step_size || step_size > INT16_MAX || !nears_bound)
        return false;

    IrValue first = test.variable.start;
    if (test.tested == test.variable.next)
        first = loop_precompute(analysis, IR_ADD, first, test.variable.step);
    IrBuilder builder = loop_preheader_builder(function, analysis->loop);
    repeats->is_valid = ir_compare(&builder, test.condition, first, test.bound);
    IrValue distance = counts_down ? ir_binary(&builder, IR_SUB, first, test.bound)
                                   : ir_binary(&builder, IR_SUB, test.bound, first);
    if (ir_type(function, distance) == IR_I32)
        distance = ir_extend(&builder, IR_I64, IR_U32, distance);
    if (!ir_is_equality(test.condition))
        distance = ir_immediate(&builder, IR_ADD, distance,
                                (int64_t)step_size - !ir_condition_holds(test.condition, 0, 0));
    IrValue divisor = ir_constant(function, IR_I64, (int64_t)step_size);
    repeats->count = ir_divide_by_constant(
        &builder, (IrInst){.op = IR_UDIV, .type = IR_I64, .a = distance, .b = divisor});
    return true;
}
