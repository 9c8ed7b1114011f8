/* The order of the blocks in memory.
 *
 * Blocks that only jump are skipped at every level. When optimizing, the hottest edges become
 * fall-throughs, by joining blocks into chains (Pettis and Hansen, "Profile Guided Code
 * Positioning"), and cold chains go to the end.
 */
#include "backend/backend.h"

enum { UNRESOLVED = UINT32_MAX, LONGEST_COPIED_DISPATCH = 12, LONGEST_COPIED_RETURN = 3 };
enum { LONGEST_COPIED_TEST = 8 };
static const float COLD_FREQUENCY = 0.08F, ALIGNED_LOOP_FREQUENCY = 2;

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

static FormKind terminator_kind(const BlockLayout *layout, uint32_t block) {
    return layout->form_kinds[backend_terminator(layout->machine, block)->form];
}

static uint32_t count_insts(const BlockLayout *layout, uint32_t block, uint32_t limit) {
    uint32_t count = 0;
    for (const MachineInst *inst = backend_block_begin(layout->machine, block);
         inst < backend_block_begin(layout->machine, block + 1) && count <= limit; inst++)
        count += backend_is_sequence(layout->form_kinds[inst->form]) ? limit + 1
                                                                     : !backend_is_self_copy(inst);
    return count;
}

/* An interpreter predicts better with an indirect jump in each handler. */
bool backend_duplicates_block(const BlockLayout *layout, uint32_t block) {
    FormKind kind = terminator_kind(layout, block);
    if (layout->small || layout->blocks[block].makes_frame)
        return false;
    if (kind == INDIRECT_JUMP_FORM)
        return count_insts(layout, block, LONGEST_COPIED_DISPATCH) <= LONGEST_COPIED_DISPATCH;
    return kind == RETURN_FORM && layout->optimize &&
           (!layout->blocks[block].has_frame || layout->has_short_epilogue) &&
           count_insts(layout, block, LONGEST_COPIED_RETURN) <= LONGEST_COPIED_RETURN;
}

/* A cycle of empty blocks keeps the one at which it was entered. */
static uint32_t resolve_target(BlockLayout *layout, uint32_t block) {
    BlockPlan *plan = &layout->blocks[block];
    if (plan->target == UNRESOLVED) {
        plan->target = block;
        if (block && !plan->makes_frame && terminator_kind(layout, block) == GOTO_FORM &&
            count_insts(layout, block, 1) == 1)
            plan->target = resolve_target(layout, backend_successor(layout->machine, block, 0));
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

/* Whether a loop's last test goes on to a block that only finishes the iteration. That block is
 * better placed before the header, so that an iteration takes one jump and not two.
 */
static bool closes_loop(const BlockLayout *layout, const IrBlock *block, uint32_t to) {
    const IrLoop *loop = block->loop;
    return loop && terminator_kind(layout, to) == GOTO_FORM &&
           layout->blocks[backend_successor(layout->machine, to, 0)].target == loop->first &&
           ir_loop_contains(loop, ir_successor(block, 0)) !=
               ir_loop_contains(loop, ir_successor(block, 1)) &&
           ir_loop_contains(loop, layout->machine->ir->layout.items[to]);
}

/* Falling through saves a whole jump after a GOTO, but only the taking of a branch. A branch back
 * to a loop's header is best left as it is.
 */
static uint32_t collect_links(const BlockLayout *layout, Link *links) {
    uint32_t count = 0;
    IR_EACH_BLOCK (block, layout->machine->ir) {
        FormKind kind = terminator_kind(layout, block->index);
        if (layout->blocks[block->index].target != block->index || kind == INDIRECT_JUMP_FORM)
            continue;
        VECTOR_EACH (edge, block->successors) {
            uint32_t to = layout->blocks[edge->block->index].target;
            float weight = kind == GOTO_FORM ? 1.6F * block->frequency : edge->block->frequency;
            bool is_backward = layout->blocks[to].rank <= layout->blocks[block->index].rank;
            if (kind == BRANCH_FORM && (is_backward || closes_loop(layout, block, to)))
                continue;
            if (layout->small) /* keeping to the source's order keeps jumps short */
                weight = 1 / (float)(1 + abs((int)(to - block->index)));
            if (kind == GOTO_FORM && backend_duplicates_block(layout, to))
                weight /= 8;
            links[count] = (Link){is_backward ? weight / 2 : weight, block->index, to, count};
            count++;
        }
    }
    return count;
}

static void order_by_chains(BlockLayout *layout) {
    uint32_t count = layout->machine->ir->layout.count;
    IrBlock **blocks = layout->machine->ir->layout.items;
    Link *links = ARENA_UNCLEARED(layout->arena, Link, 2 * (size_t)count);
    uint32_t link_count = collect_links(layout, links);
    qsort(links, link_count, sizeof *links, compare_links);

    Chained *chained = ARENA_UNCLEARED(layout->arena, Chained, count);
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
            if (chained[head].has_previous || layout->blocks[head].target != head)
                continue;
            const IrLoop *loop = blocks[head]->loop;
            float usual = loop ? MIN(loop->header->frequency, 1) / 8 : 1;
            if ((blocks[head]->frequency < COLD_FREQUENCY * usual) != wants_cold)
                continue;
            uint32_t block = head;
            do {
                VECTOR_PUSH(layout->arena, layout->order, block);
                block = chained[block].next;
            } while (block);
        }
    }
}

