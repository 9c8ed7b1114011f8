/* lrcc-grammar: explains a Bison grammar and the parser that Bison makes of it.
 *
 * Bison builds the automaton (bison.c), and its report is read into the structures below
 * (report.c). What the report lacks is worked out here: FIRST and FOLLOW (sets.c), and for each
 * conflict an example (example.c) and a cause (causes.c). The other files print.
 */
#ifndef LRCC_GRAMMAR_TOOL_H
#define LRCC_GRAMMAR_TOOL_H

#include "base/base.h"

typedef struct Symbol Symbol;
typedef struct Rule Rule;
typedef struct State State;

typedef VECTOR(Symbol *) Symbols;
typedef VECTOR(Rule *) Rules;

/* The indexes of the two tokens that Bison gives every grammar. */
enum { END_INDEX, ERROR_INDEX };

/* One flag for each terminal, by its index. */
typedef bool *TerminalSet;

struct Symbol {
    const char *name;       /* as in Bison's reports: a token with an alias goes by that */
    const char *identifier; /* the name given in %token, or NULL */
    uint32_t number;        /* Bison's, which has gaps */
    uint32_t index;         /* in Grammar.symbols */
    bool is_terminal;
    bool has_precedence;
    bool is_useless; /* no sentence can contain it */
    Rules rules;

    bool is_nullable;
    TerminalSet first, follow;
    const Rule *shortest; /* the rule that starts its shortest sentence */
};

struct Rule {
    uint32_t number;
    uint32_t line; /* 0 for the start rule, and for a useless one */
    bool is_useless;
    Symbol *left;
    Symbols right;
    const Symbol *precedence; /* its %prec, or NULL */
};

/* A rule of which the first `dot` symbols have been seen. */
typedef struct Item {
    const Rule *rule;
    uint32_t dot;
    TerminalSet lookaheads; /* of a complete item: the tokens on which it may be reduced */
} Item;

typedef enum MoveKind { MOVE_ERROR, MOVE_SHIFT, MOVE_GOTO, MOVE_REDUCE, MOVE_ACCEPT } MoveKind;

/* One cell of the ACTION or GOTO table. */
typedef struct Move {
    MoveKind kind;
    uint32_t number; /* of the next state, or of the rule */
} Move;

/* A choice between a token and a rule that their precedence decided. */
typedef struct Settlement {
    const Rule *rule;
    const Symbol *token;
    const char *outcome; /* "shift", "reduce" or "error" */
    const char *reason;
} Settlement;

struct State {
    uint32_t number;
    Symbol *symbol; /* the one on every edge that leads here; NULL for state 0 */
    VECTOR(Item) items;
    Move *moves; /* by symbol index */
    VECTOR(State *) predecessors;
    VECTOR(Settlement) settlements;
};

/* The tokens on which one state has the same choice of moves. */
typedef struct Conflict {
    const State *state;
    Symbols tokens;
    bool can_shift;
    VECTOR(const Rule *) reductions;
} Conflict;

typedef struct Grammar {
    Arena arena;
    NameTable names;
    const char *file;
    Symbols symbols; /* the terminals first, and the end of input first among them */
    uint32_t terminal_count;
    Rules rules;
    VECTOR(State *) states;
    VECTOR(Conflict) conflicts;
} Grammar;

/* A parse tree. A leaf has no rule, and may be a nonterminal. */
typedef struct Tree {
    const Symbol *symbol;
    const Rule *rule;
    struct Tree **children;
    bool is_lookahead; /* the token on which a conflict arises */
} Tree;

typedef VECTOR(Tree *) Forest;

static inline bool item_is_kernel(const Item *item) {
    return item->dot > 0 || item->rule->number == 0;
}

/* The symbol after the dot, or NULL if the item is complete. */
static inline Symbol *item_next(const Item *item) {
    return item->dot < item->rule->right.count ? item->rule->right.items[item->dot] : NULL;
}

static inline bool item_reduces_on(const Item *item, const Symbol *token) {
    return item->lookaheads && item->lookaheads[token->index];
}

/* The state that a shift or goto of `symbol` leads to, or NULL. */
static inline State *state_after(const Grammar *grammar, const State *state, const Symbol *symbol) {
    Move move = state->moves[symbol->index];
    bool is_edge = move.kind == MOVE_SHIFT || move.kind == MOVE_GOTO;
    return is_edge ? grammar->states.items[move.number] : NULL;
}

