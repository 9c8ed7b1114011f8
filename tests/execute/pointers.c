// Pointer arithmetic, arrays of arrays, and pointers to functions.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

struct Odd {
    char text[11];
    short numbers[3];
};

static int twice(int x) { return 2 * x; }
static int square(int x) { return x * x; }
static int (*pick(int which))(int) { return which ? square : twice; }
extern int missing(void) __attribute__((weak));

int main(void) {
    int grid[3][4], *p = &grid[0][0], (*row)[4] = grid + 1;
    for (int i = 0; i < 3; i++)
        for (unsigned char j = 0; j < 4; j++)
            grid[i][j] = 10 * i + j;
    EXPECT(row[1][3] == 23 && (*row)[2] == 12 && row[-1][1] == 1 && 2[grid][OPAQUE(int, 1)] == 21);
    EXPECT(*p++ == 0 && *++p == 2 && *(p -= 1) == 1 && *(p + OPAQUE(int, -1)) == 0 && *(2 + p) == 3);

    struct Odd odd[5], *last = &odd[OPAQUE(int, 4)];
    last->numbers[OPAQUE(int, 2)] = 7;
    EXPECT(last - odd == 4 && odd - last == -4 && (char *)last - (char *)odd == 72 && last > odd);
    EXPECT(odd[4].numbers[2] == 7 && (void *)odd + 18 == odd + 1 && (long)&((struct Odd *)0)->numbers[1] == 14);

    int (*table[])(int) = {twice, &square};
    EXPECT(table[0](5) == 10 && (**table[1])(5) == 25 && pick(1)(3) == 9 && pick(0) == twice);
    EXPECT(!missing && (missing ? missing() : 4) == 4);
}
