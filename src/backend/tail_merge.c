/* Tail merging, or cross-jumping: code that ends as other code does becomes a jump to that.
 *
 *     A: x; y; goto C          A: x; goto T
 *     B: z; y; goto C    =>    B: z
 *                              T: y; goto C
 *
 * A tail is an instruction and the tail that follows it, or for a branch the two. Tails are
 * numbered from the end of the function backward, equal ones alike. A goto is no tail of its own,
 * so whole regions of blocks can match. Needs real registers.
 *
 * Small code has its prologue on entry, and merges all that it can. Other code comes here once the
 * prologue is placed, and merges only where the room saved is worth a jump.
 */
#include "backend/backend.h"

enum { NO_TAIL = 0 };

typedef struct Tail {
    uint32_t inst; /* index of its first occurrence */
    uint32_t next[2];
    bool has_frame;
} Tail;

typedef struct Merger {
    const BlockLayout *layout;
    const MachineFunction *machine;
    /* The first stand for the blocks that have not been reached, by index plus one. */
    VECTOR(Tail) tails;
    uint32_t *table, table_mask;
    uint32_t *entries;   /* by block: the tail at its start */
    uint32_t *ends;      /* by block: the instruction from which it is a copy */
    uint32_t *originals; /* by block: the instruction that it is a copy from, plus one; or 0 */
    uint32_t *entered;   /* by instruction: the block that a jump to it should name, or 0 */
} Merger;

static MachineInst essence_of(MachineInst inst) {
    inst.location = NO_LOCATION;
    inst.flags &= ~(MACHINE_FIRST_FREE_FLAG - 1);
    memset(inst.roles, 0, sizeof inst.roles);
    return inst;
}

/* Gives the slot of the table where the tail is, or belongs. */
static uint32_t *find_tail(const Merger *merger, Tail tail) {
    MachineInst inst = essence_of(merger->machine->insts.items[tail.inst]);
    uint64_t key = inst.form + 61 * (uint64_t)inst.reference + 67 * (uint64_t)inst.immediate +
                   71 * (uint64_t)inst.displacement + ((uint64_t)tail.next[0] << 20);
    for (uint32_t probe = hash_word(key);; probe++) {
        uint32_t *slot = &merger->table[probe & merger->table_mask];
        if (*slot == NO_TAIL)
            return slot;
        const Tail *known = &merger->tails.items[*slot];
        MachineInst other = essence_of(merger->machine->insts.items[known->inst]);
        if (!memcmp(known->next, tail.next, sizeof tail.next) &&
            known->has_frame == tail.has_frame && !memcmp(&other, &inst, sizeof inst))
            return slot;
    }
}

/* In instructions. A call or a long epilogue counts as enough by itself. */
enum { SHORTEST_TAIL = 2, SHORTEST_TAIL_IN_LOOP = 5 };

static uint32_t length_of(const Merger *merger, const MachineInst *inst, bool has_frame) {
    bool is_long =
        (inst->flags & MACHINE_CALL) || (merger->layout->form_kinds[inst->form] == RETURN_FORM &&
                                         has_frame && !merger->layout->has_short_epilogue);
    return is_long ? SHORTEST_TAIL_IN_LOOP : 1;
}

/* A return without an epilogue is shorter than a jump. A whole block needs none. */
static bool is_worth_a_jump(const Merger *merger, const IrBlock *block, uint32_t index,
                            uint32_t length) {
    const BlockLayout *layout = merger->layout;
    const MachineInst *inst = &merger->machine->insts.items[index];
    const MachineInst *last = backend_terminator(merger->machine, block->index);
    FormKind kind = layout->form_kinds[last->form];
    if (layout->small)
        return inst != last || kind == BRANCH_FORM || (kind == RETURN_FORM && layout->has_epilogue);
    const MachineInst *first = backend_block_begin(merger->machine, block->index);
    while (backend_is_self_copy(first))
        first++;
    return inst == first ||
           length >= (block->loop || kind == BRANCH_FORM ? SHORTEST_TAIL_IN_LOOP : SHORTEST_TAIL);
}

