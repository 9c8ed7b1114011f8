/* The linear scan (Poletto and Sarkar, "Linear Scan Register Allocation").
 *
 *   for each interval, in order of their starts:
 *       if a register is free over all of its ranges, it takes that one
 *       else if, when optimizing, the intervals in its way fit other registers, they move there
 *       else if the active intervals in its way are cheaper to spill, they are evicted
 *       else it is spilled itself
 *
 * What is occupied at each position is a word of bits, so holes, calls and the instructions' own
 * demands for registers all need no special treatment.
 *
 * An operand whose interval is spilled either names the spill slot, or borrows a scratch register
 * for that one instruction.
 */
#include "regalloc/allocation.h"

#include <float.h>

/* Without a margin, a run of intervals of nearly equal cost would each evict the one before. */
static const float EVICTION_MARGIN = 1.1F;

/* An interval that has a register, and its ranges from the scan's position on. */
typedef struct Active {
    Register reg;
    const Range *ranges;
} Active;

typedef struct Bank {
    Register first;
    BankSet preserved, restricted, used;
    BankSet *fixed;
    BankSet *busy; /* by position: `fixed`, and all that has been handed out */
    const BankSet *hinted;
    VECTOR(Active) active[BANK_SIZE]; /* by register */
} Bank;

typedef struct ClassRegisters {
    Bank *bank;
    BankSet allocatable;
} ClassRegisters;

typedef struct Scan {
    Allocation *allocation;
    MachineFunction *function;
    uint32_t index; /* of the instruction that the scan has reached */
    Bank *banks;
    ClassRegisters classes[MOST_CLASSES];
    bool *needs_scratch; /* by instruction */
    float *spill_costs;  /* by virtual register; 0 until wanted */
} Scan;

BankSet regalloc_free_over(const BankSet *occupied, const Range *range, BankSet wanted) {
    enum { STRIDE = 16 };
    for (; range && wanted; range = range->next) {
        const BankSet *at = occupied + range->from;
        const BankSet *end = occupied + range->to;
        BankSet taken = 0;
        for (; end - at >= STRIDE; at += STRIDE) {
            for (int i = 0; i < STRIDE; i++)
                taken |= at[i];
            if (!(wanted & ~taken))
                return 0;
        }
        for (; at < end; at++)
            taken |= *at;
        wanted &= ~taken;
    }
    return wanted;
}

static void toggle_over(BankSet *occupied, const Range *range, Register physical) {
    BankSet bit = bank_bit(physical);
    for (; range; range = range->next)
        for (BankSet *at = occupied + range->from, *end = occupied + range->to; at < end; at++)
            *at ^= bit;
}

/* ---- Spilling ---- */

/* An interval that is used seldom for its length is the best one to spill. */
static float spill_cost(Scan *scan, Register reg) {
    float *cost = &scan->spill_costs[reg - FIRST_VIRTUAL];
    if (*cost == 0)
        *cost = interval_density(interval_of(scan->allocation, reg));
    return *cost;
}

/* Makes every mention of `reg` in an instruction go through `physical`. */
static void set_scratch(Scan *scan, uint32_t index, Register reg, Register physical) {
    const MachineInst *inst = &scan->function->insts.items[index];
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
        if (inst->registers[field] == reg)
            scan->allocation->scratch[operand_at(index, field)] = (uint8_t)physical;
}

static bool is_spilled(const Scan *scan, Register reg) {
    return is_virtual(reg) && interval_of(scan->allocation, reg)->location >= FIRST_SPILL_SLOT;
}

/* Whether an operand can do without a scratch register: only one can, and not one mentioned twice.
 */
