/* The contents of character constants and string literals (C17 6.4.4.4, 6.4.5).
 *
 * A character, written directly or as \u00e9, is encoded in as many code units as it needs. An
 * octal or hexadecimal escape is always one unit, whatever its value.
 */
#include "private.h"

typedef struct Decoder {
    Diagnostics *diag;
    Location location;
    const char *at;
    int unit_size;
    Buffer *units;
} Decoder;

Encoding lexer_encoding(const Name *spelling) {
    switch (spelling->text[0]) {
    case 'u': return spelling->text[1] == '8' ? ENCODING_UTF8 : ENCODING_UTF16;
    case 'U': return ENCODING_UTF32;
    case 'L': return ENCODING_WIDE;
    default: return ENCODING_PLAIN;
    }
}

static void put_unit(Decoder *decoder, uint32_t unit) {
    for (int i = 0; i < decoder->unit_size; i++)
        buffer_char(decoder->units, (char)(unit >> 8 * i));
}

static void put_character(Decoder *decoder, uint32_t code_point) {
    if (decoder->unit_size == 1) {
        unicode_write_utf8(decoder->units, code_point);
    } else if (decoder->unit_size == 2 && code_point > 0xffff) {
        put_unit(decoder, 0xd800 | (code_point - 0x10000) >> 10);
        put_unit(decoder, 0xdc00 | (code_point & 0x3ff));
    } else {
        put_unit(decoder, code_point);
    }
}

static void decode_digits(Decoder *decoder, unsigned base, size_t most) {
    uint64_t value = 0;
    bool overflows = false;
    for (; most && digit_value(*decoder->at) < base; most--) {
        value = value * base + digit_value(*decoder->at++);
        overflows |= value >> 8 * decoder->unit_size != 0;
    }
    if (overflows)
        diag_report(decoder->diag, decoder->location, DIAG_ESCAPE_OUT_OF_RANGE);
    put_unit(decoder, (uint32_t)value);
}

static void decode_universal_name(Decoder *decoder) {
    const char *first = decoder->at;
    uint32_t code_point = unicode_read_universal_name(&decoder->at);
    if (code_point == BAD_CODE_POINT) {
        diag_report(decoder->diag, decoder->location, DIAG_BAD_UNIVERSAL_NAME,
                    (int)(decoder->at - first), first);
        code_point = '?';
    }
    put_character(decoder, code_point);
}

static void decode_escape(Decoder *decoder) {
    static const char letters[] = "abfnrtveE'\"?\\";
    static const char values[] = "\a\b\f\n\r\t\v\033\033'\"?\\";
    char letter = decoder->at[1];
    if (letter == 'u' || letter == 'U') {
        decode_universal_name(decoder);
        return;
    }
    decoder->at++;
    const char *simple = memchr(letters, letter, sizeof letters - 1);
    if (simple) {
        if (letter == 'e' || letter == 'E')
            diag_report_extension(decoder->diag, decoder->location, NO_EDITION, "the escape '\\e'");
        put_unit(decoder, values[simple - letters]);
        decoder->at++;
    } else if (digit_value(letter) < 8) {
        decode_digits(decoder, 8, 3);
    } else if (letter == 'x') {
        if (digit_value(*++decoder->at) >= 16)
            diag_report(decoder->diag, decoder->location, DIAG_EMPTY_HEX_ESCAPE);
        decode_digits(decoder, 16, SIZE_MAX);
    } else {
        diag_report(decoder->diag, decoder->location, DIAG_UNKNOWN_ESCAPE, letter);
    }
}

/* A narrow literal keeps its bytes, even if they are not UTF-8. */
static void decode_plain(Decoder *decoder, const char *end) {
    if (decoder->unit_size == 1) {
        buffer_append(decoder->units, decoder->at, end - decoder->at);
        decoder->at = end;
    }
    while (decoder->at < end) {
        uint32_t code_point = unicode_read_utf8(&decoder->at);
        if (code_point == BAD_CODE_POINT) {
            diag_report(decoder->diag, decoder->location, DIAG_BAD_UTF8);
            code_point = '?';
            decoder->at = end;
        }
        put_character(decoder, code_point);
    }
}

void lexer_decode_quoted(Diagnostics *diag, Location location, const Name *spelling, int unit_size,
                         Buffer *units) {
    const char *end = spelling->text + spelling->length - 1;
    const char *quote = spelling->text;
    while (*quote != *end)
        quote++;
    Decoder decoder = {diag, location, quote + 1, unit_size, units};
    while (decoder.at < end) {
        const char *escape = memchr(decoder.at, '\\', end - decoder.at);
        decode_plain(&decoder, escape ? escape : end);
        if (escape)
            decode_escape(&decoder);
    }
}

/* As in gcc, 'ab' has its first character in the higher byte. */
static int64_t plain_value(const Language *language, const Buffer *bytes) {
    uint32_t value = 0;
    for (size_t i = 0; i < bytes->length; i++)
        value = value << 8 | (unsigned char)bytes->bytes[i];
    return bytes->length == 1 && !language->unsigned_char ? (int8_t)value : (int32_t)value;
}

int64_t lexer_character_value(Diagnostics *diag, const Language *language, Location location,
                              const Name *spelling) {
    if (spelling->length == 3 && spelling->text[0] == '\'' && !(spelling->text[1] & 0x80))
        return spelling->text[1];
    Encoding encoding = lexer_encoding(spelling);
    if (encoding == ENCODING_WIDE && language->short_wchar)
        encoding = ENCODING_UTF16;
    int unit_size = encoding <= ENCODING_UTF8 ? 1 : encoding == ENCODING_UTF16 ? 2 : 4;
    Buffer units = {0};
    lexer_decode_quoted(diag, location, spelling, unit_size, &units);
    size_t count = units.length / unit_size;
    if (count == 0)
        diag_report(diag, location, DIAG_EMPTY_CHARACTER);
    else if (count > (encoding == ENCODING_PLAIN ? 4 : 1))
        diag_report(diag, location, DIAG_CHARACTER_TOO_LONG);
    else if (count > 1)
        diag_report(diag, location, DIAG_MULTICHARACTER);
    int64_t value = 0;
    if (encoding == ENCODING_PLAIN)
        value = plain_value(language, &units);
    else if (count)
        memcpy(&value, units.bytes + units.length - unit_size, unit_size);
    buffer_free(&units);
    return encoding == ENCODING_WIDE && !language->target->has_unsigned_wchar ? (int32_t)value
                                                                              : value;
}
