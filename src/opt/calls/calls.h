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

/* ---- inline_notes.c: for a caller that has notes ---- */

typedef struct InlinedNotes {
    IrFunction *caller;
    const IrFunction *callee;
    IrInlining *locations;
    uint32_t first;      /* of the caller's notes that are copies */
    uint32_t *variables; /* by the callee's; NULL if its notes are left behind */
    const IrValue *values;
    IrSlot *const *slots;
} InlinedNotes;

InlinedNotes inline_notes_start(Pass *pass, const IrFunction *callee, IrInlining *locations);

/* Before `value`, of the callee's `block`, is copied to the end of `copy`. Needs `variables`. */
void inline_notes_before(const InlinedNotes *notes, IrBlock *copy, const IrBlock *block,
                         IrValue value);

/* Takes the copies of the callee's values and slots. */
void inline_notes_finish(InlinedNotes *notes, const IrValue *values, IrSlot *const *slots);

#endif
