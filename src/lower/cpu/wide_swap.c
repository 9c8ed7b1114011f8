/* The compare-and-swap of 16 bytes, on processors that have one.
 *
 * There a macro promises that __sync_val_compare_and_swap and its kin need no libatomic. That
 * library uses the same instruction where it can, so the two may share an object.
 */
#include "lower/cpu/cpu.h"

bool lower_has_wide_swap(const Lowering *lower, const Type *type) {
    return type->size == 16 && type->alignment >= 16 && type_is_integer(type) &&
           (lower->ir.function->features & lower->unit->target->cpu->wide_swap.feature);
}

IrValue lower_wide_swap(Lowering *lower, const Place *object, const Place *expected,
                        const Place *desired) {
    const WideSwap *swap = &lower->unit->target->cpu->wide_swap;
    IrValue values[] = {lower_address(lower, object), lower_address(lower, expected),
                        lower_address(lower, desired), IR_NONE};
    IrAsmOperand *operands = ARENA_ARRAY(&lower->unit->arena, IrAsmOperand, COUNT_OF(values));
    for (size_t i = 0; i < COUNT_OF(values); i++)
        operands[i] = (IrAsmOperand){IR_ASM_REGISTER, swap->registers[i], 8, !values[i]};
    lower_emit_template(
        lower, &lower->ir,
        (IrAsm){.text = swap->text, .clobbered = swap->clobbered, .operands = operands}, values,
        COUNT_OF(values));
    return lower_emit(lower, IR_ASM_OUTPUT, IR_I32, IR_NONE);
}
