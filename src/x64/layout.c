/* The order of the blocks in memory.
 *
 * Blocks that only jump are skipped at every level. When optimizing, the hottest edges become
 * fall-throughs, by joining blocks into chains (Pettis and Hansen, "Profile Guided Code
 * Positioning"), and cold chains go to the end.
 */
#include "x64/private.h"

enum { UNRESOLVED = UINT32_MAX, LONGEST_COPIED_DISPATCH = 12, LONGEST_COPIED_RETURN = 3 };
static const float COLD_FREQUENCY = 0.02F, ALIGNED_LOOP_FREQUENCY = 2;

typedef struct Link {
    float weight;
    uint32_t from, to;
    uint32_t rank; /* breaks ties */
} Link;

/* A block's place in its chain. `other_end` holds only for a chain's first and last. */
typedef struct Chained {
    uint32_t next, other_end;
    bool has_previous;
} Chained;

static uint32_t count_insts(const X64 *x64, uint32_t block, uint32_t limit) {
    uint32_t count = 0;
    for (const MachineInst *inst = block_begin(x64, block);
         inst < block_begin(x64, block + 1) && count <= limit; inst++)
        count += form_is_sequence(inst->form) ? limit + 1 : !is_idle_copy(inst);
    return count;
}

/* An interpreter predicts better with an indirect jump in each handler. */
bool is_copied_into_predecessors(const X64 *x64, uint32_t block) {
    FormId form = block_terminator(x64, block)->form;
    if (x64->options.small || x64->blocks[block].makes_frame)
        return false;
    if (form == FORM_JUMP_VIA)
        return count_insts(x64, block, LONGEST_COPIED_DISPATCH) <= LONGEST_COPIED_DISPATCH;
    return form == FORM_RET && x64->optimize &&
           (!x64->blocks[block].has_frame || __builtin_popcount(x64->frame.saved) <= 3) &&
           count_insts(x64, block, LONGEST_COPIED_RETURN) <= LONGEST_COPIED_RETURN;
}

/* A cycle of empty blocks keeps the one at which it was entered. */
static uint32_t resolve_target(X64 *x64, uint32_t block) {
    BlockPlan *plan = &x64->blocks[block];
    if (plan->target == UNRESOLVED) {
        plan->target = block;
        if (block && !plan->makes_frame && block_terminator(x64, block)->form == FORM_GOTO &&
            count_insts(x64, block, 1) == 1)
            plan->target = resolve_target(x64, block_successor(x64, block, 0));
    }
    return plan->target;
}

static int compare_links(const void *a, const void *b) {
    const Link *first = a;
    const Link *second = b;
    if (first->weight != second->weight)
        return first->weight > second->weight ? -1 : 1;
    return first->rank < second->rank ? -1 : 1;
}

/* Whether a loop's last test goes on to a block that only finishes the trip. That block is better
 * placed before the header, so that a trip takes one jump and not two.
 */
static bool closes_loop(const X64 *x64, const IrBlock *block, uint32_t to) {
    const IrLoop *loop = block->loop;
    return loop && block_terminator(x64, to)->form == FORM_GOTO &&
           x64->blocks[block_successor(x64, to, 0)].target == loop->first &&
           ir_loop_contains(loop, ir_successor(block, 0)) !=
               ir_loop_contains(loop, ir_successor(block, 1)) &&
           ir_loop_contains(loop, x64->function->layout.items[to]);
}

/* Falling through saves a whole jump after a GOTO, but only the taking of a branch. A branch back
 * to a loop's header is best left as it is.
 */
static uint32_t collect_links(const X64 *x64, Link *links) {
    uint32_t count = 0;
    IR_EACH_BLOCK (block, x64->function) {
        FormId form = block_terminator(x64, block->index)->form;
        if (x64->blocks[block->index].target != block->index || form == FORM_JUMP_VIA)
            continue;
        VECTOR_EACH (edge, block->successors) {
            uint32_t to = x64->blocks[edge->block->index].target;
            float weight = form == FORM_GOTO ? 1.6F * block->frequency : edge->block->frequency;
            bool is_backward = to <= block->index;
            if (form == FORM_BRANCH && (is_backward || closes_loop(x64, block, to)))
                continue;
            if (form == FORM_GOTO && is_copied_into_predecessors(x64, to))
                weight /= 8;
            links[count] = (Link){is_backward ? weight / 2 : weight, block->index, to, count};
            count++;
        }
    }
    return count;
}

