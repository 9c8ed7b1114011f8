// Division by a constant agrees with the machine's own, at the edges and on random values.
// RUN: lrcc -O0 %s -o %t && %t
// RUN: lrcc -O2 %s -o %t && %t
#include <stdint.h>
#include <stdio.h>

static uint64_t state = 1;
static uint64_t next(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint64_t)((int64_t)(state ^ state >> 31) >> (state >> 58));
}

#define TRY(Type, constant)                                                          \
    for (int i = 0; i < 3000; i++) {                                                 \
        volatile Type divisor = (Type)(constant);                                    \
        uint64_t edges[] = {0, INT32_MAX, INT64_MAX, next() * (uint64_t)(constant)}; \
        Type x = (Type)(i < 1000 ? edges[i % 4] + i % 5 - 2 : next());               \
        if (x / (Type)(constant) != x / divisor || x % (Type)(constant) != x % divisor) \
            return printf("%s by %s\n", #Type, #constant);                           \
    }
#define ALL(constant) \
    TRY(int32_t, constant) TRY(uint32_t, constant) TRY(int64_t, constant) TRY(uint64_t, constant)

int main(void) {
    ALL(2) ALL(3) ALL(7) ALL(10) ALL(14) ALL(64) ALL(641) ALL(1000000007) ALL(INT32_MAX)
    ALL(-2) ALL(-7) ALL(-1024) ALL(INT32_MIN) ALL(0x80000001) ALL(0x123456789abcdef)
    TRY(int64_t, INT64_MIN) TRY(uint64_t, INT64_MIN) TRY(int64_t, INT64_MAX) TRY(uint64_t, -1)
}