/* So many of the tail's first instructions now serve for others too. */
static void note_merged(const Merger *merger, uint32_t tail, uint32_t count) {
    bool *is_merged = merger->machine->is_merged;
    for (; is_merged && count && tail > merger->machine->ir->layout.count; count--) {
        is_merged[merger->tails.items[tail].inst] = true;
        tail = merger->tails.items[tail].next[0];
    }
}

static bool number_block(Merger *merger, const IrBlock *block) {
    const MachineFunction *machine = merger->machine;
    const BlockLayout *layout = merger->layout;
    Tail tail = {.has_frame = layout->small || layout->blocks[block->index].has_frame};
    uint32_t count = 0, length = 0, merged = NO_TAIL, merged_count = 0;
    for (uint32_t i = 0; i < MIN(block->successors.count, 2); i++)
        tail.next[i] = merger->entries[ir_successor(block, i)->index];
    for (tail.inst = machine->block_starts[block->index + 1];
         tail.inst-- > machine->block_starts[block->index];) {
        const MachineInst *inst = &machine->insts.items[tail.inst];
        FormKind kind = merger->layout->form_kinds[inst->form];
        if (kind == GOTO_FORM || backend_is_self_copy(inst))
            continue;
        count++;
        length += length_of(merger, inst, tail.has_frame);
        bool is_unique = kind == INDIRECT_JUMP_FORM || backend_is_sequence(kind) ||
                         (inst->flags & BACKEND_JUMPS_BOTH_WAYS);
        uint32_t *slot = is_unique ? &(uint32_t){NO_TAIL} : find_tail(merger, tail);
        if (*slot == NO_TAIL) {
            *slot = merger->tails.count;
            VECTOR_PUSH(merger->layout->arena, merger->tails, tail);
        } else if (is_worth_a_jump(merger, block, tail.inst, length)) {
            merger->ends[block->index] = tail.inst;
            merger->originals[block->index] = merger->tails.items[*slot].inst + 1;
            merged = *slot;
            merged_count = count;
        }
        tail.next[0] = *slot;
        tail.next[1] = NO_TAIL;
    }
    note_merged(merger, merged, merged_count);
    merger->entries[block->index] = tail.next[0];
    return merger->originals[block->index] != 0;
}

/* ---- Rebuilding the function ---- */

/* Some of an old block's instructions, which make a new block. */
typedef struct Piece {
    uint32_t block, from, to;
    uint32_t target; /* of the goto that is added; or 0 if it has the old terminator */
} Piece;

typedef VECTOR(Piece) Pieces;

/* Blocks keep their indexes. Each place within one that is jumped to starts a further piece. */
static Pieces cut_into_pieces(Merger *merger) {
    const uint32_t *starts = merger->machine->block_starts;
    uint32_t count = merger->machine->ir->layout.count;
    Arena *arena = merger->layout->arena;
    Pieces pieces = {0};
    for (uint32_t block = 0; block < count; block++) {
        VECTOR_PUSH(arena, pieces, (Piece){block, starts[block], starts[block + 1], 0});
        if (merger->originals[block])
            merger->entered[merger->originals[block] - 1] = UINT32_MAX;
    }
    for (uint32_t block = count; block-- > 0;) {
        Piece *rest = &pieces.items[block];
        if (merger->originals[block]) {
            rest->to = merger->ends[block];
            rest->target = merger->entered[merger->originals[block] - 1];
        }
        for (uint32_t index = rest->to; index-- > starts[block];) {
            if (!merger->entered[index])
                continue;
            merger->entered[index] = pieces.count;
            Piece cut = {block, index, rest->to, rest->target};
            *rest = (Piece){block, starts[block], index, pieces.count};
            VECTOR_PUSH(arena, pieces, cut);
            rest = &pieces.items[block];
        }
    }
    return pieces;
}

