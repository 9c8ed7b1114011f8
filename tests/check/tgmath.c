// <tgmath.h> by way of __builtin_tgmath, and by the macros that glibc has for older compilers.
// REQUIRES: x86_64
// RUN: lrcc %s -lm -o %t && %t
// RUN: lrcc -O2 %s -lm -o %t && %t
// RUN: lrcc -fgnuc-version=4.8.5 %s -lm -o %t && %t
// RUN: not lrcc -DFAULTS -fsyntax-only -fno-diagnostics-show-caret %s 2>&1 | FileCheck --implicit-check-not=error: %s
#define _GNU_SOURCE
#include <assert.h>
#include <tgmath.h>

#define HAS(value, type) _Static_assert(_Generic(value, type: 1, default: 0), #value)

HAS(sin(1.f), float);
HAS(sin(1), double);
HAS(pow(1.f, 2), double);
HAS(pow(1.f, 2.L), long double);
HAS(pow(1.f, I), float complex);
HAS(ldexp(1.f, 2L), float);
HAS(nexttoward(1.f, 2.L), float);
HAS(fabs(I), float);
HAS(carg(1.L), long double);
HAS(conj(1), double complex);
HAS(lround(1.f), long);
HAS(sqrt(1.f128), _Float128);
HAS(fma(1.f32, 1.f, 1.f), _Float32);
HAS(fadd(1.L, 1), float);

#if __GNUC__ >= 8
HAS(pow(1.f32x, 2), _Float32x);
HAS(pow(1.f64, 2), _Float64);
HAS(cproj(1.f64x), _Complex _Float64x);

static float from_double(double x) { return 1; }
static float from_long_double(long double x) { return 2; }
#define WHICH(x) __builtin_tgmath(from_double, from_long_double, x)
#endif

static const double root = sqrt(2.25);

int main(void) {
    int count = 0;
    assert(sqrt(count++ + 4) == 2 && count == 1 && root == 1.5);
    assert(sqrt(-4 + 0 * I) == 2 * I && fabs(3 + 4 * I) == 5);
    assert(fadd(1 + 0x1p-24L, 0x1p-60L) == 1 + 0x1p-23f);
    assert(f32mul(3, 1.5f128) == 4.5 && f32xsub(1.f64x, 3) == -2);
#if __GNUC__ >= 8
    assert(WHICH(1.f) == 1 && WHICH(1) == 1 && WHICH(1.f64x) == 2 && WHICH(1.L) == 2);
#endif
#ifdef FAULTS
    floor(I);                         // CHECK: error: this type-generic function takes no '_Complex float'
    WHICH(1.f128);                    // CHECK: error: this type-generic function takes no '_Float128'
    sin("");                          // CHECK: error: argument {{.*}} must be of an arithmetic type
    __builtin_tgmath(1, 2, 3);        // CHECK: error: argument 1 {{.*}} a function with fixed parameters
    __builtin_tgmath(powf, pow, 1);   // CHECK: error: too few arguments
    __builtin_tgmath(sinf, pow, 1);   // CHECK: error: argument 2 {{.*}} as many parameters as the first
    __builtin_tgmath(sinf, cosf, 1);  // CHECK: error: argument 1 {{.*}} only in a floating type
#endif
}
