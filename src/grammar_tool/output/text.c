/* Writes a document as plain text, for a terminal. */
#include "document.h"

enum { LINE_WIDTH = 100, NARROWEST_WRAPPED = 40, DEEPEST_TREE = 2000 };

static void write_spaces(Buffer *out, size_t count) {
    memset(buffer_reserve(out, count), ' ', count);
    out->length += count;
}

static void end_line(Buffer *out) {
    while (out->length && out->bytes[out->length - 1] == ' ')
        out->length--;
    buffer_char(out, '\n');
}

/* The first line follows `mark`, and the others are indented. */
static void write_wrapped(Buffer *out, Arena *arena, const char *mark, size_t indent,
                          const char *text) {
    Texts lines = styled_lines(arena, text, LINE_WIDTH - indent);
    buffer_string(out, mark);
    for (uint32_t i = 0; i < lines.count; i++) {
        write_spaces(out, i ? indent : 0);
        output_plain(out, lines.items[i]);
        end_line(out);
    }
}

static void write_list(Buffer *out, const DocList *list) {
    for (uint32_t i = 0; i < list->items.count; i++) {
        const char *mark = list->kind == LIST_NUMBERS   ? arena_printf(list->arena, "%3u. ", i + 1)
                           : list->kind == LIST_BULLETS ? "  - "
                                                        : "  ";
        write_wrapped(out, list->arena, mark, MAX(strlen(mark), 4), list->items.items[i]);
    }
}

/* ---- Tables ---- */

typedef struct Grid {
    const DocTable *table;
    size_t *widths;
    bool *starts_group;
    Arena scratch; /* for one row */
} Grid;

static const char *shown_text(Arena *arena, DocCell cell) {
    return cell.kind == CELL_MARKED ? arena_printf(arena, "%s!", cell.text) : doc_cell_text(cell);
}

static void measure_row(Grid *grid, const DocCell *row) {
    for (uint32_t i = 0; i < grid->table->columns.count; i++) {
        const char *text = shown_text(&grid->scratch, row[i]);
        size_t width = strchr(text, '\n')
                           ? styled_widest(styled_lines(&grid->scratch, text, SIZE_MAX))
                           : output_width(text);
        grid->widths[i] = MAX(grid->widths[i], width);
    }
    arena_reset(&grid->scratch);
}

static size_t span_width(const Grid *grid, uint32_t first, uint32_t end) {
    size_t width = 2 * (size_t)(end - first - 1);
    for (uint32_t i = first; i < end; i++)
        width += grid->widths[i];
    return width;
}

static void make_room_for_groups(Grid *grid) {
    const DocTable *table = grid->table;
    for (uint32_t first = 0, end; first < table->columns.count; first = end) {
        end = doc_table_group_end(table, first);
        grid->starts_group[first] = true;
        size_t needed = output_width(table->columns.items[first].group);
        size_t room = span_width(grid, first, end);
        grid->widths[end - 1] += needed > room ? needed - room : 0;
    }
}

/* Wraps the widest columns of a table that is too wide. One with groups is left a line to a row,
 * so that it can be read back.
 */
static void narrow_columns(Grid *grid) {
    uint32_t count = grid->table->columns.count;
    for (size_t most = LINE_WIDTH;
         most >= NARROWEST_WRAPPED && span_width(grid, 0, count) > LINE_WIDTH; most--)
        for (uint32_t i = 0; i < count; i++)
            grid->widths[i] = MIN(grid->widths[i], most);
}

static void write_padded(Buffer *out, const char *text, size_t width, Alignment alignment) {
    size_t used = output_width(text), spare = width > used ? width - used : 0;
    size_t before = alignment == ALIGN_RIGHT ? spare : alignment == ALIGN_CENTER ? spare / 2 : 0;
    write_spaces(out, before);
    output_plain(out, text);
    write_spaces(out, spare - before);
}

static void write_groups(Buffer *out, const Grid *grid) {
    const DocTable *table = grid->table;
    for (uint32_t first = 0, end; first < table->columns.count; first = end) {
        end = doc_table_group_end(table, first);
        buffer_string(out, first ? " | " : "");
        write_padded(out, table->columns.items[first].group, span_width(grid, first, end),
                     ALIGN_LEFT);
    }
    end_line(out);
}

