/* Common mistakes that have a pattern, most of them carried over from other languages.
 *
 * The smallest change that satisfies the grammar would not explain these, so each is known by the
 * tokens around the error. Nothing here makes an error: the parser has already stopped.
 */
#include "grammar/errors/private.h"

/* The tokens of the declaration so far, and the one that the parser refused. */
typedef struct Context {
    Parser *parser;
    Diagnostics *diag;
    uint32_t error;
    Token token, previous;
} Context;

static bool is_spelled(Token token, const char *text) {
    return token.spelling && strcmp(token.spelling->text, text) == 0;
}

/* The token that stands some way before the innermost open bracket of a kind. */
static Token before_opener(const Context *context, TokenKind closer, uint32_t distance) {
    const Token *opener = wording_find_opener(context->parser, context->error, closer);
    bool has_one = opener && (size_t)(opener - context->parser->tokens.items) >= distance;
    return has_one ? *(opener - distance) : (Token){0};
}

static bool is_among_members(const Context *context) {
    Token word = before_opener(context, TOKEN_RIGHT_BRACE, 1);
    if (is_identifier(word))
        word = before_opener(context, TOKEN_RIGHT_BRACE, 2);
    return is_spelled(word, "struct") || is_spelled(word, "union");
}

/* `include <stdio.h>` */
static bool report_missing_hash(const Context *context) {
    Token word = context->parser->tokens.items[context->parser->first];
    if (!is_spelled(word, "include") && !is_spelled(word, "define"))
        return false;
    diag_fix(context->diag, word.location, "", "#");
    diag_report(context->diag, word.location, DIAG_DIRECTIVE_WITHOUT_HASH, word.spelling->text);
    return true;
}

/* `int[] list` or `int[3] list` */
static bool has_brackets_after_type(const Context *context) {
    if (context->previous.kind != TOKEN_NAME || !keywords_start_type(context->previous.spelling))
        return false;
    uint32_t closer = context->error + 1;
    closer += feed_look(context->parser, closer).kind != TOKEN_RIGHT_BRACKET;
    return feed_look(context->parser, closer).kind == TOKEN_RIGHT_BRACKET &&
           is_identifier(feed_look(context->parser, closer + 1));
}

/* `for (a, b, c)` */
static bool ends_clauses_with_commas(const Context *context) {
    if (!is_spelled(before_opener(context, TOKEN_RIGHT_PAREN, 1), "for"))
        return false;
    const Token *token = wording_find_opener(context->parser, context->error, TOKEN_RIGHT_PAREN);
    int commas = 0, semicolons = 0;
    for (; token < context->parser->tokens.items + context->error; token++) {
        commas += token->kind == TOKEN_COMMA;
        semicolons += token->kind == TOKEN_SEMICOLON;
    }
    return commas && semicolons < 2;
}

static DiagId recognize(const Context *context) {
    switch (context->token.kind) {
    case TOKEN_LEFT_BRACE:
        return context->previous.kind == TOKEN_ASSIGN ? DIAG_BRACES_IN_ASSIGNMENT : DIAG_COUNT;
    case TOKEN_LEFT_BRACKET:
        return has_brackets_after_type(context) ? DIAG_BRACKETS_AFTER_TYPE : DIAG_COUNT;
    case TOKEN_ASSIGN: return is_among_members(context) ? DIAG_MEMBER_WITH_VALUE : DIAG_COUNT;
    case TOKEN_RIGHT_PAREN:
        return ends_clauses_with_commas(context) ? DIAG_COMMAS_IN_FOR : DIAG_COUNT;
    default: return DIAG_COUNT;
    }
}

bool mistakes_report(Parser *parser, uint32_t error) {
    if (error == parser->first)
        return false;
    const Token *tokens = parser->tokens.items;
    Context context = {parser, parser->input.diag, error, tokens[error], tokens[error - 1]};
    DiagId id = recognize(&context);
    if (id == DIAG_COUNT)
        return error <= parser->first + 2 && report_missing_hash(&context);
    diag_mention(context.diag, context.token.spelling->text);
    diag_report(context.diag, context.token.location, id);
    return true;
}

bool mistakes_report_misplaced(Parser *parser) {
    Diagnostics *diag = parser->input.diag;
    Token token = parser->token, previous = feed_previous(parser);
    if (token.kind == TOKEN_LEFT_BRACE && previous.kind == TOKEN_SEMICOLON) {
        diag_fix(diag, previous.location, ";", "");
        diag_report(diag, previous.location, DIAG_BODY_AFTER_SEMICOLON);
        return true;
    }
    switch (token.spelling->keyword) {
    case TERMINAL_DO:
    case TERMINAL_FOR:
    case TERMINAL_IF:
    case TERMINAL_RETURN:
    case TERMINAL_SWITCH:
    case TERMINAL_WHILE:
        diag_report(diag, token.location, DIAG_STATEMENT_OUTSIDE, token.spelling->text);
        return true;
    default: return false;
    }
}

// clang-format off
static const ForeignSpelling foreign[] = {
    {{"elif"},   {"else", "if"}, TOKEN_NAME},       {{"elseif"}, {"else", "if"}, TOKEN_NAME},
    {{"elsif"},  {"else", "if"}, TOKEN_NAME},       {{"=", ">"}, {">="}, TOKEN_GREATER_EQUAL},
    {{"=", "<"}, {"<="}, TOKEN_LESS_EQUAL},         {{"<", ">"}, {"!="}, TOKEN_NOT_EQUAL},
    {{"==", "="}, {"=="}, TOKEN_EQUAL},             {{"!=", "="}, {"!="}, TOKEN_NOT_EQUAL},
    {{"and"},    {"&&"}, TOKEN_AND},                {{"or"},     {"||"}, TOKEN_OR},
    {{"not"},    {"!"},  TOKEN_BANG}};
// clang-format on

const ForeignSpelling *mistakes_find_foreign(const Token *tokens) {
    for (const ForeignSpelling *row = foreign; row < foreign + COUNT_OF(foreign); row++)
        if (is_spelled(tokens[0], row->written[0]) &&
            (!row->written[1] ||
             (is_spelled(tokens[1], row->written[1]) && !(tokens[1].flags & AFTER_SPACE))))
            return row;
    return NULL;
}
