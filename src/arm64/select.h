/* What the parts of instruction selection share. select.c explains the method. */
#ifndef LRCC_ARM64_SELECT_H
#define LRCC_ARM64_SELECT_H

#include "arm64/abi.h"
#include "arm64/private.h"

/* The list of vectors that an instruction has read from fixed registers. It may still be there. */
typedef struct HeldList {
    IrValue values[LONGEST_NEON_LIST];
    const IrBlock *block;
    uint32_t constraint_count; /* just after the instruction */
} HeldList;

typedef struct Selector {
    Arm64 *arm64;
    IrFunction *function;
    MachineFunction *machine;
    ValueState *values;
    SlotState *slots;
    RegisterSet clobbered; /* by a call */
    bool may_tail_call;
    Map pool;                         /* finds a constant's item by its bits */
    VECTOR(uint32_t) argument_copies; /* frame objects, which all calls share */

    AbiState parameters;
    uint32_t parameter_count; /* received so far */
    Register result_address;
    uint32_t save_area; /* the frame object, in a variadic function */

    /* For the instructions that take a list of registers. */
    Register *groups; /* by value, or NULL: where a list that starts with it goes */
    uint32_t list_count;
    Register loaded[LONGEST_NEON_LIST]; /* by the latest */
    HeldList held;
} Selector;

/* A place in memory is a MachineInst that still lacks its form, its width and its first register.
 */
typedef MachineInst Place;

static inline const IrInst *ir_of(const Selector *selector, IrValue value) {
    return &selector->function->insts[value];
}

static inline uint32_t width_of(const Selector *selector, IrValue value) {
    return ir_type_size(ir_of(selector, value)->type);
}

/* The instruction, if it is this operation and its one user is to compute it. */
static inline const IrInst *subtree(const Selector *selector, IrValue value, IrOp op) {
    return ir_of(selector, value)->op == op && selector->values[value].is_deferred
               ? ir_of(selector, value)
               : NULL;
}

static inline bool is_number(const Selector *selector, IrValue value) {
    return ir_of(selector, value)->op == IR_CONSTANT;
}

static inline int64_t number_in(const Selector *selector, IrValue value) {
    return ir_of(selector, value)->bits;
}

static inline bool is_signed_type(IrType type) {
    return type == IR_S8 || type == IR_S16 || type == IR_S32;
}

/* A shift by a constant that its user is to compute, or NULL. */
static inline const IrInst *constant_shift(const Selector *selector, IrValue value) {
    const IrInst *inst = ir_of(selector, value);
    return ir_has_trait(inst, IR_SHIFTS) && inst->op != IR_ROL &&
                   selector->values[value].is_deferred && is_number(selector, inst->b)
               ? inst
               : NULL;
}

static inline int32_t shift_count(const Selector *selector, const IrInst *shift) {
    return (int32_t)(number_in(selector, shift->b) & (8 * ir_type_size(shift->type) - 1));
}

static inline Shift shift_kind(IrOp op) {
    return op == IR_SHL   ? SHIFT_LSL
           : op == IR_SHR ? SHIFT_LSR
           : op == IR_SAR ? SHIFT_ASR
                          : SHIFT_ROR;
}

/* Whether a product may be fused with the sum that uses it (C17 6.5p8). */
static inline bool arm64_may_contract(const Selector *selector) {
    return selector->arm64->optimize && !(selector->function->options & CODE_NO_CONTRACTION);
}

static inline MachineInst operation(FormId form, uint32_t width, Register n, Register m) {
    return (MachineInst){.form = form, .width = width, .registers = {ZR, n, m}};
}

static inline MachineInst with_immediate(FormId form, uint32_t width, Register n, int64_t number) {
    return (MachineInst){
        .form = form, .width = width, .registers = {ZR, n}, .immediate = (int32_t)number};
}

static inline Place at_register(Register base, int64_t offset) {
    return (Place){.registers = {ZR, base}, .displacement = (int32_t)offset};
}

