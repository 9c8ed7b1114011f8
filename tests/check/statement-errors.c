// The constraints on statements.
// RUN: not lrcc -fsyntax-only %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
void misplaced(int n) {
    break; // CHECK: :[[@LINE]]:5: error: 'break' is not within a loop or a switch
    switch (n) { continue; } // CHECK: :[[@LINE]]:18: error: 'continue' is not within a loop
    case 1:; // CHECK: :[[@LINE]]:5: error: 'case' is not within a switch
    for (static int i;;) {} // CHECK: :[[@LINE]]:21: error: 'i' is declared in a 'for', but is not an automatic variable
    return n; // CHECK: :[[@LINE]]:12: warning: 'return' has a value, in a function that returns 'void' [-Wreturn-mismatch]
}

int switches(int n, double d) {
    switch (d) {} // CHECK: :[[@LINE]]:13: error: a switch needs an integer, not 'double'
    switch (n) { case n:; } // CHECK: :[[@LINE]]:23: error: a case label must be an integer constant
    switch (n) { case 1: case 2: case 1:; } // CHECK: :[[@LINE]]:34: error: duplicate case value
    switch (n) { case 1 ... 5: case 5:; } // CHECK: :[[@LINE]]:32: error: duplicate case value
    switch (n) { case 1: case 0x100000001:; } // CHECK: :[[@LINE]]:26: error: duplicate case value
    switch (n) { default: default:; } // CHECK: :[[@LINE]]:27: error: duplicate 'default' label
    switch (n) { case 2 ... 1:; } // CHECK: :[[@LINE]]:18: warning: the case range is empty [-Wempty-case-range]
    switch (n) { int sized[n]; case 1:; } // CHECK: :[[@LINE]]:32: error: cannot jump into the scope of a variably modified type
    return; // CHECK: :[[@LINE]]:5: warning: 'return' has no value, in a function that returns 'int' [-Wreturn-mismatch]
}

void past_array(int n) { goto inside; { int sized[n]; inside:; } } // CHECK: :[[@LINE]]:26: error: cannot jump into the scope of a variably modified type
void into_expression(void) { goto inside; ({ inside: 1; }); } // CHECK: :[[@LINE]]:30: error: cannot jump into a statement expression

void assembly(int n) {
}
