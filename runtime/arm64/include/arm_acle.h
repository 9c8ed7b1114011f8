/* Rotations, reversals, counts of bits and CRC-32, as Arm's C Language Extensions define them.
 * arm_neon.h says where the functions come from.
 */
#ifndef _GCC_ARM_ACLE_H
#define _GCC_ARM_ACLE_H

#include <stdint.h>

typedef void __lrcc_arm_acle, __lrcc_intrinsics;

#endif
