/* Partial redundancy elimination for loads. The simplifier reuses an access that dominates a load.
 * This pass takes a load after a join, where most or all predecessors have an earlier access of
 * their own, and adds a load to the others.
 *
 *     for (; i < n; i++)                    t = p->n;
 *         p->n = p->n + 1;                  for (; i < n; i++) p->n = t = t + 1;
 *
 * Each earlier access sets a variable, the load reads that, and SSA construction makes the phis.
 */
#include "opt/scalar/scalar.h"

enum { SEARCH_LIMIT = 80, LONGEST_RUN = 3 };

/* How much of the time the added loads may run, at most. */
static const float ADDED_SHARE = 0.4F;

/* A load or an instruction that writes, as it was before this pass. */
typedef struct Access {
    IrInst inst;
    IrValue value;
    const struct Access *previous; /* in its block */
} Access;

typedef struct Searcher {
    Pass *pass;
    Aliasing aliasing;
    const Access **last_access; /* by block index */
    uint32_t *searched; /* by block index: the number of the latest search that came there */
    uint32_t search_count;
    uint8_t *address_counts; /* by hash, up to 2 */
    uint32_t address_capacity;

    /* The load at hand. */
    IrInst load;
    MemoryLocation location;
    int steps_left;
    VECTOR(const Access *) sources;
} Searcher;

typedef enum Finding { NOTHING, SOURCE, OBSTACLE } Finding;

static uint8_t *address_count(const Searcher *searcher, const IrInst *access) {
    return &searcher
                ->address_counts[hash_word((uint64_t)access->a << 32 | (uint32_t)access->offset) &
                                 (searcher->address_capacity - 1)];
}

static bool supplies(const Searcher *searcher, const IrInst *access) {
    const IrInst *load = &searcher->load;
    bool are_integers = ir_is_integer(load->type) &&
                        (ir_is_integer(access->detail) || ir_is_narrow(access->detail));
    return (access->op == IR_LOAD || access->op == IR_STORE) && !(access->flags & IR_VOLATILE) &&
           access->a == load->a && access->offset == load->offset &&
           (access->detail == load->detail ||
            (are_integers && ir_type_size(access->detail) == ir_type_size(load->detail)));
}

static Finding search_block(Searcher *searcher, const Access *access) {
    for (; access; access = access->previous) {
        if (supplies(searcher, &access->inst)) {
            VECTOR_PUSH(searcher->pass->arena, searcher->sources, access);
            return SOURCE;
        }
        if (access->inst.op != IR_LOAD &&
            (--searcher->steps_left < 0 ||
             alias_may_write(&searcher->aliasing, access->value, &searcher->location)))
            return OBSTACLE;
    }
    return NOTHING;
}

/* Above this block the address does not exist yet, or is another one. */
static bool defines_address(const Searcher *searcher, const IrBlock *block) {
    const IrFunction *function = searcher->pass->function;
    return is_leaf(function, searcher->load.a) ? block->index == 0
                                               : ir_block_of(function, searcher->load.a) == block;
}

static bool is_known_after(Searcher *searcher, const IrBlock *block) {
    if (searcher->searched[block->index] == searcher->search_count)
        return true;
    searcher->searched[block->index] = searcher->search_count;
    Finding finding = --searcher->steps_left < 0
                          ? OBSTACLE
                          : search_block(searcher, searcher->last_access[block->index]);
    if (finding != NOTHING || defines_address(searcher, block))
        return finding == SOURCE;
    VECTOR_EACH (edge, block->predecessors)
        if (!is_known_after(searcher, edge->block))
            return false;
    return true;
}

/* Sets the variable as the load would, from what an access has loaded or stored. */
static void set_from(const Searcher *searcher, const Access *source, IrValue variable) {
    IrFunction *function = searcher->pass->function;
    IrInst load = searcher->load;
    IrBuilder builder = builder_before(function, function->places[source->value].next);
    IrValue value = source->inst.op == IR_LOAD ? source->value : source->inst.b;
    if (ir_is_narrow(load.detail))
        value = ir_extend(&builder, load.type, load.detail, value);
    else if (ir_type(function, value) != load.type)
        value = ir_unary(&builder, IR_TRUNCATE, load.type, value);
    ir_set(&builder, variable, value);
}

