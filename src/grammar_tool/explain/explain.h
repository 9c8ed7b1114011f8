/* Explains what a parser does: its conflicts, and its steps on a sentence. */
#ifndef LRCC_GRAMMAR_EXPLAIN_H
#define LRCC_GRAMMAR_EXPLAIN_H

#include "grammar_tool/grammar_tool.h"

extern const Command explain_commands[];

/* A parse tree. A leaf has no rule, and may be a nonterminal. */
typedef struct Tree {
    const Symbol *symbol;
    const Rule *rule;
    struct Tree **children;
    bool is_lookahead; /* the token on which a conflict arises */
} Tree;

typedef VECTOR(Tree *) Forest;

/* One line for each rule used, from the root down. A chain of one-symbol rules shares a line. */
void text_derivation(Buffer *out, size_t indent, const Tree *tree);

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
Example example_find(Automaton *automaton, const Conflict *conflict);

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
void causes_print(Buffer *out, Automaton *automaton);

/* ---- conflicts.c and parse.c ---- */

void conflicts_print(Buffer *out, Automaton *automaton, const Filter *filter);

/* What an example shows, and what to do about it: one or two lines. */
const char *conflicts_advice(ExampleKind kind);

/* Tells whether the sentence was accepted. */
bool parse_print(Buffer *out, Automaton *automaton, const char *sentence);

#endif