static void order_by_chains(X64 *x64) {
    uint32_t count = x64->function->layout.count;
    IrBlock **layout = x64->function->layout.items;
    Link *links = ARENA_UNCLEARED(&x64->arena, Link, 2 * (size_t)count);
    uint32_t link_count = collect_links(x64, links);
    qsort(links, link_count, sizeof *links, compare_links);

    Chained *chained = ARENA_UNCLEARED(&x64->arena, Chained, count);
    for (uint32_t index = 0; index < count; index++)
        chained[index] = (Chained){.other_end = index};
    for (const Link *link = links; link < links + link_count; link++) {
        uint32_t head = chained[link->from].other_end;
        uint32_t tail = chained[link->to].other_end;
        if (chained[link->from].next || chained[link->to].has_previous || head == link->to)
            continue;
        chained[link->from].next = link->to;
        chained[link->to].has_previous = true;
        chained[head].other_end = tail;
        chained[tail].other_end = head;
    }

    for (int wants_cold = 0; wants_cold <= 1; wants_cold++) {
        for (uint32_t head = 0; head < count; head++) {
            if (chained[head].has_previous || x64->blocks[head].target != head)
                continue;
            const IrLoop *loop = layout[head]->loop;
            float usual = loop ? MIN(loop->header->frequency, 1) / 8 : 1;
            if ((layout[head]->frequency < COLD_FREQUENCY * usual) != wants_cold)
                continue;
            uint32_t block = head;
            do {
                VECTOR_PUSH(&x64->arena, x64->order, block);
                block = chained[block].next;
            } while (block);
        }
    }
}

static void mark_jumps_from(X64 *x64, uint32_t position, const uint32_t *positions) {
    const IrBlock *block = x64->function->layout.items[x64->order.items[position]];
    const MachineInst *terminator = block_terminator(x64, block->index);
    bool can_fall =
        terminator->form != FORM_JUMP_VIA && inst_condition(terminator) < IF_FLOAT_EQUAL;
    VECTOR_EACH (edge, block->successors) {
        uint32_t target = x64->blocks[edge->block->index].target;
        x64->blocks[target].is_jumped_to |= !can_fall || positions[target] != position + 1;
        if (x64->optimize && !x64->options.small && can_fall && positions[target] <= position) {
            float taken = MIN(block->frequency, edge->block->frequency);
            x64->blocks[target].is_aligned |=
                taken >= ALIGNED_LOOP_FREQUENCY &&
                2 * taken >= x64->function->layout.items[target]->frequency;
        }
    }
}

static uint32_t count_inner_labels(const X64 *x64, uint32_t block) {
    uint32_t count = 0;
    for (const MachineInst *inst = block_begin(x64, block); inst < block_begin(x64, block + 1);
         inst++)
        count += inst->form == FORM_CATCHING_CALL || inst->form == FORM_PROBE;
    return count;
}

/* In the order in which emit.c will define them. */
static void number_labels(X64 *x64) {
    uint32_t *positions = ARENA_UNCLEARED(&x64->arena, uint32_t, x64->function->layout.count);
    for (uint32_t position = 0; position < x64->order.count; position++)
        positions[x64->order.items[position]] = position;
    for (uint32_t position = 0; position < x64->order.count; position++)
        mark_jumps_from(x64, position, positions);
    uint32_t label_count = prologue_probes(x64);
    VECTOR_EACH (block, x64->order) {
        BlockPlan *plan = &x64->blocks[*block];
        plan->label = label_count;
        label_count += plan->is_jumped_to;
        for (uint32_t alias = plan->next_alias; alias; alias = x64->blocks[alias].next_alias)
            label_count++;
        if (x64->has_inner_labels)
            label_count += count_inner_labels(x64, *block);
    }
}

void lay_out_blocks(X64 *x64) {
    uint32_t count = x64->function->layout.count;
    for (uint32_t block = 0; block < count; block++)
        x64->blocks[block].target = UNRESOLVED;
    x64->order.items = ARENA_UNCLEARED(&x64->arena, uint32_t, count);
    x64->order.capacity = count;
    x64->order.count = 0;
    IR_EACH_BLOCK (block, x64->function) {
        uint32_t target = resolve_target(x64, block->index);
        if (target != block->index && block->label) {
            x64->blocks[block->index].next_alias = x64->blocks[target].next_alias;
            x64->blocks[target].next_alias = block->index;
        }
        if (target == block->index && !x64->optimize)
            VECTOR_PUSH(&x64->arena, x64->order, target);
    }
    if (x64->optimize)
        order_by_chains(x64);
    number_labels(x64);
}
