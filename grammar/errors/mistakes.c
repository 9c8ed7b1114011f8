/* Mistakes that have a well-known shape, most of them habits from other languages.
 *
 * The smallest change that satisfies the grammar would not explain these, so each is known by the
 * tokens around the error. Nothing here makes an error: the parser has already stopped.
 */
#include "c.tab.h"

/* The tokens of the declaration so far, and the one that the parser refused. */
typedef struct Scene {
    Parser *parser;
    Diagnostics *diag;
    uint32_t error;
    Token token, previous;
} Scene;

static bool is_spelled(Token token, const char *text) {
    return token.spelling && strcmp(token.spelling->text, text) == 0;
}

/* The token that stands some way before the innermost open bracket of a kind. */
static Token before_opener(const Scene *scene, TokenKind closer, uint32_t distance) {
    const Token *opener = describe_find_opener(scene->parser, scene->error, closer);
    bool has_one = opener && opener - scene->parser->tokens.items >= distance;
    return has_one ? *(opener - distance) : (Token){0};
}

static bool is_among_members(const Scene *scene) {
    Token word = before_opener(scene, TOKEN_RIGHT_BRACE, 1);
    if (is_identifier(word))
        word = before_opener(scene, TOKEN_RIGHT_BRACE, 2);
    return is_spelled(word, "struct") || is_spelled(word, "union");
}

/* `include <stdio.h>` */
static bool report_missing_hash(const Scene *scene) {
    Token word = scene->parser->tokens.items[scene->parser->first];
    if (!is_spelled(word, "include") && !is_spelled(word, "define"))
        return false;
    diag_fix(scene->diag, word.location, "", "#");
    diag_report(scene->diag, word.location, DIAG_DIRECTIVE_WITHOUT_HASH, word.spelling->text);
    return true;
}

/* `int[] list` or `int[3] list` */
static bool has_brackets_after_type(const Scene *scene) {
    if (scene->previous.kind != TOKEN_NAME || !keywords_start_type(scene->previous.spelling))
        return false;
    uint32_t closer = scene->error + 1;
    closer += feed_look(scene->parser, closer).kind != TOKEN_RIGHT_BRACKET;
    return feed_look(scene->parser, closer).kind == TOKEN_RIGHT_BRACKET &&
           is_identifier(feed_look(scene->parser, closer + 1));
}

/* `for (a, b, c)` */
static bool ends_clauses_with_commas(const Scene *scene) {
    if (!is_spelled(before_opener(scene, TOKEN_RIGHT_PAREN, 1), "for"))
        return false;
    const Token *token = describe_find_opener(scene->parser, scene->error, TOKEN_RIGHT_PAREN);
    int commas = 0, semicolons = 0;
    for (; token < scene->parser->tokens.items + scene->error; token++) {
        commas += token->kind == TOKEN_COMMA;
        semicolons += token->kind == TOKEN_SEMICOLON;
    }
    return commas && semicolons < 2;
}

static DiagId recognize(const Scene *scene) {
    switch (scene->token.kind) {
    case TOKEN_LEFT_BRACE:
        return scene->previous.kind == TOKEN_ASSIGN ? DIAG_BRACES_IN_ASSIGNMENT : DIAG_COUNT;
    case TOKEN_LEFT_BRACKET:
        return has_brackets_after_type(scene) ? DIAG_BRACKETS_AFTER_TYPE : DIAG_COUNT;
    case TOKEN_ASSIGN: return is_among_members(scene) ? DIAG_MEMBER_WITH_VALUE : DIAG_COUNT;
    case TOKEN_RIGHT_PAREN:
        return ends_clauses_with_commas(scene) ? DIAG_COMMAS_IN_FOR : DIAG_COUNT;
    default: return DIAG_COUNT;
    }
}

bool habits_report(Parser *parser, uint32_t error) {
    if (error == parser->first)
        return false;
    const Token *tokens = parser->tokens.items;
    Scene scene = {parser, parser->input.diag, error, tokens[error], tokens[error - 1]};
    DiagId id = recognize(&scene);
    if (id == DIAG_COUNT)
        return error <= parser->first + 2 && report_missing_hash(&scene);
    diag_mention(scene.diag, scene.token.spelling->text);
    diag_report(scene.diag, scene.token.location, id);
    return true;
}

bool habits_report_misplaced(Parser *parser) {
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
static const Foreign foreign[] = {
    {{"elif"},   {"else", "if"}, TOKEN_NAME},       {{"elseif"}, {"else", "if"}, TOKEN_NAME},
    {{"elsif"},  {"else", "if"}, TOKEN_NAME},       {{"=", ">"}, {">="}, TOKEN_GREATER_EQUAL},
    {{"=", "<"}, {"<="}, TOKEN_LESS_EQUAL},         {{"<", ">"}, {"!="}, TOKEN_NOT_EQUAL},
    {{"==", "="}, {"=="}, TOKEN_EQUAL},             {{"!=", "="}, {"!="}, TOKEN_NOT_EQUAL},
    {{"and"},    {"&&"}, TOKEN_AND},                {{"or"},     {"||"}, TOKEN_OR},
    {{"not"},    {"!"},  TOKEN_BANG}};
// clang-format on

const Foreign *habits_find_foreign(const Token *tokens) {
    for (const Foreign *row = foreign; row < foreign + COUNT_OF(foreign); row++)
        if (is_spelled(tokens[0], row->written[0]) &&
            (!row->written[1] ||
             (is_spelled(tokens[1], row->written[1]) && !(tokens[1].flags & AFTER_SPACE))))
            return row;
    return NULL;
}
