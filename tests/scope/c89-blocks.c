// In C89 only braces make a block, so what a condition or an unbraced body declares stays in scope.
// RUN: lrcc -std=c89 %s -o %t && %t | FileCheck --check-prefix=C89 %s
// RUN: lrcc -std=c99 %s -o %t && %t | FileCheck --check-prefix=C99 %s
// C89: 2 2 2 2 4
// C99: 1 1 1 1 1
int printf(const char *, ...);
enum { A = 1, B = 1, C = 1, D = 1 };
typedef char T;
int main(void) {
    if (sizeof(enum { A = 2 })) {}
    while (!sizeof(enum { B = 2 })) {}
    do (void)sizeof(enum { C = 2 }); while (0);
    switch (sizeof(enum { D = 2, T })) {}
    printf("%d %d %d %d %d\n", A, B, C, D, (int)sizeof(T));
    return 0;
}
