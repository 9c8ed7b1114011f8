// At -O3 a loop is copied for each outcome of an invariant test, and one with branches is unrolled.
// RUN: lrcc -O3 --verify-each %s -o %t && %t
// RUN: lrcc -O3 -fno-tree-vectorize --emit=opt %s | FileCheck %s
// RUN: lrcc -O3 -fopt-info-vec -S %s -o %t.s 2>&1 | FileCheck --check-prefix=VECTORS %s
#include <assert.h>
#define APART __attribute__((noinline))

// CHECK-LABEL: function @blend(
// CHECK-NOT:   phi
// CHECK:       == 1
APART void blend(int *a, const int *b, int *c, int n, int mode) {
    for (int i = 0; i < n; i++) { // VECTORS-COUNT-3: unswitch.c:[[@LINE]]:
        if (mode == 1)
            a[i] += b[i];
        else if (mode == 2)
            c[i] = -b[i];
        else
            a[i] = b[i] * 2;
    }
}

// CHECK-LABEL: function @leaves(
APART int leaves(const int *a, int n, int stops, int *where) {
    int sum = 0, i;
    for (i = 0; i < n; i++) {
        if (stops && a[i] < 0)
            break;
        sum += a[i];
    }
    *where = i;
    return sum;
}

// The test changes in the loop, and may not be read if the loop does not run.
APART int changes(int *a, int n, const int *flag) {
    int count = 0;
    for (int i = 0; i < n; i++)
        if (*flag)
            a[i] = 0, count++;
    return count;
}

// CHECK-LABEL: function @copy_until(
// CHECK:       load.i32 [t1 + 12]
APART int copy_until(const int *a, int *b, int last) {
    int i;
    for (i = 0; i < 4; i++)
        if ((b[i] = a[i]) == last)
            break;
    return i;
}

// The arrays could share memory, so each copy of the body must store to `a` again.
APART int two_scopes(int k) {
    int sum = 0;
    for (int i = 0; i < 2; i++) {
        {
            int a[40];
            a[0] = 5;
            sum += a[k];
        }
        {
            int b[40];
            b[0] = 70;
            sum += b[k];
        }
    }
    return sum;
}

// CHECK-LABEL: function @main(
int main(void) {
    int a[9] = {1, 2, 3, -4, 5, 6, 7, 8, 9}, b[9] = {1, 2, 0, 1, 1, 1, 1, 1, 3}, c[9] = {0}, at;
    assert(leaves(a, 9, 1, &at) == 6 && at == 3 && leaves(a, 9, 0, &at) == 37 && at == 9);
    assert(copy_until(a, c, 3) == 2 && c[3] == 0 && copy_until(a, c, 5) == 4 && c[3] == -4);
    assert(changes(0, 0, 0) == 0 && changes(a, 9, &a[2]) == 3);
    blend(a, b, c, 9, 1);
    blend(a, b, c, 9, 2);
    assert(a[8] == 12 && c[8] == -3);
    blend(a, b, c, 9, 0);
    assert(a[8] == 6 && a[0] == 2);
    assert(two_scopes(0) == 150);
}
