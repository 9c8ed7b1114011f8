// A value stays in its register across a call that cannot write it.
// RUN: lrcc -O2 -fno-inline --emit=opt %s | FileCheck %s
// RUN: lrcc -O2 -fno-inline --emit=opt -fPIC %s | FileCheck --check-prefix=SHARED %s
_Noreturn void abort(void);
void unknown(void), *memcpy(void *, const void *, unsigned long);
typedef struct { int top, limit; long *items; } Stack;
static int pushes, others;
int exported, neighbour;

void push(Stack *s, long x) {
    if (s->top == s->limit)
        unknown(), abort();
    s->items[s->top++] = x;
    pushes++, exported++;
}
static void twice(Stack *s, int n) { if (n) push(s, n), twice(s, n - 1), push(s, n); }

// CHECK-LABEL: function @kept(
// CHECK: return 6
// SHARED-LABEL: function @kept(
// SHARED: return t
int kept(Stack *s, short *d, int n) {
    others = 1, *d = 2, s->items = 0;
    twice(s, n);
    return others + *d + 3 + (s->items != 0);
}

// CHECK-LABEL: function @member(
// CHECK: return t
int member(Stack *s) { s->top = 1; push(s, 0); return s->top; }
// CHECK-LABEL: function @named(
// CHECK: return t
int named(Stack *s) { pushes = 1; push(s, 0); return pushes; }
// CHECK-LABEL: function @bytes(
// CHECK: return t
int bytes(Stack *s, char *p) { *p = 1; push(s, 0); return *p; }

static void bump(void) { exported++; }
// CHECK-LABEL: function @by_pointer(
// CHECK: return t
int by_pointer(int *p) { *p = 1; bump(); return *p; }
// CHECK-LABEL: function @other_name(
// CHECK: return 1
int other_name(void) { neighbour = 1; bump(); return neighbour; }

// CHECK-LABEL: function @library(
// CHECK: return 1
int library(void *p, void *q, int n) { others = 1; memcpy(p, q, n); return others; }
// CHECK-LABEL: function @called_back(
// CHECK: return t
int called_back(void) { others = 1; unknown(); return others; }

static int gcd(int a, int b) { while (b) { int r = a % b; a = b, b = r; } return a; }
static int peek(int *p) { return *p; }

// Only a call that is sure to return is dropped.
// CHECK-LABEL: function @repeated(
// CHECK:     call.i32 @gcd(t1, t2)
// CHECK-NOT: call
// CHECK:     call.i32 @gcd(t2, t1)
// CHECK-NOT: call
int repeated(int a, int b, int *p) {
    int sum = gcd(a, b) + gcd(a, b);
    peek(p), gcd(b, a);
    return sum;
}
