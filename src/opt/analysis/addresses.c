/* Writes an address as a sum of terms and a constant, so that two can be seen to lie a known
 * distance apart.
 *
 *     a + (extend(i + 1) << 2)          1 * a  +  4 * extend(i)  +  4
 */
#include "opt/analysis/analysis.h"

/* Whether the extension of this result of 32 bits is that of its operands, combined in 64. */
static bool distributes(const IrFunction *function, const IrInst *inst, IrType extension) {
    if (!extension || (extension == IR_S32 && (inst->flags & IR_NO_WRAP)))
        return true;
    const IrInst *right = &function->insts[inst->b];
    return inst->op == IR_ADD && right->op == IR_CONSTANT && right->bits >= 0 &&
           possible_bits(function, inst->a) + right->bits <=
               (extension == IR_S32 ? INT32_MAX : UINT32_MAX);
}

/* `later` is how many terms are sure to follow. */
static void add_term(const IrFunction *function, AddressSum *sum, AddressTerm term,
                     uint32_t later) {
    enum { MOST_STEPS = 8 };
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        const IrInst *inst = &function->insts[term.value];
        bool is_arithmetic = inst->op == IR_ADD || inst->op == IR_MUL || inst->op == IR_SHL;
        if (inst->op == IR_EXTEND && ir_type_size(inst->detail) == 4 &&
            ir_type(function, inst->a) == IR_I32) {
            term.extension = widens_with_sign(function, inst) ? IR_S32 : IR_U32;
        } else if (!is_arithmetic || !distributes(function, inst, term.extension)) {
            break;
        } else if (ir_is_constant(function, inst->b)) {
            uint64_t bits = function->insts[inst->b].bits;
            if (inst->op == IR_ADD)
                sum->constant += term.scale * bits;
            else
                term.scale = inst->op == IR_MUL
                                 ? term.scale * bits
                                 : term.scale << (bits & (8 * ir_type_size(inst->type) - 1));
        } else if (inst->op == IR_ADD && sum->count + later + 2 <= MOST_ADDRESS_TERMS) {
            add_term(function, sum, (AddressTerm){inst->b, term.extension, term.scale}, later + 1);
        } else {
            break;
        }
        term.value = inst->a;
    }
    sum->terms[sum->count++] = term;
}

void address_as_sum(const IrFunction *function, const IrInst *access, AddressSum *sum) {
    sum->count = 0;
    sum->constant = access->offset;
    sum->is_pointer_step = is_pointer_step(&function->insts[access->a]);
    add_term(function, sum, (AddressTerm){access->a, IR_VOID, 1}, 0);
}

bool address_distance(const AddressSum *from, const AddressSum *to, int64_t *distance) {
    if (from->count != to->count || from->is_pointer_step != to->is_pointer_step)
        return false;
    for (const AddressTerm *a = from->terms, *b = to->terms; a < from->terms + from->count;
         a++, b++)
        if (a->value != b->value || a->extension != b->extension || a->scale != b->scale)
            return false;
    *distance = (int64_t)(to->constant - from->constant);
    return ir_is_small_offset(*distance);
}
