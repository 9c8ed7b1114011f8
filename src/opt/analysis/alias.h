/* Part of analysis.h: which accesses may touch the same memory. */
#ifndef LRCC_OPT_ALIAS_H
#define LRCC_OPT_ALIAS_H

#include "opt/edit.h"

typedef struct Aliasing {
    Pass *pass;
    bool *escapes; /* by slot: its address is used for more than loading and storing */
} Aliasing;

/* The bytes that an access touches. */
typedef struct Extent {
    IrValue base;
    uint32_t alias;
    int64_t offset, size;
    const void *object; /* the slot or symbol that they lie in, if it is known */
    bool is_private;    /* a slot that only this function reaches, and only by name */
    bool is_unexposed;  /* no pointer reaches it */
    bool is_constant;
} Extent;

Aliasing analyze_aliasing(Pass *pass);

/* How many bytes the object of a SLOT or SYMBOL is sure to have; else 0. */
uint64_t known_size(const IrInst *address);

Extent extent_of(const Aliasing *aliasing, const IrInst *access);
bool may_overlap(const Extent *a, const Extent *b);
bool may_call_write(const Pass *pass, const IrInst *call);
bool may_write(const Aliasing *aliasing, IrValue writer, const Extent *extent);

#endif
