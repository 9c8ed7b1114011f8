/* Signed integers of any length, for the constants of wide _BitInt types.
 *
 * Sums and bits are worked out in two's complement. Products, quotients and floating numbers go by
 * way of the magnitude, which is a Natural.
 */
#include "target/floating/exact.h"

static BigInt with_words(Arena *arena, uint32_t count) {
    return (BigInt){ARENA_ARRAY(arena, uint64_t, count), count};
}

BigInt big_new(Arena *arena, uint64_t width) {
    return with_words(arena, (uint32_t)(width / 64 + 1));
}

BigInt big_from(Arena *arena, __int128 value, bool is_unsigned) {
    BigInt result = with_words(arena, 2 + is_unsigned);
    result.words[0] = (uint64_t)value;
    result.words[1] = (uint64_t)(value >> 64);
    return result;
}

bool big_is_negative(BigInt a) {
    return a.count && a.words[a.count - 1] >> 63;
}

uint64_t big_word(BigInt a, int64_t index) {
    return index < 0 ? 0 : index < a.count ? a.words[index] : -(uint64_t)big_is_negative(a);
}

uint64_t big_width(BigInt a) {
    uint64_t sign = big_word(a, a.count);
    for (uint64_t i = a.count; i-- > 0;)
        if (a.words[i] != sign)
            return 64 * (i + 1) - __builtin_clzll(a.words[i] ^ sign);
    return 0;
}

int big_compare(BigInt a, BigInt b) {
    if (big_is_negative(a) != big_is_negative(b))
        return big_is_negative(a) ? -1 : 1;
    for (int64_t i = MAX(a.count, b.count); i-- > 0;)
        if (big_word(a, i) != big_word(b, i))
            return big_word(a, i) < big_word(b, i) ? -1 : 1;
    return 0;
}

BigInt big_wrap(Arena *arena, BigInt a, uint32_t width, bool is_unsigned) {
    BigInt result = big_new(arena, width);
    for (uint32_t i = 0; i < result.count; i++)
        result.words[i] = big_word(a, i);
    bool is_negative = !is_unsigned && (big_word(a, (width - 1) / 64) >> (width - 1) % 64 & 1);
    uint64_t spare = UINT64_MAX << width % 64, *top = &result.words[width / 64];
    *top = is_negative ? *top | spare : *top & ~spare;
    return result;
}

BigInt big_logic(Arena *arena, BigLogic logic, BigInt a, BigInt b) {
    BigInt result = with_words(arena, MAX(a.count, b.count));
    for (uint32_t i = 0; i < result.count; i++) {
        uint64_t x = big_word(a, i), y = big_word(b, i);
        result.words[i] = logic == BIG_AND ? x & y : logic == BIG_OR ? x | y : x ^ y;
    }
    return result;
}

BigInt big_complement(Arena *arena, BigInt a) {
    return big_logic(arena, BIG_XOR, a, big_from(arena, -1, false));
}

BigInt big_add(Arena *arena, BigInt a, BigInt b) {
    BigInt sum = with_words(arena, MAX(a.count, b.count) + 1);
    unsigned __int128 column = 0;
    for (uint32_t i = 0; i < sum.count; i++) {
        column = (column >> 64) + big_word(a, i) + big_word(b, i);
        sum.words[i] = (uint64_t)column;
    }
    return sum;
}

BigInt big_negate(Arena *arena, BigInt a) {
    return big_add(arena, big_complement(arena, a), big_from(arena, 1, false));
}

BigInt big_shift(Arena *arena, BigInt a, int64_t count) {
    BigInt result = big_new(arena, MAX((int64_t)big_width(a) + count, 0));
    for (int64_t i = 0; i < result.count; i++) {
        int64_t source = 64 * i - count;
        unsigned __int128 high = big_word(a, (source >> 6) + 1);
        result.words[i] = (uint64_t)((high << 64 | big_word(a, source >> 6)) >> (source & 63));
    }
    return result;
}

/* ---- By sign and magnitude ---- */

static Natural magnitude(Arena *arena, BigInt a) {
    if (big_is_negative(a))
        a = big_negate(arena, a);
    return (Natural){a.words, (uint32_t)((big_width(a) + 63) / 64)};
}

static BigInt with_sign(Arena *arena, Natural size, bool is_negative) {
    BigInt result = with_words(arena, size.count + 1);
    for (uint32_t i = 0; i < size.count; i++)
        result.words[i] = size.digits[i];
    return is_negative ? big_negate(arena, result) : result;
}

BigInt big_multiply(Arena *arena, BigInt a, BigInt b) {
    return with_sign(arena, natural_multiply(arena, magnitude(arena, a), magnitude(arena, b)),
                     big_is_negative(a) != big_is_negative(b));
}

BigInt big_divide(Arena *arena, BigInt a, BigInt b, BigInt *remainder) {
    Natural rest, quotient = natural_divide(arena, magnitude(arena, a), magnitude(arena, b), &rest);
    *remainder = with_sign(arena, rest, big_is_negative(a));
    return with_sign(arena, quotient, big_is_negative(a) != big_is_negative(b));
}

FloatBits big_to_float(Arena *arena, const FloatFormat *format, BigInt a) {
    return real_encode(arena, format, (Real){magnitude(arena, a), 0, big_is_negative(a)});
}

BigInt big_from_float(Arena *arena, const FloatFormat *format, FloatBits x) {
    if (float_is_nan(format, x))
        return big_new(arena, 0);
    Real whole = real_round(arena, real_decode(arena, format, x), 0, ROUND_TOWARD_ZERO);
    return with_sign(arena, whole.significand, whole.is_negative);
}
