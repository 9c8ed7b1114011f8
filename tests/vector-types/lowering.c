// A vector that fits a register is one value. A wider one is worked on in pieces, and passed in memory.
// RUN: x86_64-linux-gnu-lrcc --emit=ir --verify-each %s 2> %t | FileCheck --check-prefixes=CHECK,NARROW %s
// RUN: FileCheck --check-prefix=WARNING %s < %t
// RUN: x86_64-linux-gnu-lrcc --emit=ir --verify-each -mavx -Werror %s | FileCheck --check-prefixes=CHECK,WIDE %s
typedef int Ints __attribute__((vector_size(16))), Eight __attribute__((vector_size(32)));

// CHECK-LABEL: function @lanes(v128 t1) -> v128
// CHECK-NOT: slot
// CHECK: vextract.i32 v, 2
// CHECK: vinsert.i32 v, {{t[0-9]+}}, 0
Ints lanes(Ints v) {
    v[0] = v[2];
    return v;
}

// NARROW: function @sum({size 32 align 32} &a, {size 32 align 32} &b)
// NARROW-COUNT-2: vadd.i32
// WIDE: function @sum(v256 t1, v256 t2) -> v256
// WIDE: vadd.i32 a, b
// WARNING: :[[@LINE+1]]:7: warning: a vector of 32 bytes is returned in memory here{{.*}} [-Wpsabi]
Eight sum(Eight a, Eight b) { return a + b; }
