// In a nested function, gdb shows what that captures, and the frames of those around it.
// RUN: lrcc -g %s -o %t
// RUN: %{gdb} -ex 'break mark' -ex run -ex up -ex 'info args' -ex 'print total' -ex 'print list' \
// RUN:   -ex 'print count' -ex 'print record.first' -ex bt %t | FileCheck %s
void mark(void) {}

int outer(int count) {
    int total = 40, list[count];
    struct { int first; char text[count]; } record;
    list[0] = 7, list[1] = 8, record.first = 9;
    int inner(int step) {
        total += step;
        mark();
        return list[count - 1] + record.first;
    }
    return inner(2);
}

int main(void) { return outer(2); }
// CHECK:      inner (step=2)
// CHECK:      step = 2
// CHECK-NEXT: $1 = 42
// CHECK-NEXT: $2 = {7, 8}
// CHECK-NEXT: $3 = 2
// CHECK-NEXT: $4 = 9
// CHECK:      #2 {{.*}} outer (count=2)
