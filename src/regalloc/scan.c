/* The linear scan (Poletto and Sarkar, "Linear Scan Register Allocation").
 *
 * Intervals are taken in order of their starts. Each gets a register that is free over all of its
 * ranges. If there is none, it or the intervals in its way go to memory, whichever gain less from a
 * register. What is occupied at each position is one word of bits, so holes, calls and the
 * instructions' own demands for registers all need no special treatment.
 *
 * An operand whose interval is in memory either names the spill slot, or borrows a register for
 * that one instruction: its stand-in.
 */
#include "regalloc/allocation.h"

#include <float.h>

/* Without a margin, a run of intervals of nearly equal worth would each evict the one before. */
static const float EVICTION_MARGIN = 1.1F;

/* An interval that has a register, and its ranges from the scan's position on. */
typedef struct Holder {
    Register reg;
    const Range *ranges;
} Holder;

typedef struct Scan {
    Allocation *allocation;
    MachineFunction *function;
    uint32_t index;       /* of the instruction that the scan has reached */
    RegisterSet *busy;    /* by position: `fixed`, and all that has been handed out */
    RegisterSet *wished;  /* by position: what hints will ask for. NULL unless optimizing. */
    bool *needs_stand_in; /* by instruction */
    float *densities;     /* by virtual register; 0 until wanted */
    VECTOR(Holder) holders[FIRST_PHYSICAL]; /* by physical register */
} Scan;

static RegisterSet free_over(const RegisterSet *occupied, const Range *range, RegisterSet wanted) {
    enum { STRIDE = 16 };
    for (; range && wanted; range = range->next) {
        const RegisterSet *at = occupied + range->from;
        const RegisterSet *end = occupied + range->to;
        RegisterSet taken = 0;
        for (; end - at >= STRIDE && (wanted & ~taken); at += STRIDE)
            for (int i = 0; i < STRIDE; i++)
                taken |= at[i];
        for (; at < end && (wanted & ~taken); at++)
            taken |= *at;
        wanted &= ~taken;
    }
    return wanted;
}

static void toggle_over(RegisterSet *occupied, const Range *range, Register physical) {
    RegisterSet bit = REGISTER_BIT(physical);
    for (; range; range = range->next)
        for (RegisterSet *at = occupied + range->from, *end = occupied + range->to; at < end; at++)
            *at ^= bit;
}

/* What a register is worth to an interval. Splitting has already shared out the room by density,
 * so after it all that counts is how much a spill would cost.
 */
static float worth(Scan *scan, Register reg) {
    const Interval *interval = interval_of(scan->allocation, reg);
    float *density = &scan->densities[reg - FIRST_VIRTUAL];
    if (scan->allocation->is_optimizing)
        return interval->weight;
    if (*density == 0)
        *density = interval_density(interval);
    return *density;
}

/* The position or two at which this operand needs its register. */
static Range operand_range(const MachineInst *inst, uint32_t index, Register reg) {
    uint32_t roles = 0;
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
        roles |= inst->registers[field] == reg ? inst->roles[field] : 0;
    return (Range){.from = 2 * index + !(roles & ROLE_READ),
                   .to = 2 * index + 1 + !!(roles & ROLE_WRITE)};
}

/* Makes every mention of `reg` in an instruction go through `physical`. */
static void set_stand_in(Scan *scan, uint32_t index, Register reg, Register physical) {
    const MachineInst *inst = &scan->function->insts.items[index];
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
        if (inst->registers[field] == reg)
            scan->allocation->stand_ins[operand_at(index, field)] = (uint8_t)physical;
}

static bool is_spilled(const Scan *scan, Register reg) {
    return is_virtual(reg) && interval_of(scan->allocation, reg)->location >= FIRST_SPILL_SLOT;
}

/* Whether an operand can do without a stand-in: only one can, and not one mentioned twice. */
static bool can_name_slot(const Scan *scan, uint32_t index, uint32_t field) {
    const MachineInst *inst = &scan->function->insts.items[index];
    const Allocation *allocation = scan->allocation;
    for (uint32_t other = 0; other < MACHINE_OPERAND_COUNT; other++) {
        Register reg = inst->registers[other];
        if (other == field || !is_spilled(scan, reg) ||
            allocation->stand_ins[operand_at(index, other)])
            continue;
        return inst->form == MACHINE_COPY &&
               interval_of(allocation, reg)->location ==
                   interval_of(allocation, inst->registers[field])->location;
    }
    return may_be_in_memory(scan->function, inst, field);
}

