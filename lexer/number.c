/* Reads a preprocessing number as an integer or a floating constant (C17 6.4.4.1, 6.4.4.2). */
#include "private.h"

typedef struct NumberReader {
    Diagnostics *diag;
    Location location;
    unsigned base;
    const char *digits; /* after any prefix */
    const char *at;
} NumberReader;

/* Passes digits and the separators between them, and tells whether there were any. */
static bool skip_digits(NumberReader *reader, unsigned base) {
    const char *first = reader->at;
    while (digit_value(*reader->at) < base) {
        reader->at++;
        if (reader->at[0] == '\'' && digit_value(reader->at[1]) < base)
            reader->at++;
    }
    return reader->at != first;
}

static bool is_letter(char character, char lower_case) {
    return (character | 0x20) == lower_case;
}

static bool malformed(const NumberReader *reader, const char *fault) {
    diag_report(reader->diag, reader->location, DIAG_MALFORMED_FLOATING, fault);
    return false;
}

static bool read_floating(NumberReader *reader, Number *number) {
    bool is_hexadecimal = reader->base == 16;
    bool has_digits = reader->at != reader->digits;
    if (reader->base == 2)
        return malformed(reader, "cannot be binary");
    if (*reader->at == '.') {
        reader->at++;
        has_digits |= skip_digits(reader, is_hexadecimal ? 16 : 10);
    }
    if (!has_digits)
        return malformed(reader, "has no digits");
    if (is_letter(*reader->at, is_hexadecimal ? 'p' : 'e')) {
        reader->at += reader->at[1] == '+' || reader->at[1] == '-' ? 2 : 1;
        if (!skip_digits(reader, 10))
            return malformed(reader, "has no digits in its exponent");
    } else if (is_hexadecimal) {
        return malformed(reader, "in hexadecimal needs an exponent");
    }
    *number = (Number){.suffix = reader->at,
                       .is_floating = true,
                       .is_decimal = !is_hexadecimal,
                       .is_imaginary = strpbrk(reader->at, "iIjJ") != NULL};
    return true;
}

static bool read_integer_value(const NumberReader *reader, Number *number) {
    for (const char *digit = reader->digits; digit < reader->at; digit++) {
        if (*digit == '\'')
            continue;
        unsigned value = digit_value(*digit);
        if (value >= reader->base) {
            diag_report(reader->diag, reader->location, DIAG_BAD_DIGIT, *digit,
                        reader->base == 8 ? "octal" : "binary");
            return false;
        }
        unsigned __int128 low = (unsigned __int128)number->value * reader->base + value;
        number->is_large |= low > UINT64_MAX;
        if (UNLIKELY(number->is_large) && !number->is_bit_precise) {
            diag_report(reader->diag, reader->location, DIAG_INTEGER_PAST_64_BITS);
            return false;
        }
        number->value = (uint64_t)low;
    }
    return true;
}

static bool read_integer_suffix(const NumberReader *reader, Number *number) {
    for (const char *at = reader->at; *at; at++) {
        bool has_size = number->long_count || number->is_bit_precise;
        if (is_letter(*at, 'u') && !number->is_unsigned) {
            number->is_unsigned = true;
        } else if (is_letter(*at, 'l') && !has_size) {
            number->long_count = at[1] == at[0] ? 2 : 1;
            at += number->long_count - 1;
        } else if ((strncmp(at, "wb", 2) == 0 || strncmp(at, "WB", 2) == 0) && !has_size) {
            number->is_bit_precise = true;
            at++;
        } else if ((is_letter(*at, 'i') || is_letter(*at, 'j')) && !number->is_imaginary) {
            number->is_imaginary = true;
        } else {
            diag_report(reader->diag, reader->location, DIAG_BAD_INTEGER_SUFFIX, reader->at);
            return false;
        }
    }
    return true;
}

static unsigned base_of(const char *text) {
    if (text[0] != '0')
        return 10;
    if (is_letter(text[1], 'x') && (digit_value(text[2]) < 16 || text[2] == '.'))
        return 16;
    return is_letter(text[1], 'b') && is_digit(text[2]) ? 2 : 8;
}

static const char *after_prefix(const Name *spelling, unsigned base) {
    return spelling->text + (base == 16 || base == 2 ? 2 : 0);
}

bool lexer_read_words(const Name *spelling, const Number *number, uint64_t *words, uint32_t count) {
    unsigned base = base_of(spelling->text);
    for (const char *digit = after_prefix(spelling, base); digit < number->suffix; digit++) {
        if (*digit == '\'')
            continue;
        unsigned __int128 carry = digit_value(*digit);
        for (uint32_t i = 0; i < count; i++) {
            carry += (unsigned __int128)words[i] * base;
            words[i] = (uint64_t)carry;
            carry >>= 64;
        }
        if (carry)
            return false;
    }
    return true;
}

/* Most constants are a few decimal digits and nothing else. */
static bool read_short_decimal(const Name *spelling, Number *number) {
    enum { LONGEST_SAFE = 18 };
    const char *at = spelling->text;
    if (spelling->length > LONGEST_SAFE || (*at == '0' && at[1]))
        return false;
    uint64_t value = 0;
    for (; is_digit(*at); at++)
        value = value * 10 + (*at - '0');
    *number = (Number){.value = value, .suffix = at, .is_decimal = value != 0}; /* 0 is octal */
    return !*at;
}

bool lexer_read_number(Diagnostics *diag, Location location, const Name *spelling, Number *number) {
    if (read_short_decimal(spelling, number))
        return true;
    unsigned base = base_of(spelling->text);
    const char *digits = after_prefix(spelling, base);
    NumberReader reader = {diag, location, base, digits, digits};
    skip_digits(&reader, MAX(base, 10));
    *number = (Number){.suffix = reader.at, .is_decimal = base == 10};
    if (*reader.at == '.' || is_letter(*reader.at, base == 16 ? 'p' : 'e'))
        return read_floating(&reader, number);
    return read_integer_suffix(&reader, number) && read_integer_value(&reader, number);
}

void lexer_report_extensions(Diagnostics *diag, const Language *language, Location location,
                             const Name *spelling, const Number *number) {
    unsigned base = base_of(spelling->text);
    const char *suffix = number->suffix;
    if (number->is_imaginary)
        diag_report_extension(diag, location, NO_EDITION, "imaginary constants");
    else if (number->is_floating && *suffix && (suffix[1] || !strchr("fFlL", *suffix)))
        diag_report_extension(diag, location, NO_EDITION, "this suffix");
    if (number->is_floating && base == 16 && !language->gnu)
        diag_report_extension(diag, location, C99, "hexadecimal floating constants");
    if (number->is_decimal && !number->is_unsigned && !number->is_bit_precise &&
        number->value > INT64_MAX && language->year >= 1999)
        diag_report_extension(diag, location, NO_EDITION,
                              "a decimal constant that no signed type holds");
    if (base == 2)
        diag_report_extension(diag, location, C23, "binary constants");
    if (number->is_bit_precise)
        diag_report_extension(diag, location, C23, "bit-precise constants");
    if (number->long_count == 2)
        diag_report_feature(diag, location, C99, DIAG_LONG_LONG, "'long long' constants");
}
