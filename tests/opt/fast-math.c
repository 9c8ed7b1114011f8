// What -ffast-math allows is done, gives nearly the exact results, and is not done unasked.
// RUN: lrcc -O2 -ffast-math -fno-tree-vectorize --emit=opt %s | FileCheck %s
// RUN: lrcc -O2 -fno-tree-vectorize --emit=opt %s | FileCheck --check-prefix=EXACT %s
// RUN: lrcc -O2 --verify-each %s -lm -o %t && %t
// RUN: lrcc -O0 -ffast-math --verify-each %s -lm -o %t && %t
// RUN: lrcc -Ofast --verify-each %s -lm -o %t && %t
// RUN: lrcc -O2 -freciprocal-math --verify-each %s -lm -o %t && %t
// RUN: lrcc -O2 -ffinite-math-only --verify-each %s -lm -o %t && %t
// RUN: lrcc -O2 -fno-math-errno -fcx-limited-range --verify-each %s -lm -o %t && %t
#include <assert.h>
#include <complex.h>
#include <errno.h>
#include <math.h>
#define APART __attribute__((noinline))

// CHECK-LABEL: function @constants(
// CHECK-NEXT:  L1:
// CHECK-NEXT:  = t1 * 1.5
// CHECK-NEXT:  return
// EXACT-LABEL: function @constants(
// EXACT:       / 10.0
// EXACT:       + 0.0
APART double constants(double x) {
    return x * 3 / 10 * 5 + 0 + (x - x) + x * 0;
}

// CHECK-LABEL: function @scale(
// CHECK:       1.0f / t
// CHECK:       phi
// CHECK-NOT:   {{ / }}
// EXACT-LABEL: function @scale(
// EXACT-NOT:   1.0f /
APART void scale(float *a, int n, float divisor) {
    for (int i = 0; i < n; i++)
        a[i] /= divisor;
}

// CHECK-LABEL: function @normalize(
// CHECK-NOT:   call
// CHECK:       1.0 / t
// CHECK-NOT:   {{ / }}
// EXACT-LABEL: function @normalize(
// EXACT:       @sqrt
APART void normalize(double *v) {
    double length = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    v[0] /= length, v[1] /= length, v[2] /= length;
}

// CHECK-LABEL: function @quotients(
// CHECK:       {{ / }}
// CHECK-NOT:   {{ / }}
APART double quotients(double a, double b, double c, double d) {
    return a / b / (c / d);
}

// CHECK-LABEL: function @powers(
// CHECK-NOT:   call
// EXACT-LABEL: function @powers(
// EXACT-COUNT-2: @pow
// EXACT-NOT:   @pow
APART double powers(double x) {
    return pow(x, 2) + pow(x, 7) + pow(x, -2.5) + pow(x, -1) + pow(x, 0);
}

// CHECK-LABEL: function @clamp(
// CHECK-NOT:   {{call|if}}
// EXACT-LABEL: function @clamp(
// EXACT:       @fmaxf
APART float clamp(float x, float low, float high) {
    x = fmaxf(x, low);
    return x <= high ? x : high;
}

// CHECK-LABEL: function @same_call(
// CHECK:       @exp
// CHECK-NOT:   @exp
// EXACT-LABEL: function @same_call(
// EXACT-COUNT-2: @exp
APART double same_call(double x) {
    return exp(x) * exp(x);
}

// CHECK-LABEL: function @is_nan(
// CHECK:       return 0
APART int is_nan(double x) {
    return isnan(x);
}

// CHECK-LABEL: function @ratio(
// CHECK-NOT:   call
// EXACT-LABEL: function @ratio(
// EXACT:       @__divdc3
APART double complex ratio(double complex a, double complex b) {
    return a * a / b + cabs(b);
}

// CHECK-LABEL: function @exact(
// CHECK:       / 10.0
APART __attribute__((optimize("no-fast-math"))) double exact(double x) {
    return x / 10;
}

// EXACT-LABEL: function @loose(
// EXACT:       * 0.1
APART __attribute__((optimize("Ofast"))) double loose(double x) {
    return x / 10;
}

// CHECK-LABEL: function @as_written(
// CHECK:       @pow
APART double as_written(double x) {
#pragma STDC FENV_ACCESS ON
    return pow(x, 2);
}

static int is_near(double a, double b) {
    return fabs(a - b) <= 1e-6 * fabs(b);
}

int main(void) {
    float a[] = {3, 6, 9, 12, 15};
    double v[] = {2, 3, 6};
    scale(a, 5, 3);
    normalize(v);
    assert(is_near(a[0], 1) && is_near(a[4], 5) && is_near(v[1], 3.0 / 7));
    assert(is_near(constants(4), 6) && is_near(quotients(30, 5, 8, 4), 3));
    assert(is_near(powers(4), 16401.28125) && is_near(same_call(1), 7.3890560989));
    assert(clamp(0, 1, 3) == 1 && clamp(2, 1, 3) == 2 && clamp(5, 1, 3) == 3);
    double complex z = ratio(1 + 2 * I, 3 + 4 * I);
    assert(is_near(creal(z), 5.28) && is_near(cimag(z), 0.96));
    assert(exact(3) == 0.3 && !is_nan(1) && as_written(3) == 9);

    volatile double tiny = 0x1p-1022, negative = -1;
#ifdef __FAST_MATH__
    assert(tiny / 4 == 0);
#else
    assert(tiny / 4 > 0);
#endif
    errno = 0;
    negative = sqrt(negative);
    assert((errno == EDOM) == !!(math_errhandling & MATH_ERRNO));
}
