/* Part of analysis.h: the values that an integer may have. */
#ifndef LRCC_OPT_RANGES_H
#define LRCC_OPT_RANGES_H

#include "opt/edit.h"

/* ---- known_bits.c ---- */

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

/* ---- ranges.c ---- */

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

#endif