static bool can_name_slot(const Scan *scan, uint32_t index, uint32_t field) {
    const MachineInst *inst = &scan->function->insts.items[index];
    const Allocation *allocation = scan->allocation;
    for (uint32_t other = 0; other < MACHINE_OPERAND_COUNT; other++) {
        Register reg = inst->registers[other];
        if (other == field || !is_spilled(scan, reg) ||
            allocation->scratch[operand_at(index, other)] ||
            (reg != inst->registers[field] && !(inst->roles[other] & ROLE_MEMORY)))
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
    Interval *owner = interval_of(scan->allocation, info->parent ? info->parent : reg);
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
            scan->needs_scratch[index] = true;
        else if (!can_name_slot(scan, index, operand_field(operand)))
            set_scratch(scan, index, reg, old);
    }
}

/* Drops what has ended of a register's active intervals. */
static void expire(const Scan *scan, Bank *bank, uint32_t number) {
    for (uint32_t i = 0; i < bank->active[number].count;) {
        Active *active = &bank->active[number].items[i];
        while (active->ranges && active->ranges->to <= 2 * scan->index)
            active->ranges = active->ranges->next;
        if (active->ranges)
            i++;
        else
            *active = VECTOR_POP(bank->active[number]);
    }
}

/* The greatest spill cost among a register's active intervals that overlap `ranges`. */
static float eviction_cost(Scan *scan, Bank *bank, uint32_t number, const Range *ranges) {
    float cost = 0;
    expire(scan, bank, number);
    VECTOR_EACH (active, bank->active[number])
        if (intervals_overlap(active->ranges, ranges))
            cost = MAX(cost, spill_cost(scan, active->reg));
    return cost;
}

/* Frees one of `candidates` over `ranges`, if that costs less than `gain`. */
static Register evict(Scan *scan, Bank *bank, const Range *ranges, BankSet candidates, float gain) {
    float costs[BANK_SIZE];
    EACH_BIT (number, candidates) {
        costs[number] = eviction_cost(scan, bank, number, ranges);
        if (costs[number] >= gain)
            candidates &= ~bank_bit(bank->first + number);
    }
    Register best = NO_REGISTER;
    EACH_BIT (number, regalloc_free_over(bank->fixed, ranges, candidates))
        if (!best || costs[number] < costs[best - bank->first])
            best = bank->first + number;
    if (!best)
        return NO_REGISTER;
    VECTOR_EACH (active, bank->active[best - bank->first]) {
        if (intervals_overlap(active->ranges, ranges)) {
            Range ahead = *active->ranges; /* what the scan has passed still uses the register */
            ahead.from = MAX(ahead.from, 2 * scan->index);
            toggle_over(bank->busy, &ahead, best);
            active->ranges = NULL;
            spill(scan, active->reg);
        }
    }
    return best;
}

/* ---- Choosing registers ---- */

/* The register that would make a copy to or from `reg` needless, as far as is known yet. */
static BankSet hinted_by(const Scan *scan, const Bank *bank, Register reg) {
    if (is_virtual(reg)) {
        const Interval *interval = interval_of(scan->allocation, reg);
        reg = interval->location ? interval->location : interval->hints[1];
    }
    return reg - bank->first < BANK_SIZE ? bank_bit(reg) : 0;
}

/* Without a hint of its own, an interval keeps clear of the hints of others, if those are known. A
 * register that calls preserve must be saved and restored, so it is the last resort.
 */
static inline Register choose(const Scan *scan, const Bank *bank, BankSet free, const Range *ranges,
                              const Register *hints) {
    BankSet choices = free & hinted_by(scan, bank, hints[0]);
    if (!choices)
        choices = free & hinted_by(scan, bank, hints[1]);
    if (!choices && bank->hinted)
        choices = regalloc_free_over(bank->hinted, ranges, free & ~bank->preserved);
    if (!choices)
        choices = free & ~bank->preserved;
    return bank->first + __builtin_ctz(choices ? choices : free);
}

static void occupy(Bank *bank, const Range *ranges, Register physical) {
    toggle_over(bank->busy, ranges, physical);
    bank->used |= bank_bit(physical);
}

