// Integer code uses the function's instruction sets, and gives the same values as without them.
// RUN: lrcc -O2 --verify-each -S %s -o - | FileCheck %s
// RUN: for level in -O0 -O1 '-O2 -g'; do lrcc $level --verify-each --run %s || exit 1; done
// RUN: lrcc -O2 -S %s -DNEWER= -o - | not grep -E '^.(popcnt|lzcnt|andn|bls|bzhi|s[ha][lr]x|rorx|movbe)'
#ifndef NEWER
#define NEWER __attribute__((target("arch=x86-64-v3")))
#endif
typedef unsigned long u64;
typedef unsigned u32;

// clang-format off
#define CASES(X)                                                                                   \
    X(ones, __builtin_popcountl(x) + __builtin_popcount(y))                                        \
    X(zeros, __builtin_clzl(x | 1) + __builtin_clz(y | 1))                                         \
    X(and_not, x & ~y) X(reset, x & (x - 1)) X(isolate, -(u32)x & (u32)x) X(up_to, (x - 1) ^ x)    \
    X(left, x << (y & 63)) X(right, (u32)x >> (y & 31)) X(signed_right, (long)x >> (y & 15))       \
    X(rotate, (x << 13 | x >> 51) + x) X(low, x & ((1UL << (y & 63)) - 1))                         \
    X(low_narrow, x & ~(-1U << (y & 31))) X(low_cut, x & (u32)((1UL << (y & 63)) - 1))             \
    X(other, (x - 1) & y) X(bit, x >> (y & 63) & 1 ? x * y : 7)                                    \
    X(loaded, __builtin_bswap64(p[1])) X(stored, (p[2] = __builtin_bswap64(x), *(volatile u64 *)&p[2]))  \
    X(half, __builtin_bswap32(p[0])) X(before_store, (y = p[2], p[2] = x, __builtin_bswap64(y) + (p[2] = 0)))

#define DEFINE(name, value)                                                                        \
    __attribute__((noipa)) NEWER u64 name(u64 x, u64 y, u64 *p) { return value; }
CASES(DEFINE)
// CHECK-LABEL: {{^}}ones:
// CHECK-COUNT-2: popcnt
// CHECK-LABEL: {{^}}zeros:
// CHECK-COUNT-2: lzcnt
// CHECK-LABEL: {{^}}and_not:
// CHECK: andn
// CHECK-LABEL: {{^}}reset:
// CHECK: blsr
// CHECK-LABEL: {{^}}isolate:
// CHECK: blsi
// CHECK-LABEL: {{^}}up_to:
// CHECK: blsmsk
// CHECK-LABEL: {{^}}left:
// CHECK-NOT: and
// CHECK: shlx
// CHECK-LABEL: {{^}}right:
// CHECK: shrx
// CHECK-LABEL: {{^}}signed_right:
// CHECK: sarx
// CHECK-LABEL: {{^}}rotate:
// CHECK: rorx{{.*}}$51
// CHECK-LABEL: {{^}}low:
// CHECK: bzhi
// CHECK-LABEL: {{^}}low_narrow:
// CHECK: bzhi
// CHECK-LABEL: {{^}}bit:
// CHECK: bt
// CHECK-LABEL: {{^}}loaded:
// CHECK: movbe{{.*}}8(%rdx)
// CHECK-LABEL: {{^}}stored:
// CHECK: movbe{{.*}}16(%rdx)

// An inline function has no sets of its own here, and takes its caller's.
static inline __attribute__((always_inline)) u64 shifted(u64 x, int n) { return x >> n; }
NEWER u64 inlined(u64 x, int n) { return shifted(x, n); }
// CHECK-LABEL: {{^}}inlined:
// CHECK: shrx

int main(void) {
    if (!__builtin_cpu_supports("x86-64-v3"))
        return 0;
    u64 seed = 1;
    for (int i = 0; i < 1000; i++) {
        u64 x = i < 2 ? -i : (seed = seed * 6364136223846793005 + 1) << i % 64;
        u64 p[3] = {seed, ~seed, 0};
#define COMPARE(name, value) { u64 y = seed >> 29, got = name(x, y, p); p[2] = 0; if (got != (u64)(value)) return 1; p[2] = 0; }
        CASES(COMPARE)
    }
    return 0;
}
