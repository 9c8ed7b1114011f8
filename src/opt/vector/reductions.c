/* Reductions: sums, products, minima and the like, whose iterations may be taken in any order.
 *
 * The phi is replaced by the operation's identity, and what is then left of its next value is one
 * iteration's contribution. Each lane gathers its own, and the lanes are joined after the loop.
 *
 *     if (a[i] > 0) sum += a[i];            contributes select(a[i] > 0, a[i], 0)
 */
#include "opt/vector/plan.h"

#include <math.h>

enum { MOST_REDUCTIONS = 8, MOST_STEPS = 64 };

typedef struct Matcher {
    Graph *graph;
    Reduction *reduction;
    IrType type;
    uint32_t bit; /* of the phi, in Node.accumulators */
    uint32_t steps;
} Matcher;

static bool is_induction(const Plan *plan, IrValue phi) {
    VECTOR_EACH (variable, plan->analysis.variables)
        if (variable->phi == phi)
            return true;
    return false;
}

static const char *const CARRIES = "each iteration needs a value from the one before";

/* A quick look, which dismisses most loops that sum floats. */
bool reductions_find(Plan *plan) {
    IrFunction *function = plan->function;
    IR_EACH_PHI (phi, function, plan->loop->header) {
        if (is_induction(plan, phi))
            continue;
        if (plan->reductions.count == MOST_REDUCTIONS)
            return plan_refuse(plan, CARRIES);
        if (ir_is_float(ir_type(function, phi)) &&
            !(function->options & (CODE_ASSOCIATIVE_MATH | CODE_FINITE_MATH)))
            return plan_refuse(plan,
                               "it carries a float from one iteration to the next; a sum in "
                               "another order would round differently, which -ffast-math allows");
        IrValue next = function->insts[phi].inputs[plan->analysis.back_edge];
        VECTOR_PUSH(plan->pass->arena, plan->reductions, (Reduction){.phi = phi, .next = next});
    }
    return true;
}

/* ---- Contributions ---- */

/* The operation that is nearest the root, on the way to the phi. */
static const Node *first_operation(const Node *node) {
    if (node->op != NODE_SELECT)
        return node;
    const Node *first = node->a->accumulators ? first_operation(node->a) : node->a;
    return first->op != NODE_ACCUMULATOR && first->accumulators ? first : first_operation(node->b);
}

static Node *identity(const Matcher *matcher) {
    const Reduction *reduction = matcher->reduction;
    Graph *graph = matcher->graph;
    NodeOp op = reduction->op;
    if (ir_is_float(matcher->type)) {
        double value = op == NODE_MIN ? INFINITY : op == NODE_MAX ? -INFINITY : op == NODE_MUL;
        return node_invariant(graph, ir_float_constant(graph->function, matcher->type, value));
    }
    Interval all = interval_of_size(ir_type_size(matcher->type), false);
    if (reduction->is_unsigned)
        all = (Interval){0, -1};
    return node_constant(graph, op == NODE_MIN   ? all.high
                                : op == NODE_MAX ? all.low
                                : op == NODE_AND ? -1
                                                 : op == NODE_MUL);
}

static Node *contribution(Matcher *matcher, Node *node);

static Node *contribution_of_select(Matcher *matcher, const Node *node) {
    Node *a = contribution(matcher, node->a);
    Node *b = contribution(matcher, node->b);
    return a && b && !node->c->accumulators
               ? node_select(matcher->graph, matcher->type, node->c, a, b)
               : NULL;
}

static Node *contribution(Matcher *matcher, Node *node) {
    const Reduction *reduction = matcher->reduction;
    if (node->accumulators != matcher->bit || node->type != matcher->type ||
        ++matcher->steps > MOST_STEPS)
        return NULL;
    if (node->op == NODE_ACCUMULATOR)
        return identity(matcher);
    if (node->op == NODE_SELECT)
        return contribution_of_select(matcher, node);
    bool subtracts = node->op == NODE_SUB && reduction->op == NODE_ADD && node->a->accumulators;
    if ((node->op != reduction->op && !subtracts) || node->is_unsigned != reduction->is_unsigned ||
        (node->a->accumulators && node->b->accumulators))
        return NULL;
    Node *chain = node->a->accumulators ? node->a : node->b;
    Node *other = node->a->accumulators ? node->b : node->a;
    if (chain->op == NODE_ACCUMULATOR && !subtracts)
        return other;
    Node *earlier = contribution(matcher, chain);
    return earlier
               ? node_add(matcher->graph, (Node){node->op, node->type, .operands = {earlier, other},
                                                 .is_unsigned = node->is_unsigned})
               : NULL;
}

