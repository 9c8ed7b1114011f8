// Where blocks go, and what pads them.
// RUN: lrcc -O2 -S %s -o - | FileCheck %s
void work(int *p);

// A tiny loop is kept within one line of 64 bytes, so its function starts one.
// CHECK:       .balign 64
// CHECK-LABEL: tiny:
// CHECK:       .balign 64,,
long tiny(const long *const *p) {
    long count = 0;
    for (; p; p = (const long *const *)*p)
        count++;
    return count;
}

// The error's return is out of the way.
// CHECK-LABEL: checked:
// CHECK-NOT:   $-1
// CHECK:       imull
// CHECK:       $-1
int checked(int *p, int a, int b) {
    if (a > b)
        return -1;
    *p = a * b;
    return *p + 1;
}

// Each way round the loop ends in its own copy of the test.
// CHECK-LABEL:   two_ways:
// CHECK-COUNT-2: cmpq
void two_ways(int *p, int *end, int *out) {
    do {
        if (*p & 1)
            *out++ = *p;
        else
            *p = 3;
    } while (++p != end);
}

// CHECK-LABEL: big_endian:
// CHECK:       movzwl (%rdi), %eax
// CHECK-NEXT:  rolw $8, %ax
int big_endian(const unsigned short *p) { return __builtin_bswap16(*p); }
