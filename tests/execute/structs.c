// Structs and unions as values: copied, passed, returned and chosen.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

typedef struct { char bytes[3]; } Tiny;
typedef struct { int id; float x, y; } Mixed;
typedef struct { long words[5]; } Large;
typedef struct { long double value; } Extended;
typedef union { double real; unsigned long bits; unsigned char bytes[8]; } Pun;
typedef struct {} Empty;

static Large shared = {{1, 2, 3, 4, 5}};

static NOINLINE Tiny reverse(Tiny t) { return (Tiny){{t.bytes[2], t.bytes[1], t.bytes[0]}}; }
static NOINLINE Mixed swap(Empty e, Mixed m) { return (Mixed){m.id + 1, m.y, m.x}; }
static NOINLINE Extended halve(int n, Extended e) { return e.value /= n, e; }
static NOINLINE long spoil(Large l) { return l.words[0] = 99, shared.words[0]; }

static NOINLINE Large rotate(const Large *from) {
    Large result;
    for (int i = 0; i < 5; i++)
        result.words[i] = from->words[(i + 1) % 5];
    return result;
}

int main(void) {
    struct { Tiny tiny; char fence; } framed = {{"abc"}, '!'};
    framed.tiny = reverse(framed.tiny);
    EXPECT(memcmp(&framed, "cba!", 4) == 0 && reverse(framed.tiny).bytes[OPAQUE(int, 0)] == 'a');

    Mixed a = {1, 2, 3}, b, c;
    c = b = swap((Empty){}, a);
    a = swap((Empty){}, swap((Empty){}, a));
    EXPECT(a.id == 3 && a.x == 2 && b.x == 3 && c.y == 2 && (OPAQUE(int, 0) ? a : c).id == 2);
    EXPECT((b = a).id == 3 && (a.id++, a).id == 4 && halve(2, (Extended){5}).value == 2.5);

    EXPECT(spoil(shared) == 1);
    shared = rotate(&shared);
    Large local = shared;
    local = rotate(&local);
    EXPECT(shared.words[4] == 1 && local.words[0] == 3 && local.words[4] == 2);
    EXPECT(rotate(&shared).words[0] + rotate(&local).words[0] == 7);

    Pun pun = {1.0};
    pun.bytes[OPAQUE(int, 7)] |= 0x80;
    EXPECT(pun.real == -1 && pun.bits == 0xbff0000000000000);
    volatile Mixed device = a;
    c = device;
    EXPECT(c.id == 4 && c.y == 3);
}