/* An instruction's encoding may reach only some of a class. */
static BankSet reached_by_operands(const Scan *scan, const Bank *bank, Register reg) {
    const Allocation *allocation = scan->allocation;
    for (Operand operand = interval_of(allocation, reg)->first_operand; operand;
         operand = allocation->next_operand[operand])
        if (scan->function->insts.items[operand_inst(operand)].roles[operand_field(operand)] &
            ROLE_RESTRICTED)
            return bank->restricted;
    return ~(BankSet)0;
}

static BankSet candidates_for(const Scan *scan, const Bank *bank, Register reg) {
    const VirtualRegister *info = regalloc_register(scan->function, reg);
    BankSet candidates = info->is_in_memory ? 0 : scan->classes[info->class].allocatable;
    return UNLIKELY(bank->restricted) ? candidates & reached_by_operands(scan, bank, reg)
                                      : candidates;
}

static void assign(Scan *scan, Bank *bank, Register reg, Register physical) {
    Interval *interval = interval_of(scan->allocation, reg);
    interval->location = physical;
    occupy(bank, interval->ranges, physical);
    VECTOR_PUSH(scan->allocation->arena, bank->active[physical % BANK_SIZE],
                (Active){reg, interval->ranges});
}

/* Frees one of `candidates` over `ranges`, by giving the intervals in the way other registers. They
 * share a register now, so no two of them overlap.
 */
static Register reassign(Scan *scan, Bank *bank, const Range *ranges, BankSet candidates) {
    enum { MOST_MOVED = 4 };
    EACH_BIT (number, regalloc_free_over(bank->fixed, ranges, candidates)) {
        expire(scan, bank, number);
        Active *moved[MOST_MOVED];
        BankSet free[MOST_MOVED];
        uint32_t count = 0;
        bool can_move = true;
        VECTOR_EACH (active, bank->active[number]) {
            if (!intervals_overlap(active->ranges, ranges))
                continue;
            BankSet others =
                regalloc_free_over(bank->busy, interval_of(scan->allocation, active->reg)->ranges,
                                   candidates_for(scan, bank, active->reg));
            can_move = others && count < MOST_MOVED;
            if (!can_move)
                break;
            moved[count] = active;
            free[count++] = others;
        }
        if (!can_move)
            continue;
        for (uint32_t i = 0; i < count; i++) {
            const Interval *other = interval_of(scan->allocation, moved[i]->reg);
            toggle_over(bank->busy, other->ranges, other->location);
            moved[i]->ranges = NULL;
            assign(scan, bank, moved[i]->reg,
                   choose(scan, bank, free[i], other->ranges, other->hints));
        }
        return bank->first + number;
    }
    return NO_REGISTER;
}

static void allocate_interval(Scan *scan, Register reg) {
    Interval *interval = interval_of(scan->allocation, reg);
    const VirtualRegister *info = regalloc_register(scan->function, reg);
    Bank *bank = scan->classes[info->class].bank;
    BankSet candidates = candidates_for(scan, bank, reg);
    BankSet free = regalloc_free_over(bank->busy, interval->ranges, candidates);
    Register physical = free ? choose(scan, bank, free, interval->ranges, interval->hints)
                        : scan->allocation->spill_costs
                            ? reassign(scan, bank, interval->ranges, candidates)
                            : NO_REGISTER;
    if (!physical)
        physical = evict(scan, bank, interval->ranges, candidates,
                         spill_cost(scan, reg) / EVICTION_MARGIN);
    if (physical)
        assign(scan, bank, reg, physical);
    else
        spill(scan, reg);
}

/* ---- Scratch registers ---- */

/* One scratch register serves every mention of `reg`, so it must suit them all. */
static uint32_t joined_roles(const MachineInst *inst, Register reg) {
    uint32_t roles = 0;
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
        roles |= inst->registers[field] == reg ? inst->roles[field] : 0;
    return roles;
}

