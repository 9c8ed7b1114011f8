// -ftrapv aborts on signed overflow, and on nothing else.
// RUN: for options in -ftrapv '-O2 -fwrapv -ftrapv' '-O2 -DPRAGMA'; do \
// RUN:   lrcc $options --verify-each %s -o %t && %t || exit 1; \
// RUN:   for case in a b c d e f g h; do not --crash %t $case || exit 1; done; done
// RUN: lrcc -ftrapv -fwrapv %s -o %t && %t a
#include "Inputs/expect.h"

#ifdef PRAGMA
#pragma GCC optimize "trapv"
#endif

int abs(int);

int main(int count, char **arguments) {
    volatile int most = 0x7fffffff, least = -most - 1;
    volatile long long_most = 0x7fffffffffffffff;
    volatile __int128 wide = (__int128)1 << 126;
    volatile signed char narrow = 127;
    _Atomic int atomic = most;
    EXPECT(most + least == -1 && most + 1U == 0x80000000 && -most - 1 == least && abs(-most) == most);
    EXPECT(++narrow == -128 && ++atomic == least && wide * -2 < 0 && long_most * -1 < 0);
    struct { long wide : 40; } field = {(1L << 39) - 1};
    EXPECT(++field.wide < 0);
    switch (count > 1 ? arguments[1][0] : 0) {
    case 'a': most = most + 1; break;
    case 'b': least--; break;
    case 'c': most *= 2; break;
    case 'd': least = -least; break;
    case 'e': least = abs(least); break;
    case 'f': long_most += most; break;
    case 'g': wide *= 2; break;
    case 'h': wide = -(wide * -2); break;
    }
}
