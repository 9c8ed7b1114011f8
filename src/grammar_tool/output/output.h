/* Documents, and the formats that they are written in. Nothing here knows about grammars.
 *
 * A command builds one document of headings, paragraphs, lists, tables, trees and graphs, and
 * document_write turns it into text, Markdown, LaTeX, CSV, JSON, DOT or SVG.
 *
 *     Document document = {0};
 *     document_heading(&document, 1, "The table of %s", file);
 *     DocTable *table = document_table(&document, NULL);
 *     doc_table_column(table, NULL, "state");
 *     doc_table_column(table, "ACTION", AS_TERMINAL("%s"), "id");
 *     doc_table_row(table);
 *     doc_table_cell(table, CELL_PLAIN, "%u", 0);
 *     doc_table_cell(table, CELL_MARKED, "s%u/r%u", 5, 2);
 *     const char *refusal = document_write(&document, &out, FORMAT_LATEX, false);
 *     document_free(&document);
 *
 * Every text is UTF-8 and is copied. Nothing needs escaping first: whatever a user typed stays
 * text in every format. Write → • ε $ and ' as themselves.
 */
#ifndef LRCC_GRAMMAR_OUTPUT_H
#define LRCC_GRAMMAR_OUTPUT_H

#include "base/base.h"

/* ---- Styles. Each of these bytes sets the style until the next one; they do not nest. ---- */

#define STYLE_PLAIN "\001"
#define STYLE_TERMINAL "\002"    /* typewriter, where a format has fonts; a file's name too */
#define STYLE_NONTERMINAL "\003" /* italic */
#define STYLE_SUBSCRIPT "\004"

#define AS_TERMINAL(literal) STYLE_TERMINAL literal STYLE_PLAIN
#define AS_NONTERMINAL(literal) STYLE_NONTERMINAL literal STYLE_PLAIN
#define AS_SUBSCRIPT(literal) STYLE_SUBSCRIPT literal STYLE_PLAIN

/* Appends the text without its styles, as for a terminal or a JSON string. */
void output_plain(Buffer *out, const char *text);

/* The same, as a JSON value. The key is NULL in an array. */
void output_json(Buffer *out, const char *key, const char *text);

/* How many columns of a terminal the text takes. Styles take none. */
size_t output_width(const char *text);

/* UTF-8. Decoding moves `*text` on; a byte that is part of no character gives U+FFFD. */
uint32_t output_decode(const char **text);
void output_encode(Buffer *out, uint32_t code);

/* ---- Documents. A zeroed one is empty. ---- */

typedef struct DocBlock DocBlock;
typedef struct DocList DocList;
typedef struct DocTable DocTable;
typedef struct DocTree DocTree;
typedef struct DocGraph DocGraph;

typedef struct Document {
    Arena arena; /* the caller may use it too */
    VECTOR(DocBlock *) blocks;
} Document;

void document_free(Document *document);

/* The level is 1, 2 or 3. */
void document_heading(Document *document, int level, const char *format, ...) PRINTF_LIKE(3);

/* Text wraps it at 100 columns. A '\n' forces a new line. */
void document_paragraph(Document *document, const char *format, ...) PRINTF_LIKE(2);

/* Lines that keep their spaces and are never wrapped, such as a grammar that must read back. */
void document_verbatim(Document *document, const char *format, ...) PRINTF_LIKE(2);

/* ---- Lists ---- */

typedef enum ListKind {
    LIST_BULLETS,
    LIST_NUMBERS, /* from 1 */
    LIST_LINES    /* indented lines with no mark: the items of a state */
} ListKind;

DocList *document_list(Document *document, ListKind kind);
void doc_list_item(DocList *list, const char *format, ...) PRINTF_LIKE(2);

/* ---- Tables: first all the columns, then row by row ---- */

typedef enum CellKind {
    CELL_PLAIN,
    CELL_MARKED, /* a conflict, or what is new: shaded, bold, or in text followed by '!' */
    CELL_BLANK   /* to fill in: a line long enough for its text in LaTeX and SVG, else '?' */
} CellKind;

