// An int that a loop keeps using as an index is extended once, and keeps its sign.
// REQUIRES: x86_64
// RUN: lrcc -O2 --verify-each -S %s -o - | FileCheck %s
// RUN: lrcc -O2 %s -o %t && %t | FileCheck --check-prefix=OUT %s
// RUN: lrcc -O2 -fwrapv -DWRAPS %s -o %t && %t | FileCheck --check-prefixes=OUT,WRAPS %s
#include <limits.h>
#include <stdio.h>

__attribute__((noipa)) int is_odd(int x) { return x & 1; }

// CHECK-LABEL: skip_odd:
// CHECK:       .balign 64,,
// CHECK-NOT:   movslq
// CHECK:       .size
__attribute__((noipa)) int skip_odd(const int *a, int i) {
    while (is_odd(a[i]))
        i--;
    return i;
}

// One that starts again from other values, and is also read without its sign.
__attribute__((noipa)) long wander(const int *a, int i, int steps) {
    long sum = 0;
    while (steps--) {
        sum += a[i] + (unsigned)i;
        sum += is_odd(a[i + 1]) * (long)i;
        i = steps % 3 ? i + 1 : -steps % 4;
    }
    return sum;
}

__attribute__((noipa)) long overflow(int i, int steps) {
    long sum = 0;
    for (; steps--; i++)
        sum += is_odd(1) + (long)i;
    return sum;
}

// A doubled index is scaled by the address.
// CHECK-LABEL: pair:
// CHECK:       movzbl (%rdi,%r{{..}},2)
int pair(const unsigned char *bytes, int i) { return bytes[2 * i]; }

int main(void) {
    static const int a[] = {2, 3, 5, 7, 9, 11, 4, 13, 15, 17};
    printf("%d\n", skip_odd(a + 4, 1));     // OUT: -4
    printf("%ld\n", wander(a + 4, -4, 11)); // OUT: 4294967331
#ifdef WRAPS
    printf("%ld\n", overflow(INT_MAX, 2)); // WRAPS: {{^1$}}
#endif
}
