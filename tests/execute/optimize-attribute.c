// The `optimize` attribute can give one function the meaning of -fwrapv or -fno-strict-aliasing.
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --emit=ir --function=grows %s | not grep nowrap
#include "Inputs/expect.h"

NOINLINE __attribute__((optimize("-fwrapv"))) int grows(int x) {
    return x + 1 > x;
}

NOINLINE __attribute__((optimize("no-strict-aliasing"))) int overwrite(int *word, float *real) {
    *word = 1;
    *real = 0;
    return *word;
}

int main(void) {
    int word;
    EXPECT(!grows(OPAQUE(int, 0x7fffffff)) && overwrite(&word, (float *)&word) == 0);
}
