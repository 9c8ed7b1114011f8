// Initializers and compound literals, static and automatic.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

struct Point { int x, y; };
struct Shape {
    char name[6];
    struct Point corners[2];
    union { int sides; float radius; };
    const char *note;
};
struct Packet { int length; short data[]; };

static struct Shape box = {"box", .corners[1].y = 4, .sides = 4, "static"};
static struct Packet packet = {3, {7, 8, 9}};
static int *inside = &box.corners[1].y, *literal = (int[]){5, 6} + 1;
static const char *tail = "headtail" + 4;
static int ranged[10] = {[2 ... 5] = 1, [4] = 9};
int tentative, tentative_array[];

static NOINLINE void dirty_the_stack(void) {
    volatile char junk[1024];
    for (int i = 0; i < 1024; i++)
        junk[i] = -1;
}

static NOINLINE void automatic(int n) {
    struct Point point = {.y = n};
    struct Shape shape = {{'a', 'b'}, {point, 1, n + 1}, .note = "automatic"};
    EXPECT(shape.name[5] == 0 && shape.corners[0].y == n && shape.corners[1].y == n + 1 && !shape.sides);
    char exact[3] = "abc", longer[40] = "abc";
    EXPECT(exact[2] == 'c' && longer[3] == 0 && longer[39] == 0);
    short primes[20] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61};
    EXPECT(primes[n] == 7 && primes[17] == 61 && primes[19] == 0);
    int once[4] = {[0 ... 2] = n++};
    EXPECT(n == 4 && once[2] == 3 && once[3] == 0);
    for (int i = 0; i < 2; i++) {
        int *fresh = (int[3]){i};
        EXPECT(fresh[0] == i && fresh[2]++ == 0 && ++(int){n} == 5);
    }
    point = (struct Point){point.y, point.x};
    EXPECT(point.x == 3 && point.y == 0);
}

static int next(void) {
    static int counter = 10, *self = &counter;
    return ++*self;
}

int main(void) {
    EXPECT(strcmp(box.name, "box") == 0 && *inside == 4 && box.sides == 4 && box.note[0] == 's');
    EXPECT(packet.data[2] == 9 && *literal == 6 && strcmp(tail, "tail") == 0);
    EXPECT(ranged[1] == 0 && ranged[3] == 1 && ranged[4] == 9 && !tentative && !tentative_array[0]);
    dirty_the_stack();
    automatic(3);
    EXPECT(next() == 11 && next() == 12);
}
