// Each kind of operand reaches the instructions, and comes back.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -O2 -fPIC -fno-omit-frame-pointer --verify-each %s -o %t && %t
// RUN: lrcc -O2 --emit=ir --with-headers %s -o %t.ir && lrcc -O2 -x ir - -o %t < %t.ir && %t
#include "../execute/Inputs/expect.h"

#include <cpuid.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

long counter = 40, table[4] = {1, 2, 3, 4};
_Thread_local int mine = 7;

static void registers(int a, long b) {
    int sum;
    __asm__("lea (%q1,%2), %0" : "=r"(sum) : "r"((long)a), "r"(b));
    EXPECT(sum == 7);
    __asm__("mov %[x], %[to]; add %[y], %[to]" : [to] "=&r"(sum) : [x] "g"(a), [y] "ri"(10));
    EXPECT(sum == 13);
    __asm__("sub %2, %0" : "=r"(sum) : "0"(a), "rm"(sum));
    EXPECT(sum == -10);
    __asm__("shl %b1, %0" : "+r"(b) : "Jc"(a));
    EXPECT(b == 32);

    unsigned short swapped = 0x12f4;
    signed char narrow;
    _Bool truth;
    __asm__("xchg %h0, %b0" : "+Q"(swapped));
    __asm__("movl $0x1ff, %k0; movl $0x100, %k1" : "=q"(narrow), "=q"(truth));
    EXPECT(swapped == 0xf412 && narrow == -1 && !truth);
    unsigned low;
    __asm__("movq $-1, %q0" : "=r"(low));
    EXPECT((unsigned long)low == 0xffffffff);

    unsigned __int128 product;
    __asm__("mulq %2" : "=A"(product) : "a"(1UL << 63), "r"(6UL) : "cc");
    EXPECT(product == (unsigned __int128)3 << 64);
    char copy[6], *to = copy;
    const char *from = "hello";
    unsigned long count = 6;
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
    EXPECT(strcmp(copy, "hello") == 0 && to == copy + 6 && count == 0);
}

static void other_types(void) {
    struct {
        short x, y;
    } point = {1, 2};
    struct {
        int field : 5, other : 5;
    } bits = {3, 4};
    __asm__("rol $16, %0; inc %1" : "+r"(point), "+r"(bits.field));
    EXPECT(point.x == 2 && point.y == 1 && bits.field == 4 && bits.other == 4);
    double root;
    float single = 1;
    __asm__("sqrtsd %2, %0; btc $31, %1" : "=x"(root), "+r"(single) : "xm"(16.0));
    EXPECT(root == 4 && single == -1);
    union {
        int __attribute__((vector_size(16))) whole;
        int parts[4];
    } four = {.parts = {1, 2, 3, 4}};
    __asm__("paddd %0, %0" : "+x"(four.whole));
    EXPECT(four.parts[0] == 2 && four.parts[3] == 8);

    int values[2] = {0}, *pointer = values;
    __asm__("lea 4(%0), %0; movl $9, %1" : "+r"(pointer), "=r"(*pointer));
    EXPECT(values[0] == 9 && values[1] == 0 && pointer == values + 1);
}

static void x87(double x) {
    double result;
    long double sine, cosine;
    for (int turn = 0; turn < 10; turn++) { /* a leak would fill the stack */
        __asm__("fsqrt" : "=t"(result) : "0"(x));
        EXPECT(result == 3);
        __asm__("fyl2x" : "=t"(result) : "0"(8.0), "u"(x) : "st(1)");
        EXPECT(result == 27);
        __asm__("fsub %2, %0" : "=t"(result) : "0"(x), "f"(2.0f));
        EXPECT(result == 7);
        __asm__("fsincos" : "=t"(cosine), "=u"(sine) : "0"(0.0L));
        EXPECT(cosine == 1 && sine == 0);
    }
}

static void memory(int index) {
    int local = 5;
    char byte = 1;
    __asm__("inc%z0 %0; inc%z1 %1; lock; inc%z2 %2; inc%z3 %3; inc%z4 %4"
            : "+m"(local), "+m"(byte), "+m"(counter), "+o"(table[index]), "+m"(mine));
    EXPECT(local == 6 && byte == 2 && counter == 41 && table[1] == 3 && mine == 8);
    long loaded;
    __asm__("mov %H1, %0; add %2, %0; add %a3, %0"
            : "=&r"(loaded)
            : "m"(table), "m"(counter + 1), "p"(&table[3]));
    EXPECT(loaded == 3 + 42 + 4);
    struct {
        long words[4];
    } large = {{1}};
    __asm__("incq %0" : "+r,m"(large));
    EXPECT(large.words[0] == 2);
}

static void constants(void) {
    long a, b;
    __asm__("mov %2, %0; lea %c3(%0), %0; add $%n4, %0; mov %5, %1"
            : "=r"(a), "=r"(b)
            : "i"(100), "n"(sizeof(long) * 2), "K"(6), "g"(1L << 40));
    EXPECT(a == 110 && b == 1L << 40);
    __asm__("{movl $1, %%eax|mov eax, 2}; jmp .Lover%=; ud2; .Lover%=:" : "=a"(a));
    EXPECT(a == 1);
}

static void flags(unsigned a, unsigned b) {
    _Bool carry;
    long is_nonzero;
    __asm__("add %3, %0" : "+r"(a), "=@ccc"(carry), "=@ccnz"(is_nonzero) : "r"(b));
    EXPECT(a == 0 && carry && !is_nonzero);
}

static long system_call(long number, long a, long b, long c, long d) {
    register long fourth __asm__("r10") = d;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(fourth)
                     : "rcx", "r11", "memory");
    return number;
}

static void machine(void) {
    EXPECT(system_call(SYS_getpid, 0, 0, 0, 0) == getpid());
    unsigned long mask;
    EXPECT(system_call(SYS_rt_sigprocmask, 0, 0, (long)&mask, sizeof mask) == 0);
    EXPECT(system_call(SYS_rt_sigprocmask, 0, 0, (long)&mask, 1) < 0);
    unsigned a, b, c, d;
    EXPECT(__get_cpuid(1, &a, &b, &c, &d) && (d & bit_SSE2));
    EXPECT(!__get_cpuid(0x7fffffff, &a, &b, &c, &d));
    register char *stack __asm__("rsp");
    EXPECT((unsigned long)((char *)&mask - stack + 128) < 4096);
}

int main(void) {
    registers(3, 4);
    other_types();
    x87(9);
    memory(1);
    constants();
    flags(-1, 1);
    machine();
}
