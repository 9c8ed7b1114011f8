/* Finds the natural loops, and orders the blocks so that each loop is one run of the layout. Then
 * "is this block in that loop?" is two comparisons, and a value that lives through a loop has one
 * unbroken live range there.
 */
#include "ir/ir.h"

typedef struct LoopFinder {
    Arena *arena;
    IrFlow flow;
    IrLoop **outermost; /* by loop number: some loop around it, or itself. Paths get compressed. */
    VECTOR(IrBlock *) pending;
} LoopFinder;

static IrLoop *outermost_so_far(LoopFinder *finder, IrLoop *loop) {
    IrLoop **around = &finder->outermost[loop->number];
    if (*around != loop)
        *around = outermost_so_far(finder, *around);
    return *around;
}

/* Walks backward from the latches, hopping over each inner loop by its header. For now, `end`
 * counts the loop's blocks.
 */
static void collect_body(LoopFinder *finder, IrLoop *loop) {
    while (finder->pending.count) {
        IrBlock *block = VECTOR_POP(finder->pending);
        if (!block->loop) {
            block->loop = loop;
            loop->end++;
        } else {
            IrLoop *inner = outermost_so_far(finder, block->loop);
            if (inner == loop)
                continue;
            inner->parent = finder->outermost[inner->number] = loop;
            loop->end += inner->end;
            loop->is_innermost = false;
            block = inner->header;
        }
        VECTOR_EACH (edge, block->predecessors)
            VECTOR_PUSH(finder->arena, finder->pending, edge->block);
    }
}

static void find_loop_at(LoopFinder *finder, IrBlock *header) {
    if (header->predecessors.count < 2)
        return;
    VECTOR_EACH (edge, header->predecessors)
        if (ir_dominates(&finder->flow.dominators, header, edge->block))
            VECTOR_PUSH(finder->arena, finder->pending, edge->block);
    if (!finder->pending.count)
        return;
    IrLoop *loop = ARENA_NEW(finder->arena, IrLoop);
    *loop = (IrLoop){
        .header = header, .number = finder->flow.loops.count, .end = 1, .is_innermost = true};
    header->loop = finder->outermost[loop->number] = loop;
    VECTOR_PUSH(finder->arena, finder->flow.loops, loop);
    collect_body(finder, loop);
}

/* A header reserves room for its whole loop in the run of the loop around it. */
static void lay_out(IrFunction *function, const IrDominators *dominators) {
    uint32_t outside_end = 0;
    for (uint32_t i = 0; i < dominators->count; i++) {
        IrBlock *block = dominators->order[i];
        IrLoop *loop = block->loop;
        if (ir_is_loop_header(block)) {
            uint32_t *around_end = loop->parent ? &loop->parent->end : &outside_end;
            loop->first = *around_end;
            *around_end += loop->end;
            loop->end = loop->first;
        }
        block->index = loop ? loop->end++ : outside_end++;
        function->layout.items[block->index] = block;
    }
}

IrFlow ir_analyze_flow(IrFunction *function, Arena *arena) {
    LoopFinder finder = {.arena = arena,
                         .flow.dominators = ir_dominators(function, arena),
                         .outermost = ARENA_UNCLEARED(arena, IrLoop *, function->layout.count)};
    IR_EACH_BLOCK (block, function) {
        block->loop = NULL;
        block->is_placed = finder.flow.dominators.leave[block->id] != 0;
        if (!block->is_placed)
            ir_remove_successors(function, block);
    }
    function->layout.count = finder.flow.dominators.count;
    for (uint32_t i = finder.flow.dominators.count; i-- > 0;)
        find_loop_at(&finder, finder.flow.dominators.order[i]);
    lay_out(function, &finder.flow.dominators);
    return finder.flow;
}
