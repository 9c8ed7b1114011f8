// A value, once computed, does not change when the object that it came from does.
// RUN: lrcc --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

typedef struct { int key, cells[3]; } Box;
static Box source, middle, results[2];

static int spoil(void) {
    source.key += 10;
    return 0;
}

static int key_of(Box box, int ignored) { return box.key + ignored; }
static Box make(int key) { return (Box){key, {key}}; }
static long minus(long a, long b) { return a - b; }

static void assignments(void) {
    results[spoil()] = middle = source;
    EXPECT(results[0].key == middle.key);
    int key = key_of(middle = source, spoil());
    EXPECT(key == middle.key);

    int x, y = 1;
    int sum = (x = y) + ({ y = 5; 0; });
    EXPECT(sum == x);
    __int128 wide, other = 1;
    __int128 total = (wide = other) + ({ other = (__int128)1 << 70; 0; });
    EXPECT(total == wide);

    union { Box plain; struct { int tag; Box box; } tagged; } u = {{1, {2, 3, 4}}};
    u.tagged.box = middle = u.plain;
    EXPECT(memcmp(&u.tagged.box, &(Box){1, {2, 3, 4}}, sizeof(Box)) == 0);
}

/* A chain of huge objects needs no room on the stack. */
static void chains(void) {
    static struct { char bytes[20 << 20]; } a, b, c;
    c.bytes[OPAQUE(int, 7)] = 3;
    a = b = c;
    EXPECT(a.bytes[7] == 3 && b.bytes[7] == 3);
}

static void statement_expressions(void) {
    int count = 0;
    _Complex double z = 0;
    EXPECT(({ ++count; count; }) + ({ ++count; count; }) == 3);
    long difference = minus(({ ++count; count; }), ({ ++count; count; }));
    EXPECT(difference == 1 || difference == -1);
    EXPECT(({ z += 1i; z; }) + ({ z += 1i; z; }) == 3i);
}

static void arrays_in_values(int yes) {
    Box x = make(1), y = make(1), z;
    const int *p;
    EXPECT((p = (yes ? x : y).cells, x.cells[0] = 7, *p) == 1);
    EXPECT((p = &(z = y).cells[0], y.cells[0] = 7, z.cells[0] = 8, *p) == 1);
    EXPECT((p = (z = make(2)).cells, z.cells[0] = 7, *p) == 2);
    EXPECT((p = (spoil(), z).cells, z.cells[0] = 9, *p) == 7);
}

#define HERE ({ __label__ here; here: &&here != 0; })

NOINLINE static long across_labels(int x, int way) {
    static void *const targets[] = {&&first, &&second};
    long result = minus(x * 3, HERE);
    goto *targets[way];
first:
    return result;
second:
    return result + minus(x * 7, HERE);
}

int main(void) {
    EXPECT(across_labels(1, 0) == 2 && across_labels(2, 1) == 18);
    assignments();
    chains();
    statement_expressions();
    arrays_in_values(OPAQUE(int, 1));
}
