/* Simplifies nodes as they are made, and finds the idioms that vectors do in one step: minimum,
 * absolute difference, average, the high half of a product, and saturation.
 */
#include "opt/vector/node.h"

static Node *plain(Graph *graph, NodeOp op, IrType type, Node *a, Node *b) {
    return node_add(graph, (Node){op, type, .operands = {a, b}});
}

/* x, if the node is -x. */
static Node *negation_of(const Node *node) {
    return node->op == NODE_SUB && node_is(node->a, 0) ? node->b : NULL;
}

/* A comparison in C gives 0 or 1, which is its mask negated. */
static Node *mask_of_truth(const Node *node) {
    Node *mask = negation_of(node);
    return mask && node_is_mask(mask) ? mask : NULL;
}

static Node *truth_of_mask(Graph *graph, Node *mask) {
    return node_binary(graph, NODE_SUB, IR_I32, node_constant(graph, 0), mask);
}

/* ---- Shifts to the right ---- */

/* a + b + 1, in any order. */
static Node *as_average(Graph *graph, IrType type, const Node *sum) {
    if (sum->op != NODE_ADD || (sum->a->op != NODE_ADD && sum->b->op != NODE_ADD))
        return NULL;
    const Node *inner = sum->a->op == NODE_ADD ? sum->a : sum->b;
    Node *terms[] = {inner->a, inner->b, inner == sum->a ? sum->b : sum->a};
    if (node_is(terms[1], 1))
        SWAP(terms[1], terms[2]);
    return node_is(terms[2], 1) && nodes_fit(terms[0], terms[1], 2, true)
               ? plain(graph, NODE_AVERAGE, type, terms[0], terms[1])
               : NULL;
}

/* Whether x * multiplier >> shift is x / divisor for each x up to `most`, given that the multiplier
 * is no less than 2^shift / divisor.
 */
static bool divides(int64_t multiplier, int64_t shift, int64_t divisor, int64_t most) {
    return (multiplier * divisor - (INT64_C(1) << shift)) * most < INT64_C(1) << shift;
}

static int64_t power_over(int64_t shift, int64_t divisor) {
    return ((INT64_C(1) << shift) + divisor - 1) / divisor;
}

static Node *high_product(Graph *graph, IrType type, Node *a, Node *b, int64_t shift) {
    return node_binary(graph, NODE_SAR, type, plain(graph, NODE_MUL_HIGH, type, a, b),
                       node_constant(graph, shift - 16));
}

/* A division has become a product of 64 bits. For a small dividend, a smaller multiplier will do.
 */
static Node *as_small_quotient(Graph *graph, IrType type, const Node *product, int64_t shift) {
    int64_t multiplier = product->b->range.low;
    int64_t most = product->a->range.high;
    if (!node_is_constant(product->b) || !node_fits(product->a, 2, true) || multiplier <= 0 ||
        multiplier > UINT32_MAX || shift > 47 || product->range.low < 0)
        return NULL;
    int64_t divisor = power_over(shift, multiplier);
    if (!divides(multiplier, shift, divisor, most))
        return NULL;
    for (shift = 16; shift < 32 && (multiplier = power_over(shift, divisor)) <= UINT16_MAX; shift++)
        if (divides(multiplier, shift, divisor, most))
            return high_product(graph, type, product->a, node_constant(graph, multiplier), shift);
    return NULL;
}

static Node *as_high_product(Graph *graph, NodeOp op, IrType type, const Node *product,
                             int64_t shift) {
    if (product->op != NODE_MUL || shift < 16)
        return NULL;
    bool is_whole = product->type == IR_I64 || type == IR_I32;
    bool is_signed = op == NODE_SAR && nodes_fit(product->a, product->b, 2, false);
    bool is_unsigned = nodes_fit(product->a, product->b, 2, true) &&
                       (product->range.low >= 0 || (op == NODE_SHR && is_whole));
    return is_signed || is_unsigned ? high_product(graph, type, product->a, product->b, shift)
                                    : as_small_quotient(graph, type, product, shift);
}

/* ---- Arithmetic ---- */

static Node *simplify_bitwise(Graph *graph, NodeOp op, IrType type, Node *a, Node *b) {
    if (node_is(b, op == NODE_AND ? -1 : 0))
        return a;
    if (op == NODE_XOR && a->op == NODE_XOR && nodes_are_same(a->b, b))
        return a->a;
    if (op == NODE_AND && node_is(b, 1) && node_is_mask(a))
        return truth_of_mask(graph, a);
    Node *other = node_is(b, 1) ? node_constant(graph, -1) : mask_of_truth(b);
    return mask_of_truth(a) && other
               ? truth_of_mask(graph, node_binary(graph, op, type, mask_of_truth(a), other))
               : NULL;
}

