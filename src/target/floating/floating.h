/* Floating point in software (IEEE 754), so that a constant has the same value on any host.
 *
 * A number is the bits that the target would hold, in the low end of a FloatBits. Every result is
 * rounded once, to nearest, with ties to even. Only `float` and `double` of the host are ever used,
 * as a short cut: they are the same everywhere.
 */
#ifndef LRCC_TARGET_FLOATING_H
#define LRCC_TARGET_FLOATING_H

#include "base/base.h"

typedef unsigned __int128 FloatBits;

/* From the top: a sign, a biased exponent, and the significand. */
typedef struct FloatFormat {
    uint8_t precision; /* of the significand, with its leading bit */
    uint8_t exponent_width;
    bool stores_leading_bit;
    char mode[3]; /* what libgcc's names call it, as in __fixdfti */
} FloatFormat;

typedef enum FloatFormatId {
    FLOAT_BINARY32,
    FLOAT_BINARY64,
    FLOAT_EXTENDED, /* 80 bits */
    FLOAT_BINARY128,
    FLOAT_BINARY16,
    FLOAT_FORMAT_COUNT
} FloatFormatId;

extern const FloatFormat float_formats[FLOAT_FORMAT_COUNT];

/* ---- The encoding ---- */

static inline int float_exponent_position(const FloatFormat *format) {
    return format->precision - !format->stores_leading_bit;
}

static inline int float_sign_position(const FloatFormat *format) {
    return float_exponent_position(format) + format->exponent_width;
}

static inline FloatBits float_sign_mask(const FloatFormat *format) {
    return (FloatBits)1 << float_sign_position(format);
}

static inline FloatBits float_magnitude(const FloatFormat *format, FloatBits x) {
    return x & (float_sign_mask(format) - 1);
}

static inline FloatBits float_least_normal(const FloatFormat *format) {
    return (FloatBits)1 << float_exponent_position(format) | (FloatBits)1
                                                                 << (format->precision - 1);
}

static inline FloatBits float_infinity(const FloatFormat *format) {
    return float_sign_mask(format) - ((FloatBits)1 << (format->precision - 1));
}

static inline bool float_is_negative(const FloatFormat *format, FloatBits x) {
    return (x & float_sign_mask(format)) != 0;
}

static inline bool float_is_zero(const FloatFormat *format, FloatBits x) {
    return !float_magnitude(format, x);
}

static inline bool float_is_finite(const FloatFormat *format, FloatBits x) {
    return float_magnitude(format, x) < float_infinity(format);
}

static inline bool float_is_infinite(const FloatFormat *format, FloatBits x) {
    return float_magnitude(format, x) == float_infinity(format);
}

static inline bool float_is_nan(const FloatFormat *format, FloatBits x) {
    return float_magnitude(format, x) > float_infinity(format);
}

static inline FloatBits float_negate(const FloatFormat *format, FloatBits x) {
    return x ^ float_sign_mask(format);
}

static inline FloatBits float_copy_sign(const FloatFormat *format, FloatBits x, FloatBits model) {
    return float_magnitude(format, x) | (model & float_sign_mask(format));
}

/* Bits of the payload that do not fit are dropped. */
FloatBits float_nan(const FloatFormat *format, FloatBits payload, bool is_signaling);

/* ---- arithmetic.c ---- */

typedef enum FloatOperation {
    FLOAT_ADD,
    FLOAT_SUBTRACT,
    FLOAT_MULTIPLY,
    FLOAT_DIVIDE
} FloatOperation;
typedef enum FloatOrder { FLOAT_LESS, FLOAT_EQUAL, FLOAT_GREATER, FLOAT_UNORDERED } FloatOrder;

/* As in gcc, the first NaN among the operands is passed on, and a new NaN is positive. */
FloatBits float_compute(const FloatFormat *format, FloatOperation operation, FloatBits a,
                        FloatBits b);
FloatOrder float_compare(const FloatFormat *format, FloatBits a, FloatBits b);
FloatBits float_convert(const FloatFormat *to, const FloatFormat *from, FloatBits x);
FloatBits float_from_integer(const FloatFormat *format, unsigned __int128 magnitude,
                             bool is_negative);

/* The integer part of the magnitude, or `limit` if that is less. A NaN gives 0. */
unsigned __int128 float_integer_part(const FloatFormat *format, FloatBits x,
                                     unsigned __int128 limit);

/* ---- integer.c: signed integers of any length. Each result is exact, and new in the arena. ----
 */

/* In two's complement, with the lowest word first. The sign goes on for ever above the last. */
typedef struct BigInt {
    uint64_t *words;
    uint32_t count;
} BigInt;

typedef enum BigLogic { BIG_AND, BIG_OR, BIG_XOR } BigLogic;

/* Zero, with room for so many bits and a sign. */
BigInt big_new(Arena *arena, uint64_t width);
BigInt big_from(Arena *arena, __int128 value, bool is_unsigned);
uint64_t big_word(BigInt a, int64_t index);
bool big_is_negative(BigInt a);

/* How many bits it needs, without its sign. */
uint64_t big_width(BigInt a);

/* Negative, zero or positive. */
int big_compare(BigInt a, BigInt b);

/* The number of this width that has the same low bits. */
BigInt big_wrap(Arena *arena, BigInt a, uint32_t width, bool is_unsigned);
BigInt big_logic(Arena *arena, BigLogic logic, BigInt a, BigInt b);
BigInt big_complement(Arena *arena, BigInt a);
BigInt big_negate(Arena *arena, BigInt a);
BigInt big_add(Arena *arena, BigInt a, BigInt b);
BigInt big_multiply(Arena *arena, BigInt a, BigInt b);

/* Rounds toward zero. `b` is not 0. */
BigInt big_divide(Arena *arena, BigInt a, BigInt b, BigInt *remainder);

/* To the left; or, if `count` is negative, to the right. */
BigInt big_shift(Arena *arena, BigInt a, int64_t count);
FloatBits big_to_float(Arena *arena, const FloatFormat *format, BigInt a);

/* The integer part. A NaN gives 0, and an infinity more than any type holds. */
BigInt big_from_float(Arena *arena, const FloatFormat *format, FloatBits x);

/* ---- text.c ---- */

/* Reads a well-formed decimal or hexadecimal constant, without sign, separators or suffix. */
FloatBits float_read(const FloatFormat *format, const char *text);

/* As printf's "%.*g" would, with at most 15 digits. */
void float_print(Buffer *out, const FloatFormat *format, FloatBits x, int digits);

/* ---- complex.c ---- */

typedef struct FloatComplex {
    FloatBits real, imaginary;
} FloatComplex;

/* Multiplies or divides, minding infinities as C17 G.5.1 asks. */
FloatComplex float_compute_complex(const FloatFormat *format, FloatOperation operation,
                                   FloatComplex z, FloatComplex w);

/* ---- functions.c: those of <math.h> that a static initializer may call ---- */

/* The name of each in turn, without a suffix, and then NULL. */
const char *float_function_name(uint32_t function);

/* Gives false if the result is not finite. A function of one number ignores `y`. */
bool float_apply(const FloatFormat *format, uint32_t function, FloatBits x, FloatBits y,
                 FloatBits *result);

#endif
