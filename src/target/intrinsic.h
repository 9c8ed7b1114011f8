/* Part of target.h: intrinsics, the functions that stand for a machine's own instructions.
 *
 * There are thousands, so no header spells them out. The machine has a table, which is searched
 * when a program uses a name that it has not declared. The checker takes the prototype from there,
 * and lowering the meaning: a short formula, which lower/intrinsic/formula.c describes.
 */
#ifndef LRCC_TARGET_INTRINSIC_H
#define LRCC_TARGET_INTRINSIC_H

#include "target/cpu.h"

typedef enum IntrinsicScalar {
    INTRINSIC_VOID,
    INTRINSIC_CHAR,
    INTRINSIC_UNSIGNED_CHAR,
    INTRINSIC_SHORT,
    INTRINSIC_UNSIGNED_SHORT,
    INTRINSIC_INT,
    INTRINSIC_UNSIGNED_INT,
    INTRINSIC_LONG_LONG,
    INTRINSIC_UNSIGNED_LONG_LONG,
    INTRINSIC_FLOAT,
    INTRINSIC_DOUBLE,
    INTRINSIC_SCALAR_COUNT
} IntrinsicScalar;

/* A scalar or a vector of them, or a pointer to either. */
typedef struct IntrinsicType {
    uint8_t scalar;
    uint8_t vector_size; /* in bytes, or 0 */
    bool is_pointer, points_to_const;
    uint8_t count;    /* if it is a struct of so many vectors, or else 0 */
    const char *name; /* of the header's typedef for all but the pointer, or NULL */
} IntrinsicType;

enum { MOST_INTRINSIC_PARTS = 4 };

/* The constants that an operand may be, if it goes into the instruction's own bytes. */
typedef struct IntrinsicImmediate {
    char name[10];
    int32_t least, most;
    uint16_t holes;   /* a bit for each number that is in the range, and yet forbidden */
    uint8_t mask;     /* of the bits that count */
    char meaning[80]; /* for a message */
} IntrinsicImmediate;

typedef struct IntrinsicParameter {
    IntrinsicType type;
    char letter;                         /* its name in the formula, or 0 */
    bool is_added;                       /* by the variant: see `added_code` */
    const IntrinsicImmediate *immediate; /* or NULL */
} IntrinsicParameter;

enum { MOST_INTRINSIC_PARAMETERS = 64 };

typedef struct Intrinsic {
    const char *name;
    const char *header; /* that declares it, without the ".h"; NULL for a builtin */
    CpuFeatures features;
    IntrinsicType result;
    IntrinsicParameter *parameters; /* a struct is there once for each of its vectors */
    uint32_t parameter_count;

    IntrinsicScalar lane; /* that the formula's operations work on, unless they name another */
    const char *formula;

    /* A variant, such as a masked one, shares the formula of the plain intrinsic. It adds these
     * bits to the code of the last instruction there, and the parameters so lettered to its
     * operands.
     */
    uint32_t added_code;
    const char *added_first, *added_last;
} Intrinsic;

/* What an IR_INTRINSIC needs to know of an instruction. */
typedef struct IntrinsicInstruction {
    uint32_t code;
    bool has_effect;
    bool raises_floating_flags;

    /* These are whole vectors, even if the instruction works on a scalar in them. */
    bool gives_vector;
    uint8_t vector_operands; /* by bit */
} IntrinsicInstruction;

typedef struct IntrinsicRules {
    /* Gives NULL if there is none so named. */
    const Intrinsic *(*find)(Arena *arena, const char *name);

    /* One that a formula names, which must exist. */
    IntrinsicInstruction (*instruction)(const char *name);

    /* What to add to an instruction's code, if its widest vector has this many bytes; or NULL. */
    uint32_t (*code_for_size)(uint32_t size);

    /* Writes a line for each: its prototype, its header, the options that it needs, its formula. */
    void (*list)(Buffer *out);
} IntrinsicRules;

static inline uint32_t intrinsic_scalar_size(IntrinsicScalar scalar) {
    static const uint8_t sizes[INTRINSIC_SCALAR_COUNT] = {0, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return sizes[scalar];
}

static inline uint32_t intrinsic_part_count(IntrinsicType type) {
    return type.count ?: 1;
}

/* As the prototype has them. */
#define INTRINSIC_EACH_PARAMETER(parameter, intrinsic)                       \
    for (const IntrinsicParameter *parameter = (intrinsic)->parameters;      \
         parameter < (intrinsic)->parameters + (intrinsic)->parameter_count; \
         parameter += intrinsic_part_count(parameter->type))

static inline bool intrinsic_allows(const IntrinsicImmediate *immediate, int64_t value) {
    bool is_hole = value >= 0 && value < 16 && (immediate->holes >> value & 1);
    return value >= immediate->least && value <= immediate->most && !is_hole;
}

/* For `list`, in intrinsic_list.c. The writer spells the types that have no name. */
typedef void IntrinsicTypeWriter(Buffer *out, IntrinsicType type);
void intrinsic_write(Buffer *out, const Intrinsic *intrinsic, const CpuRules *cpu,
                     IntrinsicTypeWriter *write_unnamed);

/* ---- Patterns, with which one row of a table serves a family (intrinsic_pattern.c) ----
 *
 * "adds_{epi8|epi16}" is either of two names, and the row's "PADDS{B|W}" then follows suit. Lists
 * in the same kind of bracket vary together, and the three kinds, {} [] and <>, independently.
 */

enum { PATTERN_BRACES, PATTERN_SQUARE, PATTERN_ANGLE, PATTERN_BRACKET_COUNT };

/* Which item of its lists each kind of bracket takes. */
typedef struct PatternChoice {
    uint8_t item[PATTERN_BRACKET_COUNT];
} PatternChoice;

/* The pattern ends at a space or a NUL, and has no list within a list. A `~` in it stands for
 * `tilde`. Lists in <> must take the item that `choice` has, and the rest of that is filled in.
 */
bool pattern_match(const char *pattern, const char *tilde, const char *name, PatternChoice *choice);

char *pattern_expand(Arena *arena, const char *pattern, PatternChoice choice);

/* Numbers the ways to choose, given how many items <> has. Gives false past the last. */
bool pattern_choice(const char *pattern, uint32_t angles, uint32_t number, PatternChoice *choice);

#endif
