/* Advanced SIMD (NEON), as Arm's C Language Extensions define it.
 *
 * There are only types here. After the typedef __lrcc_arm_neon, the compiler declares the functions
 * from its own table as they are used. `lrcc --target=aarch64-linux-gnu --help=intrinsics` lists
 * them.
 */
#ifndef _AARCH64_NEON_H_
#define _AARCH64_NEON_H_

#include <stdint.h>

typedef __fp16 float16_t;
typedef float float32_t;
typedef double float64_t;
typedef uint8_t poly8_t;
typedef uint16_t poly16_t;
typedef uint64_t poly64_t;
typedef __uint128_t poly128_t;

/* clang-format off */
#define __LRCC_TUPLE(name, count) \
    typedef struct name##x##count##_t { name##_t val[count]; } name##x##count##_t;
#define __LRCC_VECTOR(lane, name, size) \
    typedef lane name##_t __attribute__((__vector_size__(size))); \
    __LRCC_TUPLE(name, 2) __LRCC_TUPLE(name, 3) __LRCC_TUPLE(name, 4)
#define __LRCC_VECTORS(lane, in_64, in_128) \
    __LRCC_VECTOR(lane##_t, lane##x##in_64, 8) __LRCC_VECTOR(lane##_t, lane##x##in_128, 16)
/* clang-format on */

__LRCC_VECTORS(int8, 8, 16)
__LRCC_VECTORS(int16, 4, 8)
__LRCC_VECTORS(int32, 2, 4)
__LRCC_VECTORS(int64, 1, 2)
__LRCC_VECTORS(uint8, 8, 16)
__LRCC_VECTORS(uint16, 4, 8)
__LRCC_VECTORS(uint32, 2, 4)
__LRCC_VECTORS(uint64, 1, 2)
__LRCC_VECTORS(poly8, 8, 16)
__LRCC_VECTORS(poly16, 4, 8)
__LRCC_VECTORS(poly64, 1, 2)
__LRCC_VECTORS(float16, 4, 8)
__LRCC_VECTORS(float32, 2, 4)
__LRCC_VECTORS(float64, 1, 2)

#undef __LRCC_TUPLE
#undef __LRCC_VECTOR
#undef __LRCC_VECTORS

typedef void __lrcc_arm_neon, __lrcc_intrinsics;

#endif
