/* The stack protector. A function with anything addressable in its frame puts a canary, a copy of
 * the thread's secret word, between that and its return address, and checks it before it returns.
 * frame.c puts the arrays next to it.
 *
 * The secret passes only through r11, which is zero afterwards. A virtual register would keep it,
 * for a callee to push, or might be spilled where an overrun could change both sides of the test.
 */
#include "x64/select.h"

/* Where glibc keeps the secret. */
static const Place SECRET = {.mode = MODE_THREAD, .displacement = 0x28};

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

void add_stack_guard(X64 *x64) {
    IrFunction *function = x64->function;
    if (function->symbol->is_unguarded ||
        (!has_option(x64, CODE_PROTECT_ALL) && !has_addressable_memory(function)))
        return;
    x64->frame.guard = ir_slot_address(function, ir_slot_new(function, 8, 8, NULL), 0);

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
        ir_branch(&builder, x64->frame.guard, smashed, intact, IR_UNLIKELY);
        function->insts[block->last].detail = BRANCH_IF_SMASHED;
        ir_place_block(function, intact);
    }
    ir_start_block(&builder, smashed);
    IrInst call = ir_call_new(function, IR_VOID, 0);
    call.call->operands[IR_CALLEE] = runtime_function(x64, OBJ_STACK_SMASHED);
    ir_emit(&builder, call);
    ir_end(&builder, IR_UNREACHABLE, IR_NONE);
}

void select_canary_store(Selector *selector) {
    load_from(selector, IR_I64, IR_I64, SECRET, R11);
    store_register(selector, place_at(selector, selector->x64->frame.guard, 0), 8, R11);
    load_integer(selector, R11, IR_I64, 0);
}

Condition select_canary_test(Selector *selector, IrValue canary) {
    load_from(selector, IR_I64, IR_I64, place_at(selector, canary, 0), R11);
    add_inst(selector, FORM_SUB, 8, R11, SECRET);
    return IF_NE;
}
