/* The control-flow graph. Each end of an edge knows where the other end is listed, and a phi's
 * inputs are in the order of its block's predecessors, so every edit here takes constant time for
 * each phi, however many edges meet at the block.
 */
#include "ir/ir.h"

/* A phi always has room for as many inputs as its block has for predecessors. It comes from
 * no one place in the source.
 */
IrValue ir_phi_new(IrFunction *function, IrBlock *block, IrType type) {
    IrInst phi = {.op = IR_PHI, .type = type};
    phi.count = block->predecessors.count;
    phi.inputs = ARENA_ARRAY(&function->arena, IrValue, block->predecessors.capacity);
    IrValue value = ir_value_new(function, phi, NO_LOCATION);
    ir_insert(function, block, block->first, value);
    return value;
}

static void attach(IrFunction *function, IrBlock *from, uint32_t successor, IrBlock *to) {
    uint32_t index = to->predecessors.count;
    bool was_full = index == to->predecessors.capacity;
    from->successors.items[successor] = (IrEdge){to, index};
    VECTOR_PUSH(&function->arena, to->predecessors, (IrEdge){from, successor});
    IR_EACH_PHI (value, function, to) {
        IrInst *phi = &function->insts[value];
        if (was_full) {
            IrValue *inputs = ARENA_UNCLEARED(&function->arena, IrValue, to->predecessors.capacity);
            phi->inputs = memcpy(inputs, phi->inputs, index * sizeof *inputs);
        }
        phi->inputs[phi->count++] = IR_NONE;
    }
}

/* The target's last predecessor fills the gap. */
static void detach(IrFunction *function, IrBlock *from, uint32_t successor) {
    IrEdge edge = from->successors.items[successor];
    IrEdge moved = VECTOR_POP(edge.block->predecessors);
    edge.block->predecessors.items[edge.index] = moved;
    moved.block->successors.items[moved.index].index = edge.index;
    IR_EACH_PHI (value, function, edge.block) {
        IrInst *phi = &function->insts[value];
        phi->inputs[edge.index] = phi->inputs[--phi->count];
    }
}

/* Makes the target of one of the block's edges point back at it. */
static void claim(IrBlock *from, uint32_t successor) {
    IrEdge edge = from->successors.items[successor];
    edge.block->predecessors.items[edge.index] = (IrEdge){from, successor};
}

void ir_add_edge(IrFunction *function, IrBlock *from, IrBlock *to) {
    VECTOR_RESERVE(&function->arena, from->successors, from->successors.count + 1);
    attach(function, from, from->successors.count++, to);
    from->weights = NULL;
}

void ir_redirect_edge(IrFunction *function, IrBlock *from, uint32_t successor, IrBlock *to) {
    if (from->edge_notes)
        ir_notes_on_redirect(function, from);
    detach(function, from, successor);
    attach(function, from, successor, to);
}

void ir_keep_successor(IrFunction *function, IrBlock *block, uint32_t successor) {
    if (function->notes)
        ir_notes_on_keep_successor(function, block, successor);
    for (uint32_t i = 0; i < block->successors.count; i++)
        if (i != successor)
            detach(function, block, i);
    block->successors.items[0] = block->successors.items[successor];
    block->successors.count = 1;
    block->weights = NULL;
    claim(block, 0);
    function->insts[block->last] = (IrInst){.op = IR_JUMP};
}

void ir_remove_successors(IrFunction *function, IrBlock *block) {
    if (function->notes)
        ir_notes_on_remove_successors(function, block);
    while (block->successors.count)
        detach(function, block, --block->successors.count);
    block->weights = NULL;
}

void ir_move_successors(IrBlock *from, IrBlock *to) {
    SWAP(from->successors, to->successors);
    to->weights = from->weights;
    from->weights = NULL;
    SWAP(from->edge_notes, to->edge_notes);
    for (uint32_t i = 0; i < to->successors.count; i++)
        claim(to, i);
}

IrBlock *ir_split_edge(IrFunction *function, IrBlock *from, uint32_t successor) {
    IrBlock *middle = ir_block_new(function);
    IrEdge edge = from->successors.items[successor];
    middle->successors.items[middle->successors.count++] = edge;
    claim(middle, 0);
    attach(function, from, successor, middle);
    middle->frequency = MIN(from->frequency, edge.block->frequency);
    Location location = function->places[from->last].location;
    ir_insert(function, middle, IR_NONE, ir_value_new(function, (IrInst){.op = IR_JUMP}, location));
    return middle;
}

IrBlock *ir_split_block(IrFunction *function, IrValue value) {
    IrBlock *head = ir_block_of(function, value);
    IrBlock *tail = ir_block_new(function);
    IrPlace *places = function->places;
    tail->first = places[value].next;
    tail->last = head->last;
    tail->frequency = head->frequency;
    places[tail->first].previous = places[value].next = IR_NONE;
    head->last = value;
    IR_EACH_INST (moved, function, tail)
        places[moved].block = tail->id;
    ir_move_successors(head, tail);
    return tail;
}

bool ir_remove_unreachable(IrFunction *function) {
    IR_EACH_BLOCK (block, function)
        block->is_placed = false;

    IrBlock **pending = memory_resize(NULL, function->blocks.count * sizeof(IrBlock *));
    uint32_t count = 0;
    pending[count++] = function->layout.items[0];
    pending[0]->is_placed = true;
    while (count) {
        IrBlock *block = pending[--count];
        VECTOR_EACH (edge, block->successors) {
            if (!edge->block->is_placed) {
                edge->block->is_placed = true;
                pending[count++] = edge->block;
            }
        }
    }
    free(pending);

    IR_EACH_BLOCK (block, function) {
        block->index = count;
        if (block->is_placed)
            function->layout.items[count++] = block;
        else
            ir_remove_successors(function, block);
    }
    bool removed_any = count < function->layout.count;
    function->layout.count = count;
    return removed_any;
}
