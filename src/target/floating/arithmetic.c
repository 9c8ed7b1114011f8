/* The four operations, comparison and conversion.
 *
 * NaNs and invalid operations are settled first, since hosts differ in the NaN that they make.
 */
#include "target/floating/exact.h"

/* Keeps the sign, and the top of the payload. */
static FloatBits quiet_nan(const FloatFormat *to, const FloatFormat *from, FloatBits x) {
    FloatBits payload = x << (128 - from->precision) >> (128 - to->precision);
    FloatBits nan = float_nan(to, payload, false);
    return float_is_negative(from, x) ? float_negate(to, nan) : nan;
}

/* IEEE 754, 7.2. */
static bool is_invalid(const FloatFormat *format, FloatOperation operation, FloatBits a,
                       FloatBits b) {
    bool both_infinite = float_is_infinite(format, a) && float_is_infinite(format, b);
    switch (operation) {
    case FLOAT_ADD: return both_infinite && a != b;
    case FLOAT_SUBTRACT: return both_infinite && a == b;
    case FLOAT_MULTIPLY:
        return (float_is_zero(format, a) && float_is_infinite(format, b)) ||
               (float_is_infinite(format, a) && float_is_zero(format, b));
    case FLOAT_DIVIDE: break;
    }
    return both_infinite || (float_is_zero(format, a) && float_is_zero(format, b));
}

/* To round a float's result twice does no harm, as a double has over twice the precision. */
static double compute_natively(FloatOperation operation, double a, double b) {
    switch (operation) {
    case FLOAT_ADD: return a + b;
    case FLOAT_SUBTRACT: return a - b;
    case FLOAT_MULTIPLY: return a * b;
    case FLOAT_DIVIDE: break;
    }
    return a / b;
}

static Real compute_exactly(Arena *arena, FloatOperation operation, Real a, Real b) {
    switch (operation) {
    case FLOAT_ADD: return real_add(arena, a, b);
    case FLOAT_SUBTRACT: return real_subtract(arena, a, b);
    case FLOAT_MULTIPLY: return real_multiply(arena, a, b);
    case FLOAT_DIVIDE: break;
    }
    return real_divide(arena, a, b, ENOUGH_PRECISION);
}

FloatBits float_compute(const FloatFormat *format, FloatOperation operation, FloatBits a,
                        FloatBits b) {
    if (float_is_nan(format, a) || float_is_nan(format, b))
        return quiet_nan(format, format, float_is_nan(format, a) ? a : b);
    if (is_invalid(format, operation, a, b))
        return float_nan(format, 0, false);
    if (operation == FLOAT_DIVIDE && float_is_zero(format, b))
        return float_copy_sign(format, float_infinity(format), a ^ b);
    if (float_is_native(format))
        return float_from_native(format, compute_natively(operation, float_to_native(format, a),
                                                          float_to_native(format, b)));
    Arena arena = {0};
    Real exact = compute_exactly(&arena, operation, real_decode(&arena, format, a),
                                 real_decode(&arena, format, b));
    return real_finish(&arena, format, exact);
}

/* Magnitudes are in the same order as their bits. */
static __int128 rank(const FloatFormat *format, FloatBits x) {
    __int128 magnitude = (__int128)float_magnitude(format, x);
    return float_is_negative(format, x) ? -magnitude : magnitude;
}

FloatOrder float_compare(const FloatFormat *format, FloatBits a, FloatBits b) {
    if (float_is_nan(format, a) || float_is_nan(format, b))
        return FLOAT_UNORDERED;
    __int128 left = rank(format, a), right = rank(format, b);
    return left < right ? FLOAT_LESS : left > right ? FLOAT_GREATER : FLOAT_EQUAL;
}

FloatBits float_convert(const FloatFormat *to, const FloatFormat *from, FloatBits x) {
    if (to == from)
        return x;
    if (float_is_nan(from, x))
        return quiet_nan(to, from, x);
    if (float_is_native(to) && float_is_native(from))
        return float_from_native(to, float_to_native(from, x));
    Arena arena = {0};
    return real_finish(&arena, to, real_decode(&arena, from, x));
}

FloatBits float_from_integer(const FloatFormat *format, unsigned __int128 magnitude,
                             bool is_negative) {
    if (float_is_native(format) && magnitude <= UINT32_MAX) {
        double exact = (uint32_t)magnitude;
        return float_from_native(format, is_negative ? -exact : exact);
    }
    Arena arena = {0};
    return real_finish(&arena, format, (Real){natural_from(&arena, magnitude), 0, is_negative});
}

unsigned __int128 float_integer_part(const FloatFormat *format, FloatBits x,
                                     unsigned __int128 limit) {
    if (float_is_nan(format, x))
        return 0;
    Arena arena = {0};
    Real whole = real_round(&arena, real_decode(&arena, format, x), 0, ROUND_TOWARD_ZERO);
    unsigned __int128 magnitude =
        real_order(whole) > 128 ? limit : natural_low_bits(whole.significand);
    arena_free(&arena);
    return MIN(magnitude, limit);
}
