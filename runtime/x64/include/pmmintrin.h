/* SSE3. */
#ifndef _PMMINTRIN_H_INCLUDED
#define _PMMINTRIN_H_INCLUDED

#include <emmintrin.h>

typedef void __lrcc_pmmintrin;

#define _MM_DENORMALS_ZERO_OFF 0x0000
#define _MM_DENORMALS_ZERO_ON 0x0040
#define _MM_DENORMALS_ZERO_MASK 0x0040

/* As in gcc, these are macros too, for #ifdef. */
#define _MM_GET_DENORMALS_ZERO_MODE _MM_GET_DENORMALS_ZERO_MODE
#define _MM_SET_DENORMALS_ZERO_MODE _MM_SET_DENORMALS_ZERO_MODE

#endif
