/* Variable tracking (track.h): which value each variable has where each block starts.
 *
 * At a join, a variable keeps its value if all the ways in agree. If not, it may be one of the
 * block's phis, whose inputs are just what the variable is on each way; otherwise it is unknown.
 *
 * There are two walks over the blocks, and no iteration. The first takes as unknown, at the top of
 * a loop, any variable that the loop binds. What it finds at the loop's end is true all the same,
 * and the second walk uses that.
 */
#include "backend/track.h"

/* That a block passes on, so that the work stays in proportion to the function's size. */
enum { MOST_BINDINGS = 400 };

typedef struct Solver {
    Tracker *tracker;
    const IrFunction *function;
    Bindings *on_exit;    /* by block index */
    uint32_t *next_event; /* by event: the next that binds the same variable */
    uint32_t *upcoming;   /* by variable: its first such event that the walk has not passed */
    uint32_t *cursors;    /* by predecessor of the join at hand, as is the next */
    IrValue *incoming;
    uint32_t horizon; /* a scope whose blocks all come before this one is over */
} Solver;

static uint32_t first_event_of(const Tracker *tracker, uint32_t block) {
    return tracker->insts[tracker->block_starts[block]].first_event;
}

static bool is_in_reach(const Solver *solver, uint32_t variable) {
    return variable == FRAME_IS_FRESH ||
           tracked_variable(solver->tracker, variable)->scope->block_count > solver->horizon;
}

/* ---- Joins ---- */

/* Goes past the steps that keep the low `size` bytes. */
static IrValue without_conversions(const IrFunction *function, IrValue value, uint32_t size) {
    for (const IrInst *inst = ir_noted_inst(function, value);
         inst->op == IR_COPY || inst->op == IR_TRUNCATE ||
         (inst->op == IR_EXTEND && ir_type_size(inst->detail) >= size);
         inst = ir_noted_inst(function, value)) {
        IrValue source = ir_resolve_noted(function, inst->a);
        if (ir_noted_inst(function, source)->op == IR_VARIABLE)
            break;
        value = source;
    }
    return value;
}

static bool are_equal(const IrFunction *function, IrValue first, IrValue second, uint32_t size) {
    if (first == second)
        return true;
    first = without_conversions(function, first, size);
    second = without_conversions(function, second, size);
    const IrInst *a = ir_noted_inst(function, first), *b = ir_noted_inst(function, second);
    if (first == second || a->op != b->op)
        return first && first == second;
    if (a->op == IR_CONSTANT)
        return !((uint64_t)(a->bits ^ b->bits) << (64 - 8 * MIN(size, 8)));
    return (a->op == IR_SYMBOL || a->op == IR_SLOT) && a->bits == b->bits && a->addend == b->addend;
}

/* A cycle that is no loop has no known extent. */
static bool may_change_on_the_way_back(const Solver *solver, const IrBlock *header,
                                       const IrBlock *latch, uint32_t variable) {
    if (ir_is_loop_header(header) && ir_loop_contains(header->loop, latch))
        return solver->upcoming[variable] < first_event_of(solver->tracker, header->loop->end);
    return variable == FRAME_IS_FRESH ? solver->tracker->has_lost_stores
                                      : solver->tracker->binding_count[variable] > 1;
}

/* Variables are asked for in rising order. */
static IrValue value_on_exit(const Bindings *bindings, uint32_t *cursor, uint32_t variable) {
    while (*cursor < bindings->count && bindings->items[*cursor].variable < variable)
        ++*cursor;
    return *cursor < bindings->count && bindings->items[*cursor].variable == variable
               ? bindings->items[*cursor].value
               : IR_NONE;
}

/* An incoming IR_NONE stands for whatever the variable was when the block last started. */
static IrValue matching_phi(const Solver *solver, const IrBlock *block, uint32_t size) {
    const IrFunction *function = solver->function;
    IR_EACH_PHI (phi, function, block) {
        const IrInst *inst = &function->insts[phi];
        uint32_t i = 0;
        while (i < inst->count && ir_type_size(inst->type) >= size &&
               are_equal(function, inst->inputs[i], solver->incoming[i] ?: phi, size))
            i++;
        if (i == inst->count)
            return phi;
    }
    return IR_NONE;
}

static IrValue merged_value(const Solver *solver, const IrBlock *block, Binding first) {
    const IrDebugVariable *variable = tracked_variable(solver->tracker, first.variable);
    uint32_t size = variable->is_indirect ? sizeof(uint64_t) : variable->size;
    bool all_agree = true;
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        const IrBlock *from = ir_predecessor(block, i);
        IrValue value = IR_NONE;
        bool is_back = from->index >= block->index;
        if (!is_back || may_change_on_the_way_back(solver, block, from, first.variable)) {
            value =
                value_on_exit(&solver->on_exit[from->index], &solver->cursors[i], first.variable);
            if (!value)
                return IR_NONE;
            all_agree = all_agree && are_equal(solver->function, value, first.value, size);
        }
        solver->incoming[i] = value;
    }
    return all_agree ? first.value : matching_phi(solver, block, size);
}

