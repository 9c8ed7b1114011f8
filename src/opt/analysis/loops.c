/* The shape of a loop: how it is entered and left, and what it holds. */
#include "opt/analysis/analysis.h"

uint32_t loop_entry_edge(const IrLoop *loop) {
    uint32_t index = 0;
    while (ir_loop_contains(loop, ir_predecessor(loop->header, index)))
        index++;
    return index;
}

int loop_staying_successor(const IrLoop *loop, const IrBlock *block) {
    if (block->successors.count != 2)
        return -1;
    int staying = ir_loop_contains(loop, ir_successor(block, 1));
    return ir_loop_contains(loop, ir_successor(block, !staying)) ? -1 : staying;
}

bool loop_is_rotated(const IrLoop *loop) {
    VECTOR_EACH (edge, loop->header->predecessors)
        if (ir_loop_contains(loop, edge->block) && loop_staying_successor(loop, edge->block) < 0)
            return false;
    return true;
}

/* It is the nearest common dominator of the blocks that leave the loop or jump backward. */
const IrBlock *loop_last_sure_block(const Pass *pass, const IrLoop *loop) {
    const IrDominators *tree = &pass->flow.dominators;
    const IrBlock *sure = NULL;
    LOOP_EACH_BLOCK (block, pass->function, loop) {
        VECTOR_EACH (edge, block->successors) {
            if (edge->block->index > block->index && ir_loop_contains(loop, edge->block))
                continue;
            if (!sure)
                sure = block;
            while (!ir_dominates(tree, sure, block))
                sure = tree->parent[sure->id];
        }
    }
    return sure;
}

static bool has_call_above(const IrFunction *function, const IrLoop *loop, float frequency) {
    LOOP_EACH_BLOCK (block, function, loop)
        if (block->frequency > frequency)
            IR_EACH_INST (value, function, block)
                if (function->insts[value].op == IR_CALL)
                    return true;
    return false;
}

bool loop_has_call(const IrFunction *function, const IrLoop *loop) {
    return has_call_above(function, loop, -1);
}

bool loop_has_hot_call(const IrFunction *function, const IrLoop *loop) {
    return has_call_above(function, loop, loop->header->frequency / 4);
}
