// Clobbers, crowded registers, asm goto, and asm outside functions.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -O2 -S %s -o %t.s && lrcc %t.s -o %t && %t
#include "../execute/Inputs/expect.h"

__asm__(".macro wreck names:vararg\n .irp name, \\names\n mov $-1, %\\name\n .endr\n .endm");
int twice(int);
__asm__(".globl twice; twice: lea (%rdi,%rdi), %eax; ret\n .data");

NOINLINE static long wreck_all(long a, long b, double c) {
    if (!a)
        return 0;
    __asm__ volatile("wreck rax, rbx, rcx, rdx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15\n"
                     "pxor %%xmm0, %%xmm0; pushq %0; popq %%rax; addq %%rax, %1"
                     :
                     : "g"(a), "m"(b)
                     : "rax", "%ebx", "cx", "dl", "rsi", "rdi", "rbp", "r8", "r9d", "r10", "r11",
                       "r12", "r13", "r14", "r15", "xmm0", "memory");
    return a + (long)c;
}

NOINLINE static long crowded(long *p) {
    long a = p[0], b = p[1], c = p[2], d = p[3], e = p[4], f = p[5], g = p[6], h = p[7], i = p[8],
         j = p[9], k = p[10], l = p[11], m = p[12];
    __asm__("inc %0; inc %1; inc %2; inc %3; inc %4; inc %5; inc %6; inc %7; inc %8; inc %9;"
            "inc %10; inc %11; add %13, %12"
            : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f), "+r"(g), "+r"(h), "+r"(i),
              "+r"(j), "+r"(k), "+r"(l), "+a"(m)
            : "m"(p[a]));
    return a + b + c + d + e + f + g + h + i + j + k + l + m + p[0];
}

static int cleanups;
static void count_cleanup(int *unused) {
    cleanups++;
}

static inline int sign(int x) {
    int doubled = x;
    {
        __attribute__((cleanup(count_cleanup))) int guarded = 0;
        __asm__ goto("add %0, %0; js %l[negative]; jz %l3" : "+r"(doubled) : : "cc" : negative, zero);
    }
    return doubled;
negative:
    return doubled - 1000;
zero:
    return 1000;
}

/* The label would be defined twice if the test were copied, as rotating this loop would do. */
NOINLINE int count_down(int n) {
    int turns = 0;
    while (({
        __asm__ volatile("only_once: dec %0" : "+r"(n));
        n;
    }))
        turns++;
    return turns;
}

#ifdef __OPTIMIZE__
static inline __attribute__((always_inline)) int shifted(int x, int count) {
    __asm__("shl %1, %0" : "+r"(x) : "I"(count));
    return x;
}
#else
#define shifted(x, count) ((x) << (count))
#endif

int main(int count, char **arguments) {
    long kept[6] = {count, count * 3, count * 5, count * 7, count * 9, 0};
    long a = kept[0], b = kept[1], c = kept[2], d = kept[3], e = kept[4];
    for (int turn = 0; turn < 2; turn++)
        EXPECT(wreck_all(a++, b++, 2.0) == turn + 3);
    EXPECT(a == 3 && b == 5 && c == 5 && d == 7 && e == 9);
    EXPECT(crowded((long[]){2, 1, 50, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}) == 63 + 12 + 50 + 2);
    EXPECT(sign(4) == 8 && sign(-4) == -1008 && sign(0) == 1000 && cleanups == 3);
    EXPECT(twice(21) == 42 && count_down(5) == 4 && shifted(count, 4) == 16);
}
