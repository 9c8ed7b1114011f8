// The builtins that GNU C gained after version 4, other than those that count bits.
// RUN: lrcc %s -o %t -lm && %t
// RUN: lrcc -O2 -g --verify-each %s -o %t -lm && %t
// RUN: lrcc -O2 --emit=opt %s -o %t.ir && lrcc -fPIC %t.ir -o %t -lm && %t
// RUN: lrcc -O2 -S %s -o - | grep -E 'lfence|isb|csdb'
#include <assert.h>
#include <fenv.h>
#include <stdint.h>
#include <string.h>

static void carries(void) {
    static const unsigned long values[] = {0, 1, 2, 1UL << 63, -2UL, -1UL};
    for (int i = 0; i < 6 * 6 * 2; i++) {
        unsigned long a = values[i % 6], b = values[i / 6 % 6], in = i / 36, out;
        unsigned __int128 sum = (unsigned __int128)a + b + in, rest = (unsigned __int128)a - b - in;
        assert(__builtin_addcl(a, b, in, &out) == (unsigned long)sum && out == sum >> 64);
        assert(__builtin_subcl(a, b, in, &out) == (unsigned long)rest && out == rest >> 127);
    }
    unsigned carry = 1;
    assert(__builtin_addc(-1U, 0, carry, &carry) == 0 && carry == 1);
}

#define SIGNALS(type, suffix)                                                            \
    do {                                                                                 \
        volatile type loud = __builtin_nans##suffix(""), quiet = __builtin_nan##suffix(""); \
        volatile type one = 1, infinite = -__builtin_inf##suffix();                      \
        feclearexcept(FE_ALL_EXCEPT);                                                    \
        assert(__builtin_issignaling(loud) && !__builtin_issignaling(quiet));            \
        assert(!__builtin_issignaling(one) && !__builtin_issignaling(infinite));         \
        assert(__builtin_iseqsig(one, 1) && !__builtin_iseqsig(one, infinite));          \
        assert(!fetestexcept(FE_INVALID));                                               \
        assert(!__builtin_iseqsig(quiet, one) && fetestexcept(FE_INVALID));              \
    } while (0)

_Static_assert(__builtin_issignaling(__builtin_nans("1")) && !__builtin_issignaling(1.0), "");

struct Padded {
    char tag;
    long double number;
    unsigned low : 3, : 2, high : 4;
    union {
        char byte;
        struct {
            short half;
            int word;
        };
    };
};

static void padding(int count) {
    struct Padded items[count], expected;
    memset(items, 0xff, sizeof items);
    memset(&expected, 0, sizeof expected);
    memset(&expected.number, 0xff, __LDBL_MANT_DIG__ == 64 ? 10 : 16);
    expected.tag = expected.half = expected.word = -1;
    expected.low = 7, expected.high = 15;
    __builtin_clear_padding(&items[1]);
    assert(!memcmp(&items[1], &expected, sizeof expected));
    assert(memcmp(&items[0], &expected, sizeof expected));
    __builtin_clear_padding(&items);
    for (int i = 0; i < count; i++)
        assert(!memcmp(&items[i], &expected, sizeof expected));
}

static void stack(int size) {
    char *first = __builtin_alloca_with_align(size, 2048);
    char *second = __builtin_alloca_with_align_and_max(size, 8, 100);
    assert((uintptr_t)first % 256 == 0 && second + size <= first);
    assert((char *)__builtin_stack_address() <= second);
}

int main(int count, char **words) {
    carries();
    SIGNALS(float, f);
    SIGNALS(double, );
    SIGNALS(long double, l);
    SIGNALS(__float128, q);
    padding(count + 2);
    stack(count + 20);
#ifdef __x86_64__
    assert(*(void **)__builtin_thread_pointer() == __builtin_thread_pointer());
#endif
    assert(__builtin_speculation_safe_value(words, 0) == words);
    assert(__builtin_assoc_barrier(count + 0.5) - 1 == 0.5);
    __attribute__((assume(count == 1)));
    [[gnu::assume(count++ > 0)]];
    return count - 1;
}
