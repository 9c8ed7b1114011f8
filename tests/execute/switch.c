// Dense, sparse, ranged and nested switches, and Duff's device.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

static int dense(int n) {
    int result = 0;
    switch (n) {
        static int base = 10;
    case -1: result += 1; /* falls through */
    case 0: result += 2; break;
    default: return -1;
    case 1: case 2: case 4: result = base + n; break;
    case 5:
        switch (n - 5) { case 0: result = 50; break; }
        result++;
    case 6:;
    }
    return result;
}

static int sparse(unsigned long n) {
    switch (n) {
    case 3: return 1;
    case 1000 ... 2000: return 2;
    case 0x100000003: return 3;
    case 0x7fffffffffffff00 ... 0x8000000000000100: return 4;
    case -1UL: return 5;
    }
    return 0;
}

static int high(unsigned n) {
    switch (n) {
    case 0x7ffffff0 ... 0x80000010: return 1;
    case 0xffffffff: return 2;
    }
    return 0;
}

static void duff(char *to, const char *from, int count) {
    int turns = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { *to++ = *from++;
    case 3:      *to++ = *from++;
    case 2:      *to++ = *from++;
    case 1:      *to++ = *from++;
            } while (--turns > 0);
    }
}

int main(void) {
    static const int wanted[] = {-1, 3, 2, 11, 12, -1, 14, 51, 0, -1};
    for (int n = -2; n < 8; n++)
        EXPECT(dense(n) == wanted[n + 2]);
    EXPECT(sparse(3) == 1 && sparse(999) == 0 && sparse(2000) == 2 && sparse(0x100000003) == 3);
    EXPECT(sparse(1UL << 63) == 4 && sparse(-1UL / 2) == 4 && sparse(-1) == 5 && sparse(-2) == 0);
    EXPECT(high(0x7fffffff) == 1 && high(0x80000010) == 1 && high(0x80000011) == 0 && high(-1) == 2);
    char copy[12] = {0};
    duff(copy, "hello, world", 10);
    EXPECT(strcmp(copy, "hello, wor") == 0);
    int odd = 0;
    for (int i = 0; i < 5; i++) {
        switch (i & 1) { case 0: continue; }
        odd++;
    }
    switch (2) { case 1: odd = 0; case 2: odd *= 10; }
    EXPECT(odd == 20);
}