static Register spill_slot(Scan *scan, Register reg) {
    MachineFunction *function = scan->function;
    const VirtualRegister *info = regalloc_register(function, reg);
    Interval *owner = interval_of(scan->allocation, info->home ? info->home : reg);
    if (owner->location < FIRST_SPILL_SLOT) {
        owner->location = FIRST_SPILL_SLOT + function->spill_sizes.count;
        VECTOR_PUSH(scan->allocation->arena, function->spill_sizes, info->size);
    }
    return owner->location;
}

/* Operands that the scan has passed use the interval's old register, which nothing else took. */
static void spill(Scan *scan, Register reg) {
    Allocation *allocation = scan->allocation;
    Interval *interval = interval_of(allocation, reg);
    Register old = interval->location;
    interval->location = spill_slot(scan, reg);
    for (Operand operand = interval->first_operand; operand;
         operand = allocation->next_operand[operand]) {
        uint32_t index = operand_inst(operand);
        if (index >= scan->index)
            scan->needs_stand_in[index] = true;
        else if (!can_name_slot(scan, index, operand_field(operand)))
            set_stand_in(scan, index, reg, old);
    }
}

/* The greatest worth among the holders of a register that overlap `ranges`. Holders that have
 * ended are forgotten on the way.
 */
static float eviction_cost(Scan *scan, uint32_t number, const Range *ranges) {
    float cost = 0;
    for (uint32_t i = 0; i < scan->holders[number].count;) {
        Holder *holder = &scan->holders[number].items[i];
        while (holder->ranges && holder->ranges->to <= 2 * scan->index)
            holder->ranges = holder->ranges->next;
        if (!holder->ranges) {
            *holder = VECTOR_POP(scan->holders[number]);
            continue;
        }
        if (intervals_overlap(holder->ranges, ranges))
            cost = MAX(cost, worth(scan, holder->reg));
        i++;
    }
    return cost;
}

/* Frees one of `candidates` over `ranges`, if that costs less than `gain`. */
static Register evict(Scan *scan, const Range *ranges, RegisterSet candidates, float gain) {
    float costs[FIRST_PHYSICAL];
    EACH_BIT (number, candidates) {
        costs[number] = eviction_cost(scan, number, ranges);
        if (costs[number] >= gain)
            candidates &= ~REGISTER_BIT(number);
    }
    Register best = NO_REGISTER;
    EACH_BIT (number, free_over(scan->allocation->fixed, ranges, candidates))
        if (!best || costs[number] < costs[best - FIRST_PHYSICAL])
            best = FIRST_PHYSICAL + number;
    for (uint32_t i = 0; best && i < scan->holders[best - FIRST_PHYSICAL].count; i++) {
        Holder *holder = &scan->holders[best - FIRST_PHYSICAL].items[i];
        if (intervals_overlap(holder->ranges, ranges)) {
            toggle_over(scan->busy, holder->ranges, best);
            holder->ranges = NULL;
            spill(scan, holder->reg);
        }
    }
    return best;
}

/* The register that would make a copy to or from `reg` needless, as far as is known yet. */
static RegisterSet hinted_by(const Scan *scan, Register reg) {
    if (is_virtual(reg)) {
        const Interval *interval = interval_of(scan->allocation, reg);
        reg = interval->location ? interval->location : interval->hints[1];
    }
    return reg && !is_virtual(reg) ? REGISTER_BIT(reg) : 0;
}

/* Without a hint of its own, an interval keeps clear of the hints of others. A register that calls
 * preserve costs a push and a pop, so it is the last resort.
 */
static Register choose(const Scan *scan, RegisterSet free, const Range *ranges,
                       const Register *hints) {
    RegisterSet choices = free & hinted_by(scan, hints[0]);
    if (!choices)
        choices = free & hinted_by(scan, hints[1]);
    if (!choices && scan->wished)
        choices = free_over(scan->wished, ranges, free & ~scan->function->preserved);
    if (!choices)
        choices = free & ~scan->function->preserved;
    return FIRST_PHYSICAL + __builtin_ctz(choices ? choices : free);
}

