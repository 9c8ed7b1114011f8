/* The state of the optimizer, and of one function on its way through the passes.
 *
 * passes.c has the table of passes, and unit.c decides what they run on. Each subfolder uses only
 * the headers here and those before it: analysis/, scalar/, loop/, calls/, vector/.
 */
#ifndef LRCC_OPT_PASS_H
#define LRCC_OPT_PASS_H

#include "opt/opt.h"

#include <pthread.h>

typedef struct Summary Summary;

enum { MOST_PASSES = 64, CACHE_LINE = 64 };

/* One thread's memory. */
typedef struct Workspace {
    Arena arena, flow_arena;
    char padding[CACHE_LINE]; /* against false sharing */
} Workspace;

/* The functions of the C library that passes may add calls to. */
typedef enum Library {
    LIBRARY_MEMSET,
    LIBRARY_MEMMOVE,
    LIBRARY_SINCOS,
    LIBRARY_SINCOSF,
    LIBRARY_COUNT
} Library;

typedef struct LibraryFunction {
    bool is_looked_up;
    IrSymbol *symbol;
} LibraryFunction;

struct Optimizer {
    IrUnit *unit;
    ThreadPool *pool;
    OptOptions options;
    OptOutput output;
    VECTOR(Summary) summaries;    /* by symbol index, on the heap */
    VECTOR(IrSymbol *) functions; /* with bodies held, in source order; on the heap */
    VECTOR(IrSymbol *) worklist;  /* needed, but not yet searched; on the heap */
    uint64_t held_effort;
    Arena jobs;
    bool has_forced_inlines;
    LibraryFunction library[LIBRARY_COUNT];
    pthread_mutex_t debug_lock; /* over what inlining adds to the unit's debug information */
    Workspace workspaces[MOST_WORKERS];
    double seconds[MOST_PASSES];
};

/* What a pass may ask to have worked out before it runs. */
enum Facts {
    FACT_SSA = 1 << 0,
    FACT_FLOW = 1 << 1, /* dominators, loops, and the layout that goes with them */
    FACT_FREQUENCIES = 1 << 2,
    FACT_MEASURED = 1 << 4,  /* frequencies, but only if they come from a profile */
    FACT_PREHEADERS = 1 << 3 /* one edge enters each loop, from a block that only jumps there */
};

typedef enum Phase { PHASE_ARRIVAL, PHASE_EARLY, PHASE_LATE } Phase;

/* One function on its way through the passes. */
typedef struct Pass {
    Optimizer *optimizer;
    IrFunction *function;
    Arena *arena; /* emptied after each pass */
    Arena *flow_arena;
    Phase phase;
    unsigned facts;
    IrFlow flow;
} Pass;

/* A pass that adds or removes an edge calls this. */
static inline void pass_forget_flow(Pass *pass) {
    pass->facts = 0;
}

/* ---- passes.c ---- */

Pass pass_start(Optimizer *optimizer, IrFunction *function, Phase phase, uint32_t worker);

/* The passes on arrival may not read symbols, which the front end is still changing. The early ones
 * make a function fit to be inlined. The late ones finish one that is written out.
 */
void pass_run_phase(Pass *pass);

void pass_report_times(Optimizer *optimizer);

/* ---- ssa.c ---- */

/* Like every pass, it says whether it changed anything. */
bool construct_ssa(Pass *pass);

/* ---- homes.c ---- */

/* For -Og, before SSA construction. */
void give_variables_homes(Pass *pass);

#endif
