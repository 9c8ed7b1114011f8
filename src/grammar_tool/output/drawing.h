/* A drawing: shapes at their final places, which svg.c and tikz.c only have to spell out.
 *
 * The unit is a CSS pixel, and y grows downwards. Text is measured as if in a typewriter font,
 * since all of those are nearly alike in width and the reader's own font is unknown.
 */
#ifndef LRCC_GRAMMAR_DRAWING_H
#define LRCC_GRAMMAR_DRAWING_H

#include "document.h"

enum { FONT_SIZE = 14, LINE_HEIGHT = 18 };
#define COLUMN_WIDTH 8.45

typedef struct Point {
    double x, y;
} Point;

typedef enum ShapeKind {
    SHAPE_BOX,     /* two opposite corners */
    SHAPE_CIRCLE,  /* the centre */
    SHAPE_PATH,    /* a start, then three points for each cubic Bézier curve */
    SHAPE_POLYGON, /* the corners */
    SHAPE_TEXT     /* the middle of its baseline, or for ROLE_LINE the start */
} ShapeKind;

typedef enum Role {
    ROLE_SHAPE, /* a node's background */
    ROLE_SHADE,
    ROLE_BORDER,
    ROLE_TITLE,
    ROLE_LINE,
    ROLE_STROKE, /* of an edge */
    ROLE_ARROWHEAD,
    ROLE_LABEL,
    ROLE_GRID /* of a table */
} Role;

typedef struct Shape {
    ShapeKind kind;
    Role role;
    const Point *points;
    uint32_t point_count;
    double radius; /* of a circle, or a box's corners */
    const char *text;
} Shape;

typedef enum GroupKind { GROUP_NODE, GROUP_EDGE, GROUP_CELL } GroupKind;

typedef struct Group {
    GroupKind kind;
    NodeFlags flags;
    uint32_t from, to; /* a node's number is `from` */
    VECTOR(Shape) shapes;
} Group;

typedef struct Drawing {
    Arena *arena;
    VECTOR(Group) groups;
    Point least, most; /* the corners, with a margin */
} Drawing;

/* ---- drawing.c: shapes go into the last group ---- */

void drawing_group(Drawing *drawing, Group group);
void drawing_add(Drawing *drawing, Shape shape); /* copies its points */
void drawing_box(Drawing *drawing, Role role, Point least, Point most, double radius);
void drawing_line(Drawing *drawing, Role role, Point from, Point to);

/* One line below another; `top` is above the middle of the first, or for ROLE_LINE its start. */
void drawing_texts(Drawing *drawing, Role role, Point top, Texts lines);
double drawing_width(Texts lines);

typedef struct Paint {
    const char *name;   /* as a class in SVG */
    const char *colour; /* RRGGBB */
    bool is_outline;
} Paint;

Paint drawing_paint(const Group *group, const Shape *shape);

/* Given the three points of a curve in a path. */
static inline bool drawing_is_straight(const Point *curve) {
    return curve[1].x == curve[2].x && curve[1].y == curve[2].y;
}

/* With one decimal at most, whatever the locale. */
void drawing_number(Buffer *out, double number);

/* ---- Each of these fills an empty drawing, or says why not ---- */

/* Edges that have merged are drawn over each other only if `has_whole_edges`. */
const char *draw_graph(Drawing *drawing, const DocGraph *graph, bool has_whole_edges);
const char *draw_tree(Drawing *drawing, const DocTree *tree);
const char *draw_table(Drawing *drawing, const DocTable *table);

#endif
