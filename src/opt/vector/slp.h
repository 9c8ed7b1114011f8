/* What the steps of the straight-line vectorizer share. slp.c has the overview. */
#ifndef LRCC_OPT_VECTOR_SLP_H
#define LRCC_OPT_VECTOR_SLP_H

#include "opt/vector/plan.h"

typedef enum PackKind {
    PACK_SPLAT, /* one scalar in every lane */
    PACK_CONSTANTS,
    PACK_LOADS,  /* of one type, from one base */
    PACK_GATHER, /* any scalars, which are put in one by one */
    PACK_OPERATION
} PackKind;

/* Scalars of one type that are to be the lanes of one vector. */
typedef struct Pack {
    PackKind kind;
    uint32_t count;
    const IrValue *scalars;
    int gain; /* in instructions, at best, with its operands' */

    IrInst inst;      /* the operation, as one of the lanes has it */
    uint32_t negated; /* by bit, the lanes in which its last operand is negated first */
    struct Pack *operands[3];
} Pack;

/* Neighbouring stores, and what they store. */
typedef struct Seed {
    AccessGroup stores;
    Pack *pack;
    uint32_t position; /* of the last */
} Seed;

/* ---- slp_packs.c ---- */

typedef struct Packer {
    Region *region;
    Map packs; /* by a hash of their scalars */
    uint32_t budget;
} Packer;

Pack *slp_pack(Packer *packer, const IrValue *scalars, uint32_t count);

/* Whether these loads from one base span just the bytes of one vector, or of its start. */
bool slp_loads_fit(const AccessGroup *loads, uint32_t vector_size);

/* ---- slp_emit.c ---- */

/* A load or store that must stand where a scalar one does. */
typedef struct Anchor {
    IrValue value, before;
} Anchor;

/* Vector code that is not yet part of the function. Its values are those from `first` on. */
typedef struct Draft {
    IrBlock *block;
    IrValue first;
    VECTOR(Anchor) anchors; /* the loads, and then a store for each seed */
    uint32_t risk;          /* that the loads stall, in instructions */
} Draft;

/* For seeds with as many lanes each, whose stores are planned. Fails if vectors lack an operation.
 */
bool slp_emit(Region *region, const Seed *seeds, uint32_t count, Draft *draft);

/* ---- slp_replace.c ---- */

/* Puts the draft in place of the scalar code, if that saves at least so many instructions. */
bool slp_replace(Region *region, const Seed *seeds, uint32_t count, Draft *draft,
                 uint32_t least_gain);

#endif
