/* What the rules in c.l share with the C code that helps them. */
#ifndef LRCC_LEXER_PRIVATE_H
#define LRCC_LEXER_PRIVATE_H

#include "lexer/lexer.h"

struct Lexer {
    void *scanner; /* Flex's own state */
    int *line;     /* Flex's yylineno */
    const Lexicon *lexicon;
    char *text, *end;
    Location start;
    unsigned flags;       /* for the next token */
    SourceFile *file;     /* NULL for a fragment */
    uint32_t next_splice; /* of the file's */
    uint32_t joined_line; /* where the line that holds it starts */
};

/* What rules return besides the kinds of token. */
enum { END_OF_FILE = TOKEN_KIND_COUNT, UNICODE_NAME, UNICODE_SPACE };

static inline Location location_of(const Lexer *lexer, const char *at) {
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

/* ---- c.l ---- */

void scanner_start(Lexer *lexer, bool in_directive);
void scanner_free(Lexer *lexer);

/* ---- lexer.c ---- */

/* Counts the lines that backslashes have joined to the one which has just begun. */
void lexer_count_splices(Lexer *lexer);

/* Tells diag that line number yylineno starts here. Every position comes from these calls. */
static inline void record_line(Lexer *lexer, const char *start) {
    if (!lexer->file)
        return;
    uint32_t offset = start - lexer->text;
    diag_note_line(lexer->lexicon->diag, lexer->file, *lexer->line, offset);
    if (UNLIKELY(offset == lexer->joined_line))
        lexer_count_splices(lexer);
}

/* ---- skip.c: each takes the first byte of something and gives the byte after it ---- */

const char *skip_block_comment(Lexer *lexer, const char *slash);
const char *skip_number(const Lexer *lexer, const char *at);
const char *skip_line(Lexer *lexer, const char *at);

/* These two end before the newline, at the latest. */
const char *skip_line_comment(const Lexer *lexer, const char *slash);
const char *skip_literal(const Lexer *lexer, const char *at);

/* From the start of a line. */
const char *skip_to_conditional(Lexer *lexer, const char *at);

/* For two slashes. `is_code` is false in a directive, and in a group that #if leaves out. */
bool skip_is_line_comment(const Lexer *lexer, const char *slash, bool is_code);

/* Of what skip_literal has passed: TOKEN_STRAY if its quote is not closed. */
TokenKind skip_literal_kind(const char *text, size_t length);

/* ---- unicode.c ---- */

enum { BAD_CODE_POINT = 0x7fffffff };

/* These two move `*cursor` past what they read, and at least one byte. */
uint32_t unicode_read_utf8(const char **cursor);
uint32_t unicode_read_universal_name(const char **cursor);
void unicode_write_utf8(Buffer *out, uint32_t code_point);

/* The end of the character at `at`, if that may go on a name. Or else `at`. */
const char *unicode_skip_name_part(const Lexicon *lexicon, const char *at);

/* A name that is not all ASCII, or else a space or a stray character. */
const char *unicode_skip_token(const Lexer *lexer, const char *first);

/* Which of the three that is: UNICODE_NAME, UNICODE_SPACE or TOKEN_STRAY. */
TokenKind unicode_token_kind(const Lexer *lexer, const char *text);

/* Spells such a name in UTF-8, however it was written. */
Name *unicode_spell_name(const Lexer *lexer, const char *text, size_t length);

#endif
