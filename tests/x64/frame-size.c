// -Wframe-larger-than= counts a function's slots and spills, and reports in source order.
// RUN: lrcc -O0 -c -Wframe-larger-than=1000 %s -o %t.o 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: lrcc -O2 -c -Wframe-larger-than=1000 %s -o %t.o 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: lrcc -O0 -c -DASM -Wframe-larger-than=1000 %s -o %t.o 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: rm %t.o && not lrcc -c -Werror=frame-larger-than=1000 %s -o %t.o && test ! -e %t.o
// RUN: lrcc -O2 -c -Wall %s -o %t.o 2>&1 | count 0
void use(char *), callee(void);

// CHECK: :[[@LINE+1]]:6: warning: the stack frame takes 2000 bytes, which is more than 1000
void caller(void) {
    char bytes[2000];
    use(bytes);
    callee();
}

void small(int count) {
    char bytes[900], variable[count];
    use(bytes);
    use(variable);
#ifdef ASM
    __asm__("nop");
#endif
}

// CHECK: :[[@LINE+1]]:6: warning: the stack frame takes 4096 bytes
void callee(void) {
    char bytes[4096];
    use(bytes);
}

#pragma GCC diagnostic ignored "-Wframe-larger-than="
void excused(void) {
    char bytes[4096];
    use(bytes);
}
