// FENV_ACCESS keeps an operation whose result is unused, and -ftrapv watches every lane.
// RUN: lrcc -w -ftrapv %s -o %t -lm && not --crash %t | FileCheck %s
// RUN: lrcc -w -O2 -ftrapv %s -o %t -lm && not --crash %t | FileCheck %s
// CHECK: raised 1
#include <fenv.h>
#include <limits.h>
#include <stdio.h>

typedef float Floats __attribute__((vector_size(16)));
typedef int Ints __attribute__((vector_size(16)));

static int raises(void) {
#pragma STDC FENV_ACCESS ON
    feclearexcept(FE_ALL_EXCEPT);
    (Floats){1, 1, 1, 1} / 0;
    return fetestexcept(FE_DIVBYZERO) != 0;
}

int main(int count, char **arguments) {
    printf("raised %d\n", raises());
    fflush(stdout);
    return ((Ints){0, 0, INT_MAX} + count)[0] != 1;
}
