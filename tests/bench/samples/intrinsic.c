/* One intrinsic, from the header that declares them all. */
#include <immintrin.h>

__m128i mix(__m128i left, __m128i right) {
    return _mm_adds_epi16(left, right);
}
