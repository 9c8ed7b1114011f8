/* Ways to keep a fault from being optimized away. */
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static volatile int zero;
static volatile long sink;

static inline void *hide(const void *pointer) {
    __asm__ volatile("" : "+r"(pointer) : : "memory");
    return (void *)pointer;
}

static inline void use(const void *pointer) {
    (void)hide(pointer);
}
