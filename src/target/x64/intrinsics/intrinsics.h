/* x86's intrinsics, under the names and headers that Intel and gcc give them. */
#ifndef LRCC_TARGET_X64_INTRINSICS_H
#define LRCC_TARGET_X64_INTRINSICS_H

#include "target/x64/x64.h"

extern const IntrinsicRules target_x64_intrinsics;

#endif
