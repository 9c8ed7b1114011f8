// A bit-field wider than int has a type of its own width, which every operator passes on.
// RUN: lrcc -w %s -o %t && %t
// RUN: lrcc -w -O2 %s -o %t && %t
#include <stdio.h>
struct { unsigned long a : 40, b : 40, c : 48; long s : 40; unsigned __int128 w : 100; } s;
#define ONES 0xffffffffffUL
#define EXPECT(value, expected) \
    (s.a = 1, s.b = 2, s.c = 3, s.s = -5, s.w = 3, \
     (unsigned long)(value) != (expected) && (failed = printf("wrong: %s\n", #value)))

int main(void) {
    volatile int yes = 1, minus = -1;
    volatile long wide = -1;
    int failed = 0;
    _Bool truth = 1;
    EXPECT((yes ? s.a : s.b) - s.b, ONES);
    EXPECT(yes ? minus : s.a, ONES);
    EXPECT(yes ? s.s : s.a, ONES - 4);
    EXPECT((yes ? s.a : s.c) - 4, 0xfffffffffffdUL);
    EXPECT((yes ? s.a : wide) - 4, -3UL);
    EXPECT((s.a ?: s.b) - 2, ONES);
    EXPECT((s.a = ONES, s.a /= minus), 1);
    EXPECT(s.s /= s.b, 0x7ffffffffdUL);
    EXPECT((s.a = ONES, truth += s.a), 0);
    EXPECT(+s.a - 2, ONES);
    EXPECT(~s.a, ONES - 1);
    EXPECT(s.a << 39 << 1, 0);
    EXPECT((yes, s.a + 0) - 2, ONES);
    EXPECT(({ s.a; }) - 2, ONES);
    EXPECT((s.s + 0) / s.b, 0x7ffffffffdUL);
    EXPECT((unsigned long)s.a - 2, -1UL);
    EXPECT(({ __auto_type copy = s.a + 0; copy - 2; }), ONES);
    EXPECT(_Generic(s.a, unsigned long: 1, default: 0), 0);
    EXPECT((s.w - 4) >> 64, 0xfffffffffUL);
    switch (s.a - 2) {
    case -1: return failed;
    }
    return 1;
}
