/* The steps of register allocation, in order.
 *
 *   intervals.c  finds where each virtual register is live.
 *   scan.c       is the linear scan itself: each interval gets a register or a spill slot.
 *   rewrite.c    puts that into the instructions, with loads and stores where needed.
 *   check.c      proves that every instruction still reads the values that it read before.
 *
 * That is a whole allocator, and all that -O0 runs. When optimizing, split/ gives the same scan
 * better intervals to work on.
 */
#include "regalloc/allocation.h"
#include "regalloc/split/split.h"

static void record_scan(const Allocation *allocation) {
    MachineFunction *function = allocation->function;
    Arena *arena = allocation->arena;
    Original code = remember_original(allocation);
    function->record.insts = code.insts;
    function->record.block_starts = code.block_starts;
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
    Allocation allocation = {.function = function,
                             .arena = arena,
                             .bank_count = (function->physical_count + BANK_SIZE - 1) / BANK_SIZE,
                             .needs_exact_intervals = flow != NULL};
    if (verify)
        check_register_classes(function);
    build_intervals(&allocation);
    Original original = verify ? remember_original(&allocation) : (Original){0};
    if (flow)
        split_before_scan(&allocation, flow);
    scan_intervals(&allocation);
    if (flow)
        split_share_slots(&allocation);
    if (function->record.is_wanted)
        record_scan(&allocation);
    if (function->probes.count)
        answer_probes(&allocation);
    rewrite_operands(&allocation);
    if (verify)
        check_allocation(&allocation, &original);
}
