/* The functions of <math.h> that a static initializer may call.
 *
 * Each brings its argument near zero by an identity, and sums a power series there, as in Brent and
 * Zimmermann's "Modern Computer Arithmetic", chapter 4. That is done with far more precision than
 * any format has, so that the last rounding is the only one that shows.
 */
#include "target/floating/exact.h"

enum {
    PRECISION = 256,
    TRUSTED_PRECISION = 192, /* what is left after the errors of a whole function */
    LARGE_ORDER = 15         /* e to the power of 2^15 is beyond every format */
};

static Real add(Arena *arena, Real a, Real b) {
    return real_shorten(arena, real_add(arena, a, b), PRECISION);
}

static Real multiply(Arena *arena, Real a, Real b) {
    return real_shorten(arena, real_multiply(arena, a, b), PRECISION);
}

static Real divide(Arena *arena, Real a, Real b) {
    return real_divide(arena, a, b, PRECISION);
}

static Real one(Arena *arena) {
    return real_from(arena, 1);
}

static Real infinity(Arena *arena) {
    return real_scale(one(arena), INFINITE_EXPONENT);
}

static bool is_infinite(Real a) {
    return !real_is_zero(a) && real_order(a) > INFINITE_EXPONENT;
}

/* Whether |a| < 2^order. */
static bool is_below(Real a, int64_t order) {
    return real_is_zero(a) || real_order(a) <= order;
}

static bool is_multiple_of_power(Real a, int64_t power) {
    return real_is_zero(a) || a.exponent + natural_trailing_zeros(a.significand) >= power;
}

/* What a function gives outside its domain. Like a true overflow, it is not finite. */
static Real undefined(Arena *arena) {
    return infinity(arena);
}

/* ---- Series ---- */

/* x^n/n! + ratio * x^n/(n + step)! + ratio^2 * x^n/(n + 2 * step)! + ..., where n is 0 or 1. */
static Real factorial_series(Arena *arena, Real x, int n, int step, Real ratio) {
    Real term = n ? x : one(arena), sum = term;
    while (!real_is_zero(ratio) && !is_below(term, real_order(sum) - PRECISION)) {
        int64_t divisor = 1;
        for (int i = 0; i < step; i++)
            divisor *= ++n;
        term = divide(arena, multiply(arena, term, ratio), real_from(arena, divisor));
        sum = add(arena, sum, term);
    }
    return sum;
}

/* x + ratio * x/3 + ratio^2 * x/5 + ...: atanh if the ratio is x^2, and atan if it is -x^2. */
static Real inverse_tangent_series(Arena *arena, Real x, Real ratio) {
    Real sum = x;
    for (int n = 3; !is_below(x, real_order(sum) - PRECISION); n += 2) {
        x = multiply(arena, x, ratio);
        sum = add(arena, sum, divide(arena, x, real_from(arena, n)));
    }
    return sum;
}

/* ---- Roots, powers and logarithms ---- */

static Real square_root(Arena *arena, Real x) {
    return x.is_negative && !real_is_zero(x) ? undefined(arena)
                                             : real_square_root(arena, x, PRECISION);
}

static Real hypotenuse(Arena *arena, Real x, Real y) {
    return square_root(arena,
                       real_add(arena, real_multiply(arena, x, x), real_multiply(arena, y, y)));
}

/* exp(x) = exp(x / 2)^2 */
static Real exponential(Arena *arena, Real x) {
    if (!is_below(x, LARGE_ORDER))
        return x.is_negative ? (Real){0} : infinity(arena);
    if (is_below(x, -8))
        return factorial_series(arena, x, 0, 1, x);
    Real root = exponential(arena, real_scale(x, -1));
    return multiply(arena, root, root);
}

/* log(x) = 2 atanh((x - 1) / (x + 1)) */
static Real logarithm_near_one(Arena *arena, Real x) {
    Real t = divide(arena, real_subtract(arena, x, one(arena)), real_add(arena, x, one(arena)));
    return real_scale(inverse_tangent_series(arena, t, multiply(arena, t, t)), 1);
}

static Real logarithm_of_two(Arena *arena) {
    return logarithm_near_one(arena, real_from(arena, 2));
}

