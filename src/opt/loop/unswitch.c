/* Loop unswitching: a test that is the same on every iteration is made once, and chooses between
 * two copies of the loop. Each is simpler, and may now suit the vectorizer.
 *
 *     for (...)                             if (add) for (...) a[i] += b[i];
 *         if (add) a[i] += b[i];            else     for (...) a[i] = b[i];
 *         else a[i] = b[i];
 *
 * Runs after `hoist`, which has moved the test's operands out. Leaves variables.
 */
#include "opt/loop/loop.h"

enum { LARGEST_LOOP = 160, MOST_GROWTH = 1600 };

/* The invariant condition that is tested most often, if most iterations do. */
static IrValue choose_condition(const IrFunction *function, const IrLoop *loop) {
    IrValue condition = IR_NONE;
    float frequency = loop->header->frequency / 3;
    LOOP_EACH_BLOCK (block, function, loop) {
        const IrInst *branch = &function->insts[block->last];
        if (branch->op == IR_BRANCH && block->frequency > frequency &&
            loop_is_invariant(function, loop, branch->a)) {
            condition = branch->a;
            frequency = block->frequency;
        }
    }
    return condition;
}

static void unswitch(Duplicator *duplicator, const IrLoop *loop, IrValue condition) {
    IrFunction *function = duplicator->pass->function;
    IrBlock *preheader = loop_preheader(loop);
    IrEdge entry = preheader->successors.items[0];
    function->insts[preheader->last] = (IrInst){.op = IR_BRANCH, .a = condition};
    ir_add_edge(function, preheader, loop->header);
    redirect_like(function, preheader, 1, entry);
    IrBlock **copies = duplicate_loop(duplicator, loop, (IrEdge){preheader, 1}, COPY_AS_LOOP);
    LOOP_EACH_BLOCK (block, function, loop) {
        const IrInst *branch = &function->insts[block->last];
        if (branch->op == IR_BRANCH && branch->a == condition) {
            preheader->weights = preheader->weights ?: block->weights;
            ir_keep_successor(function, block, 0);
            ir_keep_successor(function, copies[block->index - loop->first], 1);
        }
    }
}

bool unswitch_loops(Pass *pass) {
    IrFunction *function = pass->function;
    Duplicator duplicator = {.pass = pass};
    uint32_t growth = 0;
    VECTOR_EACH (entry, pass->flow.loops) {
        const IrLoop *loop = *entry;
        IrValue condition = loop->is_innermost ? choose_condition(function, loop) : IR_NONE;
        if (!condition || growth > MOST_GROWTH || pass->optimizer->options.small ||
            loop_has_hot_call(function, loop))
            continue;
        if (function->profile.is_known && !ir_is_hot(function, loop->header))
            continue;
        uint32_t size = loop_duplication_size(function, loop, LARGEST_LOOP);
        if (size > LARGEST_LOOP)
            continue;
        growth += size;
        unswitch(&duplicator, loop, condition);
    }
    if (duplicator.variables.count)
        ir_remove_unreachable(function);
    return finish_duplicating(&duplicator);
}
