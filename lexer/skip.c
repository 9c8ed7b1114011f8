/* Passes over text that makes no tokens: comments, and the groups that #if leaves out.
 *
 * That is most of the bytes in a typical translation unit. The C library's search functions look at
 * 16 or 32 bytes in a step, so these loops stop only at the few characters that matter.
 */
#include "private.h"

static char *skip_block_comment(const Lexer *lexer, char *slash) {
    for (char *at = slash + 3; at < lexer->end; at++) {
        at = memchr(at, '/', lexer->end - at);
        if (!at)
            break;
        if (at[-1] == '*')
            return at + 1;
    }
    if (lexer->start != NO_LOCATION)
        diag_report(lexer->lexicon->diag, lexer_location_of(lexer, slash),
                    DIAG_UNTERMINATED_COMMENT);
    return lexer->end - 1;
}

/* C89 has no line comments. So unless the dialect is GNU's, two slashes are two tokens wherever a
 * valid program could have them: before a `*`, in a directive, and in a group that is left out.
 */
static bool is_line_comment_in_c89(const Lexer *lexer, const char *slash, bool is_code) {
    Location location = lexer->start ? lexer_location_of(lexer, slash) : NO_LOCATION;
    Diagnostics *diag = lexer->lexicon->diag;
    if (diag_in_system_header(diag, location))
        return true;
    if (lexer->lexicon->is_before_c99 && (!is_code || slash[2] == '*'))
        return false;
    if (location && !lexer->lexicon->is_assembler)
        diag_report_extension(diag, location, C99, "'//' comments");
    return true;
}

char *skip_comment(const Lexer *lexer, char *slash, bool is_code) {
    if (slash[1] == '*')
        return skip_block_comment(lexer, slash);
    if (slash[1] != '/' ||
        (lexer->lexicon->language->year < 1999 && !is_line_comment_in_c89(lexer, slash, is_code)))
        return slash;
    return memchr(slash, '\n', lexer->end - slash);
}

char *skip_quoted(char *quote, bool *is_closed) {
    char *at = quote + 1;
    while (*at != *quote && *at != '\n')
        at += at[0] == '\\' && at[1] != '\n' ? 2 : 1;
    *is_closed = *at == *quote;
    return at + *is_closed;
}

/* C17 6.4.8, as each dialect has it. */
char *skip_number(const Lexicon *lexicon, char *at) {
    bool has_separators = lexicon->language->year >= 2023;
    for (char *next;; at = next) {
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

/* Passes one character, or the whole comment or literal that it starts. */
static char *skip_item(const Lexer *lexer, char *at) {
    bool is_closed;
    if (*at == '\'' && lexer->lexicon->language->year >= 2023 && at > lexer->text &&
        digit_value(at[-1]) < 16 && digit_value(at[1]) < 16 && at[2] != '\'')
        return at + 1; /* a digit separator */
    if (*at == '"' || *at == '\'') {
        char *end = skip_quoted(at, &is_closed);
        if (!is_closed && !lexer->lexicon->is_assembler)
            diag_report_extension(lexer->lexicon->diag, lexer_location_of(lexer, at), NO_EDITION,
                                  "an unclosed quote");
        return end;
    }
    char *end = *at == '/' ? skip_comment(lexer, at, false) : at;
    return end == at ? at + 1 : end;
}

char *skip_line(const Lexer *lexer, char *at) {
    for (;; at = skip_item(lexer, at)) {
        at += strcspn(at, "\n/\"'");
        if (*at == '\n')
            return at + 1;
    }
}

/* Whether only blanks lie between `at` and either the start of its line or `known_start`. */
static bool starts_line(const Lexer *lexer, const char *at, const char *known_start) {
    for (; at != known_start && at != lexer->text && at[-1] != '\n'; at--)
        if (at[-1] != ' ' && at[-1] != '\t' && at[-1] != '\f' && at[-1] != '\v')
            return false;
    return true;
}

char *skip_to_directive(const Lexer *lexer, char *at) {
    const char *known_start = NULL; /* the end of a comment that has nothing before it */
    for (;;) {
        at += strcspn(at, "#%/\"'");
        if (at == lexer->end)
            return at;
        bool is_hash =
            at[0] == '#' || (at[0] == '%' && at[1] == ':' && lexer->lexicon->has_digraphs);
        bool is_comment = at[0] == '/' && at[1] == '*';
        bool is_first = (is_hash || is_comment) && starts_line(lexer, at, known_start);
        if (is_first && is_hash)
            return at;
        at = skip_item(lexer, at);
        if (is_first)
            known_start = at;
    }
}