/* log(m * 2^n) = log(m) + n log(2), with m from 2/3 to 4/3. */
static Real logarithm(Arena *arena, Real x) {
    if (real_is_zero(x))
        return real_negate(infinity(arena));
    if (x.is_negative || is_infinite(x))
        return infinity(arena);
    int64_t n = real_order(multiply(arena, x, real_from(arena, 3))) - 2;
    Real near_one = logarithm_near_one(arena, real_scale(x, -n));
    return n ? add(arena, near_one, multiply(arena, real_from(arena, n), logarithm_of_two(arena)))
             : near_one;
}

static Real binary_logarithm(Arena *arena, Real x) {
    return divide(arena, logarithm(arena, x), logarithm_of_two(arena));
}

static Real decimal_logarithm(Arena *arena, Real x) {
    return divide(arena, logarithm(arena, x), logarithm(arena, real_from(arena, 10)));
}

/* A power may lie just half way between two numbers of a format, as 10^23 does among doubles. So
 * the bits that hold only error are rounded off, which makes such a result exact.
 */
static Real power(Arena *arena, Real x, Real y) {
    bool is_whole = is_multiple_of_power(y, 0), is_odd = is_whole && !is_multiple_of_power(y, 1);
    if (x.is_negative && !is_whole && !real_is_zero(x) && !is_infinite(x))
        return undefined(arena);
    Real size = exponential(arena, multiply(arena, y, logarithm(arena, real_with_sign(x, false))));
    size = real_round(arena, size, real_order(size) - TRUSTED_PRECISION, ROUND_TO_NEAREST);
    return real_with_sign(size, x.is_negative && is_odd);
}

static Real power_of_two(Arena *arena, Real x) {
    return power(arena, real_from(arena, 2), x);
}

static Real cube_root(Arena *arena, Real x) {
    Real third = divide(arena, one(arena), real_from(arena, 3));
    return real_with_sign(power(arena, real_with_sign(x, false), third), x.is_negative);
}

/* ---- Trigonometry ---- */

/* The Gauss-Legendre algorithm of Brent and Salamin. Each round doubles the bits that are right. */
static Real half_pi(Arena *arena, int64_t precision) {
    Real a = one(arena), t = real_scale(a, -2);
    Real b = real_square_root(arena, real_scale(a, -1), precision);
    for (int round = 0; 4 << round < precision; round++) {
        Real mean = real_scale(real_add(arena, a, b), -1), gap = real_subtract(arena, a, mean);
        t = real_subtract(arena, t, real_scale(real_multiply(arena, gap, gap), round));
        b = real_square_root(arena, real_multiply(arena, a, b), precision);
        a = mean;
    }
    return real_scale(real_divide(arena, real_multiply(arena, a, a), t, precision), -1);
}

/* sin(x + quarters * pi/2). Taking whole quarter turns off x cancels its leading bits, so pi needs
 * that many more.
 */
static Real shifted_sine(Arena *arena, Real x, unsigned quarters) {
    if (!is_below(x, 0)) {
        Real quarter = half_pi(arena, real_order(x) + 2 * PRECISION);
        Real turns = real_divide(arena, x, quarter, real_order(x) + 3);
        turns = real_round(arena, turns, 0, ROUND_TO_NEAREST);
        unsigned count = (unsigned)natural_low_bits(turns.significand);
        quarters += x.is_negative ? -count : count;
        x = add(arena, x, real_negate(real_multiply(arena, turns, quarter)));
    }
    Real sum = factorial_series(arena, x, quarters % 2 == 0, 2, real_negate(multiply(arena, x, x)));
    return quarters % 4 >= 2 ? real_negate(sum) : sum;
}

static Real sine(Arena *arena, Real x) {
    return is_infinite(x) ? undefined(arena) : shifted_sine(arena, x, 0);
}

static Real cosine(Arena *arena, Real x) {
    return is_infinite(x) ? undefined(arena) : shifted_sine(arena, x, 1);
}

static Real tangent(Arena *arena, Real x) {
    return is_infinite(x) ? undefined(arena) : divide(arena, sine(arena, x), cosine(arena, x));
}

/* atan(x) = 2 atan(x / (1 + sqrt(1 + x^2))) */
static Real arc_tangent(Arena *arena, Real x) {
    if (is_below(x, -2))
        return inverse_tangent_series(arena, x, real_negate(multiply(arena, x, x)));
    Real half = divide(arena, x, add(arena, one(arena), hypotenuse(arena, one(arena), x)));
    return real_scale(arc_tangent(arena, half), 1);
}

