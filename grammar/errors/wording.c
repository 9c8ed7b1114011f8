/* The wording of syntax errors: a repair as advice, or else a token that was expected. */
#include "grammar/errors/private.h"

enum { FARTHEST_OPENER = 1 << 16 };

static const char *quoted(Parser *parser, const char *text) {
    return arena_printf(&parser->input.ast->arena, "'%s'", text);
}

static bool starts_new_line(const Parser *parser, Token previous, Token token) {
    Position before = diag_position(parser->input.diag, previous.location);
    Position after = diag_position(parser->input.diag, token.location);
    return before.line != after.line || strcmp(before.file, after.file) != 0;
}

const Token *wording_find_opener(const Parser *parser, uint32_t index, TokenKind closer) {
    TokenKind opener = closer == TOKEN_RIGHT_PAREN     ? TOKEN_LEFT_PAREN
                       : closer == TOKEN_RIGHT_BRACKET ? TOKEN_LEFT_BRACKET
                       : closer == TOKEN_RIGHT_BRACE   ? TOKEN_LEFT_BRACE
                                                       : TOKEN_END;
    if (opener == TOKEN_END)
        return NULL;
    for (int depth = 1, left = FARTHEST_OPENER; index-- > parser->first && left--;) {
        const Token *token = &parser->tokens.items[index];
        depth += (token->kind == closer) - (token->kind == opener);
        if (!depth)
            return token;
    }
    return NULL;
}

static void note_opener(Parser *parser, const Token *opener) {
    if (opener)
        diag_report(parser->input.diag, opener->location, DIAG_TO_MATCH, opener->spelling->text);
}

/* What is missing before the token at `index`. `fix` is its text, or NULL if that is not known. */
static void report_missing(Parser *parser, uint32_t index, const char *phrase, const char *fix,
                           TokenKind kind) {
    Diagnostics *diag = parser->input.diag;
    Token token = parser->tokens.items[index];
    Token previous = index ? parser->tokens.items[index - 1] : token;
    const Token *opener = wording_find_opener(parser, index, kind);
    bool ends_long_block =
        kind == TOKEN_RIGHT_BRACE && (!opener || starts_new_line(parser, *opener, previous));
    bool trails = index && kind > TOKEN_STRING && kind != TOKEN_LEFT_PAREN && !ends_long_block;
    Location end = diag_end_of_token(diag, previous.location, previous.spelling->text);
    if (fix && previous.location != token.location)
        diag_fix(diag, trails || token.kind == TOKEN_END ? end : token.location, "", fix);
    if (token.kind == TOKEN_END) {
        diag_report(diag, end, DIAG_EXPECTED_AT_END, phrase);
    } else if (trails && (starts_new_line(parser, previous, token) ||
                          (kind == TOKEN_SEMICOLON && token.kind == TOKEN_RIGHT_BRACE))) {
        const char *written =
            arena_string(&parser->input.ast->arena, diag_text_at(diag, previous.location),
                         end - previous.location);
        diag_report(diag, end, DIAG_EXPECTED_AFTER, phrase,
                    strpbrk(written, "(\n") ? previous.spelling->text : written);
    } else {
        diag_mention(diag, token.spelling->text);
        diag_report(diag, token.location, DIAG_EXPECTED_BEFORE, phrase, token.spelling->text);
    }
    note_opener(parser, opener);
}

static bool can_be_type(const Name *name) {
    return name->is_typedef || keywords_start_type(name);
}

static void report_unknown_type(Parser *parser, Token token) {
    const Name *name = token.spelling;
    const char *keyword = parser->input.keyword_of_tag(name);
    if (name->ordinary && !keyword) {
        diag_report(parser->input.diag, token.location, DIAG_NO_SUCH_TYPE, name->text);
        return;
    }
    if (keyword) {
        const char *whole = arena_printf(&parser->input.ast->arena, "%s %s", keyword, name->text);
        diag_suggest(parser->input.diag, token.location, (Guess){name->text, whole, 0});
    }
    diag_report_unknown(parser->input.diag, token.location, DIAG_UNKNOWN_TYPE_NAME, name,
                        can_be_type);
}

/* ---- Repairs ---- */

