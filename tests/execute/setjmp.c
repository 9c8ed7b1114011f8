// After longjmp, volatile and unchanged locals still have their values.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"
#include <setjmp.h>

static jmp_buf there;

static NOINLINE void descend(int depth, int code) {
    if (depth == 0)
        longjmp(there, code);
    descend(depth - 1, code);
}

int main(int count, char **arguments) {
    volatile int turns = 0;
    int unchanged = count * 7;
    double real = count / 4.0;
    char array[count + 9];
    array[9] = 'x';
    switch (setjmp(there)) {
    case 0: turns += 1, descend(5, 2);
    case 2: turns += 10, descend(3, 3);
    }
    EXPECT(turns == 11 && unchanged == 7 && real == 0.25 && sizeof array == 10 && array[9] == 'x');
}
