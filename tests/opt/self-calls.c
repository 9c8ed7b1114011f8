// RUN: lrcc -O2 --verify-each --emit=opt %s | FileCheck %s
// RUN: lrcc -O2 --run %s | FileCheck --check-prefix=OUT %s
// OUT: 6765 61
int printf(const char *, ...);

// One call becomes a loop, and the other takes in more levels of that loop.
// CHECK-LABEL: function @fibonacci
// CHECK-COUNT-4: < 2
// CHECK:         call.i32 @fibonacci
// CHECK-NOT:     call.i32 @fibonacci
int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

// Calls in the arms of nested conditions are last calls too.
// CHECK-LABEL: function @ackermann
// CHECK:         call.i32 @ackermann
// CHECK-NOT:     call.i32 @ackermann
// CHECK-LABEL: function @main
int ackermann(int m, int n) {
    return !m ? n + 1 : !n ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
}

int main(void) {
    printf("%d %d\n", fibonacci(20), ackermann(3, 3));
}
