/* Draws a table, for a slide. */
#include "drawing.h"

enum { PADDING = 8, WIDEST_CELL = 60, MOST_CELLS = 20000 };

typedef struct Painter {
    Drawing *drawing;
    const DocTable *table;
    double *lefts; /* of each column, and then the right of the last */
    double top;    /* of the next row */
} Painter;

static Texts lines_of(const Painter *painter, const char *text) {
    return styled_lines(painter->drawing->arena, text, WIDEST_CELL);
}

static void place_columns(Painter *painter, const DocCell *headings) {
    const DocTable *table = painter->table;
    for (uint32_t i = 0, first = 0; i < table->columns.count; i++) {
        double width = drawing_width(lines_of(painter, headings[i].text));
        VECTOR_EACH (row, table->rows) {
            double needed = (*row)[i].kind == CELL_BLANK
                                ? COLUMN_WIDTH * table->blank_width
                                : drawing_width(lines_of(painter, (*row)[i].text));
            width = MAX(width, needed);
        }
        double right = painter->lefts[i] + width;
        if (i + 1 == doc_table_group_end(table, i)) {
            double group_width = drawing_width(lines_of(painter, table->columns.items[i].group));
            right = MAX(right, painter->lefts[first] + group_width);
            first = i + 1;
        }
        painter->lefts[i + 1] = right + 2 * PADDING;
    }
}

static void draw_cell(Painter *painter, DocCell cell, Point least, Point most, bool is_heading,
                      Alignment alignment) {
    Drawing *drawing = painter->drawing;
    bool is_marked = cell.kind == CELL_MARKED;
    Texts lines = lines_of(painter, cell.text);
    drawing_group(drawing, (Group){GROUP_CELL, .flags = is_marked ? NODE_MARKED : NODE_PLAIN});
    if (is_heading || is_marked)
        drawing_box(drawing, ROLE_SHADE, least, most, 0);
    if (cell.kind == CELL_BLANK)
        drawing_line(drawing, ROLE_STROKE, (Point){least.x + PADDING, most.y - 5},
                     (Point){most.x - PADDING, most.y - 5});
    double spare = most.x - least.x - 2 * PADDING - drawing_width(lines);
    double indent = alignment == ALIGN_LEFT ? 0 : alignment == ALIGN_CENTER ? spare / 2 : spare;
    drawing_texts(drawing, ROLE_LINE, (Point){least.x + PADDING + indent, least.y + 3}, lines);
    drawing_box(drawing, ROLE_GRID, least, most, 0);
}

static void draw_groups(Painter *painter) {
    const DocTable *table = painter->table;
    painter->top = LINE_HEIGHT + 6;
    for (uint32_t first = 0, end; first < table->columns.count; first = end) {
        end = doc_table_group_end(table, first);
        draw_cell(painter, (DocCell){table->columns.items[first].group, CELL_PLAIN},
                  (Point){painter->lefts[first], 0}, (Point){painter->lefts[end], painter->top},
                  true, ALIGN_CENTER);
    }
}

static void draw_row(Painter *painter, const DocCell *row, bool is_heading) {
    const DocTable *table = painter->table;
    uint32_t line_count = 1;
    for (uint32_t i = 0; i < table->columns.count; i++) {
        Texts lines = lines_of(painter, row[i].text);
        line_count = MAX(line_count, lines.count);
    }
    double bottom = painter->top + line_count * LINE_HEIGHT + 6;
    for (uint32_t i = 0; i < table->columns.count; i++)
        draw_cell(painter, row[i], (Point){painter->lefts[i], painter->top},
                  (Point){painter->lefts[i + 1], bottom}, is_heading,
                  doc_column_typeset_alignment(&table->columns.items[i]));
    painter->top = bottom;
}

const char *draw_table(Drawing *drawing, const DocTable *table) {
    if ((uint64_t)table->rows.count * table->columns.count > MOST_CELLS)
        return arena_printf(drawing->arena,
                            "the table has over %d cells, too many to draw; use --format=csv",
                            MOST_CELLS);
    Painter painter = {.drawing = drawing,
                       .table = table,
                       .lefts = ARENA_ARRAY(drawing->arena, double, table->columns.count + 1)};
    const DocCell *headings = doc_table_headings(table);
    place_columns(&painter, headings);
    if (doc_table_has_groups(table))
        draw_groups(&painter);
    if (doc_table_has_headings(table))
        draw_row(&painter, headings, true);
    VECTOR_EACH (row, table->rows)
        draw_row(&painter, *row, false);
    return NULL;
}
