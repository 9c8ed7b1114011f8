// Constants that come out wrong if they are rounded twice, or worked out in a type of fixed width.
// REQUIRES: x86_64
// RUN: lrcc %s -o %t && %t | FileCheck %s
#include <complex.h>
#include <math.h>
#include <stdio.h>

static const long double values[] = {
    // Exactly half way between two doubles, so the even one is taken.
    pow(10, 23), // CHECK:      0xa.968163f0a57bp+73
    // The angle needs pi to a thousand bits, and to sixteen thousand.
    sin(1e300),   // CHECK-NEXT: -0xd.160b580871c28p-4
    tanl(1e4932L), // CHECK-NEXT: 0x8.405f40301cb2af7p-7
    // Just over half way, by the last digit.
    0x1.00000000000000010000000000000000000000000000001p0L, // CHECK-NEXT: 0x8.000000000000001p-3
    18446744073709551617.00000000000000000000000000000001L, // CHECK-NEXT: 0x8.000000000000001p+61
    18446744073709551617.0L,                                // CHECK-NEXT: 0x8p+61
    1e-99999999999999999999L,                               // CHECK-NEXT: 0x0p+0
    // The products need 127 bits, and all but the last cancel.
    creall(__builtin_complex(0x1p63L + 1, 0x1p63L + 2) * __builtin_complex(0x1p63L + 1, 0x1p63L)), // CHECK-NEXT: 0x8p-3
    // The divisor's norm is beyond the range of every format.
    creall(__builtin_complex(1e4000L, 1e4000L) / __builtin_complex(1e4000L, 1e4000L)), // CHECK-NEXT: 0x8p-3
    exp(-INFINITY),                                              // CHECK-NEXT: 0x0p+0
    pow(NAN, 0),                                                 // CHECK-NEXT: 0x8p-3
};

int main(void) {
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        printf("%La\n", values[i]);
}
