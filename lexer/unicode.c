/* Characters beyond ASCII: which may be part of a name, and what to say about the others. */
#include "private.h"

#include "punctuators.h"

enum { LAST_CODE_POINT = 0x10ffff };

typedef struct Range {
    uint16_t first, last;
} Range;

/* C17 annex D, within the first plane. */
static const Range name_ranges[] = {
    {0x00a8, 0x00a8}, {0x00aa, 0x00aa}, {0x00ad, 0x00ad}, {0x00af, 0x00af}, {0x00b2, 0x00b5},
    {0x00b7, 0x00ba}, {0x00bc, 0x00be}, {0x00c0, 0x00d6}, {0x00d8, 0x00f6}, {0x00f8, 0x167f},
    {0x1681, 0x180d}, {0x180f, 0x1fff}, {0x200b, 0x200d}, {0x202a, 0x202e}, {0x203f, 0x2040},
    {0x2054, 0x2054}, {0x2060, 0x218f}, {0x2460, 0x24ff}, {0x2776, 0x2793}, {0x2c00, 0x2dff},
    {0x2e80, 0x2fff}, {0x3004, 0x3007}, {0x3021, 0x302f}, {0x3031, 0xd7ff}, {0xf900, 0xfd3d},
    {0xfd40, 0xfdcf}, {0xfdf0, 0xfe44}, {0xfe47, 0xfffd}};
static const Range combining_ranges[] = {
    {0x0300, 0x036f}, {0x1dc0, 0x1dff}, {0x20d0, 0x20ff}, {0xfe20, 0xfe2f}};

/* Text copied from a web page has these where spaces were meant. */
static const Range space_ranges[] = {{0x0085, 0x0085}, {0x00a0, 0x00a0}, {0x1680, 0x1680},
                                     {0x2000, 0x200a}, {0x2028, 0x2029}, {0x202f, 0x202f},
                                     {0x205f, 0x205f}, {0x3000, 0x3000}};

static bool is_in(uint32_t code_point, const Range *ranges, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (code_point >= ranges[i].first && code_point <= ranges[i].last)
            return true;
    return false;
}

static bool is_scalar_value(uint32_t code_point) {
    return code_point <= LAST_CODE_POINT && (code_point < 0xd800 || code_point > 0xdfff);
}

uint32_t unicode_read_utf8(const char **cursor) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*cursor)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return BAD_CODE_POINT;
    int extra = bytes[0] < 0xe0 ? 1 : bytes[0] < 0xf0 ? 2 : 3;
    uint32_t code_point = bytes[0] & (0x3f >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return BAD_CODE_POINT;
        code_point = code_point << 6 | (bytes[i] & 0x3f);
    }
    if (code_point < smallest[extra] || !is_scalar_value(code_point))
        return BAD_CODE_POINT;
    *cursor += extra;
    return code_point;
}

void unicode_write_utf8(Buffer *out, uint32_t code_point) {
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    int extra = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_char(out, (char)(leads[extra] | code_point >> 6 * extra));
    while (extra--)
        buffer_char(out, (char)(0x80 | (code_point >> 6 * extra & 0x3f)));
}

/* C17 6.4.3: a backslash, then `u` and four hex digits or `U` and eight. */
uint32_t unicode_read_universal_name(const char **cursor) {
    char letter = *++*cursor;
    if (letter != 'u' && letter != 'U')
        return BAD_CODE_POINT;
    uint32_t code_point = 0;
    ++*cursor;
    for (int left = letter == 'u' ? 4 : 8; left; left--, ++*cursor) {
        if (digit_value(**cursor) >= 16)
            return BAD_CODE_POINT;
        code_point = code_point << 4 | digit_value(**cursor);
    }
    bool is_basic =
        code_point < 0xa0 && code_point != '$' && code_point != '@' && code_point != '`';
    return is_basic || !is_scalar_value(code_point) ? BAD_CODE_POINT : code_point;
}

static bool is_name_part(const Lexicon *lexicon, uint32_t code_point, bool is_first) {
    if (code_point < 0x80)
        return code_point == '$' ? !lexicon->is_assembler : is_name_character((char)code_point);
    if (code_point > 0xffff)
        return code_point < 0xf0000 && (code_point & 0xffff) <= 0xfffd;
    if (is_first && is_in(code_point, combining_ranges, COUNT_OF(combining_ranges)))
        return false;
    return is_in(code_point, name_ranges, COUNT_OF(name_ranges));
}

