/* What the files that lower intrinsics share. */
#ifndef LRCC_LOWER_INTRINSIC_PRIVATE_H
#define LRCC_LOWER_INTRINSIC_PRIVATE_H

#include "lower/intrinsic/intrinsic.h"

/* ---- formula.c ---- */

const Intrinsic *formula_find_intrinsic(Lowering *lower, const Name *name);

/* Builds the IR for an intrinsic. It converts the arguments in place. There is one result, or one
 * for each vector of a struct.
 */
void formula_apply(Lowering *lower, const Intrinsic *intrinsic, IrValue *arguments,
                   IrValue *results);

/* ---- operation.c ---- */

/* One of the operations that a formula spells in lower case. */
typedef struct FormulaOperation FormulaOperation;

typedef struct Application {
    IrType type;   /* that the user of the result wants */
    IrType lane;   /* the intrinsic's */
    IrType suffix; /* as in `load.f32`, or void */
    IrValue *operands;
    uint32_t count;
} Application;

const FormulaOperation *operation_find(const char *name);

/* If so, and it has not got one in the right range, operation_apply gives IR_NONE. */
bool operation_needs_constant(const FormulaOperation *operation);

IrValue operation_apply(Lowering *lower, const FormulaOperation *operation, Application use);

/* The type as it lies in memory. Within a formula, a small vector is the start of a larger one. */
IrType operation_type(IntrinsicType type);

/* The value's low bits, in another type. An integer is extended, but what a vector gains is
 * anything.
 */
IrValue operation_convert(Lowering *lower, IrValue value, IrType type);

#endif
