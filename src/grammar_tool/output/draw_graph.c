/* Draws a graph: measures its nodes, has it laid out (layout.h), and turns that into shapes. */
#include "layout.h"

#include <math.h>

enum { PADDING = 10, CORNER = 6, DOUBLE_BORDER = 3, LOOP_HEIGHT = 24, WIDEST_LABEL = 14 };

typedef struct Painter {
    Drawing *drawing;
    const DocGraph *graph;
    SizedGraph sized;
    Texts *titles, *loop_labels; /* of each node */
    Layout layout;
    bool *is_drawn; /* each link, or NULL if they are drawn again for each edge */
} Painter;

/* ---- Measuring ---- */

static NodeSize box_size(const DocNode *node, Texts title) {
    double width = fmax(drawing_width(title),
                        fmax(drawing_width(node->lines), drawing_width(node->shaded_lines)));
    uint32_t line_count = title.count + node->lines.count + node->shaded_lines.count;
    double height = line_count * LINE_HEIGHT + (node->shaded_lines.count ? 14 : PADDING);
    return (NodeSize){.width = width + 2 * PADDING, .height = height};
}

/* All the circles are as large as the largest. */
static NodeSize circle_size(const Painter *painter) {
    double diameter = 34;
    for (uint32_t i = 0; i < painter->sized.node_count; i++) {
        double width = drawing_width(painter->titles[i]);
        double height = painter->titles[i].count * LINE_HEIGHT - 6;
        diameter = fmax(diameter, sqrt(width * width + height * height) + 12);
    }
    return (NodeSize){.width = diameter, .height = diameter};
}

static void measure(Painter *painter, DocEdges edges) {
    Arena *arena = painter->drawing->arena;
    const DocNode *nodes = painter->graph->nodes.items;
    SizedGraph *sized = &painter->sized;
    uint32_t count = sized->node_count = painter->graph->nodes.count;
    sized->has_boxes = doc_graph_has_boxes(painter->graph);
    sized->nodes = ARENA_ARRAY(arena, NodeSize, count);
    sized->labels = ARENA_ARRAY(arena, Texts, edges.count);
    painter->titles = ARENA_ARRAY(arena, Texts, count);
    painter->loop_labels = ARENA_ARRAY(arena, Texts, count);
    for (uint32_t i = 0; i < count; i++)
        painter->titles[i] = styled_lines(arena, nodes[i].title, SIZE_MAX);
    NodeSize circle = circle_size(painter);
    for (uint32_t i = 0; i < count; i++) {
        sized->nodes[i] = sized->has_boxes ? box_size(&nodes[i], painter->titles[i]) : circle;
        sized->nodes[i].is_start = nodes[i].flags & NODE_START;
    }
    VECTOR_EACH (edge, edges) {
        Texts label = styled_lines(arena, edge->label, WIDEST_LABEL);
        if (edge->from == edge->to) {
            painter->loop_labels[edge->from] = label;
            sized->nodes[edge->from].loop_width = drawing_width(label);
            sized->nodes[edge->from].loop_height = LOOP_HEIGHT + label.count * LINE_HEIGHT - 4;
        } else {
            sized->labels[sized->edges.count] = label;
            VECTOR_PUSH(arena, sized->edges, *edge);
        }
    }
}

/* ---- Edges ---- */

static void draw_arrowhead(Drawing *drawing, Point base, Point direction) {
    double scale = ARROW_LENGTH / sqrt(direction.x * direction.x + direction.y * direction.y);
    double x = direction.x * scale, y = direction.y * scale;
    Point corners[] = {{base.x + x, base.y + y},
                       {base.x - 0.45 * y, base.y + 0.45 * x},
                       {base.x + 0.45 * y, base.y - 0.45 * x}};
    drawing_add(drawing, (Shape){SHAPE_POLYGON, ROLE_ARROWHEAD, corners, .point_count = 3});
}

typedef struct Pen {
    VECTOR(Point) points;
    Waypoint last;
    bool is_level; /* the last curve */
} Pen;

