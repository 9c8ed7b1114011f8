// Calls of <math.h> are merged, folded and passed over, where that cannot be seen.
// RUN: lrcc -O2 --verify-each %s -lm -o %t && %t
// RUN: lrcc -O2 --emit=opt %s | FileCheck %s
#include <assert.h>
#include <errno.h>
#include <math.h>
#define APART __attribute__((noinline))

// CHECK-LABEL: function @turn(
// CHECK-COUNT-2: call @sincos(
// CHECK-NOT:   call
APART void turn(double *out, double a, double b) {
    out[0] = cos(a) + sin(b);
    out[1] = sin(a) - cos(b);
}

// CHECK-LABEL: function @tangent(
// CHECK:       call @sincosf(
APART float tangent(float a) {
    return sinf(a) / cosf(a);
}

// CHECK-LABEL: function @second_fails(
// CHECK:       @sin(
// CHECK:       @cos(
APART int second_fails(double *out, double a) {
    out[0] = sin(a);
    errno = 0;
    out[1] = cos(a);
    return errno == EDOM;
}

static double fraction(double x) {
    return x - floor(x);
}

static double rounded(double x) {
    return ceil(x) * 10 + trunc(x);
}

// CHECK-LABEL: function @known(
// CHECK-NOT:   call
// CHECK:       return 10.75
APART double known(void) {
    return fraction(-2.25) + rounded(2.5) + rounded(-2.5) + fraction(7);
}

// CHECK-LABEL: function @past_call(
// CHECK:       {{ / }}
// CHECK:       phi
// CHECK:       @floor
APART void past_call(double *a, int n, double x, double y) {
    for (int i = 0; i < n; i++)
        a[i] = floor(a[i]) + x / y;
}

static double up(double x) {
    return ceil(x);
}

int main(void) {
    double out[2];
    turn(out, 0.5, 2);
    assert(fabs(out[0] - 1.78687999) < 1e-8 && fabs(out[1] - 0.89557238) < 1e-8);
    assert(fabs(tangent(1) - 1.557408) < 1e-5 && second_fails(out, INFINITY));
    out[0] = 2.5;
    past_call(out, 1, 1, 4);
    assert(out[0] == 2.25);
    assert(known() == 10.75 && signbit(up(-0.5)) && up(1e300) == 1e300);
}
