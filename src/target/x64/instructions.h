/* Part of x64.h: the instructions that an IR_INTRINSIC can name. instructions.def lists them.
 *
 * A code is an instruction, a length and options, joined by `|`:
 *
 *   X64_PADDW | X64_256 | X64_MERGE        X64_PTEST | X64_128 | X64_IF(E)
 *
 * The length is that of the widest vector. It is X64_128, which is 0, where there is no choice.
 * The back end picks the encoding. The IR's operands are, in this order:
 *
 *   1. The address, if the result goes to memory. Else, with X64_MERGE, the vector that gives the
 *      lanes whose mask bit is 0; but not if the shape has a SAME source, which gives them, nor if
 *      the result is a mask or the row has SELECTS.
 *   2. The shape's sources. They are those of Intel's VEX or EVEX form, in Intel's order.
 *   3. The immediate, if the shape has one.
 *   4. The mask, with X64_MERGE or X64_ZERO.
 *   5. With X64_ROUND, an _MM_FROUND_ value: 4, or 8 to 11 (ROUNDS), or 8 (SUPPRESSES).
 *
 * A vector operand or result may have any type that lives in a vector register. If an operand's is
 * too small, such as an f64, the other lanes hold anything. If the result's is, they are dropped.
 * So X64_ROUNDSD can give an f64, and so can X64_PADDW, for MMX. General registers, masks and
 * immediates are i32 or i64, and an address is an i64. A mask that is a result has zeros above its
 * lanes. An immediate must be constant by the time of selection, or there is a located error.
 *
 * What reads or writes memory or the processor's state must be an IR_INTRINSIC_EFFECT. A plain load
 * needs none: the selector folds an IR_LOAD into its user.
 */
#ifndef LRCC_TARGET_X64_INSTRUCTIONS_H
#define LRCC_TARGET_X64_INSTRUCTIONS_H

#include "target/target.h"

typedef enum X64InstructionId {
    X64_NO_INSTRUCTION,
#define INSTRUCTION(name, ...) X64_##name,
#include "target/x64/instructions.def"
#undef INSTRUCTION
    X64_INSTRUCTION_COUNT
} X64InstructionId;

/* ---- Codes ---- */

typedef uint32_t X64Code;

enum {
    X64_ID_BITS = (1 << 11) - 1,
    X64_128 = 0,
    X64_256 = 1 << 11,
    X64_512 = 2 << 11,
    X64_MERGE = 1 << 13,
    X64_ZERO = 1 << 14,
    X64_ROUND = 1 << 15, /* only at X64_512, or on a single lane */
    X64_MEMORY =
        1 << 16, /* the RM operand, be it a source or the result, is given by its address */
    X64_BROADCAST =
        1 << 17, /* not for the IR: one lane in memory stands for all of the RM operand */
    X64_CONDITION_SHIFT = 24
};

_Static_assert((int)X64_INSTRUCTION_COUNT <= X64_ID_BITS, "a code holds every instruction");

/* In the hardware's numbering. B is the carry flag, and E the zero flag. */
// clang-format off
#define X64_CONDITIONS(X) \
    X(O) X(NO) X(B) X(AE) X(E) X(NE) X(BE) X(A) X(S) X(NS) X(P) X(NP) X(L) X(GE) X(LE) X(G) \
    X(FLOAT_EQUAL) X(FLOAT_UNEQUAL) /* E and NP; NE or P */
enum {
#define X(name) X64_CONDITION_##name,
    X64_CONDITIONS(X)
#undef X
    X64_CONDITION_COUNT
};
// clang-format on

/* In place of the shape's result, an i32: 1 if the flags meet the condition, and else 0. */
#define X64_IF(condition) ((X64_CONDITION_##condition + 1) << X64_CONDITION_SHIFT)

/* For 16, 32 or 64 bytes. */
static inline X64Code x64_length_code(uint32_t size) {
    return size / 32 * X64_256;
}

static inline uint32_t x64_code_length(X64Code code) {
    return 16 << (code / X64_256 % 4);
}

