/* Functions that become instructions rather than calls, and the checks of _FORTIFY_SOURCE. */
#ifndef LRCC_LOWER_BUILTIN_H
#define LRCC_LOWER_BUILTIN_H

#include "lower/lowering.h"

/* ---- builtin.c, floating.c, library.c, overflow.c and padding.c ---- */

/* Does the work of a library function in place of the call, if it is simple enough. */
bool lower_library_call(Lowering *lower, const Symbol *callee, const AstExpr *call, bool is_used,
                        Value *result);

/* library_strings.c has two parts of that. The second is for a call whose result is not used. */
bool lower_short_comparison(Lowering *lower, const AstExpr *call, const char *name, Value *result);
bool lower_simple_output(Lowering *lower, const AstExpr *call, const char *name, Value *result);

Value lower_builtin(Lowering *lower, const AstExpr *expr);
Value lower_floating_builtin(Lowering *lower, BuiltinId id, AstExprs arguments);
IrValue lower_overflow_builtin(Lowering *lower, const AstExpr *expr);
void lower_clear_padding(Lowering *lower, const AstExpr *pointer);

/* Whether an ADD, SUBTRACT or MULTIPLY does not fit its type. */
IrValue lower_overflows(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b);

/* ADD, SUBTRACT or MULTIPLY of a signed type under -ftrapv: it aborts if that overflows. */
Value lower_trapping_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a,
                                Value b);
/* ---- fortify.c ---- */

/* A BUILTIN_CONSTANT_P or BUILTIN_OBJECT_SIZE. */
IrValue lower_query(Lowering *lower, const AstExpr *expr);

/* These serve a function that `marks_sizes`. The first lowers an ADDRESS. */
Value lower_marked_address(Lowering *lower, const AstExpr *address);
void lower_mark_parameters(Lowering *lower, IrValue *arrived);
IrValue lower_mark_object(Lowering *lower, IrValue address, IrValue size);

/* An argument of an inline function that may ask how much room is behind it. */
Value lower_wrapper_argument(Lowering *lower, const AstExpr *argument);
bool lower_checked_call(Lowering *lower, const AstExpr *call, const char *name, Value *result);

#endif
