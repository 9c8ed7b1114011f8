/* Bytes to preprocessing tokens (C17 6.4).
 *
 * The kinds of punctuator, such as TOKEN_PLUS, are in "punctuators.h", which the build makes from
 * the rules in c.l. Only files that name one include it, so that a new one rebuilds little.
 */
#ifndef LRCC_LEXER_H
#define LRCC_LEXER_H

#include "target/target.h"

typedef unsigned TokenKind;

enum {
    TOKEN_END,
    TOKEN_NAME, /* identifiers and keywords alike, in UTF-8 */
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    /* The punctuators come here. A digraph has the kind of the one that it stands for. */
    TOKEN_HASH = 100, /* From here on, the kinds never reach the parser. */
    TOKEN_HASH_HASH,
    TOKEN_STRAY,       /* a character that starts no token, or a quote that is not closed */
    TOKEN_HEADER_NAME, /* <stdio.h> or "own.h", after #include */
    TOKEN_DIRECTIVE,   /* a # that starts a line */
    TOKEN_MORE,        /* the end of a run of tokens, but not of the input */
    TOKEN_KIND_COUNT
};

typedef enum TokenFlag {
    AFTER_SPACE = 1,
    AT_LINE_START = 2,
    NEVER_EXPANDS = 4 /* a macro's name, met inside its own replacement (C17 6.10.3.4p2) */
} TokenFlag;

typedef struct Token {
    uint16_t kind;
    uint16_t flags;
    Location location;
    Name *spelling; /* as written: a literal has its prefix and quotes */
} Token;

/* Writes a token as two words. It is often read so at once, and narrower stores would stall that.
 */
static inline void token_write(Token *token, unsigned kind, unsigned flags, Location location,
                               Name *spelling) {
    uint64_t first_word = kind | flags << 16 | (uint64_t)location << 32;
    memcpy(token, &first_word, sizeof first_word);
    token->spelling = spelling;
}

/* ---- Scanning ---- */

/* What all the scanners of one translation unit share. */
typedef struct Lexicon {
    NameTable *names;
    Diagnostics *diag;
    const Language *language;
    bool is_assembler;  /* where `$` and a lone quote are tokens of their own */
    bool is_before_c99; /* and strictly so: no `//` comment, and no `p+` in a number */
    bool has_digraphs;  /* as all but strict C89 have */
    Name *spellings[TOKEN_KIND_COUNT]; /* of the punctuators; empty for the other kinds */
} Lexicon;

void lexer_init(Lexicon *lexicon, NameTable *names, Diagnostics *diag, const Language *language);

typedef struct Lexer Lexer;

/* Scans a file whose first byte is at `start`, and tells diag where each of its lines begins. */
Lexer *lexer_new(const Lexicon *lexicon, SourceFile *file, Location start);

/* Scans text as the rest of a directive, and records no lines: the text is in no file, or has been
 * passed before. It is laid out as in a SourceFile. `spare` is a lexer to use again, or NULL.
 */
Lexer *lexer_new_fragment(const Lexicon *lexicon, Lexer *spare, char *text, uint32_t length,
                          Location start);
void lexer_free(Lexer *lexer);

/* Scans a run of tokens and counts them: at least one, and at most `capacity`. A run stops after
 * TOKEN_DIRECTIVE, and after TOKEN_END, which ends a directive's line as well as the text.
 */
uint32_t lexer_scan(Lexer *lexer, Token *tokens, uint32_t capacity);

/* Scans one token, which may be a TOKEN_HEADER_NAME. */
Token lexer_scan_header_name(Lexer *lexer);

/* Where scanning will go on. */
Location lexer_location(const Lexer *lexer);

/* These two move on without making tokens: past the end of the current directive, if there is one,
 * and up to the next directive that may be a conditional, or the end of the text.
 */
void lexer_skip_directive(Lexer *lexer);
void lexer_skip_group(Lexer *lexer);

/* Reports a token that C has no use for. If it looks like one of C's, such as a typographic minus,
 * this changes it into that token and gives true.
 */
bool lexer_report_stray(const Lexicon *lexicon, Token *token);

/* ---- The values of literals ---- */

/* Decodes a character constant or string literal into code units of `unit_size` bytes (1 for
 * UTF-8, 2 for UTF-16, 4 for UTF-32), little-endian, with no terminator. Reports bad escapes.
 */
void lexer_decode_quoted(Diagnostics *diag, Location location, const Name *spelling, int unit_size,
                         Buffer *units);

typedef enum Encoding {
    ENCODING_PLAIN,
    ENCODING_UTF8,
    ENCODING_UTF16,
    ENCODING_UTF32,
    ENCODING_WIDE
} Encoding;

/* What the prefix of a character constant or string literal asks for. */
Encoding lexer_encoding(const Name *spelling);

/* The value of a character constant (C17 6.4.4.4), as #if and the type checker both need it. */
int64_t lexer_character_value(Diagnostics *diag, const Language *language, Location location,
                              const Name *spelling);

typedef struct Number {
    uint64_t value;     /* of an integer constant */
    bool is_large;      /* it has more than those 64 bits, as only a bit-precise one may */
    const char *suffix; /* of a floating constant: where its digits end. The checker reads both. */
    uint8_t long_count; /* 0, 1 for `l`, 2 for `ll` */
    bool is_floating, is_decimal, is_unsigned, is_imaginary, is_bit_precise;
} Number;

/* Reads a preprocessing number as a constant (C17 6.4.4), or reports why it is none. */
bool lexer_read_number(Diagnostics *diag, Location location, const Name *spelling, Number *number);

/* Puts all the bits of an integer constant into `count` zeroed words, the lowest first. Gives false
 * if they do not fit.
 */
bool lexer_read_words(const Name *spelling, const Number *number, uint64_t *words, uint32_t count);

/* For -pedantic: reports what ISO C lacks of a number that has been read. */
void lexer_report_extensions(Diagnostics *diag, const Language *language, Location location,
                             const Name *spelling, const Number *number);

#endif
