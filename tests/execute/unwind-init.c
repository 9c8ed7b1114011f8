// After __builtin_unwind_init, a garbage collector finds the callers' registers on the stack.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

enum { MARK = 0x5eed000 };
static long *stack_top;

NOINLINE static int scan(void) {
    int found = 0;
    for (volatile long *word = __builtin_frame_address(0); word < stack_top; word++)
        if (*word >> 4 == MARK >> 4)
            found |= 1 << (*word & 15);
    return found;
}

NOINLINE static int collect(void) {
    __builtin_unwind_init();
    return scan();
}

NOINLINE static int hold(volatile long *seed) {
    long a = *seed, b = *seed + 1, c = *seed + 2, d = *seed + 3, e = *seed + 4, f = *seed + 5;
    __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f));
    int found = collect();
    __asm__ volatile("" : : "r"(a), "r"(b), "r"(c), "r"(d), "r"(e), "r"(f));
    return found;
}

int main(void) {
    static long seed = MARK;
    stack_top = __builtin_frame_address(0);
    EXPECT((hold(&seed) & 63) == 63);
}
