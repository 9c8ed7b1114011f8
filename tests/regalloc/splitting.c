// REQUIRES: x86_64
// RUN: lrcc -O2 -fno-tree-vectorize --verify-each -S %s -o - | grep -v cfi | FileCheck %s
void report(long);
long slow(long);

// A cold call costs the loop nothing: its path through has no access to the stack.
// CHECK-LABEL: cold_call:
// CHECK:         mulsd
// CHECK-NOT:     (%rsp)
// CHECK:         ret
// CHECK:         movsd {{%xmm[0-9]+, [0-9]*}}(%rsp)
// CHECK:         call report
double cold_call(const double *p, long n, double scale) {
    double sum = 0;
    for (long i = 0; i < n; i++) {
        sum += p[i] * scale;
        if (__builtin_expect(sum < 0, 0))
            report(i);
    }
    return sum;
}

// The path that calls nothing saves nothing.
// CHECK-LABEL: fast_path:
// CHECK-NOT:     {{push|rsp}}
// CHECK:         ret
// CHECK:         call slow
long fast_path(long *cache, long key) {
    if (__builtin_expect(cache[key] != 0, 1))
        return cache[key];
    return cache[key] = slow(key);
}

// The counter and the sum each stay in one register.
// CHECK-LABEL: coalesced:
// CHECK:         .balign 64,,
// CHECK-NEXT:  [[TOP:.*]]:
// CHECK-NEXT:    addl (%rdi,[[I:%r..]],4), %eax
// CHECK-NEXT:    addq $1, [[I]]
// CHECK-NEXT:    cmpq %rsi, [[I]]
// CHECK-NEXT:    jl [[TOP]]
int coalesced(const int *p, long n) {
    int sum = 0;
    for (long i = 0; i < n; i++)
        sum += p[i];
    return sum;
}
