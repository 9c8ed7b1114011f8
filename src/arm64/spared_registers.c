/* Which registers a function spares on AArch64. backend/spared_registers.c explains the use. */
#include "arm64/private.h"

#define ARGUMENT_REGISTERS \
    (ARM64_BITS(0, ARM64_RESULT_ADDRESS) | ARM64_BITS(ARM64_V0, ARM64_V0 + 7))
#define RESULT_REGISTERS (ARM64_BITS(0, 1) | ARM64_BITS(ARM64_V0, ARM64_V0 + 3))

/* Any callee may change the upper halves of v8 to v15, though no instruction here says so. An
 * exported function may be reached through the dynamic linker, which saves only the arguments.
 */
void arm64_publish_spared_registers(const Arm64 *arm64) {
    IrSymbol *symbol = arm64->function->symbol;
    if (!symbol->turn || symbol->is_naked || symbol->clears_integers || symbol->clears_floats ||
        symbol->nop_count || arm64->asms.count || arm64->function->has_checks)
        return;
    uint64_t spared = (ARM64_GENERAL | ARM64_VECTOR) & ~ARM64_PRESERVED_VECTOR;
    if (!ir_symbol_is_internal(symbol) && symbol->visibility == IR_VISIBLE)
        spared = ARGUMENT_REGISTERS;
    symbol->spared_registers = spared & (uint64_t) ~(backend_touched_registers(&arm64->machine) |
                                                     arm64->spoiled_by_tail_calls);
}

/* A call writes its result, even if the callee gives none. */
RegisterSet arm64_spared_by_call(const IrFunction *caller, const IrInst *call) {
    return backend_spared_registers(caller, call) &
           ~(call->type || call->call->result ? RESULT_REGISTERS : 0);
}
