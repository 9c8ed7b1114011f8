/* Puts a copy of a function's body in place of a call. It keeps SSA form, if both functions have
 * it.
 */
#include "opt/calls/calls.h"

typedef struct Inliner {
    Pass *pass;
    IrFunction *caller;
    uint32_t clock, lifetime; /* the copy's slots live for this long from that time */
    const IrFunction *callee;
    IrInst call;
    IrValue *values; /* by the callee's values, and so on */
    IrBlock **blocks;
    IrSlot **slots;
    IrInlining locations;
    InlinedNotes notes;
    VECTOR(IrValue) uncaught; /* the copied calls that do not catch, if the call itself does */
    VECTOR(IrValue) results;  /* by edge into what follows the call */
} Inliner;

static IrSlot *copy_slot(Inliner *inliner, const IrSlot *slot) {
    if (inliner->slots[slot->index])
        return inliner->slots[slot->index];
    IrSlot *copy = ir_slot_new(inliner->caller, slot->size, slot->alignment, slot->name);
    copy->holds_array = slot->holds_array;
    copy->guarded_line = slot->guarded_line;
    copy->follows_scope = slot->follows_scope;
    if (inliner->lifetime <= UINT32_MAX - inliner->clock) {
        copy->born = inliner->clock + slot->born;
        copy->dies = inliner->clock + (slot->dies ? slot->dies : inliner->lifetime);
        copy->layer = slot->layer + 1;
    }
    return inliner->slots[slot->index] = copy;
}

/* Dead slots would double at each level of a tree of calls, so a slot is copied when it is first
 * used. But at -O0, debug information names them all by their order.
 */
static void prepare_slots(Inliner *inliner) {
    const IrFunction *callee = inliner->callee;
    inliner->lifetime = 1;
    VECTOR_EACH (slot, callee->slots)
        inliner->lifetime = MAX(inliner->lifetime, (*slot)->dies);
    inliner->slots = ARENA_ARRAY(inliner->pass->arena, IrSlot *, callee->slots.count);
    if (inliner->pass->optimizer->options.level == 0)
        VECTOR_EACH (slot, callee->slots)
            copy_slot(inliner, *slot);
}

static IrValue copy_leaf(Inliner *inliner, const IrInst *leaf) {
    IrFunction *caller = inliner->caller;
    switch (leaf->op) {
    case IR_CONSTANT: return ir_constant(caller, leaf->type, leaf->bits);
    case IR_VECTOR_CONSTANT: return ir_vector_constant(caller, leaf->type, leaf->bytes);
    case IR_SLOT: return ir_slot_address(caller, copy_slot(inliner, leaf->slot), leaf->addend);
    case IR_SYMBOL: return ir_symbol_address(caller, leaf->symbol, leaf->addend);
    default: return ir_variable(caller, leaf->type, leaf->name);
    }
}

/* A value that is used before its instruction is copied, as by a phi, gets its number early. */
static IrValue copy_of(Inliner *inliner, IrValue value) {
    if (!value || inliner->values[value])
        return inliner->values[value];
    if (is_leaf(inliner->callee, value))
        return inliner->values[value] = copy_leaf(inliner, &inliner->callee->insts[value]);
    Location location =
        ir_inlined_location(&inliner->locations, inliner->callee->places[value].location);
    return inliner->values[value] = ir_value_new(inliner->caller, (IrInst){0}, location);
}

static void copy_blocks(Inliner *inliner) {
    IrFunction *caller = inliner->caller;
    inliner->blocks =
        ARENA_UNCLEARED(inliner->pass->arena, IrBlock *, inliner->callee->blocks.count);
    IR_EACH_BLOCK (block, inliner->callee)
        ir_place_block(caller, inliner->blocks[block->id] = ir_block_new(caller));
    IR_EACH_BLOCK (block, inliner->callee) {
        IrBlock *copy = inliner->blocks[block->id];
        VECTOR_EACH (edge, block->successors)
            VECTOR_PUSH(&caller->arena, copy->successors,
                        (IrEdge){inliner->blocks[edge->block->id], edge->index});
        if (UNLIKELY(block->weights))
            ir_set_weights(caller, copy, block->weights);
        VECTOR_EACH (edge, block->predecessors)
            VECTOR_PUSH(&caller->arena, copy->predecessors,
                        (IrEdge){inliner->blocks[edge->block->id], edge->index});
    }
}

