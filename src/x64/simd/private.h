/* What the files of this folder share. simd.h lists them. */
#ifndef LRCC_X64_SIMD_PRIVATE_H
#define LRCC_X64_SIMD_PRIVATE_H

#include "x64/simd/simd.h"

/* ---- How a MachineInst holds one ---- */

/* With X64_ROUND, these bits of a machine instruction's code hold the rounding mode. */
enum { ROUNDING_SHIFT = 18 };

static inline X64Code simd_code(const MachineInst *inst) {
    return (uint32_t)inst->immediate >> 8;
}

static inline bool has_trait(X64Code code, uint32_t traits) {
    return x64_instruction(code)->traits & traits;
}

/* Of an FMA: 0 for 132, 1 for 213 and 2 for 231. */
static inline uint32_t fused_row(X64Code code) {
    return (x64_instruction(code)->opcode >> 4 & 15) - 9;
}

/* For an operand that the encoding names. Where there is a fifth register, memory has no index. */
static inline int field_of(X64Code code, X64Place place) {
    if (place == X64_AT_MASK)
        return x64_shape_has(x64_shape(code), X64_AT_VVVV) ? FIELD_INDEX : FIELD_VVVV;
    return place == X64_AT_REG                            ? FIELD_REG
           : place == X64_AT_VVVV                         ? FIELD_VVVV
           : place == X64_AT_IS4 || place == X64_AT_INDEX ? FIELD_INDEX
                                                          : FIELD_RM;
}

/* ---- decode.c ---- */

typedef struct SimdInst {
    MachineInst inst; /* with no mask or fourth source among its registers */
    X64Code code;
    const X64Instruction *row;
    const X64Shape *shape;
    X64Encoding encoding;
    X64Operand rm; /* the operand in that field */
    Register mask, is4;
    uint8_t immediate;
    bool has_new_register; /* from xmm16 on */
} SimdInst;

SimdInst decode_simd(const Assembler *assembler, const MachineInst *inst);

/* ---- select.c ---- */

SimdOperation operation_of(const Selector *selector, IrValue intrinsic);

/* For an unmasked operation whose result is an RM operand. */
void store_simd(Selector *selector, SimdOperation operation, RmOperand target);

/* ---- vector.c ---- */

/* Whether an instruction could read the value's low `size` bytes from memory. */
bool is_in_memory(const Selector *selector, IrValue value, uint32_t size, uint32_t alignment);

/* If the value only repeats a lane of this size that is in memory, that lane. Else IR_NONE. */
IrValue repeated_lane(const Selector *selector, IrValue value, uint32_t size);

/* Those bytes: in memory if it could, and else in a vector register. */
RmOperand vector_operand(Selector *selector, IrValue value, uint32_t size, uint32_t alignment);

/* ---- mask.c ---- */

Register new_mask_register(Selector *selector);

/* Moves an operation's result to a general register, and remembers where else it is. */
Register mask_as_integer(Selector *selector, const SimdOperation *operation, Register mask,
                         Register wanted);

/* ---- carry.c ---- */

Register compute_with_carry_flag(Selector *selector, IrValue value);

#endif
