/* Part of analysis.h: which addresses are based on which `restrict` parameters. */
#ifndef LRCC_OPT_RESTRICT_H
#define LRCC_OPT_RESTRICT_H

#include "opt/edit.h"

/* A set of parameters, and of other places that an address can come from. */
typedef uint32_t Origins;

typedef struct Restrictions {
    Origins *origins; /* by value, for the first `count`; NULL if nothing is known */
    uint32_t count;
    Origins escaped; /* those used for more than accesses, steps and comparisons */
} Restrictions;

/* An address is based on one of `surely`, if that has any, and on none of `never`. */
typedef struct Basis {
    Origins surely, never;
} Basis;

/* Before SSA form: takes `restrict` from a parameter that may be pointed elsewhere. What is reached
 * by its new value is still based on it, which no later pass could tell.
 */
void restrict_drop_reassigned(IrFunction *function);

/* Needs FACT_FLOW. */
Restrictions restrict_analyze(Pass *pass);

Basis restrict_basis(const IrFunction *function, const Restrictions *known, IrValue address);

/* Whether two accesses, of which one writes, lie in different objects. */
bool restrict_keeps_apart(Basis a, Basis b);

#endif
