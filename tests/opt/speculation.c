// What can fault, trap or raise a flag runs only where the program would have run it.
// RUN: for level in 0 1 2 3 s; do lrcc -O$level --verify-each %s -lm -o %t && %t || exit; done
// RUN: lrcc -O2 --emit=opt %s | FileCheck %s
// RUN: lrcc -O2 -fno-trapping-math --emit=opt %s | FileCheck --check-prefix=LOOSE %s
#include <assert.h>
#include <fenv.h>
#include <math.h>
#include <setjmp.h>
#define KEEP __attribute__((noinline))
#define RAISED(work) (feclearexcept(FE_ALL_EXCEPT), (work), fetestexcept(FE_ALL_EXCEPT))

volatile double sink;
volatile int never;

// LOOSE-LABEL: function @guarded
// LOOSE:       t1 * t1
// LOOSE:       phi
KEEP void guarded(double huge, double nan, long odd, int n) {
    for (int i = 0; i < n; i++) {
        if (i > 100)
            sink = huge * huge + (int)huge + (float)huge + (nan < huge) + (double)odd;
    }
}

// CHECK-LABEL: function @unguarded
// CHECK:       t1 * t1
// CHECK:       phi
KEEP void unguarded(double a, double *out, int n) {
    for (int i = 0; i < n; i++)
        out[i] = a * a;
}

KEEP void cleared_before_use(double a, int flag) {
    double square = a * a;
    int is_less = NAN < a * 0 + sink;
    int is_greater = a > sink;
    feclearexcept(FE_ALL_EXCEPT);
    if (__builtin_expect(flag, 0))
        sink = square;
    if (is_greater)
        never = 0;
    never = !is_greater + is_less;
}

extern int absent(void) __attribute__((weak, const));
extern int absent_object __attribute__((weak));
KEEP int optional(int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += (absent ? absent() : 1) + (&absent_object ? absent_object : 1);
    return sum;
}

// The linker's marks need not be in memory that is mapped.
__asm__(".set far_mark, optional + 0x40000000");
extern int far_mark[] __attribute__((visibility("hidden")));
KEEP int marks(int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        if (i > 100)
            sum += far_mark[0];
    return sum;
}

static jmp_buf escape;
KEEP __attribute__((const)) int checked(int i) {
    if (i == 0)
        longjmp(escape, 1);
    return i;
}

KEEP int after_check(int *null, int zero, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) {
        sum += checked(i);
        sum += *null + n / zero;
    }
    return sum;
}

KEEP __attribute__((const, noreturn)) void leave(void) { longjmp(escape, 1); }
KEEP void leaves(void) { leave(); }

static inline double product(double a, double b) { return a * b; }
static inline float narrowed(double a) { return a; }
static inline int less(double a, double b) { return a < b; }
KEEP int quietly_not_less(double a, double b) { return !isless(a, b); }
KEEP double quiet_minimum(double a, double b) { return isless(a, b) ? a : b; }
KEEP int both_ways(double a, double b) { return isless(a, b) + (a < b); }
KEEP int negative_size(double a) { return fabs(a) < 0; }

KEEP void constants(void) {
    assert(RAISED(sink = product(1e-300, 1e-300)) & FE_UNDERFLOW);
    assert(RAISED(sink = narrowed(1e300)) & FE_OVERFLOW);
    assert(RAISED(sink = narrowed(1e-300)) & FE_UNDERFLOW);
    assert(RAISED(never = less(NAN, 1)) == FE_INVALID);
}

int main(void) {
    assert(!RAISED(guarded(1e300, NAN, (1L << 60) + 1, 5)));
    sink = NAN;
    assert(!RAISED(cleared_before_use(1e300, 1)));
    assert(optional(5) == 10 && marks(5) == 0);
    if (!setjmp(escape))
        return after_check(0, 0, 5);
    if (!setjmp(escape))
        leaves();
    constants();
    assert(!RAISED(never = quietly_not_less(NAN, 1)) && never);
    assert(!RAISED(sink = quiet_minimum(NAN, 1)) && sink == 1);
    assert(RAISED(never = both_ways(NAN, 1)) == FE_INVALID);
    assert(RAISED(never = negative_size(NAN)) == FE_INVALID && !never);
}
