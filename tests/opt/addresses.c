// Only pointer arithmetic stays in its object, and it does so through every rewriting.
// RUN: for level in 0 1 2; do lrcc -O$level --verify-each %s -o %t && %t || exit; done
#include <assert.h>
#include <stdint.h>
#define KEEP __attribute__((noinline))

volatile uintptr_t distance;
int first, second;

KEEP int by_sum(void) {
    int a = 1, b;
    distance = (uintptr_t)&b - (uintptr_t)&a;
    b = 2;
    *(int *)((uintptr_t)&a + distance) = 5;
    return b;
}

KEEP int by_union(void) {
    union { int *pointer; uintptr_t number; } a = {&first}, b = {&second};
    distance = b.number - a.number;
    second = 2;
    a.number += distance;
    *a.pointer = 5;
    return second;
}

KEEP int as_index(void) {
    distance = (uintptr_t)&second - (uintptr_t)&first;
    second = 2;
    *(int *)((char *)distance + (uintptr_t)&first) = 5;
    return second;
}

KEEP int by_search(void) {
    int a = 1, b = 2;
    for (uintptr_t guess = (uintptr_t)&a - 64;; guess += sizeof a) {
        if (guess == (uintptr_t)&b) {
            b = 3;
            *(int *)guess = 5;
            return b;
        }
    }
}

KEEP int by_negative_index(long i) {
    char bytes[16];
    bytes[3] = 1;
    (bytes + 10)[-i] = 5;
    return bytes[3];
}

static int entry __attribute__((section("entries"), used));
extern int __start_entries[];
KEEP int by_section(void) {
    entry = 2;
    __start_entries[0] = 5;
    return entry;
}

int main(void) {
    assert(by_sum() == 5 && by_union() == 5 && as_index() == 5 && by_search() == 5);
    assert(by_negative_index(7) == 5 && by_section() == 5);
}
