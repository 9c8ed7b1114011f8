/* GNU C's vectors: their types, operators and built-in functions. */
#ifndef LRCC_CHECK_VECTOR_H
#define LRCC_CHECK_VECTOR_H

#include "check/checker.h"

/* ---- type.c ---- */

/* Whether a cast, or an assignment, may take the bits of one type for the other. */
bool vector_can_cast(const Type *from, const Type *to);
bool vector_converts(const Checker *checker, const Type *from, const Type *to);

/* `vector[index]`, whose operands have been checked. */
AstExpr *vector_check_index(Checker *checker, AstExpr *expr);

#endif