static void report_removal(Parser *parser, const Repair *repair, const char *phrase) {
    Diagnostics *diag = parser->input.diag;
    Token token = parser->tokens.items[repair->at];
    const char *text = token.spelling->text;
    bool needs_name = repair->added && is_identifier(repair->tokens[0]) && !repair->tokens[0].flags;
    diag_mention(diag, text);
    if (token.spelling->keyword == TERMINAL_ELSE && !needs_name) {
        diag_report(diag, token.location, DIAG_ELSE_WITHOUT_IF, text);
    } else if (needs_name && token.spelling->is_typedef) {
        diag_report(diag, token.location, DIAG_UNEXPECTED_TYPE_NAME, text);
    } else if (needs_name && token.spelling->keyword) {
        diag_report(diag, token.location, DIAG_KEYWORD_AS_NAME, text);
    } else if (!repair->added) {
        diag_fix(diag, token.location, text, "");
        diag_report(diag, token.location, DIAG_UNEXPECTED_TOKEN, text);
    } else {
        if (!repair->phrase)
            diag_fix(diag, token.location, text, repair->tokens[0].spelling->text);
        diag_report(diag, token.location, DIAG_EXPECTED_INSTEAD, phrase, text);
        note_opener(parser, wording_find_opener(parser, repair->at, repair->tokens[0].kind));
    }
}

static void report_foreign(Parser *parser, const Token *tokens) {
    Diagnostics *diag = parser->input.diag;
    Arena *arena = &parser->input.ast->arena;
    const ForeignSpelling *row = mistakes_find_foreign(tokens);
    const char *written = arena_printf(arena, "%s%s", row->written[0], row->written[1] ?: "");
    const char *meant =
        row->meant[1] ? arena_printf(arena, "%s %s", row->meant[0], row->meant[1]) : row->meant[0];
    diag_underline(diag, tokens->location, tokens[row->written[1] != NULL].location);
    diag_suggest(diag, tokens->location, (Guess){written, meant, 0});
    diag_report(diag, tokens->location, DIAG_NOT_C, written);
}

void wording_report_repair(Parser *parser, const Repair *repair) {
    Diagnostics *diag = parser->input.diag;
    Token token = parser->tokens.items[repair->at], added = repair->tokens[0];
    const char *text = repair->added ? added.spelling->text : "";
    const char *phrase = repair->phrase ? repair->phrase : quoted(parser, text);
    if (repair->kind == REPAIR_TYPE) {
        report_unknown_type(parser, token);
    } else if (repair->kind == REPAIR_FOREIGN) {
        report_foreign(parser, &parser->tokens.items[repair->at]);
    } else if (repair->kind == REPAIR_SPELLING) {
        diag_suggest(diag, token.location, (Guess){token.spelling->text, text, 0});
        diag_mention(diag, token.spelling->text);
        diag_report(diag, token.location,
                    can_be_type(added.spelling) ? DIAG_UNKNOWN_TYPE_NAME : DIAG_MISSPELLED_KEYWORD,
                    token.spelling->text);
    } else if (repair->removed) {
        report_removal(parser, repair, phrase);
    } else {
        const char *more = repair->added > 1          ? repair->tokens[1].spelling->text
                           : added.kind == TOKEN_NAME ? " "
                                                      : "";
        bool has_fix = !repair->phrase && strcmp(more, REPAIR_MADE_UP_NAME) != 0 &&
                       (repair->added == 1 || added.kind != TOKEN_SEMICOLON);
        const char *fix = arena_printf(&parser->input.ast->arena, "%s%s", text, more);
        report_missing(parser, repair->at, phrase, has_fix ? fix : NULL, added.kind);
    }
}

/* ---- The tokens that were expected ---- */

/* The tokens that stand for a whole construct, or that end one: the first that fits is named. */
typedef struct Expectation {
    int terminal;
    TokenKind kind;
    const char *phrase;
} Expectation;

