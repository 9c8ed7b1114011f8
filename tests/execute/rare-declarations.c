// Forward declarations of parameters, functions declared through typeof, and unknown attributes.
// RUN: lrcc -O0 -g --verify-each -Wno-attributes %s -o %t && %t
// RUN: lrcc -O2 --verify-each -Wno-attributes %s -o %t && %t
#include "Inputs/expect.h"

static long bytes(int rows; int columns; int (*table)[rows][columns], int rows, int columns);
static long bytes(int rows, int columns; int (*table)[rows][columns], int rows, int columns) {
    return sizeof *table;
}

static int last(int count; int list[count], int count, ...) { return list[count - 1]; }

[[acme::range(1 .. 9, {while; [int]}), deprecated("kept"), novel(struct *)]] int old;
[[gnu::novel(+), gnu::aligned(64)]] char aligned;

static int twice(int n) { return 2 * n; }

int main(void) {
    EXPECT(bytes(0, 3, 5) == 60 && last((int[]){4, 5, 6}, 3, 0) == 6);
    EXPECT(__alignof__(aligned) == 64);

    int (*pointer)(int) = 0;
    struct { int (*member)(int); } holder;
    __typeof__(*pointer) twice, thrice;
    __typeof__(*holder.member) abs;
    pointer = thrice;
    EXPECT(twice(4) == 8 && thrice(4) == 12 && pointer(1) == 3 && abs(-2) == 2);
}

int thrice(int n) { return 3 * n; }
