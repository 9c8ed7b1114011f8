/* What the passes share. passes.c has the table of them, and unit.c decides what they run on. */
#ifndef LRCC_OPT_PASS_H
#define LRCC_OPT_PASS_H

#include "opt/opt.h"

#include <pthread.h>

/* How one function uses one symbol. */
typedef struct Reference {
    IrSymbol *symbol;
    uint32_t count;
    bool exposes; /* it does more than load and store there */
    bool stores;
} Reference;

typedef VECTOR(Reference) References;

/* What the optimizer knows of one symbol. */
typedef struct Summary {
    IrFunction *body;         /* while the optimizer holds it */
    References references;    /* that the body makes */
    uint32_t reference_count; /* before inlining, in the code and data that are needed */
    bool is_held;             /* there is a body, or one on its way here */
    bool is_large;            /* as it arrived, and with no known outcome */
    bool is_needed;
    bool is_exposed; /* data that may be reached by a pointer, and not only by its name */
    bool is_stored_to;

    bool is_visited;
    uint32_t height; /* in the call graph: 1 if it calls nothing here; 0 if it is not improved */
    const Job *improving;

    /* Filled in by that job. */
    uint32_t size; /* of the body, in rough machine instructions */
    uint64_t frame_size;
    bool can_inline;
    bool has_questions; /* whose answers may guard calls that must vanish */
    bool has_calls;
    bool writes_nothing; /* that its caller could see */
    IrInst outcome;      /* see known_outcome */
} Summary;

enum { MOST_PASSES = 64, CACHE_LINE = 64 };

/* One thread's memory. */
typedef struct Workspace {
    Arena arena, flow_arena;
    char apart[CACHE_LINE];
} Workspace;

/* The functions of the C library that passes may add calls to. */
typedef enum Library { LIBRARY_MEMSET, LIBRARY_MEMMOVE, LIBRARY_COUNT } Library;

typedef struct LibraryFunction {
    bool is_settled;
    IrSymbol *symbol;
} LibraryFunction;

