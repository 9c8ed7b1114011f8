/* Natural numbers of any length: the arithmetic of school, in base 2^64. */
#include "target/floating/exact.h"

typedef unsigned __int128 TwoDigits;

static Natural with_digits(Arena *arena, uint32_t count) {
    return (Natural){ARENA_ARRAY(arena, uint64_t, count), count};
}

static Natural trimmed(Natural a) {
    while (a.count && !a.digits[a.count - 1])
        a.count--;
    return a;
}

/* There are zeros beyond both ends. */
static uint64_t digit(Natural a, int64_t index) {
    return index >= 0 && index < a.count ? a.digits[index] : 0;
}

static TwoDigits two_digits(Natural a, int64_t index) {
    return (TwoDigits)digit(a, index + 1) << 64 | digit(a, index);
}

Natural natural_from(Arena *arena, unsigned __int128 value) {
    Natural result = with_digits(arena, 2);
    result.digits[0] = (uint64_t)value;
    result.digits[1] = (uint64_t)(value >> 64);
    return trimmed(result);
}

unsigned __int128 natural_low_bits(Natural a) {
    return two_digits(a, 0);
}

int64_t natural_width(Natural a) {
    return a.count ? 64 * (int64_t)a.count - __builtin_clzll(a.digits[a.count - 1]) : 0;
}

int64_t natural_trailing_zeros(Natural a) {
    int64_t index = 0;
    while (!a.digits[index])
        index++;
    return 64 * index + __builtin_ctzll(a.digits[index]);
}

int natural_compare(Natural a, Natural b) {
    for (int64_t i = MAX(a.count, b.count); i-- > 0;)
        if (digit(a, i) != digit(b, i))
            return digit(a, i) < digit(b, i) ? -1 : 1;
    return 0;
}

Natural natural_shift(Arena *arena, Natural a, int64_t count) {
    int64_t width = natural_width(a) + count;
    Natural result = with_digits(arena, a.count && width > 0 ? (width + 63) / 64 : 0);
    for (int64_t i = 0; i < result.count; i++) {
        int64_t source = 64 * i - count;
        result.digits[i] = (uint64_t)(two_digits(a, source >> 6) >> (source & 63));
    }
    return result;
}

Natural natural_add(Arena *arena, Natural a, Natural b) {
    Natural sum = with_digits(arena, MAX(a.count, b.count) + 1);
    TwoDigits column = 0;
    for (uint32_t i = 0; i < sum.count; i++) {
        column = (column >> 64) + digit(a, i) + digit(b, i);
        sum.digits[i] = (uint64_t)column;
    }
    return trimmed(sum);
}

/* Takes b * factor from the b.count + 1 digits at `from`, and gives what is left to borrow. */
static uint64_t subtract_multiple(uint64_t *from, Natural b, uint64_t factor) {
    uint64_t borrow = 0;
    for (uint32_t i = 0; i <= b.count; i++) {
        TwoDigits taken = (TwoDigits)digit(b, i) * factor + borrow;
        borrow = (uint64_t)(taken >> 64) + (from[i] < (uint64_t)taken);
        from[i] -= (uint64_t)taken;
    }
    return borrow;
}

/* The reverse, which gives the carry. */
static uint64_t add_multiple(uint64_t *to, Natural b, uint64_t factor) {
    TwoDigits column = 0;
    for (uint32_t i = 0; i <= b.count; i++) {
        column = (column >> 64) + (TwoDigits)digit(b, i) * factor + to[i];
        to[i] = (uint64_t)column;
    }
    return (uint64_t)(column >> 64);
}

/* A copy to work in, with a zero on top. */
static Natural widened(Arena *arena, Natural a) {
    Natural copy = with_digits(arena, a.count + 1);
    for (uint32_t i = 0; i < a.count; i++)
        copy.digits[i] = a.digits[i];
    return copy;
}

Natural natural_subtract(Arena *arena, Natural a, Natural b) {
    Natural difference = widened(arena, a);
    bool borrows = subtract_multiple(difference.digits, b, 1);
    for (uint32_t i = b.count + 1; borrows; i++)
        borrows = difference.digits[i]-- == 0;
    return trimmed(difference);
}

Natural natural_multiply(Arena *arena, Natural a, Natural b) {
    Natural product = with_digits(arena, a.count + b.count);
    for (uint32_t i = 0; i < a.count; i++)
        add_multiple(product.digits + i, b, a.digits[i]);
    return trimmed(product);
}

/* Long division (Knuth's Algorithm D). Once the divisor's top bit is set, a digit that is guessed
 * from the leading ones is at most 2 too large.
 */
Natural natural_divide(Arena *arena, Natural a, Natural b, Natural *remainder) {
    int64_t scale = -natural_width(b) & 63;
    Natural rest = widened(arena, natural_shift(arena, a, scale));
    b = natural_shift(arena, b, scale);
    Natural quotient = with_digits(arena, rest.count > b.count ? rest.count - b.count : 0);
    for (uint32_t i = quotient.count; i-- > 0;) {
        TwoDigits guess = two_digits(rest, i + b.count - 1) / b.digits[b.count - 1];
        quotient.digits[i] = (uint64_t)MIN(guess, UINT64_MAX);
        bool is_too_large = subtract_multiple(rest.digits + i, b, quotient.digits[i]);
        for (; is_too_large; quotient.digits[i]--)
            is_too_large = !add_multiple(rest.digits + i, b, 1);
    }
    *remainder = natural_shift(arena, trimmed(rest), -scale);
    return trimmed(quotient);
}

/* Newton's method, from above, until it stops falling. */
Natural natural_square_root(Arena *arena, Natural a) {
    if (!a.count)
        return a;
    Natural root = natural_shift(arena, natural_from(arena, 1), (natural_width(a) + 1) / 2), unused;
    for (;;) {
        Natural sum = natural_add(arena, root, natural_divide(arena, a, root, &unused));
        Natural next = natural_shift(arena, sum, -1);
        if (natural_compare(next, root) >= 0)
            return root;
        root = next;
    }
}
