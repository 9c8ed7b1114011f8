/* _BitInt of over 128 bits.
 *
 * Such a Value is the address of a temporary, which never changes once it is filled. It holds words
 * of 64 bits, the lowest first, and the last is extended from the type's width. Each operation is a
 * few loops over the words, so that its code is as long for any width.
 */
#ifndef LRCC_LOWER_WIDE_H
#define LRCC_LOWER_WIDE_H

#include "lower/lowering.h"

/* ---- arithmetic.c ---- */

Value lower_wide_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b);
Value lower_wide_complement(Lowering *lower, const Type *type, Value value);

/* The condition is already an unsigned one if the type is. */
IrValue lower_wide_compare(Lowering *lower, IrCondition condition, const Type *type, Value a,
                           Value b);

/* BUILTIN_CLZ, BUILTIN_CTZ or BUILTIN_POPCOUNT. */
IrValue lower_wide_count_bits(Lowering *lower, BuiltinId id, const Type *type, Value value);

/* Sets `result` to the exact answer cut to `type`, and gives whether it did not fit. */
IrValue lower_wide_overflow(Lowering *lower, AstExprKind op, TypedValue a, TypedValue b,
                            const Type *type, Value *result);

/* ---- convert.c ---- */

/* One type is wide, and `to` is neither bool nor complex. */
Value lower_wide_convert(Lowering *lower, Value value, const Type *from, const Type *to);

/* ---- memory.c ---- */

/* The bits of an INTEGER, and a BUILTIN_WIDE_CONSTANT. */
Value lower_wide_literal(Lowering *lower, const Type *type, uint64_t low, uint64_t high);
Value lower_wide_constant(Lowering *lower, const AstExpr *expr);

/* These are for bit-fields too. */
Value lower_wide_load(Lowering *lower, const Place *place);
void lower_wide_store(Lowering *lower, const Place *place, Value value);
Value lower_wide_cut_to_bit_field(Lowering *lower, const Place *place, Value value);

#endif
