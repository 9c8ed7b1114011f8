// Linkage, visibility and data, and inline functions that nothing needs.
// RUN: lrcc --emit=ir %s | FileCheck --implicit-check-not=@unused %s
// RUN: lrcc --emit=ir -fcommon -fvisibility=hidden %s | FileCheck --check-prefix=OPTIONS %s

static inline int unused_inner(void) { return 1; }
static inline int unused_outer(void) { return unused_inner(); }
static inline int wanted(void) { return 2; }
// CHECK-DAG: function @wanted() -> i32 internal inline {

int tentative, tentative;
const int table[8] = {1, 2, 3};
int (*pointer)(void) = wanted;
const char *one = "same", *other = "same" + 1;
__attribute__((weak, visibility("default"))) _Thread_local long per_thread = -1;
// CHECK-DAG: data @tentative align 4 size 4{{$}}
// CHECK-DAG: data @table align 16 size 32 read_only = 1, 2, 3
// CHECK-DAG: data @pointer align 8 size 8 = @wanted
// CHECK-DAG: data [[TEXT:@[0-9]+]] align 1 size 5 read_only = "same\00"
// CHECK-DAG: data @one align 8 size 8 = [[TEXT]]{{$}}
// CHECK-DAG: data @other align 8 size 8 = [[TEXT]]+1
// CHECK-DAG: data @per_thread weak thread_local align 8 size 8 = -1, -1

// OPTIONS-DAG: data @tentative common hidden align 4
// OPTIONS-DAG: data @table hidden align 16
// OPTIONS-DAG: data @per_thread weak thread_local
