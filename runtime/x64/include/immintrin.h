/* All of Intel's intrinsics, up to AVX-512. See <mmintrin.h> for where the functions are. */
#ifndef _IMMINTRIN_H_INCLUDED
#define _IMMINTRIN_H_INCLUDED

#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <avxintrin.h>
#include <smmintrin.h>
#include <wmmintrin.h>
#include <x86gprintrin.h>

typedef void __lrcc_immintrin;

#endif
