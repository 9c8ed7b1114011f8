// What the random programs leave out: rare elements, qualifiers, static initializers and effects.
// RUN: lrcc --verify-each -Wno-psabi %s -o %t -latomic -lm && %t
// RUN: lrcc -O2 -fPIC --verify-each -Wno-psabi %s -o %t -latomic -lm && %t
// RUN: lrcc -g --verify-each -Wno-psabi %s -o %t -latomic -lm && %t
#include "../execute/Inputs/expect.h"
#include <fenv.h>
#include <stdarg.h>

#define VECTOR(size) __attribute__((vector_size(size)))
#define SAME(a, type, ...) ({ type x = a, y = {__VA_ARGS__}; !memcmp(&x, &y, sizeof x); })
typedef int Ints VECTOR(16), Pair VECTOR(8), Eight VECTOR(32), Many VECTOR(4096);
typedef unsigned Unsigneds VECTOR(16);
typedef float Floats VECTOR(16), TwoFloats VECTOR(8);
typedef double OneDouble VECTOR(8);
typedef long double Extended VECTOR(32);
typedef _Float16 Halves VECTOR(16), TwoHalves VECTOR(4);
typedef enum { LOW, HIGH } Level;
typedef Level Levels VECTOR(16);
typedef int Unaligned VECTOR(16) __attribute__((may_alias, aligned(1)));

static const Ints base = {1, 2, 3};
static Ints sum = base * 2 + (Ints){10, 20, 30, 40}, mask = base > 1;
static Ints chosen = __builtin_shuffle(base, -base, (Ints){4, 1, 14, 3});
static Floats converted = __builtin_convertvector(base, Floats) / 2;
static Pair from_bits = (Pair)0x500000007;
static long bits = (long)(Pair){1, 2};

static void constants(void) {
    EXPECT(SAME(sum, Ints, 12, 24, 36, 40) && SAME(mask, Ints, 0, -1, -1));
    EXPECT(SAME(chosen, Ints, -1, 2, -3) && SAME(converted, Floats, 0.5, 1, 1.5));
    EXPECT(SAME(from_bits, Pair, 7, 5) && bits == 0x200000001);
}

static void rare_elements(void) {
    Extended e = {OPAQUE(int, 1), 2};
    e = -e / 4 + 1;
    EXPECT(e[0] == 0.75 && e[1] == 0.5 && (e > 0.5)[0] == -1 && (e > 0.5)[1] == 0);
    Halves h = {OPAQUE(int, 1), 2, 2048};
    h[3] = 5;
    h = __builtin_shufflevector(h + 1, -h, 0, 1, 2, 3, 8, 9, 10, 11);
    EXPECT(SAME(h, Halves, 2, 3, 2048, 6, -1, -2, -2048, -5));
    TwoHalves two = __builtin_convertvector((Pair){OPAQUE(int, 3), 4}, TwoHalves);
    two[1] *= two[0];
    EXPECT(two[0] == 3 && two[1] == 12 && (two == 12)[1] == -1);
    OneDouble one = {OPAQUE(int, 1)};
    EXPECT((long)(one * 2) == 1L << 62 && ((Pair)one)[1] == 0x3ff00000);
    Levels levels = {HIGH, LOW};
    EXPECT((levels ^ 1)[1] == HIGH);
    Many many = {OPAQUE(int, 1)};
    many = (many + 3) * 5 / 3;
    EXPECT(many[0] == 6 && many[1023] == 5);
}

static void signs(void) {
    Ints i = {OPAQUE(int, -8), -7, 7, 8};
    Unsigneds u = {2, 2, 2, 2};
    EXPECT(SAME(i < u, Ints, 0) && SAME(i / u, Ints, -4, -3, 3, 4) && (u / i)[0] == 0);
    EXPECT(SAME(i >> u, Ints, -2, -2, 1, 2) && SAME(i % 4, Ints, 0, -3, 3, 0));
}

static int calls;
NOINLINE static Ints counted(void) { return (Ints){1, 2, 3, 4} + calls++; }

static void effects(void) {
    Ints all[2] = {0}, *next = all, v = {1, 2, 3, 4};
    Ints old = (*next++)++;
    EXPECT(next == all + 1 && SAME(old, Ints, 0) && SAME(all[0], Ints, 1, 1, 1, 1));
    EXPECT(SAME(__builtin_shuffle(counted(), (Ints){3, 2, 1, 0}), Ints, 4, 3, 2, 1) && calls == 1);
    EXPECT(counted()[OPAQUE(int, 2)] == 4 && calls == 2);
    v = (Ints){v[3], v[2], v[1], v[0]};
    EXPECT(v[0]++ == 4 && --v[3] == 0 && SAME(v, Ints, 5, 3, 2, 0));
    Eight wide = {1, 2, 3, 4, 5, 6, 7, 8}, before = wide--;
    wide = __builtin_shuffle(wide, before);
    EXPECT(SAME(wide, Eight, 1, 2, 3, 4, 5, 6, 7, 0));
    register Ints kept = v;
    kept[OPAQUE(int, 1)] = 9;
    EXPECT(kept[1] == 9);
}

NOINLINE static float through_alias(float *numbers) {
    numbers[1] = 1;
    *(Unaligned *)(numbers + 1) ^= 1 << 31;
    return numbers[1];
}

static void qualifiers(void) {
    volatile Eight changing = {1, 2};
    changing[1] += 5;
    changing *= changing;
    EXPECT(SAME(changing, Eight, 1, 49));
    static _Atomic Pair small;
    static _Atomic Ints large;
    small += (Pair){1, 2};
    large++;
    EXPECT(SAME(small, Pair, 1, 2) && SAME(large, Ints, 1, 1, 1, 1));
    EXPECT(through_alias((float[5]){0}) == -1);
}

NOINLINE static int unnamed(int count, ...) {
    va_list list;
    va_start(list, count);
    int total = 0;
    while (count--) {
        total += va_arg(list, Ints)[3];
        total += va_arg(list, Eight)[7];
    }
    va_end(list);
    return total;
}

/* The lanes of a register that a short vector does not use must raise no exception. */
static void flags(void) {
    static volatile TwoFloats a = {6, 8}, b = {3, 2}, quotient;
    feclearexcept(FE_ALL_EXCEPT);
    quotient = a / b;
    EXPECT(!fetestexcept(FE_ALL_EXCEPT) && quotient[1] == 4);
}

int main(void) {
    constants();
    rare_elements();
    signs();
    effects();
    qualifiers();
    flags();
    Eight eight = {0, 0, 0, 0, 0, 0, 0, 100};
    EXPECT(unnamed(2, sum, eight, sum, eight * 2) == 380);
}
