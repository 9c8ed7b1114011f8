/* AES, and multiplication without carries. */
#ifndef _WMMINTRIN_H_INCLUDED
#define _WMMINTRIN_H_INCLUDED

#include <emmintrin.h>

typedef void __lrcc_wmmintrin;

#endif
