/* MMX. lrcc runs these on the low half of an SSE register.
 *
 * No *intrin.h declares its functions. Each has a typedef __lrcc_NAME, after which the compiler
 * declares them from its own table as they are used. `lrcc --help=intrinsics` lists them.
 */
#ifndef _MMINTRIN_H_INCLUDED
#define _MMINTRIN_H_INCLUDED

typedef void __lrcc_mmintrin, __lrcc_intrinsics;

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));
typedef int __m64_u __attribute__((__vector_size__(8), __may_alias__, __aligned__(1)));

typedef float __v2sf __attribute__((__vector_size__(8)));
typedef long long __v1di __attribute__((__vector_size__(8)));
typedef int __v2si __attribute__((__vector_size__(8)));
typedef short __v4hi __attribute__((__vector_size__(8)));
typedef char __v8qi __attribute__((__vector_size__(8)));

#endif
