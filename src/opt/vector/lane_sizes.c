/* Chooses how wide each node's lanes are. Narrower lanes do more at once.
 *
 * C computes `(a[i] + b[i]) >> 1` on bytes in 32 bits. The sum is at most 510, so 16 will do. And
 * where only its low byte is stored, as in `a[i] += b[i]`, so will 8. The first kind of fact flows
 * forward, in the nodes' intervals, and the second backward, as demanded bits.
 *
 * So a node's lanes hold either all the bits that are demanded of it, or the whole number.
 */
#include "opt/vector/cost.h"
#include "opt/vector/plan.h"

enum { ALL_BITS = 64 };

static uint32_t size_for_bits(uint32_t bits) {
    return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
}

static uint32_t bits_of(const Node *node) {
    return 8 * ir_type_size(node->type);
}

static void demand(Node *node, uint32_t bits) {
    if (node)
        node->demanded = MAX(node->demanded, ir_is_integer(node->type) ? bits : ALL_BITS);
}

static void note_use(Node *node, uint32_t size) {
    if (node)
        node->narrowest_use = node->narrowest_use ? MIN(node->narrowest_use, size) : size;
}

/* ---- Demanded bits ---- */

/* Of a. Beyond its type's own bits, a number's sign matters, and so all of it. */
static uint32_t demand_on_first(const Node *node) {
    uint32_t bits = MIN(node->demanded, bits_of(node));
    switch (node->op) {
    case NODE_AND:
        if (node_is_constant(node->b) && node->b->range.low > 0)
            return MIN(bits, ALL_BITS - (uint32_t)__builtin_clzll(node->b->range.low));
        return bits;
    case NODE_ADD:
    case NODE_SUB:
    case NODE_MUL:
    case NODE_OR:
    case NODE_XOR:
    case NODE_SELECT:
    case NODE_SHL: return bits;
    case NODE_EXTEND: return MIN(bits, 8 * node->width);
    case NODE_SHR:
    case NODE_SAR:
        return node_is_constant(node->b) ? MIN(bits + (uint32_t)node->b->range.low, ALL_BITS)
                                         : ALL_BITS;
    default: return ALL_BITS;
    }
}

static bool is_shift(const Node *node) {
    return node->op == NODE_SHL || node->op == NODE_SHR || node->op == NODE_SAR;
}

static void demand_operands(Node *node) {
    node_find_saturation(node);
    uint32_t bits = demand_on_first(node);
    demand(node->a, bits);
    demand(node->b, is_shift(node) ? ALL_BITS : bits);
    demand(node->c, ALL_BITS);
}

static uint32_t bits_of_term(const Plan *plan, const Reduction *reduction) {
    if (reduction->op == NODE_MIN || reduction->op == NODE_MAX || reduction->op == NODE_SELECT)
        return ALL_BITS;
    return 8 * (reduction->extension ? reduction->extension->width
                                     : ir_type_size(ir_type(plan->function, reduction->phi)));
}

TermForm lane_sizes_term_form(const Plan *plan, const Reduction *reduction, const Node *term) {
    uint32_t bits = bits_of_term(plan, reduction);
    if (reduction->op != NODE_ADD || !ir_is_integer(term->type) || bits < 32 ||
        term->op == NODE_INVARIANT)
        return TERM_PLAIN;
    if (term->size == 1 && node_fits(term, 1, true))
        return TERM_BYTE_SUM;
    bool is_product = term->op == NODE_MUL && nodes_fit(term->a, term->b, 2, false) &&
                      MAX(term->a->size, term->b->size) <= 2;
    return bits == 32 && (is_product || (term->size <= 2 && node_fits(term, 2, false)))
               ? TERM_DOT
               : TERM_PLAIN;
}

/* ---- Sizes ---- */

/* The least that gives the right bits. */
static uint32_t needed_size(const Node *node) {
    uint32_t whole = ir_type_size(node->type);
    uint32_t result = MIN(size_for_bits(node->demanded), nodes_least_size(node, node));
    bool is_by_constant = is_shift(node) && node_is_constant(node->b);
    switch (node->op) {
    case NODE_SHL:
        return is_by_constant ? MAX(result, size_for_bits(node->b->range.low + 1)) : whole;
    case NODE_SHR:
    case NODE_SAR:
        if (!is_by_constant)
            return whole;
        return MIN(size_for_bits(demand_on_first(node)),
                   node->op == NODE_SAR || node->a->range.low >= 0
                       ? nodes_least_size(node->a, node->a)
                       : whole);
    case NODE_COMPARE:
    case NODE_MIN:
    case NODE_MAX: return nodes_least_size(node->a, node->b);
    case NODE_ABS: return nodes_least_size(node->a, node->a);
    default: return result;
    }
}

/* Changing sizes costs too, so a node stays as wide as its operands if its users do not mind. */
static uint32_t convenient_size(const Node *node) {
    uint32_t narrowest = 8;
    uint32_t widest = 0;
    for (int i = 0; i < (is_shift(node) ? 1 : 3); i++) {
        const Node *operand = node->operands[i];
        if (operand && operand->op != NODE_INVARIANT) {
            narrowest = MIN(narrowest, operand->size);
            widest = MAX(widest, operand->size);
        }
    }
    uint32_t size =
        MAX(needed_size(node), MIN(widest, MAX(size_for_bits(node->demanded), narrowest)));
    return node->op == NODE_COMPARE ? size : MIN(size, ir_type_size(node->type));
}

