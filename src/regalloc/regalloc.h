/* Register allocation by linear scan, for any machine with at most 128 registers.
 *
 * The back end writes machine instructions over as many virtual registers as it likes. It says of
 * each operand only whether it is read, written, or could be in memory, and it meets the machine's
 * demands for particular registers with copies to and from them. allocate.c tells the rest.
 */
#ifndef LRCC_REGALLOC_H
#define LRCC_REGALLOC_H

#include "ir/ir.h"

/* A physical register, a virtual one, or, once allocation is done, a spill slot. */
typedef uint32_t Register;
enum { MOST_REGISTERS = 128 };
enum {
    NO_REGISTER = 0,
    FIRST_PHYSICAL = MOST_REGISTERS,
    FIRST_VIRTUAL = FIRST_PHYSICAL + MOST_REGISTERS,
    FIRST_SPILL_SLOT = 1 << 30
};

/* Bit n stands for FIRST_PHYSICAL + n. */
typedef unsigned __int128 RegisterSet;
_Static_assert(MOST_REGISTERS <= 8 * sizeof(RegisterSet), "a set has a bit for each register");
#define REGISTER_BIT(physical) ((RegisterSet)1 << ((physical) % FIRST_PHYSICAL))

/* The registers come in banks of 32, and those of one class must all be in one bank. Classes may
 * share a bank. The allocator works on a word for each bank, so unused banks cost nothing.
 */
enum { BANK_SIZE = 32, MOST_BANKS = MOST_REGISTERS / BANK_SIZE };

/* A machine may number more classes after these two, such as one for masks. */
typedef enum RegisterClass { CLASS_INTEGER, CLASS_FLOAT, MOST_CLASSES = 4 } RegisterClass;

enum { LARGEST_REGISTER_SIZE = 64 };

static inline int regalloc_count(RegisterSet set) {
    int count = 0;
    for (; set; set &= set - 1)
        count++;
    return count;
}

typedef struct VirtualRegister {
    uint8_t class;
    uint8_t size;      /* how many bytes a spill must keep */
    bool is_in_memory; /* it is not to get a register: splitting, say, gave those to its pieces */
    Register parent;   /* the register that this one was split from, whose spill slot it shares */
} VirtualRegister;

_Static_assert(MOST_CLASSES - 1 <= UINT8_MAX && LARGEST_REGISTER_SIZE <= UINT8_MAX,
               "`class` and `size` hold every one, and so does an instruction's `width`");

enum OperandRole {
    ROLE_READ = 1 << 0,
    ROLE_WRITE = 1 << 1,
    ROLE_MEMORY = 1 << 2,    /* a spill slot will do, for one operand of the instruction */
    ROLE_RESTRICTED = 1 << 3 /* its register must be among MachineFunction.restricted */
};

enum MachineFlags {
    MACHINE_CONSTRAINED = 1 << 0, /* has the next entry in MachineFunction.constraints */
    MACHINE_CALL = 1 << 1,
    MACHINE_REMATERIALIZABLE =
        1 << 2,                      /* its register's only definition; may be repeated anywhere */
    MACHINE_INSERTED = 1 << 3,       /* by the allocator */
    MACHINE_FIRST_FREE_FLAG = 1 << 4 /* this and those above it are the back end's own */
};

/* The one form that the allocator knows: registers[0] = registers[1]. It leaves the flags alone. */
enum { MACHINE_COPY = 0, MACHINE_OPERAND_COUNT = 4 };

typedef struct MachineInst {
    uint16_t form;
    uint8_t flags;
    uint8_t width; /* of the operation, in bytes */
    uint8_t roles[MACHINE_OPERAND_COUNT];
    uint16_t mode, detail; /* these and the last four fields are the back end's own */
    Register registers[MACHINE_OPERAND_COUNT];
    uint32_t reference;
    int32_t displacement, immediate;
    Location location;
} MachineInst;

/* For static assertions: whether a field of MachineInst can hold `largest`. */
#define MACHINE_FIELD_HOLDS(field, largest) ((largest) >> 8 * sizeof((MachineInst *)0)->field == 0)

_Static_assert(MACHINE_FIELD_HOLDS(flags, MACHINE_FIRST_FREE_FLAG), "`flags` holds every one");
_Static_assert(MACHINE_FIELD_HOLDS(roles[0], ROLE_RESTRICTED), "`roles` holds every one");
_Static_assert(sizeof(MachineInst) == 24 + 5 * MACHINE_OPERAND_COUNT,
               "there is no padding, since the checker compares instructions byte by byte");

