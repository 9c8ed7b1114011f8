// K&R definitions, whose arguments arrive promoted.
// RUN: lrcc -O0 --verify-each %s -o %t -std=gnu89 -w && %t
// RUN: lrcc -O2 --verify-each %s -o %t -std=gnu89 -w && %t
#include "Inputs/expect.h"

static double scale();

narrow(c, s, n) signed char c; unsigned short s; {
    return c + s + n;
}

main() {
    EXPECT(narrow(0x1ff, 0x10002, 3) == 4);
    EXPECT(scale(0.1, 2) == 0.1f * 2 && later(4) == 5);
    return 0;
}

static double scale(x, by) float x; {
    return x * by;
}

later(n) { return n + 1; }
