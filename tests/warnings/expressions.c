// RUN: lrcc -fsyntax-only -Wall -Wextra -Wshadow %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=warning: %s
#include <limits.h>
#include <unistd.h>
int call(long);
int total;

void conditions(int a, int b) {
    if (a = b) // CHECK: :[[@LINE]]:11: warning: an assignment is used as a condition
        call(a & b == 1); // CHECK: :[[@LINE]]:20: warning: '==' binds more tightly than '&'
    while ((a = call(b)))
        call((a && b) || total);
}

void signs(int i, unsigned u, unsigned char byte, char *text) {
    call(i < u); // CHECK: :[[@LINE]]:12: warning: comparison of 'int' with 'unsigned int'
    call(u < 5), call(i == sizeof i), call(byte + 1 < u), call((i & 7) < u), call((long)i < u);
    call((i < 0 ? -i : i) < u), call((i > 0 ? i : 0) < u);
    unsigned char *bytes = text; // CHECK: :[[@LINE]]:28: warning: {{.*}} [-Wpointer-sign]
    call(*bytes);
}

void constants(int a) {
    call(INT_MAX + 1); // CHECK: :[[@LINE]]:18: warning: the result overflows 'int', and becomes -2147483648
    char small = 300; // CHECK: :[[@LINE]]:18: warning: conversion from 'int' to 'char' changes the value to 44
    call(a / 0); // CHECK: warning: division by zero
    call(a << 32); // CHECK: warning: the shift count is not less than the width of 'int'
    call(a >> -1); // CHECK: warning: the shift count is negative
    small = 0xff, small = (char)300;
    call(UINT_MAX + 1), call(0 && INT_MAX + 1), call(1 ? small : a << 40), call(sizeof(1 / 0));
}

struct Old { int head[2], tail[1]; };
void indexes(struct Old *old) {
    int row[3] = {0};
    row[3] = 1; // CHECK: :[[@LINE]]:8: warning: index 3 is outside the bounds of 'int[3]'
    call(old->head[-1]); // CHECK: warning: index -1 is outside the bounds of 'int[2]'
    call(&row[3] - row + old->tail[5]);
    if (sizeof row > 100)
        row[25] = 0;
}

char *dangles(int a) {
    static char kept[4];
    char buffer[4];
    if (a)
        return kept;
    return &buffer[1]; // CHECK: :[[@LINE]]:12: warning: the address of 'buffer' is returned
}

int hides(int total) { // CHECK: :[[@LINE]]:15: warning: 'total' hides an earlier declaration [-Wshadow]
    int call = total, prototype(int call);
    for (int call = 0; call;) {} // CHECK: :[[@LINE]]:14: warning: 'call' hides
    int optind = call;
    return optind;
}

__attribute__((deprecated)) int old(void);
typedef int Old __attribute__((deprecated));
__attribute__((warn_unused_result)) int must_use(void);
void attributes(void) {
    Old a = old(); // CHECK: :[[@LINE]]:5: warning: 'Old' is deprecated
    // CHECK: :[[@LINE-1]]:13: warning: 'old' is deprecated [-Wdeprecated-declarations]
    must_use(); // CHECK: :[[@LINE]]:5: warning: the result of 'must_use' is ignored
    call(a + must_use());
}

int strings(const char *text) {
    if ("unreachable" == 0 || NULL != "never")
        return 0;
    return text == "yes"; // CHECK: :[[@LINE]]:17: warning: '==' compares the addresses of strings
}
