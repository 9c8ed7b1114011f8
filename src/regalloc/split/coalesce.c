/* Coalescing: the two sides of a copy become one register if they are never live together. The
 * copies that run most often go first, since one merge can rule out another.
 */
#include "regalloc/split/steps.h"

/* Past this many ranges, a merge that would search them all is left to the scan's hints. */
enum { MOST_RANGES_SEARCHED = 2000 };

/* A set of merged registers. The one that leads it holds the ranges of all. */
typedef struct Group {
    Register leader;
    uint32_t range_count;
    Range *finger; /* where the latest merge ended: the next one is often just beyond */
} Group;

static Register find_leader(Group *groups, Register reg) {
    Register *leader = &groups[reg - FIRST_VIRTUAL].leader;
    if (*leader != reg)
        *leader = find_leader(groups, *leader);
    return *leader;
}

/* Adds `added` to the list at `link`, fusing ranges that touch. Gives the last range changed. */
static Range *merge_ranges(Range **link, Range *added, uint32_t *range_count) {
    Range *previous = NULL;
    while (added) {
        while (*link && (*link)->from < added->from) {
            previous = *link;
            link = &previous->next;
        }
        Range *range = added;
        added = added->next;
        if (previous && previous->to == range->from) {
            previous->to = range->to;
        } else {
            range->next = *link;
            previous = *link = range;
            link = &range->next;
            ++*range_count;
        }
        if (*link && (*link)->from == previous->to) {
            previous->to = (*link)->to;
            *link = (*link)->next;
            --*range_count;
        }
    }
    return previous;
}

static bool try_merge(Allocation *allocation, Group *groups, const MachineInst *copy) {
    Register kept = find_leader(groups, copy->registers[0]);
    Register merged = find_leader(groups, copy->registers[1]);
    /* A short value on its way to a physical register is better made there. */
    const Interval *target = interval_of(allocation, copy->registers[0]);
    bool feeds_physical =
        !target->exposed_count && target->hints[1] && !is_virtual(target->hints[1]);
    if (kept == merged || feeds_physical || is_rematerialized(allocation, merged))
        return false;
    if (groups[kept - FIRST_VIRTUAL].range_count < groups[merged - FIRST_VIRTUAL].range_count)
        SWAP(kept, merged);
    Group *group = &groups[kept - FIRST_VIRTUAL];
    Range *added = interval_of(allocation, merged)->ranges;
    Range **start = group->finger && group->finger->from < added->from
                        ? &group->finger
                        : &interval_of(allocation, kept)->ranges;
    bool is_too_far = start != &group->finger && group->range_count > MOST_RANGES_SEARCHED;
    if (is_too_far || intervals_overlap(*start, added))
        return false;

    group->finger = merge_ranges(start, added, &group->range_count);
    groups[merged - FIRST_VIRTUAL].leader = kept;
    regalloc_note_renaming(allocation->function, allocation->arena, merged, kept);
    VirtualRegister *info = regalloc_register(allocation->function, kept);
    info->size = MAX(info->size, regalloc_register(allocation->function, merged)->size);
    return true;
}

static Group *one_group_each(const Allocation *allocation) {
    uint32_t count = allocation->function->registers.count;
    Group *groups = ARENA_ARRAY(allocation->arena, Group, count);
    for (uint32_t i = 0; i < count; i++) {
        groups[i].leader = FIRST_VIRTUAL + i;
        for (const Range *range = allocation->intervals[i].ranges; range; range = range->next)
            groups[i].range_count++;
    }
    return groups;
}

bool coalesce_copies(Allocation *allocation) {
    MachineFunction *function = allocation->function;
    VECTOR(Ranked) copies = {0};
    IR_EACH_BLOCK (block, function->ir) {
        const uint32_t *bounds = &function->block_starts[block->index];
        for (uint32_t index = bounds[0]; index < bounds[1]; index++) {
            const MachineInst *inst = &function->insts.items[index];
            /* A copy alone on an edge costs a jump too. */
            float bonus = bounds[1] - bounds[0] == 2 ? 1.5F : 1;
            if (inst->form == MACHINE_COPY && is_virtual(inst->registers[0]) &&
                is_virtual(inst->registers[1]))
                VECTOR_PUSH(allocation->arena, copies, (Ranked){block->frequency * bonus, index});
        }
    }
    sort_ranked(copies.items, copies.count);

    Group *groups = one_group_each(allocation);
    bool merged_any = false;
    VECTOR_EACH (copy, copies)
        merged_any |= try_merge(allocation, groups, &function->insts.items[copy->item]);
    if (!merged_any)
        return false;

    VECTOR_EACH (inst, function->insts) {
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
            if (is_virtual(inst->registers[field]))
                inst->registers[field] = find_leader(groups, inst->registers[field]);
        if (inst->form == MACHINE_COPY && inst->registers[0] == inst->registers[1])
            inst->registers[0] = inst->registers[1] = NO_REGISTER;
    }
    return true;
}
