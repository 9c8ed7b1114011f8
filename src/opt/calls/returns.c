/* Return duplication: gives some paths a return of their own, instead of a jump to a shared one.
 * The back end can then make a tail call, or leave a path without a frame (shrink-wrapping).
 *
 *     if (p) r = f(p); else r = 0;          if (p) return f(p);
 *     return r;                             return 0;
 */
#include "opt/calls/calls.h"

static bool ends_in_call(const IrFunction *function, const IrBlock *block, IrValue returned) {
    IrValue last = function->places[block->last].previous;
    return block->successors.count == 1 && function->insts[last].op == IR_CALL &&
           (!returned || returned == last);
}

/* By block index, whether a call may have been made by its end. Back edges are not followed. */
static bool *find_calls_made(Pass *pass) {
    const IrFunction *function = pass->function;
    bool *has_called = ARENA_ARRAY(pass->arena, bool, function->layout.count);
    IR_EACH_BLOCK (block, function) {
        bool called = block->loop != NULL;
        VECTOR_EACH (edge, block->predecessors)
            called |= has_called[edge->block->index];
        for (IrValue value = block->first; value && !called; value = function->places[value].next)
            called = function->insts[value].op == IR_CALL;
        has_called[block->index] = called;
    }
    return has_called;
}

static void duplicate_return(IrFunction *function, IrBlock *shared, uint32_t predecessor) {
    IrEdge edge = shared->predecessors.items[predecessor];
    IrValue returned = returned_from(function, shared, predecessor);
    IrBlock *block = edge.block;
    if (block->successors.count > 1) {
        block = ir_split_edge(function, block, edge.index);
        ir_place_block(function, block);
    }
    note_copied_return(function, shared, predecessor, block);
    ir_remove_successors(function, block);
    function->insts[block->last] = (IrInst){.op = IR_RETURN, .a = returned};
}

/* Going backward, a block that gets its own return may turn out to be a shared one too. */
bool duplicate_returns(Pass *pass) {
    IrFunction *function = pass->function;
    const bool *has_called = find_calls_made(pass);
    bool changed = false;
    for (uint32_t index = function->layout.count; index-- > 0;) {
        IrBlock *shared = function->layout.items[index];
        if (!only_returns(function, shared) || shared->predecessors.count < 2)
            continue;
        for (uint32_t i = shared->predecessors.count; i-- > 0;) {
            const IrBlock *from = ir_predecessor(shared, i);
            bool saves_frame =
                has_called[index] && !has_called[from->index] && !pass->optimizer->options.small;
            if (function->insts[from->last].op != IR_JUMP_INDIRECT &&
                (saves_frame || ends_in_call(function, from, returned_from(function, shared, i)))) {
                duplicate_return(function, shared, i);
                changed = true;
            }
        }
    }
    if (changed) {
        ir_remove_unreachable(function);
        pass_forget_flow(pass);
    }
    return changed;
}
