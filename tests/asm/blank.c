// An asm without instructions still evaluates and copies its operands.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "../execute/Inputs/expect.h"

int main(void) {
    int a = 1, b = 2, calls = 0;
    unsigned bits;
    __asm__ volatile("" ::: "memory");
    __asm__("" : "=r"(a), "=r"(b) : "0"(b), "1"(a));
    __asm__ volatile("" : "+r"(a) : "r"(calls++), "m"(b));
    __asm__("" : "=r"(bits) : "0"(1.0f));
    EXPECT(a == 2 && b == 1 && calls == 1 && bits == 0x3f800000);
}
