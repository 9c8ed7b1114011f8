// __builtin_longjmp skips the frames that saved the caller's registers.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

static void *buffer[5];

NOINLINE static long descend(long depth) {
    if (!depth)
        __builtin_longjmp(buffer, 1);
    return descend(depth - 1) * depth + descend(depth / 2);
}

NOINLINE static int attempt(int depth) {
    int tries = 0;
    if (__builtin_setjmp(buffer) && tries == 3)
        return tries + depth;
    tries++;
    return (int)descend(depth);
}

int main(int count, char **arguments) {
    int total = 0;
    for (int depth = 0; depth < 4 * count; depth++)
        total += attempt(depth);
    EXPECT(total == 18);
}
