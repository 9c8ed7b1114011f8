/* Adds the code that counts: one to a 64-bit word for each arc that is not on the tree. */
#include "instrument/profile/private.h"

/* An arc's code goes at one of its ends, if no other arc shares that, or else in a new block. */
static IrBuilder builder_on(const Graph *graph, const Arc *arc) {
    IrFunction *function = graph->function;
    const Node *from = &graph->nodes.items[arc->from];
    IrBlock *block = from->block;
    IrValue before;
    if (!block) {
        block = function->layout.items[0];
        before = profile_start_of(function, block);
    } else if (from->last != block->last) {
        before = function->places[from->last].next;
    } else if (block->successors.count <= 1 &&
               function->insts[block->last].op != IR_JUMP_INDIRECT) {
        before = block->last;
    } else if (ir_successor(block, arc->successor)->predecessors.count == 1) {
        block = ir_successor(block, arc->successor);
        before = block->first;
    } else {
        block = ir_split_edge(function, block, arc->successor);
        ir_place_block(function, block);
        before = block->first;
    }
    return (IrBuilder){function, block, before, function->places[before].location};
}

void counters_add_one(IrBuilder *builder, IrValue address, bool is_atomic) {
    if (is_atomic) {
        ir_emit(builder, (IrInst){.op = IR_ATOMIC_ADD,
                                  .type = IR_I64,
                                  .detail = IR_I64,
                                  .alias = ir_atomic_alias(IR_RELAXED),
                                  .a = address,
                                  .b = ir_constant(builder->function, IR_I64, 1)});
        return;
    }
    IrAccess access = {address, IR_I64, .alias = IR_ALIAS_LONG};
    ir_store(builder, access, ir_immediate(builder, IR_ADD, ir_load(builder, access), 1));
}

Counters counters_new(IrUnit *unit, uint32_t count) {
    IrSymbol *symbol = ir_symbol_new(unit, NULL, IR_PRIVATE);
    symbol->is_defined = true;
    symbol->alignment = sizeof(uint64_t);
    symbol->data = ARENA_NEW(&unit->arena, IrData);
    symbol->data->size = SIZE_OF_MANY(uint64_t, count);
    return (Counters){symbol, count};
}

Counters counters_add(Profile *profile, const Graph *graph) {
    Counters counters = counters_new(profile->unit, graph->counter_count);
    int32_t offset = 0;
    VECTOR_EACH (arc, graph->arcs) {
        if (arc->flags & ARC_ON_TREE)
            continue;
        IrBuilder builder = builder_on(graph, arc);
        counters_add_one(&builder, ir_symbol_address(graph->function, counters.symbol, offset),
                         profile->options.is_atomic);
        offset += sizeof(uint64_t);
    }
    return counters;
}

/* ---- fork and exec ----
 *
 * A child must not report its parent's counts again, and a process that becomes another must first
 * write its own. libgcov has a wrapper for each of these functions that sees to that.
 */

static const struct {
    const char *wrapper;
    uint32_t fewest_arguments, most_arguments;
} process_calls[PROCESS_CALL_COUNT] = {{"__gcov_fork", 0, 0},
                                       {"__gcov_execl", 2, UINT32_MAX},
                                       {"__gcov_execlp", 2, UINT32_MAX},
                                       {"__gcov_execle", 3, UINT32_MAX},
                                       {"__gcov_execv", 2, 2},
                                       {"__gcov_execvp", 2, 2},
                                       {"__gcov_execve", 3, 3}};

/* ISO C leaves these names to the program, which may mean something else by one. */
static IrSymbol *wrapper_for(Profile *profile, const IrInst *call, const IrSymbol *callee) {
    if (callee->linkage != IR_EXTERNAL || callee->is_defined || call->type != IR_I32)
        return NULL;
    uint32_t count = call->count - IR_FIRST_ARGUMENT;
    for (size_t i = 0; i < PROCESS_CALL_COUNT; i++) {
        const char *wrapper = process_calls[i].wrapper;
        if (count < process_calls[i].fewest_arguments || count > process_calls[i].most_arguments ||
            strcmp(callee->name, wrapper + strlen("__gcov_")) != 0)
            continue;
        if (!profile->process_calls[i])
            profile->process_calls[i] = instrument_library_function(profile->unit, wrapper);
        return profile->process_calls[i];
    }
    return NULL;
}

/* A `const` or `pure` function now writes its counters, so calls of it may not be merged or moved.
 */
void counters_revise_calls(Profile *profile, IrFunction *function) {
    for (IrValue value = 1; value < function->value_count; value++) {
        IrInst call = function->insts[value];
        if (call.op != IR_CALL)
            continue;
        const IrInst *callee = &function->insts[call.call->operands[IR_CALLEE]];
        if (callee->op != IR_SYMBOL || !callee->symbol->is_library)
            call.call->flags &= ~(IR_CALL_NO_READS | IR_CALL_NO_WRITES);
        IrSymbol *wrapper =
            callee->op == IR_SYMBOL ? wrapper_for(profile, &call, callee->symbol) : NULL;
        if (wrapper)
            call.call->operands[IR_CALLEE] = ir_symbol_address(function, wrapper, 0);
    }
}
