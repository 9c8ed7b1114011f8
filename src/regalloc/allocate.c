/* The steps of register allocation, in order. -O0 leaves out those with a star.
 *
 *   intervals.c      finds where each virtual register is live.
 *   coalesce.c    *  merges the two sides of a copy when they are never live together.
 *   fast_path.c   *  renames the values that enter the part of a function that makes calls.
 *   split.c       *  moves values to memory around calls and crowded code, and back after.
 *   scan.c           is the linear scan itself: each interval gets a register or a spill slot.
 *   share_slots.c *  lets values that are never live together share a slot.
 *   rewrite.c        puts all that into the instructions, with loads and stores where needed.
 *   check.c          proves that every instruction still reads the values that it read before.
 */
#include "regalloc/allocation.h"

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

static void record_scan(const Allocation *allocation) {
    MachineFunction *function = allocation->function;
    Arena *arena = allocation->arena;
    Original code = remember_original(allocation);
    function->record = (ScanRecord){.insts = code.insts, .block_starts = code.block_starts};
    for (uint32_t i = 0; i < function->registers.count; i++) {
        const Interval *interval = &allocation->intervals[i];
        VECTOR(uint32_t) bounds = {0};
        for (const Range *range = interval->ranges; range; range = range->next) {
            VECTOR_PUSH(arena, bounds, range->from);
            VECTOR_PUSH(arena, bounds, range->to);
        }
        if (bounds.count)
            VECTOR_PUSH(arena, function->record.intervals,
                        (ScannedInterval){FIRST_VIRTUAL + i, interval->location, interval->weight,
                                          bounds.count / 2, (const uint32_t(*)[2])bounds.items});
    }
}

void regalloc_run(MachineFunction *function, Arena *arena, const IrFlow *flow, bool verify) {
    Allocation allocation = {.function = function, .arena = arena, .is_optimizing = flow != NULL};
    build_intervals(&allocation);
    Original original = verify ? remember_original(&allocation) : (Original){0};
    if (flow && coalesce_copies(&allocation))
        build_intervals(&allocation);
    if (flow && separate_fast_paths(&allocation))
        build_intervals(&allocation);
    if (flow && split_intervals(&allocation, flow))
        build_intervals(&allocation);
    scan_intervals(&allocation);
    if (flow)
        share_spill_slots(&allocation);
    if (function->record.is_wanted)
        record_scan(&allocation);
    rewrite_operands(&allocation);
    if (verify)
        check_allocation(&allocation, &original);
}
