/* Turns the loop's instructions into nodes, as far as its stores and reductions need them. */
#include "opt/vector/plan.h"

#include <math.h>

static Node *refuse(Plan *plan, IrType type, const char *obstacle) {
    plan_refuse(plan, obstacle);
    return node_add(&plan->graph, (Node){.op = NODE_ACCUMULATOR, .type = type});
}

static Node *float_constant(Plan *plan, IrType type, double value) {
    return node_invariant(&plan->graph, ir_float_constant(plan->function, type, value));
}

static Node *is_nonzero(Plan *plan, IrValue value, Node *node) {
    return node_compare(&plan->graph, IR_NE, ir_type(plan->function, value), node,
                        node_constant(&plan->graph, 0));
}

Node *graph_condition(Plan *plan, IrValue value) {
    return is_nonzero(plan, value, graph_node(plan, value));
}

/* ---- Guarded floating point ---- */

/* Such a constant raises nothing beside a 0, nor over a 1. */
static bool is_harmless(const Plan *plan, const Node *node, bool is_divisor) {
    if (node->op != NODE_INVARIANT || !ir_is_float(node->type) ||
        !ir_is_constant(plan->function, node->value))
        return false;
    double value = ir_float_value(&plan->function->insts[node->value]);
    return isfinite(value) && (value != 0 || !is_divisor);
}

/* Work that the program guards must raise no exception in the other lanes. So there its operands
 * become 0, and a divisor 1. Says whether the result is then 0 there too.
 */
static bool guard_operands(Plan *plan, IrOp op, Node *mask, Node **operands) {
    bool gives_zero = true;
    bool may_keep_one = operands[1] != NULL;
    for (int i = 0; i < 2 && operands[i]; i++) {
        Node *operand = operands[i];
        bool is_divisor = op == IR_FDIV && i == 1;
        if (may_keep_one && is_harmless(plan, operand, is_divisor)) {
            gives_zero = op == IR_MUL || is_divisor;
            may_keep_one = false;
        } else if (is_divisor || operand->zero_outside != mask) {
            Node *idle = ir_is_integer(operand->type)
                             ? node_constant(&plan->graph, 0)
                             : float_constant(plan, operand->type, is_divisor);
            operands[i] = node_add(&plan->graph, (Node){NODE_SELECT, operand->type,
                                                        .operands = {operand, idle, mask}});
        }
    }
    return gives_zero;
}

/* ---- Operations ---- */

/* The IR takes a count modulo the width. */
static Node *shift(Plan *plan, NodeOp op, IrType type, Node *a, Node *count) {
    Graph *graph = &plan->graph;
    int64_t most = 8 * (int64_t)ir_type_size(type) - 1;
    if (count->op == NODE_INVARIANT)
        count =
            node_invariant(graph, ir_immediate(&plan->hoisted, IR_AND,
                                               node_scalar(&plan->hoisted, count, IR_I32), most));
    else if (count->range.low < 0 || count->range.high > most)
        count = node_binary(graph, NODE_AND, IR_I32, count, node_constant(graph, most));
    return node_binary(graph, op, type, a, count);
}

static Node *rotate(Plan *plan, IrType type, Node *a, Node *count) {
    Graph *graph = &plan->graph;
    Node *rest = node_binary(graph, NODE_SUB, IR_I32, node_constant(graph, 0), count);
    Node *high = shift(plan, NODE_SHL, type, a, count);
    return node_binary(graph, NODE_OR, type, high, shift(plan, NODE_SHR, type, a, rest));
}

static Node *change_sign(Plan *plan, NodeOp op, IrType type, Node *a) {
    uint64_t sign = UINT64_C(1) << (8 * ir_type_size(type) - 1);
    IrValue bits = ir_constant(plan->function, type, (int64_t)(op == NODE_AND ? sign - 1 : sign));
    return node_binary(&plan->graph, op, type, a, node_invariant(&plan->graph, bits));
}

static Node *compare(Plan *plan, IrInst inst, Node *a, Node *b) {
    Graph *graph = &plan->graph;
    IrType type = ir_type(plan->function, inst.a);
    if (ir_is_float(type) && !ir_is_equality(inst.detail) && !ir_signals(&inst) &&
        may_raise(plan->function, &inst))
        return refuse(plan, IR_I32,
                      "it has a quiet comparison of floats; -fno-trapping-math would allow that");
    return node_binary(graph, NODE_SUB, IR_I32, node_constant(graph, 0),
                       node_compare(graph, inst.detail, type, a, b));
}

