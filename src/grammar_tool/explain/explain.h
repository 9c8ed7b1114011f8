/* Shows what a grammar and its parser do: a parse step by step, each conflict with a sentence that
 * meets it, the shortest sentences, and the grammar rewritten for LL(1).
 *
 * Each *_json appends one object, under `key` unless that is NULL, and never complains.
 * docs/grammar-exercises.md lists the objects' fields.
 */
#ifndef LRCC_GRAMMAR_EXPLAIN_H
#define LRCC_GRAMMAR_EXPLAIN_H

#include "grammar_tool/grammar_tool.h"

extern const Command explain_commands[];

/* What one method has made of a grammar: an automaton, or else an LL(1) table. */
typedef struct Parser {
    Grammar *grammar;
    const Automaton *automaton;
    const LlTable *table;
} Parser;

typedef struct ConflictFilter {
    const Symbol *symbol; /* only those that reduce to it, or expand it */
    const State *state;
    bool is_brief;
    uint32_t most_examples; /* 0 for the usual limit */
} ConflictFilter;

typedef struct Transforms {
    bool removes_left_recursion, factors;
} Transforms;

enum { USUAL_EXAMPLE_COUNT = 10, MOST_EXAMPLES = 1000 };

/* How the tokens of a sentence may be written: all that sentence.c's splitter goes by. */
void lexicon_json(Buffer *out, const char *key, Grammar *grammar);

void conflicts_json(Buffer *out, const char *key, const Parser *parser,
                    const ConflictFilter *filter);
void examples_json(Buffer *out, const char *key, Grammar *grammar, uint32_t count);
void transform_json(Buffer *out, const char *key, Grammar *grammar, Transforms transforms);

/* ---- writing.c, for homework/ too ---- */

typedef VECTOR(const char *) Texts;

/* Moves the text into the grammar's arena, and frees the buffer. */
const char *text_keep(Grammar *grammar, Buffer *text);
const char *texts_join(Grammar *grammar, Texts texts, const char *separator);
const char *rule_text(Grammar *grammar, const Rule *rule);
const char *item_text(Grammar *grammar, const Item *item);

/* Undoes what word processors do to text, and leaves one space for each run of them. */
const char *text_normalized(Grammar *grammar, const char *text);

/* A token's name without its quotes, if it has any. */
const char *text_unquoted(Grammar *grammar, const char *name);

#endif