static inline Place at_object(uint32_t object, int64_t offset) {
    return (Place){.mode = MODE_FRAME, .reference = object, .displacement = (int32_t)offset};
}

static inline Place moved(Place place, int64_t distance) {
    place.displacement += (int32_t)distance;
    return place;
}

/* ---- select.c: values and instructions ---- */

Register arm64_new_register(Selector *selector, IrType type);

/* The roles come from the form. The result is valid until the next instruction is added. */
MachineInst *arm64_add(Selector *selector, MachineInst inst);

/* Adds an instruction that writes `wanted`, or else a new register of this type, and gives that. */
Register arm64_produce(Selector *selector, IrType type, Register wanted, MachineInst inst);
Register arm64_copy(Selector *selector, Register target, Register source);

/* Says which physical registers the latest instruction uses without naming them. */
void arm64_constrain(Selector *selector, MachineConstraint constraint);

/* A register that holds the value, and must not be changed. The second gives ZR for an integer 0.
 */
Register arm64_use(Selector *selector, IrValue value);
Register arm64_use_or_zero(Selector *selector, IrValue value);

/* Tells variable tracking that the latest instructions have left the value in `reg`. Gives that. */
Register arm64_tracked(Selector *selector, IrValue value, Register reg);

/* `target` may be a physical register. */
void arm64_move(Selector *selector, Register target, IrValue value);

/* Looks through the conversions that leave the low `width` bytes as they are. */
static inline IrValue arm64_low_bytes(const Selector *selector, IrValue value, uint32_t width) {
    return backend_low_bytes(selector->function, selector->values, value, width);
}

/* ---- select_integer.c, select_float.c, select_condition.c and select_vector.c ---- */

/* Each writes `wanted`, if there is one, only once it has read all else. */
Register arm64_compute_integer(Selector *selector, IrInst inst, Register wanted);
Register arm64_compute_float(Selector *selector, IrInst inst, Register wanted);
Register arm64_compute_comparison(Selector *selector, IrInst compare, Register wanted);
Register arm64_compute_select(Selector *selector, IrInst inst, Register wanted);
Register arm64_compute_vector(Selector *selector, IrInst inst, Register wanted);

/* Gives NO_REGISTER unless an instruction or two can do the callee's work. */
Register arm64_replace_call(Selector *selector, const IrInst *call);

/* For AND, OR, EXTEND, and shifts. */
MachineInst arm64_work_on_bits(Selector *selector, const IrInst *inst);

MachineInst arm64_extension(IrType type, IrType from, Register source);
bool arm64_folds_into_sum(const Selector *selector, IrValue value); /* as its second operand */
MachineInst arm64_sum(Selector *selector, FormId form, FormId opposite, uint32_t width, IrValue a,
                      IrValue b);
MachineInst arm64_logic(Selector *selector, FormId form, uint32_t width, IrValue a, IrValue b);

/* The flags are then such that the result holds if `condition` would after the comparison. */
Condition arm64_add_comparison(Selector *selector, MachineInst compare, Condition condition);

/* Whether the value is deferred, and is a comparison or some that && and || join. */
bool arm64_is_test(const Selector *selector, IrValue value);
bool arm64_is_chain(const Selector *selector, const IrInst *inst);

/* Sets the flags. The result holds if the integer is not 0. */
Condition arm64_condition_of(Selector *selector, IrValue value);

/* The branch that is taken if the integer is not 0. */
MachineInst arm64_branch_on(Selector *selector, IrValue value);

/* ---- select_intrinsic.c: any instruction of target/arm64/instructions.h ---- */

Register arm64_select_intrinsic(Selector *selector, IrValue value, Register wanted);
MachineInst arm64_neon(NeonCode code, Register n, Register m);

static inline MachineInst on_lanes(NeonRowId row, uint32_t lane, Register n, Register m) {
    return arm64_neon(NEON_CODE(row, NEON_128, lane), n, m);
}

/* For an instruction that reads its first operand. If it writes that too, it will get a copy. */
static inline MachineInst updating(Register old, MachineInst inst) {
    inst.registers[0] = old;
    return inst;
}

