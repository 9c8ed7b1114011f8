/* Writes a document's drawings as one SVG picture, each below the last. */
#include "drawing.h"

enum { CAPTION_HEIGHT = 28, FIGURE_GAP = 16 };

static void write_number(Buffer *out, const char *name, double value) {
    buffer_char(out, ' ');
    buffer_string(out, name);
    buffer_string(out, "=\"");
    drawing_number(out, value);
    buffer_char(out, '"');
}

static void write_point(Buffer *out, char before, Point point) {
    buffer_char(out, before);
    drawing_number(out, point.x);
    buffer_char(out, ',');
    drawing_number(out, point.y);
}

static void write_styled(Buffer *out, const char *text) {
    bool is_italic = false;
    for (StyledReader reader = {.next = text}; styled_next(&reader);) {
        if (reader.code != ' ' && is_italic != (reader.style == NONTERMINAL)) {
            is_italic = !is_italic;
            buffer_string(out, is_italic ? "<tspan font-style=\"italic\">" : "</tspan>");
        }
        switch (reader.code) {
        case '<': buffer_string(out, "&lt;"); break;
        case '>': buffer_string(out, "&gt;"); break;
        case '&': buffer_string(out, "&amp;"); break;
        default: output_encode(out, styled_unicode(&reader));
        }
    }
    buffer_string(out, is_italic ? "</tspan>" : "");
}

static void write_path(Buffer *out, const Shape *shape) {
    write_point(out, 'M', shape->points[0]);
    for (const Point *curve = shape->points + 1; curve < shape->points + shape->point_count;
         curve += 3) {
        bool is_straight = drawing_is_straight(curve);
        for (int i = is_straight ? 2 : 0; i < 3; i++)
            write_point(out, is_straight ? 'L' : i ? ' ' : 'C', curve[i]);
    }
}

static void write_geometry(Buffer *out, const Shape *shape) {
    const Point *points = shape->points;
    switch (shape->kind) {
    case SHAPE_BOX:
        write_number(out, "x", points[0].x);
        write_number(out, "y", points[0].y);
        write_number(out, "width", points[1].x - points[0].x);
        write_number(out, "height", points[1].y - points[0].y);
        write_number(out, "rx", shape->radius);
        break;
    case SHAPE_CIRCLE:
        write_number(out, "cx", points[0].x);
        write_number(out, "cy", points[0].y);
        write_number(out, "r", shape->radius);
        break;
    case SHAPE_PATH:
        buffer_string(out, " d=\"");
        write_path(out, shape);
        buffer_char(out, '"');
        break;
    case SHAPE_POLYGON:
        buffer_string(out, " points=");
        for (uint32_t i = 0; i < shape->point_count; i++)
            write_point(out, i ? ' ' : '"', points[i]);
        buffer_char(out, '"');
        break;
    case SHAPE_TEXT:
        write_number(out, "x", points[0].x);
        write_number(out, "y", points[0].y);
        buffer_string(out, shape->role == ROLE_LINE ? "" : " text-anchor=\"middle\"");
        buffer_string(out, shape->role == ROLE_TITLE ? " font-weight=\"bold\"" : "");
        break;
    }
}

static void write_shape(Buffer *out, const Group *group, const Shape *shape) {
    static const char *const elements[] = {[SHAPE_BOX] = "rect",
                                           [SHAPE_CIRCLE] = "circle",
                                           [SHAPE_PATH] = "path",
                                           [SHAPE_POLYGON] = "polygon",
                                           [SHAPE_TEXT] = "text"};
    Paint paint = drawing_paint(group, shape);
    buffer_printf(out, "<%s class=\"%s\" %s=\"#%s\"", elements[shape->kind], paint.name,
                  paint.is_outline ? "fill=\"none\" stroke" : "fill", paint.colour);
    write_geometry(out, shape);
    if (shape->kind != SHAPE_TEXT) {
        buffer_string(out, "/>");
        return;
    }
    buffer_char(out, '>');
    write_styled(out, shape->text);
    buffer_string(out, "</text>");
}