/* ---- Loading: bison.c, report.c and sets.c ---- */

/* Prints "lrcc-grammar: error: " and the message. Gives false, for its caller to pass on. */
bool complain(const char *format, ...) PRINTF_LIKE(1);

/* Fills a zeroed Grammar from the file at `path`, which the output will call `file`. */
bool grammar_load(Grammar *grammar, const char *path, const char *file);
void grammar_free(Grammar *grammar);

/* Takes a symbol's name, its identifier, or its alias without the quotes. Complains of others. */
Symbol *grammar_find_symbol(const Grammar *grammar, const char *word);

bool report_read(Grammar *grammar, const Buffer *xml);
void sets_compute(Grammar *grammar);

/* ---- example.c ---- */

typedef enum ExampleKind {
    EXAMPLE_AMBIGUOUS,     /* one input, with two trees */
    EXAMPLE_SAME_START,    /* two inputs, alike up to the look-ahead token */
    EXAMPLE_UNLIKE_STARTS, /* two inputs that only lead to the same state */
} ExampleKind;

/* How the input is read after one of a conflict's moves. */
typedef struct Reading {
    const Rule *reduction; /* NULL for the shift */
    Forest trees;          /* empty if none was found */
} Reading;

typedef struct Example {
    ExampleKind kind;
    Reading readings[2];
} Example;

/* An example for the conflict's first token and first two moves. */
Example example_find(Grammar *grammar, const Conflict *conflict);

/* ---- causes.c ---- */

typedef enum CauseKind {
    CAUSE_UNKNOWN,
    CAUSE_NO_PRECEDENCE,    /* token */
    CAUSE_NO_ASSOCIATIVITY, /* token */
    CAUSE_NO_TOKEN,         /* rule */
    CAUSE_LONGER_FORM,      /* rule, token */
    CAUSE_EMPTY_RULE,       /* rule */
    CAUSE_SAME_RIGHT_SIDE   /* rule */
} CauseKind;

typedef struct Cause {
    CauseKind kind;
    const Rule *rule;
    const Symbol *token;
} Cause;

/* Why there is a conflict on this one of its tokens. */
Cause causes_find(const Conflict *conflict, const Symbol *token);

/* Whether one remedy serves both. Their tokens may differ. */
bool causes_are_same(Cause a, Cause b);

/* The commonest causes of the grammar's conflicts, each with its usual remedy. */
void causes_print(Buffer *out, Grammar *grammar);

/* ---- text.c: the notation that all the output shares ---- */

/* Pads the last line with spaces up to `column`, and by at least one. */
void text_tab(Buffer *out, size_t column);
size_t text_width(const char *text);

/* Adds a space and a word, on a new line that is indented if this one is full. */
void text_word(Buffer *out, size_t indent, const char *word);
void text_set(Buffer *out, size_t indent, const Grammar *grammar, const bool *set);
void text_rule(Buffer *out, const Rule *rule);
void text_item(Buffer *out, const Item *item);
void text_place(Buffer *out, const Grammar *grammar, const Rule *rule);
void text_count(Buffer *out, size_t count, const char *noun);

/* A cell of the table, in the textbooks' short form: s4, r2, acc, or a goto's 7. */
typedef struct Cell {
    char text[16];
} Cell;

Cell text_cell(Move move);

/* One line for each rule used, from the root down. A chain of one-symbol rules shares a line. */
void text_derivation(Buffer *out, size_t indent, const Tree *tree);

/* ---- The commands ---- */

/* What the options ask to see. */
typedef struct Filter {
    const Symbol *symbol;
    const State *state;
    bool is_brief;
} Filter;

void print_sets(Buffer *out, const Grammar *grammar, const Filter *filter);
void print_states(Buffer *out, const Grammar *grammar, const Filter *filter);
void print_table(Buffer *out, const Grammar *grammar, const Filter *filter);

void conflicts_find(Grammar *grammar);
void conflicts_print(Buffer *out, Grammar *grammar, const Filter *filter);
const char *conflicts_kind(const Conflict *conflict);

/* What an example shows, and what to do about it: one or two lines. */
const char *conflicts_advice(ExampleKind kind);

/* Tells whether the sentence was accepted. */
bool parse_print(Buffer *out, Grammar *grammar, const char *sentence);
void diff_print(Buffer *out, Grammar *before, Grammar *after);
void page_print(Buffer *out, Grammar *grammar);

#endif
