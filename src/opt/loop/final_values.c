/* Final value replacement, and loop deletion. If a counted loop has no effect, and hands only
 * induction variables from one iteration to the next, then just its last iteration matters.
 *
 *     do x += 3; while (++i < n);           x += 3 * (i + 1 < n ? n - i : 1);
 *
 * So the variables start at their last values, and the back edge goes. Inner loops go first, and
 * what replaces one may be the step of the loop around it.
 */
#include "opt/loop/loop.h"

/* Whether the loop is sure to end, after the very count that loop_count_back_edges gives. */
static bool has_exact_count(IrFunction *function, const IrLoop *loop) {
    LatchTest test;
    if (loop->header->predecessors.count != 2 ||
        !loop_find_latch_test(function, loop, !loop_entry_edge(loop), &test))
        return false;
    int64_t step = function->insts[test.variable.step].bits;
    if (!step || !ir_condition_holds(test.condition, step<0, step> 0))
        return false;
    bool stops_at_bound = (step == 1 || step == -1) && !ir_condition_holds(test.condition, 0, 0);
    return stops_at_bound ||
           ((function->insts[test.variable.next].flags & IR_NO_WRAP) &&
            !ir_is_equality(test.condition) && !ir_is_unsigned_condition(test.condition));
}

static bool has_only_induction_variables(const IrFunction *function, const IrLoop *loop) {
    InductionVariable variable;
    IR_EACH_PHI (phi, function, loop->header)
        if (!loop_match_variable(function, loop, !loop_entry_edge(loop), phi, &variable))
            return false;
    return true;
}

/* Whether each iteration just computes values, and is sure to reach the latch. */
static bool is_idle(IrFunction *function, const IrLoop *loop, const IrBlock *latch) {
    LOOP_EACH_BLOCK (block, function, loop) {
        IR_EACH_INST (value, function, block)
            if (value != block->last && ir_has_effect(&function->insts[value]))
                return false;
        VECTOR_EACH (edge, block->successors) {
            const IrBlock *next = edge->block;
            if (!ir_loop_contains(loop, next)
                    ? block != latch
                    : next->index <= block->index &&
                          !(ir_is_loop_header(next) && ir_loop_contains(next->loop, block) &&
                            has_exact_count(function, next->loop)))
                return false;
        }
    }
    return true;
}

/* Moves the arithmetic ahead of a loop out of its parent too, where it does not depend on that. */
static void hoist_preheader(IrFunction *function, IrBlock *preheader, const IrLoop *parent) {
    IrBlock *outer = loop_preheader(parent);
    IR_EACH_INST (value, function, preheader) {
        IrInst *inst = &function->insts[value];
        bool can_move = is_pure(inst) && !may_trap(function, inst) && !may_raise(function, inst);
        IR_EACH_OPERAND (operand, inst)
            can_move = can_move && loop_is_invariant(function, parent, *operand);
        if (!can_move)
            continue;
        inst->flags &= ~IR_NO_WRAP;
        ir_unlink(function, value);
        ir_insert(function, outer, outer->last, value);
    }
}

/* Both of a variable's values are rewritten in place, each as its start plus a gain. */
static void start_at_last_iteration(const LoopAnalysis *analysis, IrValue count) {
    IrFunction *function = analysis->function;
    const IrLoop *loop = analysis->loop;
    IrBuilder builder = loop_preheader_builder(function, loop);
    IR_EACH_PHI (phi, function, loop->header) {
        InductionVariable variable;
        loop_match_variable(function, loop, analysis->back_edge, phi, &variable);
        IrInst sum = {.op = IR_ADD, .type = ir_type(function, phi), .a = variable.start};
        sum.b =
            ir_binary(&builder, IR_MUL, ir_reinterpret(&builder, count, sum.type), variable.step);
        IrValue whole_gain = ir_binary(&builder, IR_ADD, sum.b, variable.step);
        function->insts[phi] = sum;
        sum.b = whole_gain;
        function->insts[variable.next] = sum;
    }
}

static bool replace_loop(Pass *pass, const IrLoop *loop) {
    IrFunction *function = pass->function;
    if (loop->header->predecessors.count != 2)
        return false;
    uint32_t entry_edge = loop_entry_edge(loop);
    IrEdge back = loop->header->predecessors.items[!entry_edge];
    LoopAnalysis analysis = {pass, function, loop, entry_edge, !entry_edge, .latch = back.block};
    BackEdgeCount repeats;
    if (loop_staying_successor(loop, back.block) < 0 || back.block->loop != loop ||
        !has_only_induction_variables(function, loop) || !is_idle(function, loop, back.block) ||
        !loop_count_back_edges(&analysis, &repeats))
        return false;
    IrBuilder builder = loop_preheader_builder(function, loop);
    note_skipped_iterations(function, loop, builder.block);
    start_at_last_iteration(&analysis, ir_select(&builder, repeats.is_valid, repeats.count,
                                                 ir_constant(function, IR_I64, 0)));
    ir_keep_successor(function, back.block, !back.index);
    if (loop->parent)
        hoist_preheader(function, builder.block, loop->parent);
    return true;
}

bool replace_final_values(Pass *pass) {
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops)
        changed |= replace_loop(pass, *loop);
    if (changed)
        pass_forget_flow(pass);
    return changed;
}
