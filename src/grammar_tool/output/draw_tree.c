/* Draws a tidy tree (Reingold and Tilford, 1981).
 *
 * From the leaves up, the subtrees of a node are pushed together until their outlines touch, and
 * the node is centred over its first and last child.
 */
#include "drawing.h"

enum { LEVEL_HEIGHT = 46, SIBLING_GAP = 28 };

typedef struct Extent {
    double left, right;
} Extent;

/* The outline of some subtrees: an extent for each level, the deepest first, all less `shift`. */
typedef struct Contour {
    VECTOR(Extent) levels;
    double shift;
} Contour;

typedef struct Placer {
    const DocTree *tree;
    TreeLinks links;
    Contour *contours;
    double *xs; /* from the parent, until all are placed */
} Placer;

static Extent *level_of(const Contour *contour, uint32_t depth) {
    return &contour->levels.items[contour->levels.count - 1 - depth];
}

/* Puts `right` beside `left`, which becomes the outline of both, and gives how far it moved. The
 * deeper one's levels are reused, so the whole tree takes linear time.
 */
static double join(Contour *left, Contour right) {
    uint32_t shared = MIN(left->levels.count, right.levels.count);
    double move = 0;
    for (uint32_t i = 0; i < shared; i++)
        move = MAX(move, level_of(left, i)->right + left->shift + SIBLING_GAP -
                             level_of(&right, i)->left - right.shift);
    right.shift += move;
    bool is_right_deeper = right.levels.count > left->levels.count;
    for (uint32_t i = 0; i < shared; i++) {
        if (is_right_deeper)
            level_of(&right, i)->left = level_of(left, i)->left + left->shift - right.shift;
        else
            level_of(left, i)->right = level_of(&right, i)->right + right.shift - left->shift;
    }
    if (is_right_deeper)
        *left = right;
    return move;
}

static double half_width(const Placer *placer, uint32_t node) {
    return COLUMN_WIDTH * output_width(placer->tree->nodes.items[node].title) / 2;
}

/* An operator between two large operands would otherwise cling to the left one. */
static void centre_leaves(Placer *placer, uint32_t first) {
    const uint32_t *next = placer->links.next_sibling;
    for (uint32_t left = first, right; next[left] != NO_NODE; left = right) {
        uint32_t leaf_count = 0;
        for (right = next[left];
             next[right] != NO_NODE && placer->links.first_child[right] == NO_NODE;
             right = next[right])
            leaf_count++;
        double room = placer->xs[right] - placer->xs[left];
        for (uint32_t node = left; node != right; node = next[node])
            room -= half_width(placer, node) + half_width(placer, next[node]);
        for (uint32_t node = left; next[node] != right; node = next[node])
            placer->xs[next[node]] = placer->xs[node] + half_width(placer, node) +
                                     room / (leaf_count + 1) + half_width(placer, next[node]);
    }
}

/* Places siblings about 0, and gives their outline. */
static Contour place_siblings(Placer *placer, uint32_t first) {
    Contour all = {0};
    double last = 0;
    for (uint32_t node = first; node != NO_NODE; node = placer->links.next_sibling[node])
        last = placer->xs[node] = join(&all, placer->contours[node]);
    for (uint32_t node = first; node != NO_NODE; node = placer->links.next_sibling[node])
        placer->xs[node] -= last / 2;
    all.shift -= last / 2;
    if (first != NO_NODE)
        centre_leaves(placer, first);
    return all;
}

static void draw_node(Drawing *drawing, Placer *placer, uint32_t number) {
    const DocNode *node = &placer->tree->nodes.items[number];
    double top = (double)placer->links.depth[number] * LEVEL_HEIGHT;
    if (node->parent != NO_PARENT) {
        placer->xs[number] += placer->xs[node->parent];
        drawing_group(drawing, (Group){GROUP_EDGE, .from = node->parent, .to = number});
        drawing_line(drawing, ROLE_STROKE,
                     (Point){placer->xs[node->parent], top - LEVEL_HEIGHT + LINE_HEIGHT + 2},
                     (Point){placer->xs[number], top - 1});
    }
    const char *title = node->title;
    bool is_leaf = placer->links.first_child[number] == NO_NODE;
    drawing_group(drawing, (Group){GROUP_NODE, node->flags, .from = number});
    drawing_texts(drawing, is_leaf ? ROLE_LABEL : ROLE_TITLE, (Point){placer->xs[number], top},
                  (Texts){&title, 1, 1});
}

const char *draw_tree(Drawing *drawing, const DocTree *tree) {
    uint32_t count = tree->nodes.count;
    if (count > MOST_DRAWN_TREE_NODES)
        return arena_printf(drawing->arena,
                            "the tree has %u nodes, and at most %d are drawn; "
                            "--format=dot writes it for Graphviz",
                            count, MOST_DRAWN_TREE_NODES);
    Placer placer = {.tree = tree,
                     .links = doc_tree_links(tree),
                     .contours = ARENA_ARRAY(drawing->arena, Contour, count),
                     .xs = ARENA_ARRAY(drawing->arena, double, count)};
    for (uint32_t node = count; node--;) {
        Contour contour = place_siblings(&placer, placer.links.first_child[node]);
        double half = half_width(&placer, node);
        VECTOR_PUSH(drawing->arena, contour.levels,
                    (Extent){-half - contour.shift, half - contour.shift});
        placer.contours[node] = contour;
    }
    place_siblings(&placer, placer.links.first_root);
    for (uint32_t node = 0; node < count; node++)
        draw_node(drawing, &placer, node);
    return NULL;
}
