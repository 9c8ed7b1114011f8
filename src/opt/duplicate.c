/* Tail duplication: copies a block for one of its predecessors, as jump threading, loop rotation
 * and unrolling all must; and the same for a whole loop.
 *
 * Afterwards each of the block's values has two definitions. Both are put in one variable, the uses
 * outside the block read that, and SSA construction works out the phis.
 */
#include "opt/edit.h"

uint32_t duplication_size(const IrFunction *function, const IrBlock *block, uint32_t limit) {
    uint32_t size = block->label ? limit + 1 : 0;
    uint32_t length = 0;
    for (IrValue value = block->first; value != block->last && size <= limit;
         value = function->places[value].next) {
        const IrInst *inst = &function->insts[value];
        /* An asm may define labels, and a query must have one answer. */
        bool is_unique = ir_is_query(inst->op) || inst->op == IR_ALLOCA || inst->op == IR_ASM;
        size += is_unique || ++length > 4 * limit + 8 ? limit + 1 : inst_size(inst);
    }
    return function->insts[block->last].op == IR_JUMP_INDIRECT ? limit + 1 : size;
}

uint32_t loop_duplication_size(const IrFunction *function, const IrLoop *loop, uint32_t limit) {
    uint32_t size = 0;
    for (uint32_t i = loop->first; i < loop->end && size <= limit; i++) {
        const IrBlock *block = function->layout.items[i];
        size += duplication_size(function, block, limit) + inst_size(&function->insts[block->last]);
    }
    return size;
}

static void make_room(Duplicator *duplicator) {
    Arena *arena = duplicator->pass->arena;
    uint32_t old_count = duplicator->variables.count;
    uint32_t count = duplicator->pass->function->value_count;
    VECTOR_RESERVE(arena, duplicator->variables, count);
    VECTOR_RESERVE(arena, duplicator->copies, count);
    memset(duplicator->variables.items + old_count, 0, (count - old_count) * sizeof(IrValue));
    duplicator->variables.count = duplicator->copies.count = count;
}

/* The variables are set last, so that the block still sees their old values. */
static void put_in_variables(Duplicator *duplicator, IrBlock *block) {
    IrFunction *function = duplicator->pass->function;
    IrBuilder builder = builder_before(function, block->last);
    IR_EACH_INST (value, function, block) {
        IrType type = ir_type(function, value);
        if (type && !duplicator->variables.items[value]) {
            duplicator->variables.items[value] = ir_variable(function, type, NULL);
            ir_set(&builder, duplicator->variables.items[value], value);
        }
    }
}

static IrValue copy_of(const Duplicator *duplicator, const IrBlock *block, IrValue value) {
    const IrFunction *function = duplicator->pass->function;
    return value && !is_leaf(function, value) && function->places[value].block == block->id
               ? duplicator->copies.items[value]
               : value;
}

typedef struct NotedBlock {
    Duplicator *duplicator;
    const IrBlock *block;
} NotedBlock;

static IrValue noted_copy_of(void *context, IrValue value) {
    const NotedBlock *noted = context;
    return ir_is_ghost(value) ? value : copy_of(noted->duplicator, noted->block, value);
}

/* The copy's instructions have their notes, from `first` on. These still name the block's values.
 */
static void finish_notes(Duplicator *duplicator, const IrBlock *block, IrBlock *copy, int successor,
                         uint32_t first) {
    IrFunction *function = duplicator->pass->function;
    copy->edge_notes = ir_notes_copy(function, function, block->edge_notes);
    if (successor != ALL_SUCCESSORS)
        ir_notes_on_keep_successor(function, copy, successor);
    IrNoteRewriter rewriter = {function, function, noted_copy_of, &(NotedBlock){duplicator, block}};
    for (uint32_t index = first; index < function->notes->all.count; index++)
        ir_note_rewrite(&rewriter, index);
}

enum { ALL_PREDECESSORS = -1 };

