/* The token feed: stands between the preprocessor and the parser, and is what Bison calls yylex.
 *
 * It tells keywords from identifiers, follows each identifier with TYPE or VARIABLE, and peeks
 * ahead in the three places where one token of look-ahead is too little. c.y explains each.
 */
#include "c.tab.h"

static const uint8_t terminals[TOKEN_KIND_COUNT] = {[TOKEN_END] = TERMINAL_YYEOF,
                                                    [TOKEN_NAME] = TERMINAL_NAME,
                                                    [TOKEN_NUMBER] = TERMINAL_NUMBER,
                                                    [TOKEN_CHARACTER] = TERMINAL_CHARACTER,
                                                    [TOKEN_STRING] = TERMINAL_STRING,
#define X(identifier, spelling) [TOKEN_##identifier] = TERMINAL_##identifier,
                                                    PUNCTUATORS(X)
#undef X
};

static inline Token read_token(Parser *parser) {
    return UNLIKELY(parser->unread.count) ? VECTOR_POP(parser->unread) : pp_next(parser->input.pp);
}

static Token peek(Parser *parser) {
    Token next = read_token(parser);
    VECTOR_PUSH(NULL, parser->unread, next);
    return next;
}

static inline void advance(Parser *parser) {
    parser->previous = parser->token;
    parser->token = read_token(parser);
    parser->token_count++;
}

void feed_advance(Parser *parser) {
    parser->unclassified = NULL;
    advance(parser);
}

void feed_retreat(Parser *parser) {
    VECTOR_PUSH(NULL, parser->unread, parser->token);
    parser->token = parser->previous;
    parser->token_count--;
    parser->unclassified = NULL;
}

static int name_terminal(Parser *parser, Name *name) {
    if (!name->keyword) {
        bool is_member = parser->previous.kind == TOKEN_DOT || parser->previous.kind == TOKEN_ARROW;
        parser->unclassified = is_member ? NULL : name;
        return TERMINAL_NAME;
    }
    if (name->keyword == TERMINAL_ATOMIC && peek(parser).kind == TOKEN_LEFT_PAREN)
        return TERMINAL_ATOMIC_BEFORE_PAREN;
    return name->keyword;
}

static int colon_terminal(Parser *parser) {
    Token next = peek(parser);
    bool before_type = next.kind == TOKEN_NAME && keywords_start_type(next.spelling);
    return before_type ? TERMINAL_COLON_BEFORE_TYPE : TERMINAL_COLON;
}

/* Apart from yylex, so that the TYPE or VARIABLE there costs no saving of registers. */
__attribute__((noinline)) static int next_terminal(YYSTYPE *value, Location *location,
                                                   Parser *parser) {
    advance(parser);
    Token *token = &parser->token;
    *location = token->location;
    value->TERMINAL_NAME = (AstWord){token->spelling, token->location};
    switch (token->kind) {
    case TOKEN_NAME: return name_terminal(parser, token->spelling);
    case TOKEN_RIGHT_BRACE:
        value->TERMINAL_RIGHT_BRACE = pp_pack_alignment(parser->input.pp);
        return TERMINAL_RIGHT_BRACE;
    case TOKEN_COLON: return colon_terminal(parser);
    case TOKEN_COLON_COLON:
        token->kind = TOKEN_COLON;
        VECTOR_PUSH(NULL, parser->unread, *token);
        return TERMINAL_COLON;
    case TOKEN_LEFT_BRACKET:
        if (peek(parser).kind != TOKEN_LEFT_BRACKET)
            return TERMINAL_LEFT_BRACKET;
        parser->unread.count--;
        return TERMINAL_DOUBLE_BRACKET;
    default: return terminals[token->kind];
    }
}

int yylex(YYSTYPE *value, Location *location, Parser *parser) {
    const Name *name = parser->unclassified;
    if (!name)
        return next_terminal(value, location, parser);
    parser->unclassified = NULL;
    return name->is_typedef ? TERMINAL_TYPE : TERMINAL_VARIABLE;
}

void parser_deliver(Parser *parser, AstStmt *external) {
    if (external)
        parser->input.consume(parser->input.context, external);
}

void grammar_parse(const GrammarInput *input) {
    Parser parser = {.input = *input};
    grammar_mark_keywords(input->names, input->language);
    (input->observer ? traced_parse : yyparse)(&parser, input->ast);
    free(parser.unread.items);
    free(parser.flips.items);
}
