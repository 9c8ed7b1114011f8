// gcov shows how often each line, branch and function ran, at any level, with or without -g.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for flags in -O0 '-O0 -g' '-O2 -g' '-O2 -fno-integrated-as -fPIC'; do \
// RUN:   rm -f *.gcda && lrcc --coverage --verify-each $flags %s -o lines && ./lines && \
// RUN:   gcov -b -c -t lines.gcda 2>&1 | grep -v '// ' > report && FileCheck %s < report || exit 1; done
// A second run adds to the first.
// RUN: ./lines && gcov -t lines.gcda | grep -v '// ' | FileCheck --check-prefix=TWICE %s
// TWICE: Runs:2
// TWICE: 20:{{.*}}static int kind(
#include <setjmp.h>
#include <stdlib.h>

// CHECK: function kind called 10 returned 100%
static int kind(int n) {
    // CHECK-NEXT: 10:{{.*}}static int kind(
    // CHECK-NEXT: 10:{{.*}}switch (n)
    switch (n) {
    // CHECK: 2:{{.*}}case 0:
    case 0:
    case 1:
        // CHECK: 2:{{.*}}return 1;
        return 1;
    // CHECK-NEXT: #####:{{.*}}case 50:
    case 50:
        // CHECK-NEXT: #####:{{.*}}break;
        break;
    // CHECK-NEXT: 8:{{.*}}default:
    default:
        // CHECK-NEXT: 8:{{.*}}n++;
        n++;
    }
    // CHECK: 8:{{.*}}return n;
    return n;
}

static jmp_buf back;

// CHECK: function escape called 3 returned 0%
static void escape(void) {
    longjmp(back, 1);
}

// CHECK: function finish called 1 returned 0%
static void finish(int status) {
    if (!status)
        exit(0);
}

// CHECK: function run called 1 returned 100%
static int run(const char *code) {
    static const void *const labels[] = {&&stop, &&step};
    int steps = 0;
    goto *labels[(int)*code++];
step:
    // CHECK: 4:{{.*}}steps++;
    steps++;
    goto *labels[(int)*code++];
stop:
    // CHECK: 1:{{.*}}return steps;
    return steps;
}

// CHECK-NOT: function exempt
// CHECK: -:{{.*}}return 7;
__attribute__((no_profile_instrument_function)) static int exempt(void) {
    return 7;
}

// CHECK: function main called 1 returned 0%
int main(void) {
    int sum = run("\1\1\1\1") + exempt();
    // CHECK: 11:{{.*}}for (int i = 0
    // CHECK-NEXT: branch 0 taken 10
    // CHECK-NEXT: branch 1 taken 1
    for (int i = 0; i < 10; i++) {
        // CHECK-NEXT: 10:{{.*}}sum += kind(i);
        // CHECK-NEXT: call 0 returned 10
        sum += kind(i);
        // CHECK-NEXT: 10:{{.*}}if (i < 3)
        // CHECK-NEXT: branch 0 taken 3
        // CHECK-NEXT: branch 1 taken 7
        if (i < 3)
            // CHECK-NEXT: 3:{{.*}}continue;
            continue;
        // CHECK-NEXT: 7:{{.*}}sum++;
        sum++;
    }
    static int jumps;
    setjmp(back);
    // CHECK: 4:{{.*}}if (jumps++ < 3)
    if (jumps++ < 3)
        // CHECK: 3:{{.*}}escape();
        escape();
    // CHECK: 1:{{.*}}finish(sum != 72);
    finish(sum != 72);
    // CHECK: #####:{{.*}}return 1;
    return 1;
}
