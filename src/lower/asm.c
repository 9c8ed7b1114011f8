/* An asm statement with no instructions in it, which programs use to hold back the optimizer.
 *
 * Its operands are evaluated, and memory accesses stay on their own side of it. An output keeps its
 * value, or gets that of the input that shares its register.
 */
#include "lower/lowering.h"

typedef struct Operand {
    Place place; /* of an output */
    Value value; /* of an input */
} Operand;

/* The same bits, as another type. */
static Value reinterpret(Lowering *lower, Value value, const Type *from, const Type *to) {
    if (lower_is_word(from) && lower_is_word(to))
        return lower_convert(lower, value, from, to);
    Place bits = lower_temporary(lower, from->size > to->size ? from : to);
    bits.may_alias = true;
    bits.type = from;
    lower_store(lower, &bits, value);
    bits.type = to;
    return lower_load(lower, &bits);
}

void lower_asm(Lowering *lower, const AstAsm *assembly) {
    if (!assembly->is_blank)
        diag_report(lower->diag, assembly->template->location, DIAG_ASM_UNSUPPORTED);
    Map places = {0};
    for (const AstAsmOperand *output = assembly->outputs; output; output = output->next) {
        Place place = lower_place(lower, output->value);
        map_put(&lower->scratch, &places, (uintptr_t)output,
                arena_copy(&lower->scratch, &place, sizeof place));
    }
    VECTOR(Operand) copies = {0};
    for (const AstAsmOperand *input = assembly->inputs; input; input = input->next) {
        if (!input->tied) {
            lower_discard(lower, input->value);
            continue;
        }
        /* An earlier copy must not change what a later one reads. */
        const Place *output = map_get(&places, (uintptr_t)input->tied);
        const Type *type = input->value->type;
        Value value = reinterpret(lower, lower_value(lower, input->value), type, output->type);
        Operand copy = {*output, lower_snapshot(lower, value)};
        VECTOR_PUSH(&lower->scratch, copies, copy);
    }
    lower_emit(lower, IR_BARRIER, IR_VOID, IR_NONE);
    VECTOR_EACH (copy, copies)
        lower_store(lower, &copy->place, copy->value);
}
