/* The loop's loads and stores: where each goes, which may run in every lane, and which go together.
 *
 * A lane that the program would have skipped may still load, if the address is known to be good. It
 * must never store: another thread may own that element, or its page may be read-only.
 */
#include "opt/vector/plan.h"

enum { MOST_ACCESSES = 64 };

/* ---- Addresses ---- */

/* No iteration runs off the end of an array. */
static void limit_iterations(Plan *plan, const Access *access) {
    const IrInst *start = &plan->function->insts[access->at.start];
    int64_t size = (int64_t)alias_object_size(start);
    if (size && access->at.step > 0 && access->at.offset >= 0 && access->at.offset < size &&
        !access->block)
        plan->most_iterations =
            MIN(plan->most_iterations,
                (uint64_t)((size - access->at.offset - 1) / access->at.step + 1));
}

static bool find_address(Plan *plan, Access *access, IrInst inst) {
    if (!loop_find_stream(&plan->analysis, inst, &access->at))
        return plan_refuse(plan, "an address does not move by a small, constant step");
    if (access->is_store && -access->at.size < access->at.step && access->at.step < access->at.size)
        return plan_refuse(
            plan, "each iteration stores to the same place; keep that in a local variable");
    limit_iterations(plan, access);
    return true;
}

static bool add_access(Plan *plan, const IrBlock *block, IrValue value) {
    IrInst inst = plan->function->insts[value];
    if (plan->accesses.count == MOST_ACCESSES)
        return plan_refuse(plan, "it is too large");
    Access *access = ARENA_NEW(plan->pass->arena, Access);
    *access = (Access){value,
                       .is_store = inst.op == IR_STORE,
                       .block = plan_block_number(plan, block),
                       .location = alias_location(&plan->facts->aliasing, &inst),

                       .order = plan->accesses.count,
                       .position = plan->accesses.count};
    VECTOR_PUSH(plan->pass->arena, plan->accesses, access);
    return find_address(plan, access, inst);
}

bool accesses_find(Plan *plan) {
    IrFunction *function = plan->function;
    LOOP_EACH_BLOCK (block, function, plan->loop)
        IR_EACH_INST (value, function, block)
            if ((function->insts[value].op == IR_LOAD || function->insts[value].op == IR_STORE) &&
                !add_access(plan, block, value))
                return false;
    return true;
}

static bool move_alike(const Access *a, const Access *b) {
    return a->at.start == b->at.start && a->at.step == b->at.step && a->at.size == b->at.size;
}

static bool are_at_same_address(const Access *a, const Access *b) {
    return move_alike(a, b) && a->at.offset == b->at.offset;
}

/* ---- Conditions ---- */

static bool stays_in_object(const Plan *plan, const Access *access) {
    const IrInst *repeats = &plan->function->insts[plan->repeats.count];
    int64_t size = (int64_t)alias_object_size(&plan->function->insts[access->at.start]);
    if (access->at.step && (repeats->op != IR_CONSTANT || (uint64_t)repeats->bits > UINT32_MAX))
        return false;
    int64_t last = access->at.offset + (access->at.step ? access->at.step * repeats->bits : 0);
    return MIN(access->at.offset, last) >= 0 &&
           MAX(access->at.offset, last) + access->at.size <= size;
}

/* The blocks that access the same address; or that store to it. */
static BlockSet blocks_at_address(const Plan *plan, const Access *access, bool stores_only) {
    BlockSet blocks = 0;
    VECTOR_EACH (other, plan->accesses)
        if (are_at_same_address(access, *other) && ((*other)->is_store || !stores_only))
            blocks |= 1U << (*other)->block;
    return blocks;
}

static void require_mask(Plan *plan, Access *access, Node *mask) {
    access->mask = mask;
    if (access->at.step != access->at.size ||
        !plan->pass->optimizer->options.vectors->has_masked_access(plan->function, access->at.size))
        plan_refuse(plan, access->is_store
                              ? "it stores only under a condition; try storing on both paths"
                              : "it loads only under a condition; try loading before the test");
}

Node *accesses_load(Plan *plan, IrValue load) {
    Access **entry = plan->accesses.items;
    while ((*entry)->value != load)
        entry++;
    Access *access = *entry;
    IrInst inst = plan->function->insts[load];
    if (!conditions_always_pass(plan, blocks_at_address(plan, access, false)) &&
        !stays_in_object(plan, access))
        require_mask(plan, access, conditions_mask(plan, access->block));
    if (!access->at.step && !access->mask) {
        plan->scalar_cost++;
        IrAccess once = {access->at.start, inst.detail, access->at.offset, .alias = inst.alias};
        return access->node = node_invariant(&plan->graph, ir_load(&plan->hoisted, once));
    }
    bool is_unsigned = ir_is_narrow(inst.detail) && !ir_is_signed(inst.detail);
    return access->node = node_add(&plan->graph,
                                   (Node){NODE_LOAD, inst.type, .a = access->mask, .access = access,
                                          .range = interval_of_size(access->at.size, is_unsigned)});
}

