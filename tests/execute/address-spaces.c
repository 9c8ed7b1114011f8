// __seg_fs and __seg_gs: every kind of access goes through the segment's base.
// REQUIRES: x86_64
// RUN: lrcc -O0 -g --verify-each %s -o %t && %t
// RUN: lrcc -O2 -fPIC --verify-each %s -o %t && %t
#include "Inputs/expect.h"
#include <asm/prctl.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

_Static_assert(__SEG_FS && __SEG_GS, "the macros");

struct block {
    signed char small;
    unsigned short medium;
    int numbers[4];
    double real;
    long double extended;
    _Complex float pair;
    __int128 wide;
    int low : 3, high : 17;
    struct text { char letters[101]; } text;
    int __seg_gs *next;
};

static struct block block;

int main(void) {
    EXPECT(*(pthread_t __seg_fs *)0x10 == pthread_self());

    EXPECT(syscall(SYS_arch_prctl, ARCH_SET_GS, (char *)&block - 64) == 0);
    struct block __seg_gs *far = (struct block __seg_gs *)64;
    far->small = -3, far->medium = 65535, far->real = 1.5, far->extended = 2.5L;
    far->pair = 1 + 2i, far->wide = (__int128)5 << 70, far->low = -2, far->high = 60000;
    EXPECT(block.small == -3 && block.medium == 65535 && block.real == 1.5);
    EXPECT(block.extended == 2.5L && block.pair == 1 + 2i && block.wide >> 70 == 5);
    EXPECT(block.low == -2 && block.high == 60000);
    EXPECT(far->small++ == -3 && ++far->medium == 0 && (far->real *= 2) == 3);
    EXPECT(__imag__ far->pair == 2 && (far->low += 1) == -1 && far->high == 60000);

    for (int __seg_gs *each = far->numbers; each < far->numbers + 4; each++)
        *each = each - far->numbers;
    far->next = &far->numbers[3];
    EXPECT(block.numbers[2] == 2 && *far->next == 3);

    struct text text = {"first", .letters[100] = 'z'};
    far->text = text;
    EXPECT(memcmp(&block.text, &text, sizeof text) == 0);
    block.text.letters[99] = 'y';
    text = far->text;
    EXPECT(text.letters[99] == 'y' && text.letters[100] == 'z');

    __asm__("add%z0 $10, %0" : "+m"(far->numbers[1]));
    EXPECT(block.numbers[1] == 11);
    EXPECT(!__builtin_add_overflow(20, 22, &far->numbers[0]) && block.numbers[0] == 42);
    EXPECT(_Generic(&far->real, double *: 0, double __seg_gs *: 1));
}
