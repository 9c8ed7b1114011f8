// An access based on a restrict parameter overlaps no other, but only while its function runs.
// RUN: lrcc -O2 --emit=opt %s | FileCheck %s
// RUN: lrcc --emit=ir %s -o %t.ir && lrcc -O2 --emit=opt %t.ir | FileCheck %s
int *hidden, global;
int *launder(int *);

// CHECK-LABEL: function @apart(i64 restrict t1, i64 t2,
// CHECK: return 1
int apart(int *restrict p, int *q, int **r) {
    *p = 1, *q = 2, **r = 3, global = 4;
    return *p;
}

// CHECK-LABEL: function @stepped(
// CHECK:     load.i32 [t2]
// CHECK:     phi
// CHECK-NOT: load.i32 [t2]
void stepped(int p[restrict], const int *scale, int *end) {
    for (; p != end && *p; p++)
        *p *= *scale + end[-1];
}

// CHECK-LABEL: function @chosen(
// CHECK: return t
int chosen(int *restrict p, int *restrict q, int which) {
    *p = 1, *(which ? p : q) = 2;
    return *p;
}

// CHECK-LABEL: function @through_memory(
// CHECK: return t
int through_memory(int *restrict p, int **slot) {
    hidden = p, *p = 1, **slot = 2;
    return *p;
}

// CHECK-LABEL: function @through_call(
// CHECK: return t
int through_call(int *restrict p) {
    int *same = launder(p);
    *p = 1, *same = 2;
    return *p;
}

// CHECK-LABEL: function @through_integer(
// CHECK: return t
int through_integer(int *restrict p, unsigned long mask) {
    *p = 1, *(int *)((unsigned long)p & mask) = 2;
    return *p;
}

static void set(int *restrict p, int value) { *p = value; }

// CHECK-LABEL: function @after_inlining(
// CHECK: return t
int after_inlining(int *p, int *q) {
    set(p, 1), set(q, 2);
    return *p;
}

// A pointer that is assigned to the parameter is based on it from then on.
// CHECK-LABEL: function @reassigned(i64 t1,
// CHECK:      store.i32 [t1], 1
// CHECK-NEXT: load.i32 [t2]
int reassigned(int *restrict p, int *q) {
    *p = 1, p = q;
    return *p;
}

static void point(int *restrict *pointer, int *target) { *pointer = target; }

// CHECK-LABEL: function @reassigned_by_callee(i64 t1,
int reassigned_by_callee(int *restrict p, int *q) {
    *p = 1, point(&p, q);
    return *p;
}

// CHECK-LABEL: function @advanced(i64 restrict t1,
int advanced(int *restrict p, int n) {
    p = __builtin_assume_aligned(p, 16);
    p = &p[n] - 1, p += 2;
    return *p++;
}