static void write_group(Buffer *out, const Group *group) {
    const char *marked = group->flags & NODE_MARKED ? " marked" : "";
    switch (group->kind) {
    case GROUP_NODE:
        buffer_printf(out, "<g class=\"node%s%s%s\" data-node=\"%u\">",
                      group->flags & NODE_START ? " start" : "",
                      group->flags & NODE_ACCEPTING ? " accepting" : "", marked, group->from);
        break;
    case GROUP_EDGE:
        buffer_printf(out, "<g class=\"edge\" data-from=\"%u\" data-to=\"%u\">", group->from,
                      group->to);
        break;
    case GROUP_CELL: buffer_printf(out, "<g class=\"cell%s\">", marked); break;
    }
    VECTOR_EACH (shape, group->shapes)
        write_shape(out, group, shape);
    buffer_string(out, "</g>\n");
}

/* Adds to `size`, which is that of the picture so far. */
static void write_figure(Buffer *out, const Drawing *drawing, const char *caption, Point *size) {
    size->y += size->y ? FIGURE_GAP : 0;
    if (*caption) {
        buffer_string(out, "<text class=\"caption\" x=\"8\" font-weight=\"bold\" fill=\"#111827\"");
        write_number(out, "y", size->y + 20);
        buffer_char(out, '>');
        write_styled(out, caption);
        buffer_string(out, "</text>\n");
        size->x = MAX(size->x, 16 + COLUMN_WIDTH * output_width(caption));
        size->y += CAPTION_HEIGHT;
    }
    buffer_string(out, "<g transform=\"translate");
    write_point(out, '(', (Point){-drawing->least.x, size->y - drawing->least.y});
    buffer_string(out, ")\">\n");
    VECTOR_EACH (group, drawing->groups)
        write_group(out, group);
    buffer_string(out, "</g>\n");
    size->x = MAX(size->x, drawing->most.x - drawing->least.x);
    size->y += drawing->most.y - drawing->least.y;
}

static const char *write_figures(Buffer *out, Document *document, bool are_tables, Point *size) {
    VECTOR_EACH (entry, document->blocks) {
        const DocBlock *block = *entry;
        Drawing drawing = {.arena = &document->arena};
        const char *refusal;
        if (block->kind == BLOCK_TABLE && are_tables)
            refusal = draw_table(&drawing, &block->table);
        else if (block->kind == BLOCK_TREE)
            refusal = draw_tree(&drawing, &block->tree);
        else if (block->kind == BLOCK_GRAPH)
            refusal = draw_graph(&drawing, &block->graph, true);
        else
            continue;
        if (refusal)
            return refusal;
        write_figure(out, &drawing, block->text, size);
    }
    return NULL;
}

const char *write_svg(Buffer *out, Document *document, bool is_fragment) {
    Buffer body = {0};
    Point size = {0, 0};
    const char *refusal = write_figures(&body, document, false, &size);
    if (!refusal && !body.length)
        refusal = write_figures(&body, document, true, &size);
    if (!refusal && !body.length)
        refusal = "there is no automaton, tree or table here to draw";
    int width = (int)size.x + 1, height = (int)size.y + 1;
    buffer_string(out, is_fragment ? "" : "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"drawing\" width=\"%d\" "
                  "height=\"%d\" viewBox=\"0 0 %d %d\" stroke-width=\"1.2\" font-size=\"%d\" "
                  "font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\">\n",
                  width, height, width, height, FONT_SIZE);
    if (!is_fragment)
        buffer_printf(out, "<rect width=\"%d\" height=\"%d\" fill=\"#FFFFFF\"/>\n", width, height);
    buffer_append(out, body.bytes, body.length);
    buffer_string(out, "</svg>\n");
    buffer_free(&body);
    return refusal;
}
