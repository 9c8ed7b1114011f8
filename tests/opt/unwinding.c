// Cleanups run, in order, when a thread exits from within bodies that were inlined at catching calls.
// RUN: for level in 0 1 2; do \
// RUN:   lrcc -O$level -fexceptions --verify-each %s -o %t && %t | FileCheck %s || exit; done
// CHECK:      work 1
// CHECK-NEXT: inner 1
// CHECK-NEXT: work 2
// CHECK-NEXT: inner 2
// CHECK-NEXT: outer 2
// CHECK-NOT:  {{.}}
#include <pthread.h>
#include <stdio.h>
#define FORCED extern inline __attribute__((always_inline, gnu_inline))

void inner(int *step) { printf("inner %d\n", *step); }
void outer(int *step) { printf("outer %d\n", *step); }

FORCED int work(int step) {
    printf("work %d\n", step);
    if (step == 2)
        pthread_exit(0);
    return step + 1;
}

FORCED int guarded(int step) {
    int held __attribute__((cleanup(inner))) = step;
    return work(step);
}

void *run(void *unused) {
    int step __attribute__((cleanup(outer))) = 1;
    while (step < 5)
        step = guarded(step);
    puts("not reached");
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, run, 0);
    pthread_join(thread, 0);
}
