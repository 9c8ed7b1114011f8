// An atomic operation keeps its ordering in the IR. What that takes is for the back end to say.
// RUN: x86_64-linux-gnu-lrcc --emit=ir -fno-strict-aliasing %s | FileCheck %s
// RUN: x86_64-linux-gnu-lrcc --emit=ir %s -o %t.ir && x86_64-linux-gnu-lrcc -O2 --verify-each -S %t.ir -o - | FileCheck --check-prefix=CODE %s
void all(int *p, _Atomic long *q) {
    __atomic_load_n(p, __ATOMIC_CONSUME);       // CHECK: load.i32 [p] !volatile !acquire
    __atomic_store_n(p, 1, __ATOMIC_RELEASE);   // CHECK: store.i32 [p], 1 !volatile !release
    __atomic_thread_fence(__ATOMIC_ACQ_REL);    // CHECK: fence !acq_rel
    __atomic_fetch_add(p, 2, __ATOMIC_RELAXED); // CHECK: atomic_add{{.*}} !relaxed
    q[1] = 3;                                   // CHECK: store.i64 {{.*}} !volatile !seq_cst
    __atomic_thread_fence(__ATOMIC_SEQ_CST);    // CHECK: fence !seq_cst
}
// CODE-NOT: {{xchg|mfence}}
// CODE: lock
// CODE: xchg{{.*}}8(%rsi)
// CODE: mfence
