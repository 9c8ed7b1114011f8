// A constant operand may ask __builtin_constant_p, even where the optimizer does not run.
// RUN: lrcc %s -o %t && %t | FileCheck -DINLINED=-1 %s
// RUN: lrcc -O2 --verify-each %s -o %t && %t | FileCheck -DINLINED=9 %s
#include <setjmp.h>
#include <stdio.h>

#define VALUE(x) ({ long value; asm("movq %1, %0" : "=r"(value) : "n"(x)); value; })
int unknown;
char *somewhere;

static inline long if_known(int x) {
    return VALUE(__builtin_constant_p(x) ? x : -1);
}

static long beside_setjmp(void) {
    jmp_buf buffer;
    const int three = 3;
    if (setjmp(buffer))
        return 0;
    return VALUE((!(__builtin_constant_p(unknown) || 0) ? 2 : 1) * three);
}

int main(void) {
    printf("%ld %ld\n", VALUE(__builtin_constant_p(unknown) ? 1 : 2), beside_setjmp()); // CHECK: 2 6
    printf("%ld\n", if_known(9)); // CHECK-NEXT: [[INLINED]]
    printf("%ld\n", VALUE(__builtin_object_size(somewhere, 0) == -1UL ? 5 : 6)); // CHECK-NEXT: 5

    // As in gcc, a constant is written as signed, in its own size.
    printf("%ld %ld %ld\n", VALUE((unsigned char)200), VALUE((unsigned short)65535), VALUE(~0U));
    // CHECK-NEXT: -56 -1 -1
}