/* Stores to one address under different conditions become one, of a select. */
static void merge_with_earlier(Plan *plan, Access *store) {
    Node *merged = store->node;
    VECTOR_EACH (entry, plan->accesses) {
        Access *earlier = *entry;
        if (earlier == store)
            break;
        if (!earlier->is_store || !are_at_same_address(store, earlier))
            continue;
        if (!earlier->is_superseded &&
            ir_is_float(earlier->node->type) != ir_is_float(merged->type))
            plan_refuse(plan, "it stores both integers and floats to one place");
        else if (!earlier->is_superseded)
            merged = node_select(&plan->graph,
                                 ir_type(plan->function, plan->function->insts[store->value].b),
                                 conditions_mask(plan, store->block), merged, earlier->node);
        earlier->is_superseded = true;
        earlier->position = store->position;
    }
    store->node = merged;
}

static void find_stored_values(Plan *plan) {
    VECTOR_EACH (entry, plan->accesses) {
        Access *store = *entry;
        if (!store->is_store)
            continue;
        store->node = graph_node(plan, plan->function->insts[store->value].b);
        if (!conditions_always_pass(plan, 1U << store->block))
            merge_with_earlier(plan, store);
    }
    VECTOR_EACH (entry, plan->accesses) {
        Access *store = *entry;
        if (!store->is_store || store->is_superseded)
            continue;
        BlockSet blocks = 0;
        VECTOR_EACH (other, plan->accesses)
            if ((*other)->position == store->position)
                blocks |= 1U << (*other)->block;
        if (!conditions_always_pass(plan, blocks))
            require_mask(plan, store, conditions_mask_of_any(plan, blocks));
    }
}

/* ---- Groups ---- */

static bool has_store_between(const Plan *plan, const Access *a, const Access *b) {
    VECTOR_EACH (store, plan->accesses)
        if ((*store)->is_store && (*store)->position > MIN(a->order, b->order) &&
            (*store)->position < MAX(a->order, b->order))
            return true;
    return false;
}

static bool may_join(const Plan *plan, const Access *a, const Access *b) {
    return b->node && !b->group && !b->is_superseded && a->is_store == b->is_store &&
           move_alike(a, b) && (a->at.offset - b->at.offset) % a->at.size == 0 &&
           (a->is_store || !has_store_between(plan, a, b));
}

/* A gap at the end is read too. It is there if a later iteration goes beyond it. */
static bool is_complete_enough(Plan *plan, const Group *group) {
    const Access *first = group->members[0];
    for (uint32_t i = 0; i < group->count && first->is_store; i++)
        if (!group->members[i])
            return false;
    if (group->members[group->count - 1])
        return true;
    plan->leaves_last |= first->at.step > 0;
    return first->at.step > 0;
}

static void delay_stores(Plan *plan, const Group *group) {
    uint32_t last = 0;
    for (uint32_t i = 0; i < group->count; i++)
        last = MAX(last, group->members[i]->position);
    for (uint32_t i = 0; i < group->count; i++) {
        uint32_t position = group->members[i]->position;
        VECTOR_EACH (access, plan->accesses)
            if ((*access)->position == position)
                (*access)->position = last;
    }
}

/* The first member is the lowest of those that are still alone. */
static bool start_group(Plan *plan, Access *first) {
    int64_t count = MAX(first->at.step, -first->at.step) / first->at.size;
    if (!may_join(plan, first, first) || first->at.step % first->at.size || count < 2 ||
        count > LARGEST_GROUP)
        return false;
    Group group = {.count = count};
    VECTOR_EACH (other, plan->accesses) {
        int64_t index = ((*other)->at.offset - first->at.offset) / first->at.size;
        if (!may_join(plan, first, *other) || index >= count)
            continue;
        if (index < 0 && !first->is_store)
            return false;
        if (index >= 0 && (!group.members[index] || *other == first))
            group.members[index] = *other;
    }
    if (!is_complete_enough(plan, &group))
        return false;
    Group *kept = arena_copy(plan->pass->arena, &group, sizeof group);
    for (uint32_t i = 0; i < group.count; i++)
        if (group.members[i])
            group.members[i]->group = kept;
    if (first->is_store)
        delay_stores(plan, kept);
    return true;
}

static void form_groups(Plan *plan, bool of_stores) {
    for (bool has_formed = true; has_formed;) {
        has_formed = false;
        VECTOR_EACH (access, plan->accesses)
            has_formed |= (*access)->is_store == of_stores && start_group(plan, *access);
    }
}

bool accesses_arrange(Plan *plan) {
    find_stored_values(plan);
    VECTOR_EACH (access, plan->accesses)
        if ((*access)->node &&
            ((*access)->node->accumulators || ((*access)->mask && (*access)->mask->accumulators)))
            plan_refuse(plan, "it stores or tests a running total, which each iteration takes from "
                              "the one before");
    if (plan->obstacle)
        return false;
    form_groups(plan, true);
    form_groups(plan, false);
    return true;
}