/* The views show the IR's own blocks, so the new graph is a copy. */
static const IrFunction *copy_graph(const IrFunction *old, Pieces pieces, Arena *arena) {
    IrFunction *graph = ARENA_NEW(arena, IrFunction);
    IrBlock *blocks = ARENA_UNCLEARED(arena, IrBlock, pieces.count);
    *graph = *old;
    graph->layout.items = ARENA_UNCLEARED(arena, IrBlock *, pieces.count);
    graph->layout.count = pieces.count;
    for (uint32_t index = 0; index < pieces.count; index++) {
        const Piece *piece = &pieces.items[index];
        const IrBlock *source = old->layout.items[piece->block];
        IrBlock *block = graph->layout.items[index] = &blocks[index];
        *block = (IrBlock){.index = index,
                           .last = source->last,
                           .frequency = source->frequency,
                           .label = index == piece->block ? source->label : NULL};
        for (uint32_t i = 0; i < (piece->target ? 1 : source->successors.count); i++) {
            uint32_t to = piece->target ? piece->target : ir_successor(source, i)->index;
            VECTOR_PUSH(arena, block->successors, (IrEdge){&blocks[to], 0});
        }
    }
    return graph;
}

static void copy_pieces(MachineFunction *machine, Pieces pieces, uint16_t goto_form, Arena *arena) {
    MachineInst *old = ARENA_UNCLEARED(arena, MachineInst, machine->insts.count);
    memcpy(old, machine->insts.items, machine->insts.count * sizeof *old);
    machine->insts.count = 0;
    machine->block_starts = ARENA_UNCLEARED(arena, uint32_t, pieces.count + 1);
    for (uint32_t index = 0; index < pieces.count; index++) {
        const Piece *piece = &pieces.items[index];
        machine->block_starts[index] = machine->insts.count;
        for (uint32_t inst = piece->from; inst < piece->to; inst++)
            VECTOR_PUSH(NULL, machine->insts, old[inst]);
        if (piece->target)
            VECTOR_PUSH(
                NULL, machine->insts,
                (MachineInst){.form = goto_form,
                              .location = machine->is_merged ? old[piece->to].location : 0});
    }
    machine->block_starts[pieces.count] = machine->insts.count;
}

/* The order of the blocks is still to be chosen, by their loops and frequencies. */
static void plan_pieces(BlockLayout *layout, const IrFunction *old, Pieces pieces) {
    enum { MOST_STEPS = 8 };
    IrBlock **blocks = layout->machine->ir->layout.items;
    BlockPlan *plans = ARENA_UNCLEARED(layout->arena, BlockPlan, pieces.count);
    for (uint32_t index = 0; index < pieces.count; index++) {
        const Piece *piece = &pieces.items[index];
        const IrBlock *source = old->layout.items[piece->block];
        plans[index] = layout->blocks[piece->block];
        plans[index].makes_frame &= index == piece->block;
        plans[index].rank = piece->from;
        blocks[index]->loop = source->loop;
        bool is_copy = piece->target && pieces.items[piece->target].block != piece->block;
        for (uint32_t to = piece->target, steps = 0; is_copy && to && steps < MOST_STEPS; steps++) {
            blocks[to]->frequency += source->frequency;
            to = pieces.items[to].target;
        }
    }
    layout->blocks = plans;
}

void backend_merge_tails(BlockLayout *layout, MachineFunction *machine, uint16_t goto_form) {
    Arena *arena = layout->arena;
    uint32_t count = machine->ir->layout.count;
    uint32_t table_size = 4U << (31 - __builtin_clz(machine->insts.count));
    Merger merger = {.layout = layout,
                     .machine = machine,
                     .table = ARENA_ARRAY(arena, uint32_t, table_size),
                     .table_mask = table_size - 1,
                     .entries = ARENA_UNCLEARED(arena, uint32_t, count),
                     .ends = ARENA_UNCLEARED(arena, uint32_t, count),
                     .originals = ARENA_ARRAY(arena, uint32_t, count),
                     .entered = ARENA_ARRAY(arena, uint32_t, machine->insts.count)};
    VECTOR_RESERVE(arena, merger.tails, count + 1);
    merger.tails.count = count + 1;
    for (uint32_t block = 0; block < count; block++)
        merger.entries[block] = block + 1;
    bool has_copies = false;
    for (uint32_t block = count; block-- > 0;)
        has_copies |= number_block(&merger, machine->ir->layout.items[block]);
    if (!has_copies)
        return;
    Pieces pieces = cut_into_pieces(&merger);
    const IrFunction *old = machine->ir;
    machine->ir = copy_graph(old, pieces, arena);
    if (!layout->small)
        plan_pieces(layout, old, pieces);
    copy_pieces(machine, pieces, goto_form, arena);
}
