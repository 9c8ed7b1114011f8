/* The parser: tokens to trees, by the LALR(1) grammar in c.y. */
#ifndef LRCC_GRAMMAR_H
#define LRCC_GRAMMAR_H

#include "ast/ast.h"
#include "pp/pp.h"

/* Takes one external declaration: a STMT_DECLARATION, STMT_FUNCTION, STMT_STATIC_ASSERT, STMT_ASM
 * or STMT_ATTRIBUTES. The parser holds no other part of the tree meanwhile, so this may call
 * ast_release.
 */
typedef void GrammarConsumer(void *context, AstStmt *external);

/* ---- Watching the parser. Symbols, states and rules have the numbers of Bison's reports. ---- */

enum { GRAMMAR_END_SYMBOL, GRAMMAR_ERROR_SYMBOL };

typedef enum GrammarMove {
    GRAMMAR_READ,    /* `token` becomes the look-ahead, as the terminal `symbol` */
    GRAMMAR_SHIFT,   /* symbol, state */
    GRAMMAR_REDUCE,  /* rule; its action runs next */
    GRAMMAR_ENTER,   /* state: after a reduction, this is the goto */
    GRAMMAR_ERROR,   /* expected */
    GRAMMAR_POP,     /* symbol: recovery takes it off the stack */
    GRAMMAR_DISCARD, /* recovery drops the look-ahead, and whatever was read after it */
    GRAMMAR_ACCEPT,
    GRAMMAR_ABORT
} GrammarMove;

typedef struct GrammarEvent {
    GrammarMove move;
    int symbol, state, rule;
    Token token;
    bool is_decision;     /* the symbol is the typedef table's answer for the name in `token` */
    bool is_type;         /* that answer */
    uint64_t token_count; /* taken from the preprocessor so far */
    const int *expected;
    int expected_count;
} GrammarEvent;

typedef struct GrammarObserver {
    void *context;
    void (*observe)(void *context, const GrammarEvent *event);
} GrammarObserver;

typedef struct GrammarRule {
    int symbol, length; /* its left side, and how many symbols are on its right */
    int line;           /* in c.y */
} GrammarRule;

int grammar_rule_count(void);
GrammarRule grammar_rule(int number);

/* As Bison's reports have it: a token's alias is in quotes. */
void grammar_write_symbol(Buffer *out, int symbol);

/* Sets Name.keyword for the language's keywords, as parsing does. */
void grammar_mark_keywords(NameTable *names, const Language *language);

/* ---- Parsing ---- */

typedef struct GrammarInput {
    Preprocessor *pp; /* already opened */
    NameTable *names;
    Diagnostics *diag;
    const Language *language;
    Ast *ast;
    GrammarConsumer *consume;
    void *context;
    const GrammarObserver *observer;                 /* or NULL */
    const char *(*keyword_of_tag)(const Name *name); /* for messages; NULL if it is no tag */
} GrammarInput;

/* Parses a whole translation unit. After a syntax error it repairs the declaration, or else skips
 * to the end of the statement, and goes on. So what `consume` gets is always well formed. A parser
 * with an observer always skips, which keeps its moves one run of the automaton.
 */
void grammar_parse(const GrammarInput *input);

#endif
