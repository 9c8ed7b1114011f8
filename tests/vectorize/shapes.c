// Each shape of loop in docs/vectorizer.md is vectorized, and computes what it does at -O0.
// REQUIRES: x86_64
// RUN: lrcc -O2 --verify-each -fopt-info-vec %s -o %t 2>&1 | FileCheck %s
// RUN: lrcc -O2 --verify-each -fopt-info-vec -mavx2 %s -o %t.avx2 2>&1 | FileCheck %s
// RUN: lrcc -O0 %s -o %t.plain && %t.plain > %t.expected
// RUN: %t | diff %t.expected -
// RUN: ! grep -qw avx2 /proc/cpuinfo || %t.avx2 | diff %t.expected -
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define KEPT __attribute__((noinline))

// ---- Ways to count ----

KEPT void counted(int *out, const int *in, int n) {
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} at once, after a test that its pointers
        out[i] = in[i] ^ i;
}

KEPT void restricted(int *restrict out, const int *restrict in, int n) {
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} at once{{$}}
        out[i] = in[i] ^ 5;
}

KEPT void by_pointers(uint8_t *out, const uint8_t *in, const uint8_t *end) {
    while (in != end) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        *out++ = *in++ + 3;
}

KEPT void downward(int *out, const int *in, size_t n) {
    while (n--) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        out[n] = in[n] >> 3;
}

KEPT void unsigned_index(int *out, const int *in, unsigned from, unsigned n) {
    for (unsigned i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        out[i] = ~in[from + i];
}

KEPT void strided(int *out, int stride, int n) {
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        out[i * stride] &= 0xfff;
}

KEPT void nest(unsigned *c, const unsigned *a, const unsigned *b, int n) {
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
                c[i * n + j] += a[i * n + k] ^ b[k * n + j];
}

KEPT void four_ahead(unsigned *a, int n) {
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized: 4 iterations at once{{$}}
        a[i + 4] = a[i] + 1;
}

// ---- Reductions ----

KEPT long sum(const int *in, int n) {
    long total = 0;
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        total += in[i];
    return total;
}

KEPT int count(const char *text, int n) {
    int total = 0;
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        if (text[i] >= 'a' && text[i] <= 'z')
            total++;
    return total;
}

KEPT int spread(const int16_t *in, int n) {
    int least = 40000, most = -40000;
    for (int i = 0; i < n; i++) { // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        least = in[i] < least ? in[i] : least;
        if (in[i] > most)
            most = in[i];
    }
    return most - least;
}

KEPT unsigned dot_product(const int16_t *a, const int16_t *b, int n) {
    unsigned total = 0;
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        total += a[i] * b[i];
    return total;
}

KEPT int distance(const uint8_t *a, const uint8_t *b, int n) {
    int total = 0;
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        total += abs(a[i] - b[i]);
    return total;
}

KEPT int any(const uint8_t *in, int n) {
    int found = 0;
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        if (in[i] < 4)
            found = 1;
    return found;
}

// ---- Conditions, and lanes of other sizes ----

KEPT void both_paths(int *out, const int *in, int n) {
    for (int i = 0; i < n; i++) { // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        if (in[i] < 0)
            out[i] = ~in[i] >> 1;
        else
            out[i] = in[i] & 77;
    }
}

KEPT void saturate(int16_t *out, const int16_t *in, int n) {
    for (int i = 0; i < n; i++) { // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        int mixed = out[i] + in[i];
        out[i] = mixed > INT16_MAX ? INT16_MAX : mixed < INT16_MIN ? INT16_MIN : mixed;
    }
}

KEPT void average(uint8_t *out, const uint8_t *in, int n) {
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized: {{16|32}} iterations
        out[i] = (out[i] + in[i] + 1) >> 1;
}

KEPT void widen(float *out, const int16_t *in, int n) {
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        out[i] = in[i] * 0.25f;
}

KEPT void narrow(uint8_t *out, const int *in, int n) {
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        out[i] = in[i] >> 8;
}

// ---- Interleaved members ----

KEPT void gray(uint8_t *out, const uint8_t *rgb, int n) {
    for (int i = 0; i < n; i++) // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        out[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

KEPT void stereo(int16_t *out, const int16_t *in, int n) {
    for (int i = 0; i < n; i++) { // CHECK: :[[@LINE]]:{{.*}} loop vectorized
        out[2 * i] = in[i];
        out[2 * i + 1] = in[i] >> 1;
    }
}

enum { SIZE = 4096 };

static uint64_t state;
static uint8_t *memory;

// Prints a result and a hash of the memory, which then gets new contents.
__attribute__((optimize("O0"))) static void show(const char *call, long result) {
    uint64_t hash = 0;
    for (int i = 0; i < SIZE; i++) {
        hash = hash * 31 + memory[i];
        state = state * 6364136223846793005U + 1;
        memory[i] = state >> 56;
    }
    printf("%s: %ld %lx\n", call, result, hash);
}

#define RESULT(call) show(#call, call)
#define EFFECT(call) show(#call, (call, 0))

__attribute__((optimize("O0"))) int main(void) {
    void *a = memory = calloc(SIZE, 1), *apart = memory + SIZE / 2;
    for (int n = 0; n < 100; n += 1 + n / 4) {
        for (int gap = -8; gap <= 40; gap += 4) {
            void *out = memory + 1024, *in = gap < 40 ? out - gap : apart;
            EFFECT(counted(out, in, n));
            EFFECT(by_pointers(out, in, in + n));
            EFFECT(downward(out, in, n));
            EFFECT(unsigned_index(out, in, 1, n));
            EFFECT(nest(out, a, in, n % 16));
            EFFECT(both_paths(out, in, n));
            EFFECT(saturate(out, in, n));
            EFFECT(average(out, in, n));
            EFFECT(narrow(out, in, n));
            EFFECT(gray(out, in, n));
            EFFECT(stereo(out, in, n));
        }
        EFFECT(restricted(a, apart, n));
        EFFECT(strided(a, 1 + n % 2, n));
        EFFECT(four_ahead(a, n));
        EFFECT(widen(a, apart, n));
        RESULT(sum(a, n));
        RESULT(count(a, n));
        RESULT(spread(a, n));
        RESULT(dot_product(a, apart, n));
        RESULT(distance(a, apart, n));
        RESULT(any(a, n));
    }
}
