/* Gives each vertex its y, after Brandes and Köpf (2001).
 *
 * Each vertex is lined up with a median neighbour, where that crosses no other such pair, and the
 * rows so made are packed together. That is done four ways: taking neighbours on the left or the
 * right, and packing to the top or the bottom. A vertex goes between the middle two of its results.
 */
#include "layout.h"

#include <math.h>

typedef struct Pass {
    Layout *layout;
    Side side;
    bool is_flipped;   /* packs to the bottom */
    uint32_t *rows;    /* each vertex's row, known by its first vertex */
    uint32_t *partner; /* in the rank being aligned, by position: the position lined up with */
} Pass;

/* ---- Lining up ---- */

static uint32_t position_of(const Pass *pass, uint32_t vertex) {
    const Vertex *found = &pass->layout->vertices.items[vertex];
    uint32_t count = pass->layout->ranks.items[found->rank].count;
    return pass->is_flipped ? count - 1 - found->position : found->position;
}

static uint32_t vertex_at(const Pass *pass, Indices rank, uint32_t position) {
    return rank.items[pass->is_flipped ? rank.count - 1 - position : position];
}

static bool would_cross(const Pass *pass, uint32_t count, uint32_t position, uint32_t wanted) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t taken = pass->partner[i];
        if (taken != NO_NODE && (i < position ? taken >= wanted : taken <= wanted))
            return true;
    }
    return false;
}

/* Considers only the links that have this many dummy ends. */
static void align_vertex(Pass *pass, Indices rank, uint32_t position, int dummy_ends) {
    Layout *layout = pass->layout;
    uint32_t vertex = vertex_at(pass, rank, position);
    Indices others = {0};
    VECTOR_EACH (entry, layout->vertices.items[vertex].links[pass->side]) {
        const Link *link = &layout->links.items[*entry];
        if (layout_dummy_ends(layout, link) != dummy_ends)
            continue;
        VECTOR_PUSH(&layout->arena, others, link->ends[pass->side]);
        for (uint32_t i = others.count - 1;
             i && position_of(pass, others.items[i - 1]) > position_of(pass, others.items[i]); i--)
            SWAP(others.items[i - 1], others.items[i]);
    }
    for (uint32_t i = (others.count - 1) / 2; others.count && i <= others.count / 2; i++) {
        uint32_t wanted = position_of(pass, others.items[i]);
        if (!would_cross(pass, rank.count, position, wanted)) {
            pass->partner[position] = wanted;
            pass->rows[vertex] = pass->rows[others.items[i]];
            return;
        }
    }
}

/* Long edges have the first claim to be straight, then short ones, and last the ends of long. */
static void align(Pass *pass) {
    static const int claims[] = {2, 0, 1};
    Layout *layout = pass->layout;
    for (uint32_t vertex = 0; vertex < layout->vertices.count; vertex++)
        pass->rows[vertex] = vertex;
    for (uint32_t i = 1; i < layout->ranks.count; i++) {
        Indices rank = layout->ranks.items[pass->side == LEFT ? i : layout->ranks.count - 1 - i];
        memset(pass->partner, 0xff, rank.count * sizeof *pass->partner);
        for (size_t claim = 0; claim < COUNT_OF(claims); claim++)
            for (uint32_t position = 0; position < rank.count; position++)
                if (pass->partner[position] == NO_NODE)
                    align_vertex(pass, rank, position, claims[claim]);
    }
}

/* ---- Packing ---- */

/* How far a vertex reaches from its centre, with the labels that stand to its right. */
static double reach(const Layout *layout, uint32_t vertex, bool is_upward) {
    double labels = 0;
    VECTOR_EACH (link, layout->vertices.items[vertex].links[RIGHT])
        labels += layout->links.items[*link].label.count * (LINE_HEIGHT + 2);
    if (layout_is_dummy(layout, vertex) && !layout->graph->has_boxes)
        return labels || layout->vertices.items[vertex].links[LEFT].count > 1 ? 30 : 12;
    if (layout_is_dummy(layout, vertex))
        return is_upward ? 7 + labels : 7 + labels / 2;
    const NodeSize *size = &layout->graph->nodes[vertex];
    return 12 + MAX(size->height / 2 + (is_upward ? size->loop_height : 0), labels / 2 - 12);
}

