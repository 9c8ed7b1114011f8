// What GNU C lets a static initializer read and call, and some builtins that go with that.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: gcc -w %s -o %t && %t
#include "Inputs/expect.h"
#include <math.h>
int abs(int);

struct entry { int key; const char *text; short pair[2]; int bits : 5; double weight; };
struct link { const char *text; };
int cells[4] = {10, 11, 12, 13};
int twice(int x) { return 2 * x; }

static const struct entry model = {1, "model", {3, -4}, -7, 2.5};
static const int primes[8] = {2, 3, 5, [6] = 17};
static const char *const greeting = "hello";
static const char word[] = "word";
int *const second = &cells[1];
int *const unnamed = (int[]){21, 22};
int (*const doubler)(int) = twice;
static const struct link only_address = {"only"};
static const struct { char tag; struct entry inner; } outer = {'t', {9, "inner"}};

// This takes over the memory of the trees above.
int filler(int x) { return printf("%s %d %s", "filler filler", x * x + cells[x & 3], "and more"); }

struct entry copy = model, copies[] = {model, {2, "own"}, outer.inner};
int key = model.key + model.pair[1], bits = model.bits, through_arrow = (&model)->pair[0];
double weight = model.weight * 2;
int prime = primes[2], after_gap = primes[6];
const char *tail = greeting + 3, *member_text = model.text + 1;
char letter = word[1];
int *third = second + 1, *literal = unnamed + 1;
int (*function)(int) = doubler;
#ifdef __lrcc__
int *inner_literal = (const struct { int *cells; }){(int[]){31}}.cells;
#endif
struct link copied_link = only_address, from_literal = (struct link){"literal"};
struct link from_literals[] = {(struct link){"a"}, (struct link){"b"}};

double root = sqrt(2.0), power = pow(2, 10), logarithm = log(2.0), whole = floor(-2.5);
float single = sqrtf(2);
long double pi = 4 * atanl(1);
int distance = abs(-6);

int (*pointer)(int);
__typeof__(*pointer) twice;
typedef __typeof__(*pointer) Function;
Function twice;

int main(void) {
    EXPECT(copy.key == 1 && !strcmp(copy.text, "model") && copy.pair[1] == -4 && copy.bits == -7);
    EXPECT(copies[0].weight == 2.5 && !strcmp(copies[1].text, "own"));
    EXPECT(copies[2].key == 9 && !strcmp(copies[2].text, "inner"));
    EXPECT(key == -3 && bits == -7 && through_arrow == 3 && weight == 5);
    EXPECT(prime == 5 && after_gap == 17 && letter == 'o');
    EXPECT(!strcmp(tail, "lo") && !strcmp(member_text, "odel"));
    EXPECT(third == &cells[2] && literal == unnamed + 1 && *literal == 22 && function(4) == 8);
    EXPECT(!strcmp(copied_link.text, "only") && !strcmp(from_literal.text, "literal"));
    EXPECT(!strcmp(from_literals[1].text, "b"));

#ifdef __lrcc__
    EXPECT(*inner_literal == 31);
#endif

    static const struct link local = {"local"};
    static const char *local_text = local.text;
    EXPECT(!strcmp(local_text, "local"));

    EXPECT(root == 0x1.6a09e667f3bcdp0 && power == 1024 && logarithm == 0x1.62e42fefa39efp-1);
    EXPECT(whole == -3 && single == 0x1.6a09e6p0f && pi == 0xc.90fdaa22168c234c4c6628b80dc1cd1p-2L && distance == 6);

    extern __typeof__(*pointer) twice;
    EXPECT(twice(5) == 10);
    EXPECT(__builtin_powi(OPAQUE(double, 2), OPAQUE(int, -3)) == 0.125);
    EXPECT(__builtin_powif(OPAQUE(float, 3), OPAQUE(int, 4)) == 81);
    EXPECT(__builtin_powil(OPAQUE(long double, -2), OPAQUE(int, 65)) == -0x1p65L);
    EXPECT(!strcmp(__builtin_FUNCTION(), "main") && !strcmp(__builtin_FILE(), __FILE__));
}
