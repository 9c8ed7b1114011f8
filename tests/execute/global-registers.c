// Global register variables: across calls, inlining, asm, and code that does not reserve them.
// REQUIRES: x86_64
// RUN: lrcc -O0 -g --verify-each %s -o %t && %t
// RUN: lrcc -O2 -fPIC --verify-each %s -o %t && %t
// RUN: lrcc -O0 -S %s -o - | FileCheck %s
// RUN: lrcc -O2 --emit=ir %s -o %t.ir && lrcc -O2 --verify-each %t.ir -o %t && %t
// RUN: not lrcc -ffixed-rax -fsyntax-only %s
// RUN: lrcc -O2 -ffixed-r12 -ffixed-r13 -S %s -o - | not grep 'r1[23]'
// CHECK-NOT: pushq %r14
#include "Inputs/expect.h"

static int visit(int n);

/* It comes before the variables, and would like every register for itself. */
NOINLINE int crowded(int a, int b, int c, int d, int e, int f) {
    int first = visit(a), second = visit(b), third = visit(c);
    return first + second + third + visit(d) + a * b * c * d * e * f;
}

register long *volatile cursor __asm__("%r14");
register signed char count __asm__("r15");
register unsigned long borrowed __asm__("rbx");
register char *stack __asm__("rsp");

static int visit(int n) { return count++, *cursor++ += n; }
static inline void reset(long *start) { cursor = start, count = 126; }

static int run(const char *code) {
    static void *const handlers[] = {&&stop, &&step};
    goto *handlers[*code++];
step:
    cursor++;
    goto *handlers[*code++];
stop:
    return *cursor;
}

int main(void) {
    long *saved_cursor = cursor, list[] = {10, 20, 30, 40, 50, 60, 70};
    unsigned long saved_borrowed = borrowed, saved_count;
    __asm__("movq %%r15, %0" : "=r"(saved_count));

    reset(list);
    EXPECT(crowded(1, 2, 3, 4, 5, 6) == 830 && cursor == list + 4 && count == -126);
    printf("%s", "");
    EXPECT(run("\1\1") == 70);

    __asm__("subq $8, %0" : "+r"(cursor), "+r"(stack));
    long *seen;
    __asm__("movq %%r14, %0" : "=r"(seen));
    EXPECT(seen == list + 5 && cursor == seen);

    int doubled;
    borrowed = 77;
    __asm__("addl %0, %0" : "=b"(doubled) : "0"(21));
    __asm__("incq %0" : "+m"(borrowed));
    __asm__("xorl %%ebx, %%ebx" : : : "rbx");
    __builtin_cpu_init();
    EXPECT(__builtin_cpu_supports("sse2") && doubled == 42 && borrowed == 78);
    EXPECT(stack <= (char *)list && stack + 4096 > (char *)list);

    cursor = saved_cursor, borrowed = saved_borrowed;
    __asm__("movq %0, %%r15" : : "r"(saved_count));
    exit(0);
}
