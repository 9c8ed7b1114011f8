// RUN: lrcc -std=gnu23 --verify-each %s -o %t && %t
// RUN: lrcc -std=gnu23 -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

NOINLINE static void fill(char *bytes, unsigned long size, char byte) {
    __builtin_memset(bytes, byte, size);
}

NOINLINE static int starts_as_zeros(int count) {
    { char dirt[count * 64]; fill(dirt, sizeof dirt, -1); }
    _Alignas(64) long rows[count][2] = {};
    long any = 0;
    for (int i = 0; i < count; i++)
        any |= rows[i][0] | rows[i][1];
    return !any;
}

/* What alloca gives lasts until the function returns, on whichever way its block is left. */
NOINLINE static int alloca_outlasts_arrays(int count) {
    char *kept[2];
    for (int i = 0; i < 2; i++) {
        char outer[count];
        fill(outer, sizeof outer, 0);
        {
            char inner[count];
            fill(inner, sizeof inner, 0);
            fill(kept[i] = __builtin_alloca(4), 4, 'a' + i);
            if (i == 0)
                continue;
        }
    }
    char later[count * 100];
    fill(later, sizeof later, 0);
    return kept[0][3] == 'a' && kept[1][3] == 'b';
}

int main(void) {
    EXPECT(starts_as_zeros(OPAQUE(int, 9)));
    EXPECT(alloca_outlasts_arrays(OPAQUE(int, 9)));
}
