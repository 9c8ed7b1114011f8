/* _Atomic objects (C17 6.2.6.1p9), and the builtins behind <stdatomic.h>. */
#ifndef LRCC_LOWER_ATOMIC_H
#define LRCC_LOWER_ATOMIC_H

#include "lower/lowering.h"

/* ---- atomic.c ---- */

IrValue lower_atomic_builtin(Lowering *lower, const AstExpr *expr);

/* The operator that a FETCH_X or X_FETCH applies. A NAND then complements the result. */
AstExprKind lower_atomic_operator(BuiltinId id);

Value lower_atomic_load(Lowering *lower, const Place *place);
void lower_atomic_store(Lowering *lower, const Place *place, Value value);

/* A COMPOUND_ASSIGN or POSTFIX on an atomic object. */
Value lower_atomic_update(Lowering *lower, const AstExpr *expr, const Place *place, Value right);

/* ---- large.c: the same for objects that no instruction can move ---- */

bool lower_needs_libatomic(const Type *type);
Value lower_large_atomic_load(Lowering *lower, const Place *object);
void lower_large_atomic_store(Lowering *lower, const Place *object, Value value);
Value lower_large_atomic_update(Lowering *lower, const AstExpr *expr, const Place *object,
                                Value right);
Value lower_large_atomic_builtin(Lowering *lower, const AstExpr *expr);

#endif
