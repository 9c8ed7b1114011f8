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

/* Whether this is an i32 made into the i64 with the same signed value. */
bool widens_with_sign(const IrFunction *function, const IrInst *inst);

/* ---- ranges.c ---- */

/* The comparison `a condition b`, whether or not an instruction makes it. */
typedef struct Test {
    IrCondition condition;
    IrValue a, b;
} Test;

typedef enum Verdict { VERDICT_FALSE, VERDICT_TRUE, VERDICT_UNKNOWN } Verdict;

/* The integers from `low` to `low + length`, wrapping around at the width of their type. */
typedef struct Range {
    uint64_t low, length;
} Range;

static inline Range range_complement(Range range, uint64_t all) {
    return (Range){(range.low + range.length + 1) & all, all - range.length - 1};
}

/* What it means for an integer to be nonzero. */
Test test_of(IrFunction *function, IrValue value);

/* What holds along the edge from a predecessor, if anything is known to. */
bool test_on_edge(IrFunction *function, IrEdge from, Test *test);

/* The values of `a` that pass a test against an integer constant. Fails if all or none do. */
bool test_passing_range(const IrFunction *function, Test test, Range *range);

/* Whether a test holds, by its operands' known bits; and whether another test implies so. */
Verdict test_evaluate(const IrFunction *function, Test asked);
Verdict test_evaluate_given(const IrFunction *function, Test known, Test asked);

/* The successor that a SWITCH takes for this value. */
uint32_t switch_successor(const IrInst *terminator, int64_t value);

#endif
