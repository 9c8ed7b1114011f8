/* If-conversion for vectors: every lane runs all of the loop's blocks, and masks choose the
 * results.
 *
 *     if (a[i] < 0) x = 0;                  x = select(a[i] < 0, 0, a[i] * 2)
 *     else x = a[i] * 2;
 *
 * A question such as "which input does this phi take?" is answered by following the branches from
 * the top, with a select for each whose two ways give different answers.
 */
#include "opt/vector/plan.h"

typedef struct Question {
    Plan *plan;
    IrType type;
    IrValue phi;     /* whose input is asked for; or else */
    BlockSet blocks; /* whether one of these is reached */
    Node *otherwise; /* the answer if none is. NULL if any will do. */
    Node *answers[MOST_BLOCKS];
} Question;

void conditions_find_paths(Plan *plan) {
    for (uint32_t index = plan->loop->end; index-- > plan->loop->first;) {
        const IrBlock *block = plan->function->layout.items[index];
        BlockSet *reached = &plan->reaches[plan_block_number(plan, block)];
        *reached = 1U << plan_block_number(plan, block);
        if (block != plan->analysis.latch)
            VECTOR_EACH (edge, block->successors)
                *reached |= plan->reaches[plan_block_number(plan, edge->block)];
    }
}

bool conditions_always_pass(const Plan *plan, BlockSet blocks) {
    BlockSet open = 1;
    LOOP_EACH_BLOCK (block, plan->function, plan->loop) {
        if (!((open & ~blocks) >> plan_block_number(plan, block) & 1))
            continue;
        if (block == plan->analysis.latch)
            return false;
        VECTOR_EACH (edge, block->successors)
            open |= 1U << plan_block_number(plan, edge->block);
    }
    return true;
}

static Node *answer_from(Question *question, const IrBlock *block);

static Node *answer_along(Question *question, const IrBlock *block, uint32_t successor) {
    IrFunction *function = question->plan->function;
    IrEdge edge = block->successors.items[successor];
    if (question->phi && edge.block == ir_block_of(function, question->phi))
        return graph_node(question->plan, function->insts[question->phi].inputs[edge.index]);
    return answer_from(question, edge.block);
}

static bool differ(const Node *a, const Node *b) {
    return a && b && !nodes_are_same(a, b);
}

static Node *answer_of_switch(Question *question, const IrBlock *block, IrInst terminator) {
    Graph *graph = &question->plan->graph;
    IrType type = ir_type(graph->function, terminator.a);
    Node *answer = answer_along(question, block, 0);
    for (const IrCase *each = terminator.cases->items;
         each < terminator.cases->items + terminator.cases->count; each++) {
        Node *other = answer_along(question, block, each->successor);
        if (!differ(answer, other)) {
            answer = answer ?: other;
            continue;
        }
        Node *value = graph_node(question->plan, terminator.a);
        Node *low = node_constant(graph, each->low);
        Node *is_taken =
            each->low == each->high
                ? node_compare(graph, IR_EQ, type, value, low)
                : node_binary(
                      graph, NODE_AND, IR_I32, node_compare(graph, IR_GE, type, value, low),
                      node_compare(graph, IR_LE, type, value, node_constant(graph, each->high)));
        answer = node_select(graph, question->type, is_taken, other, answer);
    }
    return answer;
}

static Node *answer_of_terminator(Question *question, const IrBlock *block) {
    Plan *plan = question->plan;
    IrInst terminator = plan->function->insts[block->last];
    if (terminator.op == IR_SWITCH)
        return answer_of_switch(question, block, terminator);
    Node *first = answer_along(question, block, 0);
    Node *second = terminator.op == IR_BRANCH ? answer_along(question, block, 1) : NULL;
    return differ(first, second)
               ? node_select(&plan->graph, question->type, graph_condition(plan, terminator.a), first, second)
               : first ?: second;
}

static Node *answer_from(Question *question, const IrBlock *block) {
    Plan *plan = question->plan;
    uint32_t number = plan_block_number(plan, block);
    if (!(plan->reaches[number] & question->blocks))
        return question->otherwise;
    Node **answer = &question->answers[number];
    if (!*answer)
        *answer = question->blocks >> number & 1 ? node_constant(&plan->graph, -1)
                                                 : answer_of_terminator(question, block);
    return *answer;
}

Node *conditions_mask_of_any(Plan *plan, BlockSet blocks) {
    Question question = {plan, IR_I32, .blocks = blocks,
                         .otherwise = node_constant(&plan->graph, 0)};
    return answer_from(&question, plan->loop->header);
}

Node *conditions_mask(Plan *plan, uint32_t block) {
    if (!plan->masks[block])
        plan->masks[block] = conditions_mask_of_any(plan, 1U << block);
    return plan->masks[block];
}

Node *conditions_merge(Plan *plan, IrValue phi) {
    const IrBlock *block = ir_block_of(plan->function, phi);
    Question question = {plan, ir_type(plan->function, phi), phi,
                         .blocks = 1U << plan_block_number(plan, block)};
    return answer_from(&question, plan->pass->flow.dominators.parent[block->id]);
}
