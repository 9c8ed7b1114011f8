/* The machine's intrinsics. Each becomes what its formula in the target's table says. */
#ifndef LRCC_LOWER_INTRINSIC_H
#define LRCC_LOWER_INTRINSIC_H

#include "lower/lowering.h"

/* The program may still define one of its own. */
static inline bool lower_is_intrinsic(const Symbol *symbol) {
    return UNLIKELY(symbol->is_intrinsic) && !symbol->is_defined;
}

/* `destination` is as for lower_call. */
Value lower_intrinsic_call(Lowering *lower, const Symbol *callee, const AstExpr *call,
                           IrValue destination);

/* A static inline function that does the same, for a program that takes the address. */
Global *lower_intrinsic_global(Lowering *lower, Symbol *intrinsic);

#endif
