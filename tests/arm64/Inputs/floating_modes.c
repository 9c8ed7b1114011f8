// Under -ffast-math subnormal numbers are flushed, and under -frounding-math FLT_ROUNDS is read.
#include <assert.h>
#include <fenv.h>
#include <float.h>

int main(void) {
    volatile union { float value; unsigned bits; } small = {FLT_MIN};
    small.value /= 4;
    assert(small.bits == 0);
    const int modes[] = {FE_TOWARDZERO, FE_TONEAREST, FE_UPWARD, FE_DOWNWARD};
    for (int i = 0; i < 4; i++)
        assert(fesetround(modes[i]) == 0 && FLT_ROUNDS == i);
}
