/* Simplifies the control-flow graph: skips blocks that only jump, drops branches that make no
 * difference, and merges a block into its only predecessor when it is that one's only successor.
 */
#include "opt/scalar/scalar.h"

static bool only_jumps(const IrFunction *function, const IrBlock *block) {
    return function->insts[block->first].op == IR_JUMP && !block->label &&
           ir_successor(block, 0) != block;
}

static bool skip_if_empty(IrFunction *function, IrBlock *block) {
    if (!only_jumps(function, block) || !block->predecessors.count)
        return false;
    note_skipped_block(function, block);
    while (block->predecessors.count) {
        IrEdge edge = VECTOR_LAST(block->predecessors);
        redirect_like(function, edge.block, edge.index, block->successors.items[0]);
    }
    ir_remove_successors(function, block);
    return true;
}

/* In `return a ? b : c ? d : e`, one join only feeds the next. Without it, each arm can have a
 * return of its own. The return has other ways in, so nothing else can be using the phi.
 */
static bool skip_if_before_return(IrFunction *function, IrBlock *block) {
    IrValue phi = block->first;
    if (function->insts[phi].op != IR_PHI || function->places[phi].next != block->last ||
        function->insts[block->last].op != IR_JUMP || block->label || !block->successors.count)
        return false;
    IrEdge onward = block->successors.items[0];
    if (onward.block->predecessors.count < 2 || !only_returns(function, onward.block) ||
        returned_from(function, onward.block, onward.index) != phi)
        return false;
    if (function->notes)
        ir_notes_add_at_start(function, onward.block,
                              ir_notes_blur(function, ir_notes_take(function, block->last)));
    while (block->predecessors.count) {
        IrEdge edge = VECTOR_LAST(block->predecessors);
        IrValue input = function->insts[phi].inputs[block->predecessors.count - 1];
        ir_redirect_edge(function, edge.block, edge.index, onward.block);
        IrInst *merged = &function->insts[onward.block->first];
        merged->inputs[merged->count - 1] = input;
    }
    ir_remove_successors(function, block);
    return true;
}

static bool drop_needless_branch(IrFunction *function, IrBlock *block) {
    if (function->insts[block->last].op != IR_BRANCH || block->successors.count != 2)
        return false;
    const IrEdge *edges = block->successors.items;
    bool first_is_never_taken = function->insts[edges[0].block->first].op == IR_UNREACHABLE;
    if (!first_is_never_taken && function->insts[edges[1].block->first].op != IR_UNREACHABLE &&
        !edges_are_alike(function, edges[0], edges[1]))
        return false;
    if (edges[0].block == edges[1].block)
        note_merged_edges(function, block);
    ir_keep_successor(function, block, first_is_never_taken);
    return true;
}

static bool absorb_successor(IrFunction *function, IrBlock *block, bool *replaced_phis) {
    if (function->insts[block->last].op != IR_JUMP || !block->successors.count)
        return false;
    IrBlock *next = ir_successor(block, 0);
    if (next->predecessors.count != 1 || next == block)
        return false;
    IR_EACH_PHI (phi, function, next) {
        replace_value(function, phi, function->insts[phi].inputs[0]);
        *replaced_phis = true;
    }
    delete_value(function, block->last);
    ir_remove_successors(function, block);
    IR_EACH_INST (value, function, next)
        ir_insert(function, block, IR_NONE, value);
    next->first = next->last = IR_NONE;
    ir_move_successors(next, block);
    return true;
}

/* A block that has been skipped or absorbed has no edges left. */
static void drop_unused_blocks(IrFunction *function) {
    uint32_t count = 0;
    IR_EACH_BLOCK (block, function) {
        block->index = count;
        block->is_placed = count == 0 || block->predecessors.count;
        if (block->is_placed)
            function->layout.items[count++] = block;
    }
    function->layout.count = count;
}

bool simplify_cfg(Pass *pass) {
    IrFunction *function = pass->function;
    bool changed = !(pass->facts & FACT_FLOW) && ir_remove_unreachable(function);
    bool replaced_phis = false;
    /* Going backward, the edges into a chain of empty blocks move only once. */
    for (uint32_t index = function->layout.count; index-- > 0;) {
        changed |= drop_needless_branch(function, function->layout.items[index]);
        changed |= skip_if_empty(function, function->layout.items[index]) ||
                   skip_if_before_return(function, function->layout.items[index]);
    }
    IR_EACH_BLOCK (block, function)
        while (absorb_successor(function, block, &replaced_phis))
            changed = true;
    if (changed) {
        drop_unused_blocks(function);
        pass_forget_flow(pass);
    }
    if (replaced_phis)
        resolve_all_operands(function);
    return changed;
}
