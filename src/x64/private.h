/* What the steps of the back end share. compile.c lists them. */
#ifndef LRCC_X64_PRIVATE_H
#define LRCC_X64_PRIVATE_H

#include "x64/assemble.h"
#include "x64/x64.h"

enum { STACK_ALIGNMENT = 16 };

/* Some memory in the frame. Once the frame is laid out, it is at `offset` from the frame's base. */
typedef struct FrameObject {
    uint64_t size;
    uint32_t alignment;
    const IrSlot *slot; /* gives its lifetime; NULL for the back end's own */
    bool is_incoming; /* the caller made it, and `offset` starts as its place among the arguments */
    int64_t offset;
} FrameObject;

/* Frame object 0 is where the outgoing arguments end, and so where alloca's memory starts. */
enum { OUTGOING_END = 0 };

typedef struct Frame {
    VECTOR(FrameObject) objects;
    uint64_t incoming_size, outgoing_size, outgoing_alignment;
    IrValue guard;          /* the slot of the stack protector's canary, if there is one */
    IrValue exception_word; /* the slot where landing pads leave an exception, if there is one */
    uint32_t exception_object;
    bool has_calls;
    bool shuns_red_zone; /* an asm might push something */
    bool has_pointer;    /* rbp is the base, and not allocatable; else rsp is */
    bool is_dynamic;     /* rsp moves after the prologue */

    uint32_t first_spill_object;
    uint64_t local_size;
    RegisterSet saved; /* pushed by the prologue, after any frame pointer */
    int32_t reserved;  /* then subtracted from rsp */
} Frame;

/* How a block is written out. */
typedef struct BlockPlan {
    uint32_t target; /* the block that a jump here should go to: itself, unless it is empty */
    uint32_t label;
    uint32_t next_alias; /* a list, from each target, of the blocks with symbols that lead to it */
    bool is_jumped_to;
    bool is_aligned;
    bool has_frame, makes_frame;
} BlockPlan;

typedef struct NamedRegister {
    Register reg;
    const char *name;
} NamedRegister;

/* What a FORM_ASM refers to. A constant's `reference` is its leaf. */
typedef struct SelectedAsm {
    IrValue value;
    const MachineInst *operands;
} SelectedAsm;

/* The variables that hold the parts of an aggregate on its way to or from registers. */
typedef struct Carriers {
    IrValue variables[2];
} Carriers;

/* A catching call that has been written out. */
typedef struct Landing {
    uint32_t return_label;
    uint32_t x87_result_count;
} Landing;

struct X64 {
    X64Options options;
    Arena arena; /* for one function */
    IrFunction *function;
    bool optimize; /* this function */
    MachineFunction machine;
    Frame frame;
    BlockPlan *blocks;      /* by block index */
    VECTOR(uint32_t) order; /* the indexes of the blocks that are written out */
    Assembler assembler;
    VECTOR(NamedRegister) variable_registers; /* for the listing */
    VECTOR(SelectedAsm) asms;
    VECTOR(Carriers) carriers; /* one for each of the function's last slots */
    VECTOR(Landing) landings;
    bool has_inner_labels; /* some sequence defines one */
    X64Fault fault;        /* of an asm */
    X64Fault forbidden_use;
};

/* A SWITCH with this `detail` is a jump table: its operand is an i64 index that is in range. */
enum { SWITCH_BY_TABLE = 1 };

/* A BRANCH with this `detail` is taken if the canary at its operand has changed. */
enum { BRANCH_IF_SMASHED = 1 };

static inline bool has_option(const X64 *x64, CodeOptions options) {
    return x64->function->options & options;
}

/* Gives its address. This adds a value, so it is not for use during selection. */
IrValue runtime_function(X64 *x64, ObjRuntimeFunction which);

/* A builder that inserts just after the parameters. */
IrBuilder builder_at_entry(IrFunction *function);

void add_stack_guard(X64 *x64);
void move_floats_as_integers(X64 *x64);

/* Gives its slot, which the first call makes. */
IrValue exception_word(X64 *x64);

/* Expansion leaves copies of the slot's address. This saves loads and stores going through them. */
void address_exception_word(X64 *x64);

void expand_operations(X64 *x64);
void expand_switch(IrBuilder *builder, Arena *arena, IrBlock *block);
void promote_small_objects(X64 *x64);
void select_instructions(X64 *x64);

uint32_t frame_add_object(X64 *x64, FrameObject object);
bool lay_out_frame(X64 *x64);
void report_slots(X64 *x64);
void place_prologue(X64 *x64);
void emit_prologue(X64 *x64);
void emit_epilogue(X64 *x64);

/* These assemble an operation on whole registers, whose form writes its register-or-memory field.
 */
void emit_on(X64 *x64, FormId form, Register reg, int32_t immediate);
void emit_between(X64 *x64, FormId form, Register target, Register source);

bool prologue_probes(const X64 *x64);
void emit_probing_prologue(X64 *x64, int64_t depth);
void emit_probing_loop(X64 *x64);

/* Tells the unwinder that the code from here on runs with the frame, or without it. */
void describe_frame(X64 *x64, bool has_frame);

void lay_out_blocks(X64 *x64);
bool is_copied_into_predecessors(const X64 *x64, uint32_t block);
void emit_function(X64 *x64);
void emit_asm(X64 *x64, uint32_t index);
void emit_tls_lookup(X64 *x64, const MachineInst *lookup);
void emit_return_label(X64 *x64, const MachineInst *call);
void emit_landing_pads(X64 *x64);
void name_frame_object(const X64 *x64, MachineInst *inst, uint32_t object);

static inline MachineInst *block_begin(const X64 *x64, uint32_t block) {
    return x64->machine.insts.items + x64->machine.block_starts[block];
}

static inline MachineInst *block_terminator(const X64 *x64, uint32_t block) {
    return block_begin(x64, block + 1) - 1;
}

static inline uint32_t block_successor(const X64 *x64, uint32_t block, uint32_t successor) {
    return ir_successor(x64->function->layout.items[block], successor)->index;
}

static inline bool is_idle_copy(const MachineInst *inst) {
    return inst->form == FORM_COPY && inst->registers[0] == inst->registers[1];
}

#endif
