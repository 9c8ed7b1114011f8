/* Splitting, first half: shares out the registers' time before the scan names any of them.
 *
 * Values claim room in order of density. One that does not fit everywhere, because of calls or
 * denser values, gets a plan (plan.c) that puts it in memory just there. A value that lives
 * through calls has two plans to choose from: a preserved register, or memory around each call. So
 * a cold call costs a hot loop nothing.
 */
#include "regalloc/split/plan.h"

#include <math.h>

/* In loads and stores. Saving and restoring a preserved register may serve several values. */
static const float SAVING_COST = 1.0F;
static const float FOLDED_READ_COST = 0.8F;

/* Arrays by position have a word to spare, so that they can be read a word at a time. */
enum { WORD_SIZE = 8, STRIDE = 256 };

_Static_assert(BANK_SIZE <= INT8_MAX, "a signed byte counts the registers of a class");

/* In blocks visited. The optimizer demotes its own longest values, but the back end adds more. */
enum { BASIC_BUDGET = 1 << 21, BUDGET_PER_INSTRUCTION = 64 };

/* How many values that a loop does not use can stay in registers without crowding it. */
typedef struct LoopRoom {
    int spare[MOST_CLASSES];
    int spare_preserved[MOST_CLASSES];
} LoopRoom;

typedef struct Claims {
    Splitter splitter;
    const IrFlow *flow;
    LoopRoom *loops;
    uint8_t *is_clobbered; /* by position: a call is writing its results */
    int preserved_counts[MOST_CLASSES];
    float prologue_frequency;
    uint32_t obstacles[2]; /* for each kind of plan, where a long search last ended */
    Plan plans[2];
    int64_t budget; /* once it is spent, values that cross blocks stay in memory */
} Claims;

static RegisterClass class_of(const Splitter *splitter, Register reg) {
    return regalloc_register(splitter->function, reg)->class;
}

void claim_room(Splitter *splitter, const Plan *plan, uint32_t from, uint32_t to) {
    int8_t *room = splitter->room[plan->class];
    for (size_t position = from; position < to; position++)
        room[position]--;
    if (!plan->takes_preserved)
        return;
    uint8_t *claims = splitter->preserved_claims[plan->class];
    uint8_t most = splitter->preserved_saved[plan->class];
    for (size_t position = from; position < to; position++) {
        claims[position]++;
        most = MAX(most, claims[position]);
    }
    splitter->preserved_saved[plan->class] = most;
}

/* An operand that cannot be in memory needs a register whatever becomes of its value. */
static void reserve_operands(Splitter *splitter, Register reg, int8_t change) {
    const Allocation *allocation = splitter->allocation;
    int8_t *room = splitter->room[class_of(splitter, reg)];
    for (Operand operand = interval_of(allocation, reg)->first_operand; operand;
         operand = allocation->next_operand[operand]) {
        size_t index = operand_inst(operand);
        uint8_t role = splitter->function->insts.items[index].roles[operand_field(operand)];
        if (!(role & ROLE_MEMORY)) {
            int8_t *at = &room[2 * index + !(role & ROLE_READ)];
            *at = (int8_t)(*at - change);
        }
    }
}

/* ---- Loops ---- */

/* By position, how many values of a class are live. */
static int *count_pressure(const Splitter *splitter, RegisterClass class) {
    const Allocation *allocation = splitter->allocation;
    uint32_t end = 2 * splitter->function->insts.count;
    int *pressure = ARENA_ARRAY(allocation->arena, int, end + 1);
    for (uint32_t i = 0; i < splitter->function->registers.count; i++) {
        if (class_of(splitter, FIRST_VIRTUAL + i) != class)
            continue;
        for (const Range *range = allocation->intervals[i].ranges; range; range = range->next) {
            pressure[range->from]++;
            pressure[range->to]--;
        }
    }
    for (uint32_t position = 1; position < end; position++)
        pressure[position] += pressure[position - 1];
    return pressure;
}

