// The builtins that count the bits of any integer type agree with loops over those bits.
// RUN: lrcc %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include <assert.h>

typedef unsigned __int128 Wide;

// How many bits in a row, from one end, equal `bit`.
static int run(Wide x, int width, int from_top, int bit) {
    int count = 0;
    while (count < width && (int)(x >> (from_top ? width - 1 - count : count) & 1) == bit)
        count++;
    return count;
}

static int after_run(Wide x, int width, int from_top, int bit) {
    int count = run(x, width, from_top, bit);
    return count == width ? 0 : count + 1;
}

static int ones(Wide x) { return x ? (int)(x & 1) + ones(x >> 1) : 0; }

#define CHECK(type, width)                                                                 \
    do {                                                                                   \
        unsigned type x = (unsigned type)value;                                            \
        int leading = run(x, width, 1, 0), trailing = run(x, width, 0, 0);                 \
        assert(!x || (__builtin_clzg(x) == leading && __builtin_ctzg(x) == trailing));     \
        assert(__builtin_clzg(x, -7) == (x ? leading : -7));                               \
        assert(__builtin_ctzg(x, -7) == (x ? trailing : -7));                              \
        assert(__builtin_popcountg(x) == ones(x) && __builtin_parityg(x) == ones(x) % 2);  \
        assert(__builtin_ffsg((signed type)x) == after_run(x, width, 0, 0));               \
        assert(__builtin_clrsbg((signed type)x) == run(x, width, 1, !leading) - 1);        \
        assert(__builtin_stdc_leading_zeros(x) == leading);                                \
        assert(__builtin_stdc_trailing_zeros(x) == trailing);                              \
        assert(__builtin_stdc_leading_ones(x) == run(x, width, 1, 1));                     \
        assert(__builtin_stdc_trailing_ones(x) == run(x, width, 0, 1));                    \
        assert(__builtin_stdc_first_leading_one(x) == after_run(x, width, 1, 0));          \
        assert(__builtin_stdc_first_leading_zero(x) == after_run(x, width, 1, 1));         \
        assert(__builtin_stdc_first_trailing_one(x) == after_run(x, width, 0, 0));         \
        assert(__builtin_stdc_first_trailing_zero(x) == after_run(x, width, 0, 1));        \
        assert(__builtin_stdc_count_ones(x) == ones(x));                                   \
        assert(__builtin_stdc_count_zeros(x) == width - ones(x));                          \
        assert(__builtin_stdc_has_single_bit(x) == (ones(x) == 1));                        \
        assert(__builtin_stdc_bit_width(x) == width - leading);                            \
        Wide floor = x ? (Wide)1 << (width - 1 - leading) : 0;                             \
        assert(__builtin_stdc_bit_floor(x) == floor);                                      \
        assert(__builtin_stdc_bit_ceil(x) ==                                               \
               (unsigned type)(!x ? 1 : floor == x ? floor : 2 * floor));                  \
    } while (0)

static void check(Wide value) {
    CHECK(char, 8);
    CHECK(short, 16);
    CHECK(int, 32);
    CHECK(long, 64);
    CHECK(__int128, 128);
    CHECK(_BitInt(3), 3);
    CHECK(_BitInt(37), 37);
    CHECK(_BitInt(100), 100);
    Wide swapped = __builtin_bswap128(value);
    for (int i = 0; i < 128; i += 8)
        assert((unsigned char)(swapped >> i) == (unsigned char)(value >> (120 - i)));
}

_Static_assert(__builtin_clzg((unsigned char)1) == 7 && __builtin_ctzg((Wide)1 << 99) == 99, "");
_Static_assert(__builtin_stdc_bit_ceil(1000u) == 1024 && __builtin_clrsbg(-1L) == 63, "");
_Static_assert(__builtin_bswap128(1) == (Wide)1 << 120 && __builtin_clzg(0u, 5) == 5, "");
_Static_assert(sizeof __builtin_stdc_bit_floor((unsigned short)9) == 2, "");

static void check_wide(int position) {
    unsigned _BitInt(300) x = (unsigned _BitInt(300))5 << position;
    assert(__builtin_clzg(x) == 297 - position && __builtin_ctzg(x, 0) == position);
    assert(__builtin_popcountg(x) == 2 && __builtin_stdc_count_zeros(x) == 298);
    assert(__builtin_stdc_bit_floor(x) == x / 5 * 4 && __builtin_stdc_bit_ceil(x) == x / 5 * 8);
    assert(__builtin_clrsbg(~(_BitInt(300))x) == 296 - position);
}

_Static_assert(__builtin_clzg((unsigned _BitInt(300))1 << 200) == 99, "");

int main(void) {
    for (int i = 0; i < 128; i++)
        for (int step = -1; step <= 1; step++) {
            check(((Wide)1 << i) + step);
            check(~((Wide)0x5a3 << i) + step);
        }
    for (int i = 0; i < 297; i++)
        check_wide(i);
    unsigned once = 8;
    int fallback = 0;
    assert(__builtin_stdc_bit_ceil(once++) == 8 && __builtin_ctzg(once++, fallback++) == 0);
    assert(once == 10 && fallback == 1);
    struct {
        unsigned five : 5;
    } fields = {3};
    assert(__builtin_clzg(fields.five) == 3);
}
