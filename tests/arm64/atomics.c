// Each ordering gets the instructions that keep it. An emulator would hide a weaker choice.
// RUN: lrcc --target=aarch64-linux-gnu -O0 -S %s -o - | FileCheck %s
// RUN: lrcc --target=aarch64-linux-gnu -O2 -S %s -o - | FileCheck %s

// CHECK-LABEL: load_relaxed:
// CHECK: ldr w
int load_relaxed(int *p) { return __atomic_load_n(p, __ATOMIC_RELAXED); }

// CHECK-LABEL: load_acquire:
// CHECK: ldarb w
char load_acquire(char *p) { return __atomic_load_n(p, __ATOMIC_ACQUIRE); }

// CHECK-LABEL: load_double:
// CHECK: ldar x
double load_double(_Atomic double *p) { return *p; }

// CHECK-LABEL: store_release:
// CHECK: stlr w
void store_release(int *p, int value) { __atomic_store_n(p, value, __ATOMIC_RELEASE); }

// CHECK-LABEL: store_sequential:
// CHECK: stlr x
void store_sequential(_Atomic long *p, long value) { *p = value; }

// CHECK-LABEL: add_relaxed:
// CHECK: ldxr
// CHECK: stxr
// CHECK-NOT: dmb
int add_relaxed(int *p) { return __atomic_fetch_add(p, 1, __ATOMIC_RELAXED); }

// CHECK-LABEL: exchange_acquire:
// CHECK: ldaxr
// CHECK: stxr
// CHECK-NOT: dmb
int exchange_acquire(int *p) { return __atomic_exchange_n(p, 1, __ATOMIC_ACQUIRE); }

// CHECK-LABEL: or_release:
// CHECK: stlxr
int or_release(int *p) { return __atomic_fetch_or(p, 1, __ATOMIC_RELEASE); }

// The ordering on failure counts too.
// CHECK-LABEL: swap_release_or_acquire:
// CHECK: ldaxr
// CHECK: stlxr
// CHECK-NOT: dmb
int swap_release_or_acquire(int *p, int *old) {
    return __atomic_compare_exchange_n(p, old, 1, 0, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE);
}

// CHECK-LABEL: swap_relaxed:
// CHECK: ldxr
// CHECK: stxr
int swap_relaxed(int *p, int *old) {
    return __atomic_compare_exchange_n(p, old, 1, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

// An ordering that is not a constant may be the strongest.
// CHECK-LABEL: swap_unknown:
// CHECK: ldaxr
// CHECK: stlxr
int swap_unknown(int *p, int *old, int order) {
    return __atomic_compare_exchange_n(p, old, 1, 0, __ATOMIC_RELAXED, order);
}

// The optimizer neither pairs, merges nor moves what is ordered.
// CHECK-LABEL: publish:
// CHECK: {{str|stp}}
// CHECK: stlr w
// CHECK: ldar w
// CHECK: ldar w
// CHECK: ldr w
int publish(_Atomic int *flags, int *restrict data, const int *restrict other) {
    data[0] = 1;
    flags[0] = 1;
    int first = flags[0], second = flags[1];
    return first + second + *other;
}

// CHECK-LABEL: legacy:
// CHECK: ldaxr
// CHECK: stlxr
// CHECK: dmb ish{{$}}
int legacy(int *p) { return __sync_val_compare_and_swap(p, 0, 1); }

// CHECK-LABEL: fence_acquire:
// CHECK: dmb ishld
void fence_acquire(void) { __atomic_thread_fence(__ATOMIC_ACQUIRE); }

// CHECK-LABEL: fence_release:
// CHECK: dmb ish{{$}}
void fence_release(void) { __atomic_thread_fence(__ATOMIC_RELEASE); }

// A signal handler sees the order of instructions, so none moves past a fence to form a pair.
// CHECK-LABEL: signal_stores:
// CHECK-NOT: stp
// CHECK: str w{{[0-9]+}}, [x0]
// CHECK: strb
void signal_stores(int *words, int data) {
    words[0] = data;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    ((char *)words)[8] = 1;
    words[1] = data;
}

// CHECK-LABEL: signal_loads:
// CHECK-NOT: ldp
// CHECK: ldrb
// CHECK: ldr w{{[0-9]+}}, [x0, #4]
int signal_loads(const int *words, const char *flag) {
    int sum = words[0];
    sum += *flag;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return sum + words[1];
}
