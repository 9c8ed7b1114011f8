// Intrinsics that the selector merges give what their parts would: masks that stay in their
// registers, broadcasts within an instruction, and carries that stay in the flag.
// RUN: lrcc --verify-each %s -o %t && %t
// RUN: lrcc --verify-each -O2 -g -fPIC %s -o %t && %t
#include <assert.h>
#include <immintrin.h>

#define WITH(features) __attribute__((target(features), noipa))

static const int numbers[16] = {5, -3, 8, 0, 12, -9, 7, 7, 1, 20, -1, 6, 3, 9, 0, 4};
static int results[16];

WITH("sse2") static void interrupt(void) {}

// A bit for each lane that the mask lets through.
#define CHOSEN(mask)                                                              \
    (_mm512_storeu_si512(results, _mm512_maskz_mov_epi32(mask, _mm512_set1_epi32(1))), \
     bits_of_results())

static unsigned bits_of_results(void) {
    unsigned bits = 0;
    for (int i = 0; i < 16; i++)
        bits |= results[i] << i;
    return bits;
}

#define ABOVE(n) _mm512_cmpgt_epi32_mask(all, _mm512_set1_epi32(n))
#define CHECK_MASKS(name, features)                            \
    WITH(features) static void name(const int *from) {         \
        __m512i all = _mm512_loadu_si512(from);                \
        assert(CHOSEN(ABOVE(0) & ~ABOVE(6)) == 0x9901);        \
        assert(CHOSEN(_mm512_knot(ABOVE(0))) == 0x442a);       \
        assert(CHOSEN((__mmask8)~ABOVE(1)) == 0x2a);           \
        assert(CHOSEN((__mmask8)ABOVE(2)) == 0xd5);            \
        assert(CHOSEN((signed char)ABOVE(3)) == 0xffd5);       \
        assert(CHOSEN(ABOVE(4) ^ ABOVE(8)) == 0x08c5);         \
        assert(CHOSEN(0x8421) == 0x8421);                      \
        __mmask16 kept = ABOVE(7), earlier = 0;                \
        for (int i = 8; i < 13; i++) {                         \
            interrupt();                                       \
            assert(CHOSEN(kept) == 0x2214);                    \
            assert(CHOSEN(earlier) == (i == 8 ? 0 : i == 9 ? 0x2210 : 0x210)); \
            earlier = ABOVE(i);                                \
        }                                                      \
    }
CHECK_MASKS(narrow_masks, "avx512f")
CHECK_MASKS(wide_masks, "avx512bw,avx512dq")

WITH("avx512vl") static void broadcasts(const int *from) {
    __m512i all = _mm512_loadu_si512(from);
    _mm512_storeu_si512(results, _mm512_sub_epi32(all, _mm512_set1_epi32(from[2])));
    assert(results[0] == -3 && results[15] == -4);
    _mm512_storeu_si512(results, _mm512_sub_epi32(_mm512_set1_epi32(from[1]), all));
    assert(results[0] == -8 && results[15] == -7);
    _mm512_storeu_si512(results, _mm512_add_epi64(all, _mm512_set1_epi32(from[4])));
    assert(results[14] == 12 && results[15] == 16);
}

typedef unsigned long long Word;

WITH("sse2") static int add(Word *sum, const Word *a, const Word *b, unsigned char carry) {
    carry = _addcarry_u64(carry, a[0], b[0], &sum[0]);
    carry = _addcarry_u64(carry, a[1], 0, &sum[1]);
    return _addcarry_u64(carry, a[2], b[2] * 3, &sum[2]);
}

WITH("sse2") static int subtract(Word *difference, const Word *a, Word b) {
    unsigned char borrow = _subborrow_u64(0, a[0], b, &difference[0]);
    return borrow + _subborrow_u64(borrow, a[1], b, &difference[1]);
}

int main(void) {
    Word out[3];
    assert(add(out, (Word[]){-1, -1, -4}, (Word[]){0, 0, 1}, 128) && !out[0] && !out[1] && !out[2]);
    assert(!add(out, (Word[]){-1, -1, -4}, (Word[]){0, 0, 1}, 0) && out[2] == -1ULL);
    assert(subtract(out, (Word[]){1, 2}, 2) == 2 && out[0] == -1ULL && out[1] == -1ULL);
    if (__builtin_cpu_supports("avx512f"))
        narrow_masks(numbers);
    if (__builtin_cpu_supports("x86-64-v4")) {
        wide_masks(numbers);
        broadcasts(numbers);
    }
}