/* atan2. The sign of a zero says on which side of an axis the point lies (C17 F.10.1.4). */
static Real angle(Arena *arena, Real y, Real x) {
    if (real_is_zero(x) && !real_is_zero(y))
        return real_with_sign(half_pi(arena, PRECISION), y.is_negative);
    Real acute = real_is_zero(y) ? y : arc_tangent(arena, divide(arena, y, x));
    if (!x.is_negative)
        return acute;
    return add(arena, acute,
               real_with_sign(real_scale(half_pi(arena, PRECISION), 1), y.is_negative));
}

/* 1 - x^2: the square of the cosine if x is the sine, and the other way round. */
static Real complement(Arena *arena, Real x) {
    return real_subtract(arena, one(arena), real_multiply(arena, x, x));
}

static Real arc_sine(Arena *arena, Real x) {
    Real square = complement(arena, x);
    return square.is_negative ? undefined(arena) : angle(arena, x, square_root(arena, square));
}

static Real arc_cosine(Arena *arena, Real x) {
    Real square = complement(arena, x);
    return square.is_negative ? undefined(arena) : angle(arena, square_root(arena, square), x);
}

/* ---- Whole numbers and remainders, which are exact ---- */

static Real truncated(Arena *arena, Real x) {
    return real_round(arena, x, 0, ROUND_TOWARD_ZERO);
}

static Real nearest(Arena *arena, Real x) {
    Real half = real_with_sign(real_scale(one(arena), -1), x.is_negative);
    return truncated(arena, real_add(arena, x, half));
}

static Real ceiling(Arena *arena, Real x) {
    Real whole = truncated(arena, x);
    return x.is_negative || is_multiple_of_power(x, 0) ? whole : real_add(arena, whole, one(arena));
}

static Real floor_of(Arena *arena, Real x) {
    return real_negate(ceiling(arena, real_negate(x)));
}

static Real remainder_of(Arena *arena, Real x, Real y) {
    if (is_infinite(x) || real_is_zero(y))
        return undefined(arena);
    int64_t exponent = MIN(x.exponent, y.exponent);
    x = real_round(arena, x, exponent, ROUND_TOWARD_ZERO);
    y = real_round(arena, y, exponent, ROUND_TOWARD_ZERO);
    natural_divide(arena, x.significand, y.significand, &x.significand);
    return x;
}

/* ---- The table ---- */

typedef struct Function {
    char name[8];
    Real (*of_one)(Arena *arena, Real x);
    Real (*of_two)(Arena *arena, Real x, Real y);
} Function;

static const Function functions[] = {
    {"acos", arc_cosine, NULL},
    {"asin", arc_sine, NULL},
    {"atan", arc_tangent, NULL},
    {"atan2", NULL, angle},
    {"cbrt", cube_root, NULL},
    {"ceil", ceiling, NULL},
    {"cos", cosine, NULL},
    {"exp", exponential, NULL},
    {"exp2", power_of_two, NULL},
    {"floor", floor_of, NULL},
    {"fmod", NULL, remainder_of},
    {"hypot", NULL, hypotenuse},
    {"log", logarithm, NULL},
    {"log10", decimal_logarithm, NULL},
    {"log2", binary_logarithm, NULL},
    {"pow", NULL, power},
    {"round", nearest, NULL},
    {"sin", sine, NULL},
    {"sqrt", square_root, NULL},
    {"tan", tangent, NULL},
    {"trunc", truncated, NULL},
};

const char *float_function_name(uint32_t function) {
    return function < COUNT_OF(functions) ? functions[function].name : NULL;
}

bool float_apply(const FloatFormat *format, uint32_t function, FloatBits x, FloatBits y,
                 FloatBits *result) {
    const Function *row = &functions[function];
    if (float_is_nan(format, x) || (row->of_two && float_is_nan(format, y))) {
        /* Only pow(1, y) and pow(x, 0) make a number of a NaN (C17 F.10.4.4). */
        *result = float_from_integer(format, 1, false);
        return row->of_two == power && (x == *result || float_is_zero(format, y));
    }
    Arena arena = {0};
    Real first = real_decode(&arena, format, x);
    *result = real_finish(&arena, format,
                          row->of_one ? row->of_one(&arena, first)
                                      : row->of_two(&arena, first, real_decode(&arena, format, y)));
    return float_is_finite(format, *result);
}
