/* What the passes share. passes.c has the table of them, and unit.c decides what they run on. */
#ifndef LRCC_OPT_PASS_H
#define LRCC_OPT_PASS_H

#include "opt/opt.h"

/* What the optimizer knows of one symbol. */
typedef struct Summary {
    IrFunction *body;         /* while the optimizer holds it */
    uint32_t reference_count; /* in the code and data that are needed */
    uint32_t size;            /* of the body, in rough machine instructions */
    uint64_t frame_size;
    bool is_needed;
    bool is_visited, is_improved; /* by the walk up the call graph */
    bool can_inline;
    bool writes_nothing; /* that its caller could see */
} Summary;

enum { MOST_PASSES = 64 };

struct Optimizer {
    IrUnit *unit;
    OptOptions options;
    OptOutput output;
    VECTOR(Summary) summaries;    /* by symbol index, on the heap */
    VECTOR(IrSymbol *) functions; /* with bodies held, in source order; on the heap */
    VECTOR(IrSymbol *)
        unexplored; /* needed, and not yet searched for what they need; on the heap */
    bool has_forced_inlines;
    Arena arena, flow_arena;
    double seconds[MOST_PASSES];
};

/* What a pass may ask to have worked out before it runs. */
enum Facts {
    FACT_SSA = 1 << 0,
    FACT_FLOW = 1 << 1, /* dominators, loops, and the layout that goes with them */
    FACT_FREQUENCIES = 1 << 2,
    FACT_PREHEADERS = 1 << 3 /* one edge enters each loop, from a block that only jumps there */
};

/* One function on its way through the passes. */
typedef struct Pass {
    Optimizer *optimizer;
    IrFunction *function;
    Arena *arena; /* emptied after each pass */
    unsigned facts;
    IrFlow flow;
} Pass;

/* A pass that adds or removes an edge calls this. */
static inline void forget_flow(Pass *pass) {
    pass->facts = 0;
}

/* Each says whether it changed anything. */
bool inline_calls(Pass *pass);

typedef enum Phase { PHASE_EARLY, PHASE_LATE } Phase;

/* The early passes make a function fit to be inlined. The late ones finish one that is written out.
 */
void run_phase(Optimizer *optimizer, IrFunction *function, Phase phase);
void report_pass_times(Optimizer *optimizer);

/* The result is valid until the next call. */
Summary *summary_of(Optimizer *optimizer, const IrSymbol *symbol);

/* Whether the definition in this unit is sure to be the one that the program uses. */
bool is_final(const Optimizer *optimizer, const IrSymbol *symbol);

/* Fills in what callers want to know of a body. */
void summarize(Optimizer *optimizer, IrFunction *function);

/* ---- edit.c ---- */

/* The function that a CALL names, or NULL. */
IrSymbol *direct_callee(const IrFunction *function, const IrInst *call);

/* About how many machine instructions this one will take. */
uint32_t inst_size(const IrInst *inst);

/* A copy with lists of its own, for use in `function`. */
IrInst clone_inst(IrFunction *function, IrInst inst);

/* There are no lists of uses. A replaced value instead leaves a NOP that points to its replacement,
 * and a pass resolves operands as it meets them, or all at once at its end.
 */
static inline void replace_value(IrFunction *function, IrValue value, IrValue replacement) {
    ir_unlink(function, value);
    function->insts[value] = (IrInst){.op = IR_NOP, .a = replacement};
}

static inline void delete_value(IrFunction *function, IrValue value) {
    replace_value(function, value, IR_NONE);
}

static inline IrValue resolve(const IrFunction *function, IrValue value) {
    while (value && function->insts[value].op == IR_NOP)
        value = function->insts[value].a;
    return value;
}

static inline void resolve_operands(IrFunction *function, IrValue value) {
    IR_EACH_OPERAND (operand, &function->insts[value])
        *operand = resolve(function, *operand);
}

void resolve_all_operands(IrFunction *function);

static inline bool is_leaf(const IrFunction *function, IrValue value) {
    return ir_has_trait(&function->insts[value], IR_LEAF);
}

static inline IrBuilder builder_before(IrFunction *function, IrValue value) {
    return (IrBuilder){function, ir_block_of(function, value), value,
                       function->places[value].location};
}

#endif
