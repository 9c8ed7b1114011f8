// Floating arithmetic in four formats, with NaNs, infinities and signed zeros.
// RUN: lrcc -O0 --verify-each %s -o %t -lm && %t
// RUN: lrcc -O2 --verify-each %s -o %t -lm && %t
#include "Inputs/expect.h"
#include <errno.h>
#include <float.h>
#include <math.h>

#define TEST(name, T, least_normal)                                                             \
    static void name(void) {                                                                    \
        T a = OPAQUE(T, 7.5), b = OPAQUE(T, -2), zero = OPAQUE(T, 0), tiny = least_normal;      \
        T inf = 1 / zero, nan = zero / zero;                                                    \
        EXPECT(a + b == 5.5 && a - b == 9.5 && a * b == -15 && a / b == -3.75 && -a == -7.5);   \
        EXPECT(b < a && a > b && a <= a && a >= a && a != b && !(a < a) && !zero && !!nan);     \
        EXPECT(nan != nan && !(nan == nan) && !(nan < a) && !(nan >= a) && !(a <= nan));        \
        EXPECT((nan > a) + (nan <= a) + !(nan < a) == 1 && 1 / -zero == -inf);                  \
        EXPECT(a++ == 7.5 && --a == 7.5 && (a *= 2) == 15 && (nan ? a : b) == 15);              \
        EXPECT(__builtin_isnan(nan) && !__builtin_isnan(inf) && __builtin_isinf_sign(-inf) == -1); \
        EXPECT(__builtin_isfinite(a) && !__builtin_isfinite(inf) && !__builtin_isfinite(nan));  \
        EXPECT(__builtin_isnormal(tiny) && !__builtin_isnormal(tiny / 2));                      \
        EXPECT(__builtin_signbit(-zero) && !__builtin_signbit(zero) && __builtin_signbit(b));   \
        EXPECT(__builtin_isunordered(a, nan) && __builtin_islessgreater(a, b));                 \
        EXPECT(!__builtin_islessgreater(a, nan) && __builtin_isless(b, a));                     \
        T each[] = {nan, -inf, b, -tiny / 4, -zero};                                            \
        for (int i = 0; i < 5; i++)                                                             \
            EXPECT(__builtin_fpclassify(0, 1, 2, 3, 4, each[i]) == i);                          \
    }

TEST(floats, float, FLT_MIN)
TEST(doubles, double, DBL_MIN)
TEST(long_doubles, long double, LDBL_MIN)
TEST(quads, __float128, LDBL_MIN)

int main(void) {
    floats(), doubles(), long_doubles(), quads();
    EXPECT(OPAQUE(long double, 1) + 0x1p-63L > 1 && OPAQUE(double, 1) + 0x1p-63 == 1);
    EXPECT(OPAQUE(__float128, 1) + 0x1p-112 > 1);
    EXPECT(fabs(OPAQUE(double, -3)) == 3 && fabsf(OPAQUE(float, -3)) == 3);
    EXPECT(copysign(OPAQUE(double, 3), -0.0) == -3 && copysignf(OPAQUE(float, -3), 1) == 3);
    EXPECT(copysignl(OPAQUE(long double, 3), -1) == -3 && fabsl(OPAQUE(long double, -3)) == 3);
    EXPECT(sqrt(OPAQUE(double, 2.25)) == 1.5 && sqrtl(OPAQUE(long double, 9)) == 3 && errno == 0);
    EXPECT(isnan(sqrt(OPAQUE(double, -1))) && errno == EDOM);
}
