/* Collects a drawing's shapes, keeps its bounds, and chooses its colours. */
#include "drawing.h"

enum { MARGIN = 8, BASELINE = 14 };

void drawing_group(Drawing *drawing, Group group) {
    VECTOR_PUSH(drawing->arena, drawing->groups, group);
}

static void include(Drawing *drawing, Point point, double reach) {
    reach += MARGIN;
    if (drawing->least.x == drawing->most.x)
        drawing->least = drawing->most = point;
    drawing->least.x = MIN(drawing->least.x, point.x - reach);
    drawing->least.y = MIN(drawing->least.y, point.y - reach);
    drawing->most.x = MAX(drawing->most.x, point.x + reach);
    drawing->most.y = MAX(drawing->most.y, point.y + reach);
}

void drawing_add(Drawing *drawing, Shape shape) {
    shape.points = arena_copy(drawing->arena, shape.points, shape.point_count * sizeof(Point));
    for (uint32_t i = 0; i < shape.point_count; i++)
        include(drawing, shape.points[i], shape.kind == SHAPE_CIRCLE ? shape.radius : 0);
    Group *group = &VECTOR_LAST(drawing->groups);
    VECTOR_PUSH(drawing->arena, group->shapes, shape);
}

void drawing_box(Drawing *drawing, Role role, Point least, Point most, double radius) {
    Point corners[] = {least, most};
    drawing_add(drawing, (Shape){SHAPE_BOX, role, corners, 2, .radius = radius});
}

void drawing_line(Drawing *drawing, Role role, Point from, Point to) {
    Point points[] = {from, from, to, to};
    drawing_add(drawing, (Shape){SHAPE_PATH, role, points, .point_count = 4});
}

void drawing_texts(Drawing *drawing, Role role, Point top, Texts lines) {
    VECTOR_EACH (line, lines) {
        double width = COLUMN_WIDTH * output_width(*line);
        double left = role == ROLE_LINE ? top.x : top.x - width / 2;
        Point anchor = {top.x, top.y + BASELINE};
        if (width) {
            drawing_add(drawing, (Shape){SHAPE_TEXT, role, &anchor, 1, .text = *line});
            include(drawing, (Point){left, top.y}, 0);
            include(drawing, (Point){left + width, top.y + LINE_HEIGHT}, 0);
        }
        top.y += LINE_HEIGHT;
    }
}

double drawing_width(Texts lines) {
    return COLUMN_WIDTH * styled_widest(lines);
}

Paint drawing_paint(const Group *group, const Shape *shape) {
    static const struct {
        const char *name, *colour, *marked_colour;
    } roles[] = {[ROLE_SHAPE] = {"shape", "FFFFFF", "FFF1EF"},
                 [ROLE_SHADE] = {"shade", "E9EEF5", "FBDDD9"},
                 [ROLE_BORDER] = {"border", "33415C", "B3261E"},
                 [ROLE_TITLE] = {"title", "111827", "B3261E"},
                 [ROLE_LINE] = {"line", "111827", "111827"},
                 [ROLE_STROKE] = {"stroke", "5B677D", "B3261E"},
                 [ROLE_ARROWHEAD] = {"arrowhead", "5B677D", "B3261E"},
                 [ROLE_LABEL] = {"label", "0B4FA8", "B3261E"},
                 [ROLE_GRID] = {"grid", "C3CBD9", "C3CBD9"}};
    Role role = shape->role;
    return (Paint){roles[role].name,
                   group->flags & NODE_MARKED ? roles[role].marked_colour : roles[role].colour,
                   role == ROLE_BORDER || role == ROLE_STROKE || role == ROLE_GRID};
}

void drawing_number(Buffer *out, double number) {
    int64_t tenths = (int64_t)((number < 0 ? -number : number) * 10 + 0.5);
    if (number < 0 && tenths)
        buffer_char(out, '-');
    buffer_decimal(out, tenths / 10);
    if (tenths % 10) {
        buffer_char(out, '.');
        buffer_char(out, (char)('0' + tenths % 10));
    }
}
