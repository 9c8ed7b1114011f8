// Conditions become branches, loops test at the bottom, and what cannot run is left out.
// RUN: lrcc --emit=ir %s | FileCheck --implicit-check-not=@dead %s

void work(void), dead(void);
_Noreturn void stop(void);

// CHECK-LABEL: function @jumping
// CHECK:      if a goto L2 else L3
// CHECK-NEXT: L2:
// CHECK-NEXT: if b goto L3 else L4
// CHECK-NEXT: L3:
// CHECK-NEXT: if p goto L5 else L4
// CHECK-NEXT: L4:
// CHECK-NEXT: call @work()
void jumping(int a, int b, char *p) {
    if ((a && !b) || p == 0)
        work();
}

// CHECK-LABEL: function @loop
// CHECK:      i = 0
// CHECK-NEXT: goto L3
// CHECK-NEXT: L2:
// CHECK-NEXT: call @work()
// CHECK-NEXT: t2 = i + 1
// CHECK-NEXT: i = t2
// CHECK-NEXT: goto L3
// CHECK-NEXT: L3:
// CHECK-NEXT: t3 = i < n
// CHECK-NEXT: if t3 goto L2 else L4
void loop(int n) {
    for (int i = 0; i < n; i++)
        do work(); while (0);
}

// CHECK-LABEL: function @expectations
// CHECK: if a goto L2 else L4 !unlikely
// CHECK: if b goto L4 else L3 !likely
void expectations(int a, int b) {
    if (__builtin_expect(!!(a && !b), 0))
        work();
}

// CHECK-LABEL: function @unreached
// CHECK:      call @stop()
// CHECK-NEXT: unreachable
// CHECK-NEXT: }
void unreached(int a) {
    if (0 && a)
        dead();
    while (0)
        dead();
    stop();
    dead();
}

// CHECK-LABEL: function @cases
// CHECK: switch n [-2147483648 to -2147483647, 2147483647] L3, [1, 2] L2 else L4
void cases(unsigned n) {
    switch (n) {
    case 1: case 2: work();
    case 0x7fffffff ... 0x80000001: work();
    }
}

// CHECK-LABEL: function @computed
// CHECK-COUNT-2: : label @
// CHECK:         jump_indirect v1 to L{{[0-9]+}}, L{{[0-9]+$}}
// CHECK-NEXT:    }
void computed(void **table) {
    table[0] = &&one, table[1] = &&two;
    goto *table[2];
one:
    goto *table[3];
two:;
}

// CHECK-LABEL: function @main
// CHECK: return 0
int main(void) {}
