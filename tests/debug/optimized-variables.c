// Optimized code shows its variables, in every form of DWARF, and so does its core dump.
// RUN: rm -rf %t && mkdir %t && cd %t && sed -n 's|^// GDB: ||p' %s > commands
// RUN: for flags in -g '-gdwarf-2 -fno-integrated-as' '-gdwarf-4 -ffunction-sections' '-g -gz' \
// RUN:     '-g -gsplit-dwarf' '-gdwarf-4 -gsplit-dwarf -fno-integrated-as'; do \
// RUN:   lrcc -O2 $flags %s -o program && \
// RUN:   %{gdb} -x commands program 2>&1 | FileCheck --check-prefixes=CHECK,CRASH %s || exit 1; \
// RUN: done
// RUN: lrcc -O2 -g %s -o program && %{gdb} -ex run -ex 'generate-core-file core' program
// RUN: %{gdb} -ex 'set print entry-values no' -ex backtrace program core 2>&1 | FileCheck --check-prefix=CRASH %s
#define APART __attribute__((noipa))

typedef struct {
    int x, y;
    double weight;
} Point;

volatile int sink; int plain;
int *volatile nowhere;

APART void use(int value) { sink = value; }
APART void keep(void *address) { sink = !address; }

// GDB: set print entry-values no
// GDB: set print frame-arguments all
// GDB: break 35
// GDB: run
// GDB: info locals
// CHECK: constant = 7
// CHECK-NEXT: unused = -21
// CHECK-NEXT: low = 251 '\373'
// CHECK-NEXT: is_small = false
APART void computed(int n, unsigned long limit) {
    int constant = 7, unused = n * 4 - 1;
    unsigned char low = n; _Bool is_small = (unsigned long)n < limit;
    use(n + (int)limit);
}

// GDB: break 46
// GDB: continue
// GDB: print local
// CHECK: pieces (point={x = {{.*}}, y = 2, weight = {{.*}}, scale=3)
// CHECK: = {x = 3, y = 9, weight = 0.5}
APART double pieces(Point point, int scale) {
    Point local = {point.x * scale, 9, point.weight};
    sink = local.x;
    sink = point.y + local.y;
    return local.weight;
}

// A dead store is not made, so memory is not shown until it is up to date again.
// GDB: break 62
// GDB: break 64
// GDB: continue
// GDB: print cells
// GDB: continue
// GDB: print cells
// CHECK: = <optimized out>
// CHECK: = {5, 4}
APART void stale(int n) {
    int cells[2] = {1, n};
    keep(cells), cells[0] = 2;
    plain = n;
    cells[0] = 5, keep(cells);
    use(n);
    keep(cells);
}

// The arguments of `forgets` are nowhere in its frame, and `passes_on` has no frame at all.
// GDB: continue
// GDB: backtrace
// CRASH: #0 {{.*}}fetch (from=0x0, offset=2)
// CRASH: #1 {{.*}}crash (a=1, b=2, c=3, d=4, e=5, f=6, on_stack=7, ratio=1.5)
// CRASH-NEXT: #2 {{.*}} forgets (count=41, name={{.*}} "name")
// CRASH-NEXT: #3 {{.*}} passes_on (count=40)
// CRASH-NEXT: #4 {{.*}} main
static int fetch(const int *from, int offset) { return from[offset]; }

APART void crash(int a, int b, int c, int d, int e, int f, int on_stack, double ratio) {
    sink = fetch(nowhere, b);
}

APART void forgets(int count, const char *name) {
    crash(1, 2, 3, 4, 5, 6, 7, 1.5);
    sink = 0;
}

APART void passes_on(int count) { forgets(count + 1, "name"); }

int main(void) {
    computed(-5, 100);
    pieces((Point){1, 2, 0.5}, 3);
    stale(4);
    passes_on(40);
    return sink;
}
