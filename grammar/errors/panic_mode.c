/* Panic mode: finding a place to go on from, after a syntax error that no small change repairs.
 *
 * Bison pops its stack until it can shift `error`. The brackets among the popped symbols say how
 * deep in the statement the parser was, and so how far to skip.
 */
#include "c.tab.h"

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
    open->parens += paren_change(token);
    open->braces += brace_change(token);
    open->in_for &= open->parens > 0 && open->braces <= 0;
    open->in_for |= token.spelling->keyword == TERMINAL_FOR && open->braces <= 0;
    return open->braces <= 0 &&
           (token.kind == TOKEN_RIGHT_BRACE || (token.kind == TOKEN_SEMICOLON && !open->in_for));
}

bool syntax_skip(Parser *parser) {
    if (parser->starts_again)
        return false;
    parser->cannot_repair = true;
    Abandoned open = parser->abandoned;
    /* Stuck again on the same token, it must skip that one even if it is a block's own brace. */
    bool is_stuck = parser->token_count == parser->resumed_at;
    uint64_t start = parser->token_count;
    bool has_ended = parser->needs_no_skip && !open.braces && !open.parens;
    while (!has_ended && parser->token.kind != TOKEN_END) {
        if (parser->token.kind == TOKEN_RIGHT_BRACE && open.braces <= 0 && !is_stuck)
            break;
        is_stuck = false;
        if (is_identifier(parser->token))
            diag_excuse_name(parser->input.diag, parser->token.spelling);
        has_ended = may_end_statement(&open, parser->token);
        feed_advance(parser);
        has_ended &= !continues_statement(feed_previous(parser), parser->token);
    }
    parser->resumed_at = parser->token_count == start ? start : 0;
    feed_retreat(parser);
    return has_ended || parser->tokens.items[parser->next].kind != TOKEN_END;
}
