/* The passes that remove calls, or make them cheaper.
 *
 * Each says whether it changed anything. Beside it is its name on the command line.
 */
#ifndef LRCC_OPT_CALLS_H
#define LRCC_OPT_CALLS_H

#include "opt/analysis/analysis.h"

bool inline_calls(Pass *pass);            /* inline */
bool inline_recursion(Pass *pass);        /* unfold */
bool remove_tail_recursion(Pass *pass);   /* recursion */
bool duplicate_returns(Pass *pass);       /* returns */
bool prepare_for_setjmp(Pass *pass);      /* setjmp */
bool expand_library_calls(Pass *pass);    /* library */
bool merge_sines_and_cosines(Pass *pass); /* sincos */
bool drop_arguments(Pass *pass);          /* arguments */

/* Decides for the whole unit what drop_arguments will do, once it is known what is needed. */
void plan_arguments(Optimizer *optimizer);

/* ---- library_math.c ---- */

/* What replaces a call of the library's function of this name, or IR_NONE. */
IrValue expand_math_call(IrFunction *function, IrValue site, const char *name);

/* ---- inline_copy.c ---- */

/* `clock` numbers the lifetimes of inlined slots, one copy after another. */
void inline_call(Pass *pass, IrValue site, const IrFunction *callee, uint32_t *clock);

#endif
