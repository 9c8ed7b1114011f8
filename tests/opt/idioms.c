// What the optimizer should make of some common C, and the values that it must keep.
// RUN: lrcc -O2 --verify-each --emit=opt %s | FileCheck %s
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include <errno.h>
#define KEEP __attribute__((noinline))

// CHECK-LABEL: function @big_endian
// CHECK-NEXT:  L1:
// CHECK-NEXT:    load.i32 [t1 + 1]
// CHECK-NEXT:    bswap
KEEP unsigned big_endian(const unsigned char *p) {
    return (unsigned)p[1] << 24 | p[2] << 16 | p[3] << 8 | p[4];
}

// CHECK-LABEL: function @is_keyword
// CHECK-NOT:     call
// CHECK-COUNT-2: load.i32
KEEP int is_keyword(const char *word) {
    return __builtin_memcmp(word, "return", 6) == 0;
}

// CHECK-LABEL: function @stored_between
// CHECK-COUNT-2: load.u8
KEEP unsigned stored_between(unsigned char *p, unsigned char *q) {
    unsigned low = p[0];
    *q = 9;
    return low | p[1] << 8;
}

// CHECK-LABEL: function @reverse
// CHECK-NEXT:  L1:
// CHECK-NEXT:    bswap t1
KEEP unsigned reverse(unsigned x) {
    return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}

// CHECK-LABEL: function @is_even
// CHECK:         t1 & 1
KEEP int is_even(int x) { return x % 2 == 0; }

// CHECK-LABEL: function @half
// CHECK-NOT:     float_to_float
// CHECK:         * 0.5f
KEEP float half(float x) { return x * 0.5; }

// A tenth is not a float, so this one must stay in double.
// CHECK-LABEL: function @tenth
// CHECK:         float_to_float
KEEP float tenth(float x) { return x * 0.1; }

// CHECK-LABEL: function @swap_errno
// CHECK:         call.i64 @__errno_location
// CHECK-NOT:     call
KEEP int swap_errno(int value) {
    int old = errno;
    errno = value;
    return old;
}

// No pointer can reach `count`, and nothing changes `step`.
// CHECK-LABEL: function @put
// CHECK:         load.i32 [@count]
// CHECK-NOT:     load
// CHECK:         + 3
static int count, step = 3;
KEEP int put(char *p) {
    p[count] = 1;
    return count += step;
}

// CHECK-LABEL: function @main
int main(void) {
    unsigned char bytes[] = {1, 2, 3, 4, 5};
    char text[8];
    swap_errno(5);
    return !(big_endian(bytes) == 0x02030405 && stored_between(bytes, bytes) == 0x0201 &&
             reverse(0x01020304) == 0x04030201 && is_even(-4) && !is_even(-3) && half(3) == 1.5f &&
             tenth(9) == 0.9f && swap_errno(0) == 5 && put(text) == 3 && put(text) == 6 &&
             is_keyword("return;") && !is_keyword("retur_") && !is_keyword("_eturn"));
}
