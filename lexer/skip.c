/* Passes over text that makes no tokens: comments, and the groups that #if leaves out.
 *
 * That is most of the bytes in a typical translation unit. The C library's search functions look at
 * 16 or 32 bytes in a step, so these loops stop only at the few characters that matter. At each
 * newline they do what Flex and the rule for '\n' would.
 */
#include "private.h"

static inline const char *pass_newline(Lexer *lexer, const char *newline) {
    ++*lexer->line;
    record_line(lexer, newline + 1);
    return newline + 1;
}

static const char *find_comment_end(const Lexer *lexer, const char *slash) {
    for (const char *at = slash + 3; at < lexer->end; at++) {
        at = memchr(at, '/', lexer->end - at);
        if (!at)
            break;
        if (at[-1] == '*')
            return at + 1;
    }
    if (lexer->start != NO_LOCATION)
        diag_report(lexer->lexicon->diag, location_of(lexer, slash), DIAG_UNTERMINATED_COMMENT);
    return lexer->end - 1;
}

const char *skip_block_comment(Lexer *lexer, const char *slash) {
    const char *end = find_comment_end(lexer, slash);
    for (const char *at = slash; (at = memchr(at, '\n', end - at));)
        at = pass_newline(lexer, at);
    return end;
}

/* C89 has no line comments. So unless the dialect is GNU's, two slashes are two tokens wherever a
 * valid program could have them: before a `*`, in a directive, and in a group that is left out.
 */
bool skip_is_line_comment(const Lexer *lexer, const char *slash, bool is_code) {
    if (lexer->lexicon->language->year >= 1999)
        return true;
    Location location = lexer->start ? location_of(lexer, slash) : NO_LOCATION;
    Diagnostics *diag = lexer->lexicon->diag;
    if (diag_in_system_header(diag, location))
        return true;
    if (lexer->lexicon->is_before_c99 && (!is_code || slash[2] == '*'))
        return false;
    if (location && !lexer->lexicon->is_assembler)
        diag_report_extension(diag, location, C99, "'//' comments");
    return true;
}

const char *skip_line_comment(const Lexer *lexer, const char *slash) {
    return memchr(slash, '\n', lexer->end - slash);
}

/* Stops at the closing quote, or else at `end` or the end of the line. */
static const char *find_closing_quote(const char *quote, const char *end) {
    const char *at = quote + 1;
    while (at < end && *at != *quote && *at != '\n')
        at += at[0] == '\\' && at[1] != '\n' ? 2 : 1;
    return MIN(at, end);
}

const char *skip_literal(const Lexer *lexer, const char *at) {
    const char *quote = strpbrk(at, "'\"");
    const char *last = find_closing_quote(quote, lexer->end);
    if (*last == *quote)
        return last + 1;
    return lexer->lexicon->is_assembler ? quote + 1 : last;
}

TokenKind skip_literal_kind(const char *text, size_t length) {
    const char *quote = strpbrk(text, "'\"");
    if (find_closing_quote(quote, text + length) == text + length)
        return TOKEN_STRAY;
    return *quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
}

/* C17 6.4.8, as each dialect has it. */
const char *skip_number(const Lexer *lexer, const char *at) {
    const Lexicon *lexicon = lexer->lexicon;
    bool has_separators = lexicon->language->year >= 2023;
    for (const char *next;; at = next) {
        bool is_exponent = (*at | 0x20) == 'e' || ((*at | 0x20) == 'p' && !lexicon->is_before_c99);
        if (*at == '\'' ? has_separators && is_name_character(at[1])
                        : is_exponent && (at[1] == '+' || at[1] == '-'))
            next = at + 2;
        else
            next = *at == '.' ? at + 1 : unicode_skip_name_part(lexicon, at);
        if (next == at)
            return at;
    }
}

static bool is_digit_separator(const Lexer *lexer, const char *at) {
    return *at == '\'' && lexer->lexicon->language->year >= 2023 && at > lexer->text &&
           digit_value(at[-1]) < 16 && digit_value(at[1]) < 16 && at[2] != '\'';
}

/* Passes one character, or the whole comment or literal that it starts. */
static const char *skip_item(Lexer *lexer, const char *at) {
    if (at[0] == '/' && at[1] == '*')
        return skip_block_comment(lexer, at);
    if (at[0] == '/' && at[1] == '/' && skip_is_line_comment(lexer, at, false))
        return skip_line_comment(lexer, at);
    if ((*at != '"' && *at != '\'') || is_digit_separator(lexer, at))
        return at + 1;
    const char *last = find_closing_quote(at, lexer->end);
    if (*last == *at)
        return last + 1;
    if (!lexer->lexicon->is_assembler)
        diag_report_extension(lexer->lexicon->diag, location_of(lexer, at), NO_EDITION,
                              "an unclosed quote");
    return last;
}

const char *skip_line(Lexer *lexer, const char *at) {
    for (;; at = skip_item(lexer, at)) {
        at += strcspn(at, "\n/\"'");
        if (*at == '\n')
            return pass_newline(lexer, at);
    }
}

static const char *skip_white_space(Lexer *lexer, const char *at) {
    for (;;) {
        if (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\v')
            at++;
        else if (at[0] == '/' && at[1] == '*')
            at = skip_block_comment(lexer, at);
        else
            return at;
    }
}

/* For what follows a #. The names of conditionals start with `if`, `el` or `en`. */
static bool may_name_conditional(const char *at) {
    while (*at == ' ' || *at == '\t')
        at++;
    return !is_name_character(*at) || *at == 'e' || (at[0] == 'i' && at[1] == 'f');
}

const char *skip_to_conditional(Lexer *lexer, const char *at) {
    for (; at != lexer->end; at = skip_line(lexer, at)) {
        at = skip_white_space(lexer, at);
        bool is_digraph = at[0] == '%' && at[1] == ':' && lexer->lexicon->has_digraphs;
        if (is_digraph || (*at == '#' && may_name_conditional(at + 1)))
            break;
    }
    return at;
}
