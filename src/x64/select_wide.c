/* Arithmetic on numbers of two words, as __int128 and big-number libraries do it.
 *
 *     low = a + b;                          add b, a
 *     high = c + d + (low < a);             adc d, c
 */
#include "x64/select.h"

enum { MOST_STEPS = 16 };

static bool keeps_flags(FormId form) {
    return form == FORM_COPY || form == FORM_MOV || form == FORM_MOV_TO || form == FORM_MOV_IMM ||
           form == FORM_MOVABS || form == FORM_MOVZB || form == FORM_LEA || form == FORM_SET;
}

/* A block's terminator counts as changing them. */
bool carry_is_kept(const Selector *selector) {
    uint32_t end = selector->machine->insts.count;
    if (end - selector->carry_position > MOST_STEPS)
        return false;
    for (uint32_t i = selector->carry_position; i < end; i++)
        if (!keeps_flags(selector->machine->insts.items[i].form))
            return false;
    return true;
}

/* The comparison whose 0 or 1 this is, if the carry flag could hold it. */
static const IrInst *as_carry(const Selector *selector, IrValue value) {
    const IrInst *extension = deferred(selector, value, IR_EXTEND);
    const IrInst *test = deferred(selector, extension ? extension->a : value, IR_COMPARE);
    return test && (test->detail == IR_ULT || test->detail == IR_UGT) &&
                   ir_is_integer(inst_of(selector, test->a)->type)
               ? test
               : NULL;
}

/* Whether the latest sum or difference has left `smaller < larger` in the flag. If so, its
 * instruction gets a condition, which keeps that from becoming a lea.
 */
static bool claim_carry(Selector *selector, IrValue smaller, IrValue larger) {
    const IrInst *sum = inst_of(selector, selector->carry);
    bool adds = sum->op == IR_ADD;
    bool matches = adds ? smaller == selector->carry && (larger == sum->a || larger == sum->b)
                        : sum->op == IR_SUB && smaller == sum->a && larger == sum->b;
    if (!matches || !selector->x64->optimize || selector->values[smaller].is_deferred ||
        selector->values[larger].is_deferred || !carry_is_kept(selector))
        return false;
    MachineInst *last = &selector->machine->insts.items[selector->carry_position - 1];
    FormId form = adds ? FORM_ADD : FORM_SUB;
    if (last->form != form && last->form != form + IMMEDIATE_ROW)
        return false;
    inst_set_condition(last, IF_B);
    return true;
}

/* The other operands are made ready first, since that may change the flags. */
Register compute_with_carry(Selector *selector, IrInst inst) {
    if (inst.op == IR_ADD && as_carry(selector, inst.a))
        SWAP(inst.a, inst.b);
    if (!as_carry(selector, inst.b))
        return NO_REGISTER;
    IrInst test = *as_carry(selector, inst.b);
    if (test.detail == IR_UGT)
        SWAP(test.a, test.b);

    uint32_t width = ir_type_size(inst.type);
    bool has_addend = deferred(selector, inst.a, inst.op);
    IrInst inner = *inst_of(selector, inst.a);
    if (has_addend)
        order_operands(selector, &inner, NO_REGISTER);
    Register target = take_value(selector, has_addend ? inner.a : inst.a, NO_REGISTER);
    RmOperand addend = has_addend ? operand_for(selector, inner.b, width) : (RmOperand){0};
    if (!claim_carry(selector, test.a, test.b)) {
        uint32_t test_width = size_of(selector, test.a);
        Register smaller = use_value(selector, test.a);
        add_inst(selector, FORM_CMP, test_width, smaller,
                 operand_for(selector, test.b, test_width));
    }
    FormId form = inst.op == IR_ADD ? FORM_ADC : FORM_SBB;
    if (has_addend)
        add_inst(selector, form, width, target, addend);
    else
        add_with_immediate(selector, form + IMMEDIATE_ROW, width, in_register(target), 0);
    return target;
}

Register select_wide_division(Selector *selector, IrInst inst) {
    const RegisterSet pair = REGISTER_BIT(RAX) | REGISTER_BIT(RDX);
    Register high = use_value(selector, inst.a);
    RmOperand divisor = operand_for(selector, inst.c, 8);
    move_value(selector, RAX, inst.b);
    add_copy(selector, RDX, high);
    add_inst(selector, FORM_DIV, 8, NO_REGISTER, divisor);
    constrain(selector, pair, pair);
    return copy_of_physical(selector, RAX);
}
