/* The stack protector. A function with anything addressable in its frame puts a copy of the
 * thread's secret word between that and its return address, and checks it before it returns.
 */
#include "x64/backend.h"

/* Where glibc keeps the secret, from the thread pointer. */
enum { SECRET_OFFSET = 0x28 };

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

/* Read afresh each time, so that no copy of it waits in a spill slot. */
static IrValue load_secret(IrBuilder *builder) {
    IrValue thread = ir_emit(builder, (IrInst){.op = IR_THREAD_ADDRESS, .type = IR_I64});
    return ir_load(builder,
                   (IrAccess){thread, IR_I64, .offset = SECRET_OFFSET, .is_volatile = true});
}

void add_stack_guard(X64 *x64) {
    IrFunction *function = x64->function;
    if (function->symbol->is_unguarded ||
        (!(function->options & CODE_PROTECT_ALL) && !has_addressable_memory(function)))
        return;
    IrSlot *slot = ir_slot_new(function, 8, 8, NULL);
    x64->frame.guard = slot;
    IrAccess guard = {ir_slot_address(function, slot, 0), IR_I64, .is_volatile = true};
    IrBuilder builder = {function, function->layout.items[0], function->layout.items[0]->first,
                         function->location};
    for (uint32_t i = 0; i < function->parameters.count; i++)
        builder.before = function->places[builder.before].next;
    ir_store(&builder, guard, load_secret(&builder));

    IrBlock *smashed = ir_block_new(function);
    for (uint32_t index = function->layout.count; index-- > 0;) {
        IrBlock *block = function->layout.items[index];
        IrValue last = block->last;
        if (function->insts[last].op != IR_RETURN)
            continue;
        builder = (IrBuilder){function, block, last, function->places[last].location};
        IrValue kept = ir_load(&builder, guard);
        IrValue differs = ir_compare(&builder, IR_NE, kept, load_secret(&builder));
        IrBlock *intact = ir_split_block(function, differs);
        builder.before = IR_NONE;
        ir_branch(&builder, differs, smashed, intact, IR_UNLIKELY);
        ir_place_block(function, intact);
    }
    builder.block = NULL;
    ir_start_block(&builder, smashed);
    IrInst call = ir_call_new(function, IR_VOID, 0);
    call.call->operands[IR_CALLEE] = ir_symbol_address(function, x64->options.stack_smashed, 0);
    ir_emit(&builder, call);
    ir_end(&builder, IR_UNREACHABLE, IR_NONE);
}
