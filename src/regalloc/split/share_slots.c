/* Lets spilled values that are never live together share a slot, which keeps frames small. This is
 * linear scan once more, over each slot's whole span, with as many "registers" as it takes.
 */
#include "regalloc/split/steps.h"

enum { MOST_SLOTS_TRIED = 64 };

typedef struct Span {
    uint32_t from, to;
} Span;

static bool has_slot(const Interval *interval) {
    return interval->ranges && interval->location >= FIRST_SPILL_SLOT;
}

static Span *find_spans(const Allocation *allocation) {
    const MachineFunction *function = allocation->function;
    Span *spans = ARENA_ARRAY(allocation->arena, Span, function->spill_sizes.count);
    for (uint32_t i = 0; i < function->registers.count; i++) {
        const Interval *interval = &allocation->intervals[i];
        if (!has_slot(interval))
            continue;
        Span *span = &spans[interval->location - FIRST_SPILL_SLOT];
        span->from = span->to ? MIN(span->from, interval->ranges->from) : interval->ranges->from;
        for (const Range *range = interval->ranges; range; range = range->next)
            span->to = MAX(span->to, range->to);
    }
    return spans;
}

void split_share_slots(Allocation *allocation) {
    MachineFunction *function = allocation->function;
    uint32_t count = function->spill_sizes.count;
    if (count < 2 || function->ir->calls_setjmp)
        return;
    const Span *spans = find_spans(allocation);
    Ranked *order = ARENA_UNCLEARED(allocation->arena, Ranked, count);
    for (uint32_t slot = 0; slot < count; slot++)
        order[slot] = (Ranked){-(float)spans[slot].from, slot};
    sort_ranked(order, count);

    uint8_t *sizes = ARENA_UNCLEARED(allocation->arena, uint8_t, count);
    uint32_t *ends = ARENA_UNCLEARED(allocation->arena, uint32_t, count);
    uint32_t *shared = ARENA_UNCLEARED(allocation->arena, uint32_t, count);
    uint32_t shared_count = 0;
    for (const Ranked *next = order; next < order + count; next++) {
        uint8_t size = function->spill_sizes.items[next->item];
        uint32_t slot = shared_count - MIN(shared_count, MOST_SLOTS_TRIED);
        while (slot < shared_count && (sizes[slot] != size || ends[slot] >= spans[next->item].from))
            slot++;
        shared_count += slot == shared_count;
        sizes[slot] = size;
        ends[slot] = spans[next->item].to;
        shared[next->item] = slot;
    }

    for (Interval *interval = allocation->intervals;
         interval < allocation->intervals + function->registers.count; interval++)
        if (has_slot(interval))
            interval->location = FIRST_SPILL_SLOT + shared[interval->location - FIRST_SPILL_SLOT];
    function->spill_sizes.items = sizes;
    function->spill_sizes.count = function->spill_sizes.capacity = shared_count;
}
