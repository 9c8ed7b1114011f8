// RUN: lrcc -fsyntax-only -Wall -Wextra %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=warning: %s
#include <assert.h>
#include <stdlib.h>
int call(int);

int falls_off(int a) {
    if (a)
        return 1;
} // CHECK: :[[@LINE]]:1: warning: control reaches the end of 'falls_off', which should return 'int'
int breaks_out(int a) {
    for (;;)
        if (call(a))
            break;
} // CHECK: :[[@LINE]]:1: warning: control reaches the end of 'breaks_out'
int lacks_default(int a) {
    switch (a) { case 1: return 1; }
} // CHECK: :[[@LINE]]:1: warning: control reaches the end of 'lacks_default'
int loops(int a) { while (1) if (call(a)) return 1; }
int exits(int a) { if (a) return 1; else exit(1); }
void _exit();
int leaves(void) { _exit(1); }
int asserts(int a) { if (a) return 1; assert(a && !"reached"); }
int jumps(int a) { again: if (call(a)) return 1; goto again; }
int once(int a) { do { return a; } while (0); }
int chosen(void) { switch (sizeof(long)) { case 8: return 8; default: break; } }
int main(void) {}

int plain(void) {
    int x;
    return x; // CHECK: :[[@LINE]]:12: warning: 'x' is used before it is given a value [-Wuninitialized]
}
int sums(int n) {
    int sum;
    for (int i = 0; i < n; i++)
        sum = sum + i; // CHECK: :[[@LINE]]:15: warning: 'sum' may be used before
    return sum;
}
void set_in_time(int n) {
    int previous, step, skipped, idiom = idiom, filled, dead, counter;
    for (int i = 0; i < n; i += step) {
        if (i)
            call(previous);
        previous = step = 1;
    }
    for (int i = 0; i < n; skipped = i++) {
        if (!i)
            continue;
        call(skipped);
    }
    counter++;
    __asm__("" : "=r"(filled));
    call(idiom + filled + (0 && dead));
}

void cases(int a) {
    switch (a) {
    case 0:
    case 1: call(1); // CHECK: :[[@LINE]]:13: warning: this statement {{.*}} to the next case
    case 2: call(2); /* FALLTHROUGH */
    case 3: call(3); __attribute__((fallthrough));
    case 4: if (call(4)) break; else return;
    case 5: abort();
    case 6: call(6);
    default: break;
    }
}

enum Suit { CLUBS, HEARTS, SPADES };
void suits(enum Suit suit) {
    switch (suit) { // CHECK: :[[@LINE]]:5: warning: the switch does not handle 'HEARTS' [-Wswitch]
    case CLUBS: case SPADES: break;
    }
    switch (suit) { case CLUBS: default: break; }
    switch ((int)suit) { case CLUBS: break; }
}
