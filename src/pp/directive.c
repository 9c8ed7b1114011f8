/* The table of directives (C17 6.10), the simple ones, and what all use to read their lines. */
#include "private.h"

enum { SYSTEM_HEADER_FLAG = '3' }; /* in a line marker */

void pp_scan_line(Lexer *lexer, TokenList *tokens) {
    do {
        VECTOR_RESERVE(NULL, *tokens, tokens->count + 16);
        tokens->count +=
            lexer_scan(lexer, tokens->items + tokens->count, tokens->capacity - tokens->count);
    } while (VECTOR_LAST(*tokens).kind != TOKEN_END);
}

Lexer *pp_start_fragment(Preprocessor *pp, char *text, uint32_t length, Location start) {
    pp->fragment_lexer = lexer_new_fragment(&pp->lexicon, pp->fragment_lexer, text, length, start);
    return pp->fragment_lexer;
}

void pp_scan_text(Preprocessor *pp, Buffer *text, Location location, TokenList *tokens) {
    buffer_append(text, "\n\0\0", 3);
    buffer_reserve(text, NAME_PADDING);
    pp_scan_line(pp_start_fragment(pp, text->bytes, text->length - 2, NO_LOCATION), tokens);
    VECTOR_EACH (token, *tokens)
        token->location = location;
}

void pp_end_directive(Preprocessor *pp, Token directive) {
    Token token = pp_scan(pp);
    if (token.kind == TOKEN_END)
        return;
    diag_report(pp->diag, token.location, DIAG_EXTRA_TOKENS, directive.spelling->text);
    lexer_skip_directive(pp_current_file(pp)->lexer);
}

void pp_expected(Preprocessor *pp, Token found, const char *what, const char *where) {
    diag_report(pp->diag, found.location, DIAG_PP_EXPECTED, what, where);
}

Name *pp_string_value(Preprocessor *pp, Token string) {
    lexer_decode_quoted(pp->diag, string.location, string.spelling, 1, pp_empty_scratch(pp));
    return pp_intern_scratch(pp);
}

/* The digits are decimal even after a leading zero (C17 6.10.4p3). */
static bool read_line_number(Token token, uint32_t *line) {
    const char *digits = token.spelling->text;
    if (token.kind != TOKEN_NUMBER || digits[strspn(digits, "0123456789")])
        return false;
    uint64_t value = strtoull(digits, NULL, 10);
    *line = (uint32_t)value;
    return value <= UINT32_MAX;
}

/* `#line 12 "a.c"`, or the marker `# 12 "a.c" 1 3` that -E writes. */
static void renumber(Preprocessor *pp, const Token *token, bool is_marker) {
    Location here = token->location;
    uint32_t line;
    if (!read_line_number(*token, &line)) {
        pp_expected(pp, *token, "a line number", "#line");
        return;
    }
    if (!is_marker && (!line || line > (pp->lexicon.language->year < 1999 ? INT16_MAX : INT32_MAX)))
        diag_report_extension(pp->diag, here, NO_EDITION, "this line number");
    token++;
    if (token->kind != TOKEN_END && token->spelling->text[0] != '"') {
        pp_expected(pp, *token, "a file name in quotes", "#line");
        return;
    }
    bool has_name = token->kind == TOKEN_STRING;
    const char *file =
        has_name ? pp_string_value(pp, *token++)->text : diag_position(pp->diag, here).file;
    bool is_system = !(is_marker && has_name) && diag_in_system_header(pp->diag, here);
    for (; is_marker && token->kind == TOKEN_NUMBER; token++)
        is_system |= token->spelling->text[0] == SYSTEM_HEADER_FLAG;
    if (token->kind != TOKEN_END)
        diag_report(pp->diag, token->location, DIAG_EXTRA_TOKENS, "line");
    diag_mark_line(pp->diag, lexer_location(pp_current_file(pp)->lexer), file, line, is_system);
    pp_print_file_change(pp, FILE_RENAMED);
}

static void do_line(Preprocessor *pp, Token directive) {
    TokenList line = pp_borrow_list(pp);
    TokenList expanded = pp_borrow_list(pp);
    bool is_marker = directive.kind == TOKEN_NUMBER;
    if (is_marker)
        VECTOR_PUSH(NULL, line, directive);
    pp_scan_line(pp_current_file(pp)->lexer, &line);
    Token end = pp_expand_list(pp, line.items, &expanded);
    VECTOR_PUSH(NULL, expanded, end);
    renumber(pp, expanded.items, is_marker);
    pp_return_list(pp, expanded);
    pp_return_list(pp, line);
}

