// RUN: lrcc -fsyntax-only -Wall -Wextra %s 2>&1 | not grep Wsign-conversion
// RUN: lrcc -fsyntax-only -Wsign-conversion %s 2>&1 | grep -v "^ " | FileCheck --implicit-check-not=warning: %s
unsigned take(unsigned);

int warned(int i, unsigned u, unsigned long big) {
    int a = u;  // CHECK: :[[@LINE]]:13: warning: converting 'unsigned int' to 'int' may change the sign [-Wsign-conversion]
    u = -1;     // CHECK: :[[@LINE]]:{{.*}} warning: converting 'int' to 'unsigned int'
    big = i;    // CHECK: :[[@LINE]]:{{.*}} warning: converting 'int' to 'unsigned long'
    take(i);    // CHECK: :[[@LINE]]:{{.*}} warning: converting 'int' to 'unsigned int'
    u = a + u;  // CHECK: :[[@LINE]]:{{.*}} warning: converting 'int' to 'unsigned int'
    u *= i;     // CHECK: :[[@LINE]]:{{.*}} warning: converting 'int' to 'unsigned int'
    return u;   // CHECK: :[[@LINE]]:{{.*}} warning: converting 'unsigned int' to 'int'
}

struct flags { unsigned mode : 3; };

long silent(int i, unsigned u, unsigned char byte, struct flags flags) {
    _Bool truth = i;
    u = 10, i = 10u, u = (unsigned)i, i = byte, i = flags.mode;
    u = i & 255, u = i < 0, u = !i, u = i ? 1 : 2, u += truth, u = u << i;
    return u;
}