/* An input from the block's previous run must be read before this run sets it. */
static IrValue copy_phi(IrBuilder *builder, const IrBlock *block, IrInst phi, int predecessor) {
    IrFunction *function = builder->function;
    if (predecessor == ALL_PREDECESSORS)
        return ir_phi_new(function, builder->block, phi.type);
    IrValue input = phi.inputs[predecessor];
    bool is_own = !is_leaf(function, input) && function->places[input].block == block->id;
    return is_own ? ir_unary(builder, IR_COPY, phi.type, input) : input;
}

/* The copy has no edges yet. */
static IrBlock *copy_block(Duplicator *duplicator, IrBlock *block, int predecessor, int successor) {
    IrFunction *function = duplicator->pass->function;
    make_room(duplicator);
    put_in_variables(duplicator, block);
    make_room(duplicator);
    IrBlock *copy = ir_block_new(function);
    IrBuilder builder = {.function = function};
    ir_start_block(&builder, copy);
    uint32_t first_note = function->notes ? function->notes->all.count : 0;
    IR_EACH_INST (value, function, block) {
        IrInst inst = function->insts[value];
        builder.location = function->places[value].location;
        if (inst.op == IR_PHI) {
            duplicator->copies.items[value] = copy_phi(&builder, block, inst, predecessor);
            continue;
        }
        if (function->notes)
            copy->last_notes = ir_notes_copy(function, function, function->notes->before[value]);
        inst = value == block->last && successor != ALL_SUCCESSORS ? (IrInst){.op = IR_JUMP}
                                                                   : clone_inst(function, inst);
        IR_EACH_OPERAND (operand, &inst)
            *operand = copy_of(duplicator, block, *operand);
        duplicator->copies.items[value] = ir_emit(&builder, inst);
    }
    if (function->notes)
        finish_notes(duplicator, block, copy, successor, first_note);
    return copy;
}

/* Gives the copy of a block one of its edges, to the same target or to the copy of that. */
static void copy_edge(Duplicator *duplicator, const IrBlock *block, IrBlock *copy, IrEdge edge,
                      IrBlock *target) {
    IrFunction *function = duplicator->pass->function;
    ir_add_edge(function, copy, target);
    IR_EACH_PHI (phi, function, edge.block) {
        IrInst *inst = &function->insts[target == edge.block ? phi : duplicator->copies.items[phi]];
        inst->inputs[inst->count - 1] =
            copy_of(duplicator, block, function->insts[phi].inputs[edge.index]);
    }
}

/* A copy that takes one way for certain leaves the original less likely to. */
static void share_weights(IrFunction *function, IrBlock *block, IrBlock *copy, IrEdge from,
                          int successor) {
    float flow = from.block->frequency * ir_probability(from.block, from.index);
    if (successor == ALL_SUCCESSORS) {
        copy->weights = block->weights;
    } else if (block->frequency > 0) {
        ir_divert_flow(function, block, (uint32_t)successor, flow / block->frequency);
        copy->frequency = MIN(flow, block->frequency);
        block->frequency -= copy->frequency;
    }
}

IrBlock *duplicate_for(Duplicator *duplicator, IrBlock *block, uint32_t predecessor,
                       int successor) {
    IrFunction *function = duplicator->pass->function;
    IrBlock *copy = copy_block(duplicator, block, (int)predecessor, successor);
    for (uint32_t i = 0; i < block->successors.count; i++)
        if (successor == ALL_SUCCESSORS || i == (uint32_t)successor)
            copy_edge(duplicator, block, copy, block->successors.items[i], ir_successor(block, i));
    IrEdge from = block->predecessors.items[predecessor];
    copy->frequency = MIN(from.block->frequency, block->frequency);
    if (block->weights)
        share_weights(function, block, copy, from, successor);
    ir_redirect_edge(function, from.block, from.index, copy);
    return copy;
}

