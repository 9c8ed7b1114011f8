/* Tells apart a[i + 1] and a[i + 2] where the sums may wrap, as unsigned ones do, so that their
 * constants cannot move into the accesses' offsets. If just one sum wraps, they are gigabytes
 * apart.
 */
#include "opt/analysis/analysis.h"

/* The address array + (extension of (index + constant)) * scale. */
typedef struct Element {
    IrValue array, index;
    IrType extension; /* void for a sum of 64 bits */
    int64_t constant, scale;
} Element;

static IrInst definition_of(const IrFunction *function, IrValue value) {
    return function->insts[resolve(function, value)];
}

/* The right operand, if the instruction is this operation by a small constant. Else 0. */
static int64_t constant_of(const IrFunction *function, IrInst inst, IrOp op, int64_t most) {
    IrInst right = definition_of(function, inst.op == op ? inst.b : IR_NONE);
    return right.op == IR_CONSTANT && right.bits >= -most && right.bits <= most ? right.bits : 0;
}

static bool find_element(const IrFunction *function, IrValue address, Element *element) {
    enum { LARGEST_SHIFT = 12, LARGEST_CONSTANT = 1 << 16 };
    IrInst sum = function->insts[address];
    if (sum.op != IR_ADD)
        return false;
    *element = (Element){resolve(function, sum.a), resolve(function, sum.b), .scale = 1};
    IrInst term = function->insts[element->index];
    int64_t shift = constant_of(function, term, IR_SHL, LARGEST_SHIFT);
    if (shift > 0) {
        element->scale <<= shift;
        term = function->insts[element->index = resolve(function, term.a)];
    }
    if (term.op == IR_EXTEND && ir_type_size(term.detail) == 4) {
        element->extension = term.detail;
        term = function->insts[element->index = resolve(function, term.a)];
    }
    element->constant = constant_of(function, term, IR_ADD, LARGEST_CONSTANT);
    if (element->constant)
        element->index = resolve(function, term.a);
    return true;
}

bool alias_are_other_elements(const IrFunction *function, const MemoryLocation *a,
                              const MemoryLocation *b) {
    Element first, second;
    if (!find_element(function, a->base, &first) || !find_element(function, b->base, &second) ||
        first.array != second.array || first.index != second.index ||
        first.extension != second.extension || first.scale != second.scale)
        return false;
    int64_t distance = (second.constant - first.constant) * first.scale + b->offset - a->offset;
    return (distance >= a->size || -distance >= b->size) && ir_is_small_offset(distance) &&
           ir_is_small_offset(a->size) && ir_is_small_offset(b->size);
}
