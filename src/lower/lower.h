/* Lowering: the checked tree becomes three-address code and data. The last stage that knows C.
 *
 * For each external declaration that check_external has passed, call lower_external; then call
 * lower_finish. Call neither once an error has been reported. Functions go to a callback. Objects
 * and aliases are left on the unit's symbols, as their `data` and `alias`.
 */
#ifndef LRCC_LOWER_H
#define LRCC_LOWER_H

#include "check/check.h"
#include "ir/ir.h"

typedef struct LowerOptions {
    const Language *language;
    uint32_t function_alignment; /* the least, or 0 */
    int strict_flex_arrays;
    TlsModel tls_model;      /* of an object that states none */
    bool optimize;           /* so __builtin_constant_p and its kin can be left for the optimizer */
    bool zeros_in_data;      /* -fno-zero-initialized-in-bss */
    bool common;             /* -fcommon: a tentative definition is a common symbol */
    IrVisibility visibility; /* -fvisibility=: of a definition that states none */
    int debug_level;         /* as -g sets it; above 0, this fills in the unit's `debug` */
    bool keeps_variables;    /* in slots, and each statement in code of its own, for a debugger */
    bool marks_statements;   /* for coverage, by IR_STATEMENT_MARK, if they might leave no code */
    bool keeps_lines;        /* either of those two; lower_new sets it */
} LowerOptions;

/* Receives each function, and owns it from then on. */
typedef struct LowerOutput {
    void *context;
    void (*function)(void *context, IrFunction *function);
} LowerOutput;

typedef struct Lowering Lowering;

Lowering *lower_new(IrUnit *unit, NameTable *names, Types *types, Diagnostics *diag,
                    LowerOptions options, LowerOutput output);
void lower_free(Lowering *lowering);

/* Gives true if the tree must be kept (ast_keep) rather than released: it is an inline function,
 * which is lowered only if something comes to need it.
 */
bool lower_external(Lowering *lowering, AstStmt *external);

/* Takes what check_finish gave. After this the unit's symbols and data are complete. */
void lower_finish(Lowering *lowering, Symbols definitions);

#endif
