/* Compares the floating point in software with this host's hardware and C library, on random
 * numbers that crowd around the boundaries of rounding and range.
 *
 * Usage: floating_properties SEED ROUNDS
 */
#include "target/target.h"

#include <math.h>
#include <stdio.h>

typedef __float128 Quad;

// clang-format off
#define OF_ONE_NUMBER(X)                                                                           \
    X(acos) X(asin) X(atan) X(cbrt) X(ceil) X(cos) X(exp) X(exp2) X(floor) X(log) X(log10) X(log2) \
    X(round) X(sin) X(sqrt) X(tan) X(trunc)
#define OF_TWO_NUMBERS(X) X(atan2) X(fmod) X(hypot) X(pow)

/* glibc has these, but declares them only for some compilers. */
// NOLINTBEGIN(readability-redundant-declaration,readability-inconsistent-declaration-parameter-name)
#define X(name) Quad name##f128(Quad x);
OF_ONE_NUMBER(X)
#undef X
#define X(name) Quad name##f128(Quad x, Quad y);
OF_TWO_NUMBERS(X)
#undef X
Quad strtof128(const char *text, char **end);
int strfromf128(char *text, size_t size, const char *form, Quad x);
// NOLINTEND(readability-redundant-declaration,readability-inconsistent-declaration-parameter-name)

static Quad host_function(const char *name, Quad x, Quad y) {
#define X(function) if (strcmp(name, #function) == 0) return function##f128(x);
    OF_ONE_NUMBER(X)
#undef X
#define X(function) if (strcmp(name, #function) == 0) return function##f128(x, y);
    OF_TWO_NUMBERS(X)
#undef X
    abort();
}
// clang-format on

/* A copy of a format is not known as the host's own, so it takes no short cut. */
typedef struct Trial {
    FloatFormatId id;
    const FloatFormat *format;
    FloatBits a, b;
} Trial;

static uint64_t state, checks, failures;

static uint64_t random_word(void) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state ^ state >> 29;
}

static uint32_t below(uint32_t limit) {
    return (uint32_t)(random_word() >> 32) % limit;
}

static FloatBits random_bits(void) {
    FloatBits bits = (FloatBits)random_word() << 64;
    bits |= random_word();
    FloatBits run = ~(FloatBits)0 >> below(128);
    run <<= below(2) ? 0 : below(128);
    uint32_t shape = below(5);
    return shape == 0 ? run : shape == 1 ? bits | run : shape == 2 ? bits & ~run : bits;
}

static FloatBits random_number(const FloatFormat *format) {
    uint32_t top = (1U << format->exponent_width) - 1, bias = top / 2;
    uint32_t exponents[] = {0, 1, top - 1, top, bias, below(top), bias - 70 + below(140)};
    uint32_t exponent = below(2) ? exponents[below(COUNT_OF(exponents))] : bias - 4 + below(12);
    FloatBits leading = (FloatBits)1 << (format->precision - 1);
    FloatBits fraction = below(5) ? random_bits() >> (129 - format->precision) : 0;
    return (below(2) ? float_sign_mask(format) : 0) |
           (FloatBits)exponent << float_exponent_position(format) |
           (exponent && format->stores_leading_bit ? leading : 0) | fraction;
}

/* ---- The host's answers ---- */

typedef union Host {
    FloatBits bits;
    float narrow;
    double wide;
    long double extended;
    Quad quad;
} Host;

static Quad value_of(FloatFormatId id, FloatBits bits) {
    Host x = {bits};
    return id == FLOAT_BINARY32   ? (Quad)x.narrow
           : id == FLOAT_BINARY64 ? (Quad)x.wide
           : id == FLOAT_EXTENDED ? (Quad)x.extended
                                  : x.quad;
}

static FloatBits bits_of(FloatFormatId id, Host x) {
    return x.bits & (2 * float_sign_mask(&float_formats[id]) - 1);
}

/* Each branch rounds straight to its own type. */
#define ENCODE(id, narrow_value, wide_value, extended_value, quad_value)                     \
    bits_of(id, (id) == FLOAT_BINARY32   ? (Host){.narrow = (float)(narrow_value)}           \
                : (id) == FLOAT_BINARY64 ? (Host){.wide = (double)(wide_value)}              \
                : (id) == FLOAT_EXTENDED ? (Host){.extended = (long double)(extended_value)} \
                                         : (Host){.quad = (Quad)(quad_value)})