static void draw_to(Arena *arena, Pen *pen, Waypoint next) {
    Waypoint last = pen->last;
    double run = next.at.x - last.at.x;
    if (!pen->points.count) {
        VECTOR_PUSH(arena, pen->points, next.at);
    } else if (run) {
        bool is_level = fabs(last.slope) + fabs(next.slope) + fabs(next.at.y - last.at.y) < 0.05;
        if (is_level && pen->is_level) {
            pen->points.count -= 3;
            last.at = VECTOR_LAST(pen->points);
        }
        pen->is_level = is_level;
        double handle = is_level ? 0 : run * (last.slope || next.slope ? 1.0 / 3 : 0.55);
        VECTOR_PUSH(arena, pen->points,
                    (Point){last.at.x + handle, last.at.y + handle * last.slope});
        VECTOR_PUSH(arena, pen->points,
                    (Point){next.at.x - handle, next.at.y - handle * next.slope});
        VECTOR_PUSH(arena, pen->points, next.at);
    }
    pen->last = next;
}

static void draw_edge(Painter *painter, uint32_t number) {
    Drawing *drawing = painter->drawing;
    Layout *layout = &painter->layout;
    const DocEdge *edge = &painter->sized.edges.items[number];
    drawing_group(drawing, (Group){GROUP_EDGE, .from = edge->from, .to = edge->to});
    uint32_t next = layout->first_links[number];
    bool is_backward = layout->links.items[next].is_backward;
    Pen pen = {0};
    while (next != NO_LINK && !(painter->is_drawn && painter->is_drawn[next])) {
        const Link *link = &layout->links.items[next];
        for (uint32_t i = 0, count = link->route.count; i < count; i++)
            draw_to(&layout->arena, &pen, link->route.items[is_backward ? count - 1 - i : i]);
        drawing_texts(drawing, ROLE_LABEL, link->label_top, link->label);
        if (painter->is_drawn)
            painter->is_drawn[next] = true;
        next = layout->vertices.items[link->ends[!is_backward]].onward;
    }
    drawing_add(drawing, (Shape){SHAPE_PATH, ROLE_STROKE, pen.points.items,
                                 .point_count = pen.points.count});
    double sign = is_backward ? -1 : 1;
    if (next == NO_LINK)
        draw_arrowhead(drawing, pen.last.at, (Point){sign, sign * pen.last.slope});
}

static void draw_loop(Painter *painter, uint32_t node) {
    Drawing *drawing = painter->drawing;
    const NodeSize *size = &painter->sized.nodes[node];
    Point centre = painter->layout.vertices.items[node].centre;
    double top = centre.y - size->height / 2, radius = size->width / 2;
    double foot = painter->sized.has_boxes ? top : centre.y - sqrt(radius * radius - 64);
    Point points[] = {{centre.x - 8, foot},
                      {centre.x - 22, top - LOOP_HEIGHT - 5},
                      {centre.x + 21, top - LOOP_HEIGHT - 5},
                      {centre.x + 11.3, foot - 7.3}};
    drawing_group(drawing, (Group){GROUP_EDGE, .from = node, .to = node});
    drawing_add(drawing, (Shape){SHAPE_PATH, ROLE_STROKE, points, .point_count = 4});
    draw_arrowhead(drawing, points[3], (Point){-3.3, 7.3});
    Point label_top = {centre.x, top - size->loop_height - 4};
    drawing_texts(drawing, ROLE_LABEL, label_top, painter->loop_labels[node]);
}

/* ---- Nodes ---- */

static void draw_box(Drawing *drawing, const DocNode *node, Texts title, Point least, Point most) {
    drawing_box(drawing, ROLE_SHAPE, least, most, CORNER);
    double lines_top = least.y + 4 + title.count * LINE_HEIGHT;
    double shade_top = lines_top + node->lines.count * LINE_HEIGHT + 2;
    if (node->shaded_lines.count)
        drawing_box(drawing, ROLE_SHADE, (Point){least.x + 4, shade_top},
                    (Point){most.x - 4, most.y - 4}, CORNER / 2.0);
    drawing_box(drawing, ROLE_BORDER, least, most, CORNER);
    if (node->flags & NODE_ACCEPTING)
        drawing_box(drawing, ROLE_BORDER, (Point){least.x + DOUBLE_BORDER, least.y + DOUBLE_BORDER},
                    (Point){most.x - DOUBLE_BORDER, most.y - DOUBLE_BORDER}, CORNER - 2);
    drawing_texts(drawing, ROLE_TITLE, (Point){(least.x + most.x) / 2, least.y + 4}, title);
    drawing_texts(drawing, ROLE_LINE, (Point){least.x + PADDING, lines_top}, node->lines);
    drawing_texts(drawing, ROLE_LINE, (Point){least.x + PADDING, shade_top + 1},
                  node->shaded_lines);
}

