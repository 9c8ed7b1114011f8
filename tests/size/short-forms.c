// REQUIRES: x86_64
// RUN: lrcc -Os --verify-each -S %s -o - | FileCheck %s
// RUN: lrcc -Os %s -o %t && %t
#include <assert.h>

// CHECK-LABEL: count:
// CHECK:         incl (%rdi)
// CHECK-NEXT:    decq (%rsi)
__attribute__((noipa)) void count(int *up, long *down) { ++*up, --*down; }

// CHECK-LABEL: clear:
// CHECK:         xorl %eax, %eax
// CHECK-NEXT:    movq %rax, (%rdi)
// CHECK-NEXT:    movl %eax, (%rsi)
__attribute__((noipa)) void clear(long *a, int *b) { *a = 0, *b = 0; }

// inc would not set the carry.
__attribute__((noipa)) unsigned __int128 next(unsigned __int128 x) { return x + 1; }
__attribute__((noipa)) int wraps(unsigned x) { return __builtin_add_overflow(x, 1U, &x); }

// `or $-1` would spoil the comparison.
__attribute__((noipa)) long sign(long a, long b) { return a < b ? -1 : a > b; }

int main(void) {
    int a = 1;
    long b = 1;
    count(&a, &b);
    assert(a == 2 && b == 0);
    b = -1, clear(&b, &a);
    assert(!a && !b);
    assert(next(~0UL) == (unsigned __int128)1 << 64 && wraps(~0U) && !wraps(1));
    assert(sign(1, 2) == -1 && sign(2, 2) == 0 && sign(3, 2) == 1);
}