static FloatBits rounded(FloatFormatId id, Quad x) {
    return ENCODE(id, x, x, x, x);
}

#define OPERATE(op, a, b)                 \
    ((op) == FLOAT_ADD        ? (a) + (b) \
     : (op) == FLOAT_SUBTRACT ? (a) - (b) \
     : (op) == FLOAT_MULTIPLY ? (a) * (b) \
                              : (a) / (b))

static void expect(const Trial *trial, const char *what, bool holds) {
    checks++;
    if (!holds && failures++ < 20)
        printf("%s fails in %s for %016lx%016lx and %016lx%016lx\n", what, trial->format->mode,
               (uint64_t)(trial->a >> 64), (uint64_t)trial->a, (uint64_t)(trial->b >> 64),
               (uint64_t)trial->b);
}

static bool is_same(const FloatFormat *format, FloatBits a, FloatBits b) {
    return a == b || (float_is_nan(format, a) && float_is_nan(format, b));
}

/* The host's 113 bits are not always the nearest. So anything near them may be the true value. */
static bool is_near(const Trial *trial, FloatBits ours, Quad host) {
    Quad slack = __builtin_isinf(host) ? 0 : host * (Quad)0x1p-108;
    FloatBits inner = rounded(trial->id, host - slack), outer = rounded(trial->id, host + slack);
    if (host == 0 || __builtin_isnan(host))
        return is_same(trial->format, ours, rounded(trial->id, host));
    bool is_wide = trial->id == FLOAT_BINARY128;
    return ours + is_wide >= inner && ours <= outer + is_wide;
}

/* ---- The properties ---- */

static void try_arithmetic(const Trial *trial) {
    Host a = {trial->a}, b = {trial->b};
    for (FloatOperation op = FLOAT_ADD; op <= FLOAT_DIVIDE; op++) {
        FloatBits host =
            ENCODE(trial->id, OPERATE(op, a.narrow, b.narrow), OPERATE(op, a.wide, b.wide),
                   OPERATE(op, a.extended, b.extended), OPERATE(op, a.quad, b.quad));
        expect(trial, "arithmetic",
               is_same(trial->format, float_compute(trial->format, op, a.bits, b.bits), host));
    }
    Quad x = value_of(trial->id, a.bits), y = value_of(trial->id, b.bits);
    FloatOrder order = x < y    ? FLOAT_LESS
                       : x > y  ? FLOAT_GREATER
                       : x == y ? FLOAT_EQUAL
                                : FLOAT_UNORDERED;
    expect(trial, "comparison", float_compare(trial->format, a.bits, b.bits) == order);
}

static void try_conversions(const Trial *trial) {
    Quad x = value_of(trial->id, trial->a), size = x < 0 ? -x : x;
    for (FloatFormatId to = 0; to <= FLOAT_BINARY128; to++)
        expect(trial, "conversion",
               to == trial->id ||
                   float_convert(&float_formats[to], trial->format, trial->a) == rounded(to, x));
    unsigned __int128 limit = (unsigned __int128)1 << below(128);
    expect(trial, "truncation",
           float_integer_part(trial->format, trial->a, limit) == (__builtin_isnan(x) ? 0
                                                                  : size < (Quad)limit
                                                                      ? (unsigned __int128)size
                                                                      : limit));
    unsigned __int128 whole = random_bits();
    whole >>= below(128);
    expect(trial, "conversion of an integer",
           float_from_integer(trial->format, whole, false) ==
               ENCODE(trial->id, whole, whole, whole, whole));
}

static void try_reading(const Trial *trial, const char *text) {
    expect(trial, text,
           float_read(trial->format, text) == ENCODE(trial->id, strtof(text, NULL),
                                                     strtod(text, NULL), strtold(text, NULL),
                                                     strtof128(text, NULL)));
}

