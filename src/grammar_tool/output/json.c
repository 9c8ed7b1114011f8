/* Writes a document as JSON, block by block. docs/grammar-formats.md gives the shape. */
#include "document.h"

void output_json(Buffer *out, const char *key, const char *text) {
    Buffer plain = {0};
    output_plain(&plain, text);
    json_text(out, key, buffer_text(&plain));
    buffer_free(&plain);
}

static void write_texts(Buffer *out, const char *key, Texts texts) {
    json_open(out, key, '[');
    VECTOR_EACH (text, texts)
        output_json(out, NULL, *text);
    buffer_char(out, ']');
}

static void write_cell(Buffer *out, DocCell cell) {
    if (cell.kind == CELL_PLAIN) {
        output_json(out, NULL, cell.text);
        return;
    }
    json_open(out, NULL, '{');
    output_json(out, "text", cell.text);
    json_true(out, cell.kind == CELL_MARKED ? "marked" : "blank");
    buffer_char(out, '}');
}

static void write_table(Buffer *out, const DocTable *table) {
    json_open(out, "columns", '[');
    VECTOR_EACH (column, table->columns) {
        json_open(out, NULL, '{');
        output_json(out, "heading", column->heading);
        if (*column->group)
            output_json(out, "group", column->group);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    json_open(out, "rows", '[');
    VECTOR_EACH (row, table->rows) {
        json_open(out, NULL, '[');
        for (uint32_t i = 0; i < table->columns.count; i++)
            write_cell(out, (*row)[i]);
        buffer_char(out, ']');
    }
    buffer_char(out, ']');
}

static void write_nodes(Buffer *out, DocNodes nodes) {
    json_open(out, "nodes", '[');
    VECTOR_EACH (node, nodes) {
        json_open(out, NULL, '{');
        output_json(out, "title", node->title);
        if (node->parent != NO_PARENT)
            json_number(out, "parent", node->parent);
        if (node->flags & NODE_START)
            json_true(out, "start");
        if (node->flags & NODE_ACCEPTING)
            json_true(out, "accepting");
        if (node->flags & NODE_MARKED)
            json_true(out, "marked");
        if (node->lines.count)
            write_texts(out, "lines", node->lines);
        if (node->shaded_lines.count)
            write_texts(out, "shaded", node->shaded_lines);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

static void write_edges(Buffer *out, DocEdges edges) {
    json_open(out, "edges", '[');
    VECTOR_EACH (edge, edges) {
        json_open(out, NULL, '{');
        json_number(out, "from", edge->from);
        json_number(out, "to", edge->to);
        output_json(out, "label", edge->label);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

static void write_block(Buffer *out, const DocBlock *block) {
    static const char *const kinds[] = {
        [BLOCK_HEADING] = "heading", [BLOCK_PARAGRAPH] = "paragraph", [BLOCK_VERBATIM] = "verbatim",
        [BLOCK_LIST] = "list",       [BLOCK_TABLE] = "table",         [BLOCK_TREE] = "tree",
        [BLOCK_GRAPH] = "graph"};
    json_open(out, NULL, '{');
    json_text(out, "kind", kinds[block->kind]);
    if (*block->text)
        output_json(out, "text", block->text);
    switch (block->kind) {
    case BLOCK_HEADING: json_number(out, "level", block->level); break;
    case BLOCK_PARAGRAPH:
    case BLOCK_VERBATIM: break;
    case BLOCK_LIST: write_texts(out, "items", block->list.items); break;
    case BLOCK_TABLE: write_table(out, &block->table); break;
    case BLOCK_TREE: write_nodes(out, block->tree.nodes); break;
    case BLOCK_GRAPH:
        write_nodes(out, block->graph.nodes);
        write_edges(out, block->graph.edges);
        break;
    }
    buffer_char(out, '}');
}

void write_json(Buffer *out, const Document *document) {
    json_open(out, NULL, '{');
    json_open(out, "blocks", '[');
    VECTOR_EACH (block, document->blocks)
        write_block(out, *block);
    buffer_string(out, "]}\n");
}
