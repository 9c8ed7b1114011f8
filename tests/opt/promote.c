// Memory that a loop stores to at one address is stored once, after it, where that is safe.
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -O2 -fno-tree-vectorize --emit=opt %s | FileCheck %s
#include <assert.h>
#include <stdlib.h>
#define APART __attribute__((noinline))

// CHECK-LABEL: function @sum(
// CHECK:     phi
// CHECK-NOT: store
// CHECK:     if
// CHECK:     store.i64
APART void sum(long *total, const int *a, int n) {
    for (int i = 0; i < n; i++)
        *total += a[i];
}

// CHECK-LABEL: function @may_overlap(
// CHECK:     phi
// CHECK-NOT: if
// CHECK:     store.i32
APART void may_overlap(int *total, const int *a, int n) {
    for (int i = 0; i < n; i++)
        *total += a[i];
}

// It may never store, so the object may be read-only.
APART void seldom(long *count, const int *a, int n) {
    for (int i = 0; i < n; i++)
        if (a[i] < 0)
            ++*count;
}

static signed char narrow;
static int table[] = {100, 100, 100, 0, 5};

APART int two_exits(int n) {
    for (int i = 0; i < n; i++) {
        narrow += table[i];
        if (narrow == 44)
            return i;
    }
    return -1;
}

// The two may be the same allocated memory, which then ends as a float.
APART void retyped(int *whole, float *real, int n) {
    for (int i = 0; i < n; i++) {
        *whole = i;
        real[i / 8] = 2;
    }
}

APART int first_of(const int *a) {
    return *(const volatile int *)a;
}

// The arrays could share memory.
APART int two_scopes(int n, int k) {
    for (int i = 0;; i++) {
        {
            int a[40];
            a[k] = 77 + i;
            if (a[k] < 0)
                return first_of(a);
        }
        {
            int b[40];
            b[i & 1] = i;
            if (i == n)
                return first_of(b);
        }
    }
}

int main(void) {
    static const long fixed = 7;
    int a[] = {1, 2, 3, 4};
    long total = 10;
    sum(&total, a, 4);
    sum(0, a, 0);
    assert(total == 20);
    may_overlap(&a[2], a, 4);
    assert(a[2] == 16);
    seldom((long *)&fixed, a, 4);
    assert(two_exits(2) == -1 && narrow == -56);
    narrow = 0;
    assert(two_exits(5) == 2 && narrow == 44);
    void *memory = malloc(sizeof(int));
    retyped(memory, memory, 3);
    assert(*(volatile float *)memory == 2);
    free(memory);
    assert(two_scopes(4, 0) == 4);
}
