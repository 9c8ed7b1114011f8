// More values than registers, through loops, calls and an irreducible cycle. The checker proves each
// allocation, and the result is gcc's.
// RUN: for level in 0 1 2; do lrcc -O$level --verify-each %s -o %t && %t | FileCheck %s || exit; done
#include <stdio.h>

#define EACH(DO) DO(0, 1) DO(1, 2) DO(2, 3) DO(3, 4) DO(4, 5) DO(5, 6) DO(6, 7) DO(7, 8) DO(8, 9) \
    DO(9, 10) DO(10, 11) DO(11, 12) DO(12, 13) DO(13, 14) DO(14, 15) DO(15, 16) DO(16, 17) DO(17, 0)
#define DECLARE(n, m) unsigned i##n = seed + n; double d##n = seed - n;
#define MIX(n, m) i##n = i##n * 3 + (i##m >> (i##n & 7)) / (n + seed); d##n = d##m - d##n / 2;
#define SUM(n, m) total = total * 31 + i##n + (long long)d##n;

__attribute__((noinline)) static unsigned rarely(unsigned x) { return x ^ 0x55; }

__attribute__((noinline)) static unsigned churn(int seed, int rounds) {
    EACH(DECLARE)
    if (seed & 1)
        goto middle;
    while (rounds > 0) {
        EACH(MIX)
        if (i3 % 5 == 0)
            i7 = rarely(i9);
    middle:;
        unsigned first = i0;
        i0 = i1, i1 = i2, i2 = first;
        rounds--;
    }
    unsigned total = 0;
    EACH(SUM)
    return total;
}

int main(void) { printf("%u %u\n", churn(1, 20), churn(2, 21)); }
// CHECK: 2120938340 2834858913
