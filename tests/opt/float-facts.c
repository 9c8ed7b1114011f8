// A comparison of floats is settled by the branches before it, and by NaN, infinity or fabs.
// RUN: lrcc -O1 --verify-each %s -o %t && %t
#include <math.h>
void impossible(void);

__attribute__((noinline)) int settled(double x, double y) {
    if ((x == y && x != y) || (x < y && y < x) || x > INFINITY || x >= NAN || fabs(x) < 0)
        impossible();
    if (!isunordered(x, y) && !(x >= y) && !(x < y))
        impossible();
    return 0;
}

__attribute__((noinline)) int unsettled(double x, double y) {
    return (!(x < y) && !(x >= y)) + 2 * (x <= INFINITY) + 4 * (fabs(x) <= 0) + 8 * (x == x);
}

int main(void) {
    return settled(NAN, 1) || unsettled(NAN, 1) != 1 || unsettled(1, NAN) != 11 ||
           unsettled(-0.0, 0) != 14;
}
