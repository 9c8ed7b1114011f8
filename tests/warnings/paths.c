// RUN: lrcc -fsyntax-only -O2 -Wall %s 2>&1 | grep -v "^ " | FileCheck --implicit-check-not=warning: %s
// RUN: lrcc -fsyntax-only -Wall %s 2>&1 | not grep Wmaybe-uninitialized
#include <stdlib.h>
struct node { struct node *next; };
int get(void);
void use(int);
static void give_up(void) { exit(1); }

int one_arm(int ready) {
    int x;
    if (ready) x = get();
    return x; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wmaybe-uninitialized]
}
int no_default(int kind) {
    int x;
    switch (kind) { case 1: x = get(); break; }
    return x; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wmaybe-uninitialized]
}
int freed(int *p) {
    free(p);
    return *p; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wuse-after-free]
}
void twice(int *p, int early) {
    if (early) free(p);
    free(p); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wuse-after-free]
}
void list(struct node *node) {
    for (; node; node = node->next) // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wuse-after-free]
        free(node);
}

void same_test(int ready) { int x; if (ready) x = get(); use(0); if (ready) use(x); }
int leaves(int ready) { int x; if (ready) x = get(); if (!ready) return 0; return x; }
int gives_up(int ready) { int x; if (ready) x = get(); else give_up(); return x; }
int constant(int ready) { int x; if (ready) x = 1; return x; }
int renewed(int *p, int *q) { free(p); if (p == q) use(0); p = q; return *p; }
int handed_over(int *p, int done) { if (done) free(p); return done ? 0 : *p; }
void safe_list(struct node *node) {
    for (struct node *next; node; node = next) { next = node->next; free(node); }
}
