/* Floating-point numbers as text. A decimal one is a ratio of two integers, so one division gives
 * its correctly rounded value.
 */
#include "target/floating/exact.h"

#include <ctype.h>

enum {
    /* No number half way between two of any format has more digits. Of any further ones, it only
     * matters whether all are zeros.
     */
    MOST_DIGITS = 12000,
    BEYOND_EVERY_FORMAT = 5000 /* as a power of ten */
};

/* value * base^scale */
typedef struct Digits {
    Natural value;
    int64_t count, scale;
} Digits;

static Natural power_of_ten(Arena *arena, int64_t exponent) {
    if (!exponent)
        return natural_from(arena, 1);
    Natural root = power_of_ten(arena, exponent / 2);
    Natural square = natural_multiply(arena, root, root);
    return exponent % 2 ? natural_multiply(arena, square, natural_from(arena, 10)) : square;
}

static Real times_power_of_ten(Arena *arena, Real a, int64_t exponent) {
    Real power = {.significand = power_of_ten(arena, llabs(exponent))};
    return exponent < 0 ? real_divide(arena, a, power, ENOUGH_PRECISION)
                        : real_multiply(arena, a, power);
}

static Natural appended(Arena *arena, Natural value, uint64_t weight, uint64_t digits) {
    return natural_add(arena, natural_multiply(arena, value, natural_from(arena, weight)),
                       natural_from(arena, digits));
}

/* Digits are gathered in a word, and join the value when that is full. */
static Digits read_digits(Arena *arena, const char **text, unsigned base) {
    Digits digits = {0};
    uint64_t word = 0, weight = 1;
    bool is_fraction = false, has_more = false;
    for (; **text == '.' || (base == 16 ? isxdigit(**text) : isdigit(**text)); ++*text) {
        unsigned digit = isdigit(**text) ? **text - '0' : tolower(**text) - 'a' + 10;
        if (**text == '.') {
            is_fraction = true;
        } else if (digits.count == MOST_DIGITS) {
            has_more |= digit != 0;
            digits.scale += !is_fraction;
        } else {
            word = word * base + digit;
            weight *= base;
            digits.count += digits.count || digit;
            digits.scale -= is_fraction;
        }
        if (weight > UINT64_MAX / base / base) {
            digits.value = appended(arena, digits.value, weight, word);
            word = 0;
            weight = 1;
        }
    }
    digits.value = appended(arena, digits.value, weight * base, word * base + has_more);
    digits.count++;
    digits.scale--;
    return digits;
}

static int64_t clamped(int64_t value, int64_t limit) {
    return MAX(MIN(value, limit), -limit);
}

FloatBits float_read(const FloatFormat *format, const char *text) {
    if (float_is_native(format))
        return float_from_native(format, format == &float_formats[FLOAT_BINARY32]
                                             ? strtof(text, NULL)
                                             : strtod(text, NULL));
    Arena arena = {0};
    bool is_hexadecimal = text[0] == '0' && tolower(text[1]) == 'x';
    text += is_hexadecimal ? 2 : 0;
    Digits digits = read_digits(&arena, &text, is_hexadecimal ? 16 : 10);
    int64_t exponent = *text ? clamped(strtoll(text + 1, NULL, 10), INT64_MAX / 4) : 0;
    Real value = {.significand = digits.value};
    if (is_hexadecimal)
        return real_finish(&arena, format, real_scale(value, 4 * digits.scale + exponent));
    int64_t order = clamped(digits.count + digits.scale + exponent, BEYOND_EVERY_FORMAT);
    return real_finish(&arena, format, times_power_of_ten(&arena, value, order - digits.count));
}

/* Gives so many leading digits, rounded, and the power of ten that the first stands for. */
static uint64_t leading_digits(Arena *arena, Real a, int count, int *exponent) {
    unsigned __int128 limit = natural_low_bits(power_of_ten(arena, count));
    /* This starts a little too low: the logarithm of 2 is 0.30103. */
    for (*exponent = (int)(real_order(a) * 30103 / 100000) - 2;; ++*exponent) {
        Real scaled = times_power_of_ten(arena, a, count - 1 - *exponent);
        unsigned __int128 digits =
            natural_low_bits(real_round(arena, scaled, 0, ROUND_TO_NEAREST).significand);
        if (digits < limit)
            return (uint64_t)digits;
    }
}

/* A double holds 15 digits, so printf can lay them out. A large exponent is kept from it. */
void float_print(Buffer *out, const FloatFormat *format, FloatBits x, int digits) {
    buffer_string(out, float_is_negative(format, x) ? "-" : "");
    if (!float_is_finite(format, x) || float_is_zero(format, x)) {
        buffer_string(out, float_is_nan(format, x)    ? "nan"
                           : float_is_zero(format, x) ? "0"
                                                      : "inf");
        return;
    }
    Arena arena = {0};
    int exponent;
    uint64_t leading = leading_digits(&arena, real_decode(&arena, format, x), digits, &exponent);
    bool is_large = abs(exponent) >= 100;
    const char *text =
        arena_printf(&arena, "%jue%d", leading, (is_large ? 0 : exponent) - digits + 1);
    buffer_printf(out, is_large ? "%.*ge%+d" : "%.*g", digits, strtod(text, NULL), exponent);
    arena_free(&arena);
}
