/* Orders the vertices of each rank so that few links cross.
 *
 * It starts from a depth-first order, which has no crossings for a tree. Then it sweeps to and fro,
 * sorting each rank by the mean position of its neighbours, and swapping adjacent vertices where
 * that helps (Gansner, Koutsofios, North and Vo, 1993). The best order seen is kept.
 */
#include "layout.h"

enum { SWEEPS = 6 };

static uint32_t position_at(const Layout *layout, uint32_t link, Side side) {
    return layout->vertices.items[layout->links.items[link].ends[side]].position;
}

static void place(Layout *layout, uint32_t vertex, uint32_t position) {
    Vertex *placed = &layout->vertices.items[vertex];
    placed->position = position;
    layout->ranks.items[placed->rank].items[position] = vertex;
}

static void order_depth_first(Layout *layout) {
    Arena *arena = &layout->arena;
    bool *is_placed = ARENA_ARRAY(arena, bool, layout->vertices.count);
    uint32_t *filled = ARENA_ARRAY(arena, uint32_t, layout->ranks.count);
    Indices stack = {0};
    for (uint32_t vertex = layout->vertices.count; vertex--;)
        VECTOR_PUSH(arena, stack, vertex);
    for (uint32_t i = layout->ranks.items[0].count; i--;)
        VECTOR_PUSH(arena, stack, layout->ranks.items[0].items[i]);
    while (stack.count) {
        uint32_t vertex = VECTOR_POP(stack);
        if (is_placed[vertex])
            continue;
        is_placed[vertex] = true;
        place(layout, vertex, filled[layout->vertices.items[vertex].rank]++);
        /* Backward links are pushed last, so an edge that repeats passes over the top. */
        Indices links = layout->vertices.items[vertex].links[RIGHT];
        for (int is_backward = 0; is_backward < 2; is_backward++)
            for (uint32_t i = links.count; i--;)
                if (layout->links.items[links.items[i]].is_backward == is_backward)
                    VECTOR_PUSH(arena, stack, layout->links.items[links.items[i]].ends[RIGHT]);
    }
}

/* `ending_below[p]` counts the links from earlier vertices that end below position p. */
static uint32_t count_crossings(const Layout *layout, uint32_t *ending_below) {
    uint32_t crossings = 0;
    for (uint32_t rank = 0; rank + 1 < layout->ranks.count; rank++) {
        memset(ending_below, 0, layout->ranks.items[rank + 1].count * sizeof *ending_below);
        VECTOR_EACH (vertex, layout->ranks.items[rank]) {
            Indices links = layout->vertices.items[*vertex].links[RIGHT];
            VECTOR_EACH (link, links)
                crossings += ending_below[position_at(layout, *link, RIGHT)];
            VECTOR_EACH (link, links)
                for (uint32_t position = position_at(layout, *link, RIGHT); position--;)
                    ending_below[position]++;
        }
    }
    return crossings;
}

/* A vertex with no neighbour on that side stays where it is. */
static void sort_by_neighbours(Layout *layout, Indices rank, Side side, double *means) {
    Indices movable = {0}, positions = {0};
    VECTOR_EACH (entry, rank) {
        const Vertex *vertex = &layout->vertices.items[*entry];
        if (!vertex->links[side].count)
            continue;
        double sum = 0;
        VECTOR_EACH (link, vertex->links[side])
            sum += position_at(layout, *link, side);
        means[*entry] = sum / vertex->links[side].count;
        VECTOR_PUSH(&layout->arena, positions, vertex->position);
        VECTOR_PUSH(&layout->arena, movable, *entry);
        for (uint32_t i = movable.count - 1; i && means[movable.items[i - 1]] > means[*entry]; i--)
            SWAP(movable.items[i - 1], movable.items[i]);
    }
    for (uint32_t i = 0; i < movable.count; i++)
        place(layout, movable.items[i], positions.items[i]);
}

/* How many fewer crossings there would be with `lower` above `upper`. */
static int gain_of_swap(const Layout *layout, const Vertex *upper, const Vertex *lower) {
    int gain = 0;
    for (Side side = LEFT; side <= RIGHT; side++) {
        VECTOR_EACH (first, upper->links[side]) {
            uint32_t a = position_at(layout, *first, side);
            VECTOR_EACH (second, lower->links[side]) {
                uint32_t b = position_at(layout, *second, side);
                gain += (a > b) - (a < b);
            }
        }
    }
    return gain;
}

/* Swaps that gain nothing are a way out of a local minimum. */
static bool swap_adjacent(Layout *layout, int least_gain) {
    bool has_gained = false;
    const Vertex *vertices = layout->vertices.items;
    VECTOR_EACH (rank, layout->ranks) {
        for (uint32_t i = 1; i < rank->count; i++) {
            uint32_t upper = rank->items[i - 1], lower = rank->items[i];
            int gain = gain_of_swap(layout, &vertices[upper], &vertices[lower]);
            if (gain < least_gain)
                continue;
            place(layout, lower, i - 1);
            place(layout, upper, i);
            has_gained |= gain > 0;
        }
    }
    return has_gained;
}

static void sweep(Layout *layout, int number, double *means) {
    uint32_t count = layout->ranks.count;
    Side side = number % 2 ? RIGHT : LEFT;
    for (uint32_t i = 1; i < count; i++)
        sort_by_neighbours(layout, layout->ranks.items[side == LEFT ? i : count - 1 - i], side,
                           means);
    if (number >= 2)
        swap_adjacent(layout, 0);
    for (int round = 0; round < 4; round++)
        if (!swap_adjacent(layout, 1))
            break;
}

uint32_t layout_order(Layout *layout) {
    uint32_t count = layout->vertices.count, fewest = UINT32_MAX;
    uint32_t *best = ARENA_ARRAY(&layout->arena, uint32_t, count);
    uint32_t *counters = ARENA_ARRAY(&layout->arena, uint32_t, count);
    double *means = ARENA_ARRAY(&layout->arena, double, count);
    order_depth_first(layout);
    for (int number = 0; number <= SWEEPS && fewest; number++) {
        if (number)
            sweep(layout, number - 1, means);
        uint32_t crossings = count_crossings(layout, counters);
        for (uint32_t i = 0; crossings < fewest && i < count; i++)
            best[i] = layout->vertices.items[i].position;
        fewest = MIN(fewest, crossings);
    }
    for (uint32_t i = 0; i < count; i++)
        place(layout, i, best[i]);
    return fewest;
}
