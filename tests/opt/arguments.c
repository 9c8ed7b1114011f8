// A static function is not passed what is constant or unused, unless some call is out of sight.
// RUN: lrcc -O2 --disable-pass=inline,unfold --verify-each --emit=opt %s | FileCheck %s
// RUN: lrcc -O2 --disable-pass=inline --verify-each %s -o %t && %t
#include "../execute/Inputs/expect.h"
struct Pair { long first, second; };
static long total;

// CHECK-LABEL: function @digits(i32 t1) -> i32
static int digits(int n, int base, int unused) { return n ? 2 * digits(n / base, base, unused) - n % 2 : 1; }

// CHECK-LABEL: function @add({{.*}} &{{[a-z0-9]+}}, f64 t1) internal
static long add(long *sum, struct Pair pair, double scale) { return *sum += pair.second * scale; }

// CHECK-LABEL: function @pointed_to(i32 t1) -> i32
static int pointed_to(int n) { return n + total; }
int (*volatile pointer)(int) = pointed_to;

// CHECK-LABEL: function @from_unoptimized(i32 t1) -> i32
static int from_unoptimized(int n) { return n + total; }
__attribute__((optimize("O0"))) static int unoptimized(void) { return from_unoptimized(1); }

// CHECK-LABEL: function @zeros(f64 t1) -> f64
static double zeros(double zero) { return 1 / zero; }

int main(int count, char **arguments) {
    EXPECT(digits(count * 200, 10, count) == 8 && digits(count * 4, 10, 5) == 2);
    add(&total, (struct Pair){1, 2}, 2), add(&total, (struct Pair){3, 4}, 3);
    EXPECT(total == 16 && pointed_to(1) == 17 && pointer(2) == 18 && unoptimized() == 17);
    EXPECT(zeros(0.0) > 0 && zeros(-0.0) < 0);
}
