/* Bytes to preprocessing tokens (C17 6.4). */
#ifndef LRCC_LEXER_H
#define LRCC_LEXER_H

#include "diag/diag.h"

/* A digraph has the kind of the punctuator it stands for. */
#define PUNCTUATORS(X)                                                                             \
    X(LEFT_BRACKET, "[")                                                                           \
    X(RIGHT_BRACKET, "]") X(LEFT_PAREN, "(") X(RIGHT_PAREN, ")") X(LEFT_BRACE, "{")                \
        X(RIGHT_BRACE, "}") X(DOT, ".") X(ARROW, "->") X(INCREMENT, "++") X(DECREMENT, "--") X(    \
            AMPERSAND, "&") X(STAR, "*") X(PLUS, "+") X(MINUS, "-") X(TILDE, "~") X(BANG, "!")     \
            X(SLASH, "/") X(PERCENT, "%") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") X(LESS, "<")    \
                X(GREATER, ">") X(LESS_EQUAL, "<=") X(GREATER_EQUAL, ">=") X(EQUAL, "==")          \
                    X(NOT_EQUAL, "!=") X(CARET, "^") X(BAR, "|") X(AND, "&&") X(OR, "||")          \
                        X(QUESTION, "?") X(COLON, ":") X(COLON_COLON, "::") X(SEMICOLON, ";")      \
                            X(ELLIPSIS, "...") X(ASSIGN, "=") X(STAR_ASSIGN, "*=")                 \
                                X(SLASH_ASSIGN, "/=") X(PERCENT_ASSIGN, "%=") X(PLUS_ASSIGN, "+=") \
                                    X(MINUS_ASSIGN, "-=") X(SHIFT_LEFT_ASSIGN, "<<=")              \
                                        X(SHIFT_RIGHT_ASSIGN, ">>=") X(AMPERSAND_ASSIGN, "&=")     \
                                            X(CARET_ASSIGN, "^=") X(BAR_ASSIGN, "|=")              \
                                                X(COMMA, ",") X(HASH, "#") X(HASH_HASH, "##")

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NAME, /* identifiers and keywords alike, in UTF-8 */
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
#define X(identifier, spelling) TOKEN_##identifier,
    PUNCTUATORS(X)
#undef X
        TOKEN_KIND_COUNT
} TokenKind;

typedef struct Token {
    uint16_t kind;
    uint16_t flags;
    Location location;
    Name *spelling; /* of a name or a literal, with its prefix and quotes */
} Token;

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
    const char *suffix; /* of a floating constant: where its digits end. The checker reads both. */
    uint8_t long_count; /* 0, 1 for `l`, 2 for `ll` */
    bool is_floating, is_decimal, is_unsigned, is_imaginary, is_bit_precise;
} Number;

/* Reads a preprocessing number as a constant (C17 6.4.4), or reports why it is none. */
bool lexer_read_number(Diagnostics *diag, Location location, const Name *spelling, Number *number);

#endif
