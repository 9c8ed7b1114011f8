// Vectors pass through the optimizer as scalars do.
// REQUIRES: x86_64
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -O2 -mavx2 --verify-each --emit=opt %s | FileCheck %s
#include <emmintrin.h>
#include <string.h>

typedef int Four __attribute__((vector_size(16)));
typedef int Eight __attribute__((vector_size(32)));

// CHECK-LABEL: function @folded(
// CHECK-NEXT: L1:
// CHECK-NEXT: return v128(0x18, 0x12, 0xc, 0x6)
Four folded(void) {
    Four a = {1, 2, 3, 4};
    return __builtin_shuffle(a * 3 << 1, (Four){3, 2, 1, 0});
}

// CHECK-LABEL: function @numbered(
// CHECK: pavgb
// CHECK-NOT: pavgb
// CHECK: return
__m128i numbered(__m128i a, __m128i b) { return _mm_add_epi8(_mm_avg_epu8(a, b), _mm_avg_epu8(a, b)); }

// CHECK-LABEL: function @hoisted(
// CHECK: pavgb
// CHECK: phi
void hoisted(__m128i *out, int count, __m128i a, __m128i b) {
    for (int i = 0; i < count; i++)
        out[i] = _mm_add_epi8(out[i], _mm_avg_epu8(a, b));
}

// A division may raise a flag, so it stays behind its condition.
// CHECK-LABEL: function @guarded(
// CHECK: phi
// CHECK: vdiv.f32
void guarded(__m128 *out, const int *wanted, int count, __m128 a, __m128 b) {
    for (int i = 0; i < count; i++)
        if (wanted[i])
            out[i] = a / b;
}

// CHECK-LABEL: function @unpacked(
// CHECK-NEXT: L1:
// CHECK-NEXT: return t3
int unpacked(int a, int b, int c, int d) { return ((Four){a, b, c, d})[2]; }

// CHECK-LABEL: function @punned(
// CHECK-NOT: slot
// CHECK: return
int punned(Four a) {
    union {
        Eight whole;
        Four halves[2];
        signed char bytes[32];
        float floats[8];
    } parts = {.halves = {a, a + 1}};
    parts.bytes[17] = -1;
    parts.floats[7] = 1;
    parts.whole += 1;
    return parts.bytes[17] + parts.halves[1][1] + (parts.halves[1][3] >> 23);
}

// Lanes that straddle two others leave the vector in memory.
int straddling(Four a) {
    int middle;
    memcpy(&middle, (char *)&a + 2, sizeof middle);
    return middle;
}

// Even if 4 * i wraps, the elements differ, so the first is not loaded again.
// CHECK-LABEL: function @neighbours(
// CHECK-NOT: load
// CHECK: return
Four neighbours(Four *array, unsigned i, Four a, Four b) {
    array[4 * i] = a;
    array[4 * i + 1] = b;
    return array[4 * i];
}

// CHECK-LABEL: function @overlapping(
// CHECK: load
int overlapping(char *bytes, unsigned i, int a, int b) {
    memcpy(&bytes[i + 1], &a, sizeof a);
    memcpy(&bytes[i + 4], &b, sizeof b);
    memcpy(&a, &bytes[i + 1], sizeof a);
    return a;
}

// CHECK-LABEL: function @main(
int main(void) {
    volatile Four input = {0x10000, 2, 3, 4};
    volatile unsigned one = 1;
    Four array[8];
    char bytes[16];
    return folded()[0] != 24 || punned(input) != -1 + 4 + 127 || straddling(input) != 0x20001 ||
           neighbours(array, one, input, input + 1)[1] != 2 || overlapping(bytes, one, 0, 1) != 1 << 24;
}
