// Which declaration each name finds.
// RUN: lrcc %s -o %t && %t | FileCheck %s
int printf(const char *, ...);
int x = 1;
static int hidden = 2;
struct s { char c; };
enum { E = 5 };

#define FIRST_SET(a, b) ({ __label__ done; int r = a; if (r) goto done; r = b; done: r; })

int main(void) {
    int x = 10;
    {
        extern int x, later, hidden;
        // CHECK: 1 3 2
        printf("%d %d %d\n", x, later, hidden);
    }
    {
        // `struct s;` makes a new tag, which the pointer then refers to.
        struct s;
        struct s *p;
        struct s { long l; };
        enum { E = E + 1 };
        __auto_type x = x + 1L;
        // CHECK: 8 6 11
        printf("%zu %d %ld\n", sizeof *p, E, x);
    }
    // A tag or enumerator among members belongs to the scope around the struct.
    struct outer { struct inner { short h; } in; enum { IN = 7 } e; };
    // CHECK: 1 2 7 10
    printf("%zu %zu %d %d\n", sizeof(struct s), sizeof(struct inner), IN, x);
    // CHECK: 4 9
    printf("%d %d\n", FIRST_SET(4, 8), FIRST_SET(0, 9));
}
int later = 3;
