// What static initializers may hold, and what they come to.
// RUN: lrcc %s -o %t && %t | FileCheck %s
// RUN: gcc -w %s -o %t && %t | FileCheck %s
int printf(const char *, ...);
struct item { const char *name; int *where; int bits : 4; };
int table[4] = {10, 11, 12, 13};
const int five = 5;

int *middle = &table[3] - 1;
long distance = &table[3] - table;
long as_integer = (long)table + 4;
int from_const = five * 2, from_string = "abc"[1], length = __builtin_strlen("four");
int truths = !table + (table != 0) + (&table[1] > table) + (0 ?: 4);
unsigned __int128 wide = (unsigned __int128)3 << 100;
_Complex double product = (1 + 2i) * (3.0 - 1.0i), quotient = (5.0 + 5.0i) / (1.0 + 2.0i);
double infinite = 1 / 0.0, not_a_number = 0.0 / 0.0;
long double third = 1.0L / 3;
int *literal = (int[]){7, 8} + 1;
struct item copied = (struct item){"copied", table + 1, -3};
struct item overridden[] = {[0 ... 2] = {"all", table}, [1].where = 0, [2] = {.bits = 2}};
struct { int count; short items[]; } flexible = {3, {4, 5, 6}};
char patched[2][4] = {"abc", "def", [0][1] = 'X'};

int main(void) {
    // CHECK: 12 3 11 10 98 4 6
    printf("%d %ld %d %d %d %d %d\n", *middle, distance, *(int *)as_integer, from_const, from_string, length, truths);
    // CHECK: 3000000000 5 5 3 -1
    printf("%lx %g %g %g %g\n", (long)(wide >> 64), __real__ product, __imag__ product, __real__ quotient, __imag__ quotient);
    // CHECK: inf nan 0.3333333333333333333
    printf("%g %g %.19Lf\n", infinite, not_a_number, third);
    // CHECK: 8 copied 11 -3
    printf("%d %s %d %d\n", *literal, copied.name, *copied.where, copied.bits);
    // CHECK: 10 all (nil) (nil) 2
    printf("%d %s %p %p %d\n", *overridden[0].where, overridden[1].name, overridden[1].where, overridden[2].name, overridden[2].bits);
    // CHECK: 6 aXc def
    printf("%d %s %s\n", flexible.items[2], patched[0], patched[1]);

    static const int steps[] = {0, &&second - &&first};
    goto *(&&first + steps[1]);
first:
    return 1;
second:;
    // A range evaluates its value once.
    int calls = 0, ranged[4] = {[0 ... 3] = ++calls, [2] = 9};
    // CHECK: 1 1 9 1
    printf("%d %d %d %d\n", calls, ranged[0], ranged[2], ranged[3]);
}
