/* Lets ordinary arithmetic use the instructions that only newer processors have. */
#ifndef LRCC_X64_SCALAR_H
#define LRCC_X64_SCALAR_H

#include "x64/private.h"

/* Rewrites, as intrinsics, the operations that the function's features do better. */
void scalar_use_features(X64 *x64);

/* Such a load no longer has the value that a debugger's notes know it by. */
bool scalar_is_swapping_load(const IrInst *inst);

#endif
