/* Complex multiplication and division.
 *
 *     (a + bi)(c + di) = (ac - bd) + (ad + bc)i        z / w = z * conjugate(w) / (cc + dd)
 *
 * With finite parts these are worked out exactly, so nothing overflows or cancels on the way.
 */
#include "target/floating/exact.h"

static Real sum_of_products(Arena *arena, Real a, Real b, Real c, Real d) {
    return real_add(arena, real_multiply(arena, a, b), real_multiply(arena, c, d));
}

/* For a division, `w` is the conjugate already, here and below. */
static FloatComplex compute_finite(const FloatFormat *format, bool divides, FloatComplex z,
                                   FloatComplex w) {
    Arena arena = {0};
    Real a = real_decode(&arena, format, z.real), b = real_decode(&arena, format, z.imaginary);
    Real c = real_decode(&arena, format, w.real), d = real_decode(&arena, format, w.imaginary);
    Real x = sum_of_products(&arena, a, c, real_negate(b), d);
    Real y = sum_of_products(&arena, a, d, b, c);
    if (divides) {
        Real norm = sum_of_products(&arena, c, c, d, d);
        x = real_divide(&arena, x, norm, ENOUGH_PRECISION);
        y = real_divide(&arena, y, norm, ENOUGH_PRECISION);
    }
    FloatBits real = real_encode(&arena, format, x);
    return (FloatComplex){real, real_finish(&arena, format, y)};
}

/* ---- Infinities, NaNs and division by zero, after the examples in C17 G.5.1 ---- */

static bool is_finite(const FloatFormat *format, FloatComplex z) {
    return float_is_finite(format, z.real) && float_is_finite(format, z.imaginary);
}

/* Even if the other part is a NaN (G.3). */
static bool is_infinite(const FloatFormat *format, FloatComplex z) {
    return float_is_infinite(format, z.real) || float_is_infinite(format, z.imaginary);
}

static bool is_all_nan(const FloatFormat *format, FloatComplex z) {
    return float_is_nan(format, z.real) && float_is_nan(format, z.imaginary);
}

static FloatComplex scaled(const FloatFormat *format, FloatComplex z, FloatBits factor) {
    return (FloatComplex){float_compute(format, FLOAT_MULTIPLY, factor, z.real),
                          float_compute(format, FLOAT_MULTIPLY, factor, z.imaginary)};
}

/* A product of finite parts stands beside one that is not, so its size does not matter. It is
 * dropped, lest it overflow.
 */
static FloatBits term(const FloatFormat *format, FloatBits a, FloatBits b) {
    return float_is_finite(format, a) && float_is_finite(format, b)
               ? 0
               : float_compute(format, FLOAT_MULTIPLY, a, b);
}

static FloatComplex plain_product(const FloatFormat *format, FloatComplex z, FloatComplex w) {
    return (FloatComplex){float_compute(format, FLOAT_SUBTRACT, term(format, z.real, w.real),
                                        term(format, z.imaginary, w.imaginary)),
                          float_compute(format, FLOAT_ADD, term(format, z.real, w.imaginary),
                                        term(format, z.imaginary, w.real))};
}

static FloatBits part_of_direction(const FloatFormat *format, FloatBits x, bool in_infinity) {
    if (float_is_finite(format, x) && !in_infinity)
        return x;
    return float_copy_sign(format, float_from_integer(format, float_is_infinite(format, x), false),
                           x);
}

/* A finite number that points the same way: an infinite part becomes 1, and a NaN 0. */
static FloatComplex direction(const FloatFormat *format, FloatComplex z) {
    return (FloatComplex){part_of_direction(format, z.real, is_infinite(format, z)),
                          part_of_direction(format, z.imaginary, is_infinite(format, z))};
}

static FloatComplex directed(const FloatFormat *format, FloatBits size, FloatComplex z,
                             FloatComplex w) {
    return scaled(format, compute_finite(format, false, direction(format, z), direction(format, w)),
                  size);
}

FloatComplex float_compute_complex(const FloatFormat *format, FloatOperation operation,
                                   FloatComplex z, FloatComplex w) {
    bool divides = operation == FLOAT_DIVIDE;
    FloatBits infinity = float_infinity(format), nan = float_nan(format, 0, false);
    if (divides && float_is_zero(format, w.real) && float_is_zero(format, w.imaginary))
        return scaled(format, z, float_copy_sign(format, infinity, w.real));
    if (divides)
        w.imaginary = float_negate(format, w.imaginary);
    if (is_finite(format, z) && is_finite(format, w))
        return compute_finite(format, divides, z, w);
    if (divides && !is_finite(format, w))
        return is_finite(format, z) && is_infinite(format, w) ? directed(format, 0, z, w)
                                                              : (FloatComplex){nan, nan};
    /* A finite norm changes neither an infinity nor a NaN, so a quotient is now a product too. */
    FloatComplex result = plain_product(format, z, w);
    if (is_all_nan(format, result) && (is_infinite(format, z) || is_infinite(format, w)))
        return directed(format, infinity, z, w);
    return result;
}
