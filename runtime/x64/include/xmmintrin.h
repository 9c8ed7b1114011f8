/* SSE: four floats at a time. See <mmintrin.h> for where the functions are. */
#ifndef _XMMINTRIN_H_INCLUDED
#define _XMMINTRIN_H_INCLUDED

#include <mm_malloc.h>
#include <mmintrin.h>

typedef void __lrcc_xmmintrin;

typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef float __v4sf __attribute__((__vector_size__(16)));

enum _mm_hint {
    _MM_HINT_NTA = 0,
    _MM_HINT_T2 = 1,
    _MM_HINT_T1 = 2,
    _MM_HINT_T0 = 3,
    _MM_HINT_ET1 = 6,
    _MM_HINT_ET0 = 7
};

#define _MM_SHUFFLE(d, c, b, a) (((d) << 6) | ((c) << 4) | ((b) << 2) | (a))

#define _MM_TRANSPOSE4_PS(a, b, c, d)                                                \
    do {                                                                             \
        __m128 __a = (a), __b = (b), __c = (c), __d = (d);                           \
        __m128 __ab0 = _mm_unpacklo_ps(__a, __b), __cd0 = _mm_unpacklo_ps(__c, __d); \
        __m128 __ab2 = _mm_unpackhi_ps(__a, __b), __cd2 = _mm_unpackhi_ps(__c, __d); \
        (a) = _mm_movelh_ps(__ab0, __cd0);                                           \
        (b) = _mm_movehl_ps(__cd0, __ab0);                                           \
        (c) = _mm_movelh_ps(__ab2, __cd2);                                           \
        (d) = _mm_movehl_ps(__cd2, __ab2);                                           \
    } while (0)

/* The bits of MXCSR. */
#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000

/* Programs count on this, as gcc does it. */
#include <emmintrin.h>

#endif
