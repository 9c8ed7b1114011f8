// The unwind tables are right in each kind of frame: none, made late, dynamic and realigned.
// RUN: for level in 0 2; do lrcc -O$level -rdynamic %s -o %t && %t | FileCheck %s || exit; done
// CHECK: (innermost+
// CHECK-NEXT: (realigned+
// CHECK-NEXT: (dynamic+
// CHECK-NEXT: (made_late+
// CHECK-NEXT: (main+
#include <execinfo.h>
#define KEEP __attribute__((noinline))

typedef struct { _Alignas(64) int value; } Wide;

KEEP int innermost(Wide wide) {
    void *frames[8];
    backtrace_symbols_fd(frames, backtrace(frames, 8), 1);
    return wide.value;
}

KEEP int realigned(int n) { return innermost((Wide){n}) + n; }

KEEP int dynamic(int n) {
    volatile char bytes[n];
    bytes[0] = 1;
    return realigned(n) + bytes[0];
}

KEEP int made_late(int n) {
    if (__builtin_expect(n == 0, 1))
        return 0;
    return dynamic(n) * n;
}

int main(void) { return made_late(3) != 21; }
