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

    Flips flips;
    ScopeMark file_scope; /* at its start */

    bool is_damaged;      /* it has had a syntax error */
    bool follows_rubble;  /* statements have turned up outside a function */
    bool starts_again;    /* it has been repaired */
    uint32_t quiet_until; /* an error before this token would only echo that */
    uint32_t guess_count; /* its repairs that nothing but the grammar suggested */
    uint64_t effort;      /* tokens tried in all repairs */

    Abandoned abandoned;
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
void parser_deliver(Parser *parser, AstStmt *external);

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

/* ---- extension.c ---- */

void extension_note(Parser *parser, Location location, Edition since, const char *what);

/* Follows the reduction of `__extension__` and its operand. After an expression, the parser has
 * read one more token.
 */
void extension_allow(Parser *parser, bool has_look_ahead);
void extension_report(Parser *parser);

/* ---- keywords.c ---- */

/* Whether the name is a keyword that can start a type, or a typedef name. */
bool keywords_start_type(const Name *name);

/* Considers each keyword as what was meant. */
void keywords_consider(Guess *guess);

/* ---- names.c ---- */

static inline ScopeMark names_open_scope(const Parser *parser) {
    return parser->flips.count;
}

static inline void names_close_scope(Parser *parser, ScopeMark mark) {
    while (parser->flips.count > mark)
        VECTOR_POP(parser->flips)->is_typedef ^= true;
}

/* Ends a selection, a loop or the statement under one. Before C99 those are no blocks. */
static inline void names_close_statement(Parser *parser, ScopeMark mark, const AstStmt *statement) {
    if (parser->flips.count > mark &&
        (parser->input.language->year >= 1999 || ast_declares_loop_variable(statement)))
        names_close_scope(parser, mark);
}

/* Enters the name in the declaration's last declarator. */
AstDeclaration *names_declare(Parser *parser, AstDeclaration *declaration);
AstEnumerator *names_declare_enumerator(Parser *parser, AstEnumerator *enumerator);
AstDerivation *names_close_parameters(Parser *parser, ScopeMark mark, AstDerivation *function);
ScopeMark names_reopen_parameters(Parser *parser, const AstStmt *definition);

/* ---- repair.c ---- */

typedef enum RepairKind {
    REPAIR_TOKENS,   /* a guess: other edits may do as well */
    REPAIR_LAYOUT,   /* the lines or their indentation show that this was meant */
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
    const char *phrase; /* for the first of them, if it only stands for a kind of thing */
    int cost;
    uint32_t reach; /* the first token that the parser then refuses */
} Repair;

/* Finds the likeliest change that takes the parser well past the token at index `error`. */
bool repair_find(Parser *parser, uint32_t error, Repair *repair);

/* ---- layout.c ---- */

enum { LAYOUT_MOST_FAULTS = 16 };

/* A brace that the indentation calls for, before the token at `at`; or TOKEN_END if that token is
 * a brace too many.
 */
typedef struct LayoutFault {
    uint32_t at;
    TokenKind missing;
} LayoutFault;

int layout_find_faults(Diagnostics *diag, const Token *tokens, uint32_t count, LayoutFault *faults);

/* If a function has just ended too early, the index of the brace that was meant to end it. Else 0.
 */
uint32_t layout_true_end(Parser *parser);

/* ---- habits.c ---- */

/* Each gives false, silently, unless it knows the mistake. The second is for a token that cannot
 * start an external declaration: the mistake is then before it, and out of a repair's reach.
 */
bool habits_report(Parser *parser, uint32_t error);
bool habits_report_misplaced(Parser *parser);

/* One or two tokens, and what C has for them. */
typedef struct Foreign {
    const char *written[2], *meant[2];
    TokenKind kind;
} Foreign;

const Foreign *habits_find_foreign(const Token *tokens);

/* ---- describe.c ---- */

/* The bracket that is still open before the token at `index`, if `closer` is a closing one. */
const Token *describe_find_opener(const Parser *parser, uint32_t index, TokenKind closer);

/* A token that the parser would have accepted. */
typedef struct Expected {
    int code;
    const char *text;
} Expected;

void describe_repair(Parser *parser, const Repair *repair);
void describe_expected(Parser *parser, uint32_t error, const Expected *expected, int count);

/* Warns that the look-ahead, a `}`, follows a member that has no `;`. */
void describe_unended_member(Parser *parser);

/* ---- syntax.c ---- */

void syntax_report(Parser *parser, const Expected *expected, int count);

/* Reports the mistake that a token shows, and mends it. Gives false, silently, if it finds none. */
bool syntax_mend(Parser *parser, uint32_t error);

/* ---- recover.c ---- */

/* Is shown the symbols on the stack, from the top, for as long as it gives true. */
bool syntax_abandon(Parser *parser, const char *symbol);

/* Skips what is left of the broken statement or declaration. Gives false if the input ends in it,
 * or if it has been repaired, and so the parser must start again.
 */
bool syntax_skip(Parser *parser);

/* ---- traced.c ---- */

/* yyparse, telling the input's observer of each move. */
int traced_parse(Parser *parser, Ast *ast);

/* The tables. An action is a state to shift to, a rule to reduce by as -1 - number, or 0. */
int traced_action(int state, int terminal);
int traced_goto(int state, int nonterminal);
const char *traced_symbol_before(int state);

/* Whether the rule accepts a mistake, with a warning. No repair should lead to one. */
bool traced_forgives(GrammarRule rule);

#endif
