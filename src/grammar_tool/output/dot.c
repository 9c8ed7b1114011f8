/* Writes a document's trees and graphs in DOT, for Graphviz to lay out.
 *
 * Several are clusters of one digraph, so that they make one picture.
 */
#include "document.h"

/* What goes inside a quoted string. */
static void write_escaped(Buffer *out, const char *text) {
    Buffer character = {0};
    for (StyledReader reader = {.next = text}; styled_next(&reader);) {
        character.length = 0;
        output_encode(&character, styled_unicode(&reader));
        if (reader.code == '\n')
            buffer_string(out, "\\n");
        else
            json_dot_text(out, character.bytes, character.length);
    }
    buffer_free(&character);
}

/* Graphviz refuses a quoted string of over 16 kB, but joins strings that have '+' between. */
static void write_lines(Buffer *out, Texts lines) {
    VECTOR_EACH (line, lines) {
        buffer_string(out, "\"\n    + \"");
        write_escaped(out, *line);
        buffer_string(out, "\\l");
    }
}

/* They are numbered from `base`. */
static void write_nodes(Buffer *out, DocNodes nodes, uint32_t base) {
    for (uint32_t i = 0; i < nodes.count; i++) {
        const DocNode *node = &nodes.items[i];
        buffer_printf(out, "  %u [label=\"", base + i);
        write_escaped(out, node->title);
        buffer_string(out, node->lines.count || node->shaded_lines.count ? "\\n" : "");
        write_lines(out, node->lines);
        write_lines(out, node->shaded_lines);
        buffer_printf(out, "\"%s%s]\n", node->flags & NODE_ACCEPTING ? " peripheries=2" : "",
                      node->flags & NODE_MARKED ? " color=red3 fontcolor=red3" : "");
        if (node->flags & NODE_START)
            buffer_printf(out, "  start%u [shape=none label=\"\" width=0]\n  start%u -> %u\n",
                          base + i, base + i, base + i);
    }
}

static void write_tree(Buffer *out, const DocTree *tree, uint32_t base) {
    buffer_string(out, "  ordering=out\n  node [shape=plaintext height=0.3 width=0.3]\n"
                       "  edge [arrowhead=none]\n");
    write_nodes(out, tree->nodes, base);
    for (uint32_t i = 0; i < tree->nodes.count; i++)
        if (tree->nodes.items[i].parent != NO_PARENT)
            buffer_printf(out, "  %u -> %u\n", base + tree->nodes.items[i].parent, base + i);
}

static void write_graph(Buffer *out, const DocGraph *graph, uint32_t base) {
    buffer_printf(out, "  node [shape=%s]\n",
                  doc_graph_has_boxes(graph) ? "box style=rounded" : "circle");
    write_nodes(out, graph->nodes, base);
    DocEdges edges = doc_graph_merged_edges(graph);
    VECTOR_EACH (edge, edges) {
        buffer_printf(out, "  %u -> %u [label=\"", base + edge->from, base + edge->to);
        write_escaped(out, edge->label);
        buffer_string(out, "\"]\n");
    }
}

const char *write_dot(Buffer *out, const Document *document) {
    uint32_t tree_count = 0, graph_count = 0, base = 0;
    VECTOR_EACH (block, document->blocks) {
        tree_count += (*block)->kind == BLOCK_TREE;
        graph_count += (*block)->kind == BLOCK_GRAPH;
    }
    bool has_clusters = tree_count + graph_count > 1;
    buffer_string(out, graph_count ? "digraph {\n  rankdir=LR\n" : "digraph {\n");
    VECTOR_EACH (entry, document->blocks) {
        const DocBlock *block = *entry;
        if (block->kind != BLOCK_TREE && block->kind != BLOCK_GRAPH)
            continue;
        if (has_clusters)
            buffer_printf(out, "subgraph cluster%u {\n", base);
        if (*block->text) {
            buffer_string(out, "  labelloc=t\n  label=\"");
            write_escaped(out, block->text);
            buffer_string(out, "\"\n");
        }
        if (block->kind == BLOCK_TREE)
            write_tree(out, &block->tree, base);
        else
            write_graph(out, &block->graph, base);
        base += block->kind == BLOCK_TREE ? block->tree.nodes.count : block->graph.nodes.count;
        buffer_string(out, has_clusters ? "}\n" : "");
    }
    buffer_string(out, "}\n");
    return tree_count + graph_count ? NULL : "there is no tree or automaton here to write as DOT";
}