/* Gives an instruction of a variadic callee what it wants of the call's variable arguments. */
static IrInst forward_arguments(const Inliner *inliner, IrInst inst) {
    uint32_t named = inliner->callee->parameters.count;
    uint32_t extra = inliner->call.count - IR_FIRST_ARGUMENT - named;
    if (inst.op == IR_VA_COUNT)
        return (IrInst){
            .op = IR_COPY, .type = IR_I32, .a = ir_constant(inliner->caller, IR_I32, extra)};
    if (inst.op != IR_CALL || !(inst.call->flags & IR_CALL_FORWARDS))
        return inst;
    uint32_t own = inst.count - IR_FIRST_ARGUMENT;
    IrInst whole = ir_call_new(inliner->caller, inst.type, own + extra);
    memcpy(whole.call, inst.call, sizeof(IrCall) + inst.count * sizeof(IrValue));
    whole.call->flags &= ~IR_CALL_FORWARDS;
    whole.call->aggregates = ARENA_ARRAY(&inliner->caller->arena, const IrAggregate *, own + extra);
    for (uint32_t i = 0; i < own + extra; i++) {
        const IrCall *source = i < own ? inst.call : inliner->call.call;
        uint32_t index = i < own ? i : named + i - own;
        whole.call->operands[IR_FIRST_ARGUMENT + i] = source->operands[IR_FIRST_ARGUMENT + index];
        whole.call->aggregates[i] = source->aggregates ? source->aggregates[index] : NULL;
    }
    return whole;
}

static void copy_inst(Inliner *inliner, IrBlock *block, IrValue value) {
    IrFunction *caller = inliner->caller;
    IrInst inst = clone_inst(caller, inliner->callee->insts[value]);
    if (inst.op == IR_PHI)
        inst.inputs = memcpy(ARENA_UNCLEARED(&caller->arena, IrValue, block->predecessors.capacity),
                             inst.inputs, inst.count * sizeof(IrValue));
    IR_EACH_OPERAND (operand, &inst)
        *operand = copy_of(inliner, *operand);
    IrValue copy = copy_of(inliner, value);
    if (inliner->callee->is_variadic)
        inst = forward_arguments(inliner, inst);
    caller->insts[copy] = inst;
    ir_insert(caller, block, IR_NONE, copy);
    if (inst.op == IR_CALL && (inliner->call.call->flags & ~inst.call->flags & IR_CALL_CATCHES))
        VECTOR_PUSH(inliner->pass->arena, inliner->uncaught, copy);
}

static void copy_aggregate(IrBuilder *builder, IrValue target, IrValue source,
                           const IrAggregate *aggregate) {
    IrValue size = ir_constant(builder->function, IR_I64, (int64_t)aggregate->size);
    if (aggregate->size)
        ir_emit(builder, (IrInst){.op = IR_COPY_MEMORY, .operands = {target, source, size}});
}

/* The parameters open the callee's entry block. Gives the first instruction after them. */
static IrValue pass_arguments(Inliner *inliner, IrBuilder *builder, const IrCall *call) {
    const IrFunction *callee = inliner->callee;
    IrValue value = callee->layout.items[0]->first;
    for (uint32_t i = 0; i < callee->parameters.count; i++, value = callee->places[value].next) {
        IrValue argument = call->operands[IR_FIRST_ARGUMENT + i];
        IrPassing passing = callee->parameters.items[i];
        IrType type = ir_type(inliner->caller, argument);
        if (passing.aggregate && ir_is_vector(type))
            ir_store(builder, (IrAccess){.base = copy_of(inliner, callee->insts[value].a), type},
                     argument);
        else if (passing.aggregate)
            copy_aggregate(builder, copy_of(inliner, callee->insts[value].a), argument,
                           passing.aggregate);
        else
            inliner->values[value] = ir_unary(builder, IR_COPY, passing.type, argument);
    }
    return value;
}

static void copy_return(Inliner *inliner, IrBuilder *builder, IrValue returned, IrBlock *rest) {
    const IrCall *call = inliner->call.call;
    if (returned && call->result)
        copy_aggregate(builder, call->operands[IR_RESULT_ADDRESS], returned, call->result);
    else if (returned && inliner->callee->result.aggregate)
        returned = ir_load(builder, (IrAccess){.base = returned, inliner->call.type});
    VECTOR_PUSH(inliner->pass->arena, inliner->results, returned);
    ir_jump(builder, rest);
}

/* An exception that would have left the callee now leaves its copy, for the caller's own test of
 * the word. Calls are taken last to first, so that each instruction changes its block only once.
 */
static void catch_in_copy(Inliner *inliner, IrBlock *rest) {
    IrFunction *caller = inliner->caller;
    while (inliner->uncaught.count) {
        IrValue call = VECTOR_POP(inliner->uncaught);
        caller->insts[call].call->flags |= IR_CALL_CATCHES;
        IrBuilder builder = {caller, ir_block_of(caller, call), IR_NONE,
                             caller->places[call].location};
        IrBlock *onward = ir_split_block(caller, call);
        ir_place_block(caller, onward);
        IrValue word = ir_emit(&builder, (IrInst){.op = IR_EXCEPTION_WORD, .type = IR_I64});
        IrValue exception = ir_load(&builder, (IrAccess){word, IR_I64, .is_volatile = true});
        ir_branch(&builder, exception, rest, onward, IR_UNLIKELY);
        VECTOR_PUSH(inliner->pass->arena, inliner->results, IR_NONE);
    }
}

