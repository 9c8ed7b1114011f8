/* What variable tracking (backend/track.h) needs to know of AArch64. */
#include "arm64/abi.h"
#include "arm64/private.h"

int32_t arm64_dwarf_number(Register physical) {
    enum { DWARF_V0 = 64 };
    return (int32_t)(physical >= V0 ? DWARF_V0 + physical - V0 : physical % 32);
}

const TrackingRules arm64_tracking_rules = {
    .registers = ARM64_GENERAL | ARM64_VECTOR,
    .argument_registers = ARM64_BITS(0, ARGUMENT_REGISTER_COUNT - 1) |
                          ARM64_BITS(ARM64_V0, ARM64_V0 + ARGUMENT_REGISTER_COUNT - 1),
    .dwarf_number = arm64_dwarf_number,
    .form_kinds = arm64_form_kinds};

void arm64_note_step(Arm64 *arm64, const MachineInst *inst, StepKind kind) {
    if (arm64->tracker && inst->location)
        arm64_note_location(&arm64->assembler, inst->location + kind);
}
