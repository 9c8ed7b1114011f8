// An always_inline function uses its caller's frame, at every level, and frees its own arrays.
// RUN: for level in 0 1 2; do lrcc -O$level -g --verify-each %s -o %t && %t || exit; done
#include <assert.h>
#include <string.h>
#define FORCED static inline __attribute__((always_inline))
#define KEEP __attribute__((noinline))

KEEP void fill(char *bytes, int count) { memset(bytes, 1, count); }

FORCED char *copy(const char *text) { return strcpy(__builtin_alloca(strlen(text) + 1), text); }
FORCED void *return_address(void) { return __builtin_return_address(0); }
FORCED int first_of(int count) {
    char bytes[count];
    fill(bytes, count);
    return bytes[0];
}

int main(void) {
    char *one = copy("one"), *two = copy("two");
    int sum = 0;
    for (int i = 0; i < 20000; i++)
        sum += first_of(4096);
    assert(sum == 20000 && strcmp(one, "one") == 0 && strcmp(two, "two") == 0);
    assert(return_address() == __builtin_return_address(0));
}
