/* Part of analysis.h: what a call may do to its caller's memory. */
#ifndef LRCC_OPT_EFFECTS_H
#define LRCC_OPT_EFFECTS_H

#include "opt/analysis/alias.h"

/* A set of the types of accesses. By alias class: bit 0 for one that is to no member, and the
 * others for members, by a hash of the offset.
 */
typedef struct TypeSet {
    uint32_t members[IR_ALIAS_ATOMIC];
} TypeSet;

/* What a function may have done by the time it returns. Zeroed, it may have done anything. */
typedef struct Effects {
    bool is_known;
    uint32_t call_flags; /* IR_CALL_NO_READS and IR_CALL_NO_WRITES, where they hold */
    TypeSet through_pointers;
    TypeSet by_name;  /* in objects that a pointer may reach too */
    uint64_t objects; /* that it writes by name, by a hash of the symbol */
} Effects;

/* Of the function at hand, whose blocks must all be reachable. */
Effects effects_of_body(Pass *pass);

/* For a location that is not private. */
bool effects_may_write(const Pass *pass, const IrInst *call, const MemoryLocation *location);

#endif
