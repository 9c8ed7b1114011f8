/* Binary floating point with a significand of any length, and no limit on the exponent. */
#include "target/floating/exact.h"

Real real_from(Arena *arena, int64_t value) {
    return (Real){natural_from(arena, value < 0 ? -(uint64_t)value : (uint64_t)value), 0,
                  value < 0};
}

/* A sum of zero is negative only if both operands are (IEEE 754, 6.3). */
Real real_add(Arena *arena, Real a, Real b) {
    int64_t exponent = MIN(a.exponent, b.exponent);
    Natural x = natural_shift(arena, a.significand, a.exponent - exponent);
    Natural y = natural_shift(arena, b.significand, b.exponent - exponent);
    if (a.is_negative == b.is_negative)
        return (Real){natural_add(arena, x, y), exponent, a.is_negative};
    int order = natural_compare(x, y);
    if (order < 0)
        return (Real){natural_subtract(arena, y, x), exponent, b.is_negative};
    return (Real){natural_subtract(arena, x, y), exponent, order > 0 && a.is_negative};
}

Real real_subtract(Arena *arena, Real a, Real b) {
    return real_add(arena, a, real_negate(b));
}

Real real_multiply(Arena *arena, Real a, Real b) {
    return (Real){natural_multiply(arena, a.significand, b.significand), a.exponent + b.exponent,
                  a.is_negative != b.is_negative};
}

static bool is_odd(Natural a) {
    return natural_low_bits(a) & 1;
}

static Natural successor(Arena *arena, Natural a) {
    return natural_add(arena, a, natural_from(arena, 1));
}

static Natural made_odd_if(Arena *arena, Natural a, bool is_inexact) {
    return is_inexact && !is_odd(a) ? successor(arena, a) : a;
}

Real real_round(Arena *arena, Real a, int64_t exponent, Rounding rounding) {
    int64_t dropped = exponent - a.exponent;
    Natural kept = natural_shift(arena, a.significand, -dropped);
    int64_t zeros = real_is_zero(a) ? dropped : natural_trailing_zeros(a.significand);
    if (rounding == ROUND_TO_ODD) {
        kept = made_odd_if(arena, kept, zeros < dropped);
    } else if (rounding == ROUND_TO_NEAREST && zeros < dropped) {
        bool is_tie = zeros == dropped - 1;
        if (is_odd(is_tie ? kept : natural_shift(arena, a.significand, 1 - dropped)))
            kept = successor(arena, kept);
    }
    return (Real){kept, exponent, a.is_negative};
}

Real real_shorten(Arena *arena, Real a, int64_t precision) {
    if (natural_width(a.significand) <= precision)
        return a;
    return real_round(arena, a, real_order(a) - precision, ROUND_TO_ODD);
}

Real real_divide(Arena *arena, Real a, Real b, int64_t precision) {
    int64_t scale = MAX(precision + natural_width(b.significand) - natural_width(a.significand), 0);
    Natural dividend = natural_shift(arena, a.significand, scale), remainder;
    Natural quotient = natural_divide(arena, dividend, b.significand, &remainder);
    return (Real){made_odd_if(arena, quotient, remainder.count > 0),
                  a.exponent - scale - b.exponent, a.is_negative != b.is_negative};
}

/* The exponent is made even, so that it can be halved. */
Real real_square_root(Arena *arena, Real a, int64_t precision) {
    a = real_shorten(arena, a, 2 * precision + 2);
    int64_t scale = MAX(2 * precision - natural_width(a.significand), 0);
    scale += (a.exponent - scale) & 1;
    Natural square = natural_shift(arena, a.significand, scale);
    Natural root = natural_square_root(arena, square);
    bool is_inexact = natural_compare(natural_multiply(arena, root, root), square) != 0;
    return (Real){made_odd_if(arena, root, is_inexact), (a.exponent - scale) / 2, a.is_negative};
}
