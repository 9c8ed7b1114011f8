// Loops, gotos into and out of them, and code that only a label reaches.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

static int calls;
static int count(int value) { return calls++, value; }
void never_defined(void);

static int into_loop(int n) {
    int sum = 0;
    goto middle;
    int declared_in_passing;
    while (n > 0) {
        sum += 100;
    middle:
        declared_in_passing = n--;
        sum += declared_in_passing;
    }
    if (0) {
    late:
        return sum;
    }
    goto late;
}

static void short_circuits(void) {
    EXPECT((count(0) && count(1)) == 0 && (count(2) || count(1)) == 1 && calls == 2);
    EXPECT((count(1) && count(7)) == 1 && (count(0) || count(0)) == 0 && calls == 6);
    count(0) && count(1), count(0) || count(1), count(1) ? count(1) : (void)0;
    EXPECT(calls == 11 && (count(0) ?: 5) == 5 && (count(3) ?: 5) == 3 && calls == 13);
    EXPECT(!(count(1) ? count(0) : 1) && __builtin_expect(count(4), 0) == 4);
    EXPECT(__builtin_expect(!count(0) && count(1), 0) && !__builtin_expect(count(0), 1));
}

int main(void) {
    int sum = 0, i = 0;
    for (int i = 0; i < 10; i++) {
        if (i % 2)
            continue;
        if (i == 8)
            break;
        sum += i;
    }
    do {
        if (++i < 3)
            continue;
        sum += 100;
    } while (i < 4);
    do {
        if (sum)
            continue;
        sum = -1;
    } while (0);
    for (;;)
        if (++i > 6)
            break;
    while (0)
        never_defined();
    if (sizeof(int) == 2 || (0 && sum))
        never_defined();
    EXPECT(sum == 212 && i == 7 && into_loop(3) == 206);
    short_circuits();
}
