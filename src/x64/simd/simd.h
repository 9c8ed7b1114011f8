/* The instructions of src/target/x64/instructions.def, from selection to bytes.
 *
 *   select.c     selects one, for an IR_INTRINSIC or for any other part of the selector.
 *   vector.c     finds vectors in memory, makes constants, and widens and narrows vectors.
 *   mask.c       keeps AVX-512's masks, which are integers in the IR, in their own registers.
 *   carry.c      chains additions through the carry flag.
 *   registers.c  lets the allocator use xmm16 to xmm31.
 *   decode.c     takes a MachineInst apart, for encode.c and print.c.
 *
 * All are one form, FORM_SIMD, whose `immediate` holds the code.
 */
#ifndef LRCC_X64_SIMD_H
#define LRCC_X64_SIMD_H

#include "x64/select.h"

/* An instruction on IR values, as instructions.h orders them. */
typedef struct SimdOperation {
    X64Code code;
    IrType type; /* of the result */
    IrValue operands[X64_MOST_OPERANDS];
    int32_t immediate; /* if its operand is IR_NONE */
    IrValue source;    /* what an error is reported at */
} SimdOperation;

static inline bool has_features(const Selector *selector, CpuFeatures features) {
    return !(features & ~selector->function->features);
}

/* Folds a load, commutes, and copies what the instruction would overwrite. `wanted` is as for
 * take_value. Gives NO_REGISTER if there is no result.
 */
Register compute_simd(Selector *selector, SimdOperation operation, Register wanted);

/* The bare instruction, with each register in its field. One that is not needed is NO_REGISTER.
 * Without VEX there is no `vvvv`, and the result replaces the first source.
 */
MachineInst *add_simd(Selector *selector, X64Code code, Register reg, Register vvvv, RmOperand rm,
                      uint8_t immediate);

/* ---- For the rest of the selector ---- */

/* An intrinsic, a vector constant, or one of the few operations on vectors that are left. */
Register compute_vector_operation(Selector *selector, IrValue value, Register wanted);

Register use_vector_constant(Selector *selector, IrValue value);

/* Whether the result of an operation on vectors is already in its operand's register. */
bool is_vector_alias(const Selector *selector, const IrInst *inst);

/* Whether the value is a deferred intrinsic that gives a condition. The second sets the flags. */
bool is_simd_condition(const Selector *selector, IrValue value);
Condition select_simd_condition(Selector *selector, IrValue value);

/* Stores a deferred piece of a vector with the instruction that extracts it, if there is one. */
bool store_extracted(Selector *selector, RmOperand target, uint32_t size, IrValue value);

/* For DeferralRules. */
bool is_intrinsic_root(void *context, IrValue value);

/* A mask register that holds the integer, and must not be changed. */
Register use_mask(Selector *selector, IrValue value);

/* For an operand of an asm that is in a mask register or one of MMX's. */
void copy_to_second_bank(Selector *selector, Register physical, Register source);
void copy_from_second_bank(Selector *selector, IrValue target, Register physical);

/* Removes the moves of masks and carries to general registers that nothing went on to read. */
void remove_unread_moves(Selector *selector);

#endif
