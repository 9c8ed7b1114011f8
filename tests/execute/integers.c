// Integer operators, at each width and sign.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

#define I(x) OPAQUE(int, x)
#define U(x) OPAQUE(unsigned, x)
#define L(x) OPAQUE(long, x)
#define UL(x) OPAQUE(unsigned long, x)

static void division(void) {
    EXPECT(I(-7) / I(2) == -3 && I(-7) % I(2) == -1 && I(7) % I(-2) == 1);
    EXPECT(I(-7) / 2 == -3 && I(-7) % 4 == -3 && I(-100) / 7 == -14 && I(100) / -7 == -14);
    EXPECT(U(-7) / U(2) == 2147483644 && U(-7) % 10 == 9 && U(-1) / 7 == 613566756);
    EXPECT(L(-7000000000) / L(3) == -2333333333 && L(-7000000000) % 3 == -1);
    EXPECT(UL(-1) / UL(10) == 1844674407370955161 && UL(-1) % 10 == 5);
}

static void shifts(void) {
    EXPECT(I(-16) >> I(2) == -4 && U(-16) >> I(28) == 15 && I(3) << L(4) == 48);
    EXPECT(L(1) << I(40) == 1099511627776 && L(-1099511627776) >> 38 == -4 && UL(-1) >> 63 == 1);
    EXPECT(OPAQUE(unsigned char, 0x80) << 4 == 0x800);
}

static void comparisons(void) {
    EXPECT(I(-1) < I(0) && U(-1) > U(0) && I(-1) > 0U && L(-1) < U(0) && L(-1) > UL(0));
    EXPECT((I(2) <= 2) + (I(2) >= 3) + (3 > I(2)) + (I(2) != 2) + !I(0) + !!L(1L << 40) == 4);
    EXPECT(OPAQUE(signed char, -1) != OPAQUE(unsigned char, 255));
}

static void narrow_variables(void) {
    signed char c = I(127);
    unsigned char u = I(255);
    unsigned short s = I(0);
    _Bool b = I(256);
    EXPECT(++c == -128 && u++ == 255 && u == 0 && --s == 65535 && b == 1);
    EXPECT((c -= 1) == 127 && (u -= 1) == 255 && (s *= 3) == 65533 && (u >>= 1) == 127);
    EXPECT(b++ == 1 && b == 1 && --b == 0 && --b == 1 && (b += 2) == 1);
    EXPECT((c = I(0x180)) == -128 && (c /= 0.5 * 8) == -32);
}

static void narrow_memory(void) {
    unsigned char bytes[3] = {1, 2, 3}, *p = bytes + 1;
    *p = I(0x1ff);
    p[0] += L(2);
    EXPECT(bytes[0] == 1 && bytes[1] == 1 && bytes[2] == 3);
    EXPECT((*p = I(0x1fe)) == 0xfe && (*p += 3) == 1 && (*p)-- == 1 && *p == 0);
}

int main(void) {
    EXPECT(I(6) * I(-7) == -42 && U(-1) + 2 == 1 && L(1L << 32) * 3 - 1 == 12884901887);
    EXPECT((I(12) & 10) == 8 && (I(12) | 10) == 14 && (I(12) ^ 10) == 6 && ~I(0) == -1);
    EXPECT(-U(1) == 4294967295 && -L(5) == -5 && 10 - I(3) == 7);
    division();
    shifts();
    comparisons();
    narrow_variables();
    narrow_memory();
}
