// Rounding modes and exception flags (C17 Annex F), under the pragma and under gcc's options.
// RUN: lrcc -DPRAGMA --verify-each %s -o %t -lm && %t
// RUN: lrcc -DPRAGMA -O2 --verify-each %s -o %t -lm && %t
// RUN: lrcc -frounding-math -fsignaling-nans -O2 --verify-each %s -o %t -lm && %t
//
// The pragma ends with its block.
// RUN: lrcc -DPRAGMA --emit=ir --function=after %s | not grep volatile
#include "Inputs/expect.h"
#include <fenv.h>
#include <math.h>

#ifdef PRAGMA
#define ACCESS _Pragma("STDC FENV_ACCESS ON")
#else
#define ACCESS
#endif

#define RAISED(...) (feclearexcept(FE_ALL_EXCEPT), (void)(__VA_ARGS__), fetestexcept(FE_ALL_EXCEPT))
#define ROUNDS(type, ...)                          \
    {                                              \
        fesetround(FE_DOWNWARD);                   \
        type low = __VA_ARGS__;                    \
        fesetround(FE_UPWARD);                     \
        type high = __VA_ARGS__;                   \
        fesetround(FE_TONEAREST);                  \
        EXPECT(low < high);                        \
    }

NOINLINE static void rounding(double one, long large) {
    ACCESS
    ROUNDS(double, one / 3) ROUNDS(double, 1.0 / 3) ROUNDS(long double, 1.0L / 3)
    ROUNDS(float, 0.1) ROUNDS(float, 16777217) ROUNDS(double, large) ROUNDS(double, sqrt(one + 1))
    ROUNDS(__float128, 1.0Q / 3)
    static const double translated = 1.0 / 3;
    char lengths[(int)2.5];
    EXPECT(translated == 0x1.5555555555555p-2 && sizeof lengths == 2);
}

NOINLINE static void unused_results(double huge, double signaling) {
    ACCESS
    EXPECT(RAISED(huge * huge) & FE_OVERFLOW);
    EXPECT(RAISED((float)huge) & FE_OVERFLOW);
    EXPECT(RAISED((int)huge) == FE_INVALID);
    EXPECT(RAISED(1e-300 * 1e-300) & FE_UNDERFLOW);
    EXPECT(RAISED(signaling * 1) == FE_INVALID);
    EXPECT(RAISED(-signaling) == 0);
}

double after(double x) { return x / 3; }

/* These hold without the pragma too. */
static volatile int sink;
#define COMPARISONS(type)                                                                        \
    {                                                                                            \
        volatile type nan = NAN;                                                                 \
        EXPECT(RAISED(sink = nan < 1) == FE_INVALID && RAISED(sink = !(nan >= 1)) == FE_INVALID);\
        EXPECT(!RAISED(sink = nan == 1) && !RAISED(sink = !nan));                                \
        EXPECT(!RAISED(sink = isless(nan, 1) | isgreater(nan, 1) | islessequal(nan, 1) |         \
                              isgreaterequal(nan, 1) | islessgreater(nan, 1)) && !sink);         \
        EXPECT(!RAISED(sink = __builtin_isfinite(nan) | __builtin_isnormal(nan) |                \
                              __builtin_fpclassify(0, 1, 1, 1, 1, nan)) && !sink);               \
        nan = 1;                                                                                 \
        EXPECT(isless(nan, 2) && islessequal(nan, 1) && !isgreater(nan, 1));                     \
    }

static void comparisons(void) {
    COMPARISONS(float) COMPARISONS(double) COMPARISONS(long double) COMPARISONS(__float128)
#ifdef PRAGMA
    void undefined(void);
    EXPECT(RAISED(OPAQUE(double, NAN) > INFINITY ? undefined() : (void)0) == FE_INVALID);
#endif
    EXPECT(RAISED(sink = NAN < 1) == FE_INVALID);
    EXPECT(!RAISED(sink = isnan(sqrt(OPAQUE(double, NAN)))));
}

int main(void) {
    rounding(OPAQUE(double, 1), OPAQUE(long, (1L << 60) + 1));
    unused_results(OPAQUE(double, 1e300), OPAQUE(double, __builtin_nans("")));
    comparisons();
}
