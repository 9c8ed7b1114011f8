// #pragma GCC visibility covers exactly the declarations between its push and its pop.
// RUN: lrcc -fvisibility=protected -fPIC -c %s -o %t.o 2>&1 | FileCheck --check-prefix=SAID %s
// RUN: readelf -sW %t.o | FileCheck %s
int before(void) { return 0; } // CHECK-DAG: PROTECTED {{.*}} before
#pragma GCC visibility push(hidden)
int first = 1;                                    // CHECK-DAG: HIDDEN {{.*}} first
__attribute__((visibility("default"))) int stated; // CHECK-DAG: DEFAULT {{.*}} stated
int declared(void);                               // CHECK-DAG: HIDDEN {{.*}} declared
extern int elsewhere;                             // CHECK-DAG: HIDDEN UND elsewhere
#pragma GCC visibility push(default)
int nested(void) { return elsewhere; } // CHECK-DAG: DEFAULT {{.*}} nested
#pragma GCC visibility pop
int last; // CHECK-DAG: HIDDEN {{.*}} last
_Pragma("GCC visibility pop") int after; // CHECK-DAG: PROTECTED {{.*}} after
int declared(void) { return 2; }

// SAID: :[[@LINE+1]]:9: warning: malformed '#pragma GCC visibility pop' is ignored
#pragma GCC visibility pop
// SAID: :[[@LINE+1]]:9: warning: malformed '#pragma GCC visibility push(secret)' is ignored
#pragma GCC visibility push(secret)
