/* What the steps of the loop vectorizer find out about one loop. loops.c has the overview. */
#ifndef LRCC_OPT_VECTOR_PLAN_H
#define LRCC_OPT_VECTOR_PLAN_H

#include "opt/vector/node.h"

enum { MOST_BLOCKS = 32, MOST_LANES = 32, LARGEST_GROUP = 4 };

/* Blocks of the loop, by bit, counting from its header. */
typedef uint32_t BlockSet;

/* A load or a store. */
typedef struct Access {
    IrValue value;
    bool is_store;
    uint32_t block;
    MemoryLocation location;
    Stream at;

    /* A store may wait for a later one that it is merged or interleaved with. */
    uint32_t order, position; /* in the loop as written, and in the vector loop */
    bool is_superseded;       /* a later store to the same address stands for it */
    Node *node;               /* a load's; or what a store writes */
    Node *mask;               /* NULL unless some lanes must not be touched */
    struct Group *group;
} Access;

/* Accesses to the members of an array of small structs, which are loaded or stored together. */
typedef struct Group {
    uint32_t count;
    Access *members[LARGEST_GROUP]; /* by address. A load may have gaps, but not at the start. */
} Group;

/* One operand of the operation that gathers a reduction. */
typedef struct Term {
    Node *node;
    bool is_subtracted;
} Term;

/* A phi that gathers something from each iteration, in any order. */
typedef struct Reduction {
    IrValue phi, next;
    NodeOp op; /* for NODE_SELECT, the phi becomes `flag` if the one term, a mask, is ever set */
    bool is_unsigned;
    Node *flag;
    const Node *extension; /* that each iteration ends with, or NULL */
    VECTOR(Term) terms;
} Reduction;

/* constant + per_repeat * the count of back edges. */
typedef struct Bound {
    int64_t constant, per_repeat;
} Bound;

/* The vector loop must not run if second - first is between the bounds. */
typedef struct OverlapTest {
    IrValue first, second;
    Bound low, high;
} OverlapTest;

/* What is worked out once for a function, when one of its loops first needs it. */
typedef struct FunctionFacts {
    Aliasing aliasing;
    uint32_t *uses;
} FunctionFacts;

typedef struct Plan {
    Pass *pass;
    IrFunction *function;
    const IrLoop *loop;
    FunctionFacts *facts;
    const char *obstacle; /* why the loop stays as it is */

    LoopAnalysis analysis;
    BackEdgeCount repeats;
    uint64_t most_iterations;
    bool leaves_last;        /* the scalar loop must run the last iteration */
    VECTOR(IrValue) results; /* what the code after the loop uses */

    IrBuilder hoisted; /* for what all iterations share, in a block before the vector loop */
    Graph graph;
    Map nodes;                     /* by value */
    Node *masks[MOST_BLOCKS];      /* by block: the iterations that run it */
    BlockSet reaches[MOST_BLOCKS]; /* within one iteration, with the block itself */
    VECTOR(Access *) accesses;
    VECTOR(Reduction) reductions;
    VECTOR(OverlapTest) overlap_tests;

    uint32_t lanes, fewest_lanes;
    uint32_t most_lanes; /* that the dependences allow */
    uint32_t smallest_lane, largest_lane;
    uint32_t smallest_float; /* 0 if there is none */
    uint32_t scalar_cost;    /* of one iteration */
} Plan;

/* Notes the first obstacle. Gives false, for its caller to pass on. */
static inline bool plan_refuse(Plan *plan, const char *obstacle) {
    plan->obstacle = plan->obstacle ?: obstacle;
    return false;
}

static inline uint32_t plan_block_number(const Plan *plan, const IrBlock *block) {
    return block->index - plan->loop->first;
}

static inline bool access_is_contiguous(const Access *access) {
    return access->at.step == access->at.size || access->at.step == -access->at.size;
}

/* ---- graph.c ---- */

/* If the value cannot be vectorized, this notes an obstacle and gives any node. */
Node *graph_node(Plan *plan, IrValue value);
Node *graph_condition(Plan *plan, IrValue value);

/* The same for a pure instruction, given its operands' nodes. */
Node *graph_operation(Plan *plan, IrInst inst, Node *a, Node *b, Node *c);

/* ---- conditions.c ---- */

void conditions_find_paths(Plan *plan);

/* Whether each way through the loop passes one of the blocks. */
bool conditions_always_pass(const Plan *plan, BlockSet blocks);

/* The mask of the iterations that run any of these blocks, or this one. */
Node *conditions_mask_of_any(Plan *plan, BlockSet blocks);
Node *conditions_mask(Plan *plan, uint32_t block);

/* A phi that is not the header's, as selects. */
Node *conditions_merge(Plan *plan, IrValue phi);

/* ---- accesses.c ---- */

/* The first finds their addresses. The second, what is stored, and which go together. */
bool accesses_find(Plan *plan);
bool accesses_arrange(Plan *plan);

Node *accesses_load(Plan *plan, IrValue load);

/* ---- reductions.c ---- */

/* The first lists the phis. The second finds what each gathers. */
bool reductions_find(Plan *plan);
bool reductions_match(Plan *plan);

/* The scalar that joins two partial results. */
IrValue reductions_combine(IrBuilder *builder, const Reduction *reduction, IrValue a, IrValue b);

/* ---- dependences.c ---- */

/* The first sets `most_lanes`. The second lists the tests for what only run time can tell. */
bool dependences_limit_lanes(Plan *plan);
bool dependences_find_tests(Plan *plan, uint32_t lanes);

/* ---- lane_sizes.c ---- */

void lane_sizes_choose(Plan *plan);

/* The size in which a node reads one of its operands. */
uint32_t lane_sizes_of_operand(const Node *node, const Node *operand);

typedef enum TermForm { TERM_PLAIN, TERM_BYTE_SUM, TERM_DOT } TermForm;

/* Narrow terms are summed in groups, by one instruction. */
TermForm lane_sizes_term_form(const Plan *plan, const Reduction *reduction, const Node *term);

/* ---- skeleton.c ---- */

/* Puts a vector loop ahead of the scalar one, unless that would be no faster. */
bool skeleton_build(Plan *plan, uint32_t register_size);

#endif
