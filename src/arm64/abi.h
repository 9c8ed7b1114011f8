/* Where arguments and results travel (AAPCS64, 6.8). */
#ifndef LRCC_ARM64_ABI_H
#define LRCC_ARM64_ABI_H

#include "arm64/forms.h"

enum { ARGUMENT_REGISTER_COUNT = 8 }; /* of each class */

/* The fields of a va_list. Each offset is negative while there are saved registers below its top.
 */
enum {
    VA_STACK = 0,
    VA_INTEGER_TOP = 8,
    VA_FLOAT_TOP = 16,
    VA_INTEGER_OFFSET = 24,
    VA_FLOAT_OFFSET = 28
};

/* A value takes consecutive registers, or else a place on the stack. */
typedef struct Placement {
    Register first; /* or NO_REGISTER */
    uint32_t count;
    uint32_t part_size; /* that each carries; the last may have fewer */
    bool is_float;
    bool is_indirect; /* what travels is the address of a copy */
    bool is_aligned;  /* to 16 bytes, and so to an even register */
    uint64_t size, stack_offset;
} Placement;

Placement arm64_place_result(IrPassing result);
Placement arm64_place_argument(AbiState *state, IrPassing argument);

static inline uint32_t part_size(const Placement *placement, uint32_t index) {
    return (uint32_t)MIN(placement->part_size,
                         placement->size - (uint64_t)index * placement->part_size);
}

/* The same, for src/backend. */
extern const CallingConvention arm64_convention;

#endif
