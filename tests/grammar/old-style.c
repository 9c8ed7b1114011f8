// K&R definitions, implicit int, and GNU C's old designators.
// RUN: lrcc -std=gnu89 -Werror %s -o %t && %t | FileCheck %s
count = 2, *place = &count;
static twice(n) { return 2 * n; }
double half(x, c) float x; char c; { return x / 2 + c; }
int (*pick(which))() register which; { return which ? twice : 0; }
struct point { int x, y; } point = {y: 4, x: 3};
int sparse[] = {[2] 9};
int restrict = 6;

main() {
    // CHECK: 4 2.5 10 3 4 9 6
    printf("%d %g %d %d %d %d %d\n", twice(*place), half(3.0, 257), pick(1)(5), point.x, point.y, sparse[2], restrict);
    return 0;
}
