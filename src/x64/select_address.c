/* Addresses and memory operands: base + index * scale + displacement, frame objects, symbols, and
 * constants in the function's pool.
 */
#include "x64/select.h"

/* An address as up to two terms and a constant. */
typedef struct Sum {
    IrValue base, index;
    uint8_t scale;
    int64_t displacement;
} Sum;

/* Whether the symbol is sure to end up in this module, within reach of the instruction pointer. An
 * executable gets its own copy of any library data that it names.
 */
static bool is_near(const Selector *selector, const IrSymbol *symbol) {
    if (symbol->is_indirect)
        return false;
    if (ir_symbol_is_internal(symbol))
        return true;
    if (symbol->linkage == IR_WEAK && !symbol->is_defined)
        return false;
    if (symbol->visibility != IR_VISIBLE)
        return true;
    return !selector->x64->options.is_shared && (symbol->is_defined || !symbol->is_function);
}

static RmOperand memory_of_slot(Selector *selector, const IrInst *leaf) {
    const IrSlot *slot = leaf->slot;
    SlotState *state = &selector->slots[slot->index];
    if (state->base)
        return at_address(state->base, leaf->addend);
    X64 *x64 = selector->x64;
    return in_frame(backend_slot_object(&x64->frame, &x64->arena, state, slot), leaf->addend);
}

/* Unless the frame can be realigned for it, such a slot gets spare bytes, and its address is worked
 * out on entry. In a guarded frame it must stay in its place by the canary.
 */
void align_large_slots(Selector *selector) {
    const Frame *frame = &selector->x64->frame;
    uint32_t most = frame->can_realign && !frame->guard ? LARGEST_REGISTER_SIZE : STACK_ALIGNMENT;
    IrFunction *function = selector->function;
    bool has_large = false;
    VECTOR_EACH (slot, function->slots)
        has_large |= (*slot)->alignment > most;
    for (IrValue value = 1; has_large && value < function->value_count; value++) {
        const IrSlot *slot = function->insts[value].slot;
        if (function->insts[value].op != IR_SLOT || !selector->values[value].use_count ||
            slot->alignment <= most || selector->slots[slot->index].base)
            continue;
        int32_t spare = (int32_t)slot->alignment - STACK_ALIGNMENT;
        uint32_t object = frame_add_object(
            selector->x64,
            (FrameObject){.size = slot->size + spare, .alignment = STACK_ALIGNMENT, .slot = slot});
        Register base = selector->slots[slot->index].base = new_register(selector, IR_I64);
        add_inst(selector, FORM_LEA, 8, base, in_frame(object, spare));
        add_with_immediate(selector, FORM_AND_IMM, 8, in_register(base), -(int64_t)slot->alignment);
    }
}

Register compute_address(Selector *selector, IrValue leaf, Register wanted) {
    const IrInst *inst = inst_of(selector, leaf);
    Register target = result_register(selector, IR_I64, wanted);
    if (inst->op == IR_SLOT || is_near(selector, inst->symbol)) {
        add_inst(selector, FORM_LEA, 8, target, memory_at(selector, leaf, 0));
        return target;
    }
    add_inst(selector, FORM_MOV, 8, target, (RmOperand){.mode = MODE_GOT, .reference = leaf});
    if (inst->addend)
        add_inst(selector, FORM_LEA, 8, target, at_address(target, inst->addend));
    return target;
}

/* A call through the linker's stub is bound lazily. One through the table is bound at load time. */
RmOperand callee_operand(const Selector *selector, IrValue leaf) {
    const IrSymbol *symbol = inst_of(selector, leaf)->symbol;
    bool avoids_plt = symbol->avoids_plt || has_option(selector->x64, CODE_NO_PLT);
    return (RmOperand){.mode =
                           avoids_plt && !is_near(selector, symbol) ? MODE_GOT_CALLEE : MODE_CALLEE,
                       .reference = leaf};
}

/* Takes the constants that are added to a term into the displacement. */
static IrValue peel_constants(const Selector *selector, IrValue term, Sum *sum, uint32_t scale) {
    for (const IrInst *add;
         (add = deferred(selector, term, IR_ADD)) && is_immediate(selector, add->b);
         term = add->a) {
        int64_t displacement = sum->displacement + inst_of(selector, add->b)->bits * (1 << scale);
        if (!ir_is_small_offset(displacement))
            break;
        sum->displacement = displacement;
    }
    return term;
}

/* The logarithm of the scale at which an address could take this term, or 0. */
static uint32_t scale_of(const Selector *selector, IrValue term) {
    const IrInst *shift = deferred(selector, term, IR_SHL);
    if (!shift || !is_immediate(selector, shift->b))
        return 0;
    uint64_t count = inst_of(selector, shift->b)->bits;
    return count <= 3 ? count : 0;
}

