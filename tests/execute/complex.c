// Complex arithmetic, conversions and parts, with the infinities of C17 Annex G.
// RUN: lrcc -O0 --verify-each %s -o %t -lm && %t
// RUN: lrcc -O2 --verify-each %s -o %t -lm && %t
#include "Inputs/expect.h"
#include <complex.h>
#include <math.h>

#define TEST(name, T)                                                                        \
    static NOINLINE T _Complex name##_product(int before, T _Complex a, T _Complex b) {      \
        return before * a * b;                                                               \
    }                                                                                        \
    static void name(void) {                                                                 \
        T _Complex a = OPAQUE(T, 3) + 4 * I, b = 1 - OPAQUE(T, 2) * I;                       \
        EXPECT(a + b == 4 + 2 * I && a - b == 2 + 6 * I && a * b == 11 - 2 * I);             \
        EXPECT(a / b == -1 + 2 * I && a / 2 == 1.5 + 2 * I && 5 / b == 1 + 2 * I);           \
        EXPECT(2 * a == 6 + 8 * I && 1 - a == -2 - 4 * I && -a == -3 - 4 * I && ~a == 3 - 4 * I); \
        EXPECT(a != b && a != 3 && a - 3 && !(a - a) && (int)a == 3);                        \
        EXPECT(name##_product(2, a, b) == 22 - 4 * I);                                       \
        EXPECT(a++ == 3 + 4 * I && (a *= I) == -4 + 4 * I);                                  \
        __real__ a = 7, __imag__ a += 1;                                                     \
        a = __builtin_complex(__imag__ a, __real__ a);                                       \
        EXPECT(creal(a) == 5 && cimag(a) == 7 && conj(a) == 5 - 7 * I);                      \
    }

TEST(floats, float)
TEST(doubles, double)
TEST(long_doubles, long double)

static double _Complex table[] = {1.5 + 2 * I, 3};

int main(void) {
    floats(), doubles(), long_doubles();
    double _Complex huge = __builtin_complex(OPAQUE(double, INFINITY), (double)NAN);
    EXPECT(isinf(creal(huge * table[0])) && table[0] / huge == 0);
    double real = 2;
    real *= table[0];
    __imag__ table[1] = real;
    EXPECT(table[1] == 3 + 3 * I && cabs(table[0]) == 2.5);

    int _Complex whole = table[1];
    whole *= whole;
    EXPECT(__real__ whole == 0 && __imag__ whole == 18);
    int _Complex dividend = OPAQUE(int, 7) + 3i;
    EXPECT(dividend / (2 + 1i) == 3 + 1i && dividend / (1 - 2i) == -1 + 3i);
}
