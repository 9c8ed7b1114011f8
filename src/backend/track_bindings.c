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

/* Stands for a value on which the ways into a join may disagree. */
enum { DISPUTED = INT32_MAX };

typedef struct Solver {
    Tracker *tracker;
    const IrFunction *function;
    bool *has_changed;    /* by block index: its end, in this walk */
    uint32_t *next_event; /* by event: the next that binds the same variable */
    uint32_t *upcoming;   /* by variable: its first such event from the latest loop on */
    IrValue *incoming;    /* by predecessor of the join at hand */
    uint32_t *reaches;    /* by variable: the count of the blocks up to the last that needs it */
} Solver;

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
    if (ir_is_loop_header(header) && ir_loop_contains(header->loop, latch)) {
        uint32_t *upcoming = &solver->upcoming[variable];
        while (*upcoming < track_first_event(solver->tracker, header->index))
            *upcoming = solver->next_event[*upcoming];
        return *upcoming < track_first_event(solver->tracker, header->loop->end);
    }
    return variable == FRAME_IS_FRESH ? solver->tracker->has_lost_stores
                                      : solver->tracker->binding_count[variable] > 1;
}

/* The index that the variable has, or would have. */
static uint32_t find(const Binding *items, uint32_t count, uint32_t variable) {
    uint32_t low = 0;
    while (count > 0) {
        uint32_t half = count / 2;
        bool is_above = items[low + half].variable < variable;
        low += is_above ? count - half : 0;
        count = half;
    }
    return low;
}

static IrValue value_in(Bindings bindings, uint32_t variable) {
    uint32_t at = find(bindings.items, bindings.count, variable);
    return at < bindings.count && bindings.items[at].variable == variable ? bindings.items[at].value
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

static IrValue settle_dispute(const Solver *solver, const IrBlock *block, uint32_t number) {
    const IrDebugVariable *variable = tracked_variable(solver->tracker, number);
    uint32_t size = variable->is_indirect ? sizeof(uint64_t) : variable->size;
    IrValue first = IR_NONE;
    bool all_agree = true;
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        const IrBlock *from = ir_predecessor(block, i);
        IrValue value = IR_NONE;
        if (from->index < block->index || may_change_on_the_way_back(solver, block, from, number)) {
            value = value_in(solver->tracker->final_bindings[from->index], number);
            if (!value)
                return IR_NONE;
            first = first ?: value;
            all_agree = all_agree && are_equal(solver->function, value, first, size);
        }
        solver->incoming[i] = value;
    }
    return all_agree ? first : matching_phi(solver, block, size);
}

/* Keeps those of `items` that the other way in binds too. Gives their count. */
static uint32_t intersect(Binding *items, uint32_t count, Bindings other) {
    const Binding *match = other.items, *end = other.items + other.count;
    Binding *kept = items;
    for (const Binding *item = items; item < items + count && match < end; item++) {
        while (match->variable < item->variable && match + 1 < end)
            match++;
        if (match->variable == item->variable) {
            *kept++ =
                (Binding){item->variable, match->value == item->value ? item->value : DISPUTED};
            match++;
        }
    }
    return kept - items;
}

static bool is_shared_by_all(const Tracker *tracker, const IrBlock *block, Bindings bindings) {
    VECTOR_EACH (edge, block->predecessors)
        if (edge->block->index >= block->index ||
            tracker->final_bindings[edge->block->index].items != bindings.items)
            return false;
    return true;
}

static Bindings before_block(const Solver *solver, const IrBlock *block) {
    const Tracker *tracker = solver->tracker;
    const IrEdge *way = block->predecessors.items;
    while (way->block->index >= block->index)
        way++;
    Bindings first = tracker->final_bindings[way->block->index];
    if (first.count <= MOST_BINDINGS && is_shared_by_all(tracker, block, first))
        return first;
    Binding *items = arena_copy(tracker->arena, first.items, first.count * sizeof(Binding));
    uint32_t count = first.count, kept = 0;
    VECTOR_EACH (edge, block->predecessors) {
        Bindings other = tracker->final_bindings[edge->block->index];
        if (edge->block->index < block->index && other.items != first.items)
            count = intersect(items, count, other);
        for (uint32_t i = 0; edge->block->index >= block->index && i < count; i++)
            if (may_change_on_the_way_back(solver, block, edge->block, items[i].variable))
                items[i].value = other.items ? DISPUTED : IR_NONE;
    }
    for (const Binding *item = items; item < items + count && kept < MOST_BINDINGS; item++) {
        IrValue value = solver->reaches[item->variable] > block->index ? item->value : IR_NONE;
        if (UNLIKELY(value == DISPUTED))
            value = settle_dispute(solver, block, item->variable);
        if (value)
            items[kept++] = (Binding){item->variable, value};
    }
    for (uint32_t i = 0; ir_is_loop_header(block) && i < kept; i++)
        solver->reaches[items[i].variable] =
            MAX(solver->reaches[items[i].variable], block->loop->end);
    return (Bindings){items, kept};
}

/* ---- Within a block ---- */

static uint32_t bind(Binding *items, uint32_t count, Binding added) {
    bool is_last = !count || items[count - 1].variable < added.variable;
    uint32_t at = is_last ? count : find(items, count, added.variable);
    bool is_there = at < count && items[at].variable == added.variable;
    if (is_there && !added.value) {
        memmove(items + at, items + at + 1, (--count - at) * sizeof *items);
    } else if (added.value) {
        if (!is_there && at < count++)
            memmove(items + at + 1, items + at, (count - 1 - at) * sizeof *items);
        items[at] = added;
    }
    return count;
}

