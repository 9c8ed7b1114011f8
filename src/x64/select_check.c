/* Selects a sanitizer's CHECK as one instruction, which the allocator sees only read its operands.
 * emit_check.c writes it out, and has r11 for itself.
 */
#include "x64/select.h"

/* A constant stays out of the instruction's registers, as does an address that only a report needs.
 */
static Register operand_register(Selector *selector, IrValue value) {
    return !value || is_immediate(selector, value) ? NO_REGISTER : use_value(selector, value);
}

static MachineInst *select_test_of_values(Selector *selector, IrCheck check) {
    Register a = check.kind == IR_CHECK_IF ? operand_register(selector, check.a)
                                           : use_value(selector, check.a);
    Register b = operand_register(selector, check.b);
    Condition condition = check.kind == IR_CHECK_IF ? select_condition(selector, check.c) : 0;
    if (condition >= IF_FLOAT_EQUAL) {
        Register truth = condition_as_integer(selector, condition, NO_REGISTER);
        add_with_immediate(selector, FORM_CMP_IMM, 4, in_register(truth), 0);
        condition = IF_NE;
    }
    MachineInst *inst = add_inst(selector, FORM_CHECK, 8, a, in_register(b));
    inst->roles[FIELD_REG] = a ? ROLE_READ | ROLE_MEMORY : 0;
    inst->roles[FIELD_RM] = b ? ROLE_READ | ROLE_MEMORY : 0;
    inst_set_condition(inst, condition);
    return inst;
}

static MachineInst *select_test_of_memory(Selector *selector, IrCheck check) {
    RmOperand address = memory_at(selector, check.a, (int32_t)inst_of(selector, check.b)->bits);
    return add_inst(selector, FORM_CHECK, 8, NO_REGISTER, address);
}

void select_check(Selector *selector, IrValue value) {
    X64 *x64 = selector->x64;
    IrCheck check = ir_check_of(inst_of(selector, value));
    if (check.kind == IR_CHECK_RACE || ir_check_marks_scope(check.kind))
        return; /* in a function that is sanitized, these have become other code */
    MachineInst *inst = ir_check_is_of_memory(check.kind) ? select_test_of_memory(selector, check)
                                                          : select_test_of_values(selector, check);
    inst->immediate = (int32_t)x64->checks.items.count;
    SelectedCheck selected = {check, .inst = NULL};
    if (check.handler)
        selected.callee_mode = callee_operand(selector, check.handler).mode;
    VECTOR_PUSH(&x64->arena, x64->checks.items, selected);
    x64->frame.has_calls = x64->layout.has_inner_labels = true;
}
