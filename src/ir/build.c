/* The builder: adds instructions at a moving point in a function, folding them as it goes. */
#include "ir/ir.h"

void ir_start_block(IrBuilder *builder, IrBlock *block) {
    ir_jump(builder, block);
    ir_place_block(builder->function, block);
    builder->block = block;
    builder->before = IR_NONE;
}

IrValue ir_emit(IrBuilder *builder, IrInst inst) {
    IrFunction *function = builder->function;
    if (UNLIKELY(!builder->block))
        ir_start_block(builder, ir_block_new(function));
    IrValue value = ir_value_new(function, inst, builder->location);
    ir_insert(function, builder->block, builder->before, value);
    return value;
}

IrValue ir_compute(IrBuilder *builder, IrInst inst) {
    IrValue folded = ir_fold(builder->function, &inst);
    return folded ? folded : ir_emit(builder, inst);
}

IrValue ir_unary(IrBuilder *builder, IrOp op, IrType type, IrValue a) {
    return ir_compute(builder, (IrInst){.op = op, .type = type, .a = a});
}

IrValue ir_binary(IrBuilder *builder, IrOp op, IrValue a, IrValue b) {
    IrType type = ir_type(builder->function, a);
    return ir_compute(builder, (IrInst){.op = op, .type = type, .a = a, .b = b});
}

IrValue ir_immediate(IrBuilder *builder, IrOp op, IrValue a, int64_t b) {
    IrType type = ir_is_shift(op) ? IR_I32 : ir_type(builder->function, a);
    return ir_binary(builder, op, a, ir_constant(builder->function, type, b));
}

IrValue ir_step_address(IrBuilder *builder, IrOp op, IrValue address, IrValue bytes) {
    return ir_compute(
        builder,
        (IrInst){.op = op, .type = IR_I64, .flags = IR_IN_BOUNDS, .a = address, .b = bytes});
}

IrValue ir_compare(IrBuilder *builder, IrCondition condition, IrValue a, IrValue b) {
    return ir_compute(
        builder, (IrInst){.op = IR_COMPARE, .type = IR_I32, .detail = condition, .a = a, .b = b});
}

IrValue ir_select(IrBuilder *builder, IrValue condition, IrValue if_true, IrValue if_false) {
    IrType type = ir_type(builder->function, if_true);
    return ir_compute(
        builder,
        (IrInst){.op = IR_SELECT, .type = type, .operands = {condition, if_true, if_false}});
}

IrValue ir_extend(IrBuilder *builder, IrType type, IrType from, IrValue a) {
    return ir_compute(builder, (IrInst){.op = IR_EXTEND, .type = type, .detail = from, .a = a});
}

IrValue ir_reinterpret(IrBuilder *builder, IrValue value, IrType type) {
    IrType from = ir_type(builder->function, value);
    if (from == type)
        return value;
    if (ir_type_size(from) == ir_type_size(type))
        return ir_unary(builder, IR_BITCAST, type, value);
    if (!ir_is_integer(from) || !ir_is_integer(type)) {
        uint32_t float_size = ir_type_size(ir_is_integer(from) ? type : from);
        return ir_reinterpret(builder,
                              ir_reinterpret(builder, value, ir_integer_of_size(float_size)), type);
    }
    return type == IR_I32 ? ir_unary(builder, IR_TRUNCATE, type, value)
                          : ir_extend(builder, type, IR_U32, value);
}

void ir_set(IrBuilder *builder, IrValue variable, IrValue value) {
    ir_emit(builder, (IrInst){.op = IR_SET, .a = variable, .b = value});
}

static inline IrValue access_memory(IrBuilder *builder, IrOp op, IrType type, IrAccess access,
                                    IrValue stored) {
    if (UNLIKELY(!ir_is_small_offset(access.offset))) {
        access.base = ir_step_address(builder, IR_ADD, access.base,
                                      ir_constant(builder->function, IR_I64, access.offset));
        access.offset = 0;
    }
    return ir_emit(builder, (IrInst){.op = op,
                                     .type = type,
                                     .detail = access.type,
                                     .flags = access.is_volatile ? IR_VOLATILE : 0,
                                     .alias = access.alias,
                                     .a = access.base,
                                     .b = stored,
                                     .offset = (int32_t)access.offset});
}