static void report_line(Preprocessor *pp, Token directive, DiagId id) {
    TokenList line = pp_borrow_list(pp);
    VECTOR_PUSH(NULL, line, directive);
    pp_scan_line(pp_current_file(pp)->lexer, &line);
    buffer_char(pp_empty_scratch(pp), '#');
    pp_spell(&pp->scratch, line.items);
    diag_report(pp->diag, directive.location, id, buffer_text(&pp->scratch));
    pp_return_list(pp, line);
}

static void do_error(Preprocessor *pp, Token directive) {
    report_line(pp, directive, DIAG_ERROR_DIRECTIVE);
}

static void do_warning(Preprocessor *pp, Token directive) {
    report_line(pp, directive, DIAG_WARNING_DIRECTIVE);
}

/* #ident offers a comment for the object file, which a compiler need not keep. */
static void do_ident(Preprocessor *pp, Token directive) {
    TokenList line = pp_borrow_list(pp);
    pp_scan_line(pp_current_file(pp)->lexer, &line);
    pp_print_directive(pp, directive.location, "ident", line.items);
    pp_return_list(pp, line);
}

static void refuse(Preprocessor *pp, Token directive) {
    diag_report(pp->diag, directive.location, DIAG_UNSUPPORTED_DIRECTIVE, directive.spelling->text);
    lexer_skip_directive(pp_current_file(pp)->lexer);
}

static const struct {
    const char *name;
    void (*obey)(Preprocessor *pp, Token directive);
    Edition since; /* 0 for those of C89 */
} directives[] = {
    [DIRECTIVE_IF] = {"if", pp_do_conditional, 0},
    [DIRECTIVE_IFDEF] = {"ifdef", pp_do_conditional, 0},
    [DIRECTIVE_IFNDEF] = {"ifndef", pp_do_conditional, 0},
    [DIRECTIVE_ELIF] = {"elif", pp_do_conditional, 0},
    [DIRECTIVE_ELIFDEF] = {"elifdef", pp_do_conditional, C23},
    [DIRECTIVE_ELIFNDEF] = {"elifndef", pp_do_conditional, C23},
    [DIRECTIVE_ELSE] = {"else", pp_do_conditional, 0},
    [DIRECTIVE_ENDIF] = {"endif", pp_do_conditional, 0},
    [DIRECTIVE_OTHERS] = {"define", pp_do_define, 0},
    {"undef", pp_do_undef, 0},
    {"include", pp_do_include, 0},
    {"include_next", pp_do_include, NO_EDITION},
    {"line", do_line, 0},
    {"error", do_error, 0},
    {"warning", do_warning, C23},
    {"pragma", pp_do_pragma, 0},
    {"ident", do_ident, NO_EDITION},
    {"sccs", do_ident, NO_EDITION},
    {"embed", pp_do_embed, C23},
    {"import", refuse, 0},
    {"assert", refuse, 0},
    {"unassert", refuse, 0},
};

void pp_name_directives(Preprocessor *pp) {
    for (size_t i = DIRECTIVE_IF; i < COUNT_OF(directives); i++)
        name_intern_string(pp->lexicon.names, directives[i].name)->directive = i;
}

void pp_do_directive(Preprocessor *pp) {
    Token name = pp_scan(pp);
    if (name.spelling->directive) {
        Edition since = directives[name.spelling->directive].since;
        if (since)
            diag_report_extension(pp->diag, name.location, since, "this directive");
        directives[name.spelling->directive].obey(pp, name);
    } else if (name.kind == TOKEN_END || pp->input_kind == PP_ASSEMBLER) {
        lexer_skip_directive(pp_current_file(pp)->lexer); /* to the assembler, it is a comment */
    } else if (name.kind == TOKEN_NUMBER) {
        if (pp->input_kind != PP_PREPROCESSED)
            diag_report_extension(pp->diag, name.location, NO_EDITION, "a line marker");
        do_line(pp, name);
    } else {
        Guess guess = {.written = name.spelling->text};
        for (size_t i = DIRECTIVE_IF; i < COUNT_OF(directives); i++)
            diag_consider(&guess, directives[i].name);
        diag_suggest(pp->diag, name.location, guess);
        diag_report(pp->diag, name.location, DIAG_UNKNOWN_DIRECTIVE, name.spelling->text);
        lexer_skip_directive(pp_current_file(pp)->lexer);
    }
}