static void draw_circle(Drawing *drawing, const DocNode *node, Texts title, Point centre,
                        double radius) {
    drawing_add(drawing, (Shape){SHAPE_CIRCLE, ROLE_SHAPE, &centre, 1, .radius = radius});
    for (int i = 0; i < (node->flags & NODE_ACCEPTING ? 2 : 1); i++)
        drawing_add(drawing, (Shape){SHAPE_CIRCLE, ROLE_BORDER, &centre, 1,
                                     .radius = radius - i * DOUBLE_BORDER});
    Point top = {centre.x, centre.y - title.count * LINE_HEIGHT / 2.0};
    drawing_texts(drawing, ROLE_TITLE, top, title);
}

static void draw_node(Painter *painter, uint32_t number) {
    Drawing *drawing = painter->drawing;
    const DocNode *node = &painter->graph->nodes.items[number];
    const Vertex *vertex = &painter->layout.vertices.items[number];
    Point centre = vertex->centre;
    double half_height = painter->sized.nodes[number].height / 2, half_width = half_height;
    drawing_group(drawing, (Group){GROUP_NODE, node->flags, .from = number});
    if (painter->sized.has_boxes) {
        half_width = painter->layout.rank_widths[vertex->rank] / 2;
        draw_box(drawing, node, painter->titles[number],
                 (Point){centre.x - half_width, centre.y - half_height},
                 (Point){centre.x + half_width, centre.y + half_height});
    } else {
        draw_circle(drawing, node, painter->titles[number], centre, half_width);
    }
    if (node->flags & NODE_START) {
        Point base = {centre.x - half_width - ARROW_LENGTH, centre.y};
        drawing_line(drawing, ROLE_STROKE, (Point){base.x - 18, base.y}, base);
        draw_arrowhead(drawing, base, (Point){1, 0});
    }
}

static void draw_all(Painter *painter) {
    for (uint32_t edge = 0; edge < painter->sized.edges.count; edge++)
        draw_edge(painter, edge);
    for (uint32_t node = 0; node < painter->sized.node_count; node++)
        if (painter->loop_labels[node].count)
            draw_loop(painter, node);
    for (uint32_t node = 0; node < painter->sized.node_count; node++)
        draw_node(painter, node);
}

const char *draw_graph(Drawing *drawing, const DocGraph *graph, bool has_whole_edges) {
    static const char too_many[] = "the automaton has %u %s, and at most %d are drawn; "
                                   "--format=dot writes it for Graphviz";
    if (graph->nodes.count > MOST_DRAWN_NODES)
        return arena_printf(drawing->arena, too_many, graph->nodes.count, "states",
                            MOST_DRAWN_NODES);
    DocEdges edges = doc_graph_merged_edges(graph);
    if (edges.count > MOST_DRAWN_EDGES)
        return arena_printf(drawing->arena, too_many, edges.count, "edges", MOST_DRAWN_EDGES);
    if (!graph->nodes.count)
        return NULL;
    Painter painter = {.drawing = drawing, .graph = graph};
    Layout *layout = &painter.layout;
    measure(&painter, edges);
    bool fits = layout_rank(layout, &painter.sized);
    if (fits) {
        layout_coordinates(layout);
        layout_routes(layout);
        if (!has_whole_edges)
            painter.is_drawn = ARENA_ARRAY(&layout->arena, bool, layout->links.count);
        draw_all(&painter);
    }
    arena_free(&layout->arena);
    return fits ? NULL
                : "the automaton has too many long edges to draw; "
                  "--format=dot writes it for Graphviz";
}
