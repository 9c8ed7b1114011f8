/* Numbers of any length. An operation on floating-point numbers decodes them into these, works out
 * the exact answer or one that rounds alike, and encodes that.
 *
 * No number ever changes: each result is a new one, in the arena.
 */
#ifndef LRCC_TARGET_FLOATING_EXACT_H
#define LRCC_TARGET_FLOATING_EXACT_H

#include "target/floating/floating.h"

/* ---- natural.c ---- */

/* The lowest digit comes first, and the last is not 0. So zero has none. */
typedef struct Natural {
    uint64_t *digits;
    uint32_t count;
} Natural;

Natural natural_from(Arena *arena, unsigned __int128 value);
unsigned __int128 natural_low_bits(Natural a);
int64_t natural_width(Natural a);

/* Of a number that is not zero. */
int64_t natural_trailing_zeros(Natural a);

/* Negative, zero or positive. */
int natural_compare(Natural a, Natural b);

/* To the left; or, if `count` is negative, to the right. */
Natural natural_shift(Arena *arena, Natural a, int64_t count);
Natural natural_add(Arena *arena, Natural a, Natural b);

/* `b` may not be the greater. */
Natural natural_subtract(Arena *arena, Natural a, Natural b);
Natural natural_multiply(Arena *arena, Natural a, Natural b);
Natural natural_divide(Arena *arena, Natural a, Natural b, Natural *remainder);

/* Rounded down. */
Natural natural_square_root(Arena *arena, Natural a);

/* ---- real.c ---- */

/* significand * 2^exponent. Zero has a sign too. */
typedef struct Real {
    Natural significand;
    int64_t exponent;
    bool is_negative;
} Real;

/* Infinity decodes as 2 to this power. That is so far beyond every format that, say, a finite
 * number divided by it rounds to zero, so most operations need no case for it.
 */
enum { INFINITE_EXPONENT = 1 << 16 };

/* Two bits more than any format has. See real_shorten. */
enum { ENOUGH_PRECISION = 113 + 2 };

static inline bool real_is_zero(Real a) {
    return !a.significand.count;
}

/* The least n for which |a| < 2^n, of a number that is not zero. */
static inline int64_t real_order(Real a) {
    return a.exponent + natural_width(a.significand);
}

static inline Real real_with_sign(Real a, bool is_negative) {
    a.is_negative = is_negative;
    return a;
}

static inline Real real_negate(Real a) {
    return real_with_sign(a, !a.is_negative);
}

/* Times 2^power. */
static inline Real real_scale(Real a, int64_t power) {
    a.exponent += power;
    return a;
}

/* These are exact. */
Real real_from(Arena *arena, int64_t value);
Real real_add(Arena *arena, Real a, Real b);
Real real_subtract(Arena *arena, Real a, Real b);
Real real_multiply(Arena *arena, Real a, Real b);

typedef enum Rounding { ROUND_TOWARD_ZERO, ROUND_TO_NEAREST, ROUND_TO_ODD } Rounding;

/* To a multiple of 2^exponent. The result has just that exponent. */
Real real_round(Arena *arena, Real a, int64_t exponent, Rounding rounding);

/* These keep at least `precision` bits, and set the last if anything was lost. To round that again,
 * to two bits fewer, is the same as to round the exact answer (Boldo and Melquiond's "rounding to
 * odd").
 */
Real real_shorten(Arena *arena, Real a, int64_t precision);
Real real_divide(Arena *arena, Real a, Real b, int64_t precision);
Real real_square_root(Arena *arena, Real a, int64_t precision);

/* ---- encoding.c ---- */

/* `x` is no NaN. */
Real real_decode(Arena *arena, const FloatFormat *format, FloatBits x);
FloatBits real_encode(Arena *arena, const FloatFormat *format, Real a);

/* Encodes the answer, and frees the arena. */
FloatBits real_finish(Arena *arena, const FloatFormat *format, Real a);

/* The host's own float and double. */
static inline bool float_is_native(const FloatFormat *format) {
    return format == &float_formats[FLOAT_BINARY32] || format == &float_formats[FLOAT_BINARY64];
}

double float_to_native(const FloatFormat *format, FloatBits x);
FloatBits float_from_native(const FloatFormat *format, double value);

#endif
