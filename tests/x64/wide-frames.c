// Slots and spills of 32 bytes are aligned to that, and the upper halves of the registers are cleared
// before other code runs.
// RUN: lrcc -O2 -mavx2 -S %s -o - | FileCheck %s
// RUN: for flags in -O0 -O2 '-O2 -fstack-protector-all' '-O2 -fstack-clash-protection'; do \
// RUN:     lrcc $flags -mavx2 --verify-each %s -o %t && if grep -qw avx2 /proc/cpuinfo; then %t; fi || exit; \
// RUN: done
#include <stdint.h>
#include <stdlib.h>

typedef int Eight __attribute__((vector_size(32)));
#define APART __attribute__((noipa))

APART void expect_aligned(void *address, uintptr_t alignment) {
    if ((uintptr_t)address % alignment)
        abort();
}

// CHECK-LABEL: {{^}}twice:
// CHECK-NOT: vzeroupper
// CHECK: ret
APART Eight twice(Eight a) { return a + a; }

// CHECK-LABEL: {{^}}across_call:
// CHECK: andq $-32, %rsp
// CHECK: vmovups %ymm{{[0-9]+}}, (%rsp)
// CHECK: vzeroupper
// CHECK-NEXT: call expect_aligned
// CHECK: vzeroupper
// CHECK-NEXT: ret
APART void across_call(Eight *p) {
    Eight kept = *p + 1;
    expect_aligned(p, 32);
    *p = kept;
}

APART Eight ninth(Eight a, Eight b, Eight c, Eight d, Eight e, Eight f, Eight g, Eight h, Eight i) {
    expect_aligned(&i, 32);
    return a + b + c + d + e + f + g + h + 2 * i;
}

APART int mixed(Eight a, long b, long c, long d, long e, long f, long g, long on_stack) {
    Eight array[200] = {a, twice(a)};
    _Alignas(64) char line[3] = "ab";
    _Alignas(256) char page[1] = {1};
    expect_aligned(array, 32);
    expect_aligned(line, 64);
    expect_aligned(page, 256);
    across_call(&array[1]);
    return ninth(a, a, a, a, a, a, a, a, array[1])[7] + line[1] + page[0] + on_stack;
}

APART int with_alloca(Eight a, int count) {
    Eight fixed = a, array[count];
    expect_aligned(&fixed, 32);
    expect_aligned(array, 32);
    array[count - 1] = a;
    return ninth(a, a, a, a, a, a, a, fixed, array[count - 1])[7] + array[count - 1][0];
}

int main(void) {
    Eight a = {1, 2, 3, 4, 5, 6, 7, 8};
    return mixed(a, 0, 0, 0, 0, 0, 0, 1000) != 64 + 34 + 'b' + 1 + 1000 || with_alloca(a, 3) != 81;
}
