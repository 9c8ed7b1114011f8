/* How a check reports to libubsan. */
#ifndef LRCC_LOWER_SANITIZE_REPORT_H
#define LRCC_LOWER_SANITIZE_REPORT_H

#include "lower/sanitize/sanitize.h"

/* A variable whose scope is being followed. */
typedef struct ScopedVariable {
    IrValue slot;
    uint32_t block_depth;
} ScopedVariable;

struct SanitizerState {
    Map handlers;    /* by the address of the name, plus 1 for the kind that aborts */
    Map descriptors; /* of types */
    const char *file;
    IrSymbol *file_name; /* that of the latest record */

    /* For one function. */
    struct {
        IrSymbol *records; /* or NULL */
        VECTOR(uint8_t) bytes;
        VECTOR(IrRelocation) relocations;
        VECTOR(ScopedVariable) scoped;
        Map jump_targets;         /* see scope.c */
        const AstExpr *addressed; /* the operand of `&` that is being found */
    } function;
};

/* What a handler is told of a check, besides its place in the source. */
typedef struct Report {
    Sanitizers sanitizer;
    const char *handler;  /* what follows __ubsan_handle_ */
    const Type *types[2]; /* or NULL */
    uint8_t details[20];  /* the rest of the record */
    uint32_t detail_size;
} Report;

static inline bool sanitizes(const Lowering *lower, Sanitizers any) {
    return lower->function.sanitizers & any;
}

/* Adds a record for the builder's location, and gives its address. */
IrValue sanitize_record(Lowering *lower, const Report *report);

/* Fills in the check's handler and record, and emits it. */
void sanitize_emit(Lowering *lower, const Report *report, IrCheck check);

/* Reports up to two values of any real type, if `failed` is not 0. One without a type is left out.
 */
void sanitize_report_if(Lowering *lower, const Report *report, IrValue failed, TypedValue a,
                        TypedValue b);

/* arithmetic.c: that adding the signed `bytes` does not take an address round an end. */
void sanitize_step(Lowering *lower, IrValue address, IrValue bytes);

#endif
