/* What lowering notes for a debugger. Call these only under -g. */
#ifndef LRCC_LOWER_DEBUG_H
#define LRCC_LOWER_DEBUG_H

#include "lower/lowering.h"

/* Once the parameters are in place, and after the last instruction. */
void lower_debug_begin(Lowering *lower);
void lower_debug_end(Lowering *lower);

/* Before any of a declarator's code. The symbol may be NULL. */
void lower_debug_declare(Lowering *lower, const Symbol *symbol);

/* Notes that a statement, or a part of a loop's heading, begins here. Needs IrFunction.notes. */
void lower_debug_statement(Lowering *lower, Location location);

void lower_debug_leave_block(Lowering *lower);
void lower_debug_use_type(Lowering *lower, const Type *type);
void lower_debug_finish(Lowering *lower);

/* For any level of -g, and for none. */
static inline void lower_begin_statement(Lowering *lower, Location location) {
    if (UNLIKELY(lower->ir.function->notes))
        lower_debug_statement(lower, location);
}

#endif
