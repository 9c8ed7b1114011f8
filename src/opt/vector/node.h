/* One iteration of a loop as an expression graph, with no branches.
 *
 * An integer node stands for a number, and knows the interval that holds it. So it can be kept in
 * lanes narrower than its C type, which undoes the integer promotions. A mask is the number -1
 * where a condition holds, and 0 elsewhere.
 */
#ifndef LRCC_OPT_VECTOR_NODE_H
#define LRCC_OPT_VECTOR_NODE_H

#include "opt/vector/vector.h"

typedef enum NodeOp {
    NODE_INVARIANT,   /* `value`, on every iteration */
    NODE_INDUCTION,   /* `variable` */
    NODE_ACCUMULATOR, /* a reduction's phi */
    NODE_LOAD,        /* `access`; a is its mask, if it needs one */

    /* The low bits of these depend only on their operands' low bits. */
    NODE_ADD,
    NODE_SUB,
    NODE_MUL,
    NODE_AND,
    NODE_OR,
    NODE_XOR,
    NODE_SELECT, /* a if the mask c is set, else b */
    NODE_EXTEND, /* the low `width` bytes of a, with their sign or without */
    NODE_SHL,

    NODE_SHR,
    NODE_SAR,
    NODE_COMPARE, /* a mask, by `condition` */
    NODE_MIN,
    NODE_MAX,
    NODE_ABS,
    NODE_DIFFERENCE, /* |a - b|, of numbers that are not negative */
    NODE_AVERAGE,    /* (a + b + 1) >> 1, likewise */
    NODE_MUL_HIGH,   /* a * b >> 16, of numbers that fit 16 bits */
    NODE_BYTE_SWAP,

    /* The nearest number that fits `width` bytes: to a, to a + b, and to a - b. */
    NODE_SATURATE,
    NODE_ADD_SATURATE,
    NODE_SUB_SATURATE,

    NODE_DIVIDE, /* of floats */
    NODE_SQRT,
    NODE_CONVERT, /* from or to a float */
    NODE_BITCAST
} NodeOp;

typedef struct Interval {
    int64_t low, high;
} Interval;

typedef struct Node {
    NodeOp op;
    IrType type;
    union {
        struct Node *operands[3];
        struct {
            struct Node *a, *b, *c;
        };
    };
    union {
        IrValue value;
        const InductionVariable *variable;
        struct Access *access;
        IrCondition condition;
        uint32_t width;
    };
    bool is_unsigned; /* of an extension, a minimum, a maximum or a saturation */
    uint32_t number;  /* in Graph.nodes, where operands come first */
    Interval range;
    uint32_t accumulators;     /* by bit, those that it depends on */
    struct Node *zero_outside; /* a mask, where which is clear this float is 0 */

    /* lane_sizes.c */
    uint32_t demanded;      /* how many of its low bits matter; 0 if nothing needs it */
    uint32_t size;          /* of its lanes, in bytes */
    uint32_t narrowest_use; /* the least size in which anything reads it */
    bool is_exact;          /* its lanes hold the whole number, and not only the bits that matter */
} Node;

typedef struct Graph {
    IrFunction *function;
    Arena *arena;
    VECTOR(Node *) nodes;
} Graph;

/* ---- node.c ---- */

/* Those of `size` bytes. */
Interval interval_of_size(uint32_t size, bool is_unsigned);

static inline bool node_fits(const Node *node, uint32_t size, bool is_unsigned) {
    Interval all = interval_of_size(size, is_unsigned);
    return all.low <= node->range.low && node->range.high <= all.high;
}

static inline bool nodes_fit(const Node *a, const Node *b, uint32_t size, bool is_unsigned) {
    return node_fits(a, size, is_unsigned) && node_fits(b, size, is_unsigned);
}

/* The least size that holds both, either as signed or as unsigned. */
uint32_t nodes_least_size(const Node *a, const Node *b);

static inline bool node_is_constant(const Node *node) {
    return node->range.low == node->range.high;
}

static inline bool node_is(const Node *node, int64_t number) {
    return node_is_constant(node) && node->range.low == number;
}

static inline bool node_is_mask(const Node *node) {
    return node->range.low >= -1 && node->range.high <= 0;
}

static inline bool nodes_are_same(const Node *a, const Node *b) {
    return a == b || (node_is_constant(a) && node_is(b, a->range.low));
}

/* The mask of which this is the opposite, or NULL. */
static inline Node *node_negated(const Node *node) {
    return node->op == NODE_XOR && node_is(node->b, -1) && node_is_mask(node->a) ? node->a : NULL;
}

/* Adds a node as it is, unless its interval shows it to be a constant. */
Node *node_add(Graph *graph, Node node);
Node *node_constant(Graph *graph, int64_t number);
Node *node_invariant(Graph *graph, IrValue value);

/* An invariant's value, as this type. */
IrValue node_scalar(IrBuilder *builder, const Node *node, IrType type);

/* ---- patterns.c: as node_add, but these simplify, and find what vectors can do in one step ----
 */

Node *node_binary(Graph *graph, NodeOp op, IrType type, Node *a, Node *b);
Node *node_extend(Graph *graph, IrType type, Node *a, uint32_t width, bool is_unsigned);
Node *node_compare(Graph *graph, IrCondition condition, IrType type, Node *a, Node *b);
Node *node_not(Graph *graph, Node *mask);
Node *node_select(Graph *graph, IrType type, Node *mask, Node *a, Node *b);

/* May turn a minimum or maximum into a saturation, once it is known which of its bits matter. */
void node_find_saturation(Node *node);

#endif
