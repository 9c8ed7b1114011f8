// Under -Os, code that ends as other code does is written once.
// REQUIRES: x86_64
// RUN: lrcc -Os --verify-each -S %s -o - | FileCheck %s
// RUN: lrcc -Os -g --verify-each %s -o %t && %t
// RUN: lrcc -Os -fcf-protection %s -o %t && %t
// RUN: lrcc -Os --emit=intervals %s -o %t.listing
#include <assert.h>

static int trail;
__attribute__((noipa)) void note(int digit) { trail = 10 * trail + digit; }

// Whole regions match, and not only the ends of blocks.
// CHECK-LABEL: regions:
// CHECK:         $7
// CHECK-NOT:     $7
// CHECK-LABEL: .size regions
#define FINISH(n) do { note(7); if (*(n) > 5) note(8); else note(9), note(9); return *(n); } while (0)
__attribute__((noipa)) int regions(int kind, int *n) {
    if (kind == 1) { note(1); FINISH(n); }
    if (kind == 2) { note(2); note(2); FINISH(n); }
    return 0;
}

// CHECK-LABEL: one_epilogue:
// CHECK:         ret
// CHECK-NOT:     ret
// CHECK-LABEL: .size one_epilogue
__attribute__((noipa)) int one_epilogue(int a) {
    if (a < 0)
        return -a;
    note(a);
    if (a == 3)
        return trail;
    note(a);
    return a + 1;
}

// Equal instructions that go on to different places are no tail.
__attribute__((noipa)) void differing(int a) {
    static void *const places[] = {&&one, &&two, &&three};
    goto *places[a];
one: note(5); goto odd;
two: note(5); goto even;
three: note(5);
odd: note(1);
even: note(2);
}

// Each asm is written out, since it may define a label or count itself.
// CHECK-LABEL: assembly:
// CHECK-COUNT-2: # mine
void assembly(int a) {
    if (a) { note(1); __asm__ volatile("# mine"); }
    else { note(2); note(3); __asm__ volatile("# mine"); }
}

static int taken(void) { int old = trail; trail = 0; return old; }

int main(void) {
    assert(regions(1, &(int){6}) == 6 && taken() == 178);
    assert(regions(2, &(int){4}) == 4 && taken() == 22799);
    assert(one_epilogue(-2) == 2 && one_epilogue(3) == 3 && one_epilogue(4) == 5 && taken() == 344);
    differing(0), differing(1), differing(2);
    assert(taken() == 51252512);
}
