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

#endif
