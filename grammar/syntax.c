/* Syntax errors: saying what was meant.
 *
 * If repair.c finds a small change that lets the parser go on, the message describes that change,
 * and the declaration is parsed again with it. If not, the message names one of the tokens that the
 * parser expected, and recover.c skips the statement. Both come from the parser's tables, so the
 * messages follow any edit to c.y. A few mistakes are better told by their shape: see habits.c.
 */
#include "c.tab.h"

enum { FARTHEST_OPENER = 1 << 16, LONGEST_STATEMENT = 500 };

/* ---- Wording ---- */

static const char *quoted(Parser *parser, const char *text) {
    return arena_printf(&parser->input.ast->arena, "'%s'", text);
}

static bool starts_new_line(const Parser *parser, Token previous, Token token) {
    Position before = diag_position(parser->input.diag, previous.location);
    Position after = diag_position(parser->input.diag, token.location);
    return before.line != after.line || strcmp(before.file, after.file) != 0;
}

const Token *syntax_find_opener(const Parser *parser, uint32_t index, TokenKind closer) {
    if (closer != TOKEN_RIGHT_PAREN && closer != TOKEN_RIGHT_BRACKET && closer != TOKEN_RIGHT_BRACE)
        return NULL;
    TokenKind opener = closer - 1; /* as PUNCTUATORS has them */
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
    const Token *opener = syntax_find_opener(parser, index, kind);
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

static void describe_removal(Parser *parser, const Repair *repair, const char *phrase) {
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
        note_opener(parser, syntax_find_opener(parser, repair->at, repair->tokens[0].kind));
    }
}

static void describe_foreign(Parser *parser, const Token *tokens) {
    Diagnostics *diag = parser->input.diag;
    Arena *arena = &parser->input.ast->arena;
    const Foreign *row = habits_find_foreign(tokens);
    const char *written = arena_printf(arena, "%s%s", row->written[0], row->written[1] ?: "");
    const char *meant =
        row->meant[1] ? arena_printf(arena, "%s %s", row->meant[0], row->meant[1]) : row->meant[0];
    diag_underline(diag, tokens->location, tokens[row->written[1] != NULL].location);
    diag_suggest(diag, tokens->location, (Guess){written, meant, 0});
    diag_report(diag, tokens->location, DIAG_NOT_C, written);
}

