/* Liveness: builds the interval of each virtual register.
 *
 * One backward walk over the instructions finds the ranges that each block needs for itself. That
 * settles most registers, which live and die in one block. The others are then followed back along
 * the edges, 64 at a time with one bit each, over only the blocks that they reach. Nothing here
 * assumes that loops are well formed.
 *
 * Thousands of registers through thousands of blocks would take quadratic time. The optimizer
 * leaves no such function. Without it the work has a budget, and the rest stay in memory
 * throughout.
 */
#include "regalloc/allocation.h"

enum { BATCH_SIZE = 64, GROUP_SIZE = 64 };

/* In blocks visited and ranges made. */
enum { BASIC_BUDGET = 1 << 16, BUDGET_PER_INSTRUCTION = 2 };

typedef struct BlockLiveness {
    uint64_t live_in, live_out;
    uint64_t mentioned; /* read or written in the block */
    bool has_changed;   /* its predecessors have yet to see the change */
} BlockLiveness;

/* Up to 64 intervals that cross blocks, and the span of blocks that they are known to touch. */
typedef struct Batch {
    Allocation *allocation;
    BlockLiveness *blocks;
    bool *is_touched; /* by group of blocks: a span may be long and yet nearly empty */
    uint32_t first_block, end_block;
    uint32_t count;
    int64_t budget;
    Interval *intervals[BATCH_SIZE];
} Batch;

static Range *new_range(Arena *arena, Range range) {
    Range *copy = ARENA_UNCLEARED(arena, Range, 1);
    *copy = range;
    return copy;
}

/* Going backward, a read opens a range up to the start of the block, and a write closes it. */
static inline void note_operand(Allocation *allocation, Interval *interval, uint32_t role,
                                uint32_t position, Range block) {
    Range *range = interval->ranges;
    if (range && range->from == block.from) {
        if (!(role & ROLE_READ)) {
            range->from = position + 1;
            interval->exposed_count--;
        }
        return;
    }
    interval->exposed_count += role & ROLE_READ;
    interval->ranges = new_range(
        allocation->arena, (Range){role & ROLE_READ ? block.from : position + 1,
                                   position + (role & ROLE_WRITE ? 2 : 1), block.block, range});
}

/* Then writing this operand must not close the range that the read has just opened. */
static bool is_read_earlier(const MachineInst *inst, uint32_t field) {
    for (uint32_t earlier = 0; earlier < field; earlier++)
        if (inst->registers[earlier] == inst->registers[field] &&
            (inst->roles[earlier] & ROLE_READ))
            return true;
    return false;
}

static void note_hints(Allocation *allocation, const MachineInst *copy) {
    for (int side = 0; side < 2; side++)
        if (is_virtual(copy->registers[side]))
            interval_of(allocation, copy->registers[side])->hints[side] = copy->registers[!side];
}

/* At first, `fixed` has only the registers that an instruction reads and those that it writes. */
static void note_physical(Allocation *allocation, Register reg, uint32_t role, size_t position) {
    BankSet *fixed = allocation->fixed[bank_of(reg)] + position;
    fixed[0] |= role & ROLE_READ ? bank_bit(reg) : 0;
    fixed[1] |= role & ROLE_WRITE ? bank_bit(reg) : 0;
}

static void note_constraint(Allocation *allocation, MachineConstraint constraint, size_t position) {
    for (uint32_t bank = 0; bank < allocation->bank_count; bank++) {
        allocation->fixed[bank][position] = (BankSet)constraint.reads;
        allocation->fixed[bank][position + 1] = (BankSet)constraint.writes;
        constraint.reads >>= BANK_SIZE;
        constraint.writes >>= BANK_SIZE;
    }
}

/* A physical register is occupied from each read back to the write before it, in the same block. */
static void fill_fixed_ranges(BankSet *fixed, size_t from, size_t to) {
    BankSet live = 0;
    for (; to > from; to -= 2) {
        BankSet writes = fixed[to - 1];
        fixed[to - 1] = live | writes;
        fixed[to - 2] = live = (live & ~writes) | fixed[to - 2];
    }
}

