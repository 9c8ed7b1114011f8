// A struct that travels in registers stays out of memory, unless its address is wanted.
// RUN: lrcc -O2 --verify-each -S %s -o - | FileCheck %s

typedef struct {
    const char *text;
    long length;
} Slice;

// CHECK-LABEL: skip:
// CHECK-NOT:     (%rsp)
// CHECK:         ret
Slice skip(Slice slice, long count) {
    return (Slice){slice.text + count, slice.length - count};
}

void look_at(Slice *slice);

// CHECK-LABEL: shown:
// CHECK:         movq %rdi, {{.*}}(%rsp)
Slice shown(Slice slice) {
    look_at(&slice);
    return slice;
}

// CHECK-LABEL: add_wide:
// CHECK-NOT:     (%rsp)
// CHECK:         adcq $0,
// CHECK-NOT:     (%rsp)
// CHECK:         ret
unsigned __int128 add_wide(unsigned __int128 a, unsigned long b) {
    return a + b;
}
