// The pass table drives the options that look into the optimizer, and flags are honoured.
// RUN: lrcc --list-passes | FileCheck --check-prefix=LIST %s
// RUN: lrcc -O2 --dump-after=ssa -c %s -o %t.o 2>&1 | FileCheck --check-prefix=DUMP %s
// RUN: lrcc -O2 --time-passes -c %s -o %t.o 2>&1 | FileCheck --check-prefix=TIME %s
// RUN: for level in 0 1 2 3 s g; do \
// RUN:   lrcc -O$level -fwrapv -fno-strict-aliasing --verify-each %s -o %t && %t || exit; done
// RUN: x86_64-linux-gnu-lrcc -O2 -fno-omit-frame-pointer -S %s -o - | FileCheck --check-prefix=FRAME %s
// RUN: x86_64-linux-gnu-lrcc -O2 -fno-builtin -S %s -o - | FileCheck --check-prefix=PLAIN %s
// LIST:  hoist -O1 Compute loop-invariant values once
// DUMP:  # after ssa
// DUMP:  phi.i32
// TIME:  simplify {{[0-9.]+}} ms
// FRAME: movq %rsp, %rbp
// PLAIN: call memcpy
#include <setjmp.h>
#include <string.h>
#define KEEP __attribute__((noinline))

KEEP static int steps_to_wrap(int from) {
    int steps = 0;
    for (int i = 1; i > 0; i += 1 << 28)
        steps += from;
    return steps;
}

KEEP static int punned(int *whole, short *part) {
    *whole = 1;
    *part = 2;
    return *whole;
}

static jmp_buf landing;
KEEP static void leap(void) { longjmp(landing, 1); }

int main(void) {
    volatile int visits = 0;
    int word, copy;
    if (!setjmp(landing)) {
        visits++;
        leap();
    }
    int result = punned(&word, (short *)&word);
    memcpy(&copy, &result, sizeof copy);
    return !(steps_to_wrap(1) == 8 && copy == 2 && visits == 1);
}