typedef struct Separation {
    uint32_t row;
    double distance;
} Separation;

typedef struct Row {
    VECTOR(Separation) later;
    uint32_t earlier_count;
    double y;
} Row;

static Row *separate_rows(const Pass *pass) {
    Layout *layout = pass->layout;
    Row *rows = ARENA_ARRAY(&layout->arena, Row, layout->vertices.count);
    VECTOR_EACH (rank, layout->ranks) {
        for (uint32_t i = 1; i < rank->count; i++) {
            uint32_t first = vertex_at(pass, *rank, i - 1), second = vertex_at(pass, *rank, i);
            double distance =
                reach(layout, first, pass->is_flipped) + reach(layout, second, !pass->is_flipped);
            VECTOR_PUSH(&layout->arena, rows[pass->rows[first]].later,
                        (Separation){pass->rows[second], distance});
            rows[pass->rows[second]].earlier_count++;
        }
    }
    return rows;
}

/* Each row goes as early as it can, and then closes up to the rows after it. */
static double *pack(const Pass *pass) {
    Layout *layout = pass->layout;
    Row *rows = separate_rows(pass);
    Indices ready = {0};
    for (uint32_t i = 0; i < layout->vertices.count; i++)
        if (pass->rows[i] == i && !rows[i].earlier_count)
            VECTOR_PUSH(&layout->arena, ready, i);
    for (uint32_t i = 0; i < ready.count; i++) {
        const Row *row = &rows[ready.items[i]];
        VECTOR_EACH (next, row->later) {
            rows[next->row].y = MAX(rows[next->row].y, row->y + next->distance);
            if (!--rows[next->row].earlier_count)
                VECTOR_PUSH(&layout->arena, ready, next->row);
        }
    }
    for (uint32_t i = ready.count; i--;) {
        Row *row = &rows[ready.items[i]];
        double latest = INFINITY;
        VECTOR_EACH (next, row->later)
            latest = MIN(latest, rows[next->row].y - next->distance);
        row->y = row->later.count ? latest : row->y;
    }
    double *ys = ARENA_ARRAY(&layout->arena, double, layout->vertices.count), sum = 0;
    for (uint32_t i = 0; i < layout->vertices.count; i++)
        ys[i] = pass->is_flipped ? -rows[pass->rows[i]].y : rows[pass->rows[i]].y;
    for (uint32_t i = 0; i < layout->graph->node_count; i++)
        sum += ys[i];
    for (uint32_t i = 0; i < layout->vertices.count; i++)
        ys[i] -= sum / layout->graph->node_count; /* so that the four results can be compared */
    return ys;
}

void layout_coordinates(Layout *layout) {
    uint32_t count = layout->vertices.count;
    Pass pass = {.layout = layout,
                 .rows = ARENA_ARRAY(&layout->arena, uint32_t, count),
                 .partner = ARENA_ARRAY(&layout->arena, uint32_t, count)};
    double *results[4];
    for (int i = 0; i < 4; i++) {
        pass.side = i & 1 ? RIGHT : LEFT;
        pass.is_flipped = i & 2;
        align(&pass);
        results[i] = pack(&pass);
    }
    for (uint32_t i = 0; i < count; i++) {
        double a = results[0][i], b = results[1][i], c = results[2][i], d = results[3][i];
        double middle_two = fmax(fmin(a, b), fmin(c, d)) + fmin(fmax(a, b), fmax(c, d));
        layout->vertices.items[i].centre.y = middle_two / 2;
    }
}