static Bindings before_block(const Solver *solver, const IrBlock *block) {
    const Bindings *first = NULL;
    bool all_share = true;
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        uint32_t from = ir_predecessor(block, i)->index;
        if (!first && from < block->index)
            first = &solver->on_exit[from];
        all_share = all_share && from < block->index && solver->on_exit[from].items == first->items;
        solver->cursors[i] = 0;
    }
    if (all_share)
        return *first;
    Binding *merged = ARENA_UNCLEARED(solver->tracker->arena, Binding, first->count);
    uint32_t count = 0;
    for (const Binding *binding = first->items; binding < first->items + first->count; binding++) {
        IrValue value = is_in_reach(solver, binding->variable)
                            ? merged_value(solver, block, *binding)
                            : IR_NONE;
        if (value)
            merged[count++] = (Binding){binding->variable, value};
    }
    return (Bindings){merged, count};
}

/* ---- Within a block ---- */

static uint32_t bind(Binding *items, uint32_t count, Binding added) {
    uint32_t at = count;
    while (at && items[at - 1].variable > added.variable)
        at--;
    if (at && items[at - 1].variable == added.variable) {
        items[at - 1] = added;
        if (!added.value)
            memmove(items + at - 1, items + at, (count-- - at) * sizeof *items);
    } else if (added.value && count < MOST_BINDINGS) {
        for (uint32_t i = count++; i > at; i--)
            items[i] = items[i - 1];
        items[at] = added;
    }
    return count;
}

static Bindings after_block(const Solver *solver, uint32_t block, Bindings entry) {
    const Tracker *tracker = solver->tracker;
    uint32_t start = first_event_of(tracker, block), end = first_event_of(tracker, block + 1);
    Binding *items = NULL;
    uint32_t count = 0;
    for (uint32_t index = start; index < end; index++) {
        const IrNote *event = &tracker->events.items[index];
        if (event->kind != IR_NOTE_BINDING)
            continue;
        solver->upcoming[event->variable] = solver->next_event[index];
        if (!items) {
            items = ARENA_UNCLEARED(tracker->arena, Binding,
                                    MIN(entry.count + end - index, MOST_BINDINGS));
            for (const Binding *old = entry.items; old < entry.items + entry.count; old++)
                if (is_in_reach(solver, old->variable))
                    items[count++] = *old;
        }
        if (is_in_reach(solver, event->variable))
            count = bind(items, count, (Binding){event->variable, event->value});
    }
    return items ? (Bindings){items, count} : entry;
}

/* ---- The walks ---- */

/* Making the frame fresh cannot spoil what is known at the top of a loop. */
static void link_events(const Solver *solver) {
    const Tracker *tracker = solver->tracker;
    memset(solver->upcoming, 0xff, solver->function->notes->variables.count * sizeof(uint32_t));
    for (uint32_t index = tracker->events.count; index-- > 0;) {
        const IrNote *event = &tracker->events.items[index];
        if (event->kind != IR_NOTE_BINDING)
            continue;
        solver->next_event[index] = solver->upcoming[event->variable];
        if (event->variable != FRAME_IS_FRESH || !event->value)
            solver->upcoming[event->variable] = index;
    }
}

/* Says whether there is a cycle. */
static bool walk(Solver *solver) {
    static const Binding fresh = {FRAME_IS_FRESH, FRESH};
    Tracker *tracker = solver->tracker;
    bool has_cycle = false;
    uint32_t loop_end = 0;
    link_events(solver);
    IR_EACH_BLOCK (block, solver->function) {
        if (block->index >= loop_end) {
            solver->horizon = block->index;
            loop_end = block->loop ? block->loop->end : 0;
        }
        Bindings entry = block->index ? before_block(solver, block) : (Bindings){&fresh, 1};
        tracker->bindings[block->index] = entry;
        solver->on_exit[block->index] = after_block(solver, block->index, entry);
        VECTOR_EACH (edge, block->successors)
            has_cycle |= edge->block->index <= block->index;
    }
    return has_cycle;
}

void track_find_bindings(Tracker *tracker) {
    const IrFunction *function = tracker->function;
    Arena *arena = tracker->arena;
    uint32_t most_ways = 0;
    IR_EACH_BLOCK (block, function)
        most_ways = MAX(most_ways, block->predecessors.count);
    Solver solver = {tracker,
                     function,
                     .on_exit = ARENA_ARRAY(arena, Bindings, function->layout.count),
                     .next_event = ARENA_UNCLEARED(arena, uint32_t, tracker->events.count),
                     .upcoming = ARENA_UNCLEARED(arena, uint32_t, function->notes->variables.count),
                     .cursors = ARENA_UNCLEARED(arena, uint32_t, most_ways),
                     .incoming = ARENA_UNCLEARED(arena, IrValue, most_ways)};
    tracker->bindings = ARENA_UNCLEARED(arena, Bindings, function->layout.count);
    if (walk(&solver))
        walk(&solver);
}