/* By loop, how many values of a class come into it and are used there. */
static int *count_loop_inputs(const Claims *claims, RegisterClass class) {
    const MachineFunction *function = claims->splitter.function;
    const Allocation *allocation = claims->splitter.allocation;
    int *counts = ARENA_ARRAY(allocation->arena, int, claims->flow->loops.count);
    const IrLoop **counted_in =
        ARENA_ARRAY(allocation->arena, const IrLoop *, function->registers.count);
    VECTOR_EACH (entry, claims->flow->loops) {
        const IrLoop *loop = *entry;
        uint32_t first = function->block_starts[loop->first];
        for (uint32_t index = first; index < function->block_starts[loop->end]; index++) {
            for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++) {
                Register reg = function->insts.items[index].registers[field];
                if (!is_virtual(reg) || counted_in[reg - FIRST_VIRTUAL] == loop)
                    continue;
                counted_in[reg - FIRST_VIRTUAL] = loop;
                counts[loop->number] += class_of(&claims->splitter, reg) == class &&
                                        interval_of(allocation, reg)->ranges->from < 2 * first;
            }
        }
    }
    return counts;
}

static void measure_loops(Claims *claims, RegisterClass class) {
    const MachineFunction *function = claims->splitter.function;
    const int *pressure = count_pressure(&claims->splitter, class);
    const int *inputs = count_loop_inputs(claims, class);
    int capacity = regalloc_count(function->allocatable[class]);
    VECTOR_EACH (entry, claims->flow->loops) {
        const IrLoop *loop = *entry;
        int passing =
            MAX(0, pressure[block_position(function, loop->first)] - inputs[loop->number]);
        int peak = 0;
        int peak_at_calls = 0;
        for (uint32_t index = loop->first; index < loop->end; index++) {
            if (function->ir->layout.items[index]->frequency < loop->header->frequency / 16)
                continue;
            for (uint32_t at = block_position(function, index);
                 at < block_position(function, index + 1); at++) {
                peak = MAX(peak, pressure[at] - passing);
                if (claims->is_clobbered[at])
                    peak_at_calls = MAX(peak_at_calls, pressure[at] - passing);
            }
        }
        claims->loops[loop->number].spare[class] = capacity - peak;
        claims->loops[loop->number].spare_preserved[class] =
            claims->preserved_counts[class] - peak_at_calls;
    }
}

/* The room of the loop that `block` heads, if the value only passes through it. `next` is the
 * value's first operand from the block on.
 */
static LoopRoom *loop_passed_through(const Claims *claims, const IrBlock *block, Operand next) {
    if (!ir_is_loop_header(block) ||
        (next && operand_inst(next) < claims->splitter.function->block_starts[block->loop->end]))
        return NULL;
    return &claims->loops[block->loop->number];
}

/* ---- Plans ---- */