/* `constraint` follows the block's last one. Gives the first. */
static const MachineConstraint *walk_block(Allocation *allocation, uint32_t index,
                                           const MachineConstraint *constraint) {
    const MachineFunction *function = allocation->function;
    Range block = {.from = block_position(function, index), .block = index};
    float frequency = function->ir->layout.items[index]->frequency;
    uint32_t fixed_end = block.from; /* no later instruction has a physical register */
    const MachineInst *inst = function->insts.items + function->block_starts[index + 1];
    for (uint32_t i = function->block_starts[index + 1]; i-- > block.from / 2;) {
        inst--;
        if (inst->flags & MACHINE_CONSTRAINED) {
            note_constraint(allocation, *--constraint, 2 * (size_t)i);
            fixed_end = MAX(fixed_end, 2 * i + 2);
        }
#pragma GCC unroll 4
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++) {
            Register reg = inst->registers[field];
            if (!reg)
                continue;
            if (is_virtual(reg)) {
                Interval *interval = interval_of(allocation, reg);
                uint32_t role = inst->roles[field];
                if (field && !(role & ROLE_READ) && is_read_earlier(inst, field))
                    interval->ranges->to = MAX(interval->ranges->to, 2 * i + 2);
                else
                    note_operand(allocation, interval, role, 2 * i, block);
                interval->weight += frequency;
                allocation->next_operand[operand_at(i, field)] = interval->first_operand;
                interval->first_operand = operand_at(i, field);
            } else {
                note_physical(allocation, reg, inst->roles[field], 2 * (size_t)i);
                fixed_end = MAX(fixed_end, 2 * i + 2);
            }
        }
        if (inst->form == MACHINE_COPY)
            note_hints(allocation, inst);
    }
    for (uint32_t bank = 0; fixed_end > block.from && bank < allocation->bank_count; bank++)
        fill_fixed_ranges(allocation->fixed[bank], block.from, fixed_end);
    return constraint;
}

static void add_to_batch(Batch *batch, Interval *interval) {
    uint64_t bit = UINT64_C(1) << batch->count;
    batch->intervals[batch->count++] = interval;
    batch->first_block = MIN(batch->first_block, interval->ranges->block);
    for (const Range *range = interval->ranges; range; range = range->next) {
        BlockLiveness *block = &batch->blocks[range->block];
        block->mentioned |= bit;
        batch->is_touched[range->block / GROUP_SIZE] = true;
        if (range->from % 2 == 0) {
            block->live_in |= bit;
            block->has_changed = true;
        }
        batch->end_block = MAX(batch->end_block, range->block + 1);
    }
}

/* Sweeps backward. A change to a later block, by a back edge, calls for another sweep from there.
 */
static void propagate(Batch *batch) {
    IrBlock **layout = batch->allocation->function->ir->layout.items;
    for (uint32_t end = batch->end_block; end;) {
        uint32_t again = 0;
        for (uint32_t index = end; index-- > batch->first_block;) {
            BlockLiveness *block = &batch->blocks[index];
            if (!block->has_changed) {
                index -= batch->is_touched[index / GROUP_SIZE] ? 0 : index % GROUP_SIZE;
                continue;
            }
            block->has_changed = false;
            batch->budget--;
            VECTOR_EACH (edge, layout[index]->predecessors) {
                uint32_t from = edge->block->index;
                BlockLiveness *predecessor = &batch->blocks[from];
                uint64_t added = block->live_in & ~predecessor->live_out;
                if (!added)
                    continue;
                batch->is_touched[from / GROUP_SIZE] = true;
                predecessor->live_out |= added;
                predecessor->live_in |= added & ~predecessor->mentioned;
                predecessor->has_changed |= (added & ~predecessor->mentioned) != 0;
                batch->first_block = MIN(batch->first_block, from);
                if (from >= index)
                    again = MAX(again, from + 1);
            }
        }
        batch->end_block = MAX(batch->end_block, again);
        end = again;
    }
}

/* Joins the ranges of one interval to each other, across the blocks that it lives through. */
typedef struct Joiner {
    Range *last;   /* of the joined ranges */
    Range *unread; /* the blocks' own ranges that are still to come */
} Joiner;

