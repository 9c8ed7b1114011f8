// Variadic arguments of each class, in registers and past them.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"
#include <stdarg.h>
#include <stdio.h>

typedef struct { long whole; double real; } Split;
typedef struct { float a, b, c; } Floats;
typedef struct { char text[24]; } Large;

static long double sum_list(const char *kinds, va_list list) {
    long double sum = 0;
    for (; *kinds; kinds++) {
        switch (*kinds) {
        case 'i': sum += va_arg(list, int); break;
        case 'd': sum += va_arg(list, double); break;
        case 'L': sum += va_arg(list, long double); break;
        case 'w': sum += va_arg(list, __int128) >> 64; break;
        case 'c': sum += __imag__ va_arg(list, double _Complex); break;
        case 'f': sum += va_arg(list, Floats).c; break;
        case 'l': sum += va_arg(list, Large).text[23]; break;
        default: {
            Split split = va_arg(list, Split);
            sum += split.whole * split.real;
        }
        }
    }
    return sum;
}

static long double sum(const char *kinds, ...) {
    va_list list, copy;
    va_start(list, kinds);
    va_copy(copy, list);
    long double result = sum_list(kinds, list);
    EXPECT(sum_list(kinds, copy) == result);
    va_end(copy);
    va_end(list);
    return result;
}

int main(void) {
    Split split = {3, 0.5};
    EXPECT(sum("iiiiiiii", 1, 2, (char)3, 4, 5, 6, (short)-7, 8) == 22);
    EXPECT(sum("dddddddddd", 1., 2.f, 3., 4., 5., 6., 7., 8., 9., 10.f) == 55);
    EXPECT(sum("iLdL", 1, 2.5L, 3., 4.L) == 10.5);
    EXPECT(sum("sssssss", split, split, split, split, split, split, split) == 10.5);
    EXPECT(sum("wwwi", (__int128)1 << 64, (__int128)2 << 64, (__int128)4 << 64, 8) == 15);
    EXPECT(sum("cflf", __builtin_complex(1., 2.), (Floats){.c = 3}, (Large){.text[23] = 4}, (Floats){.c = 5}) == 14);
    char text[40];
    snprintf(text, sizeof text, "%d %.1f %s %.2Lf %ld", -1, 2.5f, "three", 4.25L, 1L << 40);
    EXPECT(strcmp(text, "-1 2.5 three 4.25 1099511627776") == 0);
}
