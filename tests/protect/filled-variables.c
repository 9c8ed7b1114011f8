// -ftrivial-auto-var-init fills a variable each time that its declaration is reached.
// RUN: lrcc -ftrivial-auto-var-init=zero -DBYTE=0 --verify-each %s -o %t && %t
// RUN: lrcc -ftrivial-auto-var-init=zero -DBYTE=0 --verify-each -O2 %s -o %t && %t
// RUN: lrcc -ftrivial-auto-var-init=pattern -DBYTE=0xfe --verify-each -g %s -o %t && %t
// RUN: echo 'void f(void) { int number; char few[7]; }' | \
// RUN:   lrcc -ftrivial-auto-var-init=pattern -g -S -xc - -o - | not grep memset
// RUN: lrcc -ftrivial-auto-var-init=pattern -DBYTE=0xfe --verify-each -O2 %s -o %t && %t
#include <assert.h>
#include <string.h>

__attribute__((noipa)) static void check_and_soil(void *object, size_t size, int byte) {
    for (size_t i = 0; i < size; i++)
        assert(((unsigned char *)object)[i] == byte);
    memset(object, 1, size);
}

#define CHECK(type)                               \
    {                                             \
        typeof(type) variable, copy = variable;   \
        check_and_soil(&copy, sizeof copy, BYTE); \
        variable = copy;                          \
    }

struct Gap {
    char c;
    long l;
};

int main(int count, char **words) {
    for (int round = 0; round < 3; round++) {
        CHECK(char) CHECK(short) CHECK(float) CHECK(void *) CHECK(__int128) CHECK(struct Gap)
        CHECK(double _Complex) CHECK(char _Complex)
        char fixed[300], variable[count + 40];
        check_and_soil(fixed, sizeof fixed, BYTE);
        check_and_soil(variable, sizeof variable, BYTE);
        _Bool truth;
        assert(!truth);
        struct Gap given = {round * 0, round * 0};
        check_and_soil(&given, sizeof given, 0);
        char spared[300] __attribute__((uninitialized));
        if (round)
            check_and_soil(spared, sizeof spared, 1);
        else
            memset(spared, 1, sizeof spared), check_and_soil(spared, 0, 0);
    }
}