IrValue ir_load(IrBuilder *builder, IrAccess access) {
    return access_memory(builder, IR_LOAD, ir_widened(access.type), access, IR_NONE);
}

void ir_store(IrBuilder *builder, IrAccess access, IrValue value) {
    access_memory(builder, IR_STORE, IR_VOID, access, value);
}

IrInst ir_call_new(IrFunction *function, IrType result, uint32_t argument_count) {
    IrInst call = {.op = IR_CALL, .type = result};
    call.count = IR_FIRST_ARGUMENT + argument_count;
    call.call = arena_zeroed(&function->arena, sizeof(IrCall) + call.count * sizeof(IrValue));
    return call;
}

/* Gives the block that it ended. */
static IrBlock *terminate(IrBuilder *builder, IrInst terminator) {
    IrBlock *block = builder->block;
    ir_emit(builder, terminator);
    builder->block = NULL;
    return block;
}

void ir_jump(IrBuilder *builder, IrBlock *target) {
    if (builder->block)
        ir_add_edge(builder->function, terminate(builder, (IrInst){.op = IR_JUMP}), target);
}

void ir_branch(IrBuilder *builder, IrValue condition, IrBlock *if_true, IrBlock *if_false,
               unsigned flags) {
    IrFunction *function = builder->function;
    if (ir_is_constant(function, condition)) {
        ir_jump(builder, function->insts[condition].bits ? if_true : if_false);
    } else if (builder->block) {
        IrBlock *block =
            terminate(builder, (IrInst){.op = IR_BRANCH, .flags = flags, .a = condition});
        ir_add_edge(function, block, if_true);
        ir_add_edge(function, block, if_false);
    }
}

void ir_end(IrBuilder *builder, IrOp op, IrValue operand) {
    if (builder->block)
        terminate(builder, (IrInst){.op = op, .a = operand});
}

static int compare_arms(const void *a, const void *b) {
    int64_t first = ((const IrSwitchArm *)a)->low;
    int64_t second = ((const IrSwitchArm *)b)->low;
    return (first > second) - (first < second);
}

/* The block's successor that leads to `target`, added if need be. A switch's edges are made one
 * after another, so one that exists is the target's newest.
 */
static uint32_t successor_to(IrFunction *function, IrBlock *block, IrBlock *target) {
    if (!target->predecessors.count || VECTOR_LAST(target->predecessors).block != block)
        ir_add_edge(function, block, target);
    return VECTOR_LAST(target->predecessors).index;
}

void ir_switch(IrBuilder *builder, IrValue value, IrBlock *otherwise, IrSwitchArm *arms,
               uint32_t count) {
    IrFunction *function = builder->function;
    if (!builder->block)
        return;
    if (!count || ir_is_constant(function, value)) {
        int64_t known = function->insts[value].bits;
        for (uint32_t i = 0; i < count; i++)
            if (arms[i].low <= known && known <= arms[i].high)
                otherwise = arms[i].target;
        ir_jump(builder, otherwise);
        return;
    }

    IrCases *cases = arena_allocate(&function->arena, sizeof *cases + count * sizeof(IrCase));
    IrInst terminator = {.op = IR_SWITCH, .a = value};
    terminator.cases = cases;
    IrBlock *block = terminate(builder, terminator);
    ir_add_edge(function, block, otherwise);
    qsort(arms, count, sizeof *arms, compare_arms);
    cases->count = count;
    for (uint32_t i = 0; i < count; i++)
        cases->items[i] =
            (IrCase){arms[i].low, arms[i].high, successor_to(function, block, arms[i].target)};
}
