/* Where arguments and results travel (System V AMD64 ABI, 3.2.3). */
#ifndef LRCC_X64_ABI_H
#define LRCC_X64_ABI_H

#include "x64/forms.h"

enum { INTEGER_ARGUMENT_COUNT = 6, FLOAT_ARGUMENT_COUNT = 8, EIGHTBYTE = 8 };

/* The fields of a va_list, and the size of the area that it points into (3.5.7). */
enum {
    VA_INTEGER_OFFSET = 0,
    VA_FLOAT_OFFSET = 4,
    VA_OVERFLOW_AREA = 8,
    VA_SAVE_AREA = 16,
    SAVED_INTEGERS_SIZE = 8 * INTEGER_ARGUMENT_COUNT,
    SAVE_AREA_SIZE = SAVED_INTEGERS_SIZE + 16 * FLOAT_ARGUMENT_COUNT
};

extern const Register abi_integer_arguments[INTEGER_ARGUMENT_COUNT];

/* Some bytes of a value, and the register that carries them. */
typedef struct AbiPart {
    Register reg;
    uint32_t offset, size;
} AbiPart;

typedef struct AbiPlacement {
    enum { ABI_REGISTERS, ABI_MEMORY, ABI_X87 } kind;
    uint32_t part_count; /* for ABI_X87, how many long doubles */
    AbiPart parts[2];
    uint64_t size, alignment;
    uint64_t stack_offset; /* of an argument in memory */
} AbiPlacement;

/* A result in memory takes the first argument register, for its address. */
AbiPlacement abi_place_result(AbiState *state, IrPassing result);
AbiPlacement abi_place_argument(AbiState *state, IrPassing argument);

/* The same, for src/backend. */
extern const CallingConvention abi_convention;

#endif