struct Optimizer {
    IrUnit *unit;
    ThreadPool *pool;
    OptOptions options;
    OptOutput output;
    VECTOR(Summary) summaries;    /* by symbol index, on the heap */
    VECTOR(IrSymbol *) functions; /* with bodies held, in source order; on the heap */
    VECTOR(IrSymbol *)
    unexplored; /* needed, and not yet searched for what they need; on the heap */
    uint64_t held_effort;
    Arena trips;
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
static inline void forget_flow(Pass *pass) {
    pass->facts = 0;
}

/* Each says whether it changed anything. */
bool inline_calls(Pass *pass);
bool inline_recursion(Pass *pass);
bool construct_ssa(Pass *pass);
bool simplify(Pass *pass);
bool find_object_sizes(Pass *pass);
bool find_constants(Pass *pass);
bool replace_slots_by_scalars(Pass *pass);
bool remove_dead_code(Pass *pass);
bool tidy_blocks(Pass *pass);
bool thread_jumps(Pass *pass);
bool rotate_loops(Pass *pass);
bool hoist_invariants(Pass *pass);
bool loop_tail_recursion(Pass *pass);
bool unroll_loops(Pass *pass);
bool reuse_loads(Pass *pass);
bool remove_branches(Pass *pass);
bool call_for_fills(Pass *pass);
bool carry_stores(Pass *pass);
bool reduce_strides(Pass *pass);
bool duplicate_returns(Pass *pass);
bool schedule(Pass *pass);
bool demote_long_lives(Pass *pass);

Pass start_pass(Optimizer *optimizer, IrFunction *function, Phase phase, uint32_t worker);

/* The passes on arrival may not read symbols, which the front end is still changing. The early ones
 * make a function fit to be inlined. The late ones finish one that is written out.
 */
void run_phase(Pass *pass);

/* After a longjmp, a function's values must be where they were, and only at -O0 is that so. */
static inline bool is_left_unoptimized(const IrFunction *function) {
    return function->calls_setjmp || (function->options & CODE_UNOPTIMIZED);
}

void report_pass_times(Optimizer *optimizer);

/* questions.c: in place of the passes `sizes` and `known`, for a function that skips them. */
void answer_without_optimizing(Pass *pass);

/* ---- summary.c ---- */

/* The result is valid until the unit gains a symbol. */
Summary *summary_of(Optimizer *optimizer, const IrSymbol *symbol);

/* For a function that is called: whether that call is all that refers to it. */
bool is_only_caller(const Summary *summary, const IrSymbol *callee);

/* The CONSTANT that it always returns, an UNREACHABLE if it never returns, or else a NOP. */
IrInst known_outcome(const IrFunction *function);

/* Whether it may be inlined, or tell its callers something. If not, they do without it. */
bool is_worth_waiting_for(const Summary *summary, const IrSymbol *callee);

/* The summary of a function that has been improved before this one, or NULL. */
const Summary *summary_of_callee(const Pass *pass, const IrSymbol *callee);

/* Fills in what callers want to know of a body. */
void summarize(Pass *pass);

/* Whether the definition in this unit is sure to be the one that the program uses. */
bool is_final(const Optimizer *optimizer, const IrSymbol *symbol);

/* NULL if the name is not the library's here. The first call for each must not be from a thread. */
IrSymbol *library_function(Optimizer *optimizer, Library which);

/* The contents of an object that never change, or NULL. */
const IrData *constant_data(Optimizer *optimizer, const IrSymbol *symbol);

/* ---- needed.c ---- */

/* Whether a definition is written out even if nothing refers to it. */
bool is_root(const Optimizer *optimizer, const IrSymbol *symbol);

References list_references(Pass *pass);

/* Takes note of what an unoptimized function names, before it leaves. */
void need_leaves(Optimizer *optimizer, const IrFunction *function);

/* Marks all that the roots lead to. `before_inlining` also follows the bodies that serve only to be
 * inlined.
 */
void find_needed(Optimizer *optimizer, bool before_inlining);

/* ---- inline_copy.c ---- */

/* `clock` numbers the lifetimes of inlined slots, one copy after another. */
void inline_call(Pass *pass, IrValue site, const IrFunction *callee, uint32_t *clock);

/* ---- edit.c ---- */

/* The function that a CALL names, or NULL. */
IrSymbol *direct_callee(const IrFunction *function, const IrInst *call);

/* Old C may call a function with other arguments than it takes. */
bool call_matches(const IrFunction *caller, const IrInst *call, const IrFunction *callee);
bool is_self_call(const IrFunction *function, const IrInst *inst);

/* Whether the block has nothing but a return, and perhaps one phi; and what that returns. */
bool only_returns(const IrFunction *function, const IrBlock *block);
IrValue returned_from(const IrFunction *function, const IrBlock *block, uint32_t predecessor);

/* A division by a constant other than 0 becomes a multiplication, so it cannot trap. */
bool may_trap(const IrFunction *function, const IrInst *inst);

/* Whether it may raise a floating-point exception, which the program can trap or ask about. */
bool may_raise(const IrFunction *function, const IrInst *inst);

/* Whether it can be repeated, merged with its equal, or left out. Even so it may trap or raise, and
 * then must not run where the program would not have run it.
 */
static inline bool is_pure(const IrInst *inst) {
    return ir_has_trait(inst, IR_PURE) && !(inst->flags & IR_VOLATILE);
}

/* Whether it runs code that may never come back, or may look at the floating-point flags. */
static inline bool runs_other_code(const IrInst *inst) {
    return inst->op == IR_CALL || inst->op == IR_ASM;
}

/* Whether a value may be computed again, just before `user`. If it may raise a flag, nothing must
 * lie between that could have cleared it.
 */
bool can_repeat_before(const IrFunction *function, IrValue value, IrValue user);

/* A call whose result depends on its arguments alone. It may still trap, or never return. */
static inline bool is_const_call(const IrInst *inst) {
    return inst->op == IR_CALL &&
           (inst->call->flags & (IR_CALL_NO_READS | IR_CALL_CATCHES)) == IR_CALL_NO_READS &&
           !(inst->flags & IR_VOLATILE) && !inst->call->result && !inst->call->aggregates;
}

/* About how many machine instructions this one will take. */
uint32_t inst_size(const IrInst *inst);

/* The same for a body. Nothing that a copy would have to hold is wholly free. */
uint32_t body_size(const IrFunction *function);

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

IrValue first_after_phis(const IrFunction *function, const IrBlock *block);

/* By value, how many operands name it. */
uint32_t *count_uses(Pass *pass);

/* Points a successor of `from` at where `model` leads, with the same inputs to the phis there. */
void redirect_like(IrFunction *function, IrBlock *from, uint32_t successor, IrEdge model);

/* Whether two edges lead to one block, and give its phis the same inputs. */
bool edges_are_alike(const IrFunction *function, IrEdge a, IrEdge b);

/* Provides FACT_PREHEADERS, but for the flow, which it may forget. */
void add_preheaders(Pass *pass);

/* The edge from a loop's preheader, as an index into the header's predecessors. */
uint32_t entry_edge(const IrLoop *loop);

static inline IrBlock *preheader_of(const IrLoop *loop) {
    return ir_predecessor(loop->header, entry_edge(loop));
}

static inline bool is_invariant(const IrFunction *function, const IrLoop *loop, IrValue value) {
    return !value || is_leaf(function, value) ||
           !ir_loop_contains(loop, ir_block_of(function, value));
}

/* ---- demote.c ---- */

/* The address of a new slot for a value, which then stays in memory whatever passes follow. */
IrValue new_home(IrFunction *function, IrType type);
IrValue load_from_home(IrFunction *function, IrValue home, IrType type, IrValue before);
void store_at_home(IrFunction *function, IrValue home, IrValue value, IrValue before);

/* ---- bits.c ---- */

static inline uint64_t all_bits(IrType type) {
    return UINT64_MAX >> (64 - 8 * ir_type_size(type));
}

/* The bits of an integer that may be 1. */
uint64_t possible_bits(const IrFunction *function, IrValue value);

static inline bool is_nonnegative(const IrFunction *function, IrValue value) {
    return possible_bits(function, value) <= all_bits(ir_type(function, value)) / 2;
}

/* Whether extending the value from this narrow type would leave it as it is. */
bool is_extended_from(const IrFunction *function, IrValue value, IrType narrow);

/* ---- conditions.c ---- */

typedef struct Test {
    IrCondition condition;
    IrValue a, b;
} Test;

typedef enum Verdict { VERDICT_FALSE, VERDICT_TRUE, VERDICT_UNKNOWN } Verdict;

/* The integers from `low` to `low + extra`, wrapping around at the width of their type. */
typedef struct Span {
    uint64_t low, extra;
} Span;

static inline Span complement(Span span, uint64_t all) {
    return (Span){(span.low + span.extra + 1) & all, all - span.extra - 1};
}

/* What it means for an integer to be nonzero. */
Test test_of(IrFunction *function, IrValue value);

/* What holds along the edge from a predecessor, if anything is known to. */
bool test_on_edge(IrFunction *function, IrEdge from, Test *test);

/* The values of `a` that pass a test against an integer constant. Fails if all or none do. */
bool passing_span(const IrFunction *function, Test test, Span *span);

Verdict judge_alone(const IrFunction *function, Test asked);
Verdict judge_given(const IrFunction *function, Test known, Test asked);

/* The successor that a SWITCH takes for this value. */
uint32_t switch_successor(const IrInst *terminator, int64_t value);

/* ---- alias.c ---- */

typedef struct Aliasing {
    Pass *pass;
    bool *escapes; /* by slot: its address is used for more than loading and storing */
} Aliasing;

/* The bytes that an access touches. */
typedef struct Extent {
    IrValue base;
    uint32_t alias;
    int64_t offset, size;
    const void *object; /* the slot or symbol that they lie in, if it is known */
    bool is_private;    /* a slot that only this function reaches, and only by name */
    bool is_unexposed;  /* no pointer reaches it */
    bool is_constant;
} Extent;

Aliasing analyze_aliasing(Pass *pass);

static inline bool is_pointer_step(const IrInst *inst) {
    return (inst->op == IR_ADD || inst->op == IR_SUB) && (inst->flags & IR_IN_BOUNDS);
}

/* How many bytes the object of a SLOT or SYMBOL is sure to have; else 0. */
uint64_t known_size(const IrInst *address);

Extent extent_of(const Aliasing *aliasing, const IrInst *access);
bool may_overlap(const Extent *a, const Extent *b);
bool may_call_write(const Pass *pass, const IrInst *call);
bool may_write(const Aliasing *aliasing, IrValue writer, const Extent *extent);

static inline bool is_writer(const IrInst *inst) {
    return ir_has_trait(inst, IR_WRITES);
}

/* ---- duplicate.c ---- */

/* Starts as {pass}. */
typedef struct Duplicator {
    Pass *pass;
    VECTOR(IrValue) variables; /* by value: what holds it, once its block has a copy */
    VECTOR(IrValue) copies;    /* by value, for the latest copy */
} Duplicator;

enum { ALL_SUCCESSORS = -1 };

/* Gives one predecessor a copy of the block for its own, which goes on to just one of the block's
 * successors, or to all.
 */
IrBlock *duplicate_for(Duplicator *duplicator, IrBlock *block, uint32_t predecessor, int successor);

/* Says whether anything was copied. If so, the function has left SSA form. */
bool finish_duplicating(Duplicator *duplicator);

/* The size of a block, or more than `limit` if it is larger or must not be copied. */
uint32_t duplication_size(const IrFunction *function, const IrBlock *block, uint32_t limit);

#endif