/* The call's value becomes a phi. A way out without a value gives a variable that nothing sets. */
static void merge_results(Inliner *inliner, IrValue site, IrBlock *rest) {
    IrFunction *caller = inliner->caller;
    IrInst phi = {.op = IR_PHI, .type = inliner->call.type};
    phi.inputs = ARENA_UNCLEARED(&caller->arena, IrValue, rest->predecessors.capacity);
    VECTOR_EACH (result, inliner->results) {
        phi.inputs[phi.count++] = *result ?: ir_variable(caller, phi.type, NULL);
        caller->is_ssa &= *result != IR_NONE;
    }
    caller->insts[site] = phi;
    ir_insert(caller, rest, rest->first, site);
}

/* A function leaves it to its return to free its variable length arrays, so a copy must do that.
 * What alloca gives in a function without any lasts until the caller returns, as in gcc.
 */
static void free_arrays_after(Inliner *inliner, IrBuilder *before, IrBlock *rest) {
    const IrFunction *callee = inliner->callee;
    for (IrValue value = 1; callee->symbol->always_inline && value < callee->value_count; value++) {
        if (callee->insts[value].op == IR_STACK_SAVE) {
            IrValue stack = ir_emit(before, (IrInst){.op = IR_STACK_SAVE, .type = IR_I64});
            IrBuilder after = {inliner->caller, rest, rest->first, before->location};
            ir_emit(&after, (IrInst){.op = IR_STACK_RESTORE, .a = stack});
            return;
        }
    }
}

/* For -fsanitize=address: the callee's frame would have done as much. */
static void mark_scopes(const Inliner *inliner, IrBlock *entry, IrBlock *rest) {
    IrFunction *caller = inliner->caller;
    Location location = caller->places[entry->last].location;
    IrBuilder before = {caller, entry, entry->last, location};
    IrBuilder after = {caller, rest, first_after_phis(caller, rest), location};
    for (uint32_t i = 0; i < inliner->callee->slots.count; i++) {
        IrSlot *slot = inliner->slots[i];
        if (!slot || !slot->guarded_line || !slot->follows_scope)
            continue;
        ir_emit_scope_mark(&before, IR_CHECK_SCOPE_START, ir_slot_address(caller, slot, 0));
        ir_emit_scope_mark(&after, IR_CHECK_SCOPE_END, ir_slot_address(caller, slot, 0));
    }
}

static void copy_body(Inliner *inliner, IrValue site) {
    IrFunction *caller = inliner->caller;
    const IrFunction *callee = inliner->callee;
    inliner->call = caller->insts[site];
    IrBuilder builder = {caller, ir_block_of(caller, site), IR_NONE, caller->places[site].location};
    IrBlock *rest = ir_split_block(caller, site);
    IrBlock *entry = builder.block;
    delete_value(caller, site);

    inliner->values = ARENA_ARRAY(inliner->pass->arena, IrValue, callee->value_count);
    IrUnit *unit = inliner->pass->optimizer->unit;
    inliner->locations =
        (IrInlining){.unit = unit,
                     .scratch = inliner->pass->arena,
                     .call = ir_site(&unit->debug, builder.location, caller->scope),
                     .callee = callee->scope,
                     .first_slot = caller->slots.count};
    prepare_slots(inliner);
    copy_blocks(inliner);
    if (caller->notes)
        inliner->notes = inline_notes_start(inliner->pass, callee, &inliner->locations);
    IrValue start = pass_arguments(inliner, &builder, inliner->call.call);
    free_arrays_after(inliner, &builder, rest);
    ir_jump(&builder, inliner->blocks[callee->layout.items[0]->id]);
    IR_EACH_BLOCK (block, callee) {
        builder.block = inliner->blocks[block->id];
        for (IrValue value = block->predecessors.count ? block->first : start; value;
             value = callee->places[value].next) {
            if (inliner->notes.variables)
                inline_notes_before(&inliner->notes, builder.block, block, value);
            if (callee->insts[value].op == IR_RETURN)
                copy_return(inliner, &builder, copy_of(inliner, callee->insts[value].a), rest);
            else
                copy_inst(inliner, builder.block, value);
        }
    }
    if (caller->notes)
        inline_notes_finish(&inliner->notes, inliner->values, inliner->slots);
    VECTOR_EACH (named, callee->named_values)
        ir_name_value(caller, inliner->values[ir_resolve(callee, named->value)], named->name);
    catch_in_copy(inliner, rest);
    ir_place_block(caller, rest);
    if (inliner->call.type)
        merge_results(inliner, site, rest);
    if (caller->options & CODE_SANITIZE_ADDRESS)
        mark_scopes(inliner, entry, rest);
    caller->has_checks |= callee->has_checks;
    caller->is_ssa &= callee->is_ssa;
    caller->has_vectors |= callee->has_vectors;
}

void inline_call(Pass *pass, IrValue site, const IrFunction *callee, uint32_t *clock) {
    Inliner inliner = {.pass = pass, .caller = pass->function, .clock = *clock, .callee = callee};
    bool has_sites = pass->function->scope != NULL;
    if (has_sites)
        pthread_mutex_lock(&pass->optimizer->debug_lock);
    copy_body(&inliner, site);
    if (has_sites)
        pthread_mutex_unlock(&pass->optimizer->debug_lock);
    *clock += MIN(inliner.lifetime, UINT32_MAX - *clock);
    pass_forget_flow(pass);
}
