// With AVX-512, a crowded function keeps its vectors in all 32 registers: but not across a call, nor
// for an instruction that has no EVEX encoding. Without it, spill slots are operands.
// RUN: lrcc -O2 --verify-each -g %s -o %t && %t
// RUN: lrcc -O2 -S %s -o - | FileCheck %s
#include <assert.h>
#include <string.h>

typedef unsigned Vector __attribute__((vector_size(32)));
enum { COUNT = 22 };

// clang-format off
#define EACH(X) \
    X(0, 1) X(1, 2) X(2, 3) X(3, 4) X(4, 5) X(5, 6) X(6, 7) X(7, 8) X(8, 9) X(9, 10) X(10, 11) \
    X(11, 12) X(12, 13) X(13, 14) X(14, 15) X(15, 16) X(16, 17) X(17, 18) X(18, 19) X(19, 20)  \
    X(20, 21) X(21, 0)
// clang-format on
#define LOAD(i, next) Vector v##i = state[i];
#define STEP(i, next) v##i = (v##i >> 3 ^ v##next) + v##i;
#define STORE(i, next) state[i] = v##i;
#define DEFINE(name, features, between)                                  \
    __attribute__((target(features), noinline)) void name(Vector *state) { \
        EACH(LOAD)                                                       \
        for (int round = 0; round < 9; round++) {                        \
            EACH(STEP)                                                   \
            v3 += (Vector)(v4 == v5) + ~v6;                              \
            between;                                                     \
        }                                                                \
        EACH(STORE)                                                      \
    }

DEFINE(plain, "sse2", )

// CHECK-LABEL: with_16:
// CHECK:       vp{{xor|addd}} {{[0-9]*}}(%rsp)
DEFINE(with_16, "avx2", )

// CHECK-LABEL: with_32:
// CHECK-NOT:   (%rsp)
// CHECK:       vpxord {{.*}}%ymm31
// CHECK-NOT:   (%rsp)
// CHECK:       ret
DEFINE(with_32, "avx512vl", )

__attribute__((target("avx512vl"), noinline)) void use_all(void) {
    static Vector other[COUNT] = {{1}};
    with_32(other);
}

DEFINE(with_call, "avx512vl", use_all())

static void check(void (*function)(Vector *)) {
    Vector expected[COUNT], state[COUNT];
    for (int i = 0; i < 8 * COUNT; i++)
        expected[i / 8][i % 8] = state[i / 8][i % 8] = i * 2654435761U;
    plain(expected);
    function(state);
    assert(memcmp(expected, state, sizeof state) == 0);
}

int main(void) {
    if (__builtin_cpu_supports("avx2"))
        check(with_16);
    if (__builtin_cpu_supports("avx512vl")) {
        check(with_32);
        check(with_call);
    }
}
