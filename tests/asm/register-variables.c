// A register variable is in its register as an operand, unless the constraint names another.
// RUN: for flags in -O0 '-O0 -g' '-O2 --verify-each' '-O2 -fno-omit-frame-pointer'; do \
// RUN:   lrcc $flags %s -o %t && %t | FileCheck %s || exit 1; \
// RUN: done
#include <stdio.h>

static long twice(long n) {
    register long t asm("r11") = n;
    long sum;
    asm("leaq (%1,%2), %0" : "=r"(sum) : "r"(t), "r"(t));
    asm("addq %1, %0" : "+r"(t) : "r"(t));
    asm("addq %2, %0" : "=r"(t) : "0"(t), "r"(t));
    asm("addq %1, %0" : "+a"(sum) : "a"(sum));
    return sum + t;
}

static long constraint_wins(void) {
    register long x asm("r10") = 7;
    long seen;
    asm("movq %%rax, %0" : "=c"(seen) : "a"(x));
    return seen;
}

static long tied(void) {
    register long x asm("r9") = 4;
    long next;
    asm("incq %%r9" : "=r"(next) : "0"(x));
    return next;
}

static long across_call(void) {
    register long x asm("r10") = 40;
    long sum;
    asm("leaq (%%r10,%2), %0" : "=r"(sum) : "r"(x), "r"((long)printf("%s\n", "call")));
    return sum;
}

static int stack_pointer(int n) {
    register unsigned long sp asm("rsp");
    unsigned long named, real;
    volatile char room[n];
    asm volatile("movq %2, %0; movq %%rsp, %1" : "=&r"(named), "=&r"(real) : "r"(sp), "m"(room[0]));
    asm volatile("" : "+r"(sp));
    return named == real && sp == real;
}

static int frame_pointer(void) {
    register void *bp asm("rbp");
    void *seen;
    asm volatile("movq %1, %0" : "=r"(seen) : "r"(bp));
    return seen == __builtin_frame_address(0);
}

static int value_in_rbp(int n) {
    register int x asm("rbp") = n;
    asm("addl %0, %%ebp" : "+r"(x));
    return x;
}

int main(void) {
    printf("%ld %ld %ld\n", twice(3), constraint_wins(), tied()); // CHECK: 24 7 5
    printf("%ld\n", across_call()); // CHECK: 45
    printf("%d %d %d\n", stack_pointer(100), frame_pointer(), value_in_rbp(21)); // CHECK: 1 1 42
}
