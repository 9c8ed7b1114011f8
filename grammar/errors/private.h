/* What the files that handle syntax errors offer one another. */
#ifndef LRCC_GRAMMAR_ERRORS_PRIVATE_H
#define LRCC_GRAMMAR_ERRORS_PRIVATE_H

#include "c.tab.h"
#include "grammar/errors/errors.h"
#include "grammar/hooks/hooks.h"

static inline bool is_identifier(Token token) {
    return token.kind == TOKEN_NAME && !token.spelling->keyword;
}

static inline bool ends_statement(Token token) {
    return token.kind == TOKEN_SEMICOLON || token.kind == TOKEN_LEFT_BRACE ||
           token.kind == TOKEN_RIGHT_BRACE || token.kind == TOKEN_END;
}

static inline int brace_change(Token token) {
    return (token.kind == TOKEN_LEFT_BRACE) - (token.kind == TOKEN_RIGHT_BRACE);
}

static inline int paren_change(Token token) {
    return (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
}

/* ---- repair.c ---- */

typedef enum RepairKind {
    REPAIR_TOKENS,   /* a guess: other edits may do as well */
    REPAIR_BY_LINES, /* the lines or their indentation show that this was meant */
    REPAIR_SPELLING, /* a misspelled keyword */
    REPAIR_FOREIGN,  /* another language's spelling */
    REPAIR_TYPE      /* an unknown name is taken for a type */
} RepairKind;

/* These stand in for what is missing. Later stages give them the type that is never wrong. */
#define REPAIR_MADE_UP_NAME "(name)"
#define REPAIR_MADE_UP_TYPE "(type)"

/* A small change to `parser->tokens`. */
typedef struct Repair {
    RepairKind kind;
    uint32_t at, removed, added;
    Token tokens[2];
    const char *phrase;   /* for the first of them, if it only stands for a kind of thing */
    bool adds_identifier; /* a made-up name, where no other expression could stand */
    int cost;
    uint32_t reach; /* the first token that the parser then refuses */
} Repair;

/* Finds the likeliest change that takes the parser well past the token at index `error`. */
bool repair_find(Parser *parser, uint32_t error, Repair *repair);

/* ---- indentation.c ---- */

enum { MOST_BRACE_MISMATCHES = 16 };

/* A brace that the indentation calls for, before the token at `at`; or TOKEN_END if that token is
 * a brace too many.
 */
typedef struct BraceMismatch {
    uint32_t at;
    TokenKind missing;
} BraceMismatch;

int indentation_find_mismatches(Diagnostics *diag, const Token *tokens, uint32_t count,
                                BraceMismatch *mismatches);

/* If a function has just ended too early, the index of the brace that was meant to end it. Else 0.
 */
uint32_t indentation_true_end(Parser *parser);

/* ---- mistakes.c ---- */

/* Each gives false, silently, unless it knows the mistake. The second is for a token that cannot
 * start an external declaration: the mistake is then before it, and out of a repair's reach.
 */
bool mistakes_report(Parser *parser, uint32_t error);
bool mistakes_report_misplaced(Parser *parser);

/* One or two tokens, and what C has for them. */
typedef struct ForeignSpelling {
    const char *written[2], *meant[2];
    TokenKind kind;
} ForeignSpelling;

const ForeignSpelling *mistakes_find_foreign(const Token *tokens);

/* ---- wording.c ---- */

/* The bracket that is still open before the token at `index`, if `closer` is a closing one. */
const Token *wording_find_opener(const Parser *parser, uint32_t index, TokenKind closer);

void wording_report_repair(Parser *parser, const Repair *repair);

/* Names a token for which `state` has a move. */
void wording_report_expected(Parser *parser, uint32_t error, int state);

/* ---- panic_mode.c ---- */

/* Looks at the symbols that Bison is about to pop, from the top of its stack of states. */
Popped panic_mode_find_popped(const ParserState *top);

#endif