typedef enum Alignment { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Alignment;

/* The caption may be NULL. */
DocTable *document_table(Document *document, const char *caption);

/* Neighbours with equal groups share a heading above their own, such as ACTION. The group may be
 * NULL. Text draws '|' between groups; CSV and Markdown have only the columns' own headings. If
 * every heading is empty there is no row of headings.
 */
void doc_table_column(DocTable *table, const char *group, const char *format, ...) PRINTF_LIKE(3);

/* For the last column added. The default is left, or in LaTeX the centre if it has a group. */
void doc_table_align(DocTable *table, Alignment alignment);

/* Starts a row. Cells that it is not given are empty. A cell may hold '\n'. */
void doc_table_row(DocTable *table);
void doc_table_cell(DocTable *table, CellKind kind, const char *format, ...) PRINTF_LIKE(3);

/* ---- Trees and graphs. Their nodes are numbered from 0, in the order they are added. ---- */

#define NO_PARENT UINT32_MAX

typedef enum NodeFlags {
    NODE_PLAIN = 0,
    NODE_START = 1,     /* an arrow from nowhere points at it */
    NODE_ACCEPTING = 2, /* a double border */
    NODE_MARKED = 4     /* it has a conflict, or is where a parse failed */
} NodeFlags;

/* Children go from left to right in the order they are added. Several roots make a forest. */
DocTree *document_tree(Document *document, const char *caption);
uint32_t doc_tree_node(DocTree *tree, uint32_t parent, NodeFlags flags, const char *format, ...)
    PRINTF_LIKE(4);

/* Nodes are circles round their titles; or if any has lines, boxes with the title on top. */
DocGraph *document_graph(Document *document, const char *caption);
uint32_t doc_graph_node(DocGraph *graph, NodeFlags flags, const char *format, ...) PRINTF_LIKE(3);

/* Adds a line to the last node. Shaded lines, such as a closure's items, follow the others. */
void doc_graph_line(DocGraph *graph, bool is_shaded, const char *format, ...) PRINTF_LIKE(3);

/* The nodes may be added later. Edges with the same ends are drawn as one, with all the labels. */
void doc_graph_edge(DocGraph *graph, uint32_t from, uint32_t to, const char *format, ...)
    PRINTF_LIKE(4);

/* Larger graphs and trees are refused in SVG and LaTeX, with the advice to use DOT. */
enum { MOST_DRAWN_NODES = 300, MOST_DRAWN_EDGES = 2000, MOST_DRAWN_TREE_NODES = 2000 };

/* ---- Writing ---- */

typedef enum Format {
    FORMAT_TEXT,     /* all but graphs, which need a table or list beside them */
    FORMAT_MARKDOWN, /* the same */
    FORMAT_LATEX,    /* everything */
    FORMAT_CSV,      /* the tables; if there are several, each has its caption above it */
    FORMAT_JSON,     /* {"blocks": [...]}, for a command with no shape of its own */
    FORMAT_DOT,      /* the trees and graphs */
    FORMAT_SVG       /* the trees and graphs, one below another; with none, the tables */
} Format;

/* By the name that --format takes. */
bool format_find(const char *name, Format *format);
const char *format_name(Format format);

/* Appends the document and gives NULL, or appends nothing and says why: the format has nothing to
 * show, or a drawing is too large. The reason lives as long as the document.
 * A fragment is LaTeX with no preamble, or SVG to put inside a web page, whose classes
 * docs/grammar-formats.md lists.
 */
const char *document_write(Document *document, Buffer *out, Format format, bool is_fragment);

/* ---- Reading a table's cell back ---- */

/* A CSV field that a spreadsheet would take for a formula is written with an apostrophe before it.
 * Given a field, less its double quotes, this skips that apostrophe if it is there.
 */
const char *csv_unguard(const char *field);

/* Appends a Markdown cell without its backslashes before punctuation, or a marked cell's stars. */
void markdown_unescape(Buffer *out, const char *cell);

#endif
