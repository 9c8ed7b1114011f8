// gdb prints every kind of object, whichever way the object file is made.
// RUN: sed -n 's|^// GDB: ||p' %s > %t.gdb
// RUN: lrcc -g %s -o %t && %{gdb} -x %t.gdb %t 2>&1 | FileCheck %s
// RUN: lrcc -g -fno-integrated-as -fcommon %s -o %t && %{gdb} -x %t.gdb %t 2>&1 | FileCheck %s
// RUN: lrcc -gdwarf-2 -fPIC -ffunction-sections %s -o %t && %{gdb} -x %t.gdb %t 2>&1 | FileCheck %s
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef enum { RED, GREEN = 5, DARK = -2 } Colour;
enum { UNNAMED = 77 };
typedef struct Node Node;
typedef int Measure(const Node *, size_t);
struct Node {
    Node *next;
    const char *name;
    unsigned low : 3;
    int : 2;
    long wide : 40;
    union {
        int whole;
        unsigned char bytes[4];
    };
    Colour colour;
    Measure *measure;
};
struct Cast {
    short only;
};
struct Large {
    long a, b, c;
};

int global = 11, tentative;
static const double table[2][2] = {{1, 2}, {3, 4.5}};
_Thread_local int own = 42;

static int measure(const Node *node, size_t extra) {
    return node->low + extra + UNNAMED;
}

static void stop(void) {}

static struct Large take(char c, float f, struct Large large, long double x, __int128 big, int a, int b,
                         int d, int on_stack) {
    large.a += c + f + x + big + a + b + d + on_stack;
    return large;
}

static void arrays(int rows, int columns, int given[rows][columns]) {
    double line[columns];
    short grid[rows][columns];
    for (int i = 0; i < columns; i++)
        line[i] = grid[0][i] = grid[1][i] = given[1][i];
    stop();
}

int main(void) {
    static int calls = 3;
    static _Thread_local long own_local = -7;
    Node last = {NULL, "last", 5, -9, {0x01020304}, DARK, measure};
    Node first = {.next = &last, .colour = GREEN};
    bool truth = true;
    _Complex double z = __builtin_complex(1.0, -2.0);
    _Complex long double long_z = __builtin_complex(3.0L, 4.0L);
    unsigned __int128 huge = (unsigned __int128)1 << 100;
    __float128 quad = 2.5;
    _Alignas(64) volatile int aligned = 64;
    void *opaque = &calls;
    ((struct Cast *)opaque)->only += tentative;
    stop();
    take('x', 1.5F, (struct Large){1, 2, 3}, 2.5L, -3, 4, 5, 6, 7);
    arrays(2, 3, (int[][3]){{1, 2, 3}, {4, 5, 6}});
    return fflush(stdout);
}

// GDB: break stop
// GDB: break take
// GDB: run
// GDB: up
// GDB: info locals
// CHECK: calls = 3
// CHECK-NEXT: own_local = -7
// CHECK-NEXT: last = {next = 0x0, name = 0x{{.*}} "last", low = 5, wide = -9, {whole = 16909060, bytes = "\004\003\002\001"}, colour = DARK, measure = 0x{{.*}} <measure>}
// CHECK-NEXT: first = {next = 0x{{.*}}, colour = GREEN, measure = 0x0}
// CHECK-NEXT: truth = true
// CHECK-NEXT: z = 1 + -2i
// CHECK-NEXT: long_z = 3 + 4i
// CHECK-NEXT: huge = 1267650600228229401496703205376
// CHECK-NEXT: quad = 2.5
// CHECK-NEXT: aligned = 64

// GDB: printf "%d %d %d %d %s\n", global, tentative, own, UNNAMED, first.next->name
// GDB: print table
// GDB: print *(struct Cast *)opaque
// GDB: print stdout->_fileno
// CHECK: 11 0 42 77 last
// CHECK-NEXT: = {{[{][{]}}1, 2}, {3, 4.5}}
// CHECK-NEXT: = {only = 3}
// CHECK-NEXT: = 1

// GDB: whatis first.next
// GDB: whatis Measure
// GDB: whatis measure
// GDB: whatis table
// GDB: whatis aligned
// GDB: ptype Colour
// CHECK-NEXT: type = Node *
// CHECK-NEXT: type = int (const Node *, size_t)
// CHECK-NEXT: type = int (const Node *, size_t)
// CHECK-NEXT: type = const double [2][2]
// CHECK-NEXT: type = volatile int
// CHECK-NEXT: type = enum {RED, GREEN = 5, DARK = -2}

// GDB: continue
// GDB: info args
// GDB: finish
// CHECK: c = 120 'x'
// CHECK-NEXT: f = 1.5
// CHECK-NEXT: large = {a = 1, b = 2, c = 3}
// CHECK-NEXT: x = 2.5
// CHECK-NEXT: big = -3
// CHECK: on_stack = 7
// CHECK: Value returned is ${{.}} = {a = 144, b = 2, c = 3}

// GDB: continue
// GDB: up
// GDB: info locals
// GDB: print *given
// GDB: print sizeof grid
// CHECK: line = {4, 5, 6}
// CHECK-NEXT: grid = {{[{][{]}}4, 5, 6}, {4, 5, 6}}
// CHECK-NEXT: = {1, 2, 3}
// CHECK-NEXT: = 12
