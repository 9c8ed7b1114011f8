// Division by a constant multiplies. Every small dividend gets the scalar answer, and so do many large.
// RUN: lrcc --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "../execute/Inputs/expect.h"

#define BY(type, divisor) \
    for (long start = -32768; start < 32768; start += sizeof(v) / sizeof(type)) { \
        for (unsigned i = 0; i < sizeof(v) / sizeof(type); i++) \
            v[i] = (unsigned long)(start + i) * (sizeof(type) > 2 ? 65537 : 1) + (start & 64) / 64; \
        __typeof__(v) quotient = v / (type)divisor, remainder = v % (type)divisor; \
        for (unsigned i = 0; i < sizeof(v) / sizeof(type); i++) \
            EXPECT(quotient[i] == v[i] / OPAQUE(type, divisor) && \
                   remainder[i] == v[i] % OPAQUE(type, divisor)); \
    }

#define ALL(type, large, largest) { \
    type v __attribute__((vector_size(16))); \
    BY(type, 2) BY(type, 3) BY(type, 7) BY(type, 64) BY(type, 100) BY(type, large) BY(type, largest) }

int main(void) {
    ALL(signed char, 65, 127)
    ALL(unsigned char, 128, 255)
    ALL(short, 255, 32767)
    ALL(unsigned short, 32769, 65535)
    ALL(int, 1000000007, 2147483647)
    ALL(unsigned, 2147483648, 4294967295)
}