static uint32_t size_of(const Node *node) {
    if (ir_is_float(node->type) || (node->op == NODE_COMPARE && ir_is_float(node->a->type)))
        return ir_type_size(node->op == NODE_COMPARE ? node->a->type : node->type);
    switch (node->op) {
    case NODE_INVARIANT: return nodes_least_size(node, node);
    case NODE_INDUCTION: return needed_size(node);
    case NODE_LOAD: return node->access->at.size;
    case NODE_EXTEND:
        return MIN(MAX(node->a->size, size_for_bits(demand_on_first(node))),
                   ir_type_size(node->type));
    case NODE_DIFFERENCE:
    case NODE_AVERAGE: return nodes_fit(node->a, node->b, 1, true) ? 1 : 2;
    case NODE_MUL_HIGH: return 2;
    case NODE_SATURATE:
    case NODE_ADD_SATURATE:
    case NODE_SUB_SATURATE: return node->width;
    case NODE_BYTE_SWAP:
    case NODE_CONVERT:
    case NODE_BITCAST: return ir_type_size(node->type);
    default: return convenient_size(node);
    }
}

uint32_t lane_sizes_of_operand(const Node *node, const Node *operand) {
    if (node->op == NODE_SATURATE)
        return MAX(operand->size, node_fits(operand, 2, false) ? 2 : 4);
    if (node->op != NODE_CONVERT)
        return node->size;
    return ir_is_float(operand->type) ? operand->size : MAX(nodes_least_size(operand, operand), 4);
}

/* An arithmetic shift of 64 bits is slow, and needless if no copy of the sign is wanted. */
static bool drops_sign(const Node *node) {
    return node->op == NODE_SAR && node->size == 8 && node->a->range.low < 0 &&
           node_is_constant(node->b) && node->demanded + node->b->range.low <= ALL_BITS;
}

static bool is_exact(const Node *node) {
    if (ir_is_float(node->type) || drops_sign(node) || nodes_least_size(node, node) > node->size)
        return false;
    if (node->demanded >= 8 * node->size ||
        (node->op != NODE_EXTEND && demand_on_first(node) == ALL_BITS))
        return true;
    if (node->op == NODE_EXTEND ||
        (is_shift(node) && nodes_least_size(node->a, node->a) > node->size) ||
        (node->op == NODE_SHR && node->a->range.low < 0 && node->size < ir_type_size(node->type)))
        return false;
    bool is_cut = node->op == NODE_AND && node_is_constant(node->b) && node->b->range.low > 0 &&
                  node->demanded >= ALL_BITS - (uint32_t)__builtin_clzll(node->b->range.low);
    return is_cut || (node->a->is_exact && (!node->b || node->b->is_exact));
}

/* A load's or an operation's, roughly. */
static uint32_t scalar_cost(const Node *node) {
    switch (node->op) {
    case NODE_INVARIANT:
    case NODE_INDUCTION:
    case NODE_EXTEND: return 0;
    case NODE_DIVIDE:
    case NODE_SQRT: return DIVISION_COST;
    case NODE_SELECT:
    case NODE_MIN:
    case NODE_MAX:
    case NODE_ABS:
    case NODE_MUL_HIGH: return 2;
    case NODE_DIFFERENCE:
    case NODE_AVERAGE:
    case NODE_SATURATE:
    case NODE_ADD_SATURATE:
    case NODE_SUB_SATURATE: return 3;
    default: return 1;
    }
}

static void note_size(Plan *plan, IrType type, uint32_t size) {
    plan->smallest_lane = MIN(plan->smallest_lane, size);
    plan->largest_lane = MAX(plan->largest_lane, size);
    if (ir_is_float(type))
        plan->smallest_float = MIN(plan->smallest_float ?: size, size);
}

static void demand_results(Plan *plan) {
    VECTOR_EACH (entry, plan->accesses) {
        Access *store = *entry;
        if (!store->is_store || store->is_superseded)
            continue;
        demand(store->node, 8 * store->at.size);
        demand(store->mask, ALL_BITS);
        note_use(store->node, store->at.size);
        note_use(store->mask, store->at.size);
        note_size(plan, store->node->type, store->at.size);
        plan->scalar_cost++;
    }
    VECTOR_EACH (reduction, plan->reductions) {
        VECTOR_EACH (term, reduction->terms) {
            demand(term->node, bits_of_term(plan, reduction));
            note_use(term->node, 1);
            plan->scalar_cost++;
        }
    }
}

void lane_sizes_choose(Plan *plan) {
    Node **nodes = plan->graph.nodes.items;
    plan->smallest_lane = 8;
    plan->largest_lane = 1;
    demand_results(plan);
    for (uint32_t i = plan->graph.nodes.count; i--;)
        if (nodes[i]->demanded)
            demand_operands(nodes[i]);
    VECTOR_EACH (entry, plan->graph.nodes) {
        Node *node = *entry;
        if (!node->demanded)
            continue;
        node->size = size_of(node);
        node->is_exact = is_exact(node);
        for (int i = 0; i < 3 && node->operands[i]; i++) {
            uint32_t size = lane_sizes_of_operand(node, node->operands[i]);
            note_use(node->operands[i],
                     node->op == NODE_MUL ? MIN(size, MAX(node->operands[i]->size, 2)) : size);
            plan->largest_lane = MAX(plan->largest_lane, size);
        }
        if (node->op != NODE_INVARIANT)
            note_size(plan, node->type, node->size);
        plan->scalar_cost += scalar_cost(node);
    }
    VECTOR_EACH (reduction, plan->reductions)
        if ((reduction->op == NODE_ADD || reduction->op == NODE_MUL) &&
            lane_sizes_term_form(plan, reduction, reduction->terms.items[0].node) == TERM_PLAIN)
            plan->largest_lane = MAX(plan->largest_lane, bits_of_term(plan, reduction) / 8);
}
