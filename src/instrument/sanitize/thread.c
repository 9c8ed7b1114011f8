/* For -fsanitize=thread: the calls through which libtsan follows a function.
 *
 * Each check that the optimizer has left becomes a call. The library does each atomic operation
 * itself, and keeps its own stack of the functions that are running.
 */
#include "instrument/sanitize/private.h"

/* As memory_order numbers it. */
static IrValue order_number(IrFunction *function, IrOrdering ordering) {
    static const uint8_t numbers[] = {[IR_RELAXED] = 0,
                                      [IR_ACQUIRE] = 2,
                                      [IR_RELEASE] = 3,
                                      [IR_ACQUIRE_RELEASE] = 4,
                                      [IR_SEQUENTIAL] = 5};
    return ir_constant(function, IR_I32, numbers[ordering]);
}

static void call_for_check(IrBuilder *builder, IrCheck check) {
    IrFunction *function = builder->function;
    IrValue address = ir_immediate(builder, IR_ADD, check.a, function->insts[check.b].bits);
    IrSymbol *handler = function->insts[check.handler].symbol;
    IrValue arguments[] = {address, word_constant(builder, function->insts[check.c].bits)};
    instrument_call(builder, handler, IR_VOID, arguments, strstr(handler->name, "_range") ? 2 : 1);
}

/* Gives the old value, which the library has not extended. */
static IrValue call_for_atomic(const struct ThreadLibrary *library, IrBuilder *builder,
                               IrInst inst) {
    IrValue order = order_number(builder->function, ir_ordering(&inst));
    if (inst.op == IR_FENCE)
        return CALL_LIBRARY(builder, library->fence, IR_VOID, order);
    int size = __builtin_ctz(ir_type_size(inst.detail));
    if (inst.op == IR_ATOMIC_CAS) {
        bool acquires = ir_ordering(&inst) != IR_RELAXED && ir_ordering(&inst) != IR_RELEASE;
        IrValue on_failure = order_number(builder->function, acquires ? IR_ACQUIRE : IR_RELAXED);
        return CALL_LIBRARY(builder, library->atomics[ATOMIC_CAS][size], inst.type, inst.a, inst.b,
                            inst.c, order, on_failure);
    }
    if (inst.op == IR_LOAD || inst.op == IR_STORE)
        inst.a = ir_immediate(builder, IR_ADD, inst.a, inst.offset);
    if (inst.op == IR_LOAD)
        return CALL_LIBRARY(builder, library->atomics[ATOMIC_LOAD][size], inst.type, inst.a, order);
    AtomicCall call = inst.op == IR_STORE        ? ATOMIC_STORE
                      : inst.op == IR_ATOMIC_ADD ? ATOMIC_ADD
                                                 : ATOMIC_EXCHANGE;
    return CALL_LIBRARY(builder, library->atomics[call][size], inst.type, inst.a, inst.b, order);
}

static void replace_atomic(const struct ThreadLibrary *library, IrFunction *function,
                           IrValue value) {
    IrBuilder builder = builder_before(function, value);
    IrInst inst = function->insts[value];
    IrValue old = call_for_atomic(library, &builder, inst);
    if (inst.type == IR_VOID)
        ir_unlink(function, value);
    else if (ir_is_narrow(inst.detail))
        function->insts[value] =
            (IrInst){.op = IR_EXTEND, .type = inst.type, .detail = inst.detail, .a = old};
    else
        function->insts[value] = (IrInst){.op = IR_COPY, .type = inst.type, .a = old};
}

static void tell_of_entry_and_exits(const Sanitizer *sanitizer, IrFunction *function) {
    IrBuilder builder = sanitizer_builder_at_entry(function);
    CALL_LIBRARY(&builder, sanitizer->thread.enter, IR_VOID, instrument_return_address(&builder));
    IR_EACH_BLOCK (block, function) {
        builder = builder_before(function, block->last);
        if (function->insts[block->last].op == IR_RETURN)
            instrument_call(&builder, sanitizer->thread.leave, IR_VOID, NULL, 0);
    }
}

void sanitizer_call_thread_library(const Sanitizer *sanitizer, IrFunction *function) {
    bool has_calls = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            has_calls |= inst->op == IR_CALL;
            if (inst->op == IR_CHECK && ir_check_of(inst).kind == IR_CHECK_RACE) {
                IrBuilder builder = builder_before(function, value);
                call_for_check(&builder, ir_check_of(inst));
                ir_unlink(function, value);
                has_calls = true;
            } else if (ir_has_trait(inst, IR_READS | IR_WRITES) && ir_ordering(inst)) {
                replace_atomic(&sanitizer->thread, function, value);
                has_calls = true;
            }
        }
    }
    if (has_calls)
        tell_of_entry_and_exits(sanitizer, function);
}
