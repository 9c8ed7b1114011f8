/* For -fsanitize=address: what moves the stack pointer after a function has started.
 *
 * Memory from alloca, or for a variable length array, gets a red zone on each side, which must be
 * cleared wherever that memory is given back. And a call that does not return may leave any number
 * of frames behind, so the library clears the whole stack first.
 */
#include "instrument/sanitize/private.h"

/* Where the next memory from alloca would end. */
static IrValue top_of_stack(IrBuilder *builder) {
    return ir_emit(builder,
                   (IrInst){.op = IR_ALLOCA, .type = IR_I64, .a = word_constant(builder, 0)});
}

/* There is room for a red zone on each side, and for rounding both the start and the end. */
static void guard_alloca(const struct AddressLibrary *library, IrFunction *function,
                         IrValue value) {
    IrBuilder builder = builder_before(function, value);
    IrValue size = function->insts[value].a;
    IrValue padded = ir_immediate(&builder, IR_ADD, size, 4 * (int64_t)RED_ZONE);
    IrValue room = ir_emit(&builder, (IrInst){.op = IR_ALLOCA, .type = IR_I64, .a = padded});
    IrValue start = ir_immediate(&builder, IR_AND,
                                 ir_immediate(&builder, IR_ADD, room, 2 * RED_ZONE - 1), -RED_ZONE);
    CALL_LIBRARY(&builder, library->poison_alloca, IR_VOID, start, size);
    function->insts[value] = (IrInst){.op = IR_COPY, .type = IR_I64, .a = start};
}

static void clear_at_restore(const struct AddressLibrary *library, IrFunction *function,
                             IrValue restore) {
    IrBuilder builder = builder_before(function, restore);
    IrValue top = top_of_stack(&builder);
    builder.before = function->places[restore].next;
    CALL_LIBRARY(&builder, library->unpoison_allocas, IR_VOID, top, top_of_stack(&builder));
}

/* The start is kept in memory, where it outlasts a longjmp. */
static void clear_at_returns(const struct AddressLibrary *library, IrFunction *function) {
    IrSlot *slot = ir_slot_new(function, WORD, WORD, NULL);
    IrAccess bottom = {ir_slot_address(function, slot, 0), IR_I64, .offset = 0};
    IrBuilder builder = sanitizer_builder_at_entry(function);
    ir_store(&builder, bottom, top_of_stack(&builder));
    IR_EACH_BLOCK (block, function) {
        if (function->insts[block->last].op != IR_RETURN)
            continue;
        builder = builder_before(function, block->last);
        IrValue top = top_of_stack(&builder);
        CALL_LIBRARY(&builder, library->unpoison_allocas, IR_VOID, top, ir_load(&builder, bottom));
    }
}

static void clear_before_leaving(const struct AddressLibrary *library, IrFunction *function,
                                 const IrBlock *block) {
    IrValue last = function->places[block->last].previous;
    while (last && function->insts[last].op != IR_CALL && function->insts[last].op != IR_ASM)
        last = function->places[last].previous;
    if (!last)
        return;
    IrBuilder builder = builder_before(function, last);
    instrument_call(&builder, library->no_return, IR_VOID, NULL, 0);
}

void sanitizer_guard_dynamic_stack(const Sanitizer *sanitizer, IrFunction *function) {
    const struct AddressLibrary *library = &sanitizer->address;
    VECTOR(IrValue) restores = {0};
    bool has_alloca = false;
    IR_EACH_BLOCK (block, function) {
        if (function->insts[block->last].op == IR_UNREACHABLE)
            clear_before_leaving(library, function, block);
        IR_EACH_INST (value, function, block) {
            if (function->insts[value].op == IR_STACK_RESTORE)
                VECTOR_PUSH(&function->arena, restores, value);
            if (function->insts[value].op == IR_ALLOCA) {
                guard_alloca(library, function, value);
                has_alloca = true;
            }
        }
    }
    if (!has_alloca)
        return;
    VECTOR_EACH (restore, restores)
        clear_at_restore(library, function, *restore);
    clear_at_returns(library, function);
}
