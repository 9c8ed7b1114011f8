/* Addresses: a register plus an offset or another register, frame objects, and symbols.
 *
 * A symbol's address takes two instructions: one for its 4 KiB page, and one for the rest.
 */
#include "arm64/select.h"

/* Whether the symbol is sure to end up in this module. Any other is in the global offset table. */
static bool is_near(const Selector *selector, const IrSymbol *symbol) {
    return !symbol->is_indirect && backend_is_in_module(symbol, selector->arm64->options.is_shared);
}

static Place place_of_slot(Selector *selector, const IrInst *leaf) {
    SlotState *home = &selector->slots[leaf->slot->index];
    Arm64 *arm64 = selector->arm64;
    uint32_t object = backend_slot_object(&arm64->frame, &arm64->arena, home, leaf->slot);
    return home->base ? at_register(home->base, leaf->addend) : at_object(object, leaf->addend);
}

/* Such a slot gets spare bytes, and its address is worked out on entry. */
void arm64_align_large_slots(Selector *selector) {
    Arm64 *arm64 = selector->arm64;
    VECTOR_EACH (each, selector->function->slots) {
        const IrSlot *slot = *each;
        if (slot->alignment <= STACK_ALIGNMENT)
            continue;
        SlotState *home = &selector->slots[slot->index];
        uint32_t spare = slot->alignment - STACK_ALIGNMENT;
        FrameObject object = {slot->size + spare, STACK_ALIGNMENT, .slot = slot};
        home->object = backend_add_frame_object(&arm64->frame, &arm64->arena, object);
        Register end = arm64_address_of(selector, at_object(home->object, spare), NO_REGISTER);
        home->base = arm64_produce(
            selector, IR_I64, NO_REGISTER,
            with_number(operation(FORM_AND_IMM, WORD, end, ZR), -(uint64_t)slot->alignment));
    }
}

Register arm64_address_of(Selector *selector, Place place, Register wanted) {
    place.form = FORM_ADDRESS;
    place.width = WORD;
    return arm64_produce(selector, IR_I64, wanted, place);
}

static MachineInst on_symbol(FormId form, Mode mode, IrValue symbol, Register base,
                             int32_t addend) {
    MachineInst inst = operation(form, WORD, base, ZR);
    inst.mode = mode;
    inst.reference = symbol;
    inst.displacement = addend;
    return inst;
}

/* Runs `inst`, and adds a constant to what it gives. */
static Register plus(Selector *selector, MachineInst inst, int32_t addend, Register wanted) {
    Register result = arm64_produce(selector, IR_I64, addend ? NO_REGISTER : wanted, inst);
    return addend ? arm64_address_of(selector, at_register(result, addend), wanted) : result;
}

Register arm64_compute_address(Selector *selector, IrValue leaf, Register wanted) {
    const IrInst *inst = ir_of(selector, leaf);
    if (inst->op == IR_SLOT)
        return arm64_address_of(selector, place_of_slot(selector, inst), wanted);
    if (is_near(selector, inst->symbol))
        return plus(selector, on_symbol(FORM_SYMBOL_ADDRESS, MODE_PAGE, leaf, ZR, inst->addend), 0,
                    wanted);
    return plus(selector, on_symbol(FORM_SYMBOL_ADDRESS, MODE_GOT_PAGE, leaf, ZR, 0), inst->addend,
                wanted);
}

/* The index may be a word that is extended, and may be scaled by the width of the access. */
static Place indexed(Selector *selector, IrValue base, IrValue index, uint32_t width) {
    Place place = {
        .mode = MODE_INDEX, .detail = UXTX, .registers = {ZR, arm64_use(selector, base)}};
    const IrInst *shift = subtree(selector, index, IR_SHL);
    if (shift && is_number(selector, shift->b) &&
        number_in(selector, shift->b) == __builtin_ctz(width)) {
        place.immediate = __builtin_ctz(width);
        index = shift->a;
    }
    const IrInst *extend = subtree(selector, index, IR_EXTEND);
    if (extend && ir_type_size(extend->detail) == 4) {
        place.detail = extend->detail == IR_S32 ? SXTW : UXTW;
        index = extend->a;
    }
    place.registers[2] = arm64_use(selector, index);
    return place;
}

