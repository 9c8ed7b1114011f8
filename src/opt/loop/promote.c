/* Scalar promotion: memory that a loop keeps storing to at one address lives in a variable, and is
 * stored once, on the way out.
 *
 *     do *sum += a[i];                      t = *sum;
 *     while (++i < n);                      do t += a[i]; while (++i < n);
 *                                           *sum = t;
 *
 * Nothing else in the loop may touch those bytes. The first iteration must be sure to store there,
 * or the program would gain a store that could fault, or race with another thread (C17 5.1.2.4p26).
 * Leaves variables, for SSA construction.
 */
#include "opt/loop/loop.h"

enum { MOST_ACCESSES = 64, MOST_EXITS = 4 };

/* Edges are split last, so that the flow holds until then. */
typedef struct ExitStore {
    IrEdge from;
    IrInst store;
    Location location;
} ExitStore;

typedef struct Promoter {
    Pass *pass;
    Aliasing aliasing; /* worked out when first needed */
    VECTOR(ExitStore) exit_stores;

    /* Of the loop at hand. */
    VECTOR(IrValue) accesses;
    VECTOR(IrEdge) exits;
} Promoter;

/* Fails if the loop does more to memory than plain loads and stores. */
static bool survey_loop(Promoter *promoter, const IrLoop *loop) {
    const IrFunction *function = promoter->pass->function;
    Arena *arena = promoter->pass->arena;
    promoter->accesses.count = promoter->exits.count = 0;
    LOOP_EACH_BLOCK (block, function, loop) {
        if (function->insts[block->last].op == IR_JUMP_INDIRECT)
            return false;
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            if (!ir_has_trait(inst, IR_READS | IR_WRITES))
                continue;
            if ((inst->op != IR_LOAD && inst->op != IR_STORE) || (inst->flags & IR_VOLATILE) ||
                promoter->accesses.count == MOST_ACCESSES)
                return false;
            VECTOR_PUSH(arena, promoter->accesses, value);
        }
        for (uint32_t i = 0; i < block->successors.count; i++)
            if (!ir_loop_contains(loop, ir_successor(block, i)))
                VECTOR_PUSH(arena, promoter->exits, (IrEdge){block, i});
    }
    return promoter->exits.count && promoter->exits.count <= MOST_EXITS;
}

static bool is_at_same_place(const IrInst *access, const IrInst *store) {
    bool is_access = access->op == IR_LOAD || access->op == IR_STORE;
    return is_access && access->a == store->a && access->offset == store->offset &&
           (access->detail == store->detail ||
            (!ir_is_float(access->detail) && !ir_is_float(store->detail) &&
             ir_type_size(access->detail) == ir_type_size(store->detail)));
}

/* The store will pass those that follow it in the loop. Types cannot excuse that, since a store may
 * give allocated memory a new type (C17 6.5p6).
 */
static bool has_other_access(Promoter *promoter, IrValue store) {
    const IrFunction *function = promoter->pass->function;
    if (!promoter->aliasing.pass)
        promoter->aliasing = alias_analyze(promoter->pass);
    bool is_declared = alias_location(&promoter->aliasing, &function->insts[store]).object;
    bool follows = false;
    VECTOR_EACH (access, promoter->accesses) {
        const IrInst *inst = &function->insts[*access];
        follows |= *access == store;
        if (inst->op != IR_LOAD && inst->op != IR_STORE)
            continue; /* it has been promoted */
        if (is_at_same_place(inst, &function->insts[store])) {
            if (inst->alias != function->insts[store].alias)
                return true;
            continue;
        }
        MemoryLocation location = alias_location(&promoter->aliasing, inst);
        if (follows && inst->op == IR_STORE && !is_declared && !location.object)
            location.alias = 0;
        if (alias_may_write(&promoter->aliasing, store, &location))
            return true;
    }
    return false;
}

