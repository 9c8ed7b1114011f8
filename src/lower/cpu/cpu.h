/* Code that depends on the processor which the program finds itself on. */
#ifndef LRCC_LOWER_CPU_H
#define LRCC_LOWER_CPU_H

#include "lower/lowering.h"

/* ---- query.c ---- */

/* Starts a function that has no source and no parameters. It is for the machine's baseline. */
IrBuilder lower_start_helper(const Lowering *lower, IrSymbol *symbol, Location location);

/* Emits one of the target's pieces of assembly. */
void lower_emit_template(Lowering *lower, IrBuilder *ir, IrAsm assembly, const IrValue *values,
                         uint32_t count);

/* Gives 1 if the processor passes the query, or else 0. */
IrValue lower_cpu_query(Lowering *lower, IrBuilder *ir, const CpuQuery *query);

IrValue lower_cpu_builtin(Lowering *lower, const AstExpr *expr);

/* ---- clones.c ---- */

/* Makes a function with `target_clones` an indirect one, and hands on its clones and its resolver.
 */
void lower_clones(Lowering *lower, const AstFunction *source);

/* Reports a call of an always_inline function that has instruction sets which its caller lacks. */
void lower_check_inline_features(Lowering *lower, const Symbol *callee, Location location);

/* ---- wide_swap.c ---- */

bool lower_has_wide_swap(const Lowering *lower, const Type *type);

/* Gives 1 if it stored `desired`. Otherwise it puts the object's value in `expected`. */
IrValue lower_wide_swap(Lowering *lower, const Place *object, const Place *expected,
                        const Place *desired);

#endif
