/* Turns each sanitizer's CHECK (ir/check.h) into a branch to a cold block, which calls its handler.
 * This comes after the optimizer, so only the back end pays for the further blocks.
 */
#include "backend/backend.h"

typedef struct CheckWriter {
    IrBuilder builder;
    const Target *target;
    IrBlock *failed;
    VECTOR(IrBlock *) hot, cold; /* the new blocks; the former in reverse */
    Arena *arena;
} CheckWriter;

static int64_t constant_of(const CheckWriter *writer, IrValue value) {
    return writer->builder.function->insts[value].bits;
}

static IrValue compare_with_zero(IrBuilder *builder, IrCondition condition, IrValue value) {
    return ir_compare(builder, condition, value,
                      ir_constant(builder->function, ir_type(builder->function, value), 0));
}

static IrValue overflows(IrBuilder *builder, IrCheck check) {
    IrValue a = check.a, b = check.b;
    if (check.kind == IR_CHECK_MUL) {
        IrValue sign = ir_immediate(builder, IR_SAR, ir_binary(builder, IR_MUL, a, b),
                                    8 * ir_type_size(ir_type(builder->function, a)) - 1);
        return ir_compare(builder, IR_NE, ir_binary(builder, IR_SMULH, a, b), sign);
    }
    IrValue result = ir_binary(builder, check.kind == IR_CHECK_SUB ? IR_SUB : IR_ADD, a, b);
    IrCondition falls = check.kind == IR_CHECK_STEP  ? IR_ULT
                        : check.kind == IR_CHECK_ADD ? IR_LT
                                                     : IR_GT;
    IrValue has_fallen = ir_compare(builder, falls, result, a);
    return ir_compare(builder, IR_NE, has_fallen, compare_with_zero(builder, IR_LT, b));
}

static IrBlock *new_cold_block(CheckWriter *writer) {
    VECTOR_PUSH(writer->arena, writer->cold, ir_block_new(writer->builder.function));
    return VECTOR_LAST(writer->cold);
}

/* Ends the current block. */
static void test_shadow(CheckWriter *writer, IrValue address, int64_t size, IrBlock *passed) {
    IrBuilder *builder = &writer->builder;
    IrValue granule = ir_immediate(builder, IR_SHR, address, IR_SHADOW_SHIFT);
    IrValue shadow = ir_load(
        builder, (IrAccess){ir_immediate(builder, IR_ADD, granule, writer->target->shadow_offset),
                            IR_S8, .offset = 0});
    IrBlock *closer = size < IR_SHADOW_GRANULE ? new_cold_block(writer) : writer->failed;
    ir_branch(builder, shadow, closer, passed, IR_UNLIKELY);
    if (closer == writer->failed)
        return;
    builder->block = closer;
    IrValue first = ir_immediate(builder, IR_AND, ir_unary(builder, IR_TRUNCATE, IR_I32, address),
                                 IR_SHADOW_GRANULE - 1);
    IrValue last = ir_immediate(builder, IR_ADD, first, size - 1);
    ir_branch(builder, ir_compare(builder, IR_GE, last, shadow), writer->failed, passed,
              IR_UNLIKELY);
}

static IrValue checked_address(CheckWriter *writer, IrCheck check, int64_t distance) {
    return ir_immediate(&writer->builder, IR_ADD, check.a, constant_of(writer, check.b) + distance);
}

static void test_memory(CheckWriter *writer, IrCheck check, IrBlock *passed) {
    int64_t size = constant_of(writer, check.c);
    if (check.kind == IR_CHECK_ACCESS) {
        test_shadow(writer, checked_address(writer, check, 0), size, passed);
        return;
    }
    IrBlock *second = ir_block_new(writer->builder.function);
    VECTOR_PUSH(writer->arena, writer->hot, second);
    test_shadow(writer, checked_address(writer, check, 0), 1, second);
    writer->builder.block = second;
    test_shadow(writer, checked_address(writer, check, size - 1), 1, passed);
}

