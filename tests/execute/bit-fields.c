// Bit-fields of each type, packed across bytes, and beside other members.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

struct Mixed {
    char before;
    int small : 3;
    unsigned flag : 1, wide : 17;
    char after;
    _Bool truth : 1;
    long big : 40;
    enum { RED, GREEN, BLUE } colour : 2;
};

struct __attribute__((packed)) Tight {
    unsigned a : 3;
    unsigned long b : 64;
    int c : 31;
    __int128 d : 100;
    unsigned __int128 e : 9;
};

static struct Mixed constant = {1, -2, 1, 99999, 2, 1, -5000000000, BLUE};

/* As in gcc, a field that is wider than int computes at its own width. */
static void wide_arithmetic(void) {
    struct { unsigned long u33 : 33, u40 : 40; long s41 : 41; } w = {1L << 32, 2, -1};
    EXPECT(w.u33 + w.u33 == 0 && w.u33 * w.u40 == 1L << 33 && w.u33 * 2L == 1L << 33);
    EXPECT(w.u40 - 3 == 0xffffffffffL && w.u40 - 3 == -1 && ~w.u40 >> 8 == 0xffffffffL);
    EXPECT((w.u40 << 39) + 1 == 1 && (unsigned long)w.u40 << 39 == 1L << 40 && w.s41 < w.u40);
}

int main(void) {
    wide_arithmetic();
    struct Mixed m = {1, OPAQUE(int, -2), 1, 99999, 2, 7, -5000000000, BLUE};
    EXPECT(m.small == constant.small && m.wide == constant.wide && m.big == constant.big);
    EXPECT(m.truth == 1 && m.colour == BLUE && constant.colour == BLUE && m.wide - 100000 < 0);
    EXPECT((m.small = OPAQUE(int, 5)) == -3 && (m.flag += 1) == 0 && (m.wide = OPAQUE(int, -1)) == 131071);
    EXPECT(m.wide++ == 131071 && m.wide == 0 && --m.small == -4 && m.small-- == -4 && m.small == 3);
    EXPECT(m.before == 1 && m.after == 2 && m.big == -5000000000 && m.truth++ && m.truth == 1);

    struct Tight t;
    for (int round = 0; round < 2; round++) {
        __builtin_memset(&t, round ? 0xff : 0, sizeof t);
        t.b = 0x8123456789abcdef, t.a = 5, t.d = -((__int128)3 << 90) + 1, t.c = -123456789, t.e = 300;
        EXPECT(t.a == 5 && t.b == 0x8123456789abcdef && t.c == -123456789 && t.e == 300);
        EXPECT((__int128)t.d >> 90 == -3 && (long)t.d == 1);
    }
    EXPECT(sizeof t == 26 && *(unsigned char *)&t == 0x7d);
}
