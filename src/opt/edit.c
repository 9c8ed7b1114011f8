/* Small edits that several passes have in common. */
#include "opt/edit.h"

IrInst clone_inst(IrFunction *function, IrInst inst) {
    Arena *arena = &function->arena;
    if (ir_has_trait(&inst, IR_LIST) && inst.op != IR_PHI) {
        inst.call = arena_copy(arena, inst.call, sizeof(IrCall) + inst.count * sizeof(IrValue));
        if (inst.call->aggregates)
            inst.call->aggregates =
                arena_copy(arena, inst.call->aggregates,
                           (inst.count - IR_FIRST_ARGUMENT) * sizeof(IrAggregate *));
    } else if (inst.op == IR_SWITCH) {
        inst.cases =
            arena_copy(arena, inst.cases, sizeof(IrCases) + inst.cases->count * sizeof(IrCase));
    } else if (inst.op == IR_VA_ARG) {
        inst.passing = arena_copy(arena, inst.passing, sizeof(IrPassing));
    }
    return inst;
}

void resolve_all_operands(IrFunction *function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            resolve_operands(function, value);
}

IrValue first_after_phis(const IrFunction *function, const IrBlock *block) {
    IrValue value = block->first;
    while (function->insts[value].op == IR_PHI)
        value = function->places[value].next;
    return value;
}

uint32_t *count_uses(Pass *pass) {
    IrFunction *function = pass->function;
    uint32_t *counts = ARENA_ARRAY(pass->arena, uint32_t, function->value_count);
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            IR_EACH_OPERAND (operand, &function->insts[value])
                counts[*operand]++;
    return counts;
}

/* `from` must not lead there already by that successor, or its leaving could move `model`. */
void redirect_like(IrFunction *function, IrBlock *from, uint32_t successor, IrEdge model) {
    ir_redirect_edge(function, from, successor, model.block);
    IR_EACH_PHI (value, function, model.block) {
        IrInst *phi = &function->insts[value];
        phi->inputs[phi->count - 1] = phi->inputs[model.index];
    }
}

bool edges_are_alike(const IrFunction *function, IrEdge a, IrEdge b) {
    if (a.block != b.block)
        return false;
    IR_EACH_PHI (phi, function, a.block)
        if (function->insts[phi].inputs[a.index] != function->insts[phi].inputs[b.index])
            return false;
    return true;
}

IrValue new_home(IrFunction *function, IrType type) {
    uint32_t size = ir_type_size(type);
    return ir_slot_address(function, ir_slot_new(function, size, size, NULL), 0);
}

/* The accesses are volatile, or later passes would make them values again. */
IrValue load_from_home(IrFunction *function, IrValue home, IrType type, IrValue before) {
    IrBuilder builder = builder_before(function, before);
    return ir_load(&builder, (IrAccess){home, type, .is_volatile = true});
}

void store_at_home(IrFunction *function, IrValue home, IrValue value, IrValue before) {
    IrBuilder builder = builder_before(function, before);
    ir_store(&builder, (IrAccess){home, ir_type(function, value), .is_volatile = true}, value);
}
