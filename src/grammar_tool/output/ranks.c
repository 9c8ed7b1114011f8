/* Chooses each node's rank, and cuts the edges into links.
 *
 * No one ranking suits every automaton: an NFA wants its longest paths to run left to right, and an
 * LR automaton wants each state near where it was first reached. So three are tried, and the best
 * is improved by moving one node at a time, for as long as the size of the graph allows.
 */
#include "layout.h"

enum { SEARCH_EFFORT = 8000 }; /* links built, over all the rankings that are tried */

typedef struct Ranker {
    Arena arena;
    const SizedGraph *graph;
    Indices *successors, *neighbours;
    Indices roots; /* the start nodes, then all the others */
    Layout best, trial;
    uint32_t *best_ranks, *moved_ranks;
    double best_cost;
    uint32_t best_crossings, effort;
} Ranker;

/* ---- From ranks to links ---- */

static uint32_t add_vertex(Layout *layout, uint32_t rank) {
    while (layout->ranks.count <= rank)
        VECTOR_PUSH(&layout->arena, layout->ranks, (Indices){0});
    VECTOR_PUSH(&layout->arena, layout->ranks.items[rank], layout->vertices.count);
    VECTOR_PUSH(&layout->arena, layout->vertices, (Vertex){.rank = rank, .onward = NO_LINK});
    return layout->vertices.count - 1;
}

static uint32_t add_link(Layout *layout, uint32_t from, uint32_t to) {
    Vertex *vertices = layout->vertices.items;
    bool is_backward = vertices[from].rank > vertices[to].rank;
    Link link = {.ends = {is_backward ? to : from, is_backward ? from : to}};
    link.is_backward = is_backward;
    VECTOR_PUSH(&layout->arena, vertices[link.ends[LEFT]].links[RIGHT], layout->links.count);
    VECTOR_PUSH(&layout->arena, vertices[link.ends[RIGHT]].links[LEFT], layout->links.count);
    VECTOR_PUSH(&layout->arena, layout->links, link);
    return layout->links.count - 1;
}

/* Goes a rank at a time, until it meets the target or an edge that is already on the way there.
 * `ways` holds, by rank, the vertices that lead to this target.
 */
static uint32_t add_edge(Layout *layout, const DocEdge *edge, uint32_t *ways) {
    uint32_t first = layout->links.count, goal = layout->vertices.items[edge->to].rank;
    for (uint32_t from = edge->from;;) {
        uint32_t rank = layout->vertices.items[from].rank;
        rank += rank < goal ? 1 : -1;
        bool is_new = rank != goal && !ways[rank];
        if (is_new)
            ways[rank] = add_vertex(layout, rank);
        uint32_t to = rank == goal ? edge->to : ways[rank], link = add_link(layout, from, to);
        if (from != edge->from)
            layout->vertices.items[from].onward = link;
        if (!is_new)
            return first;
        from = to;
    }
}

static bool build_links(Layout *layout, const SizedGraph *graph, const uint32_t *ranks) {
    arena_reset(&layout->arena);
    *layout = (Layout){.arena = layout->arena, .graph = graph};
    for (uint32_t node = 0; node < graph->node_count; node++)
        add_vertex(layout, ranks[node]);
    uint32_t rank_count = layout->ranks.count;
    uint32_t *ways = ARENA_ARRAY(&layout->arena, uint32_t, graph->node_count * rank_count);
    layout->first_links = ARENA_ARRAY(&layout->arena, uint32_t, graph->edges.count);
    for (uint32_t i = 0; i < graph->edges.count && layout->links.count <= MOST_LINKS; i++) {
        const DocEdge *edge = &graph->edges.items[i];
        layout->first_links[i] = add_edge(layout, edge, ways + edge->to * rank_count);
    }
    return layout->links.count <= MOST_LINKS;
}

/* ---- Judging a ranking ---- */

/* Roughly the height, in pixels, of the smallest slide that would hold the drawing. */
static double slide_height(const Layout *layout) {
    double width = 0, height = 0;
    VECTOR_EACH (rank, layout->ranks) {
        double widest = 0, total = 0;
        VECTOR_EACH (vertex, *rank) {
            NodeSize size =
                layout_is_dummy(layout, *vertex) ? (NodeSize){0} : layout->graph->nodes[*vertex];
            widest = MAX(widest, size.width);
            total += size.height + size.loop_height + 25;
        }
        width += widest + (layout->graph->has_boxes ? 100 : 50);
        height = MAX(height, total);
    }
    return MAX(width * 9 / 16, height);
}

