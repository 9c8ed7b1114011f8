/* What the allocator does only when optimizing. The scan itself is the same at every level.
 *
 *   coalesce.c     merges the two sides of a copy when they are never live together.
 *   shrink_wrap.c  keeps the preserved registers off the paths that make no calls.
 *   setjmp.c       keeps values for a call that returns twice.
 *   split.c        moves values to memory around calls and high pressure, and back after;
 *   plan.c           this places the loads and stores for one value.
 *   prepare.c      runs those, and then gives the scan better spill costs and hints.
 *   share_slots.c  after the scan, lets values that are never live together share a slot.
 */
#ifndef LRCC_REGALLOC_SPLIT_H
#define LRCC_REGALLOC_SPLIT_H

#include "regalloc/allocation.h"

/* Rewrites the code, and leaves its intervals up to date. There must be no critical edge. */
void split_before_scan(Allocation *allocation, const IrFlow *flow);

void split_share_slots(Allocation *allocation);

#endif
