/* What the parts of instruction selection share. select.c explains the method. */
#ifndef LRCC_X64_SELECT_H
#define LRCC_X64_SELECT_H

#include "x64/abi.h"
#include "x64/private.h"

/* A register-or-memory operand. */
typedef struct RmOperand {
    uint8_t mode, scale;
    Register base, index;
    uint32_t reference;
    int32_t displacement;
} RmOperand;

_Static_assert(MODE_COUNT <= UINT8_MAX, "`mode` holds every one");

/* A parameter to be moved from the stack to its slot, once no argument register is in use. */
typedef struct LateCopy {
    IrValue slot;
    uint32_t object;
    uint64_t size;
} LateCopy;

typedef struct Selector {
    X64 *x64;
    IrFunction *function;
    MachineFunction *machine;
    ValueState *values;
    SlotState *slots;
    Map pool;          /* finds a constant's item by its bits */
    IrValue computing; /* the latest value begun */
    IrValue high_half; /* of the latest whole product, while deferrals are decided */
    uint32_t scratch_object;
    bool frame_is_private; /* no pointer into it can exist, so a call may replace it */
    bool inspects_insts;   /* to locate them or to check their registers */
    bool has_wide_vectors;

    /* The carry flag was this intrinsic, or the carry of this sum, after so many instructions. */
    IrValue carry;
    uint32_t carry_position;

    /* For simd/. */
    const IrBlock *block;
    Map vector_constants;
    Register *masks; /* by value, or NULL: the mask register that it was made in */
    bool has_unread_moves;

    AbiState parameters;
    uint32_t parameter_count; /* received so far */
    VECTOR(LateCopy) late_copies;
    int64_t alloca_alignment; /* 0 until it is needed */
    AbiPlacement result;
    Register result_address;
    uint32_t save_area; /* the frame object, in a variadic function */
} Selector;

static inline const IrInst *inst_of(const Selector *selector, IrValue value) {
    return &selector->function->insts[value];
}

static inline uint32_t size_of(const Selector *selector, IrValue value) {
    return ir_type_size(inst_of(selector, value)->type);
}

/* The instruction, if it is this operation and its one user is to compute it. */
static inline const IrInst *deferred(const Selector *selector, IrValue value, IrOp op) {
    const IrInst *inst = inst_of(selector, value);
    return inst->op == op && selector->values[value].is_deferred ? inst : NULL;
}

/* Whether the value is a constant that an instruction can hold. */
static inline bool is_immediate(const Selector *selector, IrValue value) {
    const IrInst *inst = inst_of(selector, value);
    return inst->op == IR_CONSTANT && ir_is_integer(inst->type) && fits_int32(inst->bits);
}

static inline RmOperand in_register(Register reg) {
    return (RmOperand){.mode = MODE_REGISTER, .base = reg};
}

static inline RmOperand at_address(Register base, int32_t displacement) {
    return (RmOperand){.mode = MODE_MEMORY, .base = base, .displacement = displacement};
}

static inline RmOperand in_frame(uint32_t object, int32_t displacement) {
    return (RmOperand){.mode = MODE_FRAME, .reference = object, .displacement = displacement};
}

static inline RmOperand displaced(RmOperand rm, int64_t distance) {
    rm.displacement += (int32_t)distance;
    return rm;
}

static inline bool is_float_register(const Selector *selector, Register reg) {
    return reg >= FIRST_VIRTUAL ? regalloc_register(selector->machine, reg)->class == CLASS_FLOAT
                                : reg >= XMM0;
}

/* ---- select.c: values and instructions ---- */

Register new_register(Selector *selector, IrType type);

/* The result is valid until the next instruction is added. */
MachineInst *add_inst(Selector *selector, FormId form, uint32_t width, Register reg, RmOperand rm);
void add_with_immediate(Selector *selector, FormId form, uint32_t width, RmOperand rm,
                        int64_t immediate);
void add_bare(Selector *selector, FormId form);
void add_copy(Selector *selector, Register target, Register source);
Register copy_of_physical(Selector *selector, Register physical);

/* Says which physical registers the latest instruction uses without naming them. */
void constrain(Selector *selector, RegisterSet reads, RegisterSet writes);

/* A register that holds the value, and must not be changed. */
Register use_value(Selector *selector, IrValue value);

/* A register that holds the value, and may be changed. It may be `wanted`, if one is given. */
Register take_value(Selector *selector, IrValue value, Register wanted);

/* `target` may be a physical register. */
void move_value(Selector *selector, Register target, IrValue value);

static inline Register result_register(Selector *selector, IrType type, Register wanted) {
    return wanted ? wanted : new_register(selector, type);
}

/* Looks through the conversions that leave the low `width` bytes as they are. */
IrValue low_bytes_of(const Selector *selector, IrValue value, uint32_t width);

/* ---- select_address.c: operands in memory ---- */

RmOperand memory_at(Selector *selector, IrValue address, int32_t offset);
bool is_worth_lea(const Selector *selector, const IrInst *sum);
RmOperand memory_at_sum(Selector *selector, const IrInst *sum);
bool same_address(const Selector *selector, IrValue a, IrValue b);

