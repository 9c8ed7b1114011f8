/* The sanitizers' checks that need to know C: those of -fsanitize=undefined, and the scopes of
 * variables for -fsanitize=address. src/instrument adds the checks of loads and stores.
 *
 * Call these only if the function has `sanitizers`. Each looks for itself which of them are on.
 */
#ifndef LRCC_LOWER_SANITIZE_H
#define LRCC_LOWER_SANITIZE_H

#include "lower/lowering.h"

/* ---- report.c ---- */

/* The first sets the function's `sanitizers`. */
void sanitize_begin_function(Lowering *lower);
void sanitize_end_function(Lowering *lower);

/* ---- arithmetic.c ---- */

/* In place of lower_arithmetic or lower_step_pointer, for an operator that the source has. */
Value sanitize_operator(Lowering *lower, const AstExpr *expr, const Type *type, Value a, Value b);
Value sanitize_negation(Lowering *lower, const Type *type, Value value);
Value sanitize_update(Lowering *lower, const AstExpr *expr, Value old, Value right);

/* These come before the operation. */
void sanitize_conversion(Lowering *lower, Value value, const Type *from, const Type *to);
void sanitize_comparison(Lowering *lower, const AstExpr *expr, Value a, Value b);

/* ---- access.c ---- */

/* The struct or union of a MEMBER or an ARROW has been found. */
void sanitize_member(Lowering *lower, const AstExpr *access, const Place *record);

/* An INDEX is about to be added to `first`. */
void sanitize_index(Lowering *lower, const AstExpr *element, const Place *first, IrValue index);

/* For an lvalue that has been found: in place of lower_load, and before a store. */
Value sanitize_load(Lowering *lower, const AstExpr *lvalue, const Place *place);
void sanitize_store(Lowering *lower, const AstExpr *lvalue, const Place *place);

/* In place of lower_find, for the operand of `&`. */
void sanitize_find_addressed(Lowering *lower, const AstExpr *object, Place *place);

/* ---- call.c ---- */

/* A load's check sees only one granule of shadow memory, so a misaligned one must be a copy. */
static inline bool sanitize_needs_alignment(const Lowering *lower) {
    return lower->function.sanitizers & (SANITIZE_ADDRESS | SANITIZE_THREAD);
}

/* Gives false if a function of the library is to be called, and not done in line. */
bool sanitize_allows_expansion(const Lowering *lower, const AstExpr *call, const char *name);

void sanitize_argument(Lowering *lower, const AstExpr *call, uint32_t index, IrValue value);
void sanitize_result(Lowering *lower, IrValue value);
void sanitize_bit_count(Lowering *lower, BuiltinId id, IrValue value);
void sanitize_unreachable(Lowering *lower);

/* ---- scope.c ---- */

/* An automatic object is declared here, and has its room. */
void sanitize_variable(Lowering *lower, Symbol *symbol);

/* These are to be the targets of `break` and `continue`, if they are not already. */
void sanitize_note_targets(Lowering *lower, IrBlock *on_break, IrBlock *on_continue);
void sanitize_jump(Lowering *lower, IrBlock *block);
bool sanitize_follows_scopes(const Lowering *lower); /* so a jump may have some to end */
void sanitize_label(Lowering *lower);
void sanitize_leave_block(Lowering *lower);

#endif
