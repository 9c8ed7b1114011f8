/* GNU C's vectors.
 *
 * One that fits a register is "held": its Value is one IR value, of the type that lower_carrier
 * gives. Any other is an object in memory, and its Value is its address, as a struct's is.
 */
#ifndef LRCC_LOWER_VECTOR_H
#define LRCC_LOWER_VECTOR_H

#include "lower/lowering.h"

/* ---- value.c ---- */

/* For a held vector in memory. */
Value lower_vector_load(Lowering *lower, const Place *place);
void lower_vector_store(Lowering *lower, const Place *place, Value value);

/* Where the vector is that a subscript selects from. The caller adds the lane's offset. */
void lower_find_lanes(Lowering *lower, const AstExpr *vector, const AstExpr *index, Place *place);

/* For a place that `is_lane`. */
Value lower_lane_load(Lowering *lower, const Place *place);
void lower_lane_store(Lowering *lower, const Place *place, Value value);

/* The same bits as another type of the same size. At least one of the two is a vector. */
Value lower_vector_cast(Lowering *lower, Value value, const Type *from, const Type *to);
void lower_vector_initialize(Lowering *lower, const Place *place, const Initializer *initializer);

/* For a vector in memory whose address a call or a return will take. A copy goes in its place, so
 * that the optimizer may still keep the original's pieces in registers.
 */
Value lower_vector_handed_over(Lowering *lower, const Type *type, Value value);

/* ---- operator.c ---- */

/* An arithmetic operator or a comparison, or the one of a COMPOUND_ASSIGN or POSTFIX. */
Value lower_vector_binary(Lowering *lower, const AstExpr *expr, Value left, Value right);

/* A NEGATE or COMPLEMENT. */
Value lower_vector_unary(Lowering *lower, const AstExpr *expr);
Value lower_vector_conversion(Lowering *lower, const AstExpr *builtin);

/* ---- shuffle.c ---- */

Value lower_shuffle(Lowering *lower, const AstExpr *builtin);
Value lower_constant_shuffle(Lowering *lower, const AstExpr *builtin);

#endif
