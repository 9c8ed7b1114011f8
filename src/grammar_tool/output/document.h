/* What a document is made of, for the files that write it. */
#ifndef LRCC_GRAMMAR_DOCUMENT_H
#define LRCC_GRAMMAR_DOCUMENT_H

#include "output.h"

typedef VECTOR(const char *) Texts;

struct DocList {
    Arena *arena;
    ListKind kind;
    Texts items;
};

typedef struct DocColumn {
    const char *group, *heading; /* the group is "" if there is none */
    Alignment alignment;
    bool is_aligned; /* by the caller */
} DocColumn;

typedef struct DocCell {
    const char *text;
    CellKind kind;
} DocCell;

struct DocTable {
    Arena *arena;
    VECTOR(DocColumn) columns;
    VECTOR(DocCell *) rows;
    uint32_t next_column;
    size_t blank_width; /* in characters, the same for all so as to give nothing away; or 0 */
};

typedef struct DocNode {
    const char *title;
    NodeFlags flags;
    uint32_t parent; /* in a tree; it comes before its children */
    Texts lines, shaded_lines;
} DocNode;

typedef struct DocEdge {
    uint32_t from, to;
    const char *label;
} DocEdge;

typedef VECTOR(DocNode) DocNodes;
typedef VECTOR(DocEdge) DocEdges;

struct DocTree {
    Arena *arena;
    DocNodes nodes;
};

struct DocGraph {
    Arena *arena;
    DocNodes nodes;
    DocEdges edges;
};

typedef enum BlockKind {
    BLOCK_HEADING,
    BLOCK_PARAGRAPH,
    BLOCK_VERBATIM,
    BLOCK_LIST,
    BLOCK_TABLE,
    BLOCK_TREE,
    BLOCK_GRAPH
} BlockKind;

struct DocBlock {
    BlockKind kind;
    const char *text; /* or the caption, which is "" if there is none */
    union {
        int level;
        DocList list;
        DocTable table;
        DocTree tree;
        DocGraph graph;
    };
};

/* ---- document.c ---- */

bool doc_table_has_headings(const DocTable *table);
bool doc_table_has_groups(const DocTable *table);

/* The columns' headings, as a row. */
const DocCell *doc_table_headings(const DocTable *table);

/* In LaTeX and SVG. */
Alignment doc_column_typeset_alignment(const DocColumn *column);

/* The column after the last that shares this one's group. */
uint32_t doc_table_group_end(const DocTable *table, uint32_t column);

/* What a format with no room to write in shows: the text, or '?' for a blank. */
const char *doc_cell_text(DocCell cell);

#define NO_NODE UINT32_MAX

/* Each array has an entry for each node. The roots are siblings, of depth 0. */
typedef struct TreeLinks {
    uint32_t first_root;
    uint32_t *first_child, *next_sibling, *depth;
} TreeLinks;

TreeLinks doc_tree_links(const DocTree *tree);

/* One edge for each pair of ends, with all the labels, in the order of their first edges. */
DocEdges doc_graph_merged_edges(const DocGraph *graph);

/* Boxes, if any node has lines or a long title; otherwise circles. */
bool doc_graph_has_boxes(const DocGraph *graph);

/* ---- styled.c: text, a character at a time ---- */

typedef enum Style { PLAIN, TERMINAL, NONTERMINAL, SUBSCRIPT } Style;

typedef struct StyledReader {
    const char *next;
    Style style; /* of the character just read */
    uint32_t code;
} StyledReader;

/* False at the end. The only control character that it gives is '\n'. */
bool styled_next(StyledReader *reader);

/* Breaks at each '\n', and at spaces to keep within `width` columns. Each line sets its style. */
Texts styled_lines(Arena *arena, const char *text, size_t width);
size_t styled_widest(Texts lines);

/* The digit as a subscript of its own, if that is its style; otherwise the character itself. */
uint32_t styled_unicode(const StyledReader *reader);

/* ---- The formats. Those that can refuse give the reason. ---- */

const char *write_text(Buffer *out, Document *document);
const char *write_markdown(Buffer *out, Document *document);
const char *write_latex(Buffer *out, Document *document, bool is_fragment);
const char *write_csv(Buffer *out, const Document *document);
void write_json(Buffer *out, const Document *document);
const char *write_dot(Buffer *out, const Document *document);
const char *write_svg(Buffer *out, Document *document, bool is_fragment);

/* A tree as indented lines, which Markdown shows too. */
const char *write_text_tree(Buffer *out, const DocTree *tree);

#endif
