// A call through a parameter is inlined once the function that makes it has been.
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --emit=opt %s | FileCheck %s
static int twice(int x) { return 2 * x; }
static int negated(int x) { return -x; }
static inline int apply(int (*f)(int), int x) { return f(f(x)); }
static inline int apply_both(int (*f)(int), int (*g)(int), int x) { return apply(f, x) + g(x); }

// CHECK-LABEL: function @direct(
// CHECK-NOT: call
// CHECK: return
int direct(int x) { return apply_both(twice, negated, x); }

// The one mention of a function may be copied into two callers, and both need its body.
static int once(int x) { return x + 7; }
static inline int (*chosen(void))(int) { return once; }
static inline int wrapped(int x) { return apply(chosen(), x); }
int first(int x) { return wrapped(x); }
int second(int x) { return wrapped(x) + 1; }

// One that hands itself on is not inlined for ever.
static int countdown(void *self, int n) { return n ? ((int (*)(void *, int))self)(self, n - 1) + 1 : 0; }
int recursive(int n) { return countdown(countdown, n); }

int main(void) { return direct(3) != 9 || first(1) != 15 || second(1) != 16 || recursive(9) != 9; }
