/* Dominators, by the Semi-NCA algorithm (Georgiadis, "Linear-Time Algorithms for Dominators and
 * Related Problems"). The simpler iterative method is quadratic on a long else-if chain.
 *
 * Within this file a block goes by its number in a depth-first search, counting from 1.
 */
#include "ir/ir.h"

typedef struct Vertex {
    IrBlock *block;
    uint32_t ancestor;      /* in the search tree, compressed as the work goes on */
    uint32_t semidominator; /* the least on the path up to `ancestor` */
    uint32_t dominator;
    uint32_t unvisited; /* how many successors the search has yet to try */
} Vertex;

/* Successors are tried last to first, which puts the first one first in reverse postorder. */
static void search(const IrFunction *function, Vertex *vertices, uint32_t *numbers,
                   IrDominators *tree) {
    IrBlock *entry = function->layout.items[0];
    IrBlock **finished = tree->order + function->blocks.count;
    uint32_t count = numbers[entry->id] = 1;
    vertices[1] =
        (Vertex){.block = entry, .semidominator = 1, .unvisited = entry->successors.count};
    for (uint32_t current = 1; current;) {
        Vertex *vertex = &vertices[current];
        if (!vertex->unvisited) {
            *--finished = vertex->block;
            current = vertex->ancestor;
            continue;
        }
        IrBlock *next = ir_successor(vertex->block, --vertex->unvisited);
        if (!numbers[next->id]) {
            numbers[next->id] = ++count;
            vertices[count] = (Vertex){next, current, count, current, next->successors.count};
            current = count;
        }
    }
    tree->order = finished;
    tree->count = count;
}

/* The least semidominator on the path from `number` up through the vertices after `limit`. */
static uint32_t least_on_path(Vertex *vertices, uint32_t number, uint32_t limit) {
    Vertex *vertex = &vertices[number];
    if (number > limit && vertex->ancestor > limit) {
        uint32_t above = least_on_path(vertices, vertex->ancestor, limit);
        vertex->semidominator = MIN(vertex->semidominator, above);
        vertex->ancestor = vertices[vertex->ancestor].ancestor;
    }
    return vertex->semidominator;
}

/* In reverse postorder a block follows its dominator, so two sweeps number the tree. */
static void number_tree(IrDominators *tree) {
    uint32_t *sizes = tree->leave;
    for (uint32_t i = tree->count - 1; i > 0; i--)
        sizes[tree->parent[tree->order[i]->id]->id] += ++sizes[tree->order[i]->id];
    tree->preorder[0] = tree->order[0];
    tree->leave[tree->order[0]->id] = 1;
    for (uint32_t i = 1; i < tree->count; i++) {
        uint32_t id = tree->order[i]->id;
        uint32_t *parent_end = &tree->leave[tree->parent[id]->id];
        tree->enter[id] = *parent_end;
        tree->preorder[*parent_end] = tree->order[i];
        *parent_end += sizes[id];
        tree->leave[id] = tree->enter[id] + 1;
    }
}

IrDominators ir_dominators(const IrFunction *function, Arena *arena) {
    uint32_t limit = function->blocks.count;
    IrDominators tree = {.order = ARENA_UNCLEARED(arena, IrBlock *, limit),
                         .preorder = ARENA_UNCLEARED(arena, IrBlock *, limit),
                         .parent = ARENA_ARRAY(arena, IrBlock *, limit),
                         .enter = ARENA_ARRAY(arena, uint32_t, limit),
                         .leave = ARENA_ARRAY(arena, uint32_t, limit)};
    Vertex *vertices = ARENA_UNCLEARED(arena, Vertex, limit + 1);
    uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, limit);
    uint32_t *semidominators = ARENA_UNCLEARED(arena, uint32_t, limit + 1);
    search(function, vertices, numbers, &tree);

    for (uint32_t number = tree.count; number > 1; number--) {
        const IrBlock *block = vertices[number].block;
        uint32_t least = vertices[number].dominator; /* so far, its parent in the search */
        for (uint32_t i = 0; block->predecessors.count > 1 && i < block->predecessors.count; i++) {
            uint32_t source = numbers[ir_predecessor(block, i)->id];
            uint32_t candidate = source ? least_on_path(vertices, source, number) : number;
            least = MIN(least, candidate);
        }
        semidominators[number] = vertices[number].semidominator = least;
    }
    for (uint32_t number = 2; number <= tree.count; number++) {
        Vertex *vertex = &vertices[number];
        while (vertex->dominator > semidominators[number])
            vertex->dominator = vertices[vertex->dominator].dominator;
        tree.parent[vertex->block->id] = vertices[vertex->dominator].block;
    }
    number_tree(&tree);
    return tree;
}
