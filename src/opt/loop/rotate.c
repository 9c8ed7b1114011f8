/* Loop rotation: the test at the top of a loop is copied to its entry, and the loop then tests at
 * the bottom. The copy often folds away, and since the body is sure to run, what it does on every
 * iteration may be done once before it.
 *
 *     while (i < n)                         if (i < n)
 *         body;                                 do body; while (i < n);
 */
#include "opt/loop/loop.h"

enum { LARGEST_COPIED_TEST = 12, MOST_COPIED_BLOCKS = 3 };

/* The successor that stays in the loop, if the block is a small test for leaving it; else -1. */
static int small_exit_test(const IrFunction *function, const IrLoop *loop, const IrBlock *block) {
    if (function->insts[block->last].op != IR_BRANCH || block->loop != loop ||
        duplication_size(function, block, LARGEST_COPIED_TEST) > LARGEST_COPIED_TEST)
        return -1;
    int staying = loop_staying_successor(loop, block);
    return staying >= 0 && !ir_is_loop_header(ir_successor(block, staying)) ? staying : -1;
}

/* A loop's later tests are copied too while they precede all of its side effects. */
static bool has_effects(const IrFunction *function, const IrBlock *block) {
    IR_EACH_INST (value, function, block)
        if (value != block->last && ir_has_effect(&function->insts[value]))
            return true;
    return false;
}

bool rotate_loops(Pass *pass) {
    IrFunction *function = pass->function;
    Duplicator duplicator = {.pass = pass};
    if (pass->optimizer->options.small)
        return false;
    VECTOR_EACH (entry, pass->flow.loops) {
        const IrLoop *loop = *entry;
        if (loop_is_rotated(loop))
            continue;
        IrEdge into = {loop->header, loop_entry_edge(loop)};
        uint32_t outside = loop_preheader(loop)->index;
        for (int copied = 0; copied < MOST_COPIED_BLOCKS; copied++) {
            int staying = small_exit_test(function, loop, into.block);
            if (staying < 0 || (copied && has_effects(function, into.block)))
                break;
            IrBlock *copy = duplicate_for(&duplicator, into.block, into.index, ALL_SUCCESSORS);
            copy->index = outside;
            into = copy->successors.items[staying];
        }
    }
    return finish_duplicating(&duplicator);
}
