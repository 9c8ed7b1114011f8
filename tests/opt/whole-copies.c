// A copy carries every byte, whichever member of a union the function itself reads.
// RUN: for level in 0 1 2; do lrcc -O$level --verify-each %s -o %t && %t || exit; done
#include <string.h>

#define COPIER(name, Number)                                                       \
    typedef union { Number number; unsigned char bytes[32]; } name##_union;        \
    __attribute__((noinline)) int name(int negates) {                              \
        name##_union from, to, *volatile source = &from, *volatile target = &to;   \
        for (int i = 0; i < 32; i++)                                               \
            from.bytes[i] = 255 - i / 12;                                          \
        name##_union held = *source;                                               \
        if (negates)                                                               \
            held.number = -held.number;                                            \
        *target = held;                                                            \
        return memcmp(&from, &to, sizeof to);                                      \
    }

COPIER(extended, long double)
COPIER(complex_extended, _Complex long double)
COPIER(quad, __float128)
COPIER(single, float)
COPIER(truth, _Bool)

int main(void) { return extended(0) || complex_extended(0) || quad(0) || single(0) || truth(0); }