static RegisterSet *find_wishes(const Allocation *allocation) {
    const MachineFunction *function = allocation->function;
    RegisterSet *wished =
        ARENA_ARRAY(allocation->arena, RegisterSet, 2 * (size_t)function->insts.count);
    for (const Interval *interval = allocation->intervals;
         interval < allocation->intervals + function->registers.count; interval++) {
        Register hint = interval->hints[1] && !is_virtual(interval->hints[1]) ? interval->hints[1]
                                                                              : interval->hints[0];
        if (!hint || is_virtual(hint) ||
            !free_over(allocation->fixed, interval->ranges, REGISTER_BIT(hint)))
            continue;
        for (const Range *range = interval->ranges; range; range = range->next)
            for (uint32_t position = range->from; position < range->to; position++)
                wished[position] |= REGISTER_BIT(hint);
    }
    return wished;
}

static void occupy(Scan *scan, const Range *ranges, Register physical) {
    toggle_over(scan->busy, ranges, physical);
    scan->function->used |= REGISTER_BIT(physical);
}

static void allocate_interval(Scan *scan, Register reg) {
    Interval *interval = interval_of(scan->allocation, reg);
    const VirtualRegister *info = regalloc_register(scan->function, reg);
    RegisterSet candidates = info->is_in_memory ? 0 : scan->function->allocatable[info->class];
    RegisterSet free = free_over(scan->busy, interval->ranges, candidates);
    Register physical =
        free ? choose(scan, free, interval->ranges, interval->hints)
             : evict(scan, interval->ranges, candidates, worth(scan, reg) / EVICTION_MARGIN);
    if (!physical) {
        spill(scan, reg);
        return;
    }
    interval->location = physical;
    occupy(scan, interval->ranges, physical);
    VECTOR_PUSH(scan->allocation->arena, scan->holders[physical - FIRST_PHYSICAL],
                (Holder){reg, interval->ranges});
}

/* Evicting another operand of the same instruction would gain nothing, so their registers are
 * ruled out. Hence no operand here is spilled while this runs.
 */
static void allocate_stand_ins(Scan *scan) {
    Allocation *allocation = scan->allocation;
    const MachineInst *inst = &scan->function->insts.items[scan->index];
    RegisterSet operands = 0;
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
        if (!is_spilled(scan, inst->registers[field]))
            operands |= hinted_by(scan, inst->registers[field]);

    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++) {
        Register reg = inst->registers[field];
        if (!is_spilled(scan, reg) || allocation->stand_ins[operand_at(scan->index, field)] ||
            can_name_slot(scan, scan->index, field))
            continue;
        Range range = operand_range(inst, scan->index, reg);
        RegisterSet candidates =
            scan->function->allocatable[regalloc_register(scan->function, reg)->class];
        RegisterSet free = free_over(scan->busy, &range, candidates);
        Register physical = free ? choose(scan, free, &range, (Register[2]){0})
                                 : evict(scan, &range, candidates & ~operands, FLT_MAX);
        if (!physical)
            internal_error("an instruction needs more registers than there are");
        occupy(scan, &range, physical);
        toggle_over(allocation->fixed, &range, physical);
        set_stand_in(scan, scan->index, reg, physical);
    }
}

void scan_intervals(Allocation *allocation) {
    MachineFunction *function = allocation->function;
    Arena *arena = allocation->arena;
    size_t count = function->insts.count;
    Scan scan = {.allocation = allocation,
                 .function = function,
                 .busy = arena_copy(arena, allocation->fixed, 2 * count * sizeof(RegisterSet)),
                 .wished = allocation->is_optimizing ? find_wishes(allocation) : NULL,
                 .needs_stand_in = ARENA_ARRAY(arena, bool, count),
                 .densities = ARENA_ARRAY(arena, float, function->registers.count)};
    allocation->stand_ins = ARENA_ARRAY(arena, uint8_t, 4 * count);

    /* A bucket sort: for each instruction, a list of the intervals that start at it. */
    Register *starting = ARENA_ARRAY(arena, Register, count);
    Register *also_starting = ARENA_UNCLEARED(arena, Register, function->registers.count);
    for (uint32_t i = function->registers.count; i-- > 0;) {
        if (allocation->intervals[i].ranges) {
            Register *bucket = &starting[allocation->intervals[i].ranges->from / 2];
            also_starting[i] = *bucket;
            *bucket = FIRST_VIRTUAL + i;
        }
    }

    for (; scan.index < count; scan.index++) {
        for (Register reg = starting[scan.index]; reg; reg = also_starting[reg - FIRST_VIRTUAL])
            allocate_interval(&scan, reg);
        if (scan.needs_stand_in[scan.index])
            allocate_stand_ins(&scan);
    }
}
