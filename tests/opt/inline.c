// RUN: lrcc -O2 --verify-each --emit=opt %s | FileCheck --implicit-check-not='function @' %s
// RUN: lrcc -O2 --disable-pass=inline --emit=opt %s | FileCheck --check-prefix=OFF %s
// RUN: lrcc -O2 -fPIC --emit=opt %s | FileCheck --check-prefix=SHARED %s
// RUN: lrcc -O0 %s -o %t && %t

typedef struct { int x, y; } Point;
static Point moved(Point p, int by) { return (Point){p.x + by, p.y + by}; }

// This has no definition to fall back on, so it is inlined even at -O0.
inline __attribute__((always_inline)) int twice(int x) { return 2 * x; }

// CHECK: function @kept
static __attribute__((noinline)) int kept(void) { return 1; }

// CHECK: function @visible
int visible(void) { return 4; }

// CHECK:      function @main
// CHECK:        call.i32 @kept()
// CHECK-NOT:    {{call|load|store}}
// OFF:        call @moved
// SHARED:     call.i32 @visible()
int main(void) { return kept() + twice(moved((Point){1, 2}, visible()).y) - 13; }
