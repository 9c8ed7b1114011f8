/* The optimizer: takes a unit's functions, improves them, and passes on those that are needed.
 *
 * At level 0 a function is passed on at once, unless it is an inline one that nothing has used yet.
 * At higher levels all wait for opt_finish, so that any may be inlined. Each is one job for a
 * thread pool, and the result is the same however many threads it has.
 */
#ifndef LRCC_OPT_H
#define LRCC_OPT_H

#include "ir/ir.h"

typedef struct OptOptions {
    int level;   /* 0 to 3 */
    bool small;  /* -Os */
    bool debug;  /* -Og */
    bool shared; /* -fPIC: another module may override a visible function */
    bool no_strict_aliasing;
    bool no_builtin; /* add no call to the C library */
    bool verify_each;
    uint64_t disabled_passes; /* by bit, numbered as opt_pass_number does */
    uint64_t dumped_passes;   /* the IR after each of these goes to `report` */
    bool time_passes;         /* and so does a table of times */
    Buffer *report;
    const IrVectorMachine *vectors;
    IrMachineTraits traits;
} OptOptions;

/* Receives what the unit defines. */
typedef struct OptOutput {
    void *context;
    /* Takes a finished function further, on any thread. What it gives then goes to `deliver`, in
     * the order of the source, after which the function is freed.
     */
    const void *(*compile)(void *context, IrFunction *function, uint32_t worker);
    void (*deliver)(void *context, const IrFunction *function, const void *result);
    void (*symbol)(void *context, const IrSymbol *symbol); /* data, then aliases */
    /* If not NULL, sees the function after each pass that changed it. */
    void (*after_pass)(void *context, const char *pass, const IrFunction *function);
    /* If not NULL, is told what was vectorized, and why each other loop was not. */
    void (*remark)(void *context, Location location, bool is_vectorized, const char *text);
} OptOutput;

typedef struct Optimizer Optimizer;

/* The pool must start no threads if there is an `after_pass` or a `remark`, or anything to report.
 */
Optimizer *opt_new(IrUnit *unit, ThreadPool *pool, OptOptions options, OptOutput output);
void opt_free(Optimizer *optimizer);

/* Takes ownership of `function`. A second body for a symbol replaces an inline-only one. */
void opt_add_function(Optimizer *optimizer, IrFunction *function);

/* Call once the unit's symbols and data are complete. */
void opt_finish(Optimizer *optimizer);

/* The number of the pass with this name, or -1. */
int opt_pass_number(const char *name);

/* One line for each pass: its name, lowest level and purpose. */
void opt_list_passes(Buffer *out);

/* Runs one pass alone, whatever the level. */
void opt_run_pass(Optimizer *optimizer, int number, IrFunction *function);

#endif
