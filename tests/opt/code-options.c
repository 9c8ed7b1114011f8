// Each option that turns off a kind of inlining, tail recursion or library calls does just that.
// RUN: calls() { lrcc -O2 "$@" --emit=opt %s | grep -o 'call[^@]*@[a-z]*' | cut -d@ -f2 | sort -u | xargs; }; \
// RUN: { calls; calls -fno-inline; calls -fno-inline-functions; calls -fno-inline-small-functions; \
// RUN:   calls -fno-inline-functions-called-once; calls -fno-optimize-sibling-calls; \
// RUN:   calls -fno-tree-loop-distribute-patterns; } | FileCheck --match-full-lines %s
// CHECK:      memset note
// CHECK-NEXT: declared medium memset note once tiny
// CHECK-NEXT: medium memset note
// CHECK-NEXT: medium memset note tiny
// CHECK-NEXT: memset note once
// CHECK-NEXT: down memset note
// CHECK-NEXT: note
void note(int);
#define FOUR note(1), note(2), note(3), note(4)

static inline __attribute__((always_inline)) void forced(void) { FOUR; }
static inline void declared(void) { FOUR; }
int tiny(int x) { return x + 1; }
void medium(void) { FOUR; }
static void once(void) { FOUR, FOUR, FOUR; }
int all(int x) { return forced(), declared(), medium(), once(), tiny(x); }

int down(int x) { return x ? down(x - 1) : 7; }

void fill(char *bytes, long count) {
    for (long i = 0; i < count; i++)
        bytes[i] = 0;
}
