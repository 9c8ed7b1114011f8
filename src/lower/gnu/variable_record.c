/* The values of structs and unions whose size is known only at run time.
 *
 * As in gcc, an argument of such a type is the address of a copy. A result goes to room whose
 * address the caller passes first, and gets back.
 */
#include "lower/gnu/gnu.h"

/* The instruction that gives the type its size, or IR_NONE if control never comes there. */
static IrValue sizing_of(Lowering *lower, const Type *type) {
    const IrFunction *function = lower->ir.function;
    IrValue holder = lower_local(lower, type->size_variable)->at.first;
    for (IrValue value = function->value_count; --value;) {
        const IrInst *inst = &function->insts[value];
        if ((inst->op == IR_SET || inst->op == IR_STORE) && inst->a == holder)
            return value;
    }
    return IR_NONE;
}

/* The room is taken where the type gets its size. So a loop uses the same room each time. */
Place lower_variable_temporary(Lowering *lower, const Type *type) {
    IrFunction *function = lower->ir.function;
    IrBuilder here = lower->ir;
    IrValue sizing = sizing_of(lower, type);
    if (sizing)
        lower->ir = (IrBuilder){function, ir_block_of(function, sizing),
                                function->places[sizing].next, NO_LOCATION};
    const Place *address = lower_new_pointer(lower, NULL, false);
    IrValue room = lower_lasting_room(lower, lower_size_of(lower, type), type->alignment);
    lower_store(lower, address, lower_scalar(room));
    if (sizing)
        lower->ir = here;
    return lower_memory_place(type, lower_load(lower, address).first);
}

void lower_variable_copy(Lowering *lower, IrValue to, IrValue from, const Type *type) {
    const Type *word = lower_basic_type(lower, TYPE_UNSIGNED_LONG);
    Value arguments[] = {lower_scalar(to), lower_scalar(from),
                         lower_scalar(lower_size_of(lower, type))};
    lower_call_helper(lower, word, word, arguments, COUNT_OF(arguments), "memmove");
}

/* Alias analysis tells members apart by their constant offsets, which here mean nothing. */
void lower_variable_offset(Lowering *lower, const Member *member, Place *place) {
    IrValue offset = lower_load(lower, lower_local(lower, member->offset_variable)).first;
    place->at.first = ir_step_address(&lower->ir, IR_ADD, place->at.first, offset);
    place->may_alias = true;
}

Value lower_variable_result(Lowering *lower, const Type *type, Value value) {
    Value address = lower_scalar(lower->function.result_address);
    if (value.first)
        lower_variable_copy(lower, address.first, value.first, type);
    return address;
}

void lower_refuse_variable_passing(Lowering *lower, const Type *function, Location location) {
    bool has_variable_size = function->base->is_variable;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        has_variable_size |= function->parameters[i]->is_variable;
    if (has_variable_size)
        diag_report(lower->diag, location, DIAG_UNSUPPORTED,
                    "passing a value of variable size with 'ms_abi'");
}