static uint64_t word_at(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Eight positions are tested at once, by the top bit of each byte of a word. */
static inline bool finds_obstacle(Claims *claims, const Plan *plan, uint32_t from, uint32_t to) {
    const uint64_t ones = 0x0101010101010101;
    const int8_t *room = claims->splitter.room[plan->class];
    const uint8_t *demand = plan->takes_preserved ? claims->splitter.preserved_claims[plan->class]
                                                  : claims->is_clobbered;
    uint64_t headroom =
        ones * (0x80 - (plan->takes_preserved ? claims->preserved_counts[plan->class] : 1));
    for (size_t at = from; at < to; at += WORD_SIZE) {
        uint64_t rooms = word_at(room + at);
        uint64_t blocked = rooms | (rooms - ones) | (word_at(demand + at) + headroom);
        if (to - at < WORD_SIZE)
            blocked &= (UINT64_C(1) << 8 * (to - at)) - 1;
        if (blocked & ones << 7) {
            if (at - from > STRIDE)
                claims->obstacles[plan->takes_preserved] = at;
            return true;
        }
    }
    return false;
}

/* Thousands of long values may all run into one obstacle, so the search tries there first. */
static inline bool is_blocked(Claims *claims, const Plan *plan, uint32_t from, uint32_t to) {
    uint32_t known = claims->obstacles[plan->takes_preserved];
    return (known > from && known + WORD_SIZE <= to &&
            finds_obstacle(claims, plan, known, known + WORD_SIZE)) ||
           finds_obstacle(claims, plan, from, to);
}

static void add_event(Claims *claims, Plan *plan, Event event) {
    VECTOR_PUSH(claims->splitter.allocation->arena, plan->events, event);
    VECTOR_LAST(plan->segments).end_event = plan->events.count;
}

static void add_if_blocked(Claims *claims, Plan *plan, uint32_t from, uint32_t to) {
    if (is_blocked(claims, plan, from, to))
        add_event(claims, plan, (Event){.index = from / 2});
}

/* Takes all the operands that one instruction has of the value. */
static Event next_use(const Claims *claims, Operand *operand) {
    const MachineFunction *function = claims->splitter.function;
    Event use = {.index = operand_inst(*operand)};
    const MachineInst *inst = &function->insts.items[use.index];
    bool folds = may_be_in_memory(function, inst, operand_field(*operand));
    for (; *operand && operand_inst(*operand) == use.index;
         *operand = claims->splitter.allocation->next_operand[*operand])
        use.roles |= inst->roles[operand_field(*operand)] & (ROLE_READ | ROLE_WRITE);
    use.cost_in_memory =
        use.roles == ROLE_READ ? (folds ? FOLDED_READ_COST : 1) : (use.roles == ROLE_WRITE ? 1 : 2);
    return use;
}

/* Lists the events from `from` up to `to`, which lie in one range and in one block. */
static void add_events(Claims *claims, Plan *plan, Operand *operand, uint32_t from, uint32_t to) {
    while (*operand && 2 * operand_inst(*operand) < to) {
        Event use = next_use(claims, operand);
        uint32_t first = 2 * use.index + !(use.roles & ROLE_READ);
        add_if_blocked(claims, plan, from, first + (use.roles & ROLE_READ));
        add_event(claims, plan, use);
        from = 2 * use.index + 1;
    }
    add_if_blocked(claims, plan, from, to);
}

static Segment *segment_for(Claims *claims, Plan *plan, const IrBlock *block) {
    if (!plan->segments.count || VECTOR_LAST(plan->segments).block != block) {
        claims->splitter.segment_of[block->index] = plan->segments.count;
        VECTOR_PUSH(claims->splitter.allocation->arena, plan->segments,
                    (Segment){block, plan->events.count, plan->events.count, .need = -1});
    }
    return &VECTOR_LAST(plan->segments);
}

/* Cuts the value's ranges at the blocks' ends, and lists its events. Says if any is an obstacle. */
static bool list_events(Claims *claims, Plan *plan) {
    const MachineFunction *function = claims->splitter.function;
    const Interval *interval = interval_of(claims->splitter.allocation, plan->reg);
    Operand operand = interval->first_operand;
    plan->events.count = plan->segments.count = 0;
    for (const Range *range = interval->ranges; range; range = range->next) {
        for (uint32_t index = range->block; block_position(function, index) < range->to; index++) {
            const IrBlock *block = function->ir->layout.items[index];
            uint32_t start = block_position(function, index);
            uint32_t end = block_position(function, index + 1);
            Segment *segment = segment_for(claims, plan, block);
            segment->is_live_in |= range->from <= start;
            segment->is_live_out |= range->to >= end;
            const LoopRoom *loop = loop_passed_through(claims, block, operand);
            if (loop && (loop->spare[plan->class] <= 0 ||
                         (plan->takes_preserved && loop->spare_preserved[plan->class] <= 0)))
                add_event(claims, plan, (Event){.index = start / 2});
            add_events(claims, plan, &operand, MAX(start, range->from), MIN(end, range->to));
        }
    }
    VECTOR_EACH (event, plan->events)
        if (!event->roles)
            return true;
    return false;
}

static void note_loops_passed(Claims *claims, const Plan *plan, bool is_split) {
    const Allocation *allocation = claims->splitter.allocation;
    Operand next = interval_of(allocation, plan->reg)->first_operand;
    VECTOR_EACH (segment, plan->segments) {
        if (!ir_is_loop_header(segment->block) || (is_split && !segment->entry_piece))
            continue;
        while (next &&
               operand_inst(next) < allocation->function->block_starts[segment->block->index])
            next = allocation->next_operand[next];
        LoopRoom *loop = loop_passed_through(claims, segment->block, next);
        if (loop) {
            loop->spare[plan->class]--;
            loop->spare_preserved[plan->class] -= plan->takes_preserved;
        }
    }
}

/* Whether a count by position reaches `limit` anywhere in the ranges. */
static bool reaches(const uint8_t *counts, uint8_t limit, const Range *range) {
    uint8_t most = 0;
    for (; range && most < limit; range = range->next)
        for (size_t at = range->from; at < range->to && most < limit;)
            for (size_t end = MIN(range->to, at + STRIDE); at < end; at++)
                most = MAX(most, counts[at]);
    return most >= limit;
}

/* What a preserved register would cost the value: nothing, if one that is saved anyway is free over
 * all of its life. */
static float saving_cost(const Claims *claims, const Interval *interval, RegisterClass class) {
    const Splitter *splitter = &claims->splitter;
    uint8_t saved = splitter->preserved_saved[class];
    bool is_saved = saved == claims->preserved_counts[class] ||
                    !reaches(splitter->preserved_claims[class], saved, interval->ranges);
    return is_saved ? 0 : SAVING_COST * claims->prologue_frequency;
}

/* Most values are short, and fit as they are. */
static bool claim_if_easy(Claims *claims, Plan *plan) {
    const Interval *interval = interval_of(claims->splitter.allocation, plan->reg);
    const Range *range = interval->ranges;
    if (interval->exposed_count || range->next || is_blocked(claims, plan, range->from, range->to))
        return false;
    claim_room(&claims->splitter, plan, range->from, range->to);
    return true;
}

/* Says whether it split the value. */
static bool place_value(Claims *claims, Register reg) {
    Splitter *splitter = &claims->splitter;
    const Interval *interval = interval_of(splitter->allocation, reg);
    RegisterClass class = class_of(splitter, reg);
    if (claims->budget < 0 && interval->exposed_count) {
        splitter->function->registers.items[reg - FIRST_VIRTUAL].is_in_memory = true;
        return false;
    }
    reserve_operands(splitter, reg, -1);
    if (claim_if_easy(claims, &(Plan){.reg = reg, .class = class}))
        return false;

    Plan *best = NULL;
    float best_cost = INFINITY;
    bool must_split = false;
    bool may_be_preserved =
        claims->preserved_counts[class] && reaches(claims->is_clobbered, 1, interval->ranges);
    for (int preserved = may_be_preserved; preserved >= 0 && best_cost > 0; preserved--) {
        Plan *plan = &claims->plans[preserved];
        plan->reg = reg;
        plan->class = class;
        plan->takes_preserved = preserved;
        plan->definition =
            is_rematerialized(splitter->allocation, reg)
                ? &splitter->function->insts.items[operand_inst(interval->first_operand)]
                : NULL;
        bool has_obstacle = list_events(claims, plan);
        claims->budget -= plan->segments.count;
        float cost = (has_obstacle ? estimate_plan(splitter, plan, best_cost) : 0) +
                     (preserved ? saving_cost(claims, interval, class) : 0);
        if (!best || cost < best_cost) {
            best = plan;
            best_cost = cost;
            must_split = has_obstacle;
        }
    }

    if (must_split)
        apply_plan(splitter, best);
    else
        for (const Range *range = interval->ranges; range; range = range->next)
            claim_room(splitter, best, range->from, range->to);
    note_loops_passed(claims, best, must_split);
    return must_split;
}

/* A call that leaves a few more registers alone than it must is like any other instruction. */
static bool spares_enough(const Allocation *allocation, size_t position) {
    enum { ENOUGH = 3 };
    const MachineFunction *function = allocation->function;
    uint32_t bank = bank_of_class(function, CLASS_INTEGER);
    BankSet spared = bank_part(function->allocatable[CLASS_INTEGER] & ~function->preserved, bank) &
                     ~allocation->fixed[bank][position];
    return spared && __builtin_popcount(spared) >= ENOUGH;
}

static void measure_room(Claims *claims) {
    Splitter *splitter = &claims->splitter;
    const MachineFunction *function = splitter->function;
    Arena *arena = splitter->allocation->arena;
    uint32_t end = 2 * function->insts.count;
    claims->is_clobbered = ARENA_ARRAY(arena, uint8_t, end + WORD_SIZE);
    for (size_t index = 0; index < function->insts.count; index++)
        claims->is_clobbered[2 * index + 1] = (function->insts.items[index].flags & MACHINE_CALL) &&
                                              !spares_enough(splitter->allocation, 2 * index + 1);

    bool has_class[MOST_CLASSES] = {0};
    VECTOR_EACH (info, function->registers)
        has_class[info->class] = true;
    for (RegisterClass class = 0; class < MOST_CLASSES; class ++) {
        if (!has_class[class])
            continue;
        uint32_t bank = bank_of_class(function, class);
        BankSet all = bank_part(function->allocatable[class], bank);
        const BankSet *fixed = splitter->allocation->fixed[bank];
        int8_t *room = splitter->room[class] = ARENA_UNCLEARED(arena, int8_t, end + WORD_SIZE);
        memset(room, __builtin_popcount(all), end + WORD_SIZE);
        for (uint32_t position = 0; position < end; position++)
            if (fixed[position])
                room[position] = (int8_t)__builtin_popcount(all & ~fixed[position]);
        claims->preserved_counts[class] =
            __builtin_popcount(all & bank_part(function->preserved, bank));
        if (claims->preserved_counts[class])
            splitter->preserved_claims[class] = ARENA_ARRAY(arena, uint8_t, end + WORD_SIZE);
        if (claims->flow->loops.count)
            measure_loops(claims, class);
    }
}

bool split_intervals(Allocation *allocation, const IrFlow *flow, float prologue_frequency) {
    MachineFunction *function = allocation->function;
    Arena *arena = allocation->arena;
    Claims claims = {
        .splitter = {.allocation = allocation,
                     .function = function,
                     .segment_of = ARENA_ARRAY(arena, uint32_t, function->ir->layout.count)},
        .flow = flow,
        .prologue_frequency = prologue_frequency,
        .budget = BASIC_BUDGET + BUDGET_PER_INSTRUCTION * (int64_t)function->insts.count,
        .loops = ARENA_ARRAY(arena, LoopRoom, flow->loops.count)};
    measure_room(&claims);

    VECTOR(Ranked) values = {0};
    for (uint32_t i = 0; i < function->registers.count; i++) {
        const Interval *interval = &allocation->intervals[i];
        if (!interval->ranges)
            continue;
        bool is_cheap = is_rematerialized(allocation, FIRST_VIRTUAL + i);
        VECTOR_PUSH(
            arena, values,
            (Ranked){interval_density(interval) / (is_cheap ? 4.0F : 1.0F), FIRST_VIRTUAL + i});
        reserve_operands(&claims.splitter, FIRST_VIRTUAL + i, 1);
    }
    sort_ranked(values.items, values.count);

    bool split_any = false;
    VECTOR_EACH (value, values)
        split_any |= place_value(&claims, value->item);
    if (!split_any)
        return false;
    apply_insertions(allocation);
    VECTOR_EACH (inst, function->insts)
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
            if (is_virtual(inst->registers[field]))
                inst->registers[field] = final_piece(&claims.splitter, inst->registers[field]);
    return true;
}
