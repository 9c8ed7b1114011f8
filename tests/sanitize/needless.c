// The optimizer drops the checks that cannot fail, and keeps those that can.
// RUN: lrcc -O1 -fsanitize=address,undefined --emit=opt %s | FileCheck --implicit-check-not='check "' %s
void other(void);

// CHECK-LABEL: function @repeats(
// CHECK: check "pointer"
// CHECK: check "access"(@__asan_report_load4
// CHECK: call @other
// CHECK: check "access"(@__asan_report_store4
void repeats(unsigned *p) {
    unsigned sum = *p;
    for (unsigned i = 0; i < 9; i++)
        *p = sum += i;
    other();
    *p = sum;
}

// CHECK-LABEL: function @narrow(
int narrow(signed char a, unsigned short b, unsigned count) {
    return (a * b + 0) >> (count & 31);
}

static void set(int *p) {
    *p = 3;
}

// CHECK-LABEL: function @inlined(
// CHECK-NOT: slot
// CHECK: return 3
int inlined(void) {
    {
        int x;
        set(&x);
        return x;
    }
}