/* Adds an instruction that gives a vector. */
Register arm64_finish(Selector *selector, MachineInst inst, Register wanted);

static inline Register arm64_step(Selector *selector, MachineInst inst) {
    return arm64_finish(selector, inst, NO_REGISTER);
}

/* `b` is IR_NONE if there is one operand. */
MachineInst arm64_on_values(Selector *selector, NeonRowId row, uint32_t lane, IrValue a, IrValue b);

/* The vector whose high half is the low half of this subtree, or IR_NONE. */
IrValue arm64_high_half_of(const Selector *selector, IrValue value);

/* ---- select_shuffle.c ---- */

/* The optimizer may have hoisted a constant, as a copy. */
static inline IrValue uncopied(const Selector *selector, IrValue value) {
    while (ir_of(selector, value)->op == IR_COPY)
        value = ir_of(selector, value)->a;
    return value;
}

static inline bool is_filled_with(const Selector *selector, IrValue vector, uint64_t word) {
    uint64_t bits;
    return ir_is_uniform(selector->function, uncopied(selector, vector), IR_I64, &bits) &&
           bits == word;
}

typedef struct Lane {
    Register reg;
    int32_t index;
} Lane;

/* Whether the scalar is in a vector register. If so, this uses it. */
bool arm64_is_lane(Selector *selector, IrValue scalar, uint32_t lane, Lane *found);

MachineInst arm64_vector_constant(Selector *selector, const uint8_t *bytes);
MachineInst arm64_shuffle(Selector *selector, const IrInst *inst);
MachineInst arm64_splat(Selector *selector, const IrInst *inst);
MachineInst arm64_insertion(Selector *selector, const IrInst *inst);
Register arm64_extract(Selector *selector, const IrInst *inst, Register wanted);
Register arm64_widen(Selector *selector, IrValue scalar, Register wanted);

/* Says whether it is a store of a vector's lane, which it has then selected. */
bool arm64_store_lane(Selector *selector, const IrInst *store);

/* ---- select_address.c and select_memory.c ---- */

/* For one access of `width` bytes. With 0, the place may be moved, and suits any access. */
Place arm64_place_at(Selector *selector, IrValue address, int32_t offset, uint32_t width);
Register arm64_address_of(Selector *selector, Place place, Register wanted);
Register arm64_compute_address(Selector *selector, IrValue leaf, Register wanted);
Register arm64_compute_thread_address(Selector *selector, IrValue symbol, Register wanted);
void arm64_align_large_slots(Selector *selector);

void arm64_store_canary(Selector *selector);
MachineInst arm64_branch_if_smashed(Selector *selector, IrValue canary);

Register arm64_load(Selector *selector, IrType type, IrType in_memory, Place place,
                    Register wanted);
void arm64_store(Selector *selector, Place place, uint32_t width, Register source);
Register arm64_compute_load(Selector *selector, IrInst load, Register wanted);
Register arm64_select_atomic(Selector *selector, IrInst inst);
void arm64_select_store(Selector *selector, IrInst store);

/* Clears the bytes if `source` is NULL. */
void arm64_fill(Selector *selector, Place target, const Place *source, uint64_t size);

/* ---- select_call.c and asm.c ---- */

/* Those that give the register of a result. */
Register arm64_select_parameter(Selector *selector, IrValue value);
Register arm64_select_return_address(Selector *selector, IrValue frame);
Register arm64_select_alloca(Selector *selector, IrValue size);
Register arm64_select_call(Selector *selector, IrValue value);

/* Says whether the call could be one. */
bool arm64_select_tail_call(Selector *selector, IrValue value);

void arm64_select_entry(Selector *selector);
void arm64_select_va_start(Selector *selector, IrValue list);
void arm64_select_return(Selector *selector, IrValue value);

/* Also defines the ASM_OUTPUTs that follow. */
void arm64_select_asm(Selector *selector, IrValue value);

#endif
