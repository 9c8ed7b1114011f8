/* Guesses whether a wide load would stall.
 *
 * A processor forwards a recent store's bytes to a load only if that store has them all. Otherwise
 * the load waits until the stores reach the cache, which takes as long as dozens of instructions:
 *
 *     p->x = 1;  ...  vector = *p;
 *
 * So this walks a little way back from the load, and round its loop, in search of such a store.
 */
#include "opt/analysis/analysis.h"

enum { STALL_COST = 40, FARTHEST_STORE = 64, MOST_STEPS = 160, ITERATIONS_BACK = 2 };

typedef enum Outcome { KEEP_LOOKING, FORWARDS, STALLS } Outcome;

typedef struct Search {
    Region *region;
    const AccessGroup *loads;
    int steps_left;
    bool has_left_block;
} Search;

/* Of a store from the same base, which has moved by `shift` since. A planned one may yet pass the
 * load. */
static Outcome meet_store(const Search *search, IrValue value, int64_t shift) {
    const Region *region = search->region;
    const IrInst *store = &region->function->insts[value];
    const AccessGroup *group = value < region->value_count ? region->planned[value] : NULL;
    if (group && !shift && !search->has_left_block &&
        region->positions[group->last] > region->positions[search->loads->last])
        return KEEP_LOOKING;
    int64_t start = (group ? group->offset : store->offset) - shift - search->loads->offset;
    int64_t end = start + (group ? group->size : ir_type_size(store->detail));
    if (end <= 0 || start >= search->loads->size)
        return KEEP_LOOKING;
    return start <= 0 && end >= search->loads->size ? FORWARDS : STALLS;
}

/* A struct is copied in the smallest vectors. A callee that gives the address, or is given it, has
 * probably just filled in the members. */
static Outcome meet(const Search *search, IrValue value) {
    IrFunction *function = search->region->function;
    IrInst *inst = &function->insts[value];
    IrValue base = search->loads->base;
    if (inst->op == IR_STORE)
        return inst->a == base ? meet_store(search, value, 0) : KEEP_LOOKING;
    if (inst->op == IR_COPY_MEMORY || inst->op == IR_ZERO_MEMORY || inst->op == IR_RECEIVE)
        return inst->a == base && search->loads->size > IR_SMALLEST_VECTOR ? STALLS : KEEP_LOOKING;
    if (inst->op != IR_CALL || (inst->call->flags & IR_CALL_NO_WRITES))
        return KEEP_LOOKING;
    IR_EACH_OPERAND (operand, inst)
        if (*operand == base)
            return STALLS;
    return value == base ? STALLS : KEEP_LOOKING;
}

/* From `value` up. Above its definition, the base stands for an older address. */
static bool finds_narrow_store(Search *search, const IrBlock *block, IrValue value, int distance) {
    for (; value; value = search->region->function->places[value].previous) {
        if (++distance > FARTHEST_STORE || --search->steps_left < 0)
            return false;
        Outcome outcome = meet(search, value);
        if (outcome != KEEP_LOOKING || value == search->loads->base)
            return outcome == STALLS;
    }
    search->has_left_block = true;
    VECTOR_EACH (edge, block->predecessors)
        if (finds_narrow_store(search, edge->block, edge->block->last, distance))
            return true;
    return false;
}

/* What each iteration adds to the base, or 0 if that is not known. */
static int64_t step_of_base(const Search *search) {
    const Region *region = search->region;
    LoopAnalysis analysis;
    Stream stream;
    return loop_analyze(&analysis, region->pass, region->block->loop) &&
                   loop_find_stream(&analysis, region->function->insts[search->loads->last],
                                    &stream)
               ? stream.step
               : 0;
}

static bool earlier_iteration_stalls(const Search *search) {
    const Region *region = search->region;
    int64_t step = 0;
    VECTOR_EACH (store, region->stores) {
        if (region->function->insts[*store].op != IR_STORE ||
            region->function->insts[*store].a != search->loads->base)
            continue;
        step = step ?: step_of_base(search);
        if (!step)
            return false;
        for (int64_t back = 1; back <= ITERATIONS_BACK; back++)
            if (meet_store(search, *store, back * step) == STALLS)
                return true;
    }
    return false;
}

/* A loop that walks over memory seldom meets fresh stores. Elsewhere a caller may have made some.
 */
uint32_t forwarding_risk(Region *region, const AccessGroup *loads) {
    Search search = {region, loads, .steps_left = MOST_STEPS};
    const IrLoop *loop = region->block->loop;
    bool walks = loop && !loop_is_invariant(region->function, loop, loads->base);
    if (finds_narrow_store(&search, region->block, loads->last, 0) ||
        (walks && earlier_iteration_stalls(&search)))
        return STALL_COST;
    return walks ? 0 : loads->size > IR_SMALLEST_VECTOR ? 3 : 1;
}
