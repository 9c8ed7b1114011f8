/* What comes before a function's prologue and after its epilogue: the mark for calls,
 * patchable_function_entry and zero_call_used_regs.
 */
#include "arm64/abi.h"
#include "arm64/private.h"

/* The instruction that signs the return address serves as a mark too. */
void arm64_emit_entry(Arm64 *arm64) {
    const IrSymbol *symbol = arm64->function->symbol;
    const BlockPlan *first = &arm64->layout.blocks[arm64->layout.order.items[0]];
    if (!(arm64->function->options & CODE_SIGN_RETURNS) || !arm64->prologue.top_size ||
        !first->makes_frame || first->is_jumped_to || symbol->nop_count)
        arm64_mark_target(arm64, FORM_BTI_CALL);
    for (uint32_t i = symbol->nops_before; i < symbol->nop_count; i++)
        arm64_assemble(&arm64->assembler, (MachineInst){.form = FORM_NOP});
}

void arm64_clear_registers(Arm64 *arm64) {
    uint64_t cleared = ARM64_BITS(0, ARM64_STATIC_CHAIN) & ~arm64->options.fixed_registers;
    if (arm64->function->symbol->clears_floats)
        cleared |= ARM64_VECTOR & ~ARM64_PRESERVED_VECTOR;
    Placement result = arm64_place_result(arm64->function->result);
    for (uint32_t i = 0; i < result.count && !result.is_indirect; i++)
        cleared &= ~(uint64_t)REGISTER_BIT(result.first + i);
    EACH_BIT (number, cleared)
        arm64_assemble(&arm64->assembler,
                       (MachineInst){.form = number < ARM64_V0 ? FORM_MOVZ : FORM_VZERO,
                                     .width = WORD,
                                     .registers = {X0 + number}});
}
