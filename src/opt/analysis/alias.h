/* Part of analysis.h: which accesses may touch the same memory. */
#ifndef LRCC_OPT_ALIAS_H
#define LRCC_OPT_ALIAS_H

#include "opt/analysis/restrict.h"

typedef struct Aliasing {
    Pass *pass;
    bool *escapes; /* by slot: its address is used for more than loading and storing */
    Restrictions restrictions;
} Aliasing;

/* The bytes that an access touches. */
typedef struct MemoryLocation {
    IrValue base;
    uint32_t alias;
    int64_t offset, size;
    const void *object;     /* the slot or symbol that they lie in, if it is known */
    const IrSymbol *symbol; /* the same, if it is no slot */
    Basis basis;
    bool is_private;    /* a slot that only this function reaches, and only by name */
    bool never_escapes; /* a slot or static object that no pointer reaches */
    bool is_constant;
} MemoryLocation;

/* Escape analysis of the function's slots. Needs FACT_FLOW. */
Aliasing alias_analyze(Pass *pass);

/* How many bytes the object of a SLOT or SYMBOL is sure to have; else 0. */
uint64_t alias_object_size(const IrInst *address);

MemoryLocation alias_location(const Aliasing *aliasing, const IrInst *access);

/* Whether they may overlap at any time: in a loop, an address differs from one iteration to the
 * next. */
bool alias_may_share_object(const MemoryLocation *a, const MemoryLocation *b);

bool alias_is_address_operand(const IrInst *inst, uint32_t operand);
bool alias_may_write(const Aliasing *aliasing, IrValue writer, const MemoryLocation *location);

/* subscripts.c */
bool alias_are_other_elements(const IrFunction *function, const MemoryLocation *a,
                              const MemoryLocation *b);

#endif