/* The phis' inputs move with the edge. */
static void enter_copy(Duplicator *duplicator, IrEdge from, IrBlock *copy) {
    IrFunction *function = duplicator->pass->function;
    IrEdge entry = from.block->successors.items[from.index];
    VECTOR(IrValue) inputs = {0};
    IR_EACH_PHI (phi, function, entry.block)
        VECTOR_PUSH(duplicator->pass->arena, inputs, function->insts[phi].inputs[entry.index]);
    ir_redirect_edge(function, from.block, from.index, copy);
    uint32_t next = 0;
    IR_EACH_PHI (phi, function, entry.block) {
        IrInst *inst = &function->insts[duplicator->copies.items[phi]];
        inst->inputs[inst->count - 1] = inputs.items[next++];
    }
}

IrBlock **duplicate_loop(Duplicator *duplicator, const IrLoop *loop, IrEdge from, LoopCopy kind) {
    IrFunction *function = duplicator->pass->function;
    uint32_t count = loop->end - loop->first;
    IrBlock **copies = ARENA_UNCLEARED(duplicator->pass->arena, IrBlock *, count);
    for (uint32_t i = 0; i < count; i++) {
        IrBlock *block = function->layout.items[loop->first + i];
        copies[i] = copy_block(duplicator, block, ALL_PREDECESSORS, ALL_SUCCESSORS);
        copies[i]->frequency = block->frequency;
    }
    enter_copy(duplicator, from, copies[0]);
    for (uint32_t i = 0; i < count; i++) {
        const IrBlock *block = function->layout.items[loop->first + i];
        VECTOR_EACH (edge, block->successors) {
            bool stays = ir_loop_contains(loop, edge->block) &&
                         (kind == COPY_AS_LOOP || edge->block != loop->header);
            copy_edge(duplicator, block, copies[i], *edge,
                      stays ? copies[edge->block->index - loop->first] : edge->block);
        }
        copies[i]->weights = block->weights;
    }
    return copies;
}

static IrValue noted_variable_of(void *context, IrValue value) {
    const NotedBlock *noted = context;
    IrFunction *function = noted->duplicator->pass->function;
    IrValue variable = ir_is_ghost(value) ? IR_NONE : noted->duplicator->variables.items[value];
    if (!variable || function->places[value].block == noted->block->id)
        return value;
    function->insts[variable].detail = READ_BY_NOTES;
    return variable;
}

/* Most notes name a value that stays as it is. */
static inline void put_variables_in_list(Duplicator *duplicator, IrBlock *block, IrNoteList list) {
    IrFunction *function = duplicator->pass->function;
    IR_EACH_NOTE (index, function, list) {
        IrValue value = ir_note(function, index)->value;
        if (value && (ir_is_ghost(value) || duplicator->variables.items[value] ||
                      function->insts[value].op == IR_NOP))
            block->notes_read_variables |=
                ir_note_rewrite(&(IrNoteRewriter){function, function, noted_variable_of,
                                                  &(NotedBlock){duplicator, block}},
                                index);
    }
}

static void put_variables_in_notes(Duplicator *duplicator) {
    const IrFunction *function = duplicator->pass->function;
    const IrNoteList *before = function->notes->before;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block)
            if (before[value])
                put_variables_in_list(duplicator, block, before[value]);
        if (block->edge_notes)
            put_variables_in_list(duplicator, block, block->edge_notes);
    }
}

bool finish_duplicating(Duplicator *duplicator) {
    IrFunction *function = duplicator->pass->function;
    if (!duplicator->variables.count)
        return false;
    make_room(duplicator);
    if (function->notes)
        put_variables_in_notes(duplicator);
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            IR_EACH_OPERAND (operand, inst) {
                IrValue variable = duplicator->variables.items[*operand];
                if (!variable)
                    continue;
                const IrBlock *reader =
                    inst->op == IR_PHI ? ir_predecessor(block, operand - inst->inputs) : block;
                if (function->places[*operand].block != reader->id)
                    *operand = variable;
            }
        }
    }
    function->is_ssa = false;
    pass_forget_flow(duplicator->pass);
    return true;
}
