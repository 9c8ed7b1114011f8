/* Makes nodes, and works out their intervals. */
#include "opt/vector/node.h"

Interval interval_of_size(uint32_t size, bool is_unsigned) {
    int64_t high = INT64_MAX >> (64 - 8 * size);
    return !is_unsigned ? (Interval){-high - 1, high}
                        : (Interval){0, size == 8 ? high : 2 * high + 1};
}

uint32_t nodes_least_size(const Node *a, const Node *b) {
    uint32_t size = 1;
    while (!nodes_fit(a, b, size, false) && !nodes_fit(a, b, size, true))
        size *= 2;
    return size;
}

/* ---- Intervals ---- */

static const Interval ANY = {INT64_MIN, INT64_MAX};

static Interval hull(Interval a, Interval b) {
    return (Interval){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static Interval sum(Interval a, Interval b) {
    return __builtin_add_overflow(a.low, b.low, &a.low) ||
                   __builtin_add_overflow(a.high, b.high, &a.high)
               ? ANY
               : a;
}

static Interval difference(Interval a, Interval b) {
    return b.low == INT64_MIN ? ANY : sum(a, (Interval){-b.high, -b.low});
}

static Interval product(Interval a, Interval b) {
    Interval result = {INT64_MAX, INT64_MIN};
    for (int corner = 0; corner < 4; corner++) {
        int64_t each;
        if (__builtin_mul_overflow(corner & 1 ? a.low : a.high, corner & 2 ? b.low : b.high, &each))
            return ANY;
        result = hull(result, (Interval){each, each});
    }
    return result;
}

static Interval shifted_right(Interval a, int64_t count) {
    return (Interval){a.low >> count, a.high >> count};
}

static Interval magnitude(Interval a) {
    return a.low == INT64_MIN ? ANY : (Interval){0, MAX(-a.low, a.high)};
}

/* A bitwise operation sets no bit above its operands' highest, but for copies of their signs. */
static Interval bitwise(NodeOp op, Interval a, Interval b) {
    if (op == NODE_AND && (a.low >= 0 || b.low >= 0))
        return (Interval){0, MIN(a.low >= 0 ? a.high : INT64_MAX, b.low >= 0 ? b.high : INT64_MAX)};
    Interval both = hull(a, b);
    uint64_t largest = MAX(MAX(both.high, ~both.low), 0);
    int64_t ones = largest ? (int64_t)(UINT64_MAX >> __builtin_clzll(largest)) : 0;
    return (Interval){both.low < 0 ? ~ones : 0, ones};
}

static Interval shifted(const Node *node) {
    Interval a = node->a->range;
    int64_t count = node->b->range.low;
    bool is_arithmetic = node->op == NODE_SAR || a.low >= 0;
    if (!node_is_constant(node->b))
        return node->op != NODE_SHL && is_arithmetic ? hull(a, (Interval){0, 0}) : ANY;
    if (node->op == NODE_SHL)
        return count == 63 ? ANY : product(a, (Interval){INT64_C(1) << count, INT64_C(1) << count});
    return is_arithmetic ? shifted_right(a, count)
                         : (Interval){0, (int64_t)(all_bits(node->type) >> count)};
}

/* As if the arithmetic did not wrap. */
static Interval interval_of(const Node *node) {
    Interval a = node->a ? node->a->range : ANY;
    Interval b = node->b ? node->b->range : ANY;
    switch (node->op) {
    case NODE_INVARIANT:
    case NODE_LOAD: return node->range;
    case NODE_ADD: return sum(a, b);
    case NODE_SUB: return difference(a, b);
    case NODE_MUL: return product(a, b);
    case NODE_AND:
    case NODE_OR:
    case NODE_XOR: return bitwise(node->op, a, b);
    case NODE_SELECT: return hull(a, b);
    case NODE_SHL:
    case NODE_SHR:
    case NODE_SAR: return shifted(node);
    case NODE_COMPARE: return (Interval){-1, 0};
    case NODE_MIN:
        return node->is_unsigned ? hull(a, b) : (Interval){MIN(a.low, b.low), MIN(a.high, b.high)};
    case NODE_MAX:
        return node->is_unsigned ? hull(a, b) : (Interval){MAX(a.low, b.low), MAX(a.high, b.high)};
    case NODE_ABS: return magnitude(a);
    case NODE_DIFFERENCE: return magnitude(difference(a, b));
    case NODE_AVERAGE: return hull(a, b);
    case NODE_MUL_HIGH: return shifted_right(product(a, b), 16);
    case NODE_EXTEND:
    case NODE_SATURATE:
    case NODE_ADD_SATURATE:
    case NODE_SUB_SATURATE: return interval_of_size(node->width, node->is_unsigned);
    case NODE_INDUCTION:
    case NODE_ACCUMULATOR:
    case NODE_BYTE_SWAP:
    case NODE_DIVIDE:
    case NODE_SQRT:
    case NODE_CONVERT:
    case NODE_BITCAST: break;
    }
    return ANY;
}

/* ---- Nodes ---- */

Node *node_add(Graph *graph, Node node) {
    bool is_integer = ir_is_integer(node.type);
    node.range = is_integer ? interval_of(&node) : ANY;
    if (is_integer && !node_fits(&node, ir_type_size(node.type), false))
        node.range = interval_of_size(ir_type_size(node.type), false);
    if (node_is_constant(&node) && node.op != NODE_INVARIANT)
        return node_constant(graph, node.range.low);
    for (int i = 0; i < 3; i++)
        node.accumulators |= node.operands[i] ? node.operands[i]->accumulators : 0;
    node.number = graph->nodes.count;
    VECTOR_PUSH(graph->arena, graph->nodes, arena_copy(graph->arena, &node, sizeof node));
    return VECTOR_LAST(graph->nodes);
}

Node *node_constant(Graph *graph, int64_t number) {
    return node_invariant(graph, ir_constant(graph->function, IR_I64, number));
}

static Interval interval_of_value(const IrFunction *function, IrValue value) {
    const IrInst *inst = &function->insts[value];
    if (inst->op == IR_CONSTANT)
        return (Interval){inst->bits, inst->bits};
    if (is_nonnegative(function, value))
        return (Interval){0, (int64_t)possible_bits(function, value)};
    bool extends = inst->op == IR_EXTEND || inst->op == IR_LOAD;
    return extends && ir_is_signed(inst->detail)
               ? interval_of_size(ir_type_size(inst->detail), false)
               : ANY;
}

Node *node_invariant(Graph *graph, IrValue value) {
    IrType type = ir_type(graph->function, value);
    return node_add(
        graph,
        (Node){NODE_INVARIANT, type, .value = value,
               .range = ir_is_integer(type) ? interval_of_value(graph->function, value) : ANY});
}

IrValue node_scalar(IrBuilder *builder, const Node *node, IrType type) {
    return node->type == IR_I32 && type == IR_I64 ? ir_extend(builder, type, IR_S32, node->value)
                                                  : ir_reinterpret(builder, node->value, type);
}