static void write_row(Buffer *out, Grid *grid, const DocCell *row) {
    uint32_t count = grid->table->columns.count, height = 1;
    Texts *cells = ARENA_ARRAY(&grid->scratch, Texts, count);
    for (uint32_t i = 0; i < count; i++) {
        cells[i] =
            styled_lines(&grid->scratch, shown_text(&grid->scratch, row[i]), grid->widths[i]);
        height = MAX(height, cells[i].count);
    }
    for (uint32_t line = 0; line < height; line++) {
        for (uint32_t i = 0; i < count; i++) {
            buffer_string(out, !i ? "" : grid->starts_group[i] ? " | " : "  ");
            write_padded(out, line < cells[i].count ? cells[i].items[line] : "", grid->widths[i],
                         grid->table->columns.items[i].alignment);
        }
        end_line(out);
    }
    arena_reset(&grid->scratch);
}

static void write_table(Buffer *out, const DocTable *table) {
    uint32_t count = table->columns.count;
    Grid grid = {.table = table,
                 .widths = ARENA_ARRAY(table->arena, size_t, count),
                 .starts_group = ARENA_ARRAY(table->arena, bool, count)};
    const DocCell *headings = doc_table_headings(table);
    measure_row(&grid, headings);
    VECTOR_EACH (row, table->rows)
        measure_row(&grid, *row);
    if (doc_table_has_groups(table)) {
        make_room_for_groups(&grid);
        write_groups(out, &grid);
    } else if (count) {
        narrow_columns(&grid);
    }
    if (doc_table_has_headings(table))
        write_row(out, &grid, headings);
    VECTOR_EACH (row, table->rows)
        write_row(out, &grid, *row);
    arena_free(&grid.scratch);
}

/* ---- Trees ---- */

const char *write_text_tree(Buffer *out, const DocTree *tree) {
    TreeLinks links = doc_tree_links(tree);
    bool *has_sibling_below = ARENA_ARRAY(tree->arena, bool, tree->nodes.count); /* by depth */
    for (uint32_t node = links.first_root; node != NO_NODE;) {
        uint32_t depth = links.depth[node];
        if (depth > DEEPEST_TREE)
            return arena_printf(tree->arena, "the tree is over %d levels deep; use --format=dot",
                                DEEPEST_TREE);
        has_sibling_below[depth] = links.next_sibling[node] != NO_NODE;
        for (uint32_t i = 1; i < depth; i++)
            buffer_string(out, has_sibling_below[i] ? "│  " : "   ");
        buffer_string(out, !depth ? "" : has_sibling_below[depth] ? "├─ " : "└─ ");
        output_plain(out, tree->nodes.items[node].title);
        buffer_string(out, tree->nodes.items[node].flags & NODE_MARKED ? " !\n" : "\n");
        if (links.first_child[node] != NO_NODE) {
            node = links.first_child[node];
            continue;
        }
        while (links.next_sibling[node] == NO_NODE && links.depth[node])
            node = tree->nodes.items[node].parent;
        node = links.next_sibling[node];
    }
    return NULL;
}

/* ---- The document ---- */

static const char *write_block(Buffer *out, Arena *arena, const DocBlock *block) {
    if (*block->text && block->kind != BLOCK_VERBATIM)
        write_wrapped(out, arena, "", 0, block->text);
    switch (block->kind) {
    case BLOCK_HEADING:
    case BLOCK_PARAGRAPH:
    case BLOCK_GRAPH: break;
    case BLOCK_VERBATIM:
        output_plain(out, block->text);
        if (!out->length || out->bytes[out->length - 1] != '\n')
            buffer_char(out, '\n');
        break;
    case BLOCK_LIST: write_list(out, &block->list); break;
    case BLOCK_TABLE: write_table(out, &block->table); break;
    case BLOCK_TREE: return write_text_tree(out, &block->tree);
    }
    return NULL;
}

const char *write_text(Buffer *out, Document *document) {
    const DocBlock *last = NULL;
    VECTOR_EACH (entry, document->blocks) {
        const DocBlock *block = *entry;
        if (block->kind == BLOCK_GRAPH || (block->kind == BLOCK_LIST && !block->list.items.count))
            continue;
        /* A list stays with the line that leads to it. */
        if (last && !(block->kind == BLOCK_LIST &&
                      (last->kind == BLOCK_HEADING || last->kind == BLOCK_PARAGRAPH)))
            buffer_char(out, '\n');
        const char *refusal = write_block(out, &document->arena, block);
        if (refusal)
            return refusal;
        last = block;
    }
    return NULL;
}
