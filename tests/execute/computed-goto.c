// Labels as values: tables of them, differences, and ones that nothing jumps to.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

static int interpret(const char *code) {
    static void *const handlers[] = {&&stop, &&increment, &&twice};
    int value = 0;
    goto *handlers[*code++ - '0'];
increment:
    value++;
    goto *handlers[*code++ - '0'];
twice:
    value *= 2;
    if (value > 100)
        goto stop;
    goto *handlers[*code++ - '0'];
stop:
    return value;
}

static int relative(int which) {
    static const int offsets[] = {&&first - &&first, &&second - &&first};
    goto *(&&first + offsets[which]);
first:
    return 10;
second:
    return 20;
}

static void *volatile marker;

int main(void) {
    EXPECT(interpret("112120") == 10 && interpret("12222222222") == 128);
    EXPECT(relative(0) == 10 && relative(1) == 20);
here:
    marker = &&here;
    EXPECT(marker != 0);
}
