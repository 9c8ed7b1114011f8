// At -Og each statement keeps its own instructions, so a breakpoint or a backtrace names its line.
// RUN: lrcc --target=aarch64-linux-gnu -Og -S %s -o - | FileCheck %s --check-prefixes=CHECK,APART
// RUN: lrcc --target=aarch64-linux-gnu -O2 -S %s -o - | FileCheck %s --check-prefixes=CHECK,MIXED
void fail(void) __attribute__((noreturn));

// CHECK-LABEL: two_failures:
// APART-COUNT-2: bl fail
// MIXED: bl fail
// CHECK-NOT: bl fail
void two_failures(int *result, int first, int second) {
    if (first == 1)
        fail();
    *result = first;
    if (second == 2)
        fail();
}

// CHECK-LABEL: three_stores:
// APART: str x1, [x0]
// APART-NEXT: str x2, [x0, #32]
// APART-NEXT: str x3, [x0, #8]
// MIXED: stp x1, x3, [x0]
void three_stores(long *words, long first, long second, long third) {
    words[0] = first;
    words[4] = second;
    words[1] = third;
}

// CHECK-LABEL: neighbours:
// APART: str x1, [x0]
// APART-NEXT: str x2, [x0, #8]
// MIXED: stp x1, x2, [x0]
void neighbours(long *words, long first, long second) {
    words[0] = first;
    words[1] = second;
}