static const Expectation likeliest[] = {{TERMINAL_YYEOF, TOKEN_NAME, "a declaration"},
                                        {TERMINAL_RETURN, TOKEN_NAME, "a statement"},
                                        {TERMINAL_NUMBER, TOKEN_NAME, "an expression"},
                                        {TERMINAL_VARIABLE, TOKEN_NAME, "an identifier"},
                                        {TERMINAL_SEMICOLON, TOKEN_SEMICOLON, "';'"},
                                        {TERMINAL_RIGHT_PAREN, TOKEN_RIGHT_PAREN, "')'"},
                                        {TERMINAL_RIGHT_BRACKET, TOKEN_RIGHT_BRACKET, "']'"},
                                        {TERMINAL_RIGHT_BRACE, TOKEN_RIGHT_BRACE, "'}'"},
                                        {TERMINAL_COLON, TOKEN_COLON, "':'"},
                                        {TERMINAL_STRUCT, TOKEN_NAME, "a type"},
                                        {TERMINAL_NAME, TOKEN_NAME, "an identifier"},
                                        {TERMINAL_STRING, TOKEN_STRING, "a string literal"},
                                        {TERMINAL_LEFT_PAREN, TOKEN_LEFT_PAREN, "'('"},
                                        {TERMINAL_LEFT_BRACE, TOKEN_LEFT_BRACE, "'{'"},
                                        {TERMINAL_LEFT_BRACKET, TOKEN_NAME, "'['"},
                                        {TERMINAL_INT, TOKEN_NAME, "a type"}};

/* Of the state's terminals, the one that the fewest states expect, or 0. An operator is expected
 * after any operand, so this is the token that the rule in hand is waiting for.
 */
static int rarest_expectation(int state) {
    int rarest = 0, fewest = hooks_state_count();
    for (int terminal = 0; terminal < hooks_terminal_count(); terminal++) {
        int count = 0;
        for (int other = 0; hooks_expects(state, terminal) && other < hooks_state_count(); other++)
            count += hooks_expects(other, terminal);
        if (count && count < fewest) {
            rarest = terminal;
            fewest = count;
        }
    }
    return rarest;
}

static Expectation likeliest_expectation(Parser *parser, int state) {
    if (parser->token.kind == TOKEN_END && hooks_expects(state, TERMINAL_RIGHT_BRACE))
        return (Expectation){TERMINAL_RIGHT_BRACE, TOKEN_RIGHT_BRACE, "'}'"};
    for (size_t i = 0; i < COUNT_OF(likeliest); i++)
        if (hooks_expects(state, likeliest[i].terminal))
            return likeliest[i];
    int terminal = rarest_expectation(state);
    return (Expectation){terminal, TOKEN_NAME,
                         terminal ? quoted(parser, hooks_symbol_name(terminal)) : "nothing"};
}

/* `Size n` where Size is no typedef. Where a name cannot stand at all, it is the type that fails.
 */
static Token unknown_type(const Parser *parser, int state) {
    Token token = parser->token, previous = feed_previous(parser);
    if (parser->unclassified == NULL && is_identifier(token) && hooks_expects(state, TERMINAL_TYPE))
        return token;
    bool starts_declarator = is_identifier(token) || token.kind == TOKEN_STAR;
    if (is_identifier(previous) && !previous.spelling->is_typedef && starts_declarator &&
        parser->popped.name_is_first)
        return previous;
    return (Token){0};
}

static bool expects_only(int state, int wanted) {
    for (int terminal = 0; terminal < hooks_terminal_count(); terminal++)
        if (hooks_expects(state, terminal) != (terminal == wanted))
            return false;
    return true;
}

void wording_report_expected(Parser *parser, uint32_t error, int state) {
    Token token = parser->token, type = unknown_type(parser, state);
    Expectation expected = likeliest_expectation(parser, state);
    parser->needs_no_skip =
        expected.kind == TOKEN_SEMICOLON && token.kind != TOKEN_END &&
        (token.kind == TOKEN_RIGHT_BRACE || starts_new_line(parser, feed_previous(parser), token));
    if (type.spelling && !parser->needs_no_skip)
        report_unknown_type(parser, type);
    else if (expects_only(state, TERMINAL_VARIABLE))
        diag_report(parser->input.diag, token.location, DIAG_UNEXPECTED_TYPE_NAME,
                    token.spelling->text);
    else
        report_missing(parser, error, expected.phrase, parser->needs_no_skip ? ";" : NULL,
                       expected.kind);
}

void errors_unended_member(Parser *parser) {
    Diagnostics *diag = parser->input.diag;
    Token last = feed_previous(parser);
    Location end = diag_end_of_token(diag, last.location, last.spelling->text);
    diag_fix(diag, end, "", ";");
    diag_report(diag, end, DIAG_UNENDED_MEMBER);
}
