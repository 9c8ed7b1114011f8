// RUN: rm -f %t.o && not lrcc -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: test ! -e %t.o
void use(char *);
void huge(void) { // CHECK: :[[@LINE]]:6: error: stack frame too large: 'huge'
    char first[1 << 30], second[1 << 30], third[1 << 30];
    use(first), use(second), use(third);
}
