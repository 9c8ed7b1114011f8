/* Part of analysis.h: what is known of the other functions and the data in the unit. */
#ifndef LRCC_OPT_SUMMARY_H
#define LRCC_OPT_SUMMARY_H

#include "opt/analysis/effects.h"

/* How one function uses one symbol. */
typedef struct Reference {
    IrSymbol *symbol;
    uint32_t count;
    bool takes_address; /* it does more than load, store and call there */
    bool accesses, stores, calls;
} Reference;

typedef VECTOR(Reference) References;

typedef struct Signature Signature;

/* What the optimizer knows of one symbol. */
struct Summary {
    IrFunction *body;         /* while the optimizer holds it */
    References references;    /* that the body makes */
    uint32_t reference_count; /* before inlining, in the code and data that are needed */
    bool is_held;             /* there is a body, or one on its way here */
    bool is_large;            /* as it arrived, and with no known outcome */
    bool is_needed;
    bool is_address_taken; /* a pointer may reach it, and not only its name */
    bool is_stored_to;

    bool is_visited;
    uint32_t height; /* in the call graph: 1 if it calls nothing here; 0 if it has no early job */
    const Job *early_job;

    /* Filled in by that job, after the early passes. */
    uint32_t size; /* of the body, in rough machine instructions */
    uint64_t frame_size;
    bool can_inline;
    bool has_queries; /* whose answers may guard calls that must vanish */
    bool has_calls, has_loops;
    bool lacks_constants; /* for an intrinsic, so that only an inlined copy can be compiled */
    IrInst outcome;       /* see known_outcome */
    Effects effects;

    /* For the late passes. */
    Signature *signature; /* how its parameters and result change; NULL if they stay */
    const Job *late_job;
};

/* ---- summary.c ---- */

void summary_add_missing(Optimizer *optimizer);

/* The result is valid until the unit gains a symbol. */
static inline Summary *summary_of(Optimizer *optimizer, const IrSymbol *symbol) {
    if (UNLIKELY(optimizer->summaries.count < optimizer->unit->symbols.count))
        summary_add_missing(optimizer);
    return &optimizer->summaries.items[symbol->index];
}

/* For a function that is called: whether that call is all that refers to it. */
bool summary_has_one_caller(const Summary *summary, const IrSymbol *callee);

/* Whether the function cannot return once it is in this block. */
bool never_returns_from(const IrFunction *function, const IrBlock *block);

/* The CONSTANT that it always returns, an UNREACHABLE if it never returns, or else a NOP. */
IrInst known_outcome(const IrFunction *function);

/* Whether it may be inlined, or tell its callers something. If not, they do without it. */
bool summary_is_worth_awaiting(const Summary *summary, const IrSymbol *callee);

/* The summary of a function that has been through the early passes before this one, or NULL. */
const Summary *summary_of_callee(const Pass *pass, const IrSymbol *callee);

/* Fills in what callers want to know of a body. */
void summarize(Pass *pass);

/* Whether the definition in this unit is sure to be the one that the program uses. */
bool symbol_binds_locally(const Optimizer *optimizer, const IrSymbol *symbol);

/* NULL if the name is not the library's here. The first call for each must not be from a thread. */
IrSymbol *library_function(Optimizer *optimizer, Library which);

/* The contents of an object that never change, or NULL. */
const IrData *constant_data(Optimizer *optimizer, const IrSymbol *symbol);

typedef struct KnownBytes {
    const char *bytes;
    uint64_t count;
} KnownBytes;

/* What lies from a SYMBOL's address on, as far as that is known. For any other value, nothing. */
KnownBytes constant_bytes(Optimizer *optimizer, const IrInst *address);

/* ---- references.c ---- */

/* Whether a definition is written out even if nothing refers to it. */
bool symbol_is_root(const Optimizer *optimizer, const IrSymbol *symbol);

References references_list(Pass *pass);

/* Takes note of what an unoptimized function names, before it leaves. */
void references_need_leaves(Optimizer *optimizer, const IrFunction *function);

/* Marks all that the roots lead to. `before_inlining` also follows the bodies that serve only to be
 * inlined.
 */
void references_find_needed(Optimizer *optimizer, bool before_inlining);

#endif
