/* What a debugger is to know of the source: scopes, their variables, and inlined calls.
 *
 * Under -g, lowering replaces each instruction's location with a *site*: a fresh Location that
 * stands for a place in the source within one scope. Passes carry it along like any location, so
 * wherever the code ends up, its scope is still known. Include this through ir.h.
 */
#ifndef LRCC_IR_DEBUG_H
#define LRCC_IR_DEBUG_H

#include "diag/diag.h"

/* A named object, or a block's typedef. Slots are numbered from 1 here, and 0 is none. */
typedef struct IrNamedObject {
    struct IrNamedObject *next;
    const struct Symbol *source;
    const struct IrSymbol *symbol; /* if it is static */
    uint32_t slot;                 /* if it is always up to date there; for a VLA, its address is */
    const uint32_t *size_slots;    /* of the variable length arrays in its type, outermost first */
} IrNamedObject;

/* A function's body, a block that declares something, or an inlined copy of either. */
typedef struct IrScope {
    struct IrScope *parent;
    const struct Symbol *function; /* NULL for a block */
    IrNamedObject *objects;
    Location call;       /* of an inlined body */
    uint32_t depth;      /* how many inlined calls are around it */
    uint32_t first_slot; /* where inlining put the slots that `objects` name */
    void *written;       /* belongs to the object file's writer */
} IrScope;

typedef struct IrSite {
    Location location;
    IrScope *scope;
} IrSite;

/* Without -g it stays empty. */
typedef struct IrDebug {
    VECTOR(IrSite) sites; /* numbered down from the last Location */
    IrNamedObject *globals;
    VECTOR(const struct Type *) used_types; /* that the code uses, though perhaps no object has */
    const struct Types *types;
} IrDebug;

struct IrUnit;

Location ir_site_new(struct IrUnit *unit, IrSite site);

/* What a location stands for. One that is no site stands for itself, in the scope `outermost`. */
static inline IrSite ir_site(const IrDebug *debug, Location location, IrScope *outermost) {
    return ~location < debug->sites.count ? debug->sites.items[~location]
                                          : (IrSite){location, outermost};
}

/* One call that is being inlined. The caller fills in the first five fields, and zeroes the rest.
 */
typedef struct IrInlining {
    struct IrUnit *unit;
    Arena *scratch;
    IrSite call;
    IrScope *callee; /* NULL without -g */
    uint32_t first_slot;
    Map copies; /* of the callee's scopes */
    Location latest, latest_copy;
} IrInlining;

/* The location for the copy of an instruction of the callee's. */
Location ir_inlined_location(IrInlining *inlining, Location location);

#endif
