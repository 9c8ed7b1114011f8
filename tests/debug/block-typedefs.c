// A block's typedef is known in that block alone. Old versions place bit-fields in their own way.
// RUN: for version in 2 3 5; do \
// RUN:   lrcc -gdwarf-$version %s -o %t && llvm-dwarfdump --verify %t && \
// RUN:   %{gdb} -ex 'break narrow' -ex 'break wide' -ex run -ex 'print sizeof(T)' -ex continue \
// RUN:     -ex 'print sizeof(T)' -ex up -ex 'print sizeof(T)' -ex 'print bits' %t 2>&1 | FileCheck %s || exit 1; \
// RUN: done
// RUN: lrcc -gdwarf-3 -c %s -o %t.o && llvm-dwarfdump %t.o | not grep data_bit_offset
typedef int T;
T outer;
struct __attribute__((packed)) { int a : 3; unsigned b : 11; long c : 40; } bits = {-2, 1234, -7};

int narrow(void) {
    typedef char T;
    return sizeof(T); // CHECK: $1 = 1
}

int wide(void) {
    typedef long T;
    return sizeof(T); // CHECK: $2 = 8
}

int main(void) {
    narrow();
    wide(); // CHECK: $3 = 4
} // CHECK: $4 = {a = -2, b = 1234, c = -7}
