/* Finds the regions that have neighbouring stores, and says which accesses can be combined. */
#include "opt/analysis/analysis.h"

#include <stdlib.h>

enum { REMEMBERED = 16, FARTHEST_MOVE = 400 };

bool accesses_are_adjacent(const IrFunction *function, IrValue first, IrValue second) {
    const IrInst *low = &function->insts[first];
    const IrInst *high = &function->insts[second];
    return low->a == high->a && high->offset - low->offset == (int32_t)ir_type_size(low->detail);
}

/* ---- Finding regions ---- */

typedef struct SortedStore {
    IrValue base;
    uint32_t round; /* how often the region has stored there before */
    int32_t offset;
    uint32_t position;
    IrValue value;
} SortedStore;

static int compare_stores(const void *left, const void *right) {
    const SortedStore *a = left;
    const SortedStore *b = right;
    if (a->base != b->base)
        return a->base < b->base ? -1 : 1;
    if (a->round != b->round)
        return a->round < b->round ? -1 : 1;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

static void sort_stores(Region *region) {
    uint32_t count = region->stores.count;
    SortedStore *sorted = ARENA_UNCLEARED(region->pass->arena, SortedStore, count);
    for (uint32_t i = 0; i < count; i++) {
        const IrInst *store = &region->function->insts[region->stores.items[i]];
        sorted[i] = (SortedStore){store->a, 0, store->offset, i, region->stores.items[i]};
    }
    qsort(sorted, count, sizeof *sorted, compare_stores);
    bool has_rounds = false;
    for (uint32_t i = 1; i < count; i++) {
        if (sorted[i].base == sorted[i - 1].base && sorted[i].offset == sorted[i - 1].offset) {
            sorted[i].round = sorted[i - 1].round + 1;
            has_rounds = true;
        }
    }
    if (has_rounds)
        qsort(sorted, count, sizeof *sorted, compare_stores);
    for (uint32_t i = 0; i < count; i++)
        region->stores.items[i] = sorted[i].value;
}

static bool has_neighbours(const Region *region) {
    const IrInst *insts = region->function->insts;
    const IrValue *stores = region->stores.items;
    AddressSum sums[REMEMBERED];
    for (uint32_t i = 0; i < region->stores.count; i++) {
        address_as_sum(region->function, &insts[stores[i]], &sums[i % REMEMBERED]);
        int64_t distance;
        for (uint32_t j = i - MIN(i, REMEMBERED - 1); j < i; j++)
            if (address_distance(&sums[j % REMEMBERED], &sums[i % REMEMBERED], &distance) &&
                (distance == ir_type_size(insts[stores[j]].detail) ||
                 -distance == ir_type_size(insts[stores[i]].detail)))
                return true;
    }
    return false;
}

/* The latest few bases of a region's accesses. */
typedef struct Bases {
    IrValue accesses[REMEMBERED];
    AddressSum sums[REMEMBERED];
    uint32_t count;
} Bases;

/* Says whether the access has taken an earlier one's base in place of its own. */
static bool share_base(Region *region, Bases *bases, IrValue value) {
    IrInst *access = &region->function->insts[value];
    if (region->function->insts[access->a].op != IR_ADD)
        return false;
    AddressSum sum;
    address_as_sum(region->function, access, &sum);
    for (uint32_t i = 0; i < MIN(bases->count, REMEMBERED); i++) {
        const IrInst *earlier = &region->function->insts[bases->accesses[i]];
        int64_t distance;
        if (earlier->a == access->a)
            return false;
        if (address_distance(&bases->sums[i], &sum, &distance) &&
            ir_is_small_offset(earlier->offset + distance)) {
            access->a = earlier->a;
            access->offset = (int32_t)(earlier->offset + distance);
            if (region->use_counts)
                region->use_counts[access->a]++;
            return true;
        }
    }
    bases->accesses[bases->count % REMEMBERED] = value;
    bases->sums[bases->count++ % REMEMBERED] = sum;
    return false;
}

/* Positions rise from one region to the next, so they also tell which region has a value. */
static bool enter_region(Region *region, IrValue first, IrValue end) {
    if (!region->positions) {
        region->positions = ARENA_ARRAY(region->pass->arena, uint32_t, region->value_count);
        region->planned =
            ARENA_ARRAY(region->pass->arena, const AccessGroup *, region->value_count);
    }
    region->first_position = region->next_position;
    Bases bases;
    bases.count = 0;
    bool changed = false;
    for (IrValue value = first; value != end; value = region->function->places[value].next) {
        IrOp op = region->function->insts[value].op;
        region->positions[value] = region->next_position++;
        changed |= (op == IR_LOAD || op == IR_STORE) && share_base(region, &bases, value);
    }
    sort_stores(region);
    return changed;
}

bool regions_visit(Pass *pass, bool (*visit)(Region *region)) {
    IrFunction *function = pass->function;
    Region region = {pass, function, .value_count = function->value_count, .next_position = 1};
    bool changed = false;
    IR_EACH_BLOCK (block, function) {
        IrValue first = block->first;
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            if (!ir_has_effect(inst))
                continue;
            if (inst->op == IR_STORE && !(inst->flags & IR_VOLATILE)) {
                if (ir_type_size(inst->detail) <= sizeof(int64_t))
                    VECTOR_PUSH(pass->arena, region.stores, value);
                continue;
            }
            if (region.stores.count > 1 && has_neighbours(&region)) {
                region.block = block;
                changed |= enter_region(&region, first, value);
                changed |= visit(&region);
            }
            region.stores.count = 0;
            first = function->places[value].next;
        }
    }
    return changed;
}

