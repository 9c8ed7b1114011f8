// The overflow built-in functions, for mixed types, against wider arithmetic.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

static const long edges[] = {0, 1, -1, 2, 127, -128, 65536, 0x7fffffff, -0x7fffffff - 1, 0xffffffff,
                             3037000500, 0x7fffffffffffffff, -0x7fffffffffffffff - 1};

/* Only the product of two large unsigned longs is too much for __int128, and then it wraps to a
 * negative number that fits no result here.
 */
#define ONE(name, op, a, b, R)                                                        \
    do {                                                                              \
        R result;                                                                     \
        __int128 exact = (unsigned __int128)a op (unsigned __int128)b;                \
        _Bool overflowed = __builtin_##name##_overflow(a, b, &result);                \
        EXPECT(result == (R)exact && overflowed == (exact != result));                \
    } while (0)
#define ALL(A, B, R)                                   \
    for (int i = 0; i < COUNT_OF(edges); i++)          \
        for (int j = 0; j < COUNT_OF(edges); j++) {    \
            A a = edges[i];                            \
            B b = edges[j];                            \
            ONE(add, +, a, b, R);                      \
            ONE(sub, -, a, b, R);                      \
            ONE(mul, *, a, b, R);                      \
        }

int main(void) {
    ALL(int, int, int) ALL(unsigned, unsigned, unsigned) ALL(long, long, long)
    ALL(unsigned long, unsigned long, unsigned long) ALL(long, unsigned long, long)
    ALL(unsigned long, int, unsigned long) ALL(int, unsigned, signed char)
    ALL(long, long, unsigned short) ALL(__int128, long, long) ALL(long, unsigned long, __int128)

    __int128 half = OPAQUE(__int128, (__int128)1 << 126), wide;
    unsigned __int128 positive;
    EXPECT(__builtin_add_overflow(half, half, &wide) && !__builtin_add_overflow(half, half, &positive));
    EXPECT(!__builtin_mul_overflow(half, -2, &wide) && wide < 0 && __builtin_mul_overflow(half, 2, &wide));
    EXPECT(__builtin_mul_overflow(half, 8, &positive) && __builtin_sub_overflow(1, half, &positive));
}
