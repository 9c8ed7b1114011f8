// A variable that is set on only some paths.
// RUN: lrcc -fsyntax-only -Wall -Wextra %s 2> %t && %{python} %S/Inputs/expect.py %s < %t
// RUN: lrcc -c -o %t.o -O2 -D_FORTIFY_SOURCE=2 -Wall -Wextra %s 2> %t && %{python} %S/Inputs/expect.py %s < %t
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
struct item { int ready, kind, count; int *values; };
enum side { LEFT, RIGHT };
int get(void), other(void);
void use(int), fatal(const char *);

int one_arm(int ready) { int x; if (ready) x = get(); return x; } // warns: maybe-uninitialized
int constant(int ready) { int x; if (ready) x = 1; return x; } // warns: maybe-uninitialized
int by_member(struct item *item) {
    int x;
    if (item->ready && item->count > 2)
        x = item->count;
    puts("between");
    return x + 1; // warns: maybe-uninitialized
}
int sign(int n) {
    int result;
    if (n > 0) result = 1;
    else if (n < 0) result = -1;
    return result; // warns: maybe-uninitialized
}
int no_default(int kind) {
    int x;
    switch (kind) { case 1: x = get(); break; case 2: x = 0; }
    return x; // warns: maybe-uninitialized
}
int forgetful_case(struct item *item) {
    int x;
    switch (item->kind) { case 1: x = 1; break; case 2: puts("two"); break; default: x = 0; }
    return x; // warns: maybe-uninitialized
}
int cleanup(const char *path) {
    char *buffer;
    FILE *file = fopen(path, "r");
    if (!file)
        goto done;
    buffer = malloc(8);
    fclose(file);
done:
    free(buffer); // warns: maybe-uninitialized
    return 0;
}
int no_iteration(const int *list, int count) {
    int last;
    for (int i = 0; i < count; i++)
        last = list[i];
    return last; // warns: maybe-uninitialized
}
void other_flag(int a, int b) { int x; if (a) x = get(); if (b) use(x); } // warns: maybe-uninitialized
void wrong_arm(int a) { int x; if (a) x = get(); if (!a) use(x); } // warns: maybe-uninitialized
void else_arm(struct item *item) { int x; if (item->ready) x = 1; else use(x); } // warns: maybe-uninitialized
int past_a_check(int a) { int x; if (a) x = get(); if (other() < 0) return 0; return x; } // warns: maybe-uninitialized
int short_circuit(int a) { int x; if (a && (x = get())) use(0); return x; } // warns: maybe-uninitialized
int member(void) { struct item item; item.kind = 1; return item.kind + item.count; } // warns: uninitialized

void same_test(int a) { int x; if (a) x = get(); use(0); if (a) use(x); }
void narrower_test(int n) { int x; if (n > 3) x = get(); use(0); if (n > 10) use(x); }
void same_member(struct item *item) { int x; if (item->ready) x = get(); if (item->ready) use(x); }
void same_call(void) { int x; if (other()) x = get(); if (other()) use(x); }
void same_bit(int flags) { int x; if (flags & 4) x = get(); if (flags & 4) use(x); }
void derived(int n) { int x, big = n > 9; if (n > 9) x = get(); if (big) use(x); }
int leaves(int a) { int x; if (a) x = get(); if (!a) return 0; return x; }
int flagged(int a) { int x, have = 0; if (a) { x = get(); have = 1; } return have ? x : 0; }
int gives_up(int a) { int x; if (a) x = get(); else fatal("no"); return x; }
int asserts(int a) { int x; switch (a) { case 1: x = 1; break; default: assert(0); } return x; }
int all_sides(enum side side) { int x; switch (side) { case LEFT: x = 1; break; case RIGHT: x = 2; } return x; }
int all_signs(int n) { int x; if (n > 0) x = 1; else if (n <= 0) x = 2; return x; }
int all_remainders(int n) { int x; switch (n & 1) { case 0: x = 1; break; case 1: x = 2; } return x; }
int counted(void) { int x; for (int i = 0; i < 4; i++) x = get(); return x; }
int error_code(void) {
    int x, error = other();
    if (error < 0)
        goto done;
    x = get();
done:
    return error < 0 ? error : x;
}
int whole(struct item *from) { struct item item; item = *from; return item.count; }
int never_there(void) { int x, error = 38; if (error) abort(); return x; }
void tied(int count) {
    int x, error = other();
    if (error && count < 2)
        return;
    if (count >= 2)
        x = get();
    if (error)
        use(x);
}

int copy(int a) { int x, y; if (a) x = get(); y = x; return y; } // warns: maybe-uninitialized
void stored(int a, struct item *item) { int x; if (a) x = get(); item->count = x; } // warns: maybe-uninitialized
int other_arm(int a) { int x; if (a) x = get(); else use(0); return x; } // warns: maybe-uninitialized
int some_member(int a) { struct item item; if (a) item.kind = 1; return item.kind; } // warns: maybe-uninitialized
int tally(int n) { int counts[4]; counts[n]++; return counts[0]; } // warns: uninitialized
int before_address(int a) { int x; if (a) x = 1; use(x); return scanf("%d", &x); } // warns: maybe-uninitialized
int by_address(void) { int x, list[2]; return scanf("%d%d", &x, list) == 2 ? x + list[0] : 0; }
