/* adc and sbb. An IR instruction has one result, so the sum and the carry are two intrinsics on the
 * same operands, which one instruction serves. Where the next addition follows closely, the carry
 * stays in its flag.
 */
#include "x64/simd/private.h"

static bool has_carry(const IrInst *inst) {
    return inst->op == IR_INTRINSIC &&
           x64_instruction(inst->call->code)->shape == X64_SHAPE_WITH_CARRY;
}

bool is_intrinsic_root(void *context, IrValue value) {
    return has_carry(inst_of(context, value));
}

/* The intrinsic that gives the carry of this sum, or IR_NONE. */
static IrValue carry_of(const Selector *selector, IrValue sum) {
    const IrCall *call = inst_of(selector, sum)->call;
    for (IrValue next = selector->function->places[sum].next; next;
         next = selector->function->places[next].next) {
        const IrInst *inst = inst_of(selector, next);
        if (has_carry(inst) || inst->op == IR_SET)
            return has_carry(inst) && inst->call->code == (call->code | X64_IF(B)) &&
                           memcmp(inst->call->operands, call->operands, 3 * sizeof(IrValue)) == 0
                       ? next
                       : IR_NONE;
    }
    return IR_NONE;
}

static bool is_in_flag(const Selector *selector, IrValue value) {
    const IrInst *inst = inst_of(selector, value);
    for (; inst->op == IR_EXTEND || inst->op == IR_COPY; inst = inst_of(selector, value))
        value = inst->a;
    return value == selector->carry && has_carry(inst) && carry_is_kept(selector);
}

static Register take_carry(Selector *selector, IrValue value, Condition condition) {
    note_carry(selector, condition == IF_B ? value : IR_NONE);
    selector->has_unread_moves = true;
    return condition_as_integer(selector, condition, NO_REGISTER);
}

Register compute_with_carry_flag(Selector *selector, IrValue value) {
    SimdOperation operation = operation_of(selector, value);
    uint32_t width = x64_instruction(operation.code)->element;
    uint32_t id = operation.code & X64_ID_BITS;
    bool adds = id == X64_ADC || id == X64_ADC_64;
    IrValue carry_in = operation.operands[2];
    bool has_none = is_immediate(selector, carry_in) && !(uint8_t)inst_of(selector, carry_in)->bits;

    Register sum = take_value(selector, operation.operands[0], NO_REGISTER);
    RmOperand addend = operand_for(selector, operation.operands[1], width);
    if (!has_none && !is_in_flag(selector, carry_in))
        add_inst(selector, FORM_NEG, 1, NO_REGISTER,
                 in_register(take_value(selector, carry_in, NO_REGISTER)));
    FormId form = adds ? (has_none ? FORM_ADD : FORM_ADC) : (has_none ? FORM_SUB : FORM_SBB);
    inst_set_condition(add_inst(selector, form, width, sum, addend), IF_B);
    if (x64_code_has_condition(operation.code))
        return take_carry(selector, value, x64_code_condition(operation.code));

    IrValue carry = carry_of(selector, value);
    if (carry && selector->values[carry].use_count) {
        Register taken = take_carry(selector, carry, IF_B);
        add_copy(selector, use_value(selector, carry), taken);
        selector->values[carry].use_count = 0; /* so that it is not computed again */
    }
    return sum;
}
