// A local register variable with no initializer starts with what its register holds.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each -g -fPIC %s -o %t && %t
#include "../execute/Inputs/expect.h"

void *chain(void) {
    register void *pointer __asm__("r10");
    return pointer;
}

int low_byte(void) {
    register signed char byte __asm__("rbx");
    return byte;
}

/* Calls a function with a value in both of those registers. */
long call_with(long value, void (*function)(void));
__asm__(".text\n"
        "call_with: push %rbx\n"
        "mov %rdi, %rbx\n"
        "mov %rdi, %r10\n"
        "call *%rsi\n"
        "pop %rbx\n"
        "ret");

int main(void) {
    EXPECT(call_with(0x123456789a, (void (*)(void))chain) == 0x123456789a);
    EXPECT((int)call_with(0x12fe, (void (*)(void))low_byte) == -2);
}
