/* Builds documents, and answers the questions about them that several formats ask. */
#include "document.h"

#include <stdio.h>

static const char *format_text(Arena *arena, const char *format, va_list arguments) {
    char first_try[128];
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(first_try, sizeof first_try, format, arguments) + 1;
    char *text = arena_allocate(arena, size);
    if (size <= sizeof first_try)
        memcpy(text, first_try, size);
    else
        vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

/* Declares `text`, made from the parameters `format, ...` of the function that it is in. */
#define FORMAT_TEXT_IN(arena)                                 \
    va_list arguments;                                        \
    va_start(arguments, format);                              \
    const char *text = format_text(arena, format, arguments); \
    va_end(arguments)

static const char *copy_text(Arena *arena, const char *text) {
    return text ? arena_string(arena, text, strlen(text)) : "";
}

static DocBlock *add_block(Document *document, BlockKind kind, const char *text) {
    DocBlock *block = ARENA_NEW(&document->arena, DocBlock);
    block->kind = kind;
    block->text = text;
    VECTOR_PUSH(&document->arena, document->blocks, block);
    return block;
}

void document_free(Document *document) {
    arena_free(&document->arena);
    *document = (Document){0};
}

void document_heading(Document *document, int level, const char *format, ...) {
    FORMAT_TEXT_IN(&document->arena);
    add_block(document, BLOCK_HEADING, text)->level = level;
}

void document_paragraph(Document *document, const char *format, ...) {
    FORMAT_TEXT_IN(&document->arena);
    add_block(document, BLOCK_PARAGRAPH, text);
}

void document_verbatim(Document *document, const char *format, ...) {
    FORMAT_TEXT_IN(&document->arena);
    add_block(document, BLOCK_VERBATIM, text);
}

/* ---- Lists ---- */

DocList *document_list(Document *document, ListKind kind) {
    DocList *list = &add_block(document, BLOCK_LIST, "")->list;
    list->arena = &document->arena;
    list->kind = kind;
    return list;
}

void doc_list_item(DocList *list, const char *format, ...) {
    FORMAT_TEXT_IN(list->arena);
    VECTOR_PUSH(list->arena, list->items, text);
}

/* ---- Tables ---- */

DocTable *document_table(Document *document, const char *caption) {
    Arena *arena = &document->arena;
    DocTable *table = &add_block(document, BLOCK_TABLE, copy_text(arena, caption))->table;
    table->arena = arena;
    return table;
}

void doc_table_column(DocTable *table, const char *group, const char *format, ...) {
    if (table->rows.count)
        internal_error("a table was given a column after a row");
    FORMAT_TEXT_IN(table->arena);
    DocColumn column = {.group = copy_text(table->arena, group), .heading = text};
    VECTOR_PUSH(table->arena, table->columns, column);
}

void doc_table_align(DocTable *table, Alignment alignment) {
    VECTOR_LAST(table->columns).alignment = alignment;
    VECTOR_LAST(table->columns).is_aligned = true;
}

void doc_table_row(DocTable *table) {
    DocCell *row = ARENA_UNCLEARED(table->arena, DocCell, table->columns.count);
    for (uint32_t i = 0; i < table->columns.count; i++)
        row[i] = (DocCell){"", CELL_PLAIN};
    VECTOR_PUSH(table->arena, table->rows, row);
    table->next_column = 0;
}

void doc_table_cell(DocTable *table, CellKind kind, const char *format, ...) {
    if (!table->rows.count || table->next_column == table->columns.count)
        internal_error("a table has no room for a cell");
    FORMAT_TEXT_IN(table->arena);
    if (kind == CELL_BLANK) /* handwriting is larger than print */
        table->blank_width = MAX(table->blank_width, MIN(MAX(output_width(text) * 3 / 2, 4), 24));
    VECTOR_LAST(table->rows)
    [table->next_column++] = (DocCell){kind == CELL_BLANK ? "" : text, kind};
}

bool doc_table_has_headings(const DocTable *table) {
    VECTOR_EACH (column, table->columns)
        if (*column->heading)
            return true;
    return false;
}

bool doc_table_has_groups(const DocTable *table) {
    VECTOR_EACH (column, table->columns)
        if (*column->group)
            return true;
    return false;
}

const DocCell *doc_table_headings(const DocTable *table) {
    DocCell *headings = ARENA_ARRAY(table->arena, DocCell, table->columns.count);
    for (uint32_t i = 0; i < table->columns.count; i++)
        headings[i].text = table->columns.items[i].heading;
    return headings;
}

Alignment doc_column_typeset_alignment(const DocColumn *column) {
    return *column->group && !column->is_aligned ? ALIGN_CENTER : column->alignment;
}

uint32_t doc_table_group_end(const DocTable *table, uint32_t column) {
    const char *group = table->columns.items[column].group;
    while (column < table->columns.count && !strcmp(table->columns.items[column].group, group))
        column++;
    return column;
}

const char *doc_cell_text(DocCell cell) {
    return cell.kind == CELL_BLANK ? "?" : cell.text;
}

/* ---- Trees and graphs ---- */

DocTree *document_tree(Document *document, const char *caption) {
    Arena *arena = &document->arena;
    DocTree *tree = &add_block(document, BLOCK_TREE, copy_text(arena, caption))->tree;
    tree->arena = arena;
    return tree;
}

uint32_t doc_tree_node(DocTree *tree, uint32_t parent, NodeFlags flags, const char *format, ...) {
    if (parent != NO_PARENT && parent >= tree->nodes.count)
        internal_error("a tree was given a node before its parent");
    FORMAT_TEXT_IN(tree->arena);
    VECTOR_PUSH(tree->arena, tree->nodes,
                (DocNode){.title = text, .flags = flags, .parent = parent});
    return tree->nodes.count - 1;
}

TreeLinks doc_tree_links(const DocTree *tree) {
    uint32_t count = tree->nodes.count;
    TreeLinks links = {.first_root = NO_NODE,
                       .first_child = ARENA_ARRAY(tree->arena, uint32_t, count),
                       .next_sibling = ARENA_ARRAY(tree->arena, uint32_t, count),
                       .depth = ARENA_ARRAY(tree->arena, uint32_t, count)};
    for (uint32_t node = 0; node < count; node++) {
        uint32_t parent = tree->nodes.items[node].parent;
        links.depth[node] = parent == NO_PARENT ? 0 : links.depth[parent] + 1;
        links.first_child[node] = NO_NODE;
    }
    for (uint32_t node = count; node--;) {
        uint32_t parent = tree->nodes.items[node].parent;
        uint32_t *first = parent == NO_PARENT ? &links.first_root : &links.first_child[parent];
        links.next_sibling[node] = *first;
        *first = node;
    }
    return links;
}

DocGraph *document_graph(Document *document, const char *caption) {
    Arena *arena = &document->arena;
    DocGraph *graph = &add_block(document, BLOCK_GRAPH, copy_text(arena, caption))->graph;
    graph->arena = arena;
    return graph;
}

uint32_t doc_graph_node(DocGraph *graph, NodeFlags flags, const char *format, ...) {
    FORMAT_TEXT_IN(graph->arena);
    VECTOR_PUSH(graph->arena, graph->nodes,
                (DocNode){.title = text, .flags = flags, .parent = NO_PARENT});
    return graph->nodes.count - 1;
}

void doc_graph_line(DocGraph *graph, bool is_shaded, const char *format, ...) {
    FORMAT_TEXT_IN(graph->arena);
    DocNode *node = &VECTOR_LAST(graph->nodes);
    Texts *lines = is_shaded ? &node->shaded_lines : &node->lines;
    VECTOR_PUSH(graph->arena, *lines, text);
}

void doc_graph_edge(DocGraph *graph, uint32_t from, uint32_t to, const char *format, ...) {
    FORMAT_TEXT_IN(graph->arena);
    VECTOR_PUSH(graph->arena, graph->edges, (DocEdge){from, to, text});
}

DocEdges doc_graph_merged_edges(const DocGraph *graph) {
    Arena *arena = graph->arena;
    DocEdges merged = {0};
    Buffer *labels = ARENA_ARRAY(arena, Buffer, graph->edges.count);
    Map label_by_ends = {0};
    VECTOR_EACH (edge, graph->edges) {
        if (MAX(edge->from, edge->to) >= graph->nodes.count)
            internal_error("a graph has an edge with no node at its end");
        uint64_t ends = (uint64_t)edge->from << 32 | edge->to;
        Buffer *label = map_get(&label_by_ends, ends);
        if (!label) {
            label = &labels[merged.count];
            map_put(arena, &label_by_ends, ends, label);
            VECTOR_PUSH(arena, merged, *edge);
        }
        if (label->length && *edge->label)
            buffer_string(label, STYLE_PLAIN ", ");
        buffer_string(label, edge->label);
    }
    for (uint32_t i = 0; i < merged.count; i++) {
        merged.items[i].label = copy_text(arena, buffer_text(&labels[i]));
        buffer_free(&labels[i]);
    }
    return merged;
}

bool doc_graph_has_boxes(const DocGraph *graph) {
    enum { WIDEST_IN_CIRCLE = 8 };
    VECTOR_EACH (node, graph->nodes)
        if (node->lines.count || node->shaded_lines.count ||
            styled_widest(styled_lines(graph->arena, node->title, SIZE_MAX)) > WIDEST_IN_CIRCLE)
            return true;
    return false;
}
