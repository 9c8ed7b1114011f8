/* The part of the token feed that nearly every token takes. It is inline in the parser; feed.c has
 * the rest, and says what the feed is for. This file is a part of c.tab.h.
 */
#ifndef LRCC_GRAMMAR_FEED_H
#define LRCC_GRAMMAR_FEED_H

// clang-format off
static const uint8_t feed_terminals[TOKEN_KIND_COUNT] = {
    [TOKEN_END] = TERMINAL_YYEOF, [TOKEN_NUMBER] = TERMINAL_NUMBER,
    [TOKEN_CHARACTER] = TERMINAL_CHARACTER, [TOKEN_STRING] = TERMINAL_STRING,
#define X(name, spelling) [TOKEN_##name] = TERMINAL_##name, /* each needs a %token in c.y */
    PUNCTUATORS(X)
#undef X
};
// clang-format on

/* The terminal for `parser->token`, if that depends on the token after it. */
int feed_classify(Parser *parser);

/* Whether this is one of the terminals that the feed itself chooses. */
bool feed_makes(int terminal);

/* Moves on to a token that has been read already, or for which there is no room yet. */
void feed_advance_slowly(Parser *parser);

static inline Token feed_take(Parser *parser) {
    Tokens *tokens = &parser->tokens;
    parser->token_count++;
    if (UNLIKELY(parser->next != tokens->count || parser->next == tokens->capacity)) {
        feed_advance_slowly(parser);
        return parser->token;
    }
    Token token = pp_next(parser->input.pp);
    parser->token = token;
    tokens->items[tokens->count] = token;
    parser->next = ++tokens->count;
    return token;
}

static inline int feed_decide(Parser *parser) {
    bool is_type = parser->unclassified->is_typedef;
    parser->unclassified = NULL;
    if (!is_type)
        return TERMINAL_VARIABLE;
    parser->tokens.items[parser->next - 1].flags |= WAS_TYPE;
    return TERMINAL_TYPE;
}

static inline int yylex(YYSTYPE *value, Location *location, Parser *parser) {
    if (parser->unclassified)
        return feed_decide(parser);
    TokenKind previous = parser->token.kind;
    Token token = feed_take(parser);
    *location = token.location;
    value->TERMINAL_NAME = token.spelling;
    if (token.kind != TOKEN_NAME) {
        if (token.kind == TOKEN_RIGHT_BRACE)
            value->TERMINAL_RIGHT_BRACE = pp_pack_alignment(parser->input.pp);
        bool needs_peek = token.kind == TOKEN_LEFT_BRACKET || token.kind == TOKEN_COLON ||
                          token.kind == TOKEN_COLON_COLON;
        return needs_peek ? feed_classify(parser) : feed_terminals[token.kind];
    }
    int keyword = token.spelling->keyword;
    if (keyword)
        return keyword == TERMINAL_ATOMIC ? feed_classify(parser) : keyword;
    if (previous != TOKEN_DOT && previous != TOKEN_ARROW)
        parser->unclassified = token.spelling;
    return TERMINAL_NAME;
}

#endif
