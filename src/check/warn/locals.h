/* What walk/ gathers about one function, for buffer/ and paths/ to judge at its end. */
#ifndef LRCC_CHECK_WARN_LOCALS_H
#define LRCC_CHECK_WARN_LOCALS_H

#include "check/warn/warn.h"

/* What the walk has seen of a name that a function declares. */
typedef struct Local {
    const Symbol *symbol;
    struct Local *next;
    const AstStmt *block;
    uint32_t block_depth; /* 1 in the function's own block, and for a parameter */
    uint32_t loops;       /* how many are around the declaration */
    uint32_t store_count; /* of the mentions that only store */
    uint32_t update_count;
    uint32_t value_count; /* of the stores, but for those of a null pointer */
    Location early_read;
    const AstExpr *value;   /* of the latest of those, or NULL if it is not known */
    const AstExpr *current; /* the value that it has while the walk stays in `region`, or NULL */
    uint32_t region;
    uint32_t address_count; /* of the times its address goes where it may be written through */
    uint32_t branches;      /* as in `loops` */
    uint64_t unset_bit;     /* its place in the walk's Flow, or 0 */
    uint64_t unset_members; /* of a struct, by bit: those that nothing has stored to yet */
    bool is_set : 1;
    bool is_read_in_loop : 1;
    bool is_freed_parameter : 1;
    bool is_read_for_sure : 1; /* the early read happens whenever the function runs */
    bool may_be_set_first : 1; /* a later store could run before the early read */
    bool may_be_read_unset : 1;
    bool may_be_null : 1;
    bool is_tested : 1, is_current_tested : 1;
    bool is_freed : 1;
    bool is_copied : 1; /* another variable may point to the same object */
    bool points_to_local : 1;
} Local;

/* What paths/ should follow, and the block in which to. */
typedef enum SuspectKind { SUSPECT_UNSET, SUSPECT_FREED, SUSPECT_ADDRESS } SuspectKind;

typedef struct Suspect {
    SuspectKind kind;
    const AstExpr *lvalue;
    const AstStmt *block;
    uint32_t block_depth;
} Suspect;

/* A test that decides whether some code runs. They are numbered from 1, and 0 stands for none. */
typedef struct Condition {
    const AstExpr *test;
    uint32_t outer; /* the one that it depends on in turn */
    bool may_fold;  /* it, or one further out, may be a constant to an optimizer */
} Condition;

/* A call that buffer/ will judge. */
typedef struct PendingCall {
    const AstExpr *call;
    const AstExpr *resolved; /* the same, with variables replaced by their current values */
    const Symbol *function;
    const AstStmt *previous;         /* in its block, if the call is a statement by itself */
    uint32_t condition, write_count; /* as Locals had them at the call */
    bool is_discarded, is_in_branch;
} PendingCall;

/* What is gathered about one function. It lives as long as the tree. */
typedef struct Locals {
    Local *first, *last;
    const AstStmt *block; /* the innermost one */
    uint32_t block_depth;
    /* A region is an arm of a branch, which ends early at a loop or a label, since control may come
     * there from further on. Each has a number, and the open ones are listed in rising order.
     */
    VECTOR(uint32_t) regions;
    uint32_t region_count, first_open_region;
    uint32_t steps;       /* that paths/ has taken */
    Map freed_uses;       /* that it has reported, by location: one may be so under two names */
    bool tests_a_length;  /* some test calls `strlen` */
    bool has_cleanup;     /* some variable has that attribute */
    uint32_t write_count; /* of the stores and calls that may have changed a string */
    uint32_t condition;   /* the innermost one */
    VECTOR(Condition) conditions;
    VECTOR(Suspect) suspects;
    VECTOR(PendingCall) calls;
} Locals;

/* NULL unless the function that is being walked, or one around it, declares the symbol. */
static inline Local *warn_local_of(const Symbol *symbol) {
    return symbol->linkage == LINKAGE_NONE ? symbol->local : NULL;
}

/* The value that a variable has wherever it is neither unset nor null. Or NULL. */
static inline const AstExpr *warn_only_value(const Local *local) {
    return local->value_count == 1 && warn_is_private(local->symbol) ? local->value : NULL;
}

#endif
