/* Small questions and edits that several passes have in common. */
#include "opt/pass.h"

IrSymbol *direct_callee(const IrFunction *function, const IrInst *call) {
    const IrInst *callee = &function->insts[call->call->operands[IR_CALLEE]];
    return callee->op == IR_SYMBOL && callee->symbol->is_function && !callee->addend
               ? callee->symbol
               : NULL;
}

uint32_t inst_size(const IrInst *inst) {
    switch (inst->op) {
    case IR_PHI:
    case IR_COPY:
    case IR_SET:
    case IR_PARAMETER:
    case IR_TRUNCATE:
    case IR_JUMP:
    case IR_RETURN:
    case IR_UNREACHABLE: return 0;
    case IR_CALL: return inst->count;
    case IR_SWITCH: return 3 + inst->cases->count;
    case IR_COPY_MEMORY:
    case IR_ZERO_MEMORY: return 3;
    default: return 1;
    }
}

IrInst clone_inst(IrFunction *function, IrInst inst) {
    Arena *arena = &function->arena;
    if (inst.op == IR_CALL) {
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
