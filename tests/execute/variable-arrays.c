// Variable length arrays: their sizes, their alignment, and giving the stack back.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

static long trace(int n, int matrix[n][n]) {
    long sum = 0;
    for (int(*row)[n] = matrix; row < matrix + n; row++)
        sum += (*row)[row - matrix];
    return sum + sizeof *matrix;
}

static void *volatile escaped;

/* Each way out of the scope is taken often enough to exhaust the stack if it leaked. */
static void leave_often(int size) {
    for (int i = 0; i < 30000; i++) {
        for (;;) {
            char block[size];
            escaped = block;
            if (i % 3 == 0)
                break;
            if (i % 3 == 1)
                goto next;
            i++;
            continue;
        }
    next:;
    }
    int turns = 0;
again:;
    char block[size];
    escaped = block;
    if (++turns < 10000)
        goto again;
}

int main(void) {
    int n = OPAQUE(int, 3);
    int matrix[n][n];
    typedef char Row[n++];
    n = 100;
    EXPECT(sizeof matrix == 36 && sizeof(Row) == 3 && sizeof(long[n]) == 800);
    for (int i = 0; i < 9; i++)
        matrix[i / 3][i % 3] = i;
    EXPECT(trace(3, matrix) == 24);

    _Alignas(256) char aligned[n];
    char *more = __builtin_alloca(n);
    aligned[n - 1] = 1, more[n - 1] = 2;
    EXPECT((long)OPAQUE(char *, aligned) % 256 == 0 && (long)more % 16 == 0 && aligned[99] == 1);
    leave_often(4000);
    EXPECT(matrix[2][2] == 8 && more[99] == 2);
}
