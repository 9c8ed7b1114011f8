// Returns past many cleanups share their code. Each still runs just the cleanups in its scope,
// innermost first, and gives the value that it had before they ran.
// RUN: for options in -O0 '-O0 -g' -O2 '-O0 -fexceptions' '-O2 -fexceptions'; do \
// RUN:   lrcc --verify-each $options %s -o %t && %t || exit 1; done
// Each function has 20 calls at the ends of blocks, 36 for its first 8 returns, and 20 shared.
// RUN: lrcc -S %s -o - | grep -cE '(call|bl).*release' | FileCheck %s
// CHECK: {{^304$}}
#include "Inputs/expect.h"

struct Large { long items[5]; };
static int alive, last;

static int acquire(void) { return ++alive; }
static void release(int *number) {
    EXPECT(*number == alive);
    alive--;
    *number = last = -1;
}

#define STEP(value) \
    { __attribute__((cleanup(release))) int number = acquire(); \
      last = number; \
      if (number == stop) return value;
#define FIVE(value) STEP(value) STEP(value) STEP(value) STEP(value) STEP(value)
#define BODY(value) FIVE(value) FIVE(value) FIVE(value) FIVE(value) }}}}} }}}}} }}}}} }}}}}

static int give_int(int stop) { BODY(number) return 0; }
static __int128 give_pair(int stop) { BODY((__int128)last << 64) return 0; }
static struct Large give_large(int stop) {
    BODY(((struct Large){{[4] = last}}))
    return (struct Large){0};
}
static void give_nothing(int stop) { BODY() }

int main(void) {
    for (int stop = 0; stop <= 20; stop++) {
        EXPECT(give_int(stop) == stop);
        EXPECT(give_pair(stop) == (__int128)stop << 64);
        EXPECT(give_large(stop).items[4] == stop);
        give_nothing(stop);
        EXPECT(alive == 0);
    }
    return 0;
}
