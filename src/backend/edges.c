/* Makes the flow graph ready for the register allocator. */
#include "backend/backend.h"

void backend_split_critical_edges(IrFunction *function) {
    for (uint32_t index = function->layout.count; index-- > 0;) {
        IrBlock *block = function->layout.items[index];
        for (uint32_t i = 0; block->successors.count > 1 && i < block->successors.count; i++) {
            const IrBlock *target = ir_successor(block, i);
            if (target->predecessors.count > 1 || function->insts[target->first].op == IR_PHI)
                ir_place_block(function, ir_split_edge(function, block, i));
        }
    }
}

/* Without optimization the blocks are in source order, so a backward jump spans a loop. */
void backend_guess_frequencies(IrFunction *function, Arena *arena) {
    enum { DEEPEST = 6, LOG_TRIP_COUNT = 3 };
    int *depth_changes = ARENA_ARRAY(arena, int, function->layout.count + 1);
    IR_EACH_BLOCK (block, function) {
        uint32_t end = 0;
        VECTOR_EACH (edge, block->predecessors)
            end = MAX(end, edge->block->index + 1);
        if (end > block->index) {
            depth_changes[block->index]++;
            depth_changes[end]--;
        }
    }
    int depth = 0;
    IR_EACH_BLOCK (block, function) {
        depth += depth_changes[block->index];
        block->frequency = (float)(1 << (LOG_TRIP_COUNT * MIN(depth, DEEPEST)));
    }
}

/* A little is left of the differences, so that ties go to the hot blocks. */
void backend_flatten_frequencies(IrFunction *function) {
    IR_EACH_BLOCK (block, function)
        block->frequency = 1 + block->frequency / (2 * block->frequency + 8);
}

IrFlow backend_prepare_flow(const BlockLayout *layout, IrFunction *function,
                            const CallingConvention *convention, PromotedSlots *promoted) {
    if (function->is_ssa || function->calls_setjmp) /* which may have phis from inlining */
        backend_split_critical_edges(function);
    if (!layout->optimize) {
        ir_remove_unreachable(function);
        backend_guess_frequencies(function, layout->arena);
        return (IrFlow){0};
    }
    *promoted = backend_promote_small_objects(function, layout->arena, convention);
    IrFlow flow = ir_analyze_flow(function, layout->arena);
    ir_estimate_frequencies(function, layout->arena);
    if (layout->small)
        backend_flatten_frequencies(function);
    return flow;
}
