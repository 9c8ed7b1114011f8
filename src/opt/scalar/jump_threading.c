/* Jump threading: where the way into a small block settles the branch at its end, that predecessor
 * gets a copy of the block that goes straight on. This is what makes an inlined function's result,
 * or a flag that is set and then tested, cost nothing.
 *
 *     found = 0; if (p) found = 1;          if (p)
 *     if (found) use(p);                        use(p);
 *
 * Loop headers are left alone, since a way round one would give its loop a second entry.
 */
#include "opt/scalar/scalar.h"

enum {
    LARGEST_COPIED_BLOCK = 8,
    MOST_COPIED_PER_BLOCK = 48,
    EXPRESSION_DEPTH = 3,
    BRANCHES_SEARCHED = 6,
    UNSETTLED = -1
};

static const float LIKELY_SHARE = 0.25F;

/* What a value in the block is known to be, coming from one predecessor; or IR_NONE. */
static IrValue value_from(IrFunction *function, const IrBlock *block, uint32_t predecessor,
                          IrValue value, int depth) {
    if (!value || is_leaf(function, value) || function->places[value].block != block->id)
        return value;
    IrInst inst = function->insts[value];
    if (inst.op == IR_PHI) {
        IrValue input = inst.inputs[predecessor];
        return is_leaf(function, input) || function->places[input].block != block->id ? input
                                                                                      : IR_NONE;
    }
    if (!depth || !ir_has_trait(&inst, IR_PURE) || inst.op == IR_INTRINSIC)
        return IR_NONE;
    IR_EACH_OPERAND (operand, &inst) {
        *operand = value_from(function, block, predecessor, *operand, depth - 1);
        if (!*operand)
            return IR_NONE;
    }
    return ir_fold(function, &inst);
}

/* Asks the branches that lead to an edge, for as long as there is only one way back. How a value
 * was computed is not asked: a block that was copied no longer tells all that its values may be.
 */
static Verdict evaluate_on_edge(IrFunction *function, IrEdge from, Test asked) {
    Verdict verdict = is_leaf(function, asked.a) ? test_evaluate(function, asked) : VERDICT_UNKNOWN;
    for (int i = 0; verdict == VERDICT_UNKNOWN && i < BRANCHES_SEARCHED; i++) {
        Test known;
        if (test_on_edge(function, from, &known))
            verdict = test_evaluate_given(function, known, asked);
        if (from.block->predecessors.count != 1)
            break;
        from = from.block->predecessors.items[0];
    }
    return verdict;
}

/* A block that only merges values for the next one's branch is in the way of threading that. */
static bool passes_on_constant(IrFunction *function, const IrBlock *block, uint32_t predecessor) {
    IrEdge onward = block->successors.items[0];
    const IrInst *terminator = &function->insts[onward.block->last];
    if (terminator->op != IR_BRANCH || ir_is_loop_header(onward.block) ||
        duplication_size(function, block, 0) > 0)
        return false;
    IrValue tested = test_of(function, terminator->a).a;
    if (function->insts[tested].op != IR_PHI || function->places[tested].block != onward.block->id)
        return false;
    IrValue input = function->insts[tested].inputs[onward.index];
    return function->insts[input].op == IR_PHI && function->places[input].block == block->id &&
           ir_is_constant(function, function->insts[input].inputs[predecessor]);
}

static int settled_successor(IrFunction *function, const IrBlock *block, uint32_t predecessor) {
    IrInst terminator = function->insts[block->last];
    if (terminator.op == IR_JUMP)
        return passes_on_constant(function, block, predecessor) ? 0 : UNSETTLED;
    if (terminator.op == IR_SWITCH) {
        IrValue value = value_from(function, block, predecessor, terminator.a, EXPRESSION_DEPTH);
        return ir_is_constant(function, value)
                   ? (int)switch_successor(&terminator, function->insts[value].bits)
                   : UNSETTLED;
    }
    if (terminator.op != IR_BRANCH)
        return UNSETTLED;
    Test test = test_of(function, terminator.a);
    test.a = value_from(function, block, predecessor, test.a, EXPRESSION_DEPTH);
    test.b = value_from(function, block, predecessor, test.b, EXPRESSION_DEPTH);
    Verdict verdict = test.a && test.b
                          ? evaluate_on_edge(function, block->predecessors.items[predecessor], test)
                          : VERDICT_UNKNOWN;
    return verdict == VERDICT_UNKNOWN ? UNSETTLED : verdict == VERDICT_FALSE;
}

/* Whether the way in settles the branch just after the block's own. Then the block is copied whole,
 * which makes the next one a join that can be threaded.
 */
static bool settles_next_branch(IrFunction *function, const IrBlock *block, uint32_t predecessor,
                                uint32_t limit) {
    IrEdge from = block->predecessors.items[predecessor];
    if (function->insts[block->last].op != IR_BRANCH ||
        from.block->frequency < LIKELY_SHARE * block->frequency)
        return false;
    VECTOR_EACH (edge, block->successors) {
        const IrBlock *next = edge->block;
        if (function->insts[next->last].op != IR_BRANCH || ir_is_loop_header(next) ||
            next->loop != block->loop)
            continue;
        Test test = test_of(function, function->insts[next->last].a);
        test.a = value_from(function, block, predecessor, test.a, 0);
        test.b = value_from(function, block, predecessor, test.b, 0);
        if (test.a && test.b && evaluate_on_edge(function, from, test) != VERDICT_UNKNOWN &&
            duplication_size(function, next, limit) <= limit)
            return true;
    }
    return false;
}

bool thread_jumps(Pass *pass) {
    IrFunction *function = pass->function;
    Duplicator duplicator = {.pass = pass};
    uint32_t limit = pass->optimizer->options.small ? 1 : LARGEST_COPIED_BLOCK;
    for (uint32_t index = 0, count = function->layout.count; index < count; index++) {
        IrBlock *block = function->layout.items[index];
        if (block->predecessors.count < 2 || ir_is_loop_header(block))
            continue;
        uint32_t size = duplication_size(function, block, limit);
        uint32_t copied = 0;
        for (uint32_t i = block->predecessors.count;
             size <= limit && copied < MOST_COPIED_PER_BLOCK && i-- > 0;) {
            int successor = settled_successor(function, block, i);
            bool looks_ahead = successor == UNSETTLED && block->loop && size <= limit / 2 &&
                               block->predecessors.count > 1;
            if (successor != UNSETTLED ||
                (looks_ahead && settles_next_branch(function, block, i, limit))) {
                duplicate_for(&duplicator, block, i,
                              successor == UNSETTLED ? ALL_SUCCESSORS : successor);
                copied += size - MIN(size, 1);
            }
        }
        if (!block->predecessors.count)
            ir_remove_successors(function, block);
    }
    if (duplicator.variables.count)
        ir_remove_unreachable(function);
    return finish_duplicating(&duplicator);
}
