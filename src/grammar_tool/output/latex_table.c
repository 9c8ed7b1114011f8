/* Writes a table as LaTeX that fits the page.
 *
 * Widths are worked out here, so one run of pdflatex is enough. A table that is too wide first has
 * its longest columns wrapped, then is set smaller, and at last is cut into bands of columns, each
 * of which repeats the first. A long one runs over pages and repeats its headings.
 */
#include "latex.h"

enum { LONGEST_UNBROKEN = 25, NARROWEST_WRAPPED = 11, MOST_CELLS = 200000 };
#define COLUMN_GAP 0.9   /* ems */
#define SMALL_SCALE 0.85 /* of an em in \footnotesize */

typedef struct Band {
    const DocTable *table;
    double *widths;
    VECTOR(uint32_t) columns;
} Band;

static double *natural_widths(const DocTable *table) {
    double *widths = ARENA_ARRAY(table->arena, double, table->columns.count);
    for (uint32_t i = 0; i < table->columns.count; i++) {
        double width = latex_width(table->columns.items[i].heading);
        VECTOR_EACH (row, table->rows) {
            double needed = (*row)[i].kind == CELL_BLANK ? 0.6 * table->blank_width
                                                         : latex_width((*row)[i].text);
            width = MAX(width, needed);
        }
        widths[i] = MAX(width, 1) + 0.2;
    }
    for (uint32_t first = 0, end; first < table->columns.count; first = end) {
        end = doc_table_group_end(table, first);
        double lacking = latex_width(table->columns.items[first].group) + COLUMN_GAP;
        for (uint32_t i = first; i < end; i++)
            lacking -= widths[i] + COLUMN_GAP;
        for (uint32_t i = first; i < end && lacking > 0; i++)
            widths[i] += lacking / (end - first);
    }
    return widths;
}

static double total_width(const double *widths, uint32_t count, double most) {
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += MIN(widths[i], most) + COLUMN_GAP;
    return total;
}

/* The greatest width for a column at which the table fits, or else the narrowest that is used. */
static double widest_column(const double *widths, uint32_t count, double line_width) {
    double most = line_width;
    while (most > NARROWEST_WRAPPED && total_width(widths, count, most) > line_width)
        most -= 0.5;
    return most;
}

static const DocColumn *column_at(const Band *band, uint32_t i) {
    return &band->table->columns.items[band->columns.items[i]];
}

static bool ends_group(const Band *band, uint32_t i) {
    return i + 1 < band->columns.count &&
           strcmp(column_at(band, i)->group, column_at(band, i + 1)->group) != 0;
}

static void write_column_types(Buffer *out, const Band *band) {
    static const char *const alignments[] = {
        [ALIGN_LEFT] = "raggedright", [ALIGN_CENTER] = "centering", [ALIGN_RIGHT] = "raggedleft"};
    buffer_char(out, '{');
    for (uint32_t i = 0; i < band->columns.count; i++) {
        buffer_printf(out, "%%\n  >{\\%s\\arraybackslash}p{",
                      alignments[doc_column_typeset_alignment(column_at(band, i))]);
        drawing_number(out, band->widths[band->columns.items[i]]);
        buffer_string(out, ends_group(band, i) ? "em}|" : "em}");
    }
    buffer_string(out, "}\n");
}

static void write_groups(Buffer *out, const Band *band) {
    for (uint32_t i = 0, first = 0; i < band->columns.count; i++) {
        bool is_last = i + 1 == band->columns.count;
        if (!is_last && !ends_group(band, i))
            continue;
        buffer_printf(out, "\\multicolumn{%u}{c%s}{", i + 1 - first, is_last ? "" : "|");
        latex_text(out, column_at(band, i)->group, LATEX_LINE);
        buffer_string(out, is_last ? "} \\\\\n" : "} & ");
        first = i + 1;
    }
}

static void write_row(Buffer *out, const Band *band, const DocCell *row) {
    for (uint32_t i = 0; i < band->columns.count; i++) {
        DocCell cell = row[band->columns.items[i]];
        buffer_string(out, i ? " & " : "");
        switch (cell.kind) {
        case CELL_PLAIN: break;
        case CELL_MARKED: buffer_string(out, "\\cellcolor{red!18}"); break;
        case CELL_BLANK: buffer_string(out, "\\rule[-0.3ex]{\\linewidth}{0.4pt}"); break;
        }
        latex_text(out, cell.text, LATEX_PARAGRAPH);
    }
    buffer_string(out, " \\\\\n");
}

static void write_band(Buffer *out, const Band *band, const char *caption, bool is_long) {
    const DocTable *table = band->table;
    const char *environment = is_long ? "longtable" : "tabular";
    latex_caption(out, caption);
    buffer_printf(out, is_long ? "\\begin{%s}[l]" : "\\noindent\\begin{%s}", environment);
    write_column_types(out, band);
    buffer_string(out, "\\hline\n");
    if (doc_table_has_groups(table))
        write_groups(out, band);
    if (doc_table_has_headings(table)) {
        write_row(out, band, doc_table_headings(table));
        buffer_string(out, "\\hline\n");
    }
    buffer_string(out, is_long ? "\\endhead\n" : "");
    for (uint32_t i = 0; i < table->rows.count; i++) {
        buffer_string(out, i % 2 ? "\\rowcolor{black!5}" : "");
        write_row(out, band, table->rows.items[i]);
    }
    buffer_printf(out, "\\hline\n\\end{%s}\\par\\medskip\n", environment);
}

static double line_count(const DocTable *table, const double *widths) {
    double count = 0;
    VECTOR_EACH (row, table->rows) {
        double tallest = 1;
        for (uint32_t i = 0; i < table->columns.count; i++) {
            Texts lines = styled_lines(table->arena, (*row)[i].text, (size_t)(widths[i] / 0.5));
            tallest = MAX(tallest, lines.count);
        }
        count += tallest;
        if (count > LONGEST_UNBROKEN)
            break;
    }
    return count;
}

const char *latex_table(Buffer *out, const DocTable *table, const char *caption,
                        double line_width) {
    uint32_t count = table->columns.count;
    if ((uint64_t)table->rows.count * count > MOST_CELLS)
        return arena_printf(table->arena,
                            "the table has over %d cells, too many to print; use --format=csv",
                            MOST_CELLS);
    Band band = {.table = table, .widths = natural_widths(table)};
    bool is_small = total_width(band.widths, count, NARROWEST_WRAPPED) > line_width;
    line_width /= is_small ? SMALL_SCALE : 1;
    double most = widest_column(band.widths, count, line_width);
    for (uint32_t i = 0; i < count; i++)
        band.widths[i] = MIN(band.widths[i], most);
    bool is_long = line_count(table, band.widths) > LONGEST_UNBROKEN;
    buffer_printf(out, "{%s\\setlength{\\tabcolsep}{0.42em}\\renewcommand{\\arraystretch}{%s}%%\n",
                  is_small ? "\\footnotesize" : "", table->blank_width ? "1.6" : "1.2");
    for (uint32_t next = 1; count; caption = "") {
        double width = band.widths[0] + COLUMN_GAP;
        band.columns.count = 0;
        VECTOR_PUSH(table->arena, band.columns, 0);
        for (; next < count; next++) {
            width += band.widths[next] + COLUMN_GAP;
            if (width > line_width + 0.01 && band.columns.count > 1)
                break;
            VECTOR_PUSH(table->arena, band.columns, next);
        }
        write_band(out, &band, caption, is_long);
        if (next >= count)
            break;
    }
    buffer_string(out, "}\n");
    return NULL;
}
