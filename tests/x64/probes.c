// With -fstack-clash-protection, a large frame cannot step over the page that ends a stack.
// RUN: for flags in -O0 -O2 '-O2 -fno-omit-frame-pointer -fstack-protector'; do \
// RUN:   lrcc $flags -fstack-clash-protection --verify-each -pthread %s -o %t && %t | FileCheck %s && \
// RUN:   not --crash %t fixed && not --crash %t variable && \
// RUN:   %{python} %{tools}/compare_objects.py --cc "lrcc $flags -fstack-clash-protection" %s || exit 1; done
// RUN: lrcc -O2 -pthread %s -o %t && %t fixed && %t variable
// CHECK: 1 2 2 2
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
enum { PAGE = 4096, STACK = 64 * PAGE, LARGE = 2 * STACK };

__attribute__((noipa)) int touch(char *bytes, int value) {
    return *bytes = (char)value;
}

__attribute__((noipa)) int fixed(int wanted) {
    if (!wanted)
        return 0;
    char bytes[LARGE];
    return touch(bytes, 1) * wanted;
}

__attribute__((noipa)) int variable(int size) {
    char bytes[size];
    return touch(bytes, 2);
}

static void *run(void *how) {
    *(char *)how == 'f' ? fixed(1) : variable(LARGE);
    return NULL;
}

int main(int count, char **arguments) {
    if (count == 1)
        return printf("%d %d %d %d\n", fixed(1), variable(1), variable(PAGE), variable(LARGE)) < 0;
    char *memory = mmap(NULL, 2 * LARGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *stack = memory + 2 * LARGE - STACK;
    mprotect(stack - PAGE, PAGE, PROT_NONE);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, STACK);
    pthread_create(&thread, &attributes, run, arguments[1]);
    return pthread_join(thread, NULL);
}