uint32_t *region_use_counts(Region *region) {
    return region->use_counts = region->use_counts ?: count_uses(region->pass);
}

/* ---- Groups ---- */

AccessGroup region_group(const Region *region, const IrValue *members, uint32_t count) {
    const IrInst *insts = region->function->insts;
    AccessGroup group = {members, count, members[0], insts[members[0]].a, INT32_MAX, 0};
    int32_t end = INT32_MIN;
    for (uint32_t i = 0; i < count; i++) {
        const IrInst *access = &insts[members[i]];
        group.offset = MIN(group.offset, access->offset);
        end = MAX(end, access->offset + (int32_t)ir_type_size(access->detail));
        if (region->positions[members[i]] > region->positions[group.last])
            group.last = members[i];
    }
    group.size = end - group.offset;
    return group;
}

void region_plan(Region *region, const AccessGroup *stores, bool is_planned) {
    for (uint32_t i = 0; i < stores->count; i++)
        region->planned[stores->members[i]] = is_planned ? stores : NULL;
}

/* Types only keep a load from what was stored before it. A store may give allocated memory a new
 * type (C17 6.5p6), so whatever came before it must stay there.
 */
static bool must_precede(Region *region, IrValue earlier, IrValue later) {
    const IrInst *first = &region->function->insts[earlier];
    const IrInst *second = &region->function->insts[later];
    if (second->op != IR_STORE && (second->op != IR_LOAD || first->op != IR_STORE))
        return false;
    if (first->a == second->a)
        return first->offset < second->offset + (int32_t)ir_type_size(second->detail) &&
               second->offset < first->offset + (int32_t)ir_type_size(first->detail);
    if (!region->aliasing.pass)
        region->aliasing = alias_analyze(region->pass);
    if (second->op == IR_LOAD) {
        MemoryLocation loaded = alias_location(&region->aliasing, second);
        return alias_may_write(&region->aliasing, earlier, &loaded);
    }
    MemoryLocation touched = alias_location(&region->aliasing, first);
    touched.alias = IR_ALIAS_ANY;
    return alias_may_write(&region->aliasing, later, &touched);
}

static bool can_delay(Region *region, IrValue access, IrValue until) {
    if (region->positions[until] - region->positions[access] > FARTHEST_MOVE)
        return false;
    for (IrValue passed = access; passed != until;) {
        passed = region->function->places[passed].next;
        const AccessGroup *group = passed < region->value_count ? region->planned[passed] : NULL;
        bool stays_later = group && region->positions[group->last] > region->positions[until];
        if (!stays_later && must_precede(region, access, passed))
            return false;
    }
    return true;
}

/* The back end may yet keep a small struct in registers, one for each member of 4 or 8 bytes. */
static bool may_leave_memory(const IrFunction *function, const AccessGroup *group) {
    enum { LARGEST_IN_REGISTERS = 16, SMALLEST_MEMBER = 4 };
    const IrInst *base = &function->insts[group->base];
    return base->op == IR_SLOT && base->slot->size <= LARGEST_IN_REGISTERS &&
           group->size >= SMALLEST_MEMBER * group->count;
}

bool region_can_combine(Region *region, const AccessGroup *group) {
    if (may_leave_memory(region->function, group))
        return false;
    for (uint32_t i = 0; i < group->count; i++)
        if (!can_delay(region, group->members[i], group->last))
            return false;
    return true;
}

void region_combine_stores(Region *region, const AccessGroup *stores, IrType type, IrValue value) {
    for (uint32_t i = 0; i < stores->count; i++)
        if (stores->members[i] != stores->last)
            delete_value(region->function, stores->members[i]);
    region->function->insts[stores->last] = (IrInst){
        .op = IR_STORE, .detail = type, .a = stores->base, .b = value, .offset = stores->offset};
}
