/* The passes that transform loops. All of them need FACT_PREHEADERS.
 *
 * Each says whether it changed anything. Beside it is its name on the command line.
 */
#ifndef LRCC_OPT_LOOP_H
#define LRCC_OPT_LOOP_H

#include "opt/analysis/analysis.h"

bool rotate_loops(Pass *pass);            /* rotate */
bool unroll_loops(Pass *pass);            /* unroll */
bool hoist_invariants(Pass *pass);        /* hoist */
bool recognize_loop_idioms(Pass *pass);   /* fills */
bool reuse_across_iterations(Pass *pass); /* carry */
bool reduce_strength(Pass *pass);         /* strides */

/* ---- preheaders.c ---- */

/* Provides FACT_PREHEADERS, but for the flow, which it may forget. */
void add_preheaders(Pass *pass);

#endif
