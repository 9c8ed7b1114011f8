// The options that report straight-line vectorization, and those that stop it.
// REQUIRES: x86_64
// RUN: lrcc -O2 -fopt-info-vec -c %s -o %t 2>&1 | FileCheck %s
// RUN: lrcc -O2 -fopt-info-vec -fno-tree-loop-vectorize -c %s -o %t 2>&1 | FileCheck %s
// RUN: lrcc -O2 -fopt-info-vec -fno-tree-vectorize -ftree-slp-vectorize -c %s -o %t 2>&1 | FileCheck %s
// RUN: lrcc -O2 -fopt-info-vec-missed -c %s -o %t 2>&1 | not grep .
// RUN: lrcc -O2 -fno-tree-slp-vectorize -S %s -o - | not grep xmm
// RUN: lrcc -O2 -fno-tree-vectorize -S %s -o - | not grep xmm
// RUN: lrcc -O2 -mgeneral-regs-only -S %s -o - | not grep xmm
// RUN: lrcc -O2 -mno-sse -S %s -o - | not grep xmm
// RUN: lrcc -Os -S %s -o - | not grep xmm
// RUN: lrcc -O1 -S %s -o - | not grep xmm
void mix(int *restrict a, const int *b) {
    a[0] ^= b[0];
    a[1] ^= b[1];
    a[2] ^= b[2];
    a[3] ^= b[3]; // CHECK: :[[@LINE]]:{{[0-9]+}}: optimized: statements vectorized: 4 stores at once
}
