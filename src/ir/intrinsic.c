/* Questions about an intrinsic. Only the machine knows its operands. */
#include "ir/text.h"

static InstructionValue value_of(IrType type) {
    return (InstructionValue){type == IR_F80 ? 0 : ir_type_size(type), ir_is_integer(type)};
}

bool ir_intrinsic_is_well_typed(const IrFunction *function, const IrInst *inst) {
    InstructionValue operands[MOST_INSTRUCTION_OPERANDS];
    if (inst->count > COUNT_OF(operands) || inst->type == IR_F80 || ir_is_narrow(inst->type))
        return false;
    for (uint32_t i = 0; i < inst->count; i++)
        operands[i] = value_of(ir_type(function, inst->call->operands[i]));
    return function->instructions->is_well_typed(inst->call->code, inst->op == IR_INTRINSIC,
                                                 value_of(inst->type), operands, inst->count);
}

bool ir_intrinsic_lacks_constant(const IrFunction *function, const IrInst *inst) {
    for (uint32_t i = 0; i < inst->count; i++)
        if (!ir_is_constant(function, inst->call->operands[i]) &&
            function->instructions->needs_constant(inst->call->code, i))
            return true;
    return false;
}
