// What lrcc cannot place is a located error.
// RUN: not lrcc -fsyntax-only %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=error: %s
void f(int n, const int fixed, __int128 wide, double real) {
    asm("" : "r"(n)); // CHECK: :[[@LINE]]:14: error: invalid constraint 'r': an output needs '=' or '+'
    asm("" : : "=r"(n)); // CHECK: :[[@LINE]]:16: error: {{.*}} an input may not have
    asm("" : "=r"(1)); // CHECK: :[[@LINE]]:19: error: cannot assign to a value that is not an lvalue
    asm("" : "=r"(fixed)); // CHECK: :[[@LINE]]:19: error: cannot assign
    asm("" : "=r"(n) : "1"(n)); // CHECK: :[[@LINE]]:24: error: {{.*}} only an input may name an output
    asm("" : "=r"(n) : "0"(wide)); // CHECK: :[[@LINE]]:24: error: {{.*}} cannot share
    asm("" : : "j"(n)); // CHECK: :[[@LINE]]:16: error: {{.*}} does not know one of its letters
    asm("" : : "r"(wide)); // CHECK: :[[@LINE]]:16: error: {{.*}} allows no place
    asm("" : : "I"(32)); // CHECK: :[[@LINE]]:16: error: {{.*}} allows no place
    asm("" : : "i"(real)); // CHECK: :[[@LINE]]:20: error: {{.*}} does not suit the operand's type
    asm("" : : "a"(n) : "eax"); // CHECK: :[[@LINE]]:16: error: {{.*}} no register is left
    asm("" : "=&a"(n) : "a"(n)); // CHECK: :[[@LINE]]:25: error: {{.*}} no register is left
    asm("" : : "u"(real)); // CHECK: :[[@LINE]]:9: error: invalid asm: its operands leave a gap
    asm("" : : : "r16"); // CHECK: :[[@LINE]]:18: error: unknown register name 'r16'
    register int r asm("acc"); // CHECK: :[[@LINE]]:18: error: unknown register name 'acc'
    asm("%1" : : "r"(n)); // CHECK: :[[@LINE]]:9: error: {{.*}} an operand that it does not have
    asm("%eax" : : "r"(n)); // CHECK: :[[@LINE]]:9: error: {{.*}} write '%%' before a register
    asm("%" :); // CHECK: :[[@LINE]]:9: error: {{.*}} no operand after it
    asm("%h0" : : "S"(n)); // CHECK: :[[@LINE]]:9: error: {{.*}} does not suit its place
    asm("{a|b" :); // CHECK: :[[@LINE]]:9: error: {{.*}} is not closed
    asm("" : "=m"(n) : "0"(fixed)); // CHECK: :[[@LINE]]:14: error: {{.*}} only the same object
    asm("" : "=r"(n) : "0"(1), "0"(2)); // CHECK: :[[@LINE]]:32: error: {{.*}} cannot share
    asm("" : : "a"(n), "a"(n + 1)); // CHECK: :[[@LINE]]:24: error: {{.*}} no register is left
    asm("fld%z0 %0" : : "m"(real)); // CHECK: :[[@LINE]]:9: error: {{.*}} does not suit its place
    register long bp asm("rbp") = 1;
    asm("" : : "r"(bp), "m"(n)); // CHECK: :[[@LINE]]:9: error: {{.*}} an operand in rbp
    asm goto("%l1" :::: out); // CHECK: :[[@LINE]]:14: error: {{.*}} a label that it does not list
out:;
}
asm("" : : "i"(1)); // CHECK: :[[@LINE]]:1: error: asm with operands
