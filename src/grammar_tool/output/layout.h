/* Lays a graph out in layers, from left to right (Sugiyama, Tagawa and Toda, 1981).
 *
 *   ranks.c        puts each node in a column, its rank, and cuts each edge into links that join
 *                  neighbouring ranks. Where an edge passes a rank it gets a dummy vertex.
 *   order.c        orders each rank so that few links cross.
 *   coordinates.c  gives each vertex its height, keeping long edges straight.
 *   routes.c       spaces the ranks, and bends each link round the labels.
 *
 * In an automaton many edges lead to one state, so those share their dummies: they merge like
 * rivers. Each has its label before it joins the others.
 */
#ifndef LRCC_GRAMMAR_LAYOUT_H
#define LRCC_GRAMMAR_LAYOUT_H

#include "drawing.h"

#define NO_LINK UINT32_MAX
enum { ARROW_LENGTH = 8, MOST_LINKS = 6000 };

typedef VECTOR(uint32_t) Indices;

typedef struct NodeSize {
    double width, height;
    double loop_width, loop_height; /* of a loop and its label, on top of the node */
    bool is_start;
} NodeSize;

/* What is to be laid out. No edge is a loop, and no two have the same ends. */
typedef struct SizedGraph {
    uint32_t node_count;
    NodeSize *nodes;
    DocEdges edges;
    Texts *labels; /* each edge's, as lines */
    bool has_boxes;
} SizedGraph;

/* The graph's nodes come first among the vertices, and then the dummies. */
typedef struct Vertex {
    uint32_t rank, position;
    Indices links[2]; /* by Side */
    uint32_t onward;  /* a dummy's link towards the target */
    Point centre;
} Vertex;

typedef enum Side { LEFT, RIGHT } Side;

/* A point on a route, and the slope there. */
typedef struct Waypoint {
    Point at;
    double slope;
} Waypoint;

typedef struct Link {
    uint32_t ends[2]; /* by Side */
    bool is_backward; /* its edges run from right to left */
    Texts label;
    Point label_top;
    VECTOR(Waypoint) route; /* from left to right; it stops short of a target, for the arrowhead */
} Link;

typedef struct Layout {
    Arena arena;
    const SizedGraph *graph;
    VECTOR(Vertex) vertices;
    VECTOR(Link) links;
    VECTOR(Indices) ranks;
    uint32_t *first_links; /* of each edge */
    double *rank_widths;   /* all the boxes of a rank are made this wide */
} Layout;

static inline bool layout_is_dummy(const Layout *layout, uint32_t vertex) {
    return vertex >= layout->graph->node_count;
}

/* 0 for a whole edge, 2 for a link in the middle of a long one. */
static inline int layout_dummy_ends(const Layout *layout, const Link *link) {
    return layout_is_dummy(layout, link->ends[LEFT]) + layout_is_dummy(layout, link->ends[RIGHT]);
}

/* Ranks and orders. False if that takes over MOST_LINKS. Free the layout's arena in either case. */
bool layout_rank(Layout *layout, const SizedGraph *graph);

/* Gives the number of crossings that are left. */
uint32_t layout_order(Layout *layout);

void layout_coordinates(Layout *layout);
void layout_routes(Layout *layout);

#endif
