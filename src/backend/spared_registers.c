/* Interprocedural register allocation: a call of a function that has been compiled already spoils
 * only the registers that its code really changes. ir_is_compiled_before says which those are.
 */
#include "backend/backend.h"

/* The allocator reports only those that it chose. Calls and block copies change others. */
RegisterSet backend_touched_registers(const MachineFunction *machine) {
    RegisterSet touched = machine->used;
    VECTOR_EACH (constraint, machine->constraints)
        touched |= constraint->reads | constraint->writes;
    VECTOR_EACH (inst, machine->insts)
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
            if (inst->registers[field] && inst->registers[field] < FIRST_VIRTUAL)
                touched |= REGISTER_BIT(inst->registers[field]);
    return touched;
}

/* The unwinder and longjmp bring back only what every function preserves. */
RegisterSet backend_spared_registers(const IrFunction *caller, const IrInst *call) {
    const IrInst *callee = &caller->insts[call->call->operands[IR_CALLEE]];
    bool is_known = callee->op == IR_SYMBOL && !callee->addend &&
                    ir_is_compiled_before(callee->symbol, caller) &&
                    !(call->call->flags & (IR_CALL_CATCHES | IR_CALL_RETURNS_TWICE));
    return is_known ? callee->symbol->spared_registers : 0;
}
