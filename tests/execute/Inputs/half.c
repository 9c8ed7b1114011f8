// Prints what _Float16 computes, to be compared with another compiler's build.
#define __STDC_WANT_IEC_60559_TYPES_EXT__
#include <float.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef _Float16 Half;
typedef _Complex float ComplexHalf __attribute__((mode(HC)));

static uint64_t state = 1, hash;

static uint64_t next(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state ^ state >> 29;
}

static Half from_bits(uint16_t bits) {
    Half value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void note(double value) {
    uint64_t bits = 1;
    if (value == value)
        memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ hash >> 31) * 1000003 + bits;
}

static void report(const char *what) {
    printf("%s %lx\n", what, hash);
    hash = 0;
}

static void arithmetic(Half a, Half b, Half c, int i) {
    Half copy = a;
    note(a + b + c), note((Half)(a * b) - c), note(a / b), note(-(a * b)), note(+(a * c)), note(-a);
    note(a + i), note(a == i), note(a + b < c), note(a >= b), note(!(a * b)), note(a * b && c);
    note(i & 1 ? a * b : c), note((i++, a + c)), note(a * 0.1f16), note(a * 0.1f), note((_Bool)(a * b));
    note(copy += b * c), note(copy++), note(--copy), note(copy /= 3), note(copy *= 0.1);
    note(__builtin_fabsf16(a)), note(__builtin_copysignf16(a, b)), note(!!__builtin_signbit(a));
    note(__builtin_fpclassify(0, 1, 2, 3, 4, a)), note(__builtin_isless(a, b)), note(__builtin_isinf_sign(a));
    if (a * b)
        note(1);
}

/* Just beside a tie, where to round by way of float would go wrong. */
static void conversions(Half a, Half above) {
    volatile _Float128 tie = ((_Float128)a + above) / 2;
    for (int side = -1; side <= 1; side++) {
        note((Half)(float)(tie + side * tie * 0x1p-22)), note((Half)(double)(tie + side * tie * 0x1p-50));
        note((Half)(long double)(tie + side * tie * 0x1p-62)), note((Half)(tie + side * tie * 0x1p-110));
    }
    note((int)a), note((long)a), note((__int128)a), note((long double)a);
    int64_t whole = next();
    whole >>= next() % 64;
    note((Half)whole), note((Half)(uint64_t)whole), note((Half)(short)whole), note((Half)(__int128)whole);
}

static void complex_numbers(ComplexHalf z, ComplexHalf w, Half a) {
    ComplexHalf results[] = {z + w, z * a, -z, ~w, a - z, z * w, z == w};
    for (int i = 0; i < 7; i++)
        note(__real__ results[i]), note(__imag__ results[i]);
}

static const Half constants[] = {0.1f16, 0.1f16 * 3, 1 + 0x1p-11 + 0x1p-40, 2049, 2051, 65519, 1e-7,
                                 FLT16_MAX, FLT16_MIN, FLT16_TRUE_MIN, FLT16_EPSILON, __builtin_inff16()};
static const double excess = 0.1f16;
static const double copy = excess;
static _Atomic Half shared = 1.5;

int main(void) {
    for (int i = 0; i < 20000; i++) {
        uint64_t bits = next();
        arithmetic(from_bits(bits), from_bits(bits >> 16), from_bits(bits >> 32), (bits >> 48) % 9000);
    }
    report("arithmetic");
    for (int bits = 0; bits < 0x7bff; bits += 7)
        conversions(from_bits(bits), from_bits(bits + 1)), conversions(-from_bits(bits), -from_bits(bits + 1));
    report("conversions");
    for (int i = 0; i < 1000; i++) {
        Half a = (int)(next() % 999) / 8., b = (int)(next() % 999) / -64.;
        complex_numbers(__builtin_complex(a, b), __builtin_complex(b, (Half)(a + 1)), a);
    }
    report("complex");
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++)
        printf("%a ", (double)constants[i]);
    Half tenth = 0.1f16, tiny = 0x1p-24;
    shared += tenth;
    printf("%a %zu %a\n", copy, sizeof(tenth * 3 ?: tiny), (double)(tenth * 3 ?: tiny));
    volatile _Complex _Float16 parts = 0.1 + 0.3i;
    printf("complex %a %a\n", (double)__real__(parts * parts), (double)__imag__(parts * parts));
    printf("%a %a %a %a %zu\n", excess, (double)tenth, (double)tiny, (double)shared, sizeof(tenth * 2));
}
