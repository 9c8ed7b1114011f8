// Each mistake gets one error that says what was expected, and parsing goes on after it.
// RUN: not lrcc -fsyntax-only %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
typedef int T;
int first = 1 // CHECK: :[[@LINE]]:14: error: expected ';' after '1'
int second;
Size unknown; // CHECK: :[[@LINE]]:1: error: unknown type name 'Size'
struct s { int a; Other *b; }; // CHECK: :[[@LINE]]:19: error: unknown type name 'Other'
struct t { char c }; // CHECK: :[[@LINE]]:18: warning: expected ';' after the last member
void takes(Length n, int m) { return; } // CHECK: :[[@LINE]]:12: error: unknown type name 'Length'
enum { A B }; // CHECK: :[[@LINE]]:10: error: expected ',' before 'B'
} // CHECK: :[[@LINE]]:1: error: unexpected '}'
struct no_semicolon { int a; } // CHECK: :[[@LINE]]:31: error: expected ';' after '}'
int after;

int broken(int x) {
    int y = 1 +; // CHECK: :[[@LINE]]:16: error: expected an expression before ';'
    int z = 2 // CHECK: :[[@LINE]]:14: error: expected ';' after '2'
    x = y // CHECK: :[[@LINE]]:10: error: expected ';' after 'y'
    if (x { y = 1; } else { y = 2; } // CHECK: :[[@LINE]]:11: error: expected ')' before '{'
    for (x = 0; x < 3 x++) { x++; } // CHECK: :[[@LINE]]:23: error: expected ';' before 'x'
    broken(1, ; // CHECK: :[[@LINE]]:13: error: expected ')' instead of ','
    x = (1 + 2; // CHECK: :[[@LINE]]:15: error: expected ')' before ';'
    int list[3] = {1, 2 3}; // CHECK: :[[@LINE]]:25: error: expected ',' before '3'
    list[1 = 2; // CHECK: :[[@LINE]]:15: error: expected ']' before ';'
    Count n; // CHECK: :[[@LINE]]:5: error: unknown type name 'Count'
    while x > 0 { } // CHECK: :[[@LINE]]:11: error: expected '(' before 'x'
    x = x ? 1; // CHECK: :[[@LINE]]:14: error: expected ':' before ';'
    x = T; // CHECK: :[[@LINE]]:9: error: 'T' names a type, which cannot stand here
    x = x.; // CHECK: :[[@LINE]]:11: error: expected an identifier before ';'
    do { } while (1) // CHECK: :[[@LINE]]:21: error: expected ';' after ')'
    return first + second + z + list[0];
}

// Recovery closes the scopes that it abandons: T is a type again.
void abandoned(int T, 3); // CHECK: :[[@LINE]]:23: error: expected a type instead of '3'
T restored;

int unfinished(void) {
    return 0; // CHECK: :[[@LINE]]:14: error: expected '}' at the end of the input
