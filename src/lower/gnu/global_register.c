/* Global register variables. Each use reads or writes the register, just where it stands. */
#include "lower/gnu/gnu.h"

static const AsmRules *rules_of(const Lowering *lower) {
    return lower->types->target->assembly;
}

void lower_fix_register(Lowering *lower, const Symbol *symbol) {
    int number = check_register_of(rules_of(lower), symbol);
    if (target_can_fix_register(rules_of(lower), number))
        lower->unit->fixed_registers |= ASM_REGISTER_BIT(number);
}

Place lower_register_place(Lowering *lower, const Symbol *symbol) {
    IrValue number = lower_constant(lower, IR_I64, check_register_of(rules_of(lower), symbol));
    return (Place){.at.first = number, .is_register = true};
}

static bool is_stack_pointer(const Lowering *lower, const Place *place) {
    return lower->ir.function->insts[place->at.first].bits == rules_of(lower)->frame.stack_pointer;
}

Value lower_register_load(Lowering *lower, const Place *place) {
    IrValue word = is_stack_pointer(lower, place)
                       ? lower_emit(lower, IR_STACK_SAVE, IR_I64, IR_NONE)
                       : lower_emit(lower, IR_READ_REGISTER, IR_I64, place->at.first);
    /* Only the type's own bytes count, and a conversion to bool would look at them all. */
    const Type *type =
        place->type->kind == TYPE_BOOL ? lower_basic_type(lower, TYPE_UNSIGNED_CHAR) : place->type;
    return lower_convert(lower, lower_scalar(word), lower_basic_type(lower, TYPE_UNSIGNED_LONG),
                         type);
}

/* Only an asm can have the stack pointer as its output, and it has set that itself. */
void lower_register_store(Lowering *lower, const Place *place, Value value) {
    if (is_stack_pointer(lower, place))
        return;
    Value word =
        lower_convert(lower, value, place->type, lower_basic_type(lower, TYPE_UNSIGNED_LONG));
    ir_emit(&lower->ir, (IrInst){.op = IR_WRITE_REGISTER, .a = place->at.first, .b = word.first});
}
