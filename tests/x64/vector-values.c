// A vector of 8 or 16 bytes can be copied, initialized and subscripted, and is passed as gcc does.
// RUN: gcc -DPEER -c %s -o %t.o
// RUN: lrcc --verify-each %s %t.o -o %t && %t
// RUN: lrcc -O2 --verify-each %s %t.o -o %t && %t
typedef float Floats __attribute__((vector_size(16)));
typedef short Shorts __attribute__((vector_size(8)));
Floats scaled(Shorts factors, double extra, Floats values);

#ifdef PEER
Floats scaled(Shorts factors, double extra, Floats values) {
    for (int i = 0; i < 4; i++)
        values[i] = values[i] * factors[i] + extra;
    return values;
}
#else
#include "../execute/Inputs/expect.h"

static const struct { Shorts first, second; } table = {{1, 2, 3}, 5, 6, 7, 8};

NOINLINE static Shorts pick(int which, Shorts a, Shorts b) { return which ? a : b; }

int main(void) {
    Floats all[2] = {(Floats){1, 2, 3, 4}};
    all[1] = scaled(pick(OPAQUE(int, 0), table.first, table.second), 0.5, all[0]);
    EXPECT(all[1][0] == 5.5f && all[1][3] == 32.5f && all[0][3] == 4 && table.first[3] == 0);
}
#endif
