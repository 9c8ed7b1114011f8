/* Part of <immintrin.h>: AVX2. */
#ifndef _AVX2INTRIN_H_INCLUDED
#define _AVX2INTRIN_H_INCLUDED

/* As in gcc, these are macros too, for #ifdef. */
#define _mm_broadcastsd_pd _mm_broadcastsd_pd
#define _mm_broadcastsi128_si256 _mm_broadcastsi128_si256

#endif
