/* Part of <immintrin.h>: the types and constants of AVX-512. */
#ifndef _AVX512FINTRIN_H_INCLUDED
#define _AVX512FINTRIN_H_INCLUDED

typedef float __m512 __attribute__((__vector_size__(64), __may_alias__));
typedef double __m512d __attribute__((__vector_size__(64), __may_alias__));
typedef long long __m512i __attribute__((__vector_size__(64), __may_alias__));
typedef float __m512_u __attribute__((__vector_size__(64), __may_alias__, __aligned__(1)));
typedef double __m512d_u __attribute__((__vector_size__(64), __may_alias__, __aligned__(1)));
typedef long long __m512i_u __attribute__((__vector_size__(64), __may_alias__, __aligned__(1)));

typedef float __v16sf __attribute__((__vector_size__(64)));
typedef double __v8df __attribute__((__vector_size__(64)));
typedef long long __v8di __attribute__((__vector_size__(64)));
typedef unsigned long long __v8du __attribute__((__vector_size__(64)));
typedef int __v16si __attribute__((__vector_size__(64)));
typedef unsigned int __v16su __attribute__((__vector_size__(64)));
typedef short __v32hi __attribute__((__vector_size__(64)));
typedef unsigned short __v32hu __attribute__((__vector_size__(64)));
typedef char __v64qi __attribute__((__vector_size__(64)));
typedef unsigned char __v64qu __attribute__((__vector_size__(64)));
typedef signed char __v64qs __attribute__((__vector_size__(64)));

typedef unsigned char __mmask8;
typedef unsigned short __mmask16;
typedef unsigned int __mmask32;
typedef unsigned long long __mmask64;

#define _MM_CMPINT_EQ 0
#define _MM_CMPINT_LT 1
#define _MM_CMPINT_LE 2
#define _MM_CMPINT_UNUSED 3
#define _MM_CMPINT_NE 4
#define _MM_CMPINT_NLT 5
#define _MM_CMPINT_GE 5
#define _MM_CMPINT_NLE 6
#define _MM_CMPINT_GT 6

/* From _MM_PERM_AAAA to _MM_PERM_DDDD: 0 to 255, in base 4. */
#define __LRCC_4(x) x##A, x##B, x##C, x##D
#define __LRCC_16(x) __LRCC_4(x##A), __LRCC_4(x##B), __LRCC_4(x##C), __LRCC_4(x##D)
#define __LRCC_64(x) __LRCC_16(x##A), __LRCC_16(x##B), __LRCC_16(x##C), __LRCC_16(x##D)
typedef enum {
    __LRCC_64(_MM_PERM_A),
    __LRCC_64(_MM_PERM_B),
    __LRCC_64(_MM_PERM_C),
    __LRCC_64(_MM_PERM_D)
} _MM_PERM_ENUM;

typedef enum {
    _MM_MANT_NORM_1_2,
    _MM_MANT_NORM_p5_2,
    _MM_MANT_NORM_p5_1,
    _MM_MANT_NORM_p75_1p5
} _MM_MANTISSA_NORM_ENUM;

typedef enum { _MM_MANT_SIGN_src, _MM_MANT_SIGN_zero, _MM_MANT_SIGN_nan } _MM_MANTISSA_SIGN_ENUM;

/* As in gcc, these are macros too, for #ifdef. */
#define _mm512_setr_epi32 _mm512_setr_epi32
#define _mm512_setr_epi64 _mm512_setr_epi64
#define _mm512_setr_ps _mm512_setr_ps
#define _mm512_setr_pd _mm512_setr_pd
#define _mm512_setr4_epi32 _mm512_setr4_epi32
#define _mm512_setr4_epi64 _mm512_setr4_epi64
#define _mm512_setr4_ps _mm512_setr4_ps
#define _mm512_setr4_pd _mm512_setr4_pd
#define _mm512_undefined _mm512_undefined
#define _kand_mask16 _kand_mask16
#define _kandn_mask16 _kandn_mask16
#define _knot_mask16 _knot_mask16
#define _kor_mask16 _kor_mask16
#define _kxnor_mask16 _kxnor_mask16
#define _kxor_mask16 _kxor_mask16

#endif