static void join(Interval *interval, Joiner *joiner, Range *range) {
    if (joiner->last && joiner->last->to >= range->from) {
        joiner->last->to = range->to;
        return;
    }
    *(joiner->last ? &joiner->last->next : &interval->ranges) = range;
    range->next = NULL;
    joiner->last = range;
}

/* Only the blocks where an interval starts, stops or is mentioned cost it anything. */
static void join_ranges(Batch *batch) {
    Joiner joiners[BATCH_SIZE];
    for (uint32_t i = 0; i < batch->count; i++)
        joiners[i] = (Joiner){.unread = batch->intervals[i]->ranges};
    uint64_t open = 0;
    for (uint32_t index = batch->first_block; index <= batch->end_block; index++) {
        if (!open && !batch->is_touched[index / GROUP_SIZE]) {
            index |= GROUP_SIZE - 1;
            continue;
        }
        BlockLiveness block = batch->blocks[index];
        batch->blocks[index] = (BlockLiveness){0};
        EACH_BIT (i, block.mentioned | (open ^ block.live_out)) {
            Joiner *joiner = &joiners[i];
            uint32_t start = block_position(batch->allocation->function, index);
            batch->budget--;
            if (open >> i & 1)
                joiner->last->to = start;
            else if (!(block.mentioned >> i & 1))
                join(batch->intervals[i], joiner,
                     new_range(batch->allocation->arena, (Range){start, start, index, NULL}));
            while (joiner->unread && joiner->unread->block == index) {
                Range *range = joiner->unread;
                joiner->unread = range->next;
                join(batch->intervals[i], joiner, range);
            }
        }
        open = block.live_out;
    }
}

static void finish_batch(Batch *batch) {
    propagate(batch);
    join_ranges(batch);
    uint32_t first_group = batch->first_block / GROUP_SIZE;
    memset(batch->is_touched + first_group, 0, batch->end_block / GROUP_SIZE + 1 - first_group);
    batch->count = batch->end_block = 0;
    batch->first_block = UINT32_MAX;
}

void build_intervals(Allocation *allocation) {
    const MachineFunction *function = allocation->function;
    Arena *arena = allocation->arena;
    size_t inst_count = function->insts.count;
    uint32_t block_count = function->ir->layout.count;
    allocation->intervals = ARENA_ARRAY(arena, Interval, function->registers.count);
    allocation->next_operand = ARENA_UNCLEARED(arena, Operand, operand_at(inst_count, 0));
    for (uint32_t bank = 0; bank < allocation->bank_count; bank++)
        allocation->fixed[bank] = ARENA_ARRAY(arena, BankSet, 2 * inst_count);

    const MachineConstraint *constraint =
        function->constraints.count ? &VECTOR_LAST(function->constraints) + 1 : NULL;
    for (uint32_t index = block_count; index-- > 0;)
        constraint = walk_block(allocation, index, constraint);

    Batch batch = {.allocation = allocation,
                   .blocks = ARENA_ARRAY(arena, BlockLiveness, block_count + 1),
                   .is_touched = ARENA_ARRAY(arena, bool, block_count / GROUP_SIZE + 1),
                   .first_block = UINT32_MAX,
                   .budget = BASIC_BUDGET + BUDGET_PER_INSTRUCTION * (int64_t)inst_count};
    for (uint32_t i = 0; i < function->registers.count; i++) {
        if (!allocation->intervals[i].exposed_count)
            continue;
        if (batch.budget < 0 && !allocation->needs_exact_intervals) {
            *allocation->intervals[i].ranges = (Range){.to = 2 * inst_count};
            function->registers.items[i].is_in_memory = true;
            continue;
        }
        add_to_batch(&batch, &allocation->intervals[i]);
        if (batch.count == BATCH_SIZE)
            finish_batch(&batch);
    }
    if (batch.count)
        finish_batch(&batch);
}

bool intervals_overlap(const Range *a, const Range *b) {
    while (a && b) {
        if (a->to <= b->from)
            a = a->next;
        else if (b->to <= a->from)
            b = b->next;
        else
            return true;
    }
    return false;
}
