// Only a variable that is live after setjmp, and may change there, is written through to memory.
// RUN: lrcc -O2 --emit=opt %s | FileCheck %s
int _setjmp(void *), step(int, int);

// CHECK-LABEL: function @count
// CHECK:      store.i32 [[HOME:.&s[0-9]+.]], 0 !volatile
// CHECK-NEXT: @_setjmp
// CHECK-NEXT: load.i32 [[HOME]] !volatile
// CHECK-NOT:  load
// CHECK-NOT:  store
// CHECK:      @step({{.*}}, 42)
// CHECK-NEXT: store.i32 [[HOME]]
// CHECK-NOT:  store
int count(void *buffer) {
    int latest = 0, constant = 6 * 7;
    if (_setjmp(buffer))
        return latest;
    for (int i = 0;; i++)
        latest = step(i, constant);
}
