// The compiler's own headers give what gcc's do.
// RUN: lrcc %s -o %t && %t > %t.ours
// RUN: gcc %s -o %t && %t | diff - %t.ours
// RUN: FileCheck %s < %t.ours
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdnoreturn.h>

#define TYPE(x) _Generic(x, int: "int", unsigned: "unsigned", long: "long", long long: "long long", \
                         unsigned long: "unsigned long", float: "float", double: "double", default: "other")
#define SHOW(x) printf("%s %s %La\n", #x, TYPE(x), (long double)(x))
#define SHOW_LIMITS(T) SHOW(T##_MIN), SHOW(T##_MAX), SHOW(U##T##_MAX)
#define SHOW_FLOATING(T) \
    SHOW(T##_MIN), SHOW(T##_MAX), SHOW(T##_EPSILON), SHOW(T##_TRUE_MIN), SHOW(T##_DIG), \
    SHOW(T##_MANT_DIG), SHOW(T##_MIN_EXP), SHOW(T##_MAX_10_EXP), SHOW(T##_DECIMAL_DIG), \
    SHOW(__##T##_NORM_MAX__)

noreturn void stop(void);

static int sum_twice(int count, ...) {
    va_list first, second;
    va_start(first, count);
    va_copy(second, first);
    int sum = 0;
    while (count--)
        sum += va_arg(first, int) + va_arg(second, int);
    va_end(first);
    va_end(second);
    return sum;
}

int main(void) {
    struct pair { bool flag; alignas(8) char text; };
    printf("%d %zu %zu %zu %d\n", sum_twice(2, 3, 4), offsetof(struct pair, text),
           alignof(max_align_t), sizeof(max_align_t), true and not false); // CHECK: 14 8 16 32 1
    SHOW_LIMITS(CHAR), SHOW_LIMITS(SHRT), SHOW_LIMITS(INT), SHOW_LIMITS(LONG), SHOW_LIMITS(LLONG);
    SHOW_FLOATING(FLT), SHOW_FLOATING(DBL), SHOW_FLOATING(LDBL);
    SHOW(PATH_MAX), SHOW(MB_LEN_MAX), SHOW(SIZE_MAX), SHOW((wchar_t)1), SHOW((ptrdiff_t)1);
}
