// Pointers to memory that has been freed, or whose lifetime is over.
// RUN: lrcc -fsyntax-only -Wall -Wextra %s 2> %t && %{python} %S/Inputs/expect.py %s < %t
// RUN: lrcc -c -o %t.o -O2 -D_FORTIFY_SOURCE=2 -Wall -Wextra %s 2> %t && %{python} %S/Inputs/expect.py %s < %t
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct node { struct node *next; char *name; char text[8]; int owned; };
void use(const void *), refill(struct node *), fatal(void);
int *global;

int freed(int *p) { free(p); return *p; } // warns: use-after-free
void twice(int *p, int early) { if (early) free(p); free(p); } // warns: use-after-free
void list(struct node *node) { for (; node; node = node->next) free(node); } // warns: use-after-free
void owner_first(struct node *node) { free(node); free(node->name); } // warns: use-after-free
void member(struct node *node) { free(node->name); puts(node->name); } // warns: use-after-free
void member_twice(struct node *node) { free(node->name); free(node->name); } // warns: use-after-free
int copy(int *p) { int *q = p; free(p); return *q; } // warns: use-after-free
void interior(struct node *node) { char *text = node->text; free(node); puts(text); } // warns: use-after-free
int moved(int *p) { int *q = realloc(p, 64); use(q); return p[0]; } // warns: use-after-free
void grown(int *p) { int *q = realloc(p, 64); if (!q) return; p[1] = 0; use(q); } // warns: use-after-free
void closed(FILE *file) { fclose(file); fputs("late", file); } // warns: use-after-free
void in_loop(int *p, int n) { for (int i = 0; i < n; i++) free(p); } // warns: use-after-free
int summed(int *p, int n) { int sum = 0; free(p); while (n--) sum += p[n]; return sum; } // warns: use-after-free
int failing(struct node *node) {
    char *name = strdup("x");
    if (node->owned) {
        free(name);
        goto failed;
    }
    use(name);
failed:
    free(name); // warns: use-after-free
    return 0;
}

int renewed(int *p, int *q) { free(p); if (p == q) use(0); p = q; return *p; }
int handed_over(int *p, int done) { if (done) free(p); return done ? 0 : *p; }
void by_owner(struct node *node, int *p) { if (node->owned) free(p); if (!node->owned) use(p); }
void safe_list(struct node *node) { for (struct node *next; node; node = next) { next = node->next; free(node); } }
void popped(struct node *node) { while (node) { struct node *old = node; node = node->next; free(old); } }
void each(char **names, int n) { for (int i = 0; i < n; i++) free(names[i]); free(names); }
void refilled(struct node *node) { free(node->name); refill(node); puts(node->name); }
void cleared(struct node *node) { free(node->name); memset(node, 0, sizeof *node); free(node->name); }
int *kept(int *p) { int *q = realloc(p, 64); if (!q) { free(p); return 0; } return q; }
int *either(int *p) { int *q = realloc(p, 64); return q ? q : p; }
void gives_up(int *p, int bad) { if (bad) { free(p); fatal(); } use(p); }
void last_round(int *p) { for (int done = 0; !done;) { use(p); free(p); done = 1; } }

void not_heap(struct node *node) {
    static char shared[4];
    char small[4], *text = small, *block = malloc(8);
    free(shared); // warns: free-nonheap-object
    free(text); // warns: free-nonheap-object
    free(block + 1); // warns: free-nonheap-object
    free(alloca(4)); // warns: free-nonheap-object
    free(node->name);
}
void small_or_large(size_t size) {
    char small[16], *text = size > sizeof small ? malloc(size) : small;
    use(text);
    if (text != small)
        free(text);
}

int out_of_block(void) { int *p; { int x = 1; p = &x; } return *p; } // warns: dangling-pointer
void out_of_arm(const char *name, int n) {
    if (!name) {
        char made[16];
        sprintf(made, "%d", n);
        name = made;
    }
    puts(name); // warns: dangling-pointer
}
void literal(int *p, int a) { if (a) p = (int[]){1, 2}; use(p); } // warns: dangling-pointer
void to_caller(int **out) { int x = 0; *out = &x; } // warns: dangling-pointer
void to_global(void) { int x = 0; global = &x; } // warns: dangling-pointer
char *direct(void) { char text[4] = ""; return text + 1; } // warns: return-local-addr
char *indirect(void) { char text[4] = "", *p = text; return p; } // warns: return-local-addr
char *chosen(char *p) { char text[4] = ""; return p ? p : text; } // warns: return-local-addr
void *from_stack(int n) { return alloca(n); } // warns: return-local-addr

void in_time(int *p) { { int x = 1; p = &x; use(p); } p = global; use(p); }
void taken_back(void) { int x = 0; global = &x; use(0); global = 0; }
void outer(int a) { int x = 0, *p = 0; if (a) { p = &x; } use(p); }
char *copied(void) { char text[4] = "", *p = text; p = strdup(p); return p; }

static void release(struct node *node) { if (!node) return; free(node->name); free(node); }
static void unreference(struct node *node) { if (--node->owned == 0) release(node); }
int released(struct node *node) { release(node); return node->owned; } // warns: use-after-free
int unreferenced(struct node *node) { unreference(node); return node->owned; }
void left_behind(struct node *node, char *name) { free(name); node->name = name; } // warns: use-after-free
int after_loop(int *p) { for (int i = 0; i < 3; i++) { int x = i; p = &x; } return *p; } // warns: dangling-pointer
void two_names(int *p) { int *q = p; free(p); free(q); } // warns: use-after-free
int nested(void) { { int x = 1; int *inner(void) { int *p = &x; use(p); return p; } return *inner(); } }

void kept_in_member(struct node *node, char *text) { if ((node->name = realloc(text, 8)) == NULL) free(text); }
void kept_by_caller(char **out, char *text) { if (!(*out = realloc(text, 8))) free(text); }
void gives_up_deep(int *p, int bad, int depth) { if (bad) { free(p); if (depth) return; else { do fatal(); while (0); } } free(p); }
void cleared_bytes(struct node *node) { free(node->name); memset((char *)node + 8, 0, 8); use(node->name); }
void holder_freed(struct node *node) { char text[4] = ""; node->name = text; free(node); }
static void forget(int *unused) { global = 0; use(unused); }
void cleaned_up(void) { __attribute__((cleanup(forget))) int scope = 0; int x = 0; global = &x; }
void reopened(void) { fclose(stdin); use(freopen("input", "r", stdin)); }
void in_raw(char *raw) { free(((struct node *)raw)->name); memset(&((struct node *)raw)->name, 0, 8); use(((struct node *)raw)->name); }
