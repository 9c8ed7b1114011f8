// Expressions become short three-address code.
// RUN: x86_64-linux-gnu-lrcc --emit=ir %s | FileCheck --match-full-lines %s
// RUN: x86_64-linux-gnu-lrcc --emit=ir -fwrapv %s | not grep nowrap

int textbook(int a, int b, int c) {
    int x = a + b * c;
    return x;
}
// CHECK-LABEL: function @textbook(i32 t1, i32 t2, i32 t3) -> i32 {
// CHECK:      t4 = b * c !nowrap
// CHECK-NEXT: t5 = a + t4 !nowrap
// CHECK-NEXT: x = t5
// CHECK-NEXT: return x

// The old value is copied only where it is used.
char increments(char *p, unsigned i) {
    i++;
    return *p++;
}
// CHECK-LABEL: function @increments(i64 t1, i32 t2) -> i32 {
// CHECK:      i = t2
// CHECK-NEXT: t3 = i + 1
// CHECK-NEXT: i = t3
// CHECK-NEXT: t4 = p
// CHECK-NEXT: t5 = p + 1 !inbounds
// CHECK-NEXT: p = t5
// CHECK-NEXT: t6 = load.s8 [t4]
// CHECK-NEXT: return t6

// Narrow values are extended as they arrive, and left for a store to cut.
short narrow(void);
void extensions(unsigned char c, char *p) {
    *p = c + narrow();
    narrow();
}
// CHECK-LABEL: function @extensions(i32 t1, i64 t2) {
// CHECK:      t3 = extend.u8 t1
// CHECK:      t4 = call.i32 @narrow()
// CHECK-NEXT: t5 = extend.s16 t4
// CHECK-NEXT: t6 = c + t5 !nowrap
// CHECK-NEXT: store.s8 [p], t6
// CHECK-NEXT: t7 = call.i32 @narrow()
// CHECK-NEXT: return

void *memcpy(void *to, const void *from, unsigned long size);
double fabs(double x);
double library(void *p, const void *q, double x) {
    memcpy(p, q, 4);
    memcpy(p, q, 24);
    return fabs(x);
}
// CHECK-LABEL: function @library(i64 t1, i64 t2, f64 t3) -> f64 {
// CHECK:      t4 = load.i32 [q]
// CHECK-NEXT: store.i32 [p], t4
// CHECK-NEXT: copy_memory p, q, 24
// CHECK-NEXT: t5 = fabs x

// RUN: x86_64-linux-gnu-lrcc --emit=ir -fno-builtin %s | FileCheck --check-prefix=PLAIN %s
// PLAIN-COUNT-2: call.i64 @memcpy
