/* Panic mode: finding a place to go on from, after a syntax error that no small change repairs.
 *
 * Bison pops its stack until it can shift `error`. The brackets among the popped symbols say how
 * deep in the statement the parser was, and so how far to skip.
 */
#include "c.symbols.h"
#include "grammar/errors/private.h"

/* Whether a declaration could have started, or gone on with its type, after this symbol. */
static bool precedes_type(int symbol) {
    return symbol == YYSYMBOL_translation_unit || symbol == YYSYMBOL_block_item_list ||
           symbol == YYSYMBOL_member_declaration_list || symbol == YYSYMBOL_scope_paren ||
           symbol == YYSYMBOL_untyped_specifiers;
}

/* Popping stops at a state that can shift `error`, or at the bottom, which is state 0. */
Popped panic_mode_find_popped(const ParserState *top) {
    Popped popped = {0};
    const ParserState *state = top;
    for (; *state && hooks_action(*state, YYSYMBOL_YYerror) <= 0; state--) {
        int symbol = hooks_accessing_symbol(*state);
        popped.braces += (symbol == YYSYMBOL_LEFT_BRACE) - (symbol == YYSYMBOL_RIGHT_BRACE);
        popped.parens += (symbol == YYSYMBOL_LEFT_PAREN || symbol == YYSYMBOL_scope_paren) -
                         (symbol == YYSYMBOL_RIGHT_PAREN);
        popped.in_for |= popped.parens > 0 && symbol == YYSYMBOL_FOR;
    }
    popped.name_is_first = state < top && precedes_type(hooks_accessing_symbol(top[-1]));
    return popped;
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
static bool may_end_statement(Popped *open, Token token) {
    open->parens += paren_change(token);
    open->braces += brace_change(token);
    open->in_for &= open->parens > 0 && open->braces <= 0;
    open->in_for |= token.spelling->keyword == TERMINAL_FOR && open->braces <= 0;
    return open->braces <= 0 &&
           (token.kind == TOKEN_RIGHT_BRACE || (token.kind == TOKEN_SEMICOLON && !open->in_for));
}

bool errors_skip(Parser *parser) {
    if (parser->must_restart)
        return false;
    parser->cannot_repair = true;
    Popped open = parser->popped;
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
