// _Float32 and its kin are distinct types from GNU C 7 on, and typedef names before.
// REQUIRES: x86_64
// RUN: lrcc -DDISTINCT=1 --verify-each %s -lm -o %t && %t
// RUN: lrcc -DDISTINCT=1 --verify-each -O2 -g %s -lm -o %t && %t
// RUN: lrcc -fgnuc-version=4.8.5 -DDISTINCT=0 %s -lm -o %t && %t
// RUN: gcc -DDISTINCT=1 %s -lm -o %t && %t
// RUN: not lrcc -DDISTINCT=1 -DFAULTS -Wall -fsyntax-only %s 2>&1 | FileCheck %s
// RUN: lrcc -DDISTINCT=1 -DFORMAT -Wall -fsyntax-only %s 2>&1 | FileCheck --check-prefix=FORMAT %s
#define _GNU_SOURCE
#define __STDC_WANT_IEC_60559_TYPES_EXT__
#include <assert.h>
#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define HAS(value, type) _Static_assert(_Generic(value, type: 1, default: 0), #value)
#define APART(a, b) _Static_assert(__builtin_types_compatible_p(a, b) != DISTINCT, #a)

APART(_Float32, float);
APART(_Float64, double);
APART(_Float32x, _Float64);
APART(_Float64x, long double);
HAS(1.0q, _Float128);
HAS(1.f + 1.f32, _Float32);
HAS(1.f32 + 1.F32x, _Float32x);
HAS(1.f32x + 1., double);
HAS(1. + 1.f64, _Float64);
HAS(1.f64 + 1.f64x, _Float64x);
HAS(1.f64x + 1.L, long double);
HAS(1.L + 1.f128, _Float128);
HAS(1 + 1.f32, _Float32);
HAS(__builtin_huge_valf64(), _Float64);
HAS(__builtin_nansf32x(""), _Float32x);
HAS(__builtin_fmaf64x(1, 2, 3), _Float64x);
HAS(FLT32X_EPSILON, _Float32x);

#if DISTINCT
HAS(1.if + 1.f64, _Complex _Float64);
HAS(1.f128i, _Float128 _Complex);

static _Float32 second(int count, ...) {
    va_list list;
    va_start(list, count);
    va_arg(list, _Float64x);
    _Float32 value = va_arg(list, _Float32);
    va_end(list);
    return value;
}
#endif

#define CHECK_TYPE(type, suffix, LIMIT)                                                  \
    do {                                                                                 \
        volatile type one = 1, sum = one + LIMIT##_EPSILON, half = LIMIT##_EPSILON / 2;  \
        assert(sum > 1 && one + half == 1 && nextafter##suffix(1, 2) == sum);            \
        assert(nextafter##suffix(0, 1) == LIMIT##_TRUE_MIN);                             \
        assert(nextafter##suffix(INFINITY, 0) == LIMIT##_MAX);                           \
        assert(ldexp##suffix(1, LIMIT##_MIN_EXP - 1) == LIMIT##_MIN);                    \
        assert(ldexp##suffix(1, 1 - LIMIT##_MANT_DIG) == LIMIT##_EPSILON);               \
        assert(__builtin_sqrt##suffix(one * 9) == 3 && __builtin_fabs##suffix(-one) == 1); \
        assert(signbit(__builtin_copysign##suffix(one, -0.0)) && isnormal(one));         \
        assert(strto##suffix("0.1", NULL) == 0.1##suffix);                               \
        __auto_type z = __builtin_complex((type)one, (type)one);                         \
        assert(z * z == 2 * I && z / z == 1 && cabs##suffix(z + 2 + 3 * I) == 5);        \
    } while (0)

int main(void) {
    CHECK_TYPE(_Float32, f32, FLT32);
    CHECK_TYPE(_Float64, f64, FLT64);
    CHECK_TYPE(_Float128, f128, FLT128);
    CHECK_TYPE(_Float32x, f32x, FLT32X);
    CHECK_TYPE(_Float64x, f64x, FLT64X);
#if DISTINCT
    assert(second(2, 1.f64x, 2.5f32) == 2.5);
#endif
#ifdef FORMAT
    printf("%f", 1.f32); // FORMAT: :[[@LINE]]:18: warning: {{.*}}'double'{{.*}}'_Float32'
#endif
#ifdef FAULTS
    long _Float32x wrong; // CHECK: :[[@LINE]]:5: error: {{.*}}long _Float32x
    1.f32X;               // CHECK: :[[@LINE]]:5: error: {{.*}}f32X
#endif
}