/* A load may be added only where this one is sure to follow. */
static bool reuse_at_join(Searcher *searcher, const Access *access, const IrBlock *join,
                          bool may_add) {
    IrFunction *function = searcher->pass->function;
    VECTOR(IrBlock *) lacking = {0};
    float added = 0;
    VECTOR_EACH (edge, join->predecessors) {
        uint32_t source_count = searcher->sources.count;
        searcher->search_count++;
        if (is_known_after(searcher, edge->block))
            continue;
        searcher->sources.count = source_count;
        added += edge->block->frequency;
        if (!may_add || edge->block->successors.count > 1 ||
            added > ADDED_SHARE * join->frequency || lacking.count == 2)
            return false;
        VECTOR_PUSH(searcher->pass->arena, lacking, edge->block);
    }

    IrValue variable = ir_variable(function, searcher->load.type, NULL);
    VECTOR_EACH (source, searcher->sources)
        set_from(searcher, *source, variable);
    VECTOR_EACH (block, lacking) {
        IrBuilder builder = builder_before(function, (*block)->last);
        ir_set(&builder, variable, ir_emit(&builder, searcher->load));
    }
    function->insts[access->value] =
        (IrInst){.op = IR_COPY, .type = searcher->load.type, .a = variable};
    return true;
}

static bool reuse_load(Searcher *searcher, const Access *access, const IrBlock *block) {
    if (access->inst.op != IR_LOAD || ir_has_effect(&access->inst) || access->inst.type == IR_F80 ||
        *address_count(searcher, &access->inst) < 2)
        return false;
    searcher->load = access->inst;
    searcher->location = alias_location(&searcher->aliasing, &access->inst);
    searcher->steps_left = SEARCH_LIMIT;
    searcher->sources.count = 0;
    bool is_first = true;
    for (const Access *earlier = access->previous; earlier && is_first; earlier = earlier->previous)
        is_first = !runs_other_code(&earlier->inst) && --searcher->steps_left > 0;
    const Access *earlier = access->previous;
    for (int run = 0; run < LONGEST_RUN; run++) {
        if (searcher->steps_left <= 0 || search_block(searcher, earlier) != NOTHING ||
            defines_address(searcher, block))
            return false;
        if (block->predecessors.count > 1)
            return reuse_at_join(searcher, access, block, is_first && run == 0);
        block = ir_predecessor(block, 0);
        earlier = searcher->last_access[block->index];
    }
    return false;
}

static void list_accesses(Searcher *searcher, const IrBlock *block) {
    const IrFunction *function = searcher->pass->function;
    IR_EACH_INST (value, function, block) {
        const IrInst *inst = &function->insts[value];
        if (inst->op != IR_LOAD && !is_writer(inst))
            continue;
        const Access **last = &searcher->last_access[block->index];
        *last = arena_copy(searcher->pass->arena, &(Access){*inst, value, *last}, sizeof(Access));
        if (inst->op == IR_LOAD || inst->op == IR_STORE) {
            uint8_t *count = address_count(searcher, inst);
            *count += *count < 2;
        }
    }
}

bool remove_redundant_loads(Pass *pass) {
    IrFunction *function = pass->function;
    Searcher searcher = {.pass = pass,
                         .aliasing = alias_analyze(pass),
                         .last_access =
                             ARENA_ARRAY(pass->arena, const Access *, function->layout.count),
                         .searched = ARENA_ARRAY(pass->arena, uint32_t, function->layout.count),
                         .address_capacity = 4U << (31 - __builtin_clz(function->value_count))};
    searcher.address_counts = ARENA_ARRAY(pass->arena, uint8_t, searcher.address_capacity);
    IR_EACH_BLOCK (block, function)
        list_accesses(&searcher, block);
    bool changed = false;
    IR_EACH_BLOCK (block, function)
        for (const Access *access = searcher.last_access[block->index]; access;
             access = access->previous)
            changed |= reuse_load(&searcher, access, block);
    function->is_ssa &= !changed;
    return changed;
}