static void add_terms(const Selector *selector, Sum *sum, IrValue a, IrValue b) {
    sum->base = peel_constants(selector, a, sum, 0);
    sum->index = peel_constants(selector, b, sum, 0);
    if (inst_of(selector, sum->index)->op == IR_SLOT ||
        (scale_of(selector, sum->base) && !scale_of(selector, sum->index)))
        SWAP(sum->base, sum->index);
    sum->scale = scale_of(selector, sum->index);
    if (sum->scale)
        sum->index = peel_constants(selector, inst_of(selector, sum->index)->a, sum, sum->scale);
}

static Sum sum_of(const Selector *selector, IrValue address, int64_t offset) {
    Sum sum = {.displacement = offset};
    sum.base = peel_constants(selector, address, &sum, 0);
    const IrInst *add = deferred(selector, sum.base, IR_ADD);
    if (add) {
        add_terms(selector, &sum, add->a, add->b);
    } else if ((sum.scale = scale_of(selector, sum.base))) {
        sum.index = inst_of(selector, sum.base)->a;
        sum.base = IR_NONE;
    }
    return sum;
}

static RmOperand place_for(Selector *selector, Sum sum) {
    const IrInst *base = inst_of(selector, sum.base);
    RmOperand rm = {.mode = MODE_MEMORY};
    if (base->op == IR_SLOT)
        rm = memory_of_slot(selector, base);
    else if (base->op == IR_SYMBOL && !sum.index && is_near(selector, base->symbol))
        rm = (RmOperand){.mode = MODE_SYMBOL, .reference = sum.base, .displacement = base->addend};
    else if (sum.base)
        rm.base = use_value(selector, sum.base);
    if (sum.index) {
        rm.index = use_value(selector, sum.index);
        rm.scale = sum.scale;
    }
    return displaced(rm, sum.displacement);
}

RmOperand memory_at(Selector *selector, IrValue address, int32_t offset) {
    return place_for(selector, sum_of(selector, address, offset));
}

static Sum sum_of_addition(const Selector *selector, const IrInst *add) {
    int64_t constant = inst_of(selector, add->b)->bits;
    if (is_immediate(selector, add->b) && ir_is_small_offset(constant))
        return sum_of(selector, add->a, constant);
    Sum sum = {0};
    add_terms(selector, &sum, add->a, add->b);
    return sum;
}

/* One lea beats an addition when it does more than one. */
bool is_worth_lea(const Selector *selector, const IrInst *sum) {
    if (!selector->values[sum->a].is_deferred && !selector->values[sum->b].is_deferred)
        return inst_of(selector, sum->a)->op == IR_SLOT;
    Sum terms = sum_of_addition(selector, sum);
    return terms.scale || (terms.index && terms.displacement) ||
           inst_of(selector, terms.base)->op == IR_SLOT;
}

RmOperand memory_at_sum(Selector *selector, const IrInst *sum) {
    return place_for(selector, sum_of_addition(selector, sum));
}

/* Whether two values are computed alike. Neither may have seen a side effect that the other missed.
 */
bool same_address(const Selector *selector, IrValue a, IrValue b) {
    if (a == b)
        return true;
    const IrInst *first = inst_of(selector, a);
    const IrInst *second = inst_of(selector, b);
    return selector->values[a].is_deferred && selector->values[b].is_deferred &&
           first->header == second->header && (first->op == IR_ADD || first->op == IR_SHL) &&
           same_address(selector, first->a, second->a) &&
           same_address(selector, first->b, second->b);
}

const IrInst *foldable_load(const Selector *selector, IrValue value, uint32_t width) {
    const IrInst *load = deferred(selector, value, IR_LOAD);
    return load && ir_type_size(load->detail) >= width ? load : NULL;
}

RmOperand operand_for(Selector *selector, IrValue value, uint32_t width) {
    value = low_bytes_of(selector, value, width);
    const IrInst *inst = inst_of(selector, value);
    if (foldable_load(selector, value, width))
        return memory_at(selector, inst->a, inst->offset);
    if (inst->op == IR_CONSTANT && !ir_is_integer(inst->type) && inst->bits)
        return pool_constant(selector, width, inst->bits);
    return in_register(use_value(selector, value));
}

RmOperand pool_constant(Selector *selector, uint32_t size, uint64_t low_bits) {
    X64 *x64 = selector->x64;
    return (RmOperand){.mode = MODE_POOL,
                       .reference = backend_pool_constant(&x64->assembler.code, &x64->arena,
                                                          &selector->pool, size, low_bits)};
}