/* A store often follows a load of the same global. */
static Register page_of(Selector *selector, MachineInst page) {
    enum { WINDOW = 8 };
    const MachineFunction *machine = selector->machine;
    for (uint32_t back = 1; back <= MIN(machine->insts.count, WINDOW); back++) {
        const MachineInst *inst = &machine->insts.items[machine->insts.count - back];
        if (inst->form == FORM_ADRP && inst->reference == page.reference &&
            inst->displacement == page.displacement)
            return inst->registers[0];
        if (!arm64_is_transparent(inst))
            break;
    }
    return arm64_produce(selector, IR_I64, NO_REGISTER, page);
}

Place arm64_place_at(Selector *selector, IrValue address, int32_t offset, uint32_t width) {
    const IrInst *sum;
    while ((sum = subtree(selector, address, IR_ADD)) && is_number(selector, sum->b) &&
           ir_is_small_offset(number_in(selector, sum->b)) &&
           ir_is_small_offset(offset + number_in(selector, sum->b))) {
        offset += (int32_t)number_in(selector, sum->b);
        address = sum->a;
    }
    const IrInst *base = ir_of(selector, address);
    if (base->op == IR_SLOT)
        return moved(place_of_slot(selector, base), offset);
    if (sum && width && !offset) {
        bool is_swapped = arm64_folds_into_sum(selector, sum->a);
        IrValue index = sum->operands[!is_swapped];
        if (!selector->values[index].is_deferred ||
            (ir_is_plain_index(selector->function, index, width) &&
             !subtree(selector, index, IR_MUL)))
            return indexed(selector, sum->operands[is_swapped], index, width);
    }
    if (base->op != IR_SYMBOL || !width || !is_near(selector, base->symbol) ||
        base->symbol->alignment < width || (base->addend + offset) % (int32_t)width)
        return at_register(arm64_use(selector, address), offset);
    offset += base->addend;
    Register page = page_of(selector, on_symbol(FORM_ADRP, MODE_PAGE, address, ZR, offset));
    return on_symbol(0, MODE_LOW, address, page, offset);
}

/* ---- Thread-local objects. Each is at some offset from the thread pointer. ---- */

/* A descriptor's function changes no register but those that call it. */
static Register thread_offset(Selector *selector, IrValue symbol, TlsModel model) {
    if (model == TLS_INITIAL_EXEC)
        return arm64_produce(selector, IR_I64, NO_REGISTER,
                             on_symbol(FORM_SYMBOL_ADDRESS, MODE_GOT_TP_PAGE, symbol, ZR, 0));
    arm64_add(selector, on_symbol(FORM_TLS_LOOKUP, MODE_DESCRIPTOR_PAGE, symbol, ZR, 0))->flags =
        MACHINE_CALL;
    arm64_constrain(selector,
                    (MachineConstraint){.writes = REGISTER_BIT(X0) | REGISTER_BIT(X0 + 1)});
    selector->arm64->frame.has_calls = true;
    return arm64_copy(selector, arm64_new_register(selector, IR_I64), X0);
}

Register arm64_compute_thread_address(Selector *selector, IrValue symbol, Register wanted) {
    const IrInst *leaf = ir_of(selector, symbol);
    MachineInst read = {.form = FORM_THREAD_POINTER, .width = WORD};
    if (leaf->op != IR_SYMBOL)
        return arm64_produce(selector, IR_I64, wanted, read);
    TlsModel model = backend_tls_model(leaf->symbol, selector->arm64->options.is_shared);
    Register offset = model == TLS_LOCAL_EXEC ? ZR : thread_offset(selector, symbol, model);
    Register base = arm64_produce(selector, IR_I64, NO_REGISTER, read);
    if (offset)
        return plus(selector, operation(FORM_ADD, WORD, base, offset), leaf->addend, wanted);
    base =
        plus(selector, on_symbol(FORM_ADD_SYMBOL, MODE_TP_HIGH, symbol, base, 0), 0, NO_REGISTER);
    return plus(selector, on_symbol(FORM_ADD_SYMBOL, MODE_TP_LOW, symbol, base, 0), leaf->addend,
                wanted);
}
