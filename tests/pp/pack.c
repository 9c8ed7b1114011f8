// RUN: lrcc %s -o %t && %t | FileCheck %s
// RUN: lrcc -E %s -o %t.i && lrcc %t.i -o %t && %t | FileCheck %s
#include <stdio.h>
#define PAIR(name) struct name { char small; long large; };
#define PACKED(declaration) _Pragma("pack(push, 1)") declaration _Pragma("pack(pop)")

#pragma pack(4)
PAIR(four)
#pragma pack(push, outer, 2)
PAIR(two)
#pragma pack(push)
PACKED(PAIR(one))
PAIR(two_again)
#pragma pack(pop, outer)
PAIR(four_again)
#pragma pack()
PAIR(natural)

int main(void) {
    printf("%zu %zu %zu %zu %zu %zu\n", sizeof(struct four), sizeof(struct two), sizeof(struct one),
           sizeof(struct two_again), sizeof(struct four_again), sizeof(struct natural));
    // CHECK: 12 10 9 10 12 16
}