/* The variable has the bytes in its low part, and anything above them. */
static void use_variable(IrFunction *function, IrValue access, IrValue variable) {
    IrInst inst = function->insts[access];
    IrType type = ir_type(function, variable);
    if (inst.op == IR_LOAD) {
        function->insts[access] = (IrInst){.op = IR_COPY, .type = inst.type, .a = variable};
        if (ir_is_narrow(inst.detail)) {
            function->insts[access].op = IR_EXTEND;
            function->insts[access].detail = inst.detail;
        }
        return;
    }
    note_lost_store(function, access);
    IrBuilder builder = builder_before(function, access);
    IrValue stored =
        ir_type(function, inst.b) == type ? inst.b : ir_unary(&builder, IR_TRUNCATE, type, inst.b);
    function->insts[access] = (IrInst){.op = IR_SET, .a = variable, .b = stored};
}

/* The store may leave the scope of a local, whose memory another local of the loop then has. */
static void stop_sharing_slots(Promoter *promoter) {
    VECTOR_EACH (access, promoter->accesses) {
        const IrInst *inst = &promoter->pass->function->insts[*access];
        if (inst->op != IR_STORE)
            continue;
        MemoryLocation location = alias_location(&promoter->aliasing, inst);
        IrSlot *slot = location.symbol ? NULL : (IrSlot *)location.object;
        if (slot)
            slot->born = slot->dies = 0;
    }
}

static void promote(Promoter *promoter, const IrLoop *loop, IrValue value) {
    IrFunction *function = promoter->pass->function;
    stop_sharing_slots(promoter);
    IrInst store = function->insts[value];
    IrAccess first = {store.a, store.detail, store.offset, .alias = store.alias};
    if (first.type == IR_S32 || first.type == IR_U32)
        first.type = IR_I32;
    IrBuilder builder = loop_preheader_builder(function, loop);
    IrValue start = ir_load(&builder, first);
    IrValue variable = ir_variable(function, ir_type(function, start), NULL);
    ir_set(&builder, variable, start);
    VECTOR_EACH (access, promoter->accesses)
        if (is_at_same_place(&function->insts[*access], &store))
            use_variable(function, *access, variable);
    store.detail = first.type;
    store.b = variable;
    VECTOR_EACH (exit, promoter->exits)
        VECTOR_PUSH(promoter->pass->arena, promoter->exit_stores,
                    (ExitStore){*exit, store, function->places[value].location});
}

static void promote_in_loop(Promoter *promoter, const IrLoop *loop) {
    Pass *pass = promoter->pass;
    const IrBlock *sure = NULL;
    VECTOR_EACH (access, promoter->accesses) {
        const IrInst *inst = &pass->function->insts[*access];
        if (inst->op != IR_STORE || inst->detail == IR_F80 ||
            !loop_is_invariant(pass->function, loop, inst->a))
            continue;
        sure = sure ?: loop_last_sure_block(pass, loop);
        if (ir_dominates(&pass->flow.dominators, ir_block_of(pass->function, *access), sure) &&
            !has_other_access(promoter, *access))
            promote(promoter, loop, *access);
    }
}

/* Outer loops go first, so that a store leaves all the loops that it can. */
bool promote_memory(Pass *pass) {
    IrFunction *function = pass->function;
    Promoter promoter = {.pass = pass};
    for (uint32_t i = pass->flow.loops.count; i-- > 0;)
        if (survey_loop(&promoter, pass->flow.loops.items[i]))
            promote_in_loop(&promoter, pass->flow.loops.items[i]);
    if (!promoter.exit_stores.count)
        return false;
    VECTOR_EACH (exit, promoter.exit_stores) {
        IrBlock *block = ir_split_edge(function, exit->from.block, exit->from.index);
        ir_place_block(function, block);
        ir_emit(&(IrBuilder){function, block, block->last, exit->location}, exit->store);
    }
    function->is_ssa = false;
    pass_forget_flow(pass);
    return true;
}
