/* Puts a copy of a function's body in place of a call. It keeps SSA form, if both functions have
 * it.
 */
#include "opt/pass.h"

typedef struct Inliner {
    Pass *pass;
    IrFunction *caller;
    uint32_t clock;
    const IrFunction *callee;
    IrInst call;
    IrValue *values; /* by the callee's values, and so on */
    IrBlock **blocks;
    IrSlot **slots;
    IrInlining locations;
} Inliner;

static void copy_slots(Inliner *inliner) {
    const IrFunction *callee = inliner->callee;
    uint32_t end = 1;
    VECTOR_EACH (slot, callee->slots)
        end = MAX(end, (*slot)->dies);
    inliner->slots = ARENA_UNCLEARED(inliner->pass->arena, IrSlot *, callee->slots.count);
    VECTOR_EACH (entry, callee->slots) {
        const IrSlot *slot = *entry;
        IrSlot *copy = ir_slot_new(inliner->caller, slot->size, slot->alignment, slot->name);
        inliner->slots[slot->index] = copy;
        if (end > UINT32_MAX - inliner->clock)
            continue;
        copy->born = inliner->clock + slot->born;
        copy->dies = inliner->clock + (slot->dies ? slot->dies : end);
        copy->layer = slot->layer + 1;
    }
    inliner->clock += MIN(end, UINT32_MAX - inliner->clock);
}

static IrValue copy_leaf(Inliner *inliner, const IrInst *leaf) {
    IrFunction *caller = inliner->caller;
    switch (leaf->op) {
    case IR_CONSTANT: return ir_constant(caller, leaf->type, leaf->bits);
    case IR_SLOT: return ir_slot_address(caller, inliner->slots[leaf->slot->index], leaf->addend);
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
        if (passing.aggregate)
            copy_aggregate(builder, copy_of(inliner, callee->insts[value].a), argument,
                           passing.aggregate);
        else
            inliner->values[value] = ir_unary(builder, IR_COPY, passing.type, argument);
    }
    return value;
}

typedef VECTOR(IrValue) Results;

/* The call's value becomes a phi. A return without a value gives a variable that nothing sets. */
static void merge_results(IrFunction *caller, IrValue site, IrType type, IrBlock *rest,
                          Results results) {
    IrValue *inputs = ARENA_UNCLEARED(&caller->arena, IrValue, rest->predecessors.capacity);
    for (uint32_t i = 0; i < results.count; i++) {
        inputs[i] = results.items[i] ?: ir_variable(caller, type, NULL);
        caller->is_ssa &= results.items[i] != IR_NONE;
    }
    IrInst phi = {.op = IR_PHI, .type = type};
    phi.count = results.count;
    phi.inputs = inputs;
    caller->insts[site] = phi;
    ir_insert(caller, rest, rest->first, site);
}

static void copy_body(Inliner *inliner, IrValue site) {
    IrFunction *caller = inliner->caller;
    const IrFunction *callee = inliner->callee;
    IrInst call = inliner->call = caller->insts[site];
    IrBuilder builder = {caller, ir_block_of(caller, site), IR_NONE, caller->places[site].location};
    IrBlock *rest = ir_split_block(caller, site);
    delete_value(caller, site);

    inliner->values = ARENA_ARRAY(inliner->pass->arena, IrValue, callee->value_count);
    IrUnit *unit = inliner->pass->optimizer->unit;
    inliner->locations =
        (IrInlining){.unit = unit,
                     .scratch = inliner->pass->arena,
                     .call = ir_site(&unit->debug, builder.location, caller->scope),
                     .callee = callee->scope,
                     .first_slot = caller->slots.count};
    copy_slots(inliner);
    copy_blocks(inliner);
    IrValue start = pass_arguments(inliner, &builder, call.call);
    ir_jump(&builder, inliner->blocks[callee->layout.items[0]->id]);
    Results results = {0};
    IR_EACH_BLOCK (block, callee) {
        builder.block = inliner->blocks[block->id];
        for (IrValue value = block->predecessors.count ? block->first : start; value;
             value = callee->places[value].next) {
            if (callee->insts[value].op != IR_RETURN) {
                copy_inst(inliner, builder.block, value);
                continue;
            }
            IrValue returned = copy_of(inliner, callee->insts[value].a);
            if (call.type)
                VECTOR_PUSH(inliner->pass->arena, results, returned);
            else if (returned)
                copy_aggregate(&builder, call.call->operands[IR_RESULT_ADDRESS], returned,
                               call.call->result);
            ir_jump(&builder, rest);
        }
    }
    ir_place_block(caller, rest);
    if (call.type)
        merge_results(caller, site, call.type, rest, results);
    caller->is_ssa &= callee->is_ssa;
}

void inline_call(Pass *pass, IrValue site, const IrFunction *callee, uint32_t *clock) {
    Inliner inliner = {.pass = pass, .caller = pass->function, .clock = *clock, .callee = callee};
    bool has_sites = pass->function->scope != NULL;
    if (has_sites)
        pthread_mutex_lock(&pass->optimizer->debug_lock);
    copy_body(&inliner, site);
    if (has_sites)
        pthread_mutex_unlock(&pass->optimizer->debug_lock);
    *clock = inliner.clock;
    forget_flow(pass);
}