/* Each product of a wide sum may then be summed in pairs. */
static void add_terms(Plan *plan, Reduction *reduction, Node *node, bool is_subtracted) {
    IrType type = ir_type(plan->function, reduction->phi);
    bool splits = reduction->op == NODE_ADD && (node->op == NODE_ADD || node->op == NODE_SUB) &&
                  node->type == type && ir_is_integer(type) && nodes_least_size(node, node) > 2 &&
                  reduction->terms.count < MOST_REDUCTIONS &&
                  (node->a->op == NODE_MUL || node->b->op == NODE_MUL);
    if (!splits) {
        VECTOR_PUSH(plan->pass->arena, reduction->terms, (Term){node, is_subtracted});
        return;
    }
    if (!node_is(node->a, 0))
        add_terms(plan, reduction, node->a, is_subtracted);
    add_terms(plan, reduction, node->b, is_subtracted != (node->op == NODE_SUB));
}

/* if (test) found = 1; */
static bool match_flag(Plan *plan, Reduction *reduction, const Node *next) {
    if (next->op != NODE_SELECT || next->c->accumulators || !ir_is_integer(next->type))
        return false;
    bool keeps_if_set = next->a->op == NODE_ACCUMULATOR;
    const Node *kept = keeps_if_set ? next->a : next->b;
    reduction->flag = keeps_if_set ? next->b : next->a;
    if (kept != graph_node(plan, reduction->phi) || reduction->flag->op != NODE_INVARIANT)
        return false;
    reduction->op = NODE_SELECT;
    add_terms(plan, reduction, keeps_if_set ? node_not(&plan->graph, next->c) : next->c, false);
    return true;
}

static bool may_reorder(const Plan *plan, const Reduction *reduction, IrType type) {
    NodeOp op = reduction->op;
    bool is_extreme = op == NODE_MIN || op == NODE_MAX;
    bool is_arithmetic = op == NODE_ADD || op == NODE_MUL;
    if (ir_is_integer(type))
        return is_extreme ? !reduction->extension
                          : is_arithmetic || op == NODE_AND || op == NODE_OR || op == NODE_XOR;
    CodeOptions needed =
        CODE_NO_SIGNED_ZEROS |
        (is_extreme ? CODE_FINITE_MATH : CODE_ASSOCIATIVE_MATH | CODE_NO_TRAPPING_MATH);
    return (is_extreme || is_arithmetic) && (plan->function->options & needed) == needed;
}

static bool match(Plan *plan, Reduction *reduction) {
    Matcher matcher = {&plan->graph, reduction, ir_type(plan->function, reduction->phi),
                       .bit = 1U << (reduction - plan->reductions.items)};
    Node *next = graph_node(plan, reduction->next);
    if (match_flag(plan, reduction, next))
        return true;
    if (next->op == NODE_EXTEND) {
        reduction->extension = next;
        next = next->a;
    }
    const Node *first = first_operation(next);
    reduction->op = first->op == NODE_SUB ? NODE_ADD : first->op;
    reduction->is_unsigned = first->is_unsigned;
    Node *whole = may_reorder(plan, reduction, matcher.type) ? contribution(&matcher, next) : NULL;
    if (whole)
        add_terms(plan, reduction, whole, false);
    return whole;
}

bool reductions_match(Plan *plan) {
    VECTOR_EACH (reduction, plan->reductions)
        if (!match(plan, reduction))
            return plan_refuse(plan, CARRIES);
    return !plan->obstacle;
}

IrValue reductions_combine(IrBuilder *builder, const Reduction *reduction, IrValue a, IrValue b) {
    static const uint8_t ops[] = {[NODE_ADD] = IR_ADD,
                                  [NODE_MUL] = IR_MUL,
                                  [NODE_AND] = IR_AND,
                                  [NODE_OR] = IR_OR,
                                  [NODE_XOR] = IR_XOR};
    IrType type = ir_type(builder->function, a);
    if (reduction->op == NODE_SELECT)
        return ir_select(builder, b, node_scalar(builder, reduction->flag, type), a);
    if (reduction->op == NODE_MIN || reduction->op == NODE_MAX) {
        IrCondition takes_a = reduction->op == NODE_MIN ? IR_LT : IR_GT;
        return ir_select(
            builder,
            ir_compare(builder, reduction->is_unsigned ? ir_unsigned_condition(takes_a) : takes_a,
                       a, b),
            a, b);
    }
    IrValue result = ir_binary(builder, ops[reduction->op], a, b);
    const Node *extension = reduction->extension;
    if (!extension)
        return result;
    static const uint8_t narrow_types[][2] = {
        [1] = {IR_S8, IR_U8}, [2] = {IR_S16, IR_U16}, [4] = {IR_S32, IR_U32}};
    return ir_extend(builder, type, narrow_types[extension->width][extension->is_unsigned], result);
}