/* The hardest constants lie half way between two numbers, or very nearly. */
static void try_text(const Trial *trial) {
    static char text[13000];
    static const char *const forms[] = {"%a", "%.3e", "%.17g", "%.40e", "%.800e", "%.12500e", "%f"};
    FloatBits low = float_magnitude(trial->format, trial->a);
    Quad x = value_of(trial->id, low), middle = x / 2 + value_of(trial->id, low + 1) / 2;
    strfromf128(text, sizeof text, "%.15g", value_of(trial->id, trial->a));
    Buffer printed = {0};
    float_print(&printed, trial->format, trial->a, 15);
    expect(trial, "printing", strcmp(buffer_text(&printed), text) == 0);
    buffer_free(&printed);
    if (!__builtin_isfinite(middle))
        return;
    strfromf128(text, sizeof text, forms[below(COUNT_OF(forms))], middle);
    try_reading(trial, text);
    text[strcspn(text, text[1] == 'x' ? "p" : "e") - 1] = '1';
    try_reading(trial, text);
}

/* In 113 bits, the products of floats and doubles are exact, and neither overflow nor underflow. */
static void try_complex(const Trial *trial) {
    typedef _Complex float __attribute__((mode(TC))) QuadComplex;
    FloatComplex z = {trial->a, random_number(trial->format)};
    FloatComplex w = {trial->b, random_number(trial->format)};
    Quad a = value_of(trial->id, z.real), b = value_of(trial->id, z.imaginary);
    Quad c = value_of(trial->id, w.real), d = value_of(trial->id, w.imaginary);
    QuadComplex x = __builtin_complex(a, b), y = __builtin_complex(c, d);
    Quad norm = c * c + d * d;
    QuadComplex quotient = x / y, product = x * y;
    if (__builtin_isfinite(a + b + norm) && norm != 0)
        quotient = __builtin_complex((a * c + b * d) / norm, (b * c - a * d) / norm);
    FloatComplex ours = float_compute_complex(trial->format, FLOAT_MULTIPLY, z, w);
    expect(trial, "complex product",
           is_near(trial, ours.real, __real__ product) &&
               is_near(trial, ours.imaginary, __imag__ product));
    ours = float_compute_complex(trial->format, FLOAT_DIVIDE, z, w);
    if (__builtin_isinf(norm) && __real__ quotient == 0) /* the zeros' signs are left open */
        expect(trial, "quotient by infinity",
               float_is_zero(trial->format, ours.real | ours.imaginary));
    else
        expect(trial, "complex quotient",
               is_near(trial, ours.real, __real__ quotient) &&
                   is_near(trial, ours.imaginary, __imag__ quotient));
}

static void try_function(const Trial *trial, uint32_t function) {
    const char *name = float_function_name(function);
    Quad host = host_function(name, value_of(trial->id, trial->a), value_of(trial->id, trial->b));
    FloatBits ours;
    if (float_apply(trial->format, function, trial->a, trial->b, &ours))
        expect(trial, name, is_near(trial, ours, host));
    else
        expect(trial, name, !float_is_finite(trial->format, rounded(trial->id, host)));
}

static bool is_signaling(const FloatFormat *format, FloatBits x) {
    return float_is_nan(format, x) && !(x >> (format->precision - 2) & 1);
}

int main(int count, char **arguments) {
    if (count != 3)
        return 2;
    state = strtoull(arguments[1], NULL, 10);
    uint32_t function = 0;
    for (uint64_t round = strtoull(arguments[2], NULL, 10); round--;) {
        FloatFormatId id = below(FLOAT_BINARY128 + 1);
        FloatFormat copy = float_formats[id];
        Trial trial = {id, below(4) ? &copy : &float_formats[id], random_number(&copy), 0};
        trial.b = below(8) ? random_number(&copy) : trial.a ^ below(4);
        try_arithmetic(&trial);
        try_conversions(&trial);
        try_text(&trial);
        if (id <= FLOAT_BINARY64)
            try_complex(&trial);
        function = float_function_name(function + 1) ? function + 1 : 0;
        if (!is_signaling(&copy, trial.a) && !is_signaling(&copy, trial.b))
            try_function(&trial, function);
    }
    printf("%lu failures in %lu checks\n", failures, checks);
    return failures > 0;
}
