/* Part of analysis.h: neighbouring accesses that could be done as one.
 *
 * A region is a stretch of one block whose only effects are plain stores. Within it, accesses may
 * change places unless they touch the same bytes. A group of them is always done where its last
 * member stood, so accesses only ever move down.
 */
#ifndef LRCC_OPT_REGIONS_H
#define LRCC_OPT_REGIONS_H

#include "opt/analysis/alias.h"

/* Loads, or stores, from one base. */
typedef struct AccessGroup {
    const IrValue *members;
    uint32_t count;
    IrValue last; /* of them to run */
    IrValue base;
    int32_t offset;
    uint32_t size; /* from the lowest byte to the highest */
} AccessGroup;

typedef struct Region {
    Pass *pass;
    IrFunction *function;
    IrBlock *block;
    VECTOR(IrValue) stores; /* of scalars; neighbours in memory are neighbours here */

    /* By value, for the first `value_count`. */
    uint32_t value_count;
    uint32_t *positions;
    const AccessGroup **planned; /* the group that a store is about to join */

    uint32_t first_position, next_position;
    Aliasing aliasing; /* these two are worked out when first needed */
    uint32_t *use_counts;
} Region;

/* ---- addresses.c ---- */

enum { MOST_ADDRESS_TERMS = 4 };

typedef struct AddressTerm {
    IrValue value;
    IrType extension; /* void for a value of 64 bits */
    uint64_t scale;
} AddressTerm;

typedef struct AddressSum {
    AddressTerm terms[MOST_ADDRESS_TERMS];
    uint32_t count;
    bool is_pointer_step;
    uint64_t constant;
} AddressSum;

/* Of a LOAD or STORE. */
void address_as_sum(const IrFunction *function, const IrInst *access, AddressSum *sum);

/* Fails unless the terms are the same, and the distance fits an access's offset. */
bool address_distance(const AddressSum *from, const AddressSum *to, int64_t *distance);

/* ---- regions.c ---- */

/* Visits each region that stores to neighbouring addresses, once its accesses such as a[i] and
 * a[i + 1] have been given one base. Needs FACT_PREHEADERS, and leaves dead code. This and `visit`
 * say whether they changed anything.
 */
bool regions_visit(Pass *pass, bool (*visit)(Region *region));

/* Not of a value that the pass has added. */
static inline bool region_contains(const Region *region, IrValue value) {
    return value < region->value_count && region->positions[value] >= region->first_position;
}

uint32_t *region_use_counts(Region *region);

/* Whether the second access starts where the first ends. */
bool accesses_are_adjacent(const IrFunction *function, IrValue first, IrValue second);

/* The members must be in the region. */
AccessGroup region_group(const Region *region, const IrValue *members, uint32_t count);

/* Notes that these stores will become one, or that they will not after all. */
void region_plan(Region *region, const AccessGroup *stores, bool is_planned);

/* Whether each member can wait for the last, as planned stores wait for theirs. */
bool region_can_combine(Region *region, const AccessGroup *group);

/* The last becomes one store of the value, and the others go. */
void region_combine_stores(Region *region, const AccessGroup *stores, IrType type, IrValue value);

/* ---- store_forwarding.c ---- */

/* What one wide load for the group may lose by waiting for narrow stores, in instructions. */
uint32_t forwarding_risk(Region *region, const AccessGroup *loads);

#endif
