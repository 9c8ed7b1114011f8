/* A loop's counters, and the values that change in step with them. */
#ifndef LRCC_OPT_LOOPS_H
#define LRCC_OPT_LOOPS_H

#include "opt/analysis/ranges.h"

/* The edge from a loop's preheader, as an index into the header's predecessors. */
uint32_t loop_entry_edge(const IrLoop *loop);

static inline IrBlock *loop_preheader(const IrLoop *loop) {
    return ir_predecessor(loop->header, loop_entry_edge(loop));
}

static inline bool loop_is_invariant(const IrFunction *function, const IrLoop *loop,
                                     IrValue value) {
    return !value || is_leaf(function, value) ||
           !ir_loop_contains(loop, ir_block_of(function, value));
}

/* A phi that gains the same amount on every iteration. If it is an i32, it never overflows. */
typedef struct Counter {
    IrValue phi, stepped; /* before and after the addition */
    IrValue start, step;  /* from outside the loop */
} Counter;

/* base + offset + stride * counter, in 64 bits. The base and the stride come from the preheader. */
typedef struct Linear {
    Counter *counter; /* NULL if the stride is 0 */
    IrValue base, stride;
    uint64_t offset;
    uint32_t sum_count;  /* of additions in the loop that an address could hold one of */
    uint32_t work_count; /* of other instructions in the loop that it takes now */
} Linear;

typedef struct Induction {
    Pass *pass;
    IrFunction *function;
    const IrLoop *loop;
    uint32_t entry; /* which of the header's two predecessors is the preheader */
    VECTOR(Counter) counters;
    bool has_other_phis;
    VECTOR(IrValue) made;
} Induction;

/* Fails unless the loop is innermost, has one back edge and has a counter. */
bool find_counters(Induction *induction, Pass *pass, const IrLoop *loop);

/* May leave dead code in the preheader. */
bool find_linear(Induction *induction, IrValue address, Linear *linear);

/* These compute in the preheader, and give the same value when asked the same again. */
IrValue precompute(Induction *induction, IrOp op, IrValue a, IrValue b);
IrValue prewiden(Induction *induction, IrValue value); /* to i64, with its sign */

/* What it is on the first iteration, without its offset; and what each iteration adds. */
IrValue linear_start(Induction *induction, const Linear *linear);
IrValue linear_step(Induction *induction, const Linear *linear);

/* Whether this is an i32 made into the i64 with the same signed value. */
bool widens_with_sign(const IrFunction *function, const IrInst *inst);

#endif
