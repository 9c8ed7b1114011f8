// A loop that only counts is replaced by its last iteration, if it is sure to end.
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -O2 -fno-tree-vectorize --emit=opt %s | FileCheck %s
#include <assert.h>
#define APART __attribute__((noinline))

// CHECK-LABEL: function @nest(
// CHECK-NOT: phi.i32
// CHECK:     return
APART long nest(int n) {
    long x = 1;
    for (int a = 0; a < n; a++)
        for (int b = 0; b < n; b++)
            for (int c = 0; c < n; c++)
                x += 3;
    return x;
}

APART int by_threes(int i, int n, int step) {
    int x = 0;
    do
        x += step;
    while ((i += 3) <= n);
    return x + i;
}

APART unsigned wrapping(unsigned i, unsigned n) {
    unsigned x = 0;
    while (i-- != n)
        x += 2;
    return x;
}

APART int last_element(const int *a, int n) {
    int last = -1;
    for (int i = 0; i < n; i++)
        last = a[i] * 2;
    return last;
}

// It steps over an odd bound for ever.
// CHECK-LABEL: function @may_not_end(
// CHECK: phi
APART void may_not_end(unsigned n) {
    for (unsigned i = 0; i != n; i += 2) {}
}

// CHECK-LABEL: function @delay(
// CHECK: phi
APART void delay(int n) {
    for (int i = 0; i < n; i++)
        __asm__ volatile("");
}

// CHECK-LABEL: function @main(
int main(void) {
    assert(nest(100000) == 3000000000000001 && nest(0) == 1);
    assert(by_threes(0, 9, 10) == 52 && by_threes(0, 8, 10) == 39 && by_threes(5, 0, 10) == 18);
    assert(wrapping(3, -2U) == 10 && wrapping(3, 3) == 0);
    assert(last_element((int[]){1, 2, 3}, 3) == 6 && last_element(0, 0) == -1);
}