/* Physical registers that an instruction uses without naming them. */
typedef struct MachineConstraint {
    RegisterSet reads, writes;
    bool returns_twice; /* as setjmp does */
} MachineConstraint;

typedef struct ScannedInterval {
    Register reg, location;
    float weight;
    uint32_t range_count;
    const uint32_t (*ranges)[2];
} ScannedInterval;

/* Coalescing or splitting has put what one virtual register held into another. */
typedef struct Renaming {
    Register from, to;
} Renaming;

/* What the scan was given and what it decided, for showing to people. */
typedef struct ScanRecord {
    bool is_wanted;
    const MachineInst *insts;
    const uint32_t *block_starts;
    VECTOR(ScannedInterval) intervals;
    VECTOR(Renaming) renamings; /* in the order in which they were made */
} ScanRecord;

/* Asks where the contents of a virtual register are when a block starts. */
typedef struct RegisterProbe {
    uint32_t block;
    Register reg;
    Register places[2]; /* the answer: a physical register and a spill slot, or NO_REGISTER */
} RegisterProbe;

/* The code for an IR function's blocks, in layout order. Each block ends with one terminator, and
 * no physical register is live from one block to another.
 */
typedef struct MachineFunction {
    const IrFunction *ir;      /* its edges and frequencies */
    VECTOR(MachineInst) insts; /* on the heap, as are the next two */
    VECTOR(VirtualRegister) registers;
    VECTOR(MachineConstraint) constraints;
    uint32_t *block_starts;  /* by block index, and one more for the end */
    uint32_t physical_count; /* the machine's registers, allocatable or not */
    RegisterSet allocatable[MOST_CLASSES];
    RegisterSet preserved; /* by calls */
    RegisterSet restricted;
    VECTOR(RegisterProbe) probes; /* in order of block, in the arena */
    bool *is_merged; /* NULL, or by instruction: tail merging has made it serve for another too */

    /* Results. */
    RegisterSet used;
    VECTOR(uint8_t) spill_sizes; /* by spill slot, in the arena */
    ScanRecord record;
} MachineFunction;

/* Keeps only the memory of the function before. */
static inline void regalloc_start_function(MachineFunction *function, const IrFunction *ir) {
    *function =
        (MachineFunction){.ir = ir, function->insts, function->registers, function->constraints};
    function->insts.count = function->registers.count = function->constraints.count = 0;
}

static inline void regalloc_free_function(MachineFunction *function) {
    free(function->insts.items);
    free(function->registers.items);
    free(function->constraints.items);
}

static inline Register regalloc_new_register(MachineFunction *function, RegisterClass class,
                                             uint32_t size) {
    VECTOR_PUSH(NULL, function->registers, (VirtualRegister){.class = class, .size = size});
    return FIRST_VIRTUAL + function->registers.count - 1;
}

static inline void regalloc_note_renaming(MachineFunction *function, Arena *arena, Register from,
                                          Register to) {
    if (function->record.is_wanted || function->probes.count)
        VECTOR_PUSH(arena, function->record.renamings, (Renaming){from, to});
}

static inline VirtualRegister *regalloc_register(const MachineFunction *function, Register reg) {
    return &function->registers.items[reg - FIRST_VIRTUAL];
}

static inline MachineInst regalloc_copy(Register target, Register source) {
    return (MachineInst){.form = MACHINE_COPY,
                         .roles = {ROLE_WRITE | ROLE_MEMORY, ROLE_READ | ROLE_MEMORY},
                         .registers = {target, source}};
}

/* For shrink-wrapping. `has_frame` marks, by index, the blocks that need the stack frame. This
 * marks those that must then have it too: it lasts until the function returns, and all ways into a
 * join must agree.
 */
void regalloc_spread_frame(const MachineFunction *function, Arena *arena, bool *has_frame);

static inline bool regalloc_makes_frame(const IrBlock *block, const bool *has_frame) {
    return has_frame[block->index] &&
           (!block->index || !has_frame[ir_predecessor(block, 0)->index]);
}

/* How often a call would make the frame, or 1 if it is best made on entry. */
float regalloc_prologue_frequency(const MachineFunction *function, const bool *has_frame);

/* Replaces every virtual register with a physical one or a spill slot, and sets the width of each
 * copy. Copies of a place to itself remain, for the back end to skip.
 *
 * Given `flow`, it also coalesces and splits, and the function must have no critical edge. With
 * `verify`, it proves the result right or stops with an internal error.
 */
void regalloc_run(MachineFunction *function, Arena *arena, const IrFlow *flow, bool verify);

#endif
