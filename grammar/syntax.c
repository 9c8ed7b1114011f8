/* Syntax errors: saying what was expected, and finding a place to go on from.
 *
 * The expected tokens come from the parser's tables, so the messages follow any edit to c.y. There
 * may be dozens of them, which this file boils down to a phrase such as "';'" or "an expression".
 */
#include "c.tab.h"

static bool expects(const Expected *expected, int count, int code) {
    for (int i = 0; i < count; i++)
        if (expected[i].code == code)
            return true;
    return false;
}

/* The tokens that stand for a whole construct, or that end one: the first that fits is named. */
static const struct {
    int code;
    const char *phrase;
} likeliest[] = {{TERMINAL_YYEOF, "a declaration"},
                 {TERMINAL_RETURN, "a statement"},
                 {TERMINAL_NUMBER, "an expression"},
                 {TERMINAL_VARIABLE, "an identifier"},
                 {TERMINAL_SEMICOLON, "';'"},
                 {TERMINAL_RIGHT_PAREN, "')'"},
                 {TERMINAL_RIGHT_BRACKET, "']'"},
                 {TERMINAL_RIGHT_BRACE, "'}'"},
                 {TERMINAL_COLON, "':'"},
                 {TERMINAL_STRUCT, "a type"},
                 {TERMINAL_NAME, "an identifier"},
                 {TERMINAL_STRING, "a string literal"},
                 {TERMINAL_LEFT_PAREN, "'('"},
                 {TERMINAL_LEFT_BRACE, "'{'"}};

static const char *phrase_for(Parser *parser, const Expected *expected, int count) {
    for (size_t i = 0; i < COUNT_OF(likeliest); i++)
        if (expects(expected, count, likeliest[i].code))
            return likeliest[i].phrase;
    return count ? arena_printf(&parser->input.ast->arena, "'%s'", expected[0].text) : "nothing";
}

static bool is_identifier(Token token) {
    return token.kind == TOKEN_NAME && !token.spelling->keyword;
}

static bool starts_new_line(const Parser *parser) {
    Diagnostics *diag = parser->input.diag;
    Position before = diag_position(diag, parser->previous.location);
    Position after = diag_position(diag, parser->token.location);
    return before.line != after.line || strcmp(before.file, after.file) != 0;
}

/* Just past the previous token, if it stands in the source as it is spelled. */
static Location end_of_previous(const Parser *parser) {
    Location start;
    const Token *token = &parser->previous;
    const SourceFile *file = diag_file_at(parser->input.diag, token->location, &start);
    const char *text = file->text + (token->location - start);
    bool is_there = strncmp(text, token->spelling->text, token->spelling->length) == 0;
    return token->location + (is_there ? token->spelling->length : 0);
}

/* `Size n` where Size is no typedef. Where a name cannot stand at all, it is the type that fails.
 */
static Token unknown_type(const Parser *parser, const Expected *expected, int count) {
    Token token = parser->token, previous = parser->previous;
    if (parser->unclassified == NULL && is_identifier(token) &&
        expects(expected, count, TERMINAL_TYPE))
        return token;
    bool starts_declarator = is_identifier(token) || token.kind == TOKEN_STAR;
    if (is_identifier(previous) && !previous.spelling->is_typedef && starts_declarator &&
        parser->abandoned.name_is_first)
        return previous;
    return (Token){0};
}

void syntax_report(Parser *parser, const Expected *expected, int count) {
    Diagnostics *diag = parser->input.diag;
    Token token = parser->token, previous = parser->previous;
    parser->needs_no_skip = false;
    if (parser->token_count == parser->resumed_at)
        return;

    const char *phrase = phrase_for(parser, expected, count);
    bool wants_semicolon = strcmp(phrase, "';'") == 0;
    Token type = unknown_type(parser, expected, count);
    if (token.kind == TOKEN_END) {
        bool in_block = expects(expected, count, TERMINAL_RIGHT_BRACE);
        diag_report(diag, end_of_previous(parser), DIAG_EXPECTED_AT_END, in_block ? "'}'" : phrase);
    } else if (wants_semicolon && (token.kind == TOKEN_RIGHT_BRACE || starts_new_line(parser))) {
        diag_report(diag, end_of_previous(parser), DIAG_EXPECTED_AFTER, phrase,
                    previous.spelling->text);
        parser->needs_no_skip = true;
    } else if (type.spelling) {
        diag_report(diag, type.location, DIAG_UNKNOWN_TYPE_NAME, type.spelling->text);
    } else if (count == 1 && expected->code == TERMINAL_VARIABLE) {
        diag_report(diag, token.location, DIAG_UNEXPECTED_TYPE_NAME, token.spelling->text);
    } else {
        /* In a list, it is more often the comma that is missing before another item. */
        bool starts_item = token.kind <= TOKEN_STRING && expects(expected, count, TERMINAL_COMMA);
        if (starts_item && !wants_semicolon)
            phrase = arena_printf(&parser->input.ast->arena, "',' or %s", phrase);
        diag_report(diag, token.location, DIAG_EXPECTED_BEFORE, phrase, token.spelling->text);
    }
}

