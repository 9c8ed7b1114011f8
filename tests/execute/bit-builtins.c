// The built-in functions on bits, and the library functions that are done in place.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"
#include <stdlib.h>
#include <string.h>

#define I(x) OPAQUE(int, x)
#define L(x) OPAQUE(long, x)

static NOINLINE void *return_address(void) { return __builtin_return_address(0); }

int main(void) {
    EXPECT(__builtin_clz(I(0x100)) == 23 && __builtin_clzl(L(0x100)) == 55);
    EXPECT(__builtin_ctz(I(0x180)) == 7 && __builtin_ctzll(L(1L << 40)) == 40);
    EXPECT(__builtin_popcount(I(-2)) == 31 && __builtin_popcountl(L(-2)) == 63);
    EXPECT(__builtin_parity(I(7)) == 1 && __builtin_parityl(L(0x100000001)) == 0);
    EXPECT(__builtin_ffs(I(0)) == 0 && __builtin_ffs(I(8)) == 4 && __builtin_ffsl(L(1L << 40)) == 41);
    EXPECT(__builtin_clrsb(I(0)) == 31 && __builtin_clrsb(I(-5)) == 28 && __builtin_clrsbl(L(1)) == 62);
    EXPECT(__builtin_bswap16(I(0x12f4)) == 0xf412 && __builtin_bswap32(I(0x12345678)) == 0x78563412);
    EXPECT(__builtin_bswap64(L(0x0102030405060708)) == 0x0807060504030201);
    EXPECT(abs(I(-3)) == 3 && labs(L(-1L << 40)) == 1L << 40 && llabs(L(4)) == 4);

    char text[24] = "abcdefghijklmnopqrstuvw", copy[24];
    EXPECT(memcpy(copy, text, 23) == copy && memmove(text + 1, text, 8) == text + 1);
    EXPECT(memset(copy + 2, 0, 19) == copy + 2 && memcmp(text, "aabcdefghj", 10) == 0);
    EXPECT(copy[1] == 'b' && !copy[2] && !copy[20] && copy[21] == 'v');

    __builtin_prefetch(text);
    char *frame = __builtin_frame_address(0);
    EXPECT(frame > text && frame < text + 4096 && return_address() != 0);
}
