// One instruction covers several operations, even at -O0.
// RUN: lrcc -O0 -S %s -o - | FileCheck %s
// RUN: lrcc -O2 -S %s -o - | FileCheck --check-prefixes=CHECK,FAST %s
struct Node { int count; unsigned short flags; long items[4]; };
int other(int);

// CHECK-LABEL: update:
// CHECK:         addl $5, (%rdi)
void update(struct Node *node) { node->count += 5; }

// CHECK-LABEL: element:
// CHECK:         movq 8(%rdi,%rsi,8), %rax
long element(struct Node *node, long i) { return node->items[i]; }

// CHECK-LABEL: flagged:
// CHECK:         testb $4, 5(%rdi)
// FAST:          jmp other
int flagged(struct Node *node) { return node->flags & 0x400 ? other(1) : 0; }

// CHECK-LABEL: dense:
// CHECK:         jmp *%r
int dense(int x) {
    switch (x) {
    case 1: return other(7);
    case 2: return 9;
    case 3: return other(x) + 1;
    case 5: return 4;
    case 6: return -x;
    }
    return 0;
}

// CHECK-LABEL: is_space:
// CHECK:         btq
int is_space(int c) {
    switch (c) {
    case ' ': case '\t': case '\n': case '\r': return 1;
    }
    return 0;
}

// FAST-LABEL: least:
// FAST:         minsd %xmm1, %xmm0
double least(double a, double b) { return a < b ? a : b; }
