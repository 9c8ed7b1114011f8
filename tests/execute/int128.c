// __int128: carries, products, shifts by every count, comparisons and calls.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

typedef unsigned __int128 Wide;
#define WIDE(high, low) ((Wide)(high) << 64 | (low))

static NOINLINE __int128 after_five(int a, int b, int c, int d, int e, __int128 wide, int f) {
    return wide * (a + b + c + d + e) + f;
}

static void shifts(void) {
    Wide pattern = OPAQUE(Wide, WIDE(0x8123456789abcdef, 0xfedcba9876543211));
    Wide left = pattern, right = pattern;
    __int128 arithmetic = pattern;
    for (int count = 0; count < 128; count++) {
        EXPECT(pattern << count == left && pattern >> count == right);
        EXPECT((__int128)pattern >> count == arithmetic);
        left += left, right /= 2, arithmetic = (arithmetic - (arithmetic & 1)) / 2;
    }
    EXPECT(pattern << 4 == WIDE(0x123456789abcdeff, 0xedcba98765432110));
    EXPECT(pattern >> 68 == 0x0812345678 * 0x1000000UL + 0x9abcde && (__int128)pattern >> 127 == -1);
    EXPECT((pattern <<= 64) == WIDE(0xfedcba9876543211, 0) && (pattern >>= 64) == 0xfedcba9876543211);
}

static int classify(__int128 value) {
    switch (value) {
    case -1: return 1;
    case WIDE(1, 0) ... WIDE(2, 5): return 2;
    case 0xffffffffffffffff: return 3;
    default: return 0;
    }
}

int main(void) {
    Wide most = OPAQUE(unsigned long, -1);
    EXPECT(most + 1 == WIDE(1, 0) && 0 - most == WIDE(-1UL, 1) && most * most == WIDE(-2UL, 1));
    EXPECT(most * most / 3 % 1000 == 75 && ~most == WIDE(-1UL, 0) && (most << 64) && !(most >> 64));
    __int128 negative = OPAQUE(int, -7);
    EXPECT(negative / 2 == -3 && negative % 2 == -1 && -negative == 7 && negative * negative == 49);
    EXPECT(negative < 0 && (Wide)negative > most && (__int128)most > 1 && negative <= -7);
    EXPECT(most++ == -1UL && most == WIDE(1, 0) && --most == -1UL);
    EXPECT(after_five(1, 0, 0, 0, 1, most, 2) == WIDE(2, 0));
    EXPECT(classify(negative + 6) == 1 && classify(most * 2) == 2 && classify(most) == 3);
    EXPECT(classify(most * 3) == 0);
    shifts();
}
