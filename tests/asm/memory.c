// Operands in memory: ties to them, and many with one base.
// RUN: for level in -O0 -O2; do lrcc $level --verify-each %s -o %t && %t | FileCheck %s || exit 1; done
#include <stdio.h>

#define MOST "rax", "rbx", "rcx", "rdx", "rsi", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"
struct Three { int a, b, c; };

__attribute__((noinline)) static void add_members(struct Three *p) {
    asm("movl %1, %%eax; addl %2, %%eax; movl %%eax, %0" : "=m"(p->a) : "m"(p->b), "m"(p->c) : MOST);
}

int main(void) {
    int in = 41, out = 0;
    asm("incl %0" : "=rm"(out) : "0"(in) : MOST, "rdi");
    printf("%d %d\n", in, out); // CHECK: 41 42

    struct Three to = {1, 2, 3};
    asm("lock incl %0" : "=m"(to.b) : "0"(to.b));
    add_members(&to);
    printf("%d\n", to.a); // CHECK: 6
}