static void try_ranks(Ranker *ranker, const uint32_t *ranks) {
    const SizedGraph *graph = ranker->graph;
    bool fits = build_links(&ranker->trial, graph, ranks);
    ranker->effort += ranker->trial.links.count + 1;
    if (!fits || (ranker->best_ranks && ranker->trial.links.count > 2 * ranker->best.links.count))
        return;
    double cost = 0.4 * ranker->trial.links.count + slide_height(&ranker->trial) / 40;
    VECTOR_EACH (edge, graph->edges)
        cost += ranks[edge->from] < ranks[edge->to] ? 0 : graph->has_boxes ? 0.7 : 2;
    if (ranker->best_ranks && cost >= ranker->best_cost)
        return;
    uint32_t crossings = layout_order(&ranker->trial);
    if (ranker->best_ranks && cost + crossings >= ranker->best_cost)
        return;
    SWAP(ranker->best, ranker->trial);
    ranker->best_ranks = arena_copy(&ranker->arena, ranks, graph->node_count * sizeof *ranks);
    ranker->best_cost = cost + crossings;
    ranker->best_crossings = crossings;
}

/* ---- Three rankings ---- */

static void visit_depth_first(Ranker *ranker, uint32_t node, bool *is_seen, Indices *postorder) {
    if (is_seen[node])
        return;
    is_seen[node] = true;
    VECTOR_EACH (next, ranker->successors[node])
        visit_depth_first(ranker, *next, is_seen, postorder);
    VECTOR_PUSH(&ranker->arena, *postorder, node);
}

/* Only the edges that close a cycle run against it. MOST_DRAWN_NODES bounds the recursion. */
static Indices reverse_postorder(Ranker *ranker) {
    bool *is_seen = ARENA_ARRAY(&ranker->arena, bool, ranker->graph->node_count);
    Indices order = {0};
    VECTOR_EACH (root, ranker->roots) {
        uint32_t start = order.count;
        visit_depth_first(ranker, *root, is_seen, &order);
        for (uint32_t i = start, j = order.count; i + 1 < j; i++, j--)
            SWAP(order.items[i], order.items[j - 1]);
    }
    return order;
}

static Indices breadth_first_order(Ranker *ranker, uint32_t *parents) {
    Indices order = {0};
    bool *is_seen = ARENA_ARRAY(&ranker->arena, bool, ranker->graph->node_count);
    VECTOR_EACH (root, ranker->roots) {
        if (is_seen[*root])
            continue;
        is_seen[*root] = true;
        parents[*root] = NO_NODE;
        VECTOR_PUSH(&ranker->arena, order, *root);
        for (uint32_t i = order.count - 1; i < order.count; i++) {
            VECTOR_EACH (next, ranker->successors[order.items[i]]) {
                if (is_seen[*next])
                    continue;
                is_seen[*next] = true;
                parents[*next] = order.items[i];
                VECTOR_PUSH(&ranker->arena, order, *next);
            }
        }
    }
    return order;
}

static uint32_t *new_ranks(Ranker *ranker) {
    size_t size = ranker->graph->node_count * sizeof(uint32_t);
    return memset(arena_allocate(&ranker->arena, size), 0xff, size); /* all NO_NODE */
}

/* Each node goes just after all its neighbours that come earlier in the order. */
static uint32_t *longest_path_ranks(Ranker *ranker, Indices order) {
    uint32_t *ranks = new_ranks(ranker);
    VECTOR_EACH (node, order) {
        uint32_t rank = 0;
        VECTOR_EACH (other, ranker->neighbours[*node])
            if (ranks[*other] != NO_NODE)
                rank = MAX(rank, ranks[*other] + 1);
        ranks[*node] = rank;
    }
    return ranks;
}

/* No edge may join two nodes of one rank. */
static bool is_free(const Ranker *ranker, const uint32_t *ranks, uint32_t node, uint32_t rank) {
    VECTOR_EACH (other, ranker->neighbours[node])
        if (ranks[*other] == rank)
            return false;
    return true;
}

