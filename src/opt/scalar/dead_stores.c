/* Dead store elimination: a store goes if, on every way on, its bytes are stored again or cease to
 * exist before anything may read them.
 *
 *     p->n = 0;                             (gone)
 *     if (q->x) p->n = 1; else free(p);
 *
 * One backward walk keeps a few such facts for each block, and assumes none along a back edge.
 * Memory that is then only allocated and freed goes too. Leaves dead code, and keeps the flow.
 */
#include "opt/scalar/scalar.h"

enum { MOST_LATER_STORES = 8 };

/* What is known of the bytes that nothing will read, from some point on. */
typedef struct DeadBytes {
    IrValue stores[MOST_LATER_STORES]; /* those that these will write */
    uint32_t store_count;
    IrValue freed; /* all that this points into */
    bool frame;    /* all slots */
} DeadBytes;

typedef struct Eliminator {
    Pass *pass;
    IrFunction *function;
    Aliasing aliasing;     /* worked out when first needed */
    DeadBytes *at_entry;   /* by block index */
    VECTOR(IrValue) frees; /* calls that free what this function has allocated */
    bool changed;
} Eliminator;

static bool calls_library(const IrFunction *function, const IrInst *inst, const char *name) {
    const IrSymbol *callee = inst->op == IR_CALL ? direct_callee(function, inst) : NULL;
    return callee && callee->is_library && inst->count == IR_FIRST_ARGUMENT + 1 &&
           !inst->call->aggregates && !inst->call->result && strcmp(callee->name, name) == 0;
}

/* The loads between were compared with the later store's type, so that must speak for both. An f80
 * does not fill its 16 bytes.
 */
static bool is_overwritten(const IrFunction *function, const DeadBytes *dead, const IrInst *store) {
    int64_t end = (int64_t)store->offset + ir_type_size(store->detail);
    for (uint32_t i = 0; i < dead->store_count; i++) {
        const IrInst *later = &function->insts[dead->stores[i]];
        if (later->a == store->a && (later->alias == store->alias || !later->alias) &&
            later->detail != IR_F80 && later->offset <= store->offset &&
            end <= (int64_t)later->offset + ir_type_size(later->detail))
            return true;
    }
    return false;
}

static DeadBytes dead_at_exit(const Eliminator *work, const IrBlock *block) {
    const IrFunction *function = work->function;
    if (!block->successors.count)
        return (DeadBytes){.frame = function->insts[block->last].op == IR_RETURN &&
                                    !function->result.aggregate};
    DeadBytes dead = work->at_entry[ir_successor(block, 0)->index];
    for (uint32_t i = 1; i < block->successors.count; i++) {
        const DeadBytes *other = &work->at_entry[ir_successor(block, i)->index];
        dead.frame &= other->frame;
        dead.freed = dead.freed == other->freed ? dead.freed : IR_NONE;
        for (uint32_t j = dead.store_count; j-- > 0;)
            if (!is_overwritten(function, other, &function->insts[dead.stores[j]]))
                dead.stores[j] = dead.stores[--dead.store_count];
    }
    return dead;
}

static void visit_store(Eliminator *work, DeadBytes *dead, IrValue value) {
    IrFunction *function = work->function;
    const IrInst *store = &function->insts[value];
    if (store->a == dead->freed || (dead->frame && function->insts[store->a].op == IR_SLOT) ||
        is_overwritten(function, dead, store)) {
        delete_value(function, value);
        work->changed = true;
    } else if (dead->store_count < MOST_LATER_STORES) {
        dead->stores[dead->store_count++] = value;
    } else {
        dead->stores[value % MOST_LATER_STORES] = value;
    }
}

static void visit_load(Eliminator *work, DeadBytes *dead, const IrInst *load) {
    dead->freed = IR_NONE;
    dead->frame = false;
    if (!dead->store_count)
        return;
    if (!work->aliasing.pass)
        work->aliasing = alias_analyze(work->pass);
    MemoryLocation location = alias_location(&work->aliasing, load);
    for (uint32_t i = dead->store_count; i-- > 0;)
        if (alias_may_write(&work->aliasing, dead->stores[i], &location))
            dead->stores[i] = dead->stores[--dead->store_count];
}

static void visit_block(Eliminator *work, const IrBlock *block) {
    IrFunction *function = work->function;
    DeadBytes dead = dead_at_exit(work, block);
    for (IrValue value = function->places[block->last].previous, previous; value;
         value = previous) {
        previous = function->places[value].previous;
        const IrInst *inst = &function->insts[value];
        if (!ir_has_trait(inst, IR_READS | IR_WRITES))
            continue;
        bool is_plain = !(inst->flags & IR_VOLATILE);
        if (is_plain && inst->op == IR_STORE) {
            visit_store(work, &dead, value);
        } else if (is_plain && inst->op == IR_LOAD) {
            visit_load(work, &dead, inst);
        } else {
            dead = (DeadBytes){0};
            if (calls_library(function, inst, "free") && !inst->type)
                dead.freed = inst->call->operands[IR_FIRST_ARGUMENT];
            if (calls_library(function, &function->insts[dead.freed], "malloc"))
                VECTOR_PUSH(work->pass->arena, work->frees, value);
        }
    }
    work->at_entry[block->index] = dead;
}

static void remove_unused_allocations(Eliminator *work) {
    IrFunction *function = work->function;
    const uint32_t *use_counts = count_uses(work->pass);
    VECTOR_EACH (call, work->frees) {
        IrValue allocation = function->insts[*call].call->operands[IR_FIRST_ARGUMENT];
        if (use_counts[allocation] == 1) {
            delete_value(function, *call);
            delete_value(function, allocation);
            work->changed = true;
        }
    }
}

bool remove_dead_stores(Pass *pass) {
    IrFunction *function = pass->function;
    Eliminator work = {pass, function,
                       .at_entry = ARENA_ARRAY(pass->arena, DeadBytes, function->layout.count)};
    for (uint32_t index = function->layout.count; index-- > 0;)
        visit_block(&work, function->layout.items[index]);
    if (work.frees.count)
        remove_unused_allocations(&work);
    return work.changed;
}
