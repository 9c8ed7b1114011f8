// The C library's <tgmath.h> works with the version of GNU C that lrcc claims.
// RUN: lrcc %s -lm -o %t && %t | FileCheck %s
#include <stdio.h>
#include <tgmath.h>

int main(void) {
    printf("%zu %zu %zu %g %g\n", sizeof sqrt(4.0f), sizeof sqrt(4), sizeof pow(2.0f, 2.0L),
           pow(2, 10), fabs(3 + 4 * I)); // CHECK: 4 8 16 1024 5
}
