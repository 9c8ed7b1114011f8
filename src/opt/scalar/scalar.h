/* The passes that need to know nothing of loops or of other functions' bodies.
 *
 * Each says whether it changed anything. Beside it is its name on the command line.
 */
#ifndef LRCC_OPT_SCALAR_H
#define LRCC_OPT_SCALAR_H

#include "opt/analysis/analysis.h"

bool simplify(Pass *pass);                     /* simplify */
bool simplify_cfg(Pass *pass);                 /* tidy */
bool remove_dead_code(Pass *pass);             /* dead */
bool remove_dead_stores(Pass *pass);           /* stores */
bool reassociate(Pass *pass);                  /* regroup */
bool replace_slots_by_scalars(Pass *pass);     /* scalars */
bool thread_jumps(Pass *pass);                 /* thread */
bool remove_redundant_loads(Pass *pass);       /* loads */
bool convert_branches(Pass *pass);             /* branches */
bool use_conditional_instructions(Pass *pass); /* chains */
bool answer_size_queries(Pass *pass);          /* sizes */
bool answer_constant_queries(Pass *pass);      /* known */
bool merge_stores(Pass *pass);                 /* merge */
bool schedule(Pass *pass);                     /* schedule */
bool demote_long_live_ranges(Pass *pass);      /* demote */
bool remove_needless_checks(Pass *pass);       /* checks */

/* In place of `sizes` and `known`, for a function that skips the passes. */
void answer_without_optimizing(Pass *pass);

#endif