static Bindings after_block(const Solver *solver, uint32_t block, Bindings entry) {
    const Tracker *tracker = solver->tracker;
    uint32_t end = track_first_event(tracker, block + 1), count = entry.count;
    Binding *items = NULL;
    for (uint32_t index = track_first_event(tracker, block); index < end; index++) {
        const IrNote *event = &tracker->events.items[index];
        if (event->kind != IR_NOTE_BINDING)
            continue;
        if (!items)
            items = memcpy(ARENA_UNCLEARED(tracker->arena, Binding, count + end - index),
                           entry.items, count * sizeof(Binding));
        count = bind(items, count, (Binding){event->variable, event->value});
    }
    return items ? (Bindings){items, count} : entry;
}

/* ---- The walks ---- */

/* Also drops those of a scope that has no code, as when an inlined call has folded away. */
static void count_bindings(const Solver *solver) {
    Tracker *tracker = solver->tracker;
    tracker->binding_count =
        ARENA_ARRAY(tracker->arena, uint32_t, solver->function->notes->variables.count);
    for (uint32_t index = tracker->entry_event_count; index < tracker->events.count; index++) {
        IrNote *event = &tracker->events.items[index];
        if (event->kind == IR_NOTE_BINDING && !solver->reaches[event->variable])
            event->kind = IR_NOTE_BLANK;
        else if (event->kind == IR_NOTE_BINDING)
            tracker->binding_count[event->variable]++;
    }
}

static void link_events(const Solver *solver) {
    const Tracker *tracker = solver->tracker;
    memset(solver->upcoming, 0xff, solver->function->notes->variables.count * sizeof(uint32_t));
    for (uint32_t index = tracker->events.count; index-- > 0;) {
        const IrNote *event = &tracker->events.items[index];
        /* Making the frame fresh cannot spoil what is known at the top of a loop. */
        if (event->kind == IR_NOTE_BINDING &&
            (event->variable != FRAME_IS_FRESH || !event->value)) {
            solver->next_event[index] = solver->upcoming[event->variable];
            solver->upcoming[event->variable] = index;
        }
    }
}

static bool are_same(Bindings a, Bindings b) {
    return a.count == b.count && !memcmp(a.items, b.items, a.count * sizeof(Binding));
}

/* The second walk passes over a block unless something ahead of it has changed. */
static void visit(Solver *solver, const IrBlock *block, bool is_second_walk) {
    static const Binding fresh = {FRAME_IS_FRESH, FRESH};
    Tracker *tracker = solver->tracker;
    bool is_due = !is_second_walk;
    for (uint32_t i = 0; !is_due && i < block->predecessors.count; i++) {
        uint32_t from = ir_predecessor(block, i)->index;
        is_due = from >= block->index || solver->has_changed[from];
    }
    if (!is_due)
        return;
    Bindings entry = block->index ? before_block(solver, block) : (Bindings){&fresh, 1};
    if (is_second_walk && are_same(entry, tracker->bindings[block->index]))
        return;
    Bindings final = after_block(solver, block->index, entry);
    solver->has_changed[block->index] =
        is_second_walk && !are_same(final, tracker->final_bindings[block->index]);
    tracker->bindings[block->index] = entry;
    tracker->final_bindings[block->index] = final;
}

static void walk(Solver *solver, bool is_second_walk) {
    IR_EACH_BLOCK (block, solver->function)
        visit(solver, block, is_second_walk);
}

void track_find_bindings(Tracker *tracker) {
    const IrFunction *function = tracker->function;
    Arena *arena = tracker->arena;
    uint32_t most_ways = 0;
    bool has_cycle = false;
    IR_EACH_BLOCK (block, function) {
        most_ways = MAX(most_ways, block->predecessors.count);
        VECTOR_EACH (edge, block->predecessors)
            has_cycle |= edge->block->index >= block->index;
    }
    Solver solver = {tracker,
                     function,
                     .has_changed = ARENA_UNCLEARED(arena, bool, function->layout.count),
                     .next_event = ARENA_UNCLEARED(arena, uint32_t, tracker->events.count),
                     .upcoming = ARENA_UNCLEARED(arena, uint32_t, function->notes->variables.count),
                     .reaches = ARENA_UNCLEARED(arena, uint32_t, function->notes->variables.count),
                     .incoming = ARENA_UNCLEARED(arena, IrValue, most_ways)};
    solver.reaches[FRAME_IS_FRESH] = UINT32_MAX;
    for (uint32_t number = 1; number < function->notes->variables.count; number++)
        solver.reaches[number] = tracked_variable(tracker, number)->scope->block_count;
    count_bindings(&solver);
    tracker->bindings = ARENA_UNCLEARED(arena, Bindings, function->layout.count);
    tracker->final_bindings = ARENA_ARRAY(arena, Bindings, function->layout.count);
    if (!has_cycle) {
        walk(&solver, false);
        return;
    }
    link_events(&solver);
    uint32_t *firsts =
        arena_copy(arena, solver.upcoming, function->notes->variables.count * sizeof(uint32_t));
    walk(&solver, false);
    solver.upcoming = firsts;
    walk(&solver, true);
}