static inline bool x64_code_has_condition(X64Code code) {
    return code >> X64_CONDITION_SHIFT;
}

static inline uint32_t x64_code_condition(X64Code code) {
    return (code >> X64_CONDITION_SHIFT) - 1;
}

/* ---- Shapes ---- */

typedef enum X64Place {
    X64_AT_NOWHERE,
    X64_AT_REG,    /* the register field of the ModR/M byte */
    X64_AT_RM,     /* its other field: a register or memory, */
    X64_AT_RM_REG, /* only a register, */
    X64_AT_MEM,    /* or only memory, which the IR gives by its address */
    X64_AT_VVVV,   /* in VEX or EVEX. Without them, the result replaces the first source. */
    X64_AT_IS4,    /* in the immediate's high half */
    X64_AT_INDEX,  /* a vector, in the place of the address's index */
    X64_AT_SAME,   /* a source that the result replaces */
    X64_AT_XMM0,
    X64_AT_RAX,
    X64_AT_RCX,
    X64_AT_RDX,
    X64_AT_RDI,
    X64_AT_RDX_RAX, /* in two halves */
    X64_AT_CARRY,   /* the flag, which is set if the low byte is not 0 */
    X64_AT_STORED,  /* an address, where rdrand's number or rdtscp's ecx is then stored */
    X64_AT_IMMEDIATE,
    X64_AT_MASK,
    X64_AT_ROUNDING
} X64Place;

typedef enum X64Kind {
    X64_KIND_NONE,
    X64_KIND_V,  /* a vector of the code's length, */
    X64_KIND_V2, /* or a half, a quarter or an eighth of that */
    X64_KIND_V4,
    X64_KIND_V8,
    X64_KIND_X,    /* 16 bytes */
    X64_KIND_Y,    /* 32 bytes */
    X64_KIND_S,    /* lane 0 of an xmm register */
    X64_KIND_EVEN, /* as V, but only lane 0 of 16 bytes */
    X64_KIND_MM,   /* an MMX register, which only inline assembly uses */
    X64_KIND_K,    /* a mask */
    X64_KIND_G,    /* a general register: 64 bits with W1, and else 32. In memory, one element. */
    X64_KIND_E,    /* a general register of one element, */
    X64_KIND_D,    /* of 32 bits, */
    X64_KIND_Q     /* or of 64 */
} X64Kind;

static inline bool x64_kind_is_vector(X64Kind kind) {
    return kind >= X64_KIND_V && kind <= X64_KIND_EVEN;
}

typedef enum X64Immediate {
    X64_IMMEDIATE_NONE,
    X64_IMMEDIATE_BYTE,      /* -128 to 255 */
    X64_IMMEDIATE_PREDICATE, /* 0 to 7, or for floats with AVX, to 31 */
    X64_IMMEDIATE_SCALE,     /* 1, 2, 4 or 8 */
    X64_IMMEDIATE_COUNT      /* any unsigned i32, constant or not */
} X64Immediate;

typedef struct X64Operand {
    uint8_t place, kind;
} X64Operand;

enum { X64_MOST_SOURCES = 4, X64_MOST_OPERANDS = 8 };

typedef struct X64Shape {
    X64Operand result;
    uint8_t immediate;
    X64Operand sources[X64_MOST_SOURCES + 1]; /* up to one that is nowhere */
} X64Shape;

typedef enum X64ShapeId {
#define SHAPE(name, ...) X64_SHAPE_##name,
#include "target/x64/instructions/shapes.def"
#undef SHAPE
    X64_SHAPE_COUNT
} X64ShapeId;

/* ---- Rows ---- */

