// Where the ABI's text leaves room, aggregates travel as gcc has them travel.
// RUN: gcc -Wno-psabi -DCALLEE -c %s -o %t.o && lrcc %s %t.o -o %t && %t | FileCheck %s
// RUN: lrcc -DCALLEE -c %s -o %t.o && gcc -Wno-psabi %s %t.o -o %t && %t | FileCheck %s
#include <stdio.h>

// In an integer register, though a struct like it would be in a floating-point one.
union ZeroWidth { float value; int : 0; };
// In memory, since the bit-field counts as a misaligned int.
struct __attribute__((packed)) Misaligned { char first; union { int bits : 20; } inner; };
// In a register, though the second element's short is misaligned.
struct Triples { struct __attribute__((packed)) { short wide; char narrow; } items[2]; };

void show(union ZeroWidth a, struct Misaligned b, struct Triples c, int last);

#ifdef CALLEE
void show(union ZeroWidth a, struct Misaligned b, struct Triples c, int last) {
    printf("%g %d %d %d %d\n", a.value, b.inner.bits, c.items[0].narrow, c.items[1].wide, last);
}
#else
int main(void) {
    // CHECK: 1.5 -3 5 6 8
    show((union ZeroWidth){1.5f}, (struct Misaligned){2, {-3}}, (struct Triples){{{4, 5}, {6, 7}}}, 8);
}
#endif
