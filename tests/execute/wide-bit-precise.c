// A _BitInt of over 128 bits as an object, an argument and a constant. wide-integers.test has the
// operators.
// RUN: lrcc -std=c23 --verify-each -g %s -latomic -o %t && %t
// RUN: lrcc -std=c23 --verify-each -O2 -fPIC -Wall -Wextra -Werror %s -latomic -o %t && %t
// RUN: lrcc -std=c23 -ftrapv -DOVERFLOW %s -latomic -o %t && not --crash %t
// RUN: not lrcc -std=c23 -DFAULTS -fno-diagnostics-show-caret -fsyntax-only %s 2>&1 | \
// RUN:     FileCheck --implicit-check-not=error: %s
#include <assert.h>
#include <limits.h>
#include <stdarg.h>
#include <stdckdint.h>
#include <stddef.h>
#include <string.h>

typedef _BitInt(200) Wide;
typedef unsigned _BitInt(256) Word;
#define BIG ((Wide)1 << 190)

struct Fields { char tag; Wide a : 130, b : 3, c : 199; Word d; };

#ifdef __x86_64__
static_assert(sizeof(_BitInt(129)) == 24 && alignof(Word) == 8);
#else
static_assert(sizeof(_BitInt(129)) == 32 && alignof(Word) == 16);
#endif
static_assert(sizeof(_BitInt(BITINT_MAXWIDTH)) == 8192);
static_assert(sizeof(struct Fields) == 80 && offsetof(struct Fields, d) == 48);
static_assert(_Generic(0x1'0000000000000000'0000000000000000wb, _BitInt(130): 1));
static_assert(_Generic((Wide)1 + (unsigned __int128)1, Wide: 1) && _Generic(BIG * 1.f, float: 1));
static_assert((Word)-1 > 0 && (Word)(unsigned __int128)-1 >> 127 == 1 && (BIG ?: 1) == BIG);
static_assert(__builtin_constant_p(BIG) && (Wide)-2.9 == -2 && (Wide)(3.5 + __extension__ 2i) == 3);

constexpr Wide big = BIG + 5;
static const struct Fields fixed = {1, -BIG >> 70, -3, BIG, -1};
static Wide derived = fixed.a + fixed.b + big;
static char small[big % 16];
enum { FIVE = (Wide)5 };

static Wide sum(int count, ...) {
    va_list list;
    va_start(list, count);
    Wide total = 0;
    while (count--) {
        total += va_arg(list, Wide);
        total += va_arg(list, int);
    }
    va_end(list);
    return total;
}

static void spoil(Wide *object) { *object = 0; }

static Wide cleaned(Wide value) {
    [[gnu::cleanup(spoil)]] Wide copy = value;
    return copy;
}

static int sign_of(Wide value) {
    switch (value) {
    case -BIG ... -1: return -1;
    case 0: return 0;
    default: return 1;
    }
}

static void objects(void) {
    Wide a = BIG, b, table[20] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, -18};
    assert(a++ == BIG && ++a == BIG + 2 && (a /= 2.0) == BIG / 2 && table[(Wide)17] == -18);
    assert(({ Wide inner = a; inner; }) + ({ Wide inner = 1; inner; }) == BIG / 2 + 1);
    struct Fields fields = fixed;
    b = fields.b = 12;
    assert(b == -4 && fields.a == fixed.a && fields.c == BIG && fields.tag == 1);
    int narrow = 7;
    narrow += BIG;
    narrow <<= (Wide)1;
    assert(narrow == 14 && (_Complex double)a == 0x1p189);
    memset(&a, 0x55, sizeof a); /* the padding too */
    memset(&a, 0, 25);
    assert(!a && a == 0);
}

#define CHECK_ATOMICS(type)                                                                  \
    do {                                                                                     \
        type object = -1, expected = 2;                                                      \
        assert(__atomic_add_fetch(&object, 2, __ATOMIC_SEQ_CST) == 1);                       \
        assert(__atomic_fetch_sub(&object, 3, __ATOMIC_SEQ_CST) == 1 && object == (type)-2); \
        assert(__sync_nand_and_fetch(&object, -3) == 3);                                     \
        assert(!__atomic_compare_exchange_n(&object, &expected, 0, 0, 5, 5) && expected == 3); \
        assert(__sync_val_compare_and_swap(&object, 3, -1) == 3);                            \
        assert(__atomic_fetch_add(&object, 1, 5) == (type)-1);                               \
        assert(__sync_bool_compare_and_swap(&object, 0, -4));                                \
        assert(__atomic_exchange_n(&object, 1, 5) == (type)-4 && __atomic_load_n(&object, 5) == 1); \
        _Atomic type shared = 1;                                                             \
        assert(shared-- == 1 && (shared -= 2) == (type)-2 && shared == (type)-2);            \
    } while (0)

int main(void) {
    assert(derived == BIG - (BIG >> 70) + 2 && sizeof small == FIVE);
    assert(sum(2, BIG, 1, -BIG / 2, 2) == BIG / 2 + 3 && cleaned(BIG) == BIG);
    assert(sign_of(-5) == -1 && sign_of(0) == 0 && sign_of(BIG) == 1);
    Word product;
    assert(!ckd_mul(&product, BIG, 1UL << 63) && ckd_mul(&product, BIG, BIG) && ckd_sub(&product, 0, 1));
    objects();
    CHECK_ATOMICS(_BitInt(5));
    CHECK_ATOMICS(unsigned _BitInt(5));
    CHECK_ATOMICS(unsigned _BitInt(37));
    CHECK_ATOMICS(_BitInt(100));
    CHECK_ATOMICS(Wide);
#ifdef OVERFLOW
    derived *= 1024;
#endif
#ifdef FAULTS
    enum { HUGE = BIG };                     // CHECK: :[[@LINE]]:{{.*}}error: the value of an enumerator must fit in 128 bits
    constexpr Word negative = (Wide)-1;      // CHECK: :[[@LINE]]:{{.*}}error:
    constexpr double inexact = BIG + 1;      // CHECK: :[[@LINE]]:{{.*}}error:
    derived + 1i;                            // CHECK: :[[@LINE]]:{{.*}}error: a complex _BitInt is not supported
    switch (derived) { case BIG: case BIG / 2 * 2:; } // CHECK: :[[@LINE]]:{{.*}}error: {{.*}}case value
    static Wide quotient = BIG / (BIG - BIG); // CHECK: :[[@LINE]]:{{.*}}error:
    Word lanes [[gnu::vector_size(64)]];     // CHECK: :[[@LINE]]:{{.*}}error:
    __asm__("" : "+r"(derived));             // CHECK: :[[@LINE]]:{{.*}}error:
    __asm__("" : : "i"((Wide)1));            // CHECK: :[[@LINE]]:{{.*}}error:
#endif
}
