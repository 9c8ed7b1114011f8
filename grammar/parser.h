/* What the grammar's actions share with the token feed, the typedef table and the error reports. */
#ifndef LRCC_GRAMMAR_PARSER_H
#define LRCC_GRAMMAR_PARSER_H

#include "grammar/grammar.h"
#include "punctuators.h"

/* The most symbols on the parser's stack. A parenthesis takes 1, a block 3 and an `else if` 7. */
enum { PARSER_STACK_LIMIT = 400000 };

/* The most tokens of one external declaration that are kept, so that it can be parsed again. */
enum { PARSER_HISTORY_LIMIT = 1 << 17 };

/* Token flags: a name was a typedef when the parser met it; an `__extension__` has been reduced. */
enum { WAS_TYPE = 0x100, HAS_OPERAND = 0x200 };

/* Something that ISO C lacks, as diag_report_extension takes it. */
typedef struct Extension {
    Location location;
    Edition since;
    const char *what;
} Extension;

typedef VECTOR(Token) Tokens;

/* A state of the automaton, as Bison's stack holds it. */
typedef int16_t ParserState;

/* How long the undo log was when a scope opened. */
typedef uint32_t ScopeMark;

/* What the symbols that error recovery pops had left open. */
typedef struct Popped {
    int parens, braces;
    bool in_for;        /* among the three clauses, where a `;` ends nothing */
    bool name_is_first; /* a type could have stood where the topmost symbol does */
} Popped;

typedef struct Parser {
    GrammarInput input;

    Token token;        /* the latest that the parser was given */
    Name *unclassified; /* a NAME that TYPE or VARIABLE has yet to follow */
    uint64_t token_count;

    /* The current external declaration starts at `first`. From `next` on, the tokens have been read
     * from the preprocessor, but not given to the parser.
     */
    Tokens tokens;
    uint32_t first, next;
    Token before_first;
    bool cannot_repair; /* its start has been forgotten, or recovery has skipped some of it */

    VECTOR(Extension) extensions; /* in it, and not yet reported */

    VECTOR(Name *) undo_log; /* the names whose `is_typedef` some declaration changed */
    ScopeMark file_scope;    /* at the start of the current one */

    bool has_error;             /* it has had a syntax error */
    bool after_stray_statement; /* statements have turned up outside a function */
    bool must_restart;          /* it has been repaired */
    uint32_t quiet_until;       /* an error before this token would only follow from that */
    uint32_t guess_count;       /* its repairs that nothing but the grammar suggested */
    uint64_t trial_tokens;      /* tokens tried in all repairs */

    Popped popped;
    uint64_t resumed_at; /* the token_count of the last recovery, if that skipped nothing */
    bool needs_no_skip;  /* the error was a `;` missing at the end of a line */
} Parser;

/* ---- feed.c ---- */

/* Takes the next token without giving it to the parser, and makes it `parser->token`. */
void feed_advance(Parser *parser);

/* The token before `parser->token`. */
Token feed_previous(const Parser *parser);

/* Puts `parser->token` back, to be read again. */
void feed_retreat(Parser *parser);

/* The token at an index in `parser->tokens`, which reads on if need be. */
Token feed_look(Parser *parser, uint32_t index);

/* Replaces `removed` tokens, from an index on. */
void feed_splice(Parser *parser, uint32_t index, uint32_t removed, const Token *added,
                 uint32_t count);

/* Goes back to the start of the external declaration. */
void feed_rewind(Parser *parser);

/* Hands a finished external declaration to the later stages. */
void feed_deliver(Parser *parser, AstStmt *external);

/* ---- attributes.c ---- */

/* Follows a `[[`, while the parser has no look-ahead. */
void attributes_drop_unknown_arguments(Parser *parser);

/* ---- keywords.c ---- */

/* Whether the name is a keyword that can start a type, or a typedef name. */
bool keywords_start_type(const Name *name);

/* Whether some keyword, in some dialect, is this terminal. */
bool keywords_make(int terminal);

/* Considers each keyword as what was meant. */
void keywords_consider(Guess *guess);

/* ---- names.c ---- */

static inline ScopeMark names_open_scope(const Parser *parser) {
    return parser->undo_log.count;
}

static inline void names_close_scope(Parser *parser, ScopeMark mark) {
    while (parser->undo_log.count > mark)
        VECTOR_POP(parser->undo_log)->is_typedef ^= true;
}

/* Ends a selection, a loop or the statement under one. Before C99 those are no blocks. */
static inline void names_close_statement(Parser *parser, ScopeMark mark, const AstStmt *statement) {
    if (parser->undo_log.count > mark &&
        (parser->input.language->year >= 1999 || ast_declares_loop_variable(statement)))
        names_close_scope(parser, mark);
}

/* Enters the name in the declaration's last declarator. */
AstDeclaration *names_declare(Parser *parser, AstDeclaration *declaration);
AstEnumerator *names_declare_enumerator(Parser *parser, AstEnumerator *enumerator);
AstDerivation *names_close_parameters(Parser *parser, ScopeMark mark, AstDerivation *function);
ScopeMark names_reopen_parameters(Parser *parser, const AstStmt *definition);

#endif
