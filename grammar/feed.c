/* The token feed: stands between the preprocessor and the parser, and is what Bison calls yylex.
 *
 * It tells keywords from identifiers, follows each identifier with TYPE or VARIABLE, and peeks
 * ahead in the three places where one token of look-ahead is too little. c.y explains each.
 * It keeps the tokens of the current declaration, which errors/ needs after a syntax error.
 */
#include "c.tab.h"
#include "grammar/errors/errors.h"
#include "grammar/hooks/hooks.h"

static void make_room(Parser *parser) {
    Tokens *tokens = &parser->tokens;
    if (tokens->count - parser->first >= PARSER_HISTORY_LIMIT) {
        feed_splice(parser, 0, tokens->count - 2, NULL, 0);
        parser->first = parser->quiet_until = 0;
        parser->next = tokens->count;
        parser->cannot_repair = true;
    }
    VECTOR_RESERVE(NULL, *tokens, tokens->count + 1);
}

Token feed_look(Parser *parser, uint32_t index) {
    while (parser->tokens.count <= index)
        VECTOR_PUSH(NULL, parser->tokens, pp_next(parser->input.pp));
    return parser->tokens.items[index];
}

void feed_splice(Parser *parser, uint32_t index, uint32_t removed, const Token *added,
                 uint32_t count) {
    Tokens *tokens = &parser->tokens;
    VECTOR_RESERVE(NULL, *tokens, tokens->count + count);
    Token *place = tokens->items + index;
    memmove(place + count, place + removed, (tokens->count - index - removed) * sizeof *place);
    for (uint32_t i = 0; i < count; i++)
        place[i] = added[i];
    tokens->count += count - removed;
}

void feed_rewind(Parser *parser) {
    while (parser->next > parser->first)
        parser->tokens.items[--parser->next].flags &= ~(WAS_TYPE | HAS_OPERAND);
    parser->extensions.count = 0;
    parser->token = parser->before_first;
    parser->unclassified = NULL;
    parser->must_restart = false;
    names_close_scope(parser, parser->file_scope);
}

static Token peek(Parser *parser) {
    if (parser->next == parser->tokens.capacity)
        make_room(parser);
    return feed_look(parser, parser->next);
}

void feed_advance_slowly(Parser *parser) {
    parser->token = peek(parser);
    parser->next++;
}

Token feed_previous(const Parser *parser) {
    return parser->next > parser->first + 1 ? parser->tokens.items[parser->next - 2]
                                            : parser->before_first;
}

void feed_advance(Parser *parser) {
    parser->unclassified = NULL;
    feed_take(parser);
}

void feed_retreat(Parser *parser) {
    parser->token = feed_previous(parser);
    parser->next--;
    parser->token_count--;
    parser->unclassified = NULL;
}

static int colon_terminal(Parser *parser) {
    Token next = peek(parser);
    bool before_type = next.kind == TOKEN_NAME && keywords_start_type(next.spelling);
    return before_type ? TERMINAL_COLON_BEFORE_TYPE : TERMINAL_COLON;
}

int feed_classify(Parser *parser) {
    Token *token = &parser->token;
    switch (token->kind) {
    case TOKEN_COLON: return colon_terminal(parser);
    case TOKEN_COLON_COLON:
        token->kind = TOKEN_COLON;
        feed_splice(parser, parser->next - 1, 1, (Token[]){*token, *token}, 2);
        return TERMINAL_COLON;
    case TOKEN_LEFT_BRACKET:
        if (peek(parser).kind != TOKEN_LEFT_BRACKET)
            return TERMINAL_LEFT_BRACKET;
        parser->next++;
        return TERMINAL_DOUBLE_BRACKET;
    default:
        return peek(parser).kind == TOKEN_LEFT_PAREN ? TERMINAL_ATOMIC_BEFORE_PAREN
                                                     : TERMINAL_ATOMIC;
    }
}

bool feed_makes(int terminal) {
    return terminal == TERMINAL_NAME || terminal == TERMINAL_TYPE ||
           terminal == TERMINAL_VARIABLE || terminal == TERMINAL_ATOMIC_BEFORE_PAREN ||
           terminal == TERMINAL_COLON_BEFORE_TYPE || terminal == TERMINAL_DOUBLE_BRACKET;
}

static void start_declaration(Parser *parser) {
    if (parser->next == parser->tokens.count)
        parser->tokens.count = parser->next = parser->quiet_until = 0;
    parser->first = parser->next;
    parser->before_first = parser->token;
    parser->file_scope = names_open_scope(parser);
    if (UNLIKELY(parser->has_error))
        diag_release(parser->input.diag);
    parser->has_error = parser->cannot_repair = false;
}

void feed_deliver(Parser *parser, AstStmt *external) {
    if (external && external->kind == STMT_FUNCTION && UNLIKELY(errors_repair_early_end(parser))) {
        feed_rewind(parser); /* the parser's stack is back at the start already */
        return;
    }
    bool wants_warnings = diag_wants_warnings(parser->input.diag);
    if (UNLIKELY(wants_warnings))
        extension_report(parser);
    if (external)
        parser->input.consume(parser->input.context, external);
    if (UNLIKELY(wants_warnings))
        diag_forget_extensions(parser->input.diag);
    parser->after_stray_statement &= !external;
    start_declaration(parser);
}

void grammar_parse(const GrammarInput *input) {
    Parser parser = {.input = *input};
    grammar_mark_keywords(input->names, input->language);
    for (;; feed_rewind(&parser)) {
        (input->observer ? hooks_parse_traced : yyparse)(&parser, input->ast);
        if (!parser.must_restart)
            break;
    }
    if (parser.token_count == 1 && parser.token.kind == TOKEN_END)
        diag_report_extension(input->diag, parser.token.location, NO_EDITION,
                              "a file with no declaration");
    start_declaration(&parser);
    free(parser.extensions.items);
    free(parser.tokens.items);
    free(parser.undo_log.items);
}
