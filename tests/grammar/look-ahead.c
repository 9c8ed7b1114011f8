// The places where one token decides between two readings.
// RUN: lrcc -std=gnu23 %s -o %t && %t | FileCheck %s
int printf(const char *, ...);
typedef unsigned char Byte;

_Atomic(int) a;
_Atomic int b;
enum small : Byte { SMALL };
enum later : long;
struct holder {
    enum small : 3;
    enum small field : 2;
};
[[maybe_unused]] static int table [[gnu::aligned(64)]][3];

// The first attribute is the struct's, and the second the variable's.
struct tight { char c; int i; } __attribute__((packed)) one;
struct loose { char c; int i; } const __attribute__((aligned(32))) other;

static int nearest_if(int x, int y) {
    if (x)
        if (y)
            return 1;
        else
            return 2;
    return 3;
}

int main(void) {
    // CHECK: 1 8 1 64
    printf("%zu %zu %zu %zu\n", sizeof(enum small), sizeof(enum later), sizeof(struct holder), __alignof__(table));
    // CHECK: 5 4 32
    printf("%zu %zu %zu\n", sizeof one, _Alignof(struct loose), __alignof__(other));
    // CHECK: 2 3
    printf("%d %d\n", nearest_if(1, 0), nearest_if(0, 0));
    // CHECK: 3 8 255
    printf("%zu %zu %d\n", sizeof(int) - 1, sizeof(int[]){1, 2}, (Byte)-1);
    // CHECK: 5 14 2 1
    printf("%d %d %d %d\n", 10 - 3 - 2, 2 + 3 * 4, 0 ? 1 : 1 ? 2 : 3, 1 | 2 == 0);
    __asm__ volatile("" ::: "memory");
    switch (a = b = 1) {
    case 1:
        Byte declared_after_label = 7;
        // CHECK: 7
        printf("%d\n", declared_after_label);
    last:
    }
}
