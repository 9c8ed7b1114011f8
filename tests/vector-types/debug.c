// gdb shows a vector's lanes.
// RUN: lrcc -g %s -o %t
// RUN: %{gdb} -ex 'break twice' -ex run -ex 'print v' -ex 'ptype v' %t | FileCheck %s
// CHECK: $1 = {1.5, 2, 3, 4}
// CHECK: type = float __attribute__ ((vector_size(4)))
typedef float Floats __attribute__((vector_size(16)));

static Floats twice(Floats v) { return v * 2; }

int main(void) { return twice((Floats){1.5, 2, 3, 4})[0] != 3; }
