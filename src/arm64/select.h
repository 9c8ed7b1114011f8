/* What the parts of instruction selection share. select.c explains the method. */
#ifndef LRCC_ARM64_SELECT_H
#define LRCC_ARM64_SELECT_H

#include "arm64/abi.h"
#include "arm64/private.h"

typedef struct SlotHome {
    uint32_t object; /* in the frame, or 0 until it is used */
    Register base;   /* holds its address, if it needs more alignment than the stack has */
} SlotHome;

typedef struct Chooser {
    Arm64 *arm64;
    IrFunction *function;
    MachineFunction *machine;
    ValueState *values;
    SlotHome *slots;
    RegisterSet clobbered; /* by a call */
    bool may_tail_call;

    AbiState parameters;
    uint32_t parameter_count; /* received so far */
    Register result_address;
    uint32_t save_area; /* the frame object, in a variadic function */
} Chooser;

/* A place in memory is a MachineInst that still lacks its form, its width and its first register.
 */
typedef MachineInst Place;

static inline const IrInst *ir_of(const Chooser *chooser, IrValue value) {
    return &chooser->function->insts[value];
}

static inline uint32_t width_of(const Chooser *chooser, IrValue value) {
    return ir_type_size(ir_of(chooser, value)->type);
}

/* The instruction, if it is this operation and its one user is to compute it. */
static inline const IrInst *subtree(const Chooser *chooser, IrValue value, IrOp op) {
    return ir_of(chooser, value)->op == op && chooser->values[value].is_deferred
               ? ir_of(chooser, value)
               : NULL;
}

static inline bool is_number(const Chooser *chooser, IrValue value) {
    return ir_of(chooser, value)->op == IR_CONSTANT;
}

static inline int64_t number_in(const Chooser *chooser, IrValue value) {
    return ir_of(chooser, value)->bits;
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

Register arm64_new_register(Chooser *chooser, IrType type);

/* The roles come from the form. The result is valid until the next instruction is added. */
MachineInst *arm64_add(Chooser *chooser, MachineInst inst);

/* Adds an instruction that writes `wanted`, or else a new register of this type, and gives that. */
Register arm64_produce(Chooser *chooser, IrType type, Register wanted, MachineInst inst);
Register arm64_copy(Chooser *chooser, Register target, Register source);

/* Says which physical registers the latest instruction uses without naming them. */
void arm64_constrain(Chooser *chooser, MachineConstraint constraint);

/* A register that holds the value, and must not be changed. The second gives ZR for an integer 0.
 */
Register arm64_use(Chooser *chooser, IrValue value);
Register arm64_use_or_zero(Chooser *chooser, IrValue value);

/* `target` may be a physical register. */
void arm64_move(Chooser *chooser, Register target, IrValue value);

/* Looks through the conversions that leave the low `width` bytes as they are. */
IrValue arm64_low_bytes(const Chooser *chooser, IrValue value, uint32_t width);

/* ---- select_integer.c, select_float.c, select_condition.c and select_vector.c ---- */

/* Each writes `wanted`, if there is one, only once it has read all else. */
Register arm64_compute_integer(Chooser *chooser, IrInst inst, Register wanted);
Register arm64_compute_float(Chooser *chooser, IrInst inst, Register wanted);
Register arm64_compute_comparison(Chooser *chooser, IrInst compare, Register wanted);
Register arm64_compute_select(Chooser *chooser, IrInst inst, Register wanted);
Register arm64_compute_vector(Chooser *chooser, IrInst inst, Register wanted);

/* Gives NO_REGISTER for any other call. */
Register arm64_convert_half(Chooser *chooser, const IrInst *call);

MachineInst arm64_extension(IrType type, IrType from, Register source);
MachineInst arm64_sum(Chooser *chooser, FormId form, FormId opposite, uint32_t width, IrValue a,
                      IrValue b);
MachineInst arm64_logic(Chooser *chooser, FormId form, uint32_t width, IrValue a, IrValue b);

/* The branch that is taken if the integer is not 0. */
MachineInst arm64_branch_on(Chooser *chooser, IrValue value);

/* ---- select_address.c and select_memory.c ---- */

/* For one access of `width` bytes. With 0, the place may be moved, and suits any access. */
Place arm64_place_at(Chooser *chooser, IrValue address, int32_t offset, uint32_t width);
Register arm64_address_of(Chooser *chooser, Place place, Register wanted);
Register arm64_compute_address(Chooser *chooser, IrValue leaf, Register wanted);
Register arm64_compute_thread_address(Chooser *chooser, IrValue symbol, Register wanted);
void arm64_align_large_slots(Chooser *chooser);

Register arm64_load(Chooser *chooser, IrType type, IrType in_memory, Place place, Register wanted);
void arm64_store(Chooser *chooser, Place place, uint32_t width, Register source);
Register arm64_compute_load(Chooser *chooser, IrInst load, Register wanted);
void arm64_select_store(Chooser *chooser, IrInst store);

/* Clears the bytes if `source` is NULL. */
void arm64_fill(Chooser *chooser, Place target, const Place *source, uint64_t size);
Register arm64_select_atomic(Chooser *chooser, IrInst inst);
void arm64_store_canary(Chooser *chooser);
MachineInst arm64_branch_if_smashed(Chooser *chooser, IrValue canary);

/* ---- select_call.c and asm.c ---- */

void arm64_select_entry(Chooser *chooser);
Register arm64_select_parameter(Chooser *chooser, IrValue value);
void arm64_select_va_start(Chooser *chooser, IrValue list);
Register arm64_select_alloca(Chooser *chooser, IrValue size);
bool arm64_select_tail_call(Chooser *chooser, IrValue value);
Register arm64_select_call(Chooser *chooser, IrValue value);
void arm64_select_return(Chooser *chooser, IrValue value);

/* Also defines the ASM_OUTPUTs that follow. */
void arm64_select_asm(Chooser *chooser, IrValue value);

#endif
