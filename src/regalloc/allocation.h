/* What the steps of register allocation share.
 *
 * Time is counted in positions. Instruction i reads its operands at 2i and writes them at 2i + 1,
 * so a value that dies in an instruction can hand its register to one that is born there.
 */
#ifndef LRCC_REGALLOC_ALLOCATION_H
#define LRCC_REGALLOC_ALLOCATION_H

#include "regalloc/regalloc.h"

/* The positions from `from` up to but not including `to`. */
typedef struct Range {
    uint32_t from, to;
    uint32_t block; /* the index of the block that it starts in */
    struct Range *next;
} Range;

/* One register operand of one instruction. 0 is none. */
typedef uint32_t Operand;

static inline Operand operand_at(uint32_t inst, uint32_t field) {
    return MACHINE_OPERAND_COUNT * inst + field + 1;
}

static inline uint32_t operand_inst(Operand operand) {
    return (operand - 1) / MACHINE_OPERAND_COUNT;
}

static inline uint32_t operand_field(Operand operand) {
    return (operand - 1) % MACHINE_OPERAND_COUNT;
}

/* Some registers of one bank. */
typedef uint32_t BankSet;
_Static_assert(BANK_SIZE == 8 * sizeof(BankSet), "a bank is one word");

static inline uint32_t bank_of(Register physical) {
    return (physical - FIRST_PHYSICAL) / BANK_SIZE;
}

static inline BankSet bank_bit(Register physical) {
    return (BankSet)1 << physical % BANK_SIZE;
}

static inline BankSet bank_part(RegisterSet set, uint32_t bank) {
    return (BankSet)(set >> bank * BANK_SIZE);
}

static inline uint32_t bank_of_class(const MachineFunction *function, RegisterClass class) {
    uint32_t bank = 0;
    for (RegisterSet set = function->allocatable[class]; set >> BANK_SIZE; set >>= BANK_SIZE)
        bank++;
    return bank;
}

/* Where one virtual register is live. Its holes are free for others. */
typedef struct Interval {
    Range *ranges; /* in order; NULL if the register is not used */
    float weight;  /* how often its operands run */
    Operand first_operand;
    Register hints[2];      /* what it is copied from and to */
    Register location;      /* a physical register or a spill slot */
    uint32_t exposed_count; /* of blocks that read it before they write it */
} Interval;

/* An instruction to put ahead of the one at `index`. */
typedef struct Insertion {
    uint32_t index;
    bool is_early; /* finishes the previous instruction's work, so precedes the others here */
    MachineInst inst;
} Insertion;

typedef struct Allocation {
    MachineFunction *function;
    Arena *arena;
    uint32_t bank_count;
    Interval *intervals;        /* by virtual register */
    Operand *next_operand;      /* by operand: the same register's next one */
    BankSet *fixed[MOST_BANKS]; /* by position: what the instructions themselves occupy */
    uint8_t *scratch; /* by operand: the register that holds a spilled value there, if any */
    VECTOR(Insertion) insertions;

    /* The scan does without these. split/ sets them. */
    bool needs_exact_intervals;  /* else one may cover more than it needs */
    float *spill_costs;          /* by virtual register */
    BankSet *hinted[MOST_BANKS]; /* by position: what the intervals' hints will ask for */
} Allocation;

_Static_assert(FIRST_VIRTUAL - 1 <= UINT8_MAX, "`scratch` holds every physical register");

static inline bool is_virtual(Register reg) {
    return reg >= FIRST_VIRTUAL;
}

static inline Interval *interval_of(const Allocation *allocation, Register reg) {
    return &allocation->intervals[reg - FIRST_VIRTUAL];
}

/* The operand that a rematerializable instruction writes. */
static inline uint32_t written_field(const MachineInst *inst) {
    uint32_t field = 0;
    while (!(inst->roles[field] & ROLE_WRITE))
        field++;
    return field;
}

static inline uint32_t block_position(const MachineFunction *function, uint32_t index) {
    return 2 * function->block_starts[index];
}

static inline uint32_t interval_length(const Interval *interval) {
    uint32_t length = 0;
    for (const Range *range = interval->ranges; range; range = range->next)
        length += range->to - range->from;
    return length;
}

/* What keeping the interval in a register gains for each position that it occupies. */
static inline float interval_density(const Interval *interval) {
    return interval->weight / (float)interval_length(interval);
}

/* Whether this operand could name the spill slot of its register. A narrower write could not: it
 * would leave stale bytes where a register gets zeros.
 */
static inline bool may_be_in_memory(const MachineFunction *function, const MachineInst *inst,
                                    uint32_t field) {
    uint8_t role = inst->roles[field];
    return (role & ROLE_MEMORY) &&
           (!(role & ROLE_WRITE) || inst->form == MACHINE_COPY ||
            inst->width >= regalloc_register(function, inst->registers[field])->size);
}

void build_intervals(Allocation *allocation);
bool intervals_overlap(const Range *a, const Range *b);

/* Those of `wanted` that are free at every position in the ranges. */
BankSet regalloc_free_over(const BankSet *occupied, const Range *range, BankSet wanted);

void scan_intervals(Allocation *allocation);
void answer_probes(const Allocation *allocation);
void rewrite_operands(Allocation *allocation);

void insert_inst(Allocation *allocation, uint32_t index, bool is_early, MachineInst inst);
void apply_insertions(Allocation *allocation);

/* What the checker must be told before allocation changes the code. */
typedef struct Original {
    const MachineInst *insts;
    const uint32_t *block_starts;
    VECTOR(Register) undefined; /* read on some path before anything writes them */
} Original;

void check_register_classes(const MachineFunction *function);
Original remember_original(const Allocation *allocation);
void check_allocation(const Allocation *allocation, const Original *original);

#endif
