// Both halves of a product come from one multiplication, and large unsigned values round rightly.
// RUN: lrcc -O0 --run %s | FileCheck %s
// RUN: lrcc -O2 --verify-each --run %s | FileCheck %s
// RUN: x86_64-linux-gnu-lrcc -O2 -S %s -o - | FileCheck --check-prefix=CODE %s
int printf(const char *, ...);

// CODE-LABEL: fold:
// CODE-NOT:     imul
// CODE:         mulq
// CODE-NOT:     imul
// CODE:         ret
__attribute__((noinline)) unsigned long fold(unsigned long a, unsigned long b) {
    unsigned __int128 product = (unsigned __int128)a * b;
    return (unsigned long)(product >> 64) - (unsigned long)product;
}

int main(void) {
    // CHECK: fffffffffffffffd 0
    printf("%lx %lx\n", fold(-1, -1), fold(0, 5));
    volatile unsigned long values[] = {0, 3, 0x8000000000000400, 0x8000000000000401, -1};
    // CHECK-NEXT: 0x0p+0 0x0p+0
    // CHECK-NEXT: 0x1.8p+1 0x1.8p+1
    // CHECK-NEXT: 0x1p+63 0x1p+63
    // CHECK-NEXT: 0x1.0000000000001p+63 0x1p+63
    // CHECK-NEXT: 0x1p+64 0x1p+64
    for (int i = 0; i < 5; i++)
        printf("%a %a\n", (double)values[i], (float)values[i]);
}
