/* The formats, and the way between their bits and the numbers that those stand for. */
#include "target/floating/exact.h"

const FloatFormat float_formats[FLOAT_FORMAT_COUNT] = {[FLOAT_BINARY32] = {24, 8, false, "sf"},
                                                       [FLOAT_BINARY64] = {53, 11, false, "df"},
                                                       [FLOAT_EXTENDED] = {64, 15, true, "xf"},
                                                       [FLOAT_BINARY128] = {113, 15, false, "tf"},
                                                       [FLOAT_BINARY16] = {11, 5, false, "hf"}};

static FloatBits leading_bit(const FloatFormat *format) {
    return (FloatBits)1 << (format->precision - 1);
}

/* Of the last bit of a subnormal number, and of a normal one whose biased exponent is 1. */
static int64_t least_exponent(const FloatFormat *format) {
    int64_t bias = (1 << (format->exponent_width - 1)) - 1;
    return 1 - bias - (format->precision - 1);
}

/* The bit below the leading one is set in a quiet NaN. A signaling one needs some other bit. */
FloatBits float_nan(const FloatFormat *format, FloatBits payload, bool is_signaling) {
    FloatBits quiet = leading_bit(format) >> 1;
    payload &= quiet - 1;
    return float_infinity(format) | payload | (!is_signaling ? quiet : payload ? 0 : quiet >> 1);
}

Real real_decode(Arena *arena, const FloatFormat *format, FloatBits x) {
    bool is_negative = float_is_negative(format, x);
    if (float_is_infinite(format, x))
        return (Real){natural_from(arena, 1), INFINITE_EXPONENT, is_negative};
    int64_t biased = (int64_t)(float_magnitude(format, x) >> float_exponent_position(format));
    FloatBits significand = (x & (leading_bit(format) - 1)) | (biased ? leading_bit(format) : 0);
    return (Real){natural_from(arena, significand), least_exponent(format) + MAX(biased - 1, 0),
                  is_negative};
}

FloatBits real_encode(Arena *arena, const FloatFormat *format, Real a) {
    FloatBits sign = a.is_negative ? float_sign_mask(format) : 0;
    int64_t exponent = MAX(real_order(a) - format->precision, least_exponent(format));
    FloatBits significand =
        natural_low_bits(real_round(arena, a, exponent, ROUND_TO_NEAREST).significand);
    if (significand >> format->precision) { /* rounding has carried into a new bit */
        significand >>= 1;
        exponent++;
    }
    if (significand < leading_bit(format))
        return sign | significand;
    int64_t biased = exponent - least_exponent(format) + 1;
    if (biased >= (1 << format->exponent_width) - 1)
        return sign | float_infinity(format);
    if (!format->stores_leading_bit)
        significand -= leading_bit(format);
    return sign | (FloatBits)biased << float_exponent_position(format) | significand;
}

FloatBits real_finish(Arena *arena, const FloatFormat *format, Real a) {
    FloatBits result = real_encode(arena, format, a);
    arena_free(arena);
    return result;
}

/* ---- The host's float and double ---- */

typedef union Narrow {
    uint32_t bits;
    float value;
} Narrow;

typedef union Wide {
    uint64_t bits;
    double value;
} Wide;

double float_to_native(const FloatFormat *format, FloatBits x) {
    return format == &float_formats[FLOAT_BINARY32] ? (Narrow){(uint32_t)x}.value
                                                    : (Wide){(uint64_t)x}.value;
}

FloatBits float_from_native(const FloatFormat *format, double value) {
    return format == &float_formats[FLOAT_BINARY32] ? (Narrow){.value = (float)value}.bits
                                                    : (Wide){.value = value}.bits;
}
