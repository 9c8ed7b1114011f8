/* Puts a check before each access to memory; and after the optimizer, has the function finished. */
#include "instrument/sanitize/private.h"

/* The library is told of no more than this. A larger object is still checked at its start. */
enum { LARGEST_RANGE = 1 << 27 };

typedef struct Access {
    IrValue base;
    int32_t offset;
    uint64_t size;
    bool is_store;
    bool is_aligned; /* to its size, which is a power of two */
} Access;

static bool is_for_threads(const Sanitizer *sanitizer) {
    return !(sanitizer->choices->enabled & SANITIZE_ADDRESS);
}

/* A variable that the source names is in scope. */
static bool is_plainly_safe(const Sanitizer *sanitizer, const IrFunction *function, Access access) {
    const IrInst *base = &function->insts[access.base];
    if (is_for_threads(sanitizer))
        return base->op == IR_SLOT && !base->slot->guarded_line;
    if (base->op == IR_THREAD_ADDRESS)
        base = &function->insts[base->a];
    return ir_is_within_object(base, access.offset, access.size);
}

static void check(const Sanitizer *sanitizer, IrFunction *function, IrValue user, Access access) {
    if (!access.base || !access.size || is_plainly_safe(sanitizer, function, access))
        return;
    IrBuilder builder = builder_before(function, user);
    bool is_fixed = access.is_aligned && access.size <= WORD;
    int variant = is_fixed ? __builtin_ctzll(access.size) : ANY_SIZE;
    IrSymbol *handler = is_for_threads(sanitizer)
                            ? sanitizer->thread.accesses[access.is_store][variant]
                            : sanitizer->address.reports[access.is_store][variant];
    IrCheck made = {is_for_threads(sanitizer) ? IR_CHECK_RACE
                    : is_fixed                ? IR_CHECK_ACCESS
                                              : IR_CHECK_RANGE,
                    sanitizers_recovering(sanitizer->choices) & SANITIZE_ADDRESS,
                    ir_symbol_address(function, handler, 0),
                    IR_NONE,
                    access.base,
                    ir_constant(function, IR_I32, access.offset),
                    ir_constant(function, IR_I32, (int64_t)MIN(access.size, LARGEST_RANGE))};
    ir_emit(&builder, ir_check_new(function, made));
}

static void check_block(const Sanitizer *sanitizer, IrFunction *function, IrValue user,
                        IrValue address, uint64_t size, bool is_store) {
    check(sanitizer, function, user, (Access){address, 0, size, is_store, size == 1});
}

static void check_call(const Sanitizer *sanitizer, IrFunction *function, IrValue value) {
    IrInst inst = function->insts[value];
    const IrCall *call = inst.call;
    for (uint32_t i = IR_FIRST_ARGUMENT; i < inst.count && call->aggregates; i++) {
        IrPassing passing = ir_argument_passing(function, call, i);
        if (passing.aggregate && passing.type == IR_I64 && !passing.aggregate->is_static_chain)
            check_block(sanitizer, function, value, call->operands[i], passing.aggregate->size,
                        false);
    }
    if (call->result)
        check_block(sanitizer, function, value, call->operands[IR_RESULT_ADDRESS],
                    call->result->size, true);
}

/* libtsan is told of an atomic access in another way. */
static void check_instruction(const Sanitizer *sanitizer, IrFunction *function, IrValue value) {
    IrInst inst = function->insts[value];
    bool has_offset = inst.op == IR_LOAD || inst.op == IR_STORE;
    if (has_offset || ir_has_trait(&inst, IR_SYNCHRONIZES)) {
        if (ir_has_trait(&inst, IR_ON_ADDRESSES) &&
            !(is_for_threads(sanitizer) && ir_ordering(&inst)))
            check(sanitizer, function, value,
                  (Access){inst.a, has_offset ? inst.offset : 0, ir_type_size(inst.detail),
                           inst.op != IR_LOAD, true});
    } else if (inst.op == IR_COPY_MEMORY) {
        check_block(sanitizer, function, value, inst.a, function->insts[inst.c].bits, true);
        check_block(sanitizer, function, value, inst.b, function->insts[inst.c].bits, false);
    } else if (inst.op == IR_ZERO_MEMORY) {
        check_block(sanitizer, function, value, inst.a, function->insts[inst.b].bits, true);
    } else if (inst.op == IR_CALL) {
        check_call(sanitizer, function, value);
    } else if (inst.op == IR_RETURN && function->result.aggregate && !function->is_microsoft) {
        check_block(sanitizer, function, value, inst.a, function->result.aggregate->size, false);
    }
}

static bool is_sanitized(const Sanitizer *sanitizer, const IrFunction *function) {
    return function->options &
           (is_for_threads(sanitizer) ? CODE_SANITIZE_THREAD : CODE_SANITIZE_ADDRESS);
}

void sanitizer_add_checks(Sanitizer *sanitizer, IrFunction *function) {
    if (!is_sanitized(sanitizer, function))
        return;
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            if (ir_has_trait(&function->insts[value], IR_READS | IR_WRITES))
                check_instruction(sanitizer, function, value);
    if (!is_for_threads(sanitizer) && sanitizer->makes_code)
        function->frame_description = ir_symbol_new(sanitizer->unit, NULL, IR_PRIVATE);
}

/* An always_inline function brings its checks into one that wants none. */
static void drop_checks_of_memory(IrFunction *function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            if (function->insts[value].op == IR_CHECK &&
                ir_check_is_of_memory(ir_check_of(&function->insts[value]).kind))
                ir_unlink(function, value);
}

void sanitizer_finish_function(const Sanitizer *sanitizer, IrFunction *function) {
    if (!is_sanitized(sanitizer, function)) {
        if (function->has_checks)
            drop_checks_of_memory(function);
    } else if (is_for_threads(sanitizer)) {
        sanitizer_call_thread_library(sanitizer, function);
    } else {
        sanitizer_guard_dynamic_stack(sanitizer, function);
        sanitizer_guard_frame(sanitizer, function);
    }
}
