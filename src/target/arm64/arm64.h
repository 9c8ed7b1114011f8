/* AArch64, as both its description here and its back end know it. */
#ifndef LRCC_TARGET_ARM64_H
#define LRCC_TARGET_ARM64_H

#include "target/arm64/instructions.h"
#include "target/target.h"

extern const Target target_arm64;

/* x0 to x30 have their own numbers. The linker's stubs may change the two scratch registers. */
enum {
    ARM64_RESULT_ADDRESS = 8,
    ARM64_SCRATCH = 16,
    ARM64_SECOND_SCRATCH,
    ARM64_STATIC_CHAIN,
    ARM64_FIRST_PRESERVED,
    ARM64_FRAME_POINTER = 29,
    ARM64_LINK,
    ARM64_STACK_POINTER,
    ARM64_V0,
    ARM64_REGISTER_COUNT = 64
};

#define ARM64_BITS(from, to) ((UINT64_MAX >> (63 - (to))) & (UINT64_MAX << (from)))
#define ARM64_GENERAL (ARM64_BITS(0, 15) | ARM64_BITS(ARM64_STATIC_CHAIN, 28))
#define ARM64_VECTOR ARM64_BITS(ARM64_V0, 63)
#define ARM64_PRESERVED_GENERAL ARM64_BITS(ARM64_FIRST_PRESERVED, 28)
#define ARM64_PRESERVED_VECTOR ARM64_BITS(ARM64_V0 + 8, ARM64_V0 + 15) /* only their low halves */

/* Conditions in the hardware's order, where the low bit negates. */
enum { ARM64_CONDITION_COUNT = 14 };
extern const char target_arm64_conditions[ARM64_CONDITION_COUNT][3];

/* Whether `add` or `sub` can hold the number: 12 bits, perhaps shifted by 12. */
static inline bool target_arm64_is_addend(int64_t number) {
    return !(number & ~INT64_C(0xfff)) || !(number & ~INT64_C(0xfff000));
}

/* The 13 bits by which `and` holds a mask of `width` bytes, or -1 if it cannot. */
int32_t target_arm64_mask_code(uint64_t mask, uint32_t width);

#endif