/* The position or two at which an operand needs its register. */
static Range operand_range(uint32_t index, uint32_t roles) {
    return (Range){.from = 2 * index + !(roles & ROLE_READ),
                   .to = 2 * index + 1 + !!(roles & ROLE_WRITE)};
}

static BankSet operand_registers(const Scan *scan, const Bank *bank, const MachineInst *inst) {
    BankSet operands = 0;
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
        if (!is_spilled(scan, inst->registers[field]))
            operands |= hinted_by(scan, bank, inst->registers[field]);
    return operands;
}

/* Evicting another operand of the same instruction would gain nothing, so their registers are
 * ruled out. Hence no operand here is spilled while this runs.
 */
static void allocate_scratch_registers(Scan *scan) {
    const MachineInst *inst = &scan->function->insts.items[scan->index];
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++) {
        Register reg = inst->registers[field];
        if (!is_spilled(scan, reg) || scan->allocation->scratch[operand_at(scan->index, field)] ||
            can_name_slot(scan, scan->index, field))
            continue;
        uint32_t roles = joined_roles(inst, reg);
        Range range = operand_range(scan->index, roles);
        ClassRegisters class = scan->classes[regalloc_register(scan->function, reg)->class];
        Bank *bank = class.bank;
        if (roles & ROLE_RESTRICTED)
            class.allocatable &= bank->restricted;
        BankSet free = regalloc_free_over(bank->busy, &range, class.allocatable);
        Register physical =
            free ? choose(scan, bank, free, &range, (Register[2]){0})
                 : evict(scan, bank, &range,
                         class.allocatable & ~operand_registers(scan, bank, inst), FLT_MAX);
        if (!physical)
            internal_error("an instruction needs more registers than there are");
        occupy(bank, &range, physical);
        toggle_over(bank->fixed, &range, physical);
        set_scratch(scan, scan->index, reg, physical);
    }
}

/* ---- The scan ---- */

static void start_banks(Scan *scan) {
    const Allocation *allocation = scan->allocation;
    const MachineFunction *function = scan->function;
    scan->banks = ARENA_ARRAY(allocation->arena, Bank, allocation->bank_count);
    for (uint32_t number = 0; number < allocation->bank_count; number++) {
        Bank *bank = &scan->banks[number];
        bank->first = FIRST_PHYSICAL + number * BANK_SIZE;
        bank->preserved = bank_part(function->preserved, number);
        bank->restricted = bank_part(function->restricted, number);
        bank->fixed = allocation->fixed[number];
        bank->busy =
            arena_copy(allocation->arena, bank->fixed, 2 * sizeof(BankSet) * function->insts.count);
        bank->hinted = allocation->hinted[number];
    }
    for (RegisterClass class = 0; class < MOST_CLASSES; class ++) {
        uint32_t number = bank_of_class(function, class);
        scan->classes[class] =
            (ClassRegisters){&scan->banks[number], bank_part(function->allocatable[class], number)};
    }
}

void scan_intervals(Allocation *allocation) {
    MachineFunction *function = allocation->function;
    Arena *arena = allocation->arena;
    uint32_t count = function->insts.count;
    Scan scan = {.allocation = allocation,
                 .function = function,
                 .needs_scratch = ARENA_ARRAY(arena, bool, count),
                 .spill_costs = allocation->spill_costs
                                    ?: ARENA_ARRAY(arena, float, function->registers.count)};
    start_banks(&scan);
    allocation->scratch = ARENA_ARRAY(arena, uint8_t, operand_at(count, 0));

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

    for (uint32_t index = 0; index < count; index++) {
        scan.index = index;
        for (Register reg = starting[index]; reg; reg = also_starting[reg - FIRST_VIRTUAL])
            allocate_interval(&scan, reg);
        if (scan.needs_scratch[index])
            allocate_scratch_registers(&scan);
    }
    for (uint32_t number = 0; number < allocation->bank_count; number++)
        function->used |= (RegisterSet)scan.banks[number].used << number * BANK_SIZE;
}
