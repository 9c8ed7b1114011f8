// A store goes if nothing can read it.
// RUN: lrcc -O2 --verify-each --emit=opt %s | FileCheck %s
#include <stdlib.h>
struct Pair { int first, second; };
void look(void *);

// CHECK-LABEL: function @on_both_arms(
// CHECK-NOT: , 77
// CHECK-COUNT-2: store
void on_both_arms(struct Pair *p, struct Pair *q) {
    p->first = 77;
    if (q->second)
        p->first = 1, look(p);
    else
        p->first = 2;
}

// CHECK-LABEL: function @on_one_arm(
// CHECK: , 77
void on_one_arm(struct Pair *p, int c) {
    p->first = 77;
    if (c)
        p->first = 1;
}

// CHECK-LABEL: function @may_be_read(
// CHECK: , 77
void may_be_read(int *p, int *q) {
    *p = 77;
    *p = *q + 1;
}

// The memory changes its type after the load.
// CHECK-LABEL: function @reused(
// CHECK: , 77
void reused(void *p, int *q) {
    *(int *)p = 77;
    *(float *)p = (float)*q;
}

// CHECK-LABEL: function @before_return(
// CHECK-NOT: store
// CHECK:     return
void before_return(void) {
    int local;
    look(&local);
    local = 77;
}

// CHECK-LABEL: function @only_freed(
// CHECK-NOT: call
// CHECK:     return
void only_freed(void) {
    struct Pair *p = malloc(sizeof *p);
    p->second = 77;
    free(p);
}

// CHECK-LABEL: function @wiped(
// CHECK: , 77
void wiped(int *p) {
    *(volatile int *)p = 77;
    free(p);
}
