// In a guarded frame, only other arrays lie between an array and the canary.
// RUN: for flags in {-O0,-O2}' -f'{,no-}omit-frame-pointer; do \
// RUN:   lrcc $flags -fstack-protector-strong --verify-each %s -o %t && %t | FileCheck %s && \
// RUN:   not --crash %t local && not --crash %t parameter && not --crash %t odd || exit 1; done
// CHECK: 0 0 0
//
// The secret is left in no register, and a unit may have its own handler.
// RUN: lrcc -O2 -fstack-protector-all -S %s -o - | FileCheck --check-prefix=TEXT %s
// TEXT:      movq %fs:40, %r11
// TEXT-NEXT: movq %r11,
// TEXT-NEXT: xorl %r11d, %r11d
// TEXT:      subq %fs:40, %r11
// RUN: %{python} %{tools}/compare_objects.py --cc 'lrcc -DHANDLER -fstack-protector' %s
// RUN: lrcc -DHANDLER -fstack-protector %s -o %t && %t local | grep handled
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#define APART __attribute__((noipa))

APART int is_above(void *scalar, void *array) {
    return (uintptr_t)scalar > (uintptr_t)array;
}

APART int either_order(void) {
    long before = 0;
    char name[16] = "";
    long after = 0;
    return is_above(&before, name) + is_above(&after, name);
}

APART int in_scopes(void) {
    int count = 0;
    {
        struct { int length; char text[40]; } first;
        _Alignas(64) long aligned;
        count += is_above(&aligned, &first) + is_above(&count, &first);
    }
    _Alignas(32) char second[8];
    long last;
    return count + is_above(&last, second);
}

APART void fill(char *bytes, int count) {
    while (count--)
        *bytes++ = 'x';
}

APART void local(int count) {
    char bytes[16];
    fill(bytes, count);
}

APART void odd_size(int count) {
    char bytes[21];
    fill(bytes, count);
}

typedef struct { char bytes[32]; } Name;
APART int parameter(Name name, int count) {
    fill(name.bytes, count);
    return name.bytes[0] != 'x';
}

int main(int count, char **arguments) {
    odd_size(count > 1 && *arguments[1] == 'o' ? 22 : 21);
    if (count > 1 && *arguments[1] != 'o')
        *arguments[1] == 'l' ? local(17) : (void)parameter((Name){0}, 33);
    local(16);
    printf("%d %d %d\n", either_order(), in_scopes(), parameter((Name){0}, 32));
}

#ifdef HANDLER
__attribute__((used)) static void __stack_chk_fail(void) {
    puts("handled");
    exit(0);
}
#endif
