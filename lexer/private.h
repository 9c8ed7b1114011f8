/* What the rules in c.l share with the C code that helps them. */
#ifndef LRCC_LEXER_PRIVATE_H
#define LRCC_LEXER_PRIVATE_H

#include "lexer/lexer.h"

struct Lexer {
    void *scanner; /* Flex's own state */
    const Lexicon *lexicon;
    char *text, *end;
    Location start;
    uint16_t flags; /* for the next token */
    bool in_directive;
};

static inline Location lexer_location_of(const Lexer *lexer, const char *at) {
    return lexer->start + (Location)(at - lexer->text);
}

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* The value of a digit in any base up to 36, or 36 for another character. */
static inline unsigned digit_value(char character) {
    unsigned letter = (unsigned)(character | 0x20) - 'a';
    return is_digit(character) ? (unsigned)character - '0' : letter < 26 ? letter + 10 : 36;
}

static inline bool is_name_character(char character) {
    return digit_value(character) < 36 || character == '_';
}

/* ---- skip.c: each takes the first byte of something and gives the byte after it ---- */

/* A line comment ends before its newline. Gives `slash` itself if it starts no comment.
 * `is_code` is false in a directive, and in a group that #if leaves out.
 */
char *skip_comment(const Lexer *lexer, char *slash, bool is_code);

/* A quote that is not closed ends before the newline. */
char *skip_quoted(char *quote, bool *is_closed);
char *skip_number(const Lexicon *lexicon, char *at);
char *skip_line(const Lexer *lexer, char *at);
char *skip_to_directive(const Lexer *lexer, char *at);

/* ---- unicode.c ---- */

enum { BAD_CODE_POINT = 0x7fffffff };

/* These two move `*cursor` past what they read, and at least one byte. */
uint32_t unicode_read_utf8(const char **cursor);
uint32_t unicode_read_universal_name(const char **cursor);
void unicode_write_utf8(Buffer *out, uint32_t code_point);

/* The end of the character at `at`, if that may go on a name. Or else `at`. */
char *unicode_skip_name_part(const Lexicon *lexicon, char *at);

/* Scans a name that is not all ASCII, or else a stray character, and gives its end. `*kind` is
 * TOKEN_END for a character that is only a space.
 */
char *unicode_scan(const Lexer *lexer, char *first, TokenKind *kind, Name **spelling);

#endif
