/* The flow graph as gcov sees it, and which of its arcs need counters.
 *
 * As much flows out of a node as flows in. So the arcs of a spanning tree need no counters: their
 * counts follow from the others (Knuth and Stevenson, "Optimal measurement points for program
 * frequency counts"). For that to hold when a callee exits, forks or calls longjmp, each call ends
 * its node, and has a fake arc to the exit that takes up the difference.
 */
#include "instrument/profile/private.h"

IrValue profile_start_of(const IrFunction *function, const IrBlock *block) {
    IrValue value = block->first;
    while (function->insts[value].op == IR_PARAMETER || function->insts[value].op == IR_RECEIVE)
        value = function->places[value].next;
    return value;
}

/* Whether control may go on from it more or less often than it arrives. */
static bool may_leave(const IrFunction *function, const IrInst *inst) {
    return inst->op == IR_CALL ? !(inst->call->flags & IR_CALL_NO_WRITES)
                               : ir_returns_twice(function, inst);
}

static void add_nodes(Graph *graph, Arena *arena, IrBlock *block) {
    const IrFunction *function = graph->function;
    IrValue first = block->first;
    bool must_end = false;
    IR_EACH_INST (value, function, block) {
        IrValue next = function->places[value].next;
        IrOp following = function->insts[next].op;
        must_end |= may_leave(function, &function->insts[value]);
        if (next && (!must_end || following == IR_ASM_OUTPUT || following == IR_UNREACHABLE))
            continue;
        VECTOR_PUSH(arena, graph->nodes, (Node){.block = block, .first = first, .last = value});
        first = next;
        must_end = false;
    }
}

static void add_arc(Graph *graph, Arena *arena, Arc arc) {
    Node *from = &graph->nodes.items[arc.from];
    if (!from->arc_count++)
        from->first_arc = graph->arcs.count;
    VECTOR_PUSH(arena, graph->arcs, arc);
    graph->checksum = profile_hash(profile_hash(graph->checksum, arc.from), arc.to);
}

static void add_arcs(Graph *graph, Arena *arena, uint32_t from, const uint32_t *first_nodes) {
    const Node *node = &graph->nodes.items[from];
    const IrBlock *block = node->block;
    if (node->last != block->last) {
        add_arc(graph, arena, (Arc){from, from + 1, NO_SUCCESSOR, ARC_FALLS});
    } else if (graph->function->insts[node->last].op == IR_RETURN) {
        add_arc(graph, arena, (Arc){from, graph->nodes.count - 1, NO_SUCCESSOR, 0});
        return;
    } else if (block->successors.count) {
        for (uint32_t i = 0; i < block->successors.count; i++) {
            uint32_t to = first_nodes[ir_successor(block, i)->id];
            add_arc(graph, arena, (Arc){from, to, i, to == from + 1 ? ARC_FALLS : 0});
        }
        return;
    }
    add_arc(graph, arena, (Arc){from, EXIT_NODE, NO_SUCCESSOR, ARC_FAKE});
}

/* ---- The spanning tree ---- */

/* From the arcs that cannot have a counter, by way of those where one would cost most. */
typedef enum Need { TO_EXIT, BACKWARD, NEEDS_BLOCK, UNCONDITIONAL, OTHER, NEED_COUNT } Need;

static Need need_of(const Graph *graph, const Arc *arc) {
    const IrBlock *block = graph->nodes.items[arc->from].block;
    if (arc->to == EXIT_NODE)
        return TO_EXIT;
    if (arc->to <= arc->from)
        return BACKWARD;
    if (arc->successor == NO_SUCCESSOR || block->successors.count == 1)
        return UNCONDITIONAL;
    return ir_successor(block, arc->successor)->predecessors.count > 1 ? NEEDS_BLOCK : OTHER;
}

static uint32_t root_of(uint32_t *parents, uint32_t node) {
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

/* Kruskal's algorithm. What enters the function also leaves it, so entry and exit count as one. */
static void choose_tree(Graph *graph, Arena *arena) {
    uint32_t *parents = ARENA_UNCLEARED(arena, uint32_t, graph->nodes.count);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        parents[node] = node == EXIT_NODE ? ENTRY_NODE : node;
    graph->counter_count = graph->arcs.count;
    for (Need need = 0; need < NEED_COUNT; need++) {
        VECTOR_EACH (arc, graph->arcs) {
            if (need_of(graph, arc) != need)
                continue;
            uint32_t from = root_of(parents, arc->from), to = root_of(parents, arc->to);
            if (from == to)
                continue;
            parents[from] = to;
            arc->flags |= ARC_ON_TREE;
            graph->counter_count--;
        }
    }
}

Graph graph_of(IrFunction *function, Arena *arena) {
    Graph graph = {.function = function};
    uint32_t *first_nodes = ARENA_UNCLEARED(arena, uint32_t, function->blocks.count);
    while (graph.nodes.count < FIRST_NODE)
        VECTOR_PUSH(arena, graph.nodes, (Node){0});
    IR_EACH_BLOCK (block, function) {
        first_nodes[block->id] = graph.nodes.count;
        add_nodes(&graph, arena, block);
    }
    uint32_t returning = graph.nodes.count;
    VECTOR_PUSH(arena, graph.nodes, (Node){0});

    add_arc(&graph, arena, (Arc){ENTRY_NODE, FIRST_NODE, NO_SUCCESSOR, ARC_FALLS});
    for (uint32_t node = FIRST_NODE; node < returning; node++)
        add_arcs(&graph, arena, node, first_nodes);
    add_arc(&graph, arena, (Arc){returning, EXIT_NODE, NO_SUCCESSOR, 0});
    choose_tree(&graph, arena);
    return graph;
}