/* Bison calls this only when its stack is full. */
void yyerror(const Location *location, Parser *parser, Ast *ast, const char *message) {
    (void)ast, (void)message;
    diag_report(parser->input.diag, *location, DIAG_NESTED_TOO_DEEPLY);
}

/* Whether a declaration could have started, or gone on with its type, after this symbol. */
static bool precedes_type(const char *symbol) {
    static const char *const symbols[] = {"translation_unit", "block_item_list", "scope_paren",
                                          "untyped_specifiers", "member_declaration_list"};
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (strcmp(symbol, symbols[i]) == 0)
            return true;
    return false;
}

/* Popping stops at a symbol that `error` may follow in c.y. */
bool syntax_abandon(Parser *parser, const char *symbol) {
    Abandoned *abandoned = &parser->abandoned;
    if (++abandoned->count == 2)
        abandoned->name_is_first = precedes_type(symbol);
    if (strcmp(symbol, "translation_unit") == 0 || strcmp(symbol, "block_item_list") == 0 ||
        strcmp(symbol, "member_declaration_list") == 0 ||
        strcmp(symbol, "member_declarator_list") == 0 ||
        strcmp(symbol, "init_declarator_list") == 0 ||
        (abandoned->after_equals && strcmp(symbol, "declared") == 0))
        return false;
    abandoned->after_equals = strcmp(symbol, "=") == 0;
    abandoned->braces += (strcmp(symbol, "{") == 0) - (strcmp(symbol, "}") == 0);
    abandoned->parens += (strcmp(symbol, "(") == 0 || strcmp(symbol, "scope_paren") == 0) -
                         (strcmp(symbol, ")") == 0);
    abandoned->in_for |= abandoned->parens > 0 && strcmp(symbol, "for") == 0;
    return true;
}

/* Whether a statement that seemed to end, at a `;` or a `}`, goes on with this token. */
static bool continues_statement(Token end, Token next) {
    if (next.kind == TOKEN_NAME)
        return next.spelling->keyword == TERMINAL_ELSE;
    return end.kind == TOKEN_RIGHT_BRACE &&
           (next.kind == TOKEN_SEMICOLON || next.kind == TOKEN_COMMA ||
            next.kind == TOKEN_RIGHT_PAREN);
}

/* Counts the current token, and says whether the statement may end with it. */
static bool may_end_statement(Abandoned *open, Token token) {
    open->parens += (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
    open->braces += (token.kind == TOKEN_LEFT_BRACE) - (token.kind == TOKEN_RIGHT_BRACE);
    open->in_for &= open->parens > 0 && open->braces <= 0;
    return open->braces <= 0 &&
           (token.kind == TOKEN_RIGHT_BRACE || (token.kind == TOKEN_SEMICOLON && !open->in_for));
}

bool syntax_skip(Parser *parser) {
    Abandoned open = parser->abandoned;
    /* Stuck again on the same token, it must skip that one even if it is a block's own brace. */
    bool is_stuck = parser->token_count == parser->resumed_at;
    uint64_t start = parser->token_count;
    bool has_ended = parser->needs_no_skip && !open.braces && !open.parens;
    while (!has_ended && parser->token.kind != TOKEN_END) {
        if (parser->token.kind == TOKEN_RIGHT_BRACE && open.braces <= 0 && !is_stuck)
            break;
        is_stuck = false;
        has_ended = may_end_statement(&open, parser->token);
        feed_advance(parser);
        has_ended &= !continues_statement(parser->previous, parser->token);
    }
    parser->resumed_at = parser->token_count == start ? start : 0;
    feed_retreat(parser);
    return has_ended || VECTOR_LAST(parser->unread).kind != TOKEN_END;
}
