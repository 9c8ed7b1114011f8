/* Part of analysis.h: a loop's shape, its induction variables, and its trip count.
 *
 * ir_analyze_flow has found the loops, and all that is here needs FACT_PREHEADERS. The parts come
 * in order of cost, so that a pass can dismiss most loops by their shape.
 *
 *     preheader:  goto header
 *     header:     i = phi [preheader: 0, latch: next]     an induction variable
 *                 store [a + 4 * i], 0                    an affine address
 *     latch:      next = i + 1
 *                 if next < n goto header else exit       the latch test
 */
#ifndef LRCC_OPT_LOOPS_H
#define LRCC_OPT_LOOPS_H

#include "opt/edit.h"

/* ---- loops.c: shape ---- */

/* The header comes first. The layout must not change meanwhile. */
#define LOOP_EACH_BLOCK(block, function, loop)                                     \
    for (IrBlock * block, **block##_at = (function)->layout.items + (loop)->first, \
                          **block##_end = (function)->layout.items + (loop)->end;  \
         block##_at != block##_end && ((block) = *block##_at, true); block##_at++)

/* The edge from the preheader, as an index into the header's predecessors. */
uint32_t loop_entry_edge(const IrLoop *loop);

static inline IrBlock *loop_preheader(const IrLoop *loop) {
    return ir_predecessor(loop->header, loop_entry_edge(loop));
}

/* Adds instructions that run once, before the loop. */
static inline IrBuilder loop_preheader_builder(IrFunction *function, const IrLoop *loop) {
    return builder_before(function, loop_preheader(loop)->last);
}

static inline bool loop_is_one_block(const IrLoop *loop) {
    return loop->end - loop->first == 1;
}

static inline bool loop_is_invariant(const IrFunction *function, const IrLoop *loop,
                                     IrValue value) {
    return !value || is_leaf(function, value) ||
           !ir_loop_contains(loop, ir_block_of(function, value));
}

/* If one of the block's two successors is outside the loop, the number of the other; else -1. */
int loop_staying_successor(const IrLoop *loop, const IrBlock *block);

/* Whether every iteration ends in a test for leaving. */
bool loop_is_rotated(const IrLoop *loop);

/* The last block that every iteration passes, whether it then leaves or goes round again. */
const IrBlock *loop_last_sure_block(const Pass *pass, const IrLoop *loop);

/* How often the profile has the body run each time that the loop is entered, or 0 if it does not
 * say. Needs FACT_MEASURED.
 */
static inline float loop_measured_trips(const IrFunction *function, const IrLoop *loop) {
    float entering = loop_preheader(loop)->frequency;
    return function->profile.calls * entering >= 0.5F ? loop->header->frequency / entering : 0;
}

/* A hot call is one on more than a quarter of the iterations, by FACT_FREQUENCIES. */
bool loop_has_call(const IrFunction *function, const IrLoop *loop);
bool loop_has_hot_call(const IrFunction *function, const IrLoop *loop);

/* ---- induction.c: induction variables, and addresses that follow them ---- */

/* A phi of the header that gains the same amount on every iteration. */
typedef struct InductionVariable {
    IrValue phi, next;   /* before and after the addition */
    IrValue start, step; /* from outside the loop */
} InductionVariable;

/* Whether `phi` is one, on the way round by this predecessor of the header. It may overflow. */
bool loop_match_variable(const IrFunction *function, const IrLoop *loop, uint32_t back_edge,
                         IrValue phi, InductionVariable *variable);

/* base + offset + stride * variable, in 64 bits. The preheader computes base and stride. */
typedef struct Affine {
    InductionVariable *variable; /* NULL if the stride is 0 */
    IrValue base, stride;
    uint64_t offset;
    uint32_t sum_count;  /* of additions in the loop that an address could hold one of */
    uint32_t work_count; /* of other instructions in the loop that it takes now */
    bool may_wrap;       /* it is an i32, and only the low 32 bits of the function are its value */
} Affine;

/* That an index fits 32 bits on every iteration, as a signed or an unsigned number. */
typedef struct IndexAssumption {
    Affine index;
    bool is_signed;
} IndexAssumption;

/* An innermost loop with one back edge. */
typedef struct LoopAnalysis {
    Pass *pass;
    IrFunction *function;
    const IrLoop *loop;
    uint32_t entry_edge, back_edge; /* the header's two predecessors */
    IrBlock *latch;
    VECTOR(InductionVariable) variables; /* the i64s, and the i32s that never overflow */
    bool has_other_phis;                 /* such as a running sum */
    VECTOR(IrValue) precomputed;
    bool may_assume;
    VECTOR(IndexAssumption) assumptions;
    IrValue unit; /* a step or a stride that is assumed to be 1 */
} LoopAnalysis;

/* Fails unless the loop is like that, and has an induction variable. It changes nothing. */
bool loop_analyze(LoopAnalysis *analysis, Pass *pass, const IrLoop *loop);

/* The same, but it also takes 32-bit arithmetic that may wrap, as unsigned arithmetic does, and an
 * index with a variable stride. What is then found holds only under the `assumptions` and the
 * `unit`, which the caller must test at run time.
 */
bool loop_analyze_assuming(LoopAnalysis *analysis, Pass *pass, const IrLoop *loop);

/* The address of a LOAD or STORE, with its offset. May leave dead code in the preheader. */
bool loop_find_affine(LoopAnalysis *analysis, IrInst access, Affine *affine);

/* These compute in the preheader, and give the same value when asked the same again. */
IrValue loop_precompute(LoopAnalysis *analysis, IrOp op, IrValue a, IrValue b);
IrValue loop_precompute_wide(LoopAnalysis *analysis, IrValue value); /* to i64, with its sign */

/* What it is on the first iteration, without its offset; and what each iteration adds. */
IrValue loop_affine_start(LoopAnalysis *analysis, const Affine *affine);
IrValue loop_affine_step(LoopAnalysis *analysis, const Affine *affine);

/* The bytes that an access touches: `size` of them, at start + offset + step * iteration. Within
 * one object, all have the same start.
 */
typedef struct Stream {
    IrValue start;
    int64_t offset, step, size;
} Stream;

/* Fails unless the step is a constant. It is 0 for an address that does not move. */
bool loop_find_stream(LoopAnalysis *analysis, IrInst access, Stream *stream);

/* Of two with the same start and step: whether a, so many iterations later, touches bytes of b. */
static inline bool streams_meet(const Stream *a, int64_t later, const Stream *b) {
    int64_t distance = b->offset - (a->offset + later * a->step);
    return -b->size < distance && distance < a->size;
}

/* ---- trip_count.c ---- */

/* The loop goes round again if `tested condition bound`. The variable's step is a constant. */
typedef struct LatchTest {
    InductionVariable variable;
    IrValue tested; /* its `phi` or its `next` */
    IrCondition condition;
    IrValue bound; /* from outside the loop */
} LatchTest;

/* Fails unless the branch to the header from this predecessor has such a test. */
bool loop_find_latch_test(IrFunction *function, const IrLoop *loop, uint32_t back_edge,
                          LatchTest *test);

/* Both are for a loop with an exit at its only latch. Any other exit may end it sooner. */

/* How often the body runs, if that is a constant and at most `most`; else 0. */
uint32_t loop_constant_trip_count(IrFunction *function, const IrLoop *loop, uint32_t most);

/* If `is_valid` is not 0 at run time, the back edge is taken at least `count` times: an i64. */
typedef struct BackEdgeCount {
    IrValue count, is_valid;
    LatchTest test;
} BackEdgeCount;

/* Computes that in the preheader. Fails unless the step is a small one, toward the bound. */
bool loop_count_back_edges(LoopAnalysis *analysis, BackEdgeCount *repeats);

#endif