/* The ASCII character that a word processor may have replaced by this one, or 0. */
static char look_alike(uint32_t code_point) {
    if (code_point == 0x2018 || code_point == 0x2019)
        return '\'';
    if (code_point == 0x201c || code_point == 0x201d)
        return '"';
    if (code_point == 0x2212 || (code_point >= 0x2010 && code_point <= 0x2015))
        return '-';
    return code_point == 0x00d7 || code_point == 0x2217 ? '*' : '\0';
}

/* Text in curly quotes is one mistake, so it makes one token. */
static const char *skip_curly_quoted(const char *after_quote, char quote) {
    for (const char *at = after_quote; *at != '\n';) {
        uint32_t code_point = unicode_read_utf8(&at);
        if (code_point == (uint32_t)quote || look_alike(code_point) == quote)
            return at;
    }
    return after_quote;
}

static const char *skip_other(const Lexer *lexer, const char *at) {
    char meant = look_alike(unicode_read_utf8(&at));
    bool is_quote = (meant == '"' || meant == '\'') && !lexer->lexicon->is_assembler;
    return is_quote ? skip_curly_quoted(at, meant) : at;
}

static uint32_t read_character(const char **cursor) {
    return **cursor == '\\' ? unicode_read_universal_name(cursor) : unicode_read_utf8(cursor);
}

const char *unicode_skip_name_part(const Lexicon *lexicon, const char *at) {
    const char *end = at;
    return is_name_part(lexicon, read_character(&end), false) ? end : at;
}

static bool starts_name(const Lexer *lexer, const char *at) {
    return is_name_part(lexer->lexicon, read_character(&at), true);
}

const char *unicode_skip_token(const Lexer *lexer, const char *first) {
    if (!starts_name(lexer, first))
        return skip_other(lexer, first);
    if (lexer->start)
        diag_report_extension(lexer->lexicon->diag, location_of(lexer, first), C99,
                              "this character in a name");
    const char *end = first;
    for (const char *next; (next = unicode_skip_name_part(lexer->lexicon, end)) != end;)
        end = next;
    return end;
}

TokenKind unicode_token_kind(const Lexer *lexer, const char *text) {
    if (starts_name(lexer, text))
        return UNICODE_NAME;
    if (is_in(unicode_read_utf8(&text), space_ranges, COUNT_OF(space_ranges)))
        return UNICODE_SPACE;
    return TOKEN_STRAY;
}

Name *unicode_spell_name(const Lexer *lexer, const char *text, size_t length) {
    Buffer utf8 = {0};
    for (const char *at = text; at < text + length;)
        unicode_write_utf8(&utf8, read_character(&at));
    Name *name = name_intern(lexer->lexicon->names, utf8.bytes, utf8.length);
    buffer_free(&utf8);
    return name;
}

/* Stands in for a mistyped token, so that the parser finds no second fault. */
static bool replace(const Lexicon *lexicon, Token *token, char meant) {
    const char *text = meant == '"' ? "\"\"" : meant == '\'' ? "' '" : meant == '-' ? "-" : "*";
    token->spelling = name_intern_string(lexicon->names, text);
    token->kind = meant == '"'    ? TOKEN_STRING
                  : meant == '\'' ? TOKEN_CHARACTER
                  : meant == '-'  ? TOKEN_MINUS
                                  : TOKEN_STAR;
    return true;
}

bool lexer_report_stray(const Lexicon *lexicon, Token *token) {
    Diagnostics *diag = lexicon->diag;
    const char *text = token->spelling->text;
    const char *end = text;
    uint32_t code_point = unicode_read_utf8(&end);
    int length = (int)(end - text);
    char meant = look_alike(code_point);
    if (meant) {
        diag_report(diag, token->location, DIAG_LOOK_ALIKE, length, text, code_point, meant);
        return replace(lexicon, token, meant);
    }
    const char *quote = strpbrk(text, "'\"");
    if (quote) {
        diag_report(diag, token->location, DIAG_UNTERMINATED_QUOTE, *quote);
        return replace(lexicon, token, *quote);
    }
    if (code_point == BAD_CODE_POINT || code_point < ' ' || code_point == 0x7f)
        diag_report(diag, token->location, DIAG_STRAY_BYTE, (unsigned char)text[0]);
    else if (code_point >= 0x80)
        diag_report(diag, token->location, DIAG_STRAY_UNICODE, length, text, code_point);
    else
        diag_report(diag, token->location, DIAG_STRAY_CHARACTER, text);
    return false;
}
