/* What the steps of the back end share. compile.c lists them. */
#ifndef LRCC_X64_BACKEND_H
#define LRCC_X64_BACKEND_H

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
    uint64_t outgoing_size, outgoing_alignment;
    const IrSlot *guard; /* the stack protector's, which goes above the others */
    bool has_calls;
    bool shuns_red_zone; /* an asm might push something */
    bool has_pointer;    /* rbp is the base, and not allocatable; else rsp is */
    bool is_dynamic;     /* rsp moves after the prologue */

    uint32_t first_spill_object;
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
    X64Fault fault;
};

/* A SWITCH with this `detail` is a jump table: its operand is an i64 index that is in range. */
enum { SWITCH_BY_TABLE = 1 };

void add_stack_guard(X64 *x64);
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

/* Tells the unwinder that the code from here on runs with the frame, or without it. */
void describe_frame(X64 *x64, bool has_frame);

void lay_out_blocks(X64 *x64);
bool is_copied_into_predecessors(const X64 *x64, uint32_t block);
void emit_function(X64 *x64);
void emit_asm(X64 *x64, uint32_t index);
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