static Node *simplify_integers(Graph *graph, NodeOp op, IrType type, Node *a, Node *b) {
    if (op == NODE_AND || op == NODE_OR || op == NODE_XOR)
        return simplify_bitwise(graph, op, type, a, b);
    if (node_is(b, op == NODE_MUL))
        return a;
    if (op == NODE_ADD && mask_of_truth(b))
        return node_binary(graph, NODE_SUB, type, a, mask_of_truth(b));
    if (op == NODE_SUB && node_is(a, 0) && mask_of_truth(b))
        return mask_of_truth(b);
    if ((op != NODE_SHR && op != NODE_SAR) || !node_is_constant(b))
        return NULL;
    return node_is(b, 1) ? as_average(graph, type, a)
                         : as_high_product(graph, op, type, a, b->range.low);
}

Node *node_binary(Graph *graph, NodeOp op, IrType type, Node *a, Node *b) {
    bool commutes =
        op == NODE_ADD || op == NODE_MUL || op == NODE_AND || op == NODE_OR || op == NODE_XOR;
    if (commutes && node_is_constant(a))
        SWAP(a, b);
    Node *simpler = ir_is_integer(type) ? simplify_integers(graph, op, type, a, b) : NULL;
    return simpler ?: plain(graph, op, type, a, b);
}

Node *node_extend(Graph *graph, IrType type, Node *a, uint32_t width, bool is_unsigned) {
    if (node_fits(a, width, is_unsigned))
        return a;
    return node_add(graph,
                    (Node){NODE_EXTEND, type, .a = a, .width = width, .is_unsigned = is_unsigned});
}

/* ---- Masks ---- */

Node *node_not(Graph *graph, Node *mask) {
    return node_is_constant(mask)
               ? node_constant(graph, ~mask->range.low)
               : node_binary(graph, NODE_XOR, IR_I32, mask, node_constant(graph, -1));
}

/* `c - 'a' <=u 25` may be tested on its low byte, since no other difference has such a byte. */
static bool low_byte_decides(const Node *a, const Node *limit) {
    return node_is_constant(limit) && node_fits(limit, 1, true) && a->range.high <= UINT8_MAX &&
           a->range.low > limit->range.low - (UINT8_MAX + 1);
}

/* Integers are compared only in the ways that machines have. */
Node *node_compare(Graph *graph, IrCondition condition, IrType type, Node *a, Node *b) {
    if (ir_is_integer(type)) {
        if (condition == IR_NE || condition == IR_LE || condition == IR_GE || condition == IR_ULT ||
            condition == IR_UGT)
            return node_not(graph,
                            node_compare(graph, ir_negate_condition(condition, type), type, a, b));
        if (condition == IR_EQ && node_is(b, 0) && (mask_of_truth(a) || node_is_mask(a)))
            return node_not(graph, mask_of_truth(a) ?: a);
        if (ir_is_unsigned_condition(condition) && low_byte_decides(a, b))
            a = node_extend(graph, type, a, 1, true);
    }
    return node_add(graph,
                    (Node){NODE_COMPARE, IR_I32, .operands = {a, b}, .condition = condition});
}

/* ---- Selects ---- */

static Node *extreme(Graph *graph, IrType type, bool is_least, bool is_unsigned, Node *a, Node *b) {
    is_unsigned &= a->range.low < 0 || b->range.low < 0;
    if (node_is_constant(a))
        SWAP(a, b);
    return node_add(graph, (Node){is_least ? NODE_MIN : NODE_MAX, type, .operands = {a, b},
                                  .is_unsigned = is_unsigned});
}

/* A NaN, or a zero of the other sign, makes only the strict forms agree with a machine's. */
static Node *as_float_extreme(Graph *graph, IrType type, const Node *test, Node *a, Node *b) {
    IrCondition condition = test->condition;
    if (condition == IR_UGE || condition == IR_ULE) {
        condition = ir_negate_condition(condition, type);
        SWAP(a, b);
    }
    CodeOptions careless = CODE_FINITE_MATH | CODE_NO_SIGNED_ZEROS;
    bool is_strict = condition == IR_LT || condition == IR_GT;
    if (ir_is_equality(condition) ||
        (!is_strict && (graph->function->options & careless) != careless))
        return NULL;
    bool is_less = ir_float_condition_holds(condition, 0, 1);
    if (test->a == a && test->b == b)
        return extreme(graph, type, is_less, false, a, b);
    return test->a == b && test->b == a ? extreme(graph, type, !is_less, false, a, b) : NULL;
}

/* Whether `x condition bound` chooses between x and `other` as a comparison with that would. */
static bool is_same_bound(IrCondition condition, const Node *bound, const Node *other) {
    if (nodes_are_same(bound, other))
        return true;
    int64_t neighbour = condition == IR_LT || condition == IR_UGE ? -1 : 1;
    bool may_wrap = ir_is_unsigned_condition(condition) && node_is_mask(bound);
    return node_is_constant(bound) && node_fits(bound, 4, false) && !may_wrap &&
           node_is(other, bound->range.low + neighbour);
}

static Node *as_extreme(Graph *graph, IrType type, const Node *test, Node *a, Node *b) {
    bool is_less = test->condition == IR_LT || test->condition == IR_ULE;
    bool is_unsigned = ir_is_unsigned_condition(test->condition);
    if (test->a == a && is_same_bound(test->condition, test->b, b))
        return extreme(graph, type, is_less, is_unsigned, a, b);
    if (test->a == b && is_same_bound(test->condition, test->b, a))
        return extreme(graph, type, !is_less, is_unsigned, a, b);
    return NULL;
}