static IrValue fails(CheckWriter *writer, IrCheck check) {
    IrBuilder *builder = &writer->builder;
    if (check.kind == IR_CHECK_IF)
        return check.c;
    if (check.kind != IR_CHECK_ALIGNED && check.kind != IR_CHECK_POINTER)
        return overflows(builder, check);
    IrValue is_misaligned = compare_with_zero(
        builder, IR_NE, ir_immediate(builder, IR_AND, check.a, constant_of(writer, check.b)));
    return check.kind == IR_CHECK_ALIGNED ? is_misaligned
                                          : ir_binary(builder, IR_OR, is_misaligned,
                                                      compare_with_zero(builder, IR_EQ, check.a));
}

/* A narrow value is passed with zeros above it. */
static IrValue as_word(IrBuilder *builder, IrValue value) {
    return !value                                        ? ir_constant(builder->function, IR_I64, 0)
           : ir_type(builder->function, value) == IR_I32 ? ir_extend(builder, IR_I64, IR_U32, value)
                                                         : value;
}

static void call_handler(CheckWriter *writer, IrCheck check) {
    IrBuilder *builder = &writer->builder;
    bool is_of_memory = ir_check_is_of_memory(check.kind);
    IrValue arguments[] = {check.record, check.a, check.b};
    if (is_of_memory) {
        arguments[0] = checked_address(writer, check, 0);
        arguments[1] = check.c;
    } else if (check.kind == IR_CHECK_STEP) {
        arguments[2] = ir_binary(builder, IR_ADD, check.a, check.b);
    }
    uint32_t count = COUNT_OF(arguments) - is_of_memory;
    IrInst call = ir_call_new(builder->function, IR_VOID, count);
    call.call->operands[IR_CALLEE] = check.handler;
    for (uint32_t i = 0; i < count; i++)
        call.call->operands[IR_FIRST_ARGUMENT + i] = as_word(builder, arguments[i]);
    ir_emit(builder, call);
}

static void expand_check(CheckWriter *writer, IrBlock *block, IrValue value) {
    IrBuilder *builder = &writer->builder;
    IrFunction *function = builder->function;
    IrCheck check = ir_check_of(&function->insts[value]);
    if (check.kind == IR_CHECK_RACE || ir_check_marks_scope(check.kind))
        return; /* in a function that is sanitized, these have become other code */
    function->insts[value] = (IrInst){.op = IR_BARRIER};
    IrBlock *passed = ir_split_block(function, value);
    VECTOR_PUSH(writer->arena, writer->hot, passed);
    writer->failed = new_cold_block(writer);
    *builder = (IrBuilder){function, block, IR_NONE, function->places[value].location};
    if (ir_check_is_of_memory(check.kind))
        test_memory(writer, check, passed);
    else
        ir_branch(builder, fails(writer, check), writer->failed, passed, IR_UNLIKELY);

    builder->block = writer->failed;
    if (check.handler)
        call_handler(writer, check);
    if (check.handler && check.recovers)
        ir_jump(builder, passed);
    else
        ir_end(builder, IR_TRAP, IR_NONE);
}

/* A block is taken from its end, so that splitting moves each instruction only once. */
void backend_expand_checks(IrFunction *function, Arena *arena, const Target *target) {
    IrValue first = 1;
    while (first < function->value_count && function->insts[first].op != IR_CHECK)
        first++;
    if (first >= function->value_count)
        return;
    CheckWriter writer = {{.function = function}, target, .arena = arena};
    uint32_t count = function->layout.count;
    IrBlock **blocks = arena_copy(arena, function->layout.items, count * sizeof(IrBlock *));
    function->layout.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        ir_place_block(function, blocks[index]);
        for (IrValue value = blocks[index]->last; value; value = function->places[value].previous)
            if (function->insts[value].op == IR_CHECK)
                expand_check(&writer, blocks[index], value);
        while (writer.hot.count)
            ir_place_block(function, writer.hot.items[--writer.hot.count]);
    }
    VECTOR_EACH (block, writer.cold)
        ir_place_block(function, *block);
    ir_remove_unreachable(function); /* a test may have folded */
}
