/* Part of <immintrin.h>: AVX2. */
#ifndef _AVX2INTRIN_H_INCLUDED
#define _AVX2INTRIN_H_INCLUDED

/* As in gcc, these are macros too, for #ifdef. */
#define _mm_broadcastsd_pd _mm_broadcastsd_pd
#define _mm_broadcastsi128_si256 _mm_broadcastsi128_si256

/* AVX-VNNI answers to the names of AVX-512 VNNI too. */
#if defined __AVXVNNI__ && !(defined __AVX512VNNI__ && defined __AVX512VL__)
#define _mm_dpbusd_epi32 _mm_dpbusd_avx_epi32
#define _mm_dpbusds_epi32 _mm_dpbusds_avx_epi32
#define _mm_dpwssd_epi32 _mm_dpwssd_avx_epi32
#define _mm_dpwssds_epi32 _mm_dpwssds_avx_epi32
#define _mm256_dpbusd_epi32 _mm256_dpbusd_avx_epi32
#define _mm256_dpbusds_epi32 _mm256_dpbusds_avx_epi32
#define _mm256_dpwssd_epi32 _mm256_dpwssd_avx_epi32
#define _mm256_dpwssds_epi32 _mm256_dpwssds_avx_epi32
#endif

#endif
