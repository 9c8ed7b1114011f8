/* What the grammar's actions share with the token feed, the typedef table and the error reports. */
#ifndef LRCC_GRAMMAR_PARSER_H
#define LRCC_GRAMMAR_PARSER_H

#include "grammar/grammar.h"

/* The most symbols on the parser's stack. A parenthesis takes 1, a block 3 and an `else if` 7. */
enum { PARSER_STACK_LIMIT = 400000 };

/* The name whose `is_typedef` a declaration flipped. */
typedef VECTOR(Name *) Flips;

/* How many flips there were when a scope opened. */
typedef uint32_t ScopeMark;

/* What the symbols that error recovery pops had left open. */
typedef struct Abandoned {
    int count, parens, braces;
    bool in_for; /* among the three clauses, where a `;` ends nothing */
    bool after_equals;
    bool name_is_first; /* a type could have stood where the topmost symbol does */
} Abandoned;

typedef struct Parser {
    GrammarInput input;

    Token token;          /* the latest that the parser was given */
    Token previous;       /* the one before */
    VECTOR(Token) unread; /* read from the preprocessor but not yet given; the next is last */
    Name *unclassified;   /* a NAME that TYPE or VARIABLE has yet to follow */
    uint64_t token_count;

    Flips flips;

    Abandoned abandoned;
    uint64_t resumed_at; /* the token_count of the last recovery, if that skipped nothing */
    bool needs_no_skip;  /* the error was a `;` missing at the end of a line */
} Parser;

/* ---- feed.c ---- */

/* Takes the next token without giving it to the parser, and makes it `parser->token`. */
void feed_advance(Parser *parser);

/* Puts `parser->token` back, to be read again. */
void feed_retreat(Parser *parser);
void parser_deliver(Parser *parser, AstStmt *external);

/* ---- keywords.c ---- */

/* Whether the name is a keyword that can start a type, or a typedef name. */
bool keywords_start_type(const Name *name);

/* ---- names.c ---- */

static inline ScopeMark names_open_scope(const Parser *parser) {
    return parser->flips.count;
}

static inline void names_close_scope(Parser *parser, ScopeMark mark) {
    while (parser->flips.count > mark)
        VECTOR_POP(parser->flips)->is_typedef ^= true;
}

/* Enters the name in the declaration's last declarator. */
AstDeclaration *names_declare(Parser *parser, AstDeclaration *declaration);
AstEnumerator *names_declare_enumerator(Parser *parser, AstEnumerator *enumerator);
AstDerivation *names_close_parameters(Parser *parser, ScopeMark mark, AstDerivation *function);
ScopeMark names_reopen_parameters(Parser *parser, const AstStmt *definition);

/* ---- syntax.c ---- */

/* A token that the parser would have accepted. */
typedef struct Expected {
    int code;
    const char *text;
} Expected;

void syntax_report(Parser *parser, const Expected *expected, int count);

/* Is shown the symbols on the stack, from the top, for as long as it gives true. */
bool syntax_abandon(Parser *parser, const char *symbol);

/* Skips what is left of the broken statement or declaration. Gives false if the input ends in it.
 */
bool syntax_skip(Parser *parser);

/* ---- traced.c ---- */

/* yyparse, telling the input's observer of each move. */
int traced_parse(Parser *parser, Ast *ast);

#endif
