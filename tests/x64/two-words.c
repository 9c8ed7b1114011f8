// Sums of two words pass their carry in the flag, and a quotient of one word takes one div.
// RUN: lrcc -O2 --verify-each -S %s -o - | FileCheck %s
// RUN: gcc %s -o %t && %t > %t.expected
// RUN: for level in -O0 -O1 -O2 -Os; do lrcc $level --verify-each --run %s | diff %t.expected - || exit 1; done
// RUN: lrcc -O2 --emit=opt %s > %t.ir && grep udivwide %t.ir && lrcc %t.ir -o %t && %t | diff %t.expected -
#include <stdio.h>
typedef unsigned long Word;
typedef unsigned __int128 Pair;
#define OPAQUE __attribute__((noipa))

// CHECK-LABEL: dot:
// CHECK:       mulq
// CHECK-NEXT:  addq
// CHECK-NEXT:  adcq %rdx
OPAQUE Pair dot(const Word *a, const Word *b, int n) {
    Pair sum = 0;
    for (int i = 0; i < n; i++)
        sum += (Pair)a[i] * b[i];
    return sum;
}

// CHECK-LABEL: multiply_modulo:
// CHECK:       divq
// CHECK:       call __umodti3
OPAQUE Word multiply_modulo(Word a, Word b, Word m) { return (Pair)a * b % m; }

// Here something changes the flags between the sum and its carry.
OPAQUE Word interrupted(Word a, Word b, Word c, Word *masked) {
    Word low = a + b;
    *masked = low & c;
    return (c >> 3) + (a ^ b) + (low < a);
}

OPAQUE Word borrow(Word a, Word b, Word c, Word *low) {
    *low = a - b + (a - b) / 3;
    return c - a - (a < b);
}

OPAQUE unsigned narrow(unsigned a, unsigned b) {
    unsigned low = a + 0xfffffff0;
    return low + b + (low < a);
}

OPAQUE Pair add(Pair a, Pair b) { return a + b; }
OPAQUE Pair subtract(Pair a, Pair b) { return a - b - 5; }
OPAQUE Pair quotient(Pair a, Pair b) { return a / b; }
OPAQUE Pair remainder_of(Pair a, Pair b) { return a % b; }
OPAQUE Pair signed_quotient(__int128 a, __int128 b) { return a / b; }
OPAQUE Pair signed_remainder(__int128 a, __int128 b) { return a % b; }
OPAQUE Pair by_constants(Pair a) { return a / 10 + (__int128)a % -7 + (Pair)1000 / 3; }

OPAQUE Word in_loop(const Word *a, int n, Word m) {
    Word sum = 0;
    for (int i = 0; i < n; i++)
        sum += (Pair)a[i] / 7 + (Pair)a[i] % m;
    return sum;
}

static Word hash;
static void mix(Pair x) { hash = (hash * 31 + (Word)x) * 31 + (Word)(x >> 64); }

int main(void) {
    static const Word words[] = {0, 1, 2, 15, 1UL << 32, -1UL / 2, 1UL << 63, -2UL, -1UL};
    enum { N = sizeof words / sizeof *words };
    for (int i = 0; i < N * N; i++) {
        Pair a = (Pair)words[i / N] << 64 | words[i % N];
        for (int j = 0; j < N * N; j++) {
            Pair b = (Pair)words[j / N] << 64 | words[j % N];
            Word part;
            mix(add(a, b)), mix(subtract(a, b)), mix(narrow(a, b));
            mix(interrupted(a, b, a >> 64, &part)), mix(part);
            mix(borrow(a, b, a >> 64, &part)), mix(part);
            if (b)
                mix(quotient(a, b)), mix(remainder_of(a, b));
            if (b && b != (Pair)-1)
                mix(signed_quotient(a, b)), mix(signed_remainder(a, b));
            if ((Word)b)
                mix(multiply_modulo(a, a >> 64, b));
        }
        mix(by_constants(a)), mix(dot(words, words + 1, i % N)), mix(in_loop(words, i % N, i + 1));
        printf("%lx\n", hash);
    }
}
