/* Tail duplication: copies a block for one of its predecessors, as jump threading, loop rotation
 * and unrolling all must.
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

IrBlock *duplicate_for(Duplicator *duplicator, IrBlock *block, uint32_t predecessor,
                       int successor) {
    IrFunction *function = duplicator->pass->function;
    make_room(duplicator);
    put_in_variables(duplicator, block);
    make_room(duplicator);
    IrBlock *copy = ir_block_new(function);
    IrBuilder builder = {.function = function};
    ir_start_block(&builder, copy);
    IR_EACH_INST (value, function, block) {
        IrInst inst = function->insts[value];
        builder.location = function->places[value].location;
        if (inst.op == IR_PHI) {
            IrValue input = inst.inputs[predecessor];
            /* An input from the block's previous run must be read before this run sets it. */
            bool is_own = !is_leaf(function, input) && function->places[input].block == block->id;
            duplicator->copies.items[value] =
                is_own ? ir_unary(&builder, IR_COPY, inst.type, input) : input;
            continue;
        }
        inst = value == block->last && successor != ALL_SUCCESSORS ? (IrInst){.op = IR_JUMP}
                                                                   : clone_inst(function, inst);
        IR_EACH_OPERAND (operand, &inst)
            *operand = copy_of(duplicator, block, *operand);
        duplicator->copies.items[value] = ir_emit(&builder, inst);
    }

    for (uint32_t i = 0; i < block->successors.count; i++) {
        if (successor != ALL_SUCCESSORS && i != (uint32_t)successor)
            continue;
        IrEdge edge = block->successors.items[i];
        ir_add_edge(function, copy, edge.block);
        IR_EACH_PHI (phi, function, edge.block) {
            IrInst *inst = &function->insts[phi];
            inst->inputs[inst->count - 1] = copy_of(duplicator, block, inst->inputs[edge.index]);
        }
    }
    IrEdge from = block->predecessors.items[predecessor];
    copy->frequency = MIN(from.block->frequency, block->frequency);
    ir_redirect_edge(function, from.block, from.index, copy);
    return copy;
}

bool finish_duplicating(Duplicator *duplicator) {
    IrFunction *function = duplicator->pass->function;
    if (!duplicator->variables.count)
        return false;
    make_room(duplicator);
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
