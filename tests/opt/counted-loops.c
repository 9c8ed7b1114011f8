// The loop passes share one analysis, so each knows every form of a latch test: on the induction
// variable's old or next value, with the bound on either side, and across a wrap-around.
// RUN: lrcc -O2 -fno-tree-vectorize --verify-each %s -o %t && %t
// RUN: lrcc -O2 -fno-tree-vectorize -fno-store-merging --emit=opt %s | FileCheck %s
#define APART __attribute__((noinline))

// CHECK-LABEL: function @old_value(
// CHECK-COUNT-4: store.i32
// CHECK-NOT: store
// CHECK: return
APART int *old_value(int *p) {
    for (int n = 4; n--;)
        *p++ = n;
    return p;
}

// CHECK-LABEL: function @bound_on_left(
// CHECK-COUNT-3: store.i32
// CHECK-NOT: store
// CHECK: return
APART int bound_on_left(int *p) {
    int i = 0;
    do
        p[i] = 7 + i;
    while (2 > i++);
    return i;
}

// CHECK-LABEL: function @wraps(
// CHECK-COUNT-3: store.i32
// CHECK-NOT: store
// CHECK: return
APART unsigned wraps(int *p) {
    unsigned u = -4;
    do
        *p++ = (int)u;
    while ((u += 2) != 2);
    return u;
}

// An unknown count is left to the test, which goes by the next value.
// CHECK-LABEL: function @unknown(
// CHECK: phi
// CHECK: [[NEXT:t[0-9]+]] = t{{[0-9]+}} + -1
// CHECK: [[NEXT]] != -1
APART int unknown(int n) {
    int sum = 0;
    while (n--)
        sum = 3 * sum + 1;
    return sum;
}

int main(void) {
    int a[5] = {9, 9, 9, 9, 9};
    if (old_value(a) != a + 4 || a[0] != 3 || a[3] != 0 || a[4] != 9)
        return 1;
    if (bound_on_left(a) != 3 || a[2] != 9 || a[3] != 0)
        return 2;
    if (wraps(a) != 2 || a[0] != -4 || a[2] != 0 || a[3] != 0)
        return 3;
    return unknown(0) != 0 || unknown(3) != 13;
}