/* Each node takes the first free rank after that of the node from which it was reached. */
static uint32_t *first_fit_ranks(Ranker *ranker, Indices order, const uint32_t *parents) {
    uint32_t *ranks = new_ranks(ranker);
    VECTOR_EACH (node, order) {
        uint32_t rank = parents[*node] == NO_NODE ? 0 : ranks[parents[*node]] + 1;
        while (!is_free(ranker, ranks, *node, rank))
            rank++;
        ranks[*node] = rank;
    }
    return ranks;
}

/* ---- Improving the best ---- */

static void try_move(Ranker *ranker, uint32_t node, uint32_t rank) {
    uint32_t *ranks = ranker->moved_ranks, old = ranker->best_ranks[node];
    if (!old || rank == old || !is_free(ranker, ranker->best_ranks, node, rank))
        return;
    bool leaves_gap = true;
    for (uint32_t i = 0; i < ranker->graph->node_count; i++) {
        ranks[i] = i == node ? rank : ranker->best_ranks[i];
        leaves_gap &= ranks[i] != old;
    }
    for (uint32_t i = 0; leaves_gap && i < ranker->graph->node_count; i++)
        ranks[i] -= ranks[i] > old;
    try_ranks(ranker, ranks);
}

static void improve(Ranker *ranker) {
    ranker->moved_ranks = new_ranks(ranker);
    for (double before = 0; before != ranker->best_cost;) {
        before = ranker->best_cost;
        for (uint32_t node = 0; node < ranker->graph->node_count; node++)
            for (uint32_t rank = 1;
                 rank <= ranker->best.ranks.count && ranker->effort < SEARCH_EFFORT; rank++)
                try_move(ranker, node, rank);
    }
}

/* ---- The whole ---- */

static void find_neighbours(Ranker *ranker) {
    const SizedGraph *graph = ranker->graph;
    Arena *arena = &ranker->arena;
    ranker->successors = ARENA_ARRAY(arena, Indices, graph->node_count);
    ranker->neighbours = ARENA_ARRAY(arena, Indices, graph->node_count);
    VECTOR_EACH (edge, graph->edges) {
        VECTOR_PUSH(arena, ranker->successors[edge->from], edge->to);
        VECTOR_PUSH(arena, ranker->neighbours[edge->from], edge->to);
        VECTOR_PUSH(arena, ranker->neighbours[edge->to], edge->from);
    }
    for (int is_start = 1; is_start >= 0; is_start--)
        for (uint32_t node = 0; node < graph->node_count; node++)
            if (graph->nodes[node].is_start == is_start)
                VECTOR_PUSH(arena, ranker->roots, node);
}

/* Between boxes a label is beside the source. Between circles it goes half way along the part of
 * the edge that no other shares.
 */
static void attach_labels(Layout *layout) {
    const SizedGraph *graph = layout->graph;
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        uint32_t first = layout->first_links[i], last = first;
        while (!graph->has_boxes) {
            const Link *link = &layout->links.items[last];
            const Vertex *next = &layout->vertices.items[link->ends[!link->is_backward]];
            if (next->onward != last + 1 || next->links[link->is_backward].count > 1)
                break;
            last++;
        }
        layout->links.items[(first + last) / 2].label = graph->labels[i];
    }
}

bool layout_rank(Layout *layout, const SizedGraph *graph) {
    Ranker ranker = {.graph = graph};
    find_neighbours(&ranker);
    if (!graph->has_boxes)
        try_ranks(&ranker, longest_path_ranks(&ranker, reverse_postorder(&ranker)));
    if (!ranker.best_ranks || ranker.best_crossings) {
        uint32_t *parents = new_ranks(&ranker);
        Indices order = breadth_first_order(&ranker, parents);
        try_ranks(&ranker, first_fit_ranks(&ranker, order, parents));
        try_ranks(&ranker, longest_path_ranks(&ranker, order));
        if (ranker.best_ranks && ranker.best_crossings)
            improve(&ranker);
    }
    bool is_done = ranker.best_ranks;
    *layout = ranker.best;
    if (is_done)
        attach_labels(layout);
    arena_free(&ranker.trial.arena);
    arena_free(&ranker.arena);
    return is_done;
}