/* x < low ? low : min(x, high), and its kin. */
static Node *as_clamp(Graph *graph, IrType type, const Node *test, Node *a, Node *b) {
    bool is_less = test->condition == IR_LT;
    if (ir_is_unsigned_condition(test->condition))
        return NULL;
    if (node_is_constant(b)) {
        SWAP(a, b);
        is_less = !is_less;
    }
    if (b->op != (is_less ? NODE_MIN : NODE_MAX) || b->is_unsigned || b->a != test->a ||
        !node_is_constant(a) || !is_same_bound(test->condition, test->b, a) ||
        (is_less ? a->range.low > b->b->range.low : a->range.low < b->b->range.high))
        return NULL;
    return extreme(graph, type, !is_less, false, b, a);
}

static bool is_difference(const Node *node, const Node *a, const Node *b) {
    return node->op == NODE_SUB && node->a == a && node->b == b;
}

/* x < 0 ? -x : x, or x > y ? x - y : y - x. */
static Node *as_magnitude(Graph *graph, IrType type, const Node *test, Node *a, Node *b) {
    if (ir_is_unsigned_condition(test->condition) && !nodes_fit(test->a, test->b, 2, true))
        return NULL;
    if (test->condition == IR_LT || test->condition == IR_ULE)
        SWAP(a, b);
    bool is_by_sign = test->a == a && negation_of(b) == a &&
                      (node_is(test->b, 0) || node_is(test->b, test->condition == IR_GT ? -1 : 0));
    bool is_by_order = is_difference(a, test->a, test->b) && is_difference(b, test->b, test->a);
    if ((is_by_sign || is_by_order) && a->op == NODE_SUB && nodes_fit(a->a, a->b, 2, true))
        return plain(graph, NODE_DIFFERENCE, type, a->a, a->b);
    return is_by_sign && b->type == type ? plain(graph, NODE_ABS, type, a, NULL) : NULL;
}

static Node *simplify_integer_select(Graph *graph, IrType type, Node *mask, Node *a, Node *b) {
    Node *found = NULL;
    if (mask->op == NODE_COMPARE && mask->condition != IR_EQ && ir_is_integer(mask->a->type))
        found = as_extreme(graph, type, mask, a, b) ?: as_clamp(graph, type, mask, a, b) ?: as_magnitude(graph, type, mask, a, b);
    if (found)
        return found;
    if (node_is(b, 0) || node_is(a, 0))
        return node_is(b, 0) ? node_binary(graph, NODE_AND, type, mask, a)
                             : node_binary(graph, NODE_AND, type, node_not(graph, mask), b);
    if (node_is(a, -1) || node_is(b, -1))
        return node_is(a, -1) ? node_binary(graph, NODE_OR, type, mask, b)
                              : node_binary(graph, NODE_OR, type, node_not(graph, mask), a);
    return NULL;
}

Node *node_select(Graph *graph, IrType type, Node *mask, Node *a, Node *b) {
    if (node_negated(mask))
        return node_select(graph, type, node_negated(mask), b, a);
    if (node_is_constant(mask) || nodes_are_same(a, b))
        return node_is(mask, 0) ? b : a;
    Node *simpler = ir_is_integer(type)        ? simplify_integer_select(graph, type, mask, a, b)
                    : mask->op == NODE_COMPARE ? as_float_extreme(graph, type, mask, a, b)
                                               : NULL;
    return simpler ?: node_add(graph, (Node){NODE_SELECT, type, .operands = {a, b, mask}});
}

/* ---- Saturation ---- */

static bool is_bounding(const Node *node) {
    return (node->op == NODE_MIN || node->op == NODE_MAX) && !node->is_unsigned &&
           node_is_constant(node->b);
}

static bool saturate(Node *node, Node *x, uint32_t width, bool is_unsigned) {
    Interval all = interval_of_size(width, is_unsigned);
    if (MAX(all.low, x->range.low) != node->range.low ||
        MIN(all.high, x->range.high) != node->range.high)
        return false;
    if ((x->op == NODE_ADD || x->op == NODE_SUB) && nodes_fit(x->a, x->b, width, is_unsigned)) {
        node->op = x->op == NODE_ADD ? NODE_ADD_SATURATE : NODE_SUB_SATURATE;
        node->a = x->a;
        node->b = x->b;
    } else if (node->demanded <= 8 * width && node_fits(x, 4, false) &&
               nodes_least_size(x, x) > width) {
        node->op = NODE_SATURATE;
        node->a = x;
        node->b = NULL;
    } else {
        return false;
    }
    node->width = width;
    node->is_unsigned = is_unsigned;
    return true;
}

void node_find_saturation(Node *node) {
    if (!is_bounding(node) || !ir_is_integer(node->type))
        return;
    Node *x = is_bounding(node->a) ? node->a->a : node->a;
    for (uint32_t width = 1; width <= 2; width++)
        if (saturate(node, x, width, true) || saturate(node, x, width, false))
            return;
}
