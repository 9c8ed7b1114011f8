/* The stack protector. A function with anything addressable in its frame puts a canary, a copy of a
 * secret word, between that and its return address, and checks it before it returns. frame.c puts
 * the arrays next to it.
 */
#include "backend/backend.h"

static bool has_addressable_memory(IrFunction *function) {
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            if (inst->op == IR_ALLOCA)
                return true;
            IR_EACH_OPERAND (operand, inst)
                if (function->insts[*operand].op == IR_SLOT)
                    return true;
        }
    }
    return false;
}

void backend_add_stack_guard(IrFunction *function, Frame *frame) {
    if (function->symbol->is_unguarded ||
        (!(function->options & CODE_PROTECT_ALL) && !has_addressable_memory(function)))
        return;
    frame->guard = ir_slot_address(function, ir_slot_new(function, 8, 8, NULL), 0);

    IrBlock *smashed = ir_block_new(function);
    IrBuilder builder = {.function = function, .location = function->location};
    for (uint32_t index = function->layout.count; index-- > 0;) {
        IrBlock *block = function->layout.items[index];
        IrValue last = block->last;
        if (function->insts[last].op != IR_RETURN)
            continue;
        builder = (IrBuilder){function, block, last, function->places[last].location};
        IrBlock *intact = ir_split_block(function, ir_emit(&builder, (IrInst){.op = IR_BARRIER}));
        builder.before = IR_NONE;
        ir_branch(&builder, frame->guard, smashed, intact, IR_UNLIKELY);
        function->insts[block->last].detail = BRANCH_IF_SMASHED;
        ir_place_block(function, intact);
    }
    ir_start_block(&builder, smashed);
    IrInst call = ir_call_new(function, IR_VOID, 0);
    call.call->operands[IR_CALLEE] = backend_runtime_function(function, OBJ_STACK_SMASHED);
    ir_emit(&builder, call);
    ir_end(&builder, IR_UNREACHABLE, IR_NONE);
}