/* The padding runs each time that the loop is entered. */
static bool is_worth_aligning(const IrFunction *function, uint32_t top, float jumps_back) {
    const IrBlock *block = function->layout.items[top];
    if (function->profile.is_known)
        return ir_is_hot(function, block) && jumps_back >= 0.75F * block->frequency;
    return jumps_back >= ALIGNED_LOOP_FREQUENCY && 2 * jumps_back >= block->frequency;
}

static void mark_jumps_from(BlockLayout *layout, uint32_t position, const uint32_t *positions) {
    const IrBlock *block = layout->machine->ir->layout.items[layout->order.items[position]];
    const MachineInst *terminator = backend_terminator(layout->machine, block->index);
    bool can_fall = layout->form_kinds[terminator->form] != INDIRECT_JUMP_FORM &&
                    !(terminator->flags & BACKEND_JUMPS_BOTH_WAYS);
    VECTOR_EACH (edge, block->successors) {
        uint32_t target = layout->blocks[edge->block->index].target;
        layout->blocks[target].is_jumped_to |= !can_fall || positions[target] != position + 1;
        if (layout->optimize && !layout->small && can_fall && positions[target] <= position &&
            is_worth_aligning(layout->machine->ir, target,
                              MIN(block->frequency, edge->block->frequency)))
            layout->blocks[target].loop_end = position + 1;
    }
}

/* A hot jump to a short test becomes a copy of it, if the likelier way on then takes one jump
 * where it took two. Each copy is predicted by itself, too.
 */
static void consider_repeating(BlockLayout *layout, uint32_t position, const uint32_t *positions) {
    const MachineFunction *machine = layout->machine;
    const IrBlock *block = machine->ir->layout.items[layout->order.items[position]];
    if (terminator_kind(layout, block->index) != GOTO_FORM || !block->loop ||
        block->frequency < COLD_FREQUENCY * block->loop->header->frequency)
        return;
    uint32_t target = layout->blocks[backend_successor(machine, block->index, 0)].target;
    if (positions[target] == position + 1 || terminator_kind(layout, target) != BRANCH_FORM ||
        layout->blocks[target].makes_frame ||
        count_insts(layout, target, LONGEST_COPIED_TEST) > LONGEST_COPIED_TEST)
        return;
    const IrBlock *test = machine->ir->layout.items[target];
    uint32_t likelier = ir_successor(test, 1)->frequency > ir_successor(test, 0)->frequency;
    uint32_t onward = layout->blocks[ir_successor(test, likelier)->index].target;
    uint32_t other = layout->blocks[ir_successor(test, !likelier)->index].target;
    if (positions[onward] == positions[target] + 1 && positions[other] != position + 1)
        return;
    layout->blocks[block->index].repeats_target = true;
    layout->blocks[onward].is_jumped_to = layout->blocks[other].is_jumped_to = true;
}

static uint32_t count_inner_labels(const BlockLayout *layout, uint32_t block) {
    uint32_t count = 0;
    for (const MachineInst *inst = backend_block_begin(layout->machine, block);
         inst < backend_block_begin(layout->machine, block + 1); inst++)
        count += layout->form_kinds[inst->form] == LABELED_SEQUENCE_FORM;
    return count;
}

static void number_labels(BlockLayout *layout) {
    uint32_t *positions =
        ARENA_UNCLEARED(layout->arena, uint32_t, layout->machine->ir->layout.count);
    for (uint32_t position = 0; position < layout->order.count; position++)
        positions[layout->order.items[position]] = position;
    for (uint32_t position = 0; position < layout->order.count; position++) {
        mark_jumps_from(layout, position, positions);
        if (layout->optimize && !layout->small)
            consider_repeating(layout, position, positions);
    }
    uint32_t label_count = layout->first_label;
    VECTOR_EACH (block, layout->order) {
        BlockPlan *plan = &layout->blocks[*block];
        plan->label = label_count;
        label_count += plan->is_jumped_to;
        for (uint32_t alias = plan->next_alias; alias; alias = layout->blocks[alias].next_alias)
            label_count++;
        if (layout->has_inner_labels)
            label_count += count_inner_labels(layout, *block);
    }
    layout->label_count = label_count;
}

void backend_place_prologue(BlockLayout *layout, bool *needs_frame) {
    const MachineFunction *machine = layout->machine;
    if (needs_frame)
        regalloc_spread_frame(machine, layout->arena, needs_frame);
    bool is_on_entry = !needs_frame || regalloc_prologue_frequency(machine, needs_frame) == 1;
    layout->blocks = ARENA_UNCLEARED(layout->arena, BlockPlan, machine->ir->layout.count);
    IR_EACH_BLOCK (block, machine->ir)
        layout->blocks[block->index] = (BlockPlan){
            .target = UNRESOLVED,
            .rank = machine->block_starts[block->index],
            .has_frame = is_on_entry || needs_frame[block->index],
            .makes_frame = is_on_entry ? !block->index : regalloc_makes_frame(block, needs_frame)};
}

void backend_lay_out_blocks(BlockLayout *layout) {
    uint32_t count = layout->machine->ir->layout.count;
    layout->order.items = ARENA_UNCLEARED(layout->arena, uint32_t, count);
    layout->order.capacity = count;
    layout->order.count = 0;
    IR_EACH_BLOCK (block, layout->machine->ir) {
        uint32_t target = resolve_target(layout, block->index);
        if (target != block->index && block->label) {
            layout->blocks[block->index].next_alias = layout->blocks[target].next_alias;
            layout->blocks[target].next_alias = block->index;
        }
        if (target == block->index && !layout->optimize)
            VECTOR_PUSH(layout->arena, layout->order, target);
    }
    if (layout->optimize)
        order_by_chains(layout);
    number_labels(layout);
}
