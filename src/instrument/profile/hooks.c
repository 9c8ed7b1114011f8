/* The calls by which profilers learn that a function is entered or left. */
#include "instrument/profile/private.h"

static IrBuilder builder_on_entry(IrFunction *function) {
    IrBlock *entry = function->layout.items[0];
    return (IrBuilder){function, entry, profile_start_of(function, entry), function->location};
}

/* A hook is given the function's address, and the address that it will return to. */
static void call_hook(IrBuilder builder, IrSymbol *hook) {
    IrValue arguments[2] = {ir_symbol_address(builder.function, builder.function->symbol, 0)};
    arguments[1] = instrument_return_address(&builder);
    instrument_call(&builder, hook, IR_VOID, arguments, COUNT_OF(arguments));
}

static bool takes_hooks(const IrSymbol *symbol) {
    return !symbol->skips_hooks && !symbol->is_naked;
}

/* A function that must be inlined and is never written out has no address to give. */
void profile_add_hooks(ProfileHooks *hooks, IrUnit *unit, IrFunction *function) {
    const IrSymbol *symbol = function->symbol;
    if (!takes_hooks(symbol) || !function->end || (symbol->is_inline_only && symbol->always_inline))
        return;
    if (!hooks->enter) {
        hooks->enter = instrument_library_function(unit, "__cyg_profile_func_enter");
        hooks->exit = instrument_library_function(unit, "__cyg_profile_func_exit");
    }
    call_hook(builder_on_entry(function), hooks->enter);
    IR_EACH_BLOCK (block, function) {
        IrValue last = block->last;
        if (function->insts[last].op == IR_RETURN)
            call_hook((IrBuilder){function, block, last, function->places[last].location},
                      hooks->exit);
    }
}

/* The C library's counter is given the caller, or finds it through the frame pointer. The barrier
 * keeps the call from becoming a jump, after the frame is gone.
 */
void profile_count_entry(IrFunction *function, const Target *target, IrSymbol *counter) {
    if (!takes_hooks(function->symbol))
        return;
    function->options |= CODE_KEEP_FRAME_POINTER;
    IrBuilder builder = builder_on_entry(function);
    IrValue caller =
        target->system.counter_takes_caller ? instrument_return_address(&builder) : IR_NONE;
    instrument_call(&builder, counter, IR_VOID, &caller, caller != IR_NONE);
    ir_emit(&builder, (IrInst){.op = IR_BARRIER});
}
