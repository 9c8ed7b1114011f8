/* What registers of 32 and 64 bytes ask of the function that uses them. */
#include "x64/vector/private.h"

bool has_wide_vectors(const IrFunction *function) {
    if (!(function->features & X64_HAS_AVX))
        return false;
    for (IrValue value = 1; value < function->value_count; value++)
        if (ir_type_size(ir_type(function, value)) > XMM_SIZE)
            return true;
    return false;
}

/* alloca's memory would come between the stack pointer and those objects. */
bool can_realign_frame(const IrFunction *function) {
    for (IrValue value = 1; value < function->value_count; value++)
        if (function->insts[value].op == IR_ALLOCA)
            return false;
    return true;
}
