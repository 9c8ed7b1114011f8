/* A grammar while it is being rewritten. Each transformation reads a finished Grammar, and makes
 * the next one by way of a Draft.
 */
#ifndef LRCC_GRAMMAR_DRAFT_H
#define LRCC_GRAMMAR_DRAFT_H

#include "private.h"

enum { MOST_DRAFT_RULES = 20000, MOST_DRAFT_SYMBOLS = 500000 };

typedef VECTOR(Symbols) Alternatives;

/* A nonterminal with its right sides. */
typedef struct Row {
    Symbol *left;
    Alternatives alternatives;
    struct Row *next, *last_helper;
    uint32_t helper_count;
} Row;

typedef struct Draft {
    const Grammar *source;
    Grammar *result;  /* it has the symbols already, and gets the rules at the end */
    Symbol **symbols; /* by the source's index: its counterpart, or NULL if it is left out */
    Row **rows;       /* the same */
    Row *first;       /* the start symbol's */
    size_t rule_count, symbol_count;
    Texts steps; /* what was done, in words */
} Draft;

/* ---- draft.c ---- */

/* Copies what is useful of `source`, for a zeroed `result`. */
void draft_begin(Draft *draft, const Grammar *source, Grammar *result);

/* Adds the source's rules to the rows, in terms of `symbols`. */
void draft_copy_rules(Draft *draft);

/* Completes the result, or gives false if the draft has outgrown the limits. */
bool draft_finish(Draft *draft);
bool draft_is_too_large(const Draft *draft);

/* A new nonterminal that is named after `origin`, and listed after it: E', then E''. */
Row *draft_helper(Draft *draft, Row *origin);

/* Gives the row's right sides, and leaves it none. */
Alternatives draft_take(Draft *draft, Row *row);

/* Adds the right side that is one string and then the other. Repeats are dropped at the end. */
void draft_add(Draft *draft, Row *row, Symbols head, Symbols tail);

void draft_note(Draft *draft, const char *step);

static inline Symbols symbols_from(Symbols symbols, uint32_t first) {
    return first ? (Symbols){symbols.items + first, symbols.count - first, 0} : symbols;
}

static inline Symbols symbols_of_row(Row *row) {
    return (Symbols){&row->left, 1, 0};
}

/* ---- left_recursion.c ---- */

bool has_left_recursion(Grammar *grammar);
void remove_left_recursion(Draft *draft);
void remove_empty_rules(Draft *draft);
void remove_cycles(Draft *draft);

/* ---- left_factor.c ---- */

void left_factor(Draft *draft);

#endif
