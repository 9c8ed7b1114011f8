/* GNU C's vectors: their types, operators and built-in functions. */
#ifndef LRCC_CHECK_VECTOR_H
#define LRCC_CHECK_VECTOR_H

#include "check/checker.h"

/* ---- type.c ---- */

/* What `vector_size` makes of a type, looking through pointers, arrays and functions. */
Type *vector_of_size(Checker *checker, Type *type, uint64_t size, Location location);

/* Whether a cast, or an assignment, may take the bits of one type for the other. */
bool vector_can_cast(const Type *from, const Type *to);
bool vector_converts(const Checker *checker, const Type *from, const Type *to);

/* `vector[index]`, whose operands have been checked. */
AstExpr *vector_check_index(Checker *checker, AstExpr *expr);

/* ---- operator.c ---- */

/* For checked operands of which one is a vector. These convert them, and give the type of the
 * result, or NULL if the operator does not take them.
 */
Type *vector_arithmetic_type(Checker *checker, AstExpr *expr, AstExprKind op);
Type *vector_comparison_type(Checker *checker, AstExpr *expr);

/* ---- builtin.c. The first two take calls whose arguments have been checked. ---- */

AstExpr *vector_check_shuffle(Checker *checker, AstExpr *call);
AstExpr *vector_check_shufflevector(Checker *checker, AstExpr *call);
AstExpr *vector_check_conversion(Checker *checker, AstExpr *expr);

#endif
