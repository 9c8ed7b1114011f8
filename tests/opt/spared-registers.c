// A value may stay in any register that an earlier function of the unit is known to leave alone.
// REQUIRES: x86_64
// RUN: lrcc -O2 --verify-each -S %s -o - | FileCheck %s
// RUN: lrcc -O2 -fPIC -S %s -o - | FileCheck --check-prefix=SHARED %s
// RUN: lrcc -O2 %s -o %t && %t
#include "../execute/Inputs/expect.h"
long counter;
NOINLINE void count(void) { counter++; }

// CHECK-LABEL: {{^}}scaled:
// CHECK-NOT:   {{rbx|\(%rsp\)}}
// CHECK:       ret
// SHARED-LABEL: {{^}}scaled:
// SHARED:       (%rsp)
NOINLINE double scaled(double x, long n) {
    count();
    return x * n;
}

NOINLINE static void clobber(void) {
    asm volatile("xorl %%edi, %%edi; xorps %%xmm0, %%xmm0" : : : "rdi", "xmm0");
}
NOINLINE static void by_tail_call(void) { counter++, clobber(); }
NOINLINE static void by_division(long n) { counter /= n, counter <<= n; }

NOINLINE static double survivor(double x, long a, long b, long c, long d) {
    by_tail_call(), by_division(a);
    return x + a + b * c + d;
}

int main(void) {
    EXPECT(scaled(1.5, 4) == 6 && survivor(0.5, 1, 2, 3, 4) == 11.5 && counter == 4);
}
