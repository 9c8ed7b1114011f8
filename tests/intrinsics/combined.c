// What a comparison of single intrinsics with gcc 12's cannot show.
// RUN: lrcc --verify-each %s -o %t && %t
// RUN: lrcc --verify-each -O2 %s -o %t && %t
#include <assert.h>
#include <immintrin.h>

#define AVX512 __attribute__((target("arch=x86-64-v4"), noipa))

// A mask is cut to its width, whatever instruction made the integer.
AVX512 static void check_narrowing(__m256i ones) {
    assert(_mm512_int2mask(_mm256_movemask_epi8(ones)) == 0xffff);
    assert(_cvtu32_mask8(_mm256_movemask_epi8(ones)) == 0xff);
}

#define REDUCES(name, Lane, identity, step)                                      \
    do {                                                                         \
        Lane all[2] = {identity, identity}, masked[2] = {identity, identity};    \
        typedef Lane Lanes __attribute__((vector_size(32)));                     \
        for (unsigned i = 0; i < 32 / sizeof(Lane); i++) {                       \
            Lane lane = ((Lanes)wide)[i];                                        \
            for (int size = i >= 16 / sizeof(Lane); size < 2; size++) {          \
                all[size] = step(all[size], lane);                               \
                masked[size] = mask >> i & 1 ? step(masked[size], lane) : masked[size]; \
            }                                                                    \
        }                                                                        \
        assert(_mm_reduce_##name(low) == all[0]);                                \
        assert(_mm256_reduce_##name(wide) == all[1]);                            \
        assert(_mm_mask_reduce_##name(mask, low) == masked[0]);                  \
        assert(_mm256_mask_reduce_##name(mask, wide) == masked[1]);              \
    } while (0)

#define ADD(a, b) (a + b)
#define MUL(a, b) (a * b)
#define AND(a, b) (a & b)
#define OR(a, b) (a | b)
#define MIN(a, b) (a < b ? a : b)
#define MAX(a, b) (a > b ? a : b)

#define REDUCTIONS(bits, Lane, most)                \
    REDUCES(add_epi##bits, Lane, 0, ADD);           \
    REDUCES(mul_epi##bits, Lane, 1, MUL);           \
    REDUCES(and_epi##bits, Lane, -1, AND);          \
    REDUCES(or_epi##bits, Lane, 0, OR);             \
    REDUCES(min_epi##bits, Lane, most, MIN);        \
    REDUCES(max_epi##bits, Lane, -most - 1, MAX);   \
    REDUCES(min_epu##bits, unsigned Lane, -1, MIN); \
    REDUCES(max_epu##bits, unsigned Lane, 0, MAX)

AVX512 static void check_reductions(__m256i wide, unsigned mask) {
    __m128i low = _mm256_castsi256_si128(wide);
    REDUCTIONS(8, char, 0x7f);
    REDUCTIONS(16, short, 0x7fff);
}

AVX512 static void check(void) {
    check_narrowing(_mm256_set1_epi8(-1));
    __m256i lanes = {1, 2, 3, 4};
    for (unsigned i = 0; i < 50; i++) {
        lanes = (__m256i)((__v4du)lanes * 0x5851f42d4c957f2d + 1);
        check_reductions(lanes | 0x0101010101010101, i * 0x9e3779b9); // odd, so products last
    }
}

int main(void) {
    if (__builtin_cpu_supports("x86-64-v4"))
        check();
}
