/* What the files of homework/ share.
 *
 * `check` cuts the student's file into fields (grid.c), reads their moves (answer.c and cell.c),
 * pairs the rows with our states (match.c), and explains the first difference (check.c).
 */
#ifndef LRCC_GRAMMAR_HOMEWORK_PRIVATE_H
#define LRCC_GRAMMAR_HOMEWORK_PRIVATE_H

#include "grammar_tool/explain/explain.h"
#include "homework.h"

/* Larger tables are no homework, and are refused. */
enum { MOST_ROWS = 1000, MOST_COLUMNS = 500, LONGEST_CELL = 4000 };

#define NONE UINT32_MAX

int sheet_run(Buffer *out, Request *request);
int check_run(Buffer *out, Request *request);

/* ---- key.c: the right table, of any method ---- */

typedef struct Key {
    Grammar *grammar;
    const Automaton *automaton; /* or else the table */
    const LlTable *table;
    const char *method;
    Symbols columns;
    Symbols nonterminals; /* the rows of an LL(1) table; an automaton's are its states */
    uint32_t row_count;
} Key;

/* Complains if the table is too large. */
bool key_make(Key *key, const Request *request);

/* Replaces `moves`, a vector on the heap. An LL(1) rule counts as a reduction. */
void key_moves(const Key *key, uint32_t row, const Symbol *symbol, Moves *moves);

/* ---- grid.c ---- */

typedef struct Line {
    uint32_t number;
    Texts fields; /* normalized, and without the format's quoting */
} Line;

/* The table in a file. Its first line has the headings. */
typedef VECTOR(Line) Grid;

/* Ways of writing the symbols: from an interned name to a Symbol. */
Map grid_spellings(Grammar *grammar);
Symbol *grid_symbol(Grammar *grammar, const Map *spellings, const char *text);

/* Complains if it finds no table. */
bool grid_read(Grid *grid, Grammar *grammar, const Map *spellings, const char *file, Buffer *bytes);

static inline const char *line_field(const Line *line, uint32_t column) {
    return column < line->fields.count ? line->fields.items[column] : "";
}

/* ---- answer.c and cell.c ---- */

typedef struct Cell {
    const char *text;
    Moves moves; /* a shift's or goto's number is that of a row of the answer */
    bool is_unreadable;
    bool is_abridged; /* `s4!`, as Bison's table has for a conflict */
} Cell;

typedef struct AnswerRow {
    const char *name;
    uint32_t line; /* 0 for a state that cells name, but that has no row */
    const Symbol *nonterminal;
    Cell *cells; /* by symbol */
} AnswerRow;

typedef struct Answer {
    const Key *key;
    const char *file;
    Map spellings;
    Symbols columns; /* in the file's order, and then those that it lacks */
    uint32_t given_columns;
    VECTOR(AnswerRow *) rows;
    Map rows_by_name, rows_by_number; /* from interned names, to a row's index */
    Texts *written; /* by symbol: its name with and without quotes, and its identifier */
} Answer;

/* Complains if the file cannot be checked. */
bool answer_read(Answer *answer, const Key *key, const char *file, Buffer *bytes);

/* The row that a cell calls `name`, or NONE. If it may add, a number with no row gets one. */
uint32_t answer_find_row(Answer *answer, const char *name, bool may_add);

void cell_read(Answer *answer, Cell *cell, const AnswerRow *row, const Symbol *column);

/* ---- match.c ---- */

typedef struct Matching {
    uint32_t *row_of;   /* by row of the key: the answer's, or NONE */
    uint32_t *state_of; /* the other way */
    size_t mistakes;
} Matching;

Matching match_rows(Answer *answer);

/* Whether the cell has just these moves of the key. */
bool match_cell(const Matching *matching, const Cell *cell, const Moves *moves);

static inline bool move_is_edge(Move move) {
    return move.kind == MOVE_SHIFT || move.kind == MOVE_GOTO;
}

#endif
