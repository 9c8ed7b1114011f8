/* Part of arm64.h: the instructions that vectors and intrinsics need, most of them NEON's.
 *
 * A code is a row of instructions.def with an arrangement, as in `sqadd v0.8h, v1.8h, v2.8h`, which
 * the IR spells "SQADD_8H". The row's operands drive the verifier, the selector, the printer and
 * the encoder.
 */
#ifndef LRCC_TARGET_ARM64_INSTRUCTIONS_H
#define LRCC_TARGET_ARM64_INSTRUCTIONS_H

#include "target/target.h"

typedef enum NeonRowId {
    NEON_NO_ROW,
#define ROW(name, ...) NEON_##name,
#include "target/arm64/instructions.def"
#undef ROW
    NEON_ROW_COUNT
} NeonRowId;

/* If an instruction widens or narrows, NEON_128 means its second form, for the high half. */
typedef enum NeonWidth { NEON_64, NEON_128, NEON_SCALAR, NEON_WIDTH_COUNT } NeonWidth;

typedef enum NeonOperand {
    NEON_END,

    /* A vector register. The first four are scalars, if the width is NEON_SCALAR. */
    NEON_SAME,   /* as arranged */
    NEON_FULL,   /* 128 bits of such lanes */
    NEON_LONG,   /* 128 bits of lanes twice as wide */
    NEON_NARROW, /* lanes half as wide */
    NEON_PAIRED, /* lanes twice as wide, and half as many */
    NEON_BYTES,
    NEON_LANE, /* a scalar */
    NEON_LONG_LANE,
    NEON_QUAD,

    /* One with the index of a lane. They differ in where that is encoded. */
    NEON_ELEMENT,
    NEON_INDEXED,
    NEON_SECOND_INDEXED,

    /* Consecutive ones. */
    NEON_INDEXED_LIST,
    NEON_LIST,
    NEON_TABLE,

    NEON_GENERAL, /* w or x, by the size of a lane */
    NEON_WORD,
    NEON_ADDRESS,

    /* Constants. */
    NEON_LEFT, /* a count of bits */
    NEON_RIGHT,
    NEON_START,   /* a count of lanes */
    NEON_PATTERN, /* a byte that is shifted into each lane; for 64 bits, a bit for each byte */
    NEON_ZERO,    /* from here on, they are only in the text */
    NEON_FLOAT_ZERO,
    NEON_SYSTEM, /* the register that ends the row's name */
    NEON_LANE_BITS
} NeonOperand;

/* How the size of a lane enters the opcode. */
typedef enum NeonSizing {
    NEON_BY_OPERAND, /* or not at all */
    NEON_BY_LANE,    /* the logarithm of the narrowest is in bits 22 and 23 */
    NEON_BY_PRECISION,
    NEON_BY_MEMORY, /* the logarithm is in bits 10 and 11 */
    NEON_BY_SF      /* 8 sets bit 31, and the width is no matter */
} NeonSizing;

enum {
    NEON_UPDATES = 1 << 0, /* it reads its first operand as well as writing it */
    NEON_STORES = 1 << 1,  /* it only reads that */
    NEON_RAISES = 1 << 2   /* floating-point flags */
};

enum { MOST_NEON_OPERANDS = 4, LONGEST_NEON_LIST = 4 };

typedef struct NeonRow {
    char name[18];         /* the mnemonic in capitals, then any word that tells it from others */
    uint16_t arrangements; /* four bits for each width, one for each size of lane */
    uint32_t opcode;
    uint32_t scalar_opcode; /* or 0, if that is the same with bits 28 and 30 set */
    uint8_t sizing, traits, list_length;
    uint8_t operands[MOST_NEON_OPERANDS + 1];
} NeonRow;

extern const NeonRow target_arm64_rows[NEON_ROW_COUNT];

typedef uint16_t NeonCode;
enum { NEON_ROW_BITS = 10 };
_Static_assert(NEON_ROW_COUNT <= 1 << NEON_ROW_BITS, "a code holds every row");

#define NEON_CODE(row, width, lane) \
    ((NeonCode)((row) | (4 * (width) + __builtin_ctz(lane)) << NEON_ROW_BITS))

static inline NeonRowId neon_row_id(NeonCode code) {
    return code % (1 << NEON_ROW_BITS);
}

static inline const NeonRow *neon_row(NeonCode code) {
    return &target_arm64_rows[neon_row_id(code)];
}

static inline NeonWidth neon_width(NeonCode code) {
    return (code >> NEON_ROW_BITS) / 4;
}

/* In bytes. Where an instruction widens or narrows, it is that of the source. */
static inline uint32_t neon_lane(NeonCode code) {
    return 1 << (code >> NEON_ROW_BITS) % 4;
}

static inline bool neon_exists(NeonCode code) {
    return neon_row(code)->arrangements >> (code >> NEON_ROW_BITS) & 1;
}

static inline bool neon_has(NeonCode code, NeonOperand operand) {
    return memchr(neon_row(code)->operands, operand, MOST_NEON_OPERANDS);
}

static inline bool neon_is_list(NeonOperand operand) {
    return operand >= NEON_INDEXED_LIST && operand <= NEON_TABLE;
}

static inline bool neon_is_indexed(NeonOperand operand) {
    return operand >= NEON_ELEMENT && operand <= NEON_INDEXED_LIST;
}

/* To narrow into the high half keeps the low one. */
static inline bool neon_reads_first(NeonCode code) {
    return (neon_row(code)->traits & (NEON_UPDATES | NEON_STORES)) ||
           (neon_row(code)->operands[0] == NEON_NARROW && neon_width(code) == NEON_128);
}

/* An operand of the IR_INTRINSIC. They come as in the text, but any address is first. */
typedef struct NeonInput {
    uint8_t field; /* which of the row's operands it belongs to */
    uint8_t size;  /* of its type; 0 for a constant */
    uint8_t least, most;
} NeonInput;

uint32_t target_arm64_list_inputs(NeonCode code, NeonInput inputs[MOST_INSTRUCTION_OPERANDS]);
void target_arm64_write_mnemonic(Buffer *out, NeonCode code);

#endif
