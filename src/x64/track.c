/* What variable tracking (backend/track.h) needs to know of x86-64. */
#include "x64/private.h"

#define ARGUMENT_REGISTERS                                                           \
    (REGISTER_BIT(RDI) | REGISTER_BIT(RSI) | REGISTER_BIT(RDX) | REGISTER_BIT(RCX) | \
     REGISTER_BIT(R8) | REGISTER_BIT(R9) | REGISTER_BIT(XMM0) * 0xff)

static const TrackingRules rules = {.registers = (uint64_t)(INTEGER_REGISTERS | FLOAT_REGISTERS),
                                    .argument_registers = (uint64_t)ARGUMENT_REGISTERS,
                                    .dwarf_number = dwarf_register_number,
                                    .form_kinds = x64_form_kinds};

void start_tracking(X64 *x64) {
    x64->tracker =
        backend_start_tracking(&x64->machine, x64->function, &x64->frame, &rules, &x64->arena);
}

void finish_tracking(X64 *x64, int64_t base_depth) {
    const IrFunction *function = x64->function;
    bool changes_others = function->symbol->clears_integers || function->is_microsoft;
    backend_finish_tracking(x64->tracker, base_depth,
                            changes_others ? rules.registers : x64->prologue.saved,
                            &x64->assembler.code);
}

void emit_step(X64 *x64, const MachineInst *inst, StepKind kind) {
    if (inst->location)
        assemble_location(&x64->assembler, inst->location + kind);
}
