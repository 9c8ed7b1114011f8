/* The popcnt instruction. */
#ifndef _POPCNTINTRIN_H_INCLUDED
#define _POPCNTINTRIN_H_INCLUDED

typedef void __lrcc_popcntintrin, __lrcc_intrinsics;

#endif
