// An indented line carries on the one above, so a `;` between them is only a guess. It would end
// the loop, and `n` with it.
// RUN: not lrcc -fsyntax-only %s 2>&1 | FileCheck --implicit-check-not=error: %s
void show(int);
void evens(void) {
    for (int n = 1; n <= 4; n++)
        unless (n % 2)
// CHECK: :[[@LINE-1]]:23: error: expected ';' after ')'
            show(n);
}
void flat(int n) {
    show(n)
// CHECK: :[[@LINE-1]]:12: error: expected ';' after ')'
    show(m);
// CHECK: :[[@LINE-1]]:10: error: 'm' undeclared
}
