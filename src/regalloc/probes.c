/* Tells where the contents of some virtual registers are at the start of some blocks, for debug
 * information.
 *
 * Coalescing and splitting have by then made each of those part of a family of registers, which
 * together stand for one. Any member that is live at the block's start holds the contents.
 */
#include "regalloc/allocation.h"

/* In probes looked at. */
enum { BASIC_BUDGET = 1 << 20, BUDGET_PER_INSTRUCTION = 64 };

static uint32_t family_of(uint32_t *leaders, uint32_t number) {
    while (leaders[number] != number)
        number = leaders[number] = leaders[leaders[number]];
    return number;
}

static uint32_t *find_families(const Allocation *allocation) {
    const MachineFunction *function = allocation->function;
    uint32_t *leaders = ARENA_UNCLEARED(allocation->arena, uint32_t, function->registers.count);
    for (uint32_t number = 0; number < function->registers.count; number++)
        leaders[number] = number;
    VECTOR_EACH (renaming, function->record.renamings) {
        uint32_t leader = family_of(leaders, renaming->from - FIRST_VIRTUAL);
        leaders[family_of(leaders, renaming->to - FIRST_VIRTUAL)] = leader;
    }
    return leaders;
}

void answer_probes(const Allocation *allocation) {
    const MachineFunction *function = allocation->function;
    uint32_t *leaders = find_families(allocation);
    /* Each family's probes are a list, in order of block. These count from 1. */
    uint32_t *first = ARENA_ARRAY(allocation->arena, uint32_t, function->registers.count);
    uint32_t *next = ARENA_UNCLEARED(allocation->arena, uint32_t, function->probes.count + 1);
    for (uint32_t i = function->probes.count; i > 0; i--) {
        uint32_t family = family_of(leaders, function->probes.items[i - 1].reg - FIRST_VIRTUAL);
        next[i] = first[family];
        first[family] = i;
    }
    int64_t budget = BASIC_BUDGET + BUDGET_PER_INSTRUCTION * (int64_t)function->insts.count;
    for (uint32_t number = 0; number < function->registers.count && budget > 0; number++) {
        const Interval *interval = &allocation->intervals[number];
        const Range *range = interval->ranges;
        for (uint32_t i = range ? first[family_of(leaders, number)] : 0; i && range; i = next[i]) {
            RegisterProbe *probe = &function->probes.items[i - 1];
            uint32_t position = block_position(function, probe->block);
            while (range && range->to <= position)
                range = range->next;
            if (range && range->from <= position)
                probe->places[interval->location >= FIRST_SPILL_SLOT] = interval->location;
            budget--;
        }
    }
}
