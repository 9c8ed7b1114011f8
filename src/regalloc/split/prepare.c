/* Reshapes the intervals for the scan, and tells it what is now known about them. */
#include "regalloc/split/steps.h"

static int compare_ranked(const void *a, const void *b) {
    const Ranked *first = a;
    const Ranked *second = b;
    if (first->priority != second->priority)
        return first->priority > second->priority ? -1 : 1;
    return (first->item > second->item) - (first->item < second->item);
}

void sort_ranked(Ranked *items, uint32_t count) {
    if (count > 1)
        qsort(items, count, sizeof *items, compare_ranked);
}

/* Splitting has already shared out the registers by density. So all that counts now is how often a
 * spilled value would be loaded and stored.
 */
static void set_spill_costs(Allocation *allocation) {
    uint32_t count = allocation->function->registers.count;
    allocation->spill_costs = ARENA_UNCLEARED(allocation->arena, float, count);
    for (uint32_t i = 0; i < count; i++)
        allocation->spill_costs[i] = allocation->intervals[i].weight;
}

/* An interval that is copied to or from a physical register will want that one. */
static void mark_hinted_registers(Allocation *allocation) {
    const MachineFunction *function = allocation->function;
    for (uint32_t bank = 0; bank < allocation->bank_count; bank++)
        allocation->hinted[bank] =
            ARENA_ARRAY(allocation->arena, BankSet, 2 * (size_t)function->insts.count);
    for (const Interval *interval = allocation->intervals;
         interval < allocation->intervals + function->registers.count; interval++) {
        Register hint = interval->hints[1] && !is_virtual(interval->hints[1]) ? interval->hints[1]
                                                                              : interval->hints[0];
        if (!hint || is_virtual(hint) ||
            !regalloc_free_over(allocation->fixed[bank_of(hint)], interval->ranges, bank_bit(hint)))
            continue;
        BankSet *hinted = allocation->hinted[bank_of(hint)];
        for (const Range *range = interval->ranges; range; range = range->next)
            for (size_t position = range->from, end = range->to; position < end; position++)
                hinted[position] |= bank_bit(hint);
    }
}

void split_before_scan(Allocation *allocation, const IrFlow *flow) {
    float prologue_frequency;
    if (coalesce_copies(allocation))
        build_intervals(allocation);
    if (split_at_prologues(allocation, &prologue_frequency))
        build_intervals(allocation);
    if (allocation->function->ir->calls_setjmp && split_at_setjmps(allocation))
        build_intervals(allocation);
    if (split_intervals(allocation, flow, prologue_frequency))
        build_intervals(allocation);
    set_spill_costs(allocation);
    mark_hinted_registers(allocation);
}
