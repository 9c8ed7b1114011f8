/* Writes a drawing as a TikZ picture.
 *
 * Coordinates are scaled here, since TeX cannot count beyond 16,383 points.
 */
#include "latex.h"

#include <math.h>

typedef struct Picture {
    Buffer *out;
    const Drawing *drawing;
    double scale;
} Picture;

/* In tenths of a point. */
static void write_point(const Picture *picture, const char *before, Point point) {
    buffer_printf(picture->out, "%s(%.0f,%.0f)", before,
                  (point.x - picture->drawing->least.x) * picture->scale * 10,
                  (picture->drawing->most.y - point.y) * picture->scale * 10);
}

static void write_path(const Picture *picture, const Shape *shape) {
    write_point(picture, " ", shape->points[0]);
    for (uint32_t i = 1; i < shape->point_count; i += 3) {
        const Point *curve = &shape->points[i];
        if (drawing_is_straight(curve)) {
            write_point(picture, " -- ", curve[2]);
            continue;
        }
        write_point(picture, "\n  .. controls ", curve[0]);
        write_point(picture, " and ", curve[1]);
        write_point(picture, " .. ", curve[2]);
    }
}

/* The layout allowed for a typewriter font. Text that may be wider in TeX's is squeezed to fit. */
static void write_node(const Picture *picture, const Shape *shape) {
    Buffer *out = picture->out;
    double allowed = COLUMN_WIDTH * (output_width(shape->text) + 1) / FONT_SIZE;
    bool is_squeezed = latex_width(shape->text) > allowed;
    write_point(picture, " ", shape->points[0]);
    buffer_string(out, shape->role == ROLE_LINE ? " node[anchor=base west] {" : " node {");
    if (is_squeezed)
        buffer_printf(out, "\\lrccfit{%.1fem}{", fmin(allowed, 1500));
    latex_text(out, shape->text, LATEX_LINE);
    buffer_string(out, is_squeezed ? "}}" : "}");
}

static void write_shape(const Picture *picture, const Group *group, const Shape *shape) {
    Buffer *out = picture->out;
    Paint paint = drawing_paint(group, shape);
    const char *command = shape->kind == SHAPE_TEXT ? "path" : paint.is_outline ? "draw" : "fill";
    buffer_printf(out, "\\%s[lrcc%s", command, paint.colour);
    if (shape->kind == SHAPE_BOX)
        buffer_printf(out, ", rounded corners=%.2fpt", shape->radius * picture->scale);
    buffer_char(out, ']');
    switch (shape->kind) {
    case SHAPE_BOX:
        write_point(picture, " ", shape->points[0]);
        write_point(picture, " rectangle ", shape->points[1]);
        break;
    case SHAPE_CIRCLE:
        write_point(picture, " ", shape->points[0]);
        buffer_printf(out, " circle[radius=%.2fpt]", shape->radius * picture->scale);
        break;
    case SHAPE_PATH: write_path(picture, shape); break;
    case SHAPE_POLYGON:
        for (uint32_t i = 0; i < shape->point_count; i++)
            write_point(picture, i ? " -- " : " ", shape->points[i]);
        buffer_string(out, " -- cycle");
        break;
    case SHAPE_TEXT: write_node(picture, shape); break;
    }
    buffer_string(out, ";\n");
}

static void define_colours(Buffer *out, const Drawing *drawing) {
    size_t start = out->length;
    VECTOR_EACH (group, drawing->groups) {
        VECTOR_EACH (shape, group->shapes) {
            const char *colour = drawing_paint(group, shape).colour;
            if (!strstr(buffer_text(out) + start, colour))
                buffer_printf(out, "\\definecolor{lrcc%s}{HTML}{%s}\n", colour, colour);
        }
    }
}

void tikz_picture(Buffer *out, const Drawing *drawing, double scale) {
    Picture picture = {out, drawing, scale};
    buffer_printf(out,
                  "\\begin{tikzpicture}[x=0.1pt, y=0.1pt, line width=%.3fpt, every node/.style=\n"
                  "  {anchor=base, inner sep=0, outer sep=0, font=\\fontsize{10}{12}\\selectfont, "
                  "scale=%.4f}]\n",
                  scale * 0.9, scale * FONT_SIZE / 10);
    define_colours(out, drawing);
    write_point(&picture, "\\useasboundingbox ", drawing->least);
    write_point(&picture, " rectangle ", drawing->most);
    buffer_string(out, ";\n");
    VECTOR_EACH (group, drawing->groups)
        VECTOR_EACH (shape, group->shapes)
            write_shape(&picture, group, shape);
    buffer_string(out, "\\end{tikzpicture}");
}
