// Statements stay scalar where vectors would be wrong, or likely to be slower.
// RUN: lrcc -O2 --verify-each --emit=opt %s | FileCheck --implicit-check-not=v128 %s
typedef struct {
    float x, y, z, w;
} Vector;

#define EACH(action) action(x) action(y) action(z) action(w)
#define ADD(member) a->member += b->member;

// CHECK: function @may_overlap(
void may_overlap(float *a, const float *b) {
    a[0] += b[0], a[1] += b[1], a[2] += b[2], a[3] += b[3];
}

// CHECK: function @recurrence(
void recurrence(float *a) {
    a[1] *= a[0], a[2] *= a[1], a[3] *= a[2], a[4] *= a[3];
}

// CHECK: function @index_may_wrap(
void index_may_wrap(float *a, unsigned i) {
    a[i] *= 3, a[i + 1] *= 3, a[i + 2] *= 3, a[i + 3] *= 3;
}

// CHECK: function @is_volatile(
void is_volatile(volatile Vector *a, Vector *b) {
    EACH(ADD)
}

// CHECK: function @is_atomic(
void is_atomic(_Atomic int *a) {
    for (int i = 0; i < 4; i++)
        __atomic_store_n(a + i, __atomic_load_n(a + i, __ATOMIC_RELAXED) + 1, __ATOMIC_RELAXED);
}

// CHECK: function @sees_the_flags(
void sees_the_flags(Vector *a, Vector *b) {
#pragma STDC FENV_ACCESS ON
    EACH(ADD)
}

// CHECK: function @calls_between(
void calls_between(Vector *a, Vector *b, void (*look)(void)) {
#define ADD_AND_LOOK(member) ADD(member) look();
    EACH(ADD_AND_LOOK)
}

// A wide load would wait for two stores of the iteration before.
// CHECK: function @straddles(
void straddles(double *a, long n) {
    for (long i = 3; i < n; i += 2) {
        double first = a[i - 3], second = a[i - 2];
        a[i] = first * 3 + 1, a[i + 1] = second * 3 + 1;
    }
}

// CHECK: function @two_counters(
void two_counters(long *counts, long n) {
    counts[0] += n, counts[1] += n;
}

// The struct travels in registers.
// CHECK: function @by_value(
Vector by_value(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
