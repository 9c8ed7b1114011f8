// _BitInt: its layout, its conversions, and arithmetic at its own width.
// RUN: lrcc -std=c23 -O0 --verify-each %s -o %t && %t
// RUN: lrcc -std=c23 -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

#include <limits.h>
#include <stdarg.h>
#include <stdckdint.h>

#define S(n) _BitInt(n)
#define U(n) unsigned _BitInt(n)
#define IS(expr, type) static_assert(_Generic(expr, type: 1, default: 0))

static_assert(sizeof(S(8)) == 1 && sizeof(U(9)) == 2 && sizeof(S(33)) == 8 && sizeof(S(65)) == 16);
static_assert(alignof(S(17)) == 4 && BITINT_MAXWIDTH == 65535);
#ifdef __x86_64__
static_assert(alignof(U(128)) == 8);
#else
static_assert(alignof(U(128)) == 16);
#endif
IS(3wb, S(3));
IS(0wb, S(2));
IS(0uwb, U(1));
IS(-4wb, S(4));
IS(0x1'0000'0000'0000'0000uwb, U(65));
IS(+3uwb << 1, U(2));
IS(3uwb + 3wb, S(3));
IS(7uwb + 3wb, U(3));
IS(3wb + 'a', int);
IS((U(32))1 + 1, unsigned);
IS((S(33))1 + 1u, S(33));
IS((S(64))1 + 1L, long);
IS((S(100))1 + 1.0f, float);
static_assert(!__builtin_types_compatible_p(S(32), int) && 7uwb + 1uwb == 0 && (S(4))9 == -7);

/* Every operator, against the same done in 128 bits and cut down by shifts. */
#define CUT(wide, n, value) ((wide)((unsigned __int128)(value) << (128 - n)) >> (128 - n))
#define SAME(T, wide, n, op) EXPECT((wide)(a op b) == CUT(wide, n, x op y))
#define CHECK(T, wide, n, seed)                                               \
    do {                                                                      \
        wide x = CUT(wide, n, seed), y = CUT(wide, n, seed * 77 >> 3) | 1;    \
        T a = OPAQUE(T, seed), b = y;                                         \
        EXPECT(a == x && (a < b) == (x < y) && (wide)~a == CUT(wide, n, ~x)); \
        EXPECT((wide)(a >> (n - 1)) == x >> (n - 1));                         \
        SAME(T, wide, n, ^);                                                  \
        if ((T)-1 > 0) {                                                      \
            SAME(T, wide, n, +), SAME(T, wide, n, -), SAME(T, wide, n, *);    \
            EXPECT((wide)-a == CUT(wide, n, -x));                             \
            EXPECT((wide)(a << (n / 2)) == CUT(wide, n, x << (n / 2)));       \
            EXPECT((wide)(a += 1000) == CUT(wide, n, x + 1000));              \
        } else if (y != -1) {                                                 \
            SAME(T, wide, n, /), SAME(T, wide, n, %);                         \
        }                                                                     \
    } while (0)
#define BOTH(n) CHECK(S(n), __int128, n, seed); CHECK(U(n), unsigned __int128, n, seed)

static void operators(unsigned __int128 seed) {
    BOTH(3); BOTH(8); BOTH(13); BOTH(31); BOTH(32); BOTH(40); BOTH(64); BOTH(65); BOTH(128);
}

NOINLINE static S(100) passed(long, long, long, long, long, long, long first, S(100) wide, S(5) n, ...) {
    va_list list;
    va_start(list);
    wide += va_arg(list, S(5));
    return first + wide + n + va_arg(list, S(70));
}

/* The ABI puts a wide one on the stack as a struct of two longs, and leaves spare bits unspecified. */
struct Words {
    long low, high;
};
typedef struct Words AsWords(long, long, long, long, long, long, long, struct Words, int, ...);

int main(void) {
    unsigned __int128 seed = 1;
    for (int turn = 0; turn < 200; turn++)
        operators(seed = seed * 0x9e3779b97f4a7c15f39cc0605cedc835uwb + 12345);

    AsWords *volatile foreign = (AsWords *)passed;
    struct Words sum = foreign(0, 0, 0, 0, 0, 0, 100, (struct Words){10, 1L << 50}, 0xe1, 0x3f,
                               (struct Words){5, 1 << 10});
    EXPECT(sum.low == 115 && (int)sum.high == 0);

    struct {
        U(9) nine : 5;
        S(70) wide : 66;
    } fields = {31, -2};
    EXPECT(fields.nine + 1uwb == 32 && fields.wide == -2 && ++fields.nine == 0);
    EXPECT((S(7))OPAQUE(double, -3.5) == -3 && (double)OPAQUE(U(70), -1) == 0x1p70);
    EXPECT(!(U(3))OPAQUE(char, 8) && OPAQUE(S(3), 3) * 100 == 300);
    _Atomic U(4) counter = 15;
    EXPECT(++counter == 0 && counter-- == 0 && counter == 15);
    switch (OPAQUE(S(3), -1)) {
    case -1: break;
    default: EXPECT(0);
    }

    S(6) small;
    U(100) large;
    int plain;
    EXPECT(!ckd_add(&small, 30, 1) && ckd_add(&small, 31, 1) && small == -32);
    EXPECT(ckd_mul(&large, 1L << 50, 1L << 50) && !ckd_mul(&large, 1L << 50, 1L << 49));
    EXPECT(ckd_sub(&plain, INT_MIN, 1) && plain == INT_MAX);
}
