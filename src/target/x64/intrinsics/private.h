/* What the files about x86's intrinsics share. table.def explains the table. */
#ifndef LRCC_TARGET_X64_INTRINSICS_PRIVATE_H
#define LRCC_TARGET_X64_INTRINSICS_PRIVATE_H

#include "target/x64/private.h"

enum { WIDTH_128, WIDTH_256, WIDTH_512, WIDTH_COUNT };

/* The forms that a family may have. The mask is k, and s gives the lanes that it leaves out. */
enum {
    PLAIN = 1 << 0,       /* NAME(a, b) */
    MERGE = 1 << 1,       /* mask_NAME(s, k, a, b) */
    ZERO = 1 << 2,        /* maskz_NAME(k, a, b) */
    MASK_FIRST = 1 << 3,  /* mask_NAME(k, a, b) */
    MASK_SECOND = 1 << 4, /* mask_NAME(a, k, b) */
    MASK_THIRD = 1 << 5,  /* mask2_NAME(a, b, k, c) */
    MASK_FOURTH = 1 << 6, /* mask3_NAME(a, b, c, k) */

    /* With one of these, a `~` in the name may be "_round". That adds a last parameter. */
    ROUNDS = 1 << 7,
    SAE = 1 << 8, /* it can only "suppress all exceptions" */

    MASKS = MERGE | ZERO,
    ALL = PLAIN | MASKS,
    IN_PLACE = PLAIN | MASK_SECOND | ZERO,
    COMPARES = PLAIN | MASK_FIRST
};

typedef struct Family {
    CpuFeatures needs[WIDTH_COUNT]; /* with the baseline's bits, so 0 if it lacks that width */
    uint16_t forms;
    uint16_t text_size;
} Family;

/* One intrinsic of a family. */
typedef struct Variant {
    const Family *family;
    const char *text; /* the family's names, prototype and formula, each ending with a NUL */
    PatternChoice choice;
    uint8_t width, form;
    bool rounds;
} Variant;

/* ---- table.c ---- */

/* Steps through the families, from a zeroed variant. Gives false after the last. */
bool x64_next_family(Variant *variant);

bool x64_find_variant(const char *name, Variant *variant);

/* "_mm256_" and the like; and "mask_" and the like. */
const char *x64_width_prefix(uint32_t width);
const char *x64_form_prefix(uint32_t form);

/* ---- variant.c ---- */

const Intrinsic *x64_describe_variant(Arena *arena, const char *name, const Variant *variant);

/* ---- list.c ---- */

void x64_list_intrinsics(Buffer *out);

#endif
