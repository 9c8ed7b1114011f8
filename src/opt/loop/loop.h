/* The passes that transform loops. All of them need FACT_PREHEADERS.
 *
 * Each says whether it changed anything. Beside it is its name on the command line.
 */
#ifndef LRCC_OPT_LOOP_H
#define LRCC_OPT_LOOP_H

#include "opt/analysis/analysis.h"

bool rotate_loops(Pass *pass);            /* rotate */
bool unroll_loops(Pass *pass);            /* unroll */
bool unroll_long_loops(Pass *pass);       /* repeat */
bool hoist_invariants(Pass *pass);        /* hoist */
bool share_reciprocals(Pass *pass);       /* divisions */
bool unswitch_loops(Pass *pass);          /* unswitch */
bool promote_memory(Pass *pass);          /* promote */
bool replace_final_values(Pass *pass);    /* finals */
bool recognize_loop_idioms(Pass *pass);   /* fills */
bool reuse_across_iterations(Pass *pass); /* carry */
bool reduce_strength(Pass *pass);         /* strides */
bool widen_indexes(Pass *pass);           /* widen */

/* ---- preheaders.c ---- */

/* Provides FACT_PREHEADERS, but for the flow, which it may forget. */
void add_preheaders(Pass *pass);

/* ---- versioning.c ---- */

/* Adds a block that runs ahead of the loop if the i64 `count` is at least `least`, and gives a
 * builder at its end. Nothing can be precomputed after this, and the pass must forget the flow.
 */
IrBuilder loop_add_fast_path(LoopAnalysis *analysis, IrValue count, int64_t least);

/* After the fast path, each induction variable starts `skipped` steps on. The loop must still have
 * an iteration to run. Any other phi is the caller's to mend.
 */
void loop_skip_iterations(LoopAnalysis *analysis, IrBuilder *fast_path, IrValue skipped);

#endif
