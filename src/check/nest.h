/* Part of check.h: how GNU C's nested functions use what is around them. */
#ifndef LRCC_CHECK_NEST_H
#define LRCC_CHECK_NEST_H

#include "scope/scope.h"

/* An automatic object of an enclosing function. `index` is its place in that one's `shared`. */
typedef struct Capture {
    Symbol *symbol;
    uint32_t index;
} Capture;

/* A function that is nested, or that has one in it. It lasts as long as the tree. */
struct Nest {
    Nest *outer;
    Symbol *symbol;
    AstFunction *function; /* NULL while it is only declared */
    uint32_t depth;

    /* It needs a static chain, which is a pointer to the frame of `outer`, if it or a function in
     * it captures something from outside, or names a function out there that needs one.
     */
    bool needs_chain;
    VECTOR(Capture) captures;
    VECTOR(Label *) outer_labels; /* those that it jumps to */

    /* What the functions in it use. */
    VECTOR(Nest *) inner;
    VECTOR(Symbol *) shared;
    VECTOR(Label *) shared_labels;

    /* These belong to the checker. */
    Map inner_by_symbol, indexes;
    VECTOR(Nest *) users;
};

/* The function at this depth, among `nest` and those around it. */
static inline Nest *check_nest_at(Nest *nest, uint32_t depth) {
    while (nest->depth > depth)
        nest = nest->outer;
    return nest;
}

/* The nested function of this symbol, which must be in scope in `user`. */
static inline Nest *check_nest_of(Nest *user, const Symbol *function) {
    return map_get(&check_nest_at(user, function->depth)->inner_by_symbol, (uintptr_t)function);
}

#endif