enum X64Traits {
    X64_TRAIT_DIGIT = 7,          /* fills the register field where no operand does */
    X64_TRAIT_LEGACY_W1 = 1 << 3, /* the W bit, in each encoding */
    X64_TRAIT_VEX_W1 = 1 << 4,
    X64_TRAIT_EVEX_W1 = 1 << 5,
    X64_TRAIT_L1 = 1 << 6,   /* VEX's length bit is part of the opcode */
    X64_TRAIT_NO_V = 1 << 7, /* on no vectors: the mnemonic has no v, and VEX needs no AVX */
    X64_TRAIT_ONLY_128 = 1 << 8,
    X64_TRAIT_FROM_256 = 1 << 9,
    X64_TRAIT_ONLY_512 = 1 << 10,
    X64_TRAIT_NO_MASK = 1 << 11,
    X64_TRAIT_SELECTS = 1 << 12,    /* the mask chooses between the sources */
    X64_TRAIT_COMMUTES = 1 << 13,   /* in its last two sources */
    X64_TRAIT_FUSES = 1 << 14,      /* one of an FMA's three rows */
    X64_TRAIT_FLOATING = 1 << 15,   /* it depends on the rounding mode, or can raise a flag */
    X64_TRAIT_ROUNDS = 1 << 16,     /* EVEX can give the rounding, */
    X64_TRAIT_SUPPRESSES = 1 << 17, /* or only suppress exceptions */
    X64_TRAIT_ALIGNED = 1 << 18,    /* memory must be aligned, even with VEX */
    X64_TRAIT_UNALIGNED = 1 << 19,  /* memory need not be, even without */
    X64_TRAIT_BY_LANE = 1 << 20,    /* EVEX scales a short displacement by one element */
    X64_TRAIT_REVERSES =
        1 << 21, /* the next row's opcode does the same with the fields exchanged */
    X64_TRAIT_NEXT_IN_LEGACY = 1 << 22, /* the next row stands in for it */
    X64_TRAIT_NEXT_IN_EVEX = 1 << 23
};

typedef enum X64Encoding { X64_LEGACY, X64_VEX, X64_EVEX, X64_UNENCODABLE } X64Encoding;

typedef struct X64Instruction {
    char name[21];
    uint8_t shape, prefix, element;
    uint8_t legacy, vex[2], evex; /* features, in instructions.c's own numbering */
    uint32_t opcode, traits;
} X64Instruction;

extern const X64Instruction x64_instructions[X64_INSTRUCTION_COUNT];
extern const X64Shape x64_shapes[X64_SHAPE_COUNT];

static inline const X64Instruction *x64_instruction(X64Code code) {
    return &x64_instructions[code & X64_ID_BITS];
}

static inline const X64Shape *x64_shape(X64Code code) {
    return &x64_shapes[x64_instruction(code)->shape];
}

bool x64_shape_has(const X64Shape *shape, X64Place place);

/* ---- Questions about a code ---- */

/* The encoding that code with these features uses. With AVX that is never the legacy one, if there
 * is another: to mix the two is slow.
 */
X64Encoding x64_encoding(CpuFeatures features, X64Code code);

static inline bool x64_has_instruction(CpuFeatures features, X64Code code) {
    return x64_encoding(features, code) != X64_UNENCODABLE;
}

/* All but a last bit, which stands for what no processor has. */
#define X64_EVERY_FEATURE (~(CpuFeatures)0 >> 1)

bool x64_has_encoding(CpuFeatures features, X64Code code, X64Encoding encoding);

/* The features that the code's oldest encoding needs. All ones if it has none. */
CpuFeatures x64_needed_features(X64Code code);

/* Lists the IR's operands, and gives their number. An address has the place X64_AT_MEM. */
uint32_t x64_list_operands(X64Code code, X64Operand operands[X64_MOST_OPERANDS]);

/* Where the IR's result is: nowhere if it is void, and a D at X64_AT_CARRY for a condition. */
X64Operand x64_result(X64Code code);

/* Without the v of AVX. */
void x64_write_mnemonic(Buffer *out, X64Code code);

/* In bytes. A vector register has at least 16. */
uint32_t x64_register_size(X64Code code, X64Kind kind);
uint32_t x64_memory_size(X64Code code, X64Kind kind);

#endif