Node *graph_operation(Plan *plan, IrInst inst, Node *a, Node *b, Node *c) {
    Graph *graph = &plan->graph;
    IrType type = inst.type;
    switch (inst.op) {
    case IR_COPY: return a;
    case IR_ADD: return node_binary(graph, NODE_ADD, type, a, b);
    case IR_SUB: return node_binary(graph, NODE_SUB, type, a, b);
    case IR_MUL: return node_binary(graph, NODE_MUL, type, a, b);
    case IR_AND: return node_binary(graph, NODE_AND, type, a, b);
    case IR_OR: return node_binary(graph, NODE_OR, type, a, b);
    case IR_XOR: return node_binary(graph, NODE_XOR, type, a, b);
    case IR_FDIV: return node_binary(graph, NODE_DIVIDE, type, a, b);
    case IR_NOT: return node_binary(graph, NODE_XOR, type, a, node_constant(graph, -1));
    case IR_NEG:
        return ir_is_float(type) ? change_sign(plan, NODE_XOR, type, a)
                                 : node_binary(graph, NODE_SUB, type, node_constant(graph, 0), a);
    case IR_FABS: return change_sign(plan, NODE_AND, type, a);
    case IR_SHL: return shift(plan, NODE_SHL, type, a, b);
    case IR_SHR: return shift(plan, NODE_SHR, type, a, b);
    case IR_SAR: return shift(plan, NODE_SAR, type, a, b);
    case IR_ROL: return rotate(plan, type, a, b);
    case IR_COMPARE: return compare(plan, inst, a, b);
    case IR_SELECT: return node_select(graph, type, is_nonzero(plan, inst.a, a), b, c);
    case IR_EXTEND:
        return node_extend(graph, type, a, ir_type_size(inst.detail), !ir_is_signed(inst.detail));
    case IR_TRUNCATE: return node_extend(graph, type, a, ir_type_size(type), false);
    case IR_INT_TO_FLOAT:
    case IR_FLOAT_TO_INT:
    case IR_FLOAT_TO_FLOAT: return node_add(graph, (Node){NODE_CONVERT, type, .a = a});
    case IR_SQRT: return node_add(graph, (Node){NODE_SQRT, type, .a = a});
    case IR_BSWAP: return node_add(graph, (Node){NODE_BYTE_SWAP, type, .a = a});
    case IR_BITCAST: return node_add(graph, (Node){NODE_BITCAST, type, .a = a});
    case IR_SDIV:
    case IR_UDIV:
    case IR_SREM:
    case IR_UREM: return refuse(plan, type, "it divides integers by a variable");
    default: return refuse(plan, type, "it has an operation that vectors lack");
    }
}

/* Work that is the same on every iteration is done once, on scalars. */
static Node *hoist(Plan *plan, IrInst inst, Node **operands) {
    for (uint32_t i = 0; i < ir_operand_count(&inst); i++)
        if (operands[i]->op != NODE_INVARIANT)
            return NULL;
    for (uint32_t i = 0; i < ir_operand_count(&inst); i++)
        inst.operands[i] =
            node_scalar(&plan->hoisted, operands[i], ir_type(plan->function, inst.operands[i]));
    inst.flags &= ~IR_NO_WRAP;
    plan->scalar_cost++;
    return node_invariant(&plan->graph, ir_compute(&plan->hoisted, inst));
}

static Node *from_operation(Plan *plan, IrValue value) {
    IrInst inst = plan->function->insts[value];
    Node *operands[3] = {0};
    for (uint32_t i = 0; i < ir_operand_count(&inst); i++)
        operands[i] = graph_node(plan, inst.operands[i]);
    bool is_risky = may_trap(plan->function, &inst) || may_raise(plan->function, &inst);
    uint32_t block = plan_block_number(plan, ir_block_of(plan->function, value));
    Node *mask = is_risky && !conditions_always_pass(plan, 1U << block)
                     ? conditions_mask(plan, block)
                     : NULL;
    Node *node = mask ? NULL : hoist(plan, inst, operands);
    if (node)
        return node;
    bool gives_zero = mask && inst.op != IR_SELECT && guard_operands(plan, inst.op, mask, operands);
    node = graph_operation(plan, inst, operands[0], operands[1], operands[2]);
    if (gives_zero && ir_is_float(inst.type))
        node->zero_outside = mask;
    return node;
}

static Node *from_header_phi(Plan *plan, IrValue phi) {
    IrType type = ir_type(plan->function, phi);
    VECTOR_EACH (variable, plan->analysis.variables)
        if (variable->phi == phi)
            return node_add(&plan->graph, (Node){NODE_INDUCTION, type, .variable = variable});
    uint32_t number = 0;
    while (plan->reductions.items[number].phi != phi)
        number++;
    return node_add(&plan->graph, (Node){NODE_ACCUMULATOR, type, .accumulators = 1U << number});
}

static Node *from_value(Plan *plan, IrValue value) {
    IrFunction *function = plan->function;
    if (loop_is_invariant(function, plan->loop, value))
        return node_invariant(&plan->graph, value);
    if (function->insts[value].op == IR_LOAD)
        return accesses_load(plan, value);
    if (function->insts[value].op != IR_PHI)
        return from_operation(plan, value);
    return ir_block_of(function, value) == plan->loop->header ? from_header_phi(plan, value)
                                                              : conditions_merge(plan, value);
}

Node *graph_node(Plan *plan, IrValue value) {
    Node *node = map_get(&plan->nodes, value);
    if (!node) {
        node = from_value(plan, value);
        map_put(plan->pass->arena, &plan->nodes, value, node);
    }
    return node;
}
