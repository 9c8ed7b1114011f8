/* Rewrites, as simpler IR, the operations that the machine has no instruction for. */
#include "backend/private.h"

IrValue backend_runtime_function(IrFunction *function, ObjRuntimeFunction which) {
    return ir_symbol_address(
        function, arena_copy(&function->arena, &obj_runtime_functions[which], sizeof(IrSymbol)), 0);
}

IrBuilder backend_builder_at_entry(IrFunction *function) {
    IrBlock *entry = function->layout.items[0];
    IrValue body = entry->first;
    for (uint32_t i = 0; i < function->parameters.count; i++)
        body = function->places[body].next;
    return (IrBuilder){function, entry, body, function->location};
}

/* Adds bits in pairs, then nibbles, then bytes (Warren, "Hacker's Delight", 5-1). */
IrValue backend_expand_popcount(IrBuilder *builder, IrInst inst) {
    const int64_t ones = 0x0101010101010101;
    IrValue odd =
        ir_immediate(builder, IR_AND, ir_immediate(builder, IR_SHR, inst.a, 1), 0x55 * ones);
    IrValue pairs = ir_binary(builder, IR_SUB, inst.a, odd);
    IrValue high =
        ir_immediate(builder, IR_AND, ir_immediate(builder, IR_SHR, pairs, 2), 0x33 * ones);
    IrValue nibbles =
        ir_binary(builder, IR_ADD, high, ir_immediate(builder, IR_AND, pairs, 0x33 * ones));
    IrValue sums = ir_binary(builder, IR_ADD, nibbles, ir_immediate(builder, IR_SHR, nibbles, 4));
    IrValue bytes = ir_immediate(builder, IR_AND, sums, 0x0f * ones);
    return ir_immediate(builder, IR_SHR, ir_immediate(builder, IR_MUL, bytes, ones),
                        8 * ir_type_size(inst.type) - 8);
}

/* What is the same for every machine. Otherwise it is as an Expander. */
static IrValue expand_for_any_machine(Frame *frame, IrBuilder *builder, const IrInst *inst) {
    IrFunction *function = builder->function;
    switch (inst->op) {
    case IR_SDIV:
    case IR_UDIV:
    case IR_SREM:
    case IR_UREM: return ir_divide_by_constant(builder, *inst);
    case IR_IS_CONSTANT:
    case IR_VA_COUNT: return ir_constant(function, IR_I32, 0);
    case IR_OBJECT_SIZE:
        return ir_constant(function, IR_I64,
                           function->insts[inst->b].bits & IR_SIZE_AT_LEAST ? 0 : -1);
    case IR_IN_MEMBER:
    case IR_IN_OBJECT: return inst->a;
    case IR_EXCEPTION_WORD: return exception_word(function, frame);
    case IR_CALL:
        if (inst->call->flags & IR_CALL_CATCHES)
            exception_word(function, frame);
        return IR_NONE;
    default: return IR_NONE;
    }
}

static void expand_again(Frame *frame, IrBuilder builder, IrValue previous, IrValue result,
                         const Expanders *expanders);

static inline void expand(Frame *frame, IrBuilder *builder, IrValue value,
                          const Expanders *expanders) {
    IrFunction *function = builder->function;
    IrValue previous = function->places[value].previous;
    builder->before = value;
    builder->location = function->places[value].location;
    IrValue result = expand_for_any_machine(frame, builder, &function->insts[value]);
    bool is_on_vectors = ir_has_trait(&function->insts[value], IR_ON_VECTORS);
    Expander *expander =
        is_on_vectors ? expanders->on_vectors : expanders->by_op[function->insts[value].op];
    if (!result && expander)
        result = expander(builder, function->insts[value]);
    if (!result)
        return;
    function->insts[value] = (IrInst){.op = IR_COPY, .type = ir_type(function, value), .a = result};
    if (is_on_vectors)
        expand_again(frame, *builder, previous, result, expanders);
}

/* Expands what was built after `previous`. Its last step takes the place of the copy, which would
 * hide it from selection.
 */
static void expand_again(Frame *frame, IrBuilder builder, IrValue previous, IrValue result,
                         const Expanders *expanders) {
    IrFunction *function = builder.function;
    IrValue last = builder.before;
    if (result != previous && result == function->places[last].previous) {
        function->insts[last] = function->insts[result];
        ir_unlink(function, result);
        function->insts[result] = (IrInst){.op = IR_NOP};
    }
    IrValue end = function->places[last].next;
    for (IrValue value = previous ? function->places[previous].next : builder.block->first;
         value != end; value = function->places[value].next)
        expand(frame, &builder, value, expanders);
}

void backend_expand_operations(IrFunction *function, Frame *frame, Arena *arena,
                               const Expanders *expanders) {
    /* The layout is made again, so that a switch's new blocks follow it. */
    uint32_t count = function->layout.count;
    IrBlock **blocks = arena_copy(arena, function->layout.items, count * sizeof(IrBlock *));
    function->layout.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        IrBuilder builder = {.function = function, .block = blocks[index]};
        ir_place_block(function, builder.block);
        IR_EACH_INST (value, function, builder.block)
            expand(frame, &builder, value, expanders);
        if (function->insts[builder.block->last].op != IR_SWITCH)
            continue;
        if (builder.block->edge_notes)
            ir_notes_leave_edges(function, builder.block);
        expand_switch(&builder, arena, builder.block);
    }
    if (frame->exception_word)
        address_exception_word(function, frame);
}