/* A load that can be an operand of an instruction that reads `width` bytes. */
const IrInst *foldable_load(const Selector *selector, IrValue value, uint32_t width);

/* The low `width` bytes of the value, in memory if they are there already, else in a register. */
RmOperand operand_for(Selector *selector, IrValue value, uint32_t width);
RmOperand pool_constant(Selector *selector, uint32_t size, uint64_t low_bits);
Register compute_address(Selector *selector, IrValue leaf, Register wanted);
RmOperand callee_operand(const Selector *selector, IrValue leaf);
void align_large_slots(Selector *selector);

/* ---- select_integer.c, select_float.c and select_condition.c ---- */

void load_integer(Selector *selector, Register target, IrType type, int64_t bits);
void extend_into(Selector *selector, Register target, IrType type, IrType from, RmOperand source);
int overwriting_merit(const Selector *selector, IrValue value, Register wanted);
void order_operands(const Selector *selector, IrInst *inst, Register wanted);
Register apply_binary(Selector *selector, FormId form, IrInst inst, Register wanted);
Register compute_integer(Selector *selector, IrInst inst, Register wanted);

Register compute_float(Selector *selector, IrInst inst, Register wanted);
Register compute_from_float(Selector *selector, IrInst inst, Register wanted);
RmOperand long_double_home(Selector *selector, IrValue value);
void push_long_double(Selector *selector, IrValue value);
void compute_long_double(Selector *selector, IrInst inst);

/* Sets the flags from an integer value. The condition holds if that is not 0. */
Condition select_condition(Selector *selector, IrValue value);
Register condition_as_integer(Selector *selector, Condition condition, Register wanted);
Register compute_comparison(Selector *selector, IrInst inst, Register wanted);
Register compute_select(Selector *selector, IrInst inst);

/* ---- select_wide.c: arithmetic on two words ---- */

static inline void note_carry(Selector *selector, IrValue value) {
    selector->carry = value;
    selector->carry_position = selector->machine->insts.count;
}

/* Whether the flags are as they were at the latest note_carry. */
bool carry_is_kept(const Selector *selector);

/* For an ADD or a SUB. Gives NO_REGISTER unless one operand is a carry. */
Register compute_with_carry(Selector *selector, IrInst inst);
Register select_wide_division(Selector *selector, IrInst inst);

/* ---- select_memory.c and select_call.c ---- */

Register load_from(Selector *selector, IrType type, IrType in_memory, RmOperand source,
                   Register wanted);
void store_register(Selector *selector, RmOperand target, uint32_t size, Register source);
void store_value(Selector *selector, RmOperand target, IrType in_memory, IrValue value);
void select_store(Selector *selector, IrInst store);
void copy_bytes(Selector *selector, RmOperand target, RmOperand source, uint64_t size);
void zero_bytes(Selector *selector, RmOperand target, uint64_t size);
Register select_atomic(Selector *selector, IrInst inst);

void select_entry(Selector *selector);
Register select_parameter(Selector *selector, IrValue value);
void select_va_start(Selector *selector, IrValue list);
Register select_alloca(Selector *selector, IrValue size);
bool select_tail_call(Selector *selector, IrValue value);
Register select_call(Selector *selector, IrValue value);
void select_return(Selector *selector, IrValue value);

/* ---- thread_local.c, guard.c and forbidden_registers.c ---- */

/* Without a symbol, this is the thread pointer. */
Register compute_thread_address(Selector *selector, IrValue symbol);
bool thread_address_is_call(const Selector *selector, IrValue symbol);

void select_canary_store(Selector *selector);
Condition select_canary_test(Selector *selector, IrValue canary);

/* Refuses `value` if the instructions from `start` on use registers that the options forbid. */
void check_registers(Selector *selector, uint32_t start, IrValue value);

/* ---- microsoft.c ---- */

AbiState microsoft_start(void);
AbiPlacement microsoft_place_argument(AbiState *state, IrPassing argument);

/* Takes and gives the registers that hold a call's arguments. */
RegisterSet microsoft_repeat_floats(Selector *selector, RegisterSet filled);
void microsoft_enter(Selector *selector);
RmOperand microsoft_variable_arguments(Selector *selector);

/* ---- control_flow.c ---- */

/* Marks the latest instruction, a call with these IrCallFlags, for indirect branch tracking. */
void select_tracking(Selector *selector, uint32_t call_flags);

/* ---- boundary.c: these see past the realigning of the stack ---- */

Register select_frame_address(Selector *selector);

/* Where the caller has put its arguments, from this offset on. */
RmOperand select_stack_argument(Selector *selector, uint64_t offset);

/* ---- fixed_registers.c ---- */

Register select_read_register(Selector *selector, IrInst inst);
void select_write_register(Selector *selector, IrInst inst);

/* As select_asm, in a unit that has fixed registers. */
void select_borrowing_asm(Selector *selector, IrValue value);

/* ---- select_check.c ---- */

void select_check(Selector *selector, IrValue value);

/* ---- select_asm.c ---- */

/* Also defines the ASM_OUTPUTs that follow. */
void select_asm(Selector *selector, IrValue value);

#endif
