/* What the actions in c.l use. Only the code that Flex generates includes this. */
#ifndef LRCC_LEXER_ACTIONS_H
#define LRCC_LEXER_ACTIONS_H

#include "lexer/private.h"
#include "punctuators.h"

/* Gives the kind of the next token, whose text is then in yytext. */
#define YY_DECL \
    __attribute__((always_inline)) static inline TokenKind yylex(Lexer *lexer, yyscan_t yyscanner)

#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, internal_error("scanner: %s", message))

/* Flex ends yytext by writing a NUL into the source, and holds the byte that was there. This puts
 * it back early, for code that reads on: messages, for one, quote the whole line.
 */
#define RESTORE_TEXT (yytext[yyleng] = yyg->yy_hold_char)

/* Lets a function find the true end of the match, before or after the one that Flex found. */
#define MATCH(find_end) (RESTORE_TEXT, end_match_at(find_end(lexer, yytext), yyscanner))

static void end_match_at(const char *end, void *yyscanner);

#define IS_C89 (lexer->lexicon->is_before_c99)

#define DIGRAPH(kind, first_kind) \
    (lexer->lexicon->has_digraphs ? (kind) : (end_match_at(yytext + 1, yyscanner), (first_kind)))

/* In a dialect that lacks a literal's prefix, such as the u of u"text", that is a name. */
#define QUOTED(kind)                                                                     \
    (unknown_prefix(lexer, yytext)                                                       \
         ? (end_match_at(yytext + unknown_prefix(lexer, yytext), yyscanner), TOKEN_NAME) \
         : (kind))

/* The length of such a prefix, or 0. */
static inline size_t unknown_prefix(const Lexer *lexer, const char *literal) {
    if (literal[0] != 'u' && literal[0] != 'U')
        return 0;
    const Language *language = lexer->lexicon->language;
    size_t length = literal[1] == '8' ? 2 : 1;
    int first_year = length == 2 && literal[2] == '\'' ? 2023 : language->gnu ? 1999 : 2011;
    return language->year < first_year ? length : 0;
}

static inline void begin_line(Lexer *lexer, const char *start) {
    record_line(lexer, start);
    lexer->flags = AT_LINE_START | AFTER_SPACE;
}

/* For the few tokens that are not just what their rule matched. */
static inline bool make_special_token(Lexer *lexer, Token *token, TokenKind kind, const char *text,
                                      uint32_t length) {
    const Lexicon *lexicon = lexer->lexicon;
    unsigned flags = lexer->flags;
    Location location = location_of(lexer, text);
    if (kind == TOKEN_END) {
        token_write(token, kind, 0, location, lexicon->spellings[kind]);
        return false;
    }
    lexer->flags = 0;
    if (kind == TOKEN_HASH && flags & AT_LINE_START) {
        token_write(token, TOKEN_DIRECTIVE, flags, location, lexicon->spellings[kind]);
        return false;
    }
    if (kind == END_OF_FILE) {
        location = location_of(lexer, lexer->end) - (lexer->end > lexer->text);
        token_write(token, TOKEN_END, flags, location, lexicon->spellings[TOKEN_END]);
        return false;
    }
    if (kind == UNICODE_NAME)
        token_write(token, TOKEN_NAME, flags, location, unicode_spell_name(lexer, text, length));
    else
        token_write(token, kind, flags, location, name_intern_padded(lexicon->names, text, length));
    return true;
}

/* Writes the token that yylex has matched, and tells whether scanning may go on at once. It may not
 * at a directive, which the preprocessor must obey first, nor at the end of one.
 */
static inline bool make_token(Lexer *lexer, Token *token, TokenKind kind, const char *text,
                              uint32_t length) {
    if (UNLIKELY(kind == TOKEN_END || kind >= TOKEN_HASH))
        return make_special_token(lexer, token, kind, text, length);
    const Lexicon *lexicon = lexer->lexicon;
    token_write(token, kind, lexer->flags, location_of(lexer, text), lexicon->spellings[kind]);
    lexer->flags = 0;
    /* Only a punctuator's spelling is known ahead. A digraph keeps its own, for the # operator. */
    if (kind <= TOKEN_STRING || token->spelling->length != length)
        token->spelling = name_intern_padded(lexicon->names, text, length);
    return true;
}

#endif
