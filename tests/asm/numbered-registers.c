// A clobber or a register variable may name one of the first eight registers by gcc's number.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "../execute/Inputs/expect.h"

NOINLINE static long survives(long a, long b, long c, long d) {
    __asm__ volatile("xor %%edi, %%edi; xor %%esi, %%esi; xor %%edx, %%edx; xor %%ecx, %%ecx;"
                     "xor %%eax, %%eax; xor %%ebx, %%ebx" ::: "0", "1", "2", "3", "4", "5");
    return a * 1000 + b * 100 + c * 10 + d;
}

int main(void) {
    register long in_rdx __asm__("1");
    __asm__("mov $42, %%edx" : "=r"(in_rdx));
    EXPECT(in_rdx == 42);
    EXPECT(survives(1, 2, 3, 4) == 1234);
}
