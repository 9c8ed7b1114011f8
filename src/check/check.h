/* The type checker: gives every declaration and expression its type, reports what breaks the
 * standard's constraints, and rewrites the tree into the form that ast.h describes as "Checked".
 *
 * For each external declaration call scope_bind, then check_external. If nothing has been reported
 * as an error, the tree may then be lowered.
 */
#ifndef LRCC_CHECK_H
#define LRCC_CHECK_H

#include "check/builtin_ids.h"
#include "check/initial_values.h"
#include "check/nest.h"
#include "check/symbol_attributes.h"
#include "check/type_order.h"

typedef struct Checker Checker;

/* Call this before parsing starts: it declares the built-in typedef names. */
Checker *check_new(NameTable *names, Diagnostics *diag, const Language *language, Ast *ast,
                   Scopes *scopes);
void check_free(Checker *checker);
Types *check_types(Checker *checker);

void check_external(Checker *checker, AstStmt *external, PpPragmas pragmas);

/* Between declarations. The name may be declared earlier or later. */
void check_weak_pragma(Checker *checker, PpWeak pragma);

typedef VECTOR(Symbol *) Symbols;

/* Ends the unit. Gives the symbols that are defined without a body or an initializer: aliases, and
 * objects with only tentative definitions, whose types are now complete.
 */
Symbols check_finish(Checker *checker);

/* A PpHasFeature. */
long check_has_feature(const Language *language, PpFeature kind, const char *name);

/* The function that a CALL names, or NULL. */
static inline const Symbol *check_direct_callee(const AstExpr *call) {
    const AstExpr *callee = call->callee;
    if (callee->kind != EXPR_ADDRESS || callee->left->kind != EXPR_NAME)
        return NULL;
    return callee->left->symbol->kind == SYMBOL_FUNCTION ? callee->left->symbol : NULL;
}

/* Whether an INDEX's pointer stands for a vector. Unless the lane is constant, that is in memory.
 */
static inline bool check_is_lanes_of_vector(const AstExpr *pointer) {
    return pointer->kind == EXPR_ADDRESS && pointer->is_implicit &&
           pointer->left->type->kind == TYPE_VECTOR;
}

static inline bool check_is_constant_lane(const Type *vector, const AstExpr *index) {
    return index->kind == EXPR_INTEGER && index->bits[0] < vector->length;
}

/* ---- Guards: scopes that a jump must leave with care, or may not enter ---- */

typedef enum GuardKind {
    GUARD_STACK, /* a variable length array: leaving restores the stack to what it was before */
    /* A struct of variable size: entering evaluates `call`, for its layout. Leaving restores the
     * stack, where the temporaries of that type are. */
    GUARD_LAYOUT,
    GUARD_CLEANUP,             /* the `cleanup` attribute: leaving evaluates `call` */
    GUARD_TYPE,                /* a variably modified type: leaving does nothing */
    GUARD_STATEMENT_EXPRESSION /* likewise */
} GuardKind;

struct Guard {
    Guard *outer;
    GuardKind kind;
    uint32_t depth;
    bool holds_alloca; /* what that gave must outlast the scope, so the stack is not restored */
    AstExpr *call;
    void *lowered, *lowered_return;
};

#endif
