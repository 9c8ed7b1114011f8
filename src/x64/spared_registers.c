/* Which registers a function spares on x86-64. backend/spared_registers.c explains the use. */
#include "x64/private.h"

/* With AVX, a vzeroupper on either side of the call would change every vector register. */
static RegisterSet trackable_registers(const IrFunction *function) {
    return INTEGER_REGISTERS | (function->features & X64_HAS_AVX ? 0 : FLOAT_REGISTERS);
}

/* A prologue, an epilogue, a patch, an asm or a check may change registers that no instruction here
 * names.
 */
static bool has_hidden_code(const X64 *x64) {
    const IrSymbol *symbol = x64->function->symbol;
    return symbol->is_naked || symbol->realigns_stack || symbol->clears_integers ||
           symbol->clears_floats || symbol->nop_count || x64->function->is_microsoft ||
           x64->asms.count || x64->checks.items.count || has_option(x64, CODE_PROBE_STACK);
}

/* An object may be linked into a shared library though it was not compiled with -fPIC. Then a call
 * of an exported function goes through the PLT, and the dynamic linker saves all but these.
 */
static RegisterSet spoiled_on_the_way(const IrSymbol *symbol) {
    bool is_exported = !ir_symbol_is_internal(symbol) && symbol->visibility == IR_VISIBLE;
    return is_exported ? REGISTER_BIT(R10) | REGISTER_BIT(R11) : 0;
}

void publish_spared_registers(X64 *x64) {
    IrFunction *function = x64->function;
    if (function->symbol->turn && !has_hidden_code(x64))
        function->symbol->spared_registers =
            (AsmRegisters)(trackable_registers(function) &
                           ~backend_touched_registers(&x64->machine) & ~x64->spoiled_by_tail_calls &
                           ~spoiled_on_the_way(function->symbol));
}

RegisterSet spoiled_by_call(const IrFunction *caller, const IrInst *call) {
    RegisterSet spared = caller->turn ? backend_spared_registers(caller, call) : 0;
    if (!spared)
        return CLOBBERED_REGISTERS;
    RegisterSet results = REGISTER_BIT(RAX) | REGISTER_BIT(RDX) | REGISTER_BIT(XMM0) * 3;
    spared &= trackable_registers(caller);
    if (call->type || call->call->result) /* even if the callee gives none */
        spared &= ~(call->call->result          ? results
                    : ir_is_integer(call->type) ? REGISTER_BIT(RAX)
                                                : REGISTER_BIT(XMM0));
    return CLOBBERED_REGISTERS & ~spared;
}