static void describe(Parser *parser, const Repair *repair) {
    Diagnostics *diag = parser->input.diag;
    Token token = parser->tokens.items[repair->at], added = repair->tokens[0];
    const char *text = repair->added ? added.spelling->text : "";
    const char *phrase = repair->phrase ? repair->phrase : quoted(parser, text);
    if (repair->kind == REPAIR_TYPE) {
        report_unknown_type(parser, token);
    } else if (repair->kind == REPAIR_FOREIGN) {
        describe_foreign(parser, &parser->tokens.items[repair->at]);
    } else if (repair->kind == REPAIR_SPELLING) {
        diag_suggest(diag, token.location, (Guess){token.spelling->text, text, 0});
        diag_mention(diag, token.spelling->text);
        diag_report(diag, token.location,
                    can_be_type(added.spelling) ? DIAG_UNKNOWN_TYPE_NAME : DIAG_MISSPELLED_KEYWORD,
                    token.spelling->text);
    } else if (repair->removed) {
        describe_removal(parser, repair, phrase);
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

/* Keeps later stages quiet about the statement around a token, and about the names in it. */
static void excuse_statement(Parser *parser, uint32_t index) {
    const Token *tokens = parser->tokens.items;
    uint32_t first = index, last = index;
    while (first > parser->first && index - first < LONGEST_STATEMENT &&
           !ends_statement(tokens[first - 1]))
        first--;
    while (last + 1 < parser->tokens.count && last - index < LONGEST_STATEMENT &&
           !ends_statement(tokens[last]))
        last++;
    /* A K&R definition's parameters are declared by several statements before its body. */
    uint32_t brace = parser->first;
    while (brace < first && brace - parser->first < LONGEST_STATEMENT &&
           !brace_change(tokens[brace]))
        brace++;
    first = brace == first ? parser->first : first;
    Location lowest = tokens[index].location, highest = lowest;
    for (uint32_t i = first; i <= last; i++) {
        lowest = MIN(lowest, tokens[i].location);
        highest = MAX(highest, tokens[i].location);
        if (is_identifier(tokens[i]))
            diag_excuse_name(parser->input.diag, tokens[i].spelling);
    }
    diag_excuse(parser->input.diag, lowest, highest);
}

static void apply(Parser *parser, const Repair *repair, uint32_t error) {
    Diagnostics *diag = parser->input.diag;
    Name *name = parser->tokens.items[repair->at].spelling;
    if (repair->kind == REPAIR_TYPE) {
        diag_excuse_name(diag, name);
        name->is_typedef = true;
    } else if (repair->kind == REPAIR_TOKENS) {
        excuse_statement(parser, repair->at);
    }
    if (parser->input.observer)
        return;
    diag_excuse_name(diag, name_intern_string(parser->input.names, REPAIR_MADE_UP_NAME));
    Name *type = name_intern_string(parser->input.names, REPAIR_MADE_UP_TYPE);
    type->is_typedef = true;
    diag_excuse_name(diag, type);
    if (repair->phrase && strcmp(repair->phrase, "an identifier") == 0)
        diag_excuse_name(diag, NULL);
    feed_splice(parser, repair->at, repair->removed, repair->tokens, repair->added);
    parser->next = MIN(parser->next, parser->tokens.count);
    parser->quiet_until = MIN(error + 1, repair->reach) + repair->added - repair->removed;
    parser->starts_again = true;
}

/* A stray character, a bad repair or a type that was only assumed has been reported already. */
static bool is_echo(Parser *parser, uint32_t error) {
    Diagnostics *diag = parser->input.diag;
    Token token = parser->tokens.items[error];
    bool is_assumed_type = token.flags & WAS_TYPE && !token.spelling->ordinary;
    return diag_error_count(diag) &&
           (error < parser->quiet_until || (is_assumed_type && parser->is_damaged) ||
            (error &&
             diag_has_error_in(diag, parser->tokens.items[error - 1].location, token.location)));
}

static void begin_damage(Parser *parser) {
    if (!parser->is_damaged)
        parser->guess_count = 0;
    parser->is_damaged = true;
    diag_hold(parser->input.diag);
}

bool syntax_mend(Parser *parser, uint32_t error) {
    bool is_quiet = is_echo(parser, error);
    begin_damage(parser);
    Repair repair;
    if (error < parser->quiet_until || !repair_find(parser, error, &repair))
        return false;
    if (!is_quiet)
        describe(parser, &repair);
    apply(parser, &repair, error);
    parser->needs_no_skip = repair.kind == REPAIR_LAYOUT && repair.at == error;
    return true;
}

/* ---- The tokens that were expected ---- */

static bool expects(const Expected *expected, int count, int code) {
    for (int i = 0; i < count; i++)
        if (expected[i].code == code)
            return true;
    return false;
}

/* The tokens that stand for a whole construct, or that end one: the first that fits is named. */
typedef struct Wish {
    int code;
    TokenKind kind;
    const char *phrase;
} Wish;

static const Wish likeliest[] = {{TERMINAL_YYEOF, TOKEN_NAME, "a declaration"},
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
                                 {TERMINAL_LEFT_BRACE, TOKEN_LEFT_BRACE, "'{'"}};

static Wish likeliest_wish(Parser *parser, const Expected *expected, int count) {
    if (parser->token.kind == TOKEN_END && expects(expected, count, TERMINAL_RIGHT_BRACE))
        return (Wish){TERMINAL_RIGHT_BRACE, TOKEN_RIGHT_BRACE, "'}'"};
    for (size_t i = 0; i < COUNT_OF(likeliest); i++)
        if (expects(expected, count, likeliest[i].code))
            return likeliest[i];
    return (Wish){0, TOKEN_NAME, count ? quoted(parser, expected[0].text) : "nothing"};
}

/* `Size n` where Size is no typedef. Where a name cannot stand at all, it is the type that fails.
 */
static Token unknown_type(const Parser *parser, const Expected *expected, int count) {
    Token token = parser->token, previous = feed_previous(parser);
    if (parser->unclassified == NULL && is_identifier(token) &&
        expects(expected, count, TERMINAL_TYPE))
        return token;
    bool starts_declarator = is_identifier(token) || token.kind == TOKEN_STAR;
    if (is_identifier(previous) && !previous.spelling->is_typedef && starts_declarator &&
        parser->abandoned.name_is_first)
        return previous;
    return (Token){0};
}

static void report_expected(Parser *parser, uint32_t error, const Expected *expected, int count) {
    Token token = parser->token, type = unknown_type(parser, expected, count);
    Wish wish = likeliest_wish(parser, expected, count);
    parser->needs_no_skip =
        wish.kind == TOKEN_SEMICOLON && token.kind != TOKEN_END &&
        (token.kind == TOKEN_RIGHT_BRACE || starts_new_line(parser, feed_previous(parser), token));
    if (type.spelling && !parser->needs_no_skip)
        report_unknown_type(parser, type);
    else if (count == 1 && expected->code == TERMINAL_VARIABLE)
        diag_report(parser->input.diag, token.location, DIAG_UNEXPECTED_TYPE_NAME,
                    token.spelling->text);
    else
        report_missing(parser, error, wish.phrase, parser->needs_no_skip ? ";" : NULL, wish.kind);
}

void syntax_report(Parser *parser, const Expected *expected, int count) {
    uint32_t error = parser->next - 1;
    parser->needs_no_skip = false;
    if (parser->token_count == parser->resumed_at || diag_has_stopped(parser->input.diag))
        return;
    bool is_quiet = is_echo(parser, error);
    const Name *first = parser->tokens.items[parser->first].spelling;
    bool may_declare = error != parser->first && (first->keyword || first->is_typedef);
    if ((parser->follows_rubble && !may_declare) ||
        (error == parser->first && habits_report_misplaced(parser))) {
        parser->follows_rubble = true;
        begin_damage(parser);
    } else if (!is_quiet && habits_report(parser, error)) {
        begin_damage(parser);
        excuse_statement(parser, error);
    } else if (!syntax_mend(parser, error)) {
        if (!is_quiet)
            report_expected(parser, error, expected, count);
        if (!parser->needs_no_skip)
            excuse_statement(parser, error);
    }
}

/* Bison calls this only when its stack is full. */
void yyerror(const Location *location, Parser *parser, Ast *ast, const char *message) {
    (void)ast, (void)message;
    diag_report(parser->input.diag, *location, DIAG_NESTED_TOO_DEEPLY);
}
