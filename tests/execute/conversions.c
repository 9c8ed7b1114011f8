// Conversions between every two arithmetic types (C17 6.3.1).
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

#define EACH_TARGET(test, from)                                                               \
    test(from, _Bool), test(from, signed char), test(from, unsigned char), test(from, short), \
        test(from, unsigned short), test(from, int), test(from, unsigned), test(from, long),  \
        test(from, unsigned long), test(from, __int128), test(from, unsigned __int128),       \
        test(from, float), test(from, double), test(from, long double), test(from, __float128)

/* What happens at run time must be what the compiler works out for a constant. */
#define SMALL(from, to) EXPECT((to)OPAQUE(from, (from)100.75) == (to)(from)100.75)
#define NEGATIVE(from, to) EXPECT((to)OPAQUE(from, (from)-98766) == (to)(from)-98766)
#define INTEGER(from) EACH_TARGET(SMALL, from), EACH_TARGET(NEGATIVE, from)

int main(void) {
    INTEGER(_Bool), INTEGER(signed char), INTEGER(unsigned char), INTEGER(short);
    INTEGER(unsigned short), INTEGER(int), INTEGER(unsigned), INTEGER(long);
    INTEGER(unsigned long), INTEGER(__int128), INTEGER(unsigned __int128);
    EACH_TARGET(SMALL, float), EACH_TARGET(SMALL, double);
    EACH_TARGET(SMALL, long double), EACH_TARGET(SMALL, __float128);

    EXPECT((int)OPAQUE(double, -2.9) == -2 && (unsigned)OPAQUE(float, 4e9f) == 4000000000);
    EXPECT((unsigned long)OPAQUE(double, 1e19) == 10000000000000000000UL);
    EXPECT((unsigned long)OPAQUE(long double, 18446744073709551615.0L) == -1UL);
    EXPECT((double)OPAQUE(unsigned long, 0x8000000000000401) == 0x1.0000000000001p63);
    EXPECT((float)OPAQUE(unsigned long, -1UL) == 0x1p64f && (double)OPAQUE(unsigned, -1) == 4294967295);
    EXPECT((_Bool)OPAQUE(double, 0.1) && !(_Bool)OPAQUE(double, -0.0) && (_Bool)OPAQUE(long, 1L << 40));
    EXPECT((float)OPAQUE(double, 0.1) == 0.1f && (double)OPAQUE(float, 0.1f) != 0.1);
    EXPECT((long)(char *)(long)OPAQUE(int, -1) == -1 && (__int128)OPAQUE(double, -0x1p100) >> 100 == -1);
}
