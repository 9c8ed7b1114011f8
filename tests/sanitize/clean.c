// A correct program gets no report, and the same results, whatever is checked.
//
// RUN: for options in -O0 '-O0 -g' -O1 '-O2 -g' -Os '-O2 -fPIC -fno-plt -fno-integrated-as' \
// RUN:     '-O2 -fno-omit-frame-pointer -fstack-protector-all -fsanitize-recover=address'; do \
// RUN:   lrcc --verify-each -fsanitize=address,undefined,float-cast-overflow $options %s -o %t && \
// RUN:   %t && ASAN_OPTIONS=detect_stack_use_after_return=1 %t || exit 1; \
// RUN: done
// RUN: lrcc -O2 -fsanitize=address,undefined --emit=ir %s > %t.ir
// RUN: lrcc -O2 -fsanitize=address,undefined --verify-each %t.ir -o %t && %t
#include <assert.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static volatile int zero;

__attribute__((noipa)) static int fill(void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        ((char *)bytes)[i] = 1;
    return (int)count;
}

// It would meet any red zone that an earlier call had left behind.
__attribute__((noipa, no_sanitize("undefined"))) static void use_the_stack(void) {
    char wide[6000];
    fill(wide, sizeof wide);
}

static int past_declarations(int way) {
    int total = 0;
    for (int round = 0; round < 3; round++) {
        if (way == 1)
            goto inside;
        switch (way) {
            char skipped[300];
        case 0:
            total += fill(skipped, sizeof skipped);
            continue;
        default: {
            short pair[2];
            total += fill(pair, sizeof pair);
        inside:
            total += fill(pair, sizeof pair);
        }
        }
    }
    return total;
}

static int back_before_declaration(void) {
    int *seen = NULL, total = 0;
    {
    again:
        if (seen)
            return total + *seen;
        int kept = 7;
        seen = &kept;
        total += fill(&(char){0}, 1);
        goto again;
    }
}

static int dynamic_arrays(void) {
    int total = 0;
    for (int length = 1 + zero; length < 70; length += 17) {
        char row[length];
        total += fill(row, sizeof row);
        if (length > 30)
            total += fill(__builtin_alloca(length), length);
    }
    return total;
}

static jmp_buf back;

__attribute__((noinline)) static void leave(int depth) {
    char bytes[37];
    fill(bytes, sizeof bytes);
    if (depth)
        leave(depth - 1);
    longjmp(back, 1);
}

static int jumps(void) {
    char mine[9];
    if (!setjmp(back))
        leave(5);
    return fill(mine, sizeof mine);
}

typedef struct {
    char text[21];
} Text;

static Text filled(Text text) {
    fill(text.text, 20);
    return text;
}

static int sum(int count, ...) {
    va_list list, copy;
    va_start(list, count);
    va_copy(copy, list);
    int total = 0;
    while (count--)
        total += va_arg(list, int) + va_arg(copy, int);
    return total;
}

static inline int through_pointer(int x) {
    int *p = &x;
    char large[400];
    return *p + fill(large, sizeof large);
}

static void forget(char (*bytes)[5]) {
    fill(*bytes, sizeof *bytes);
}

struct Tail {
    int count;
    char items[1];
};

struct __attribute__((packed)) Packed {
    char first;
    long second;
};

// The last bytes of an object share their shadow with a red zone, while registers are busy.
static double near_ends(void) {
    char *bytes = calloc(1, 7);
    double scale = 1.5 + zero, total = 0;
    for (int i = 0; i < 7; i++)
        total += scale * (bytes[i] + i) + ((short *)bytes)[i / 3] + *(int *)bytes;
    free(bytes);
    return total;
}

int main(void) {
    assert(past_declarations(0) == 900 && past_declarations(1) == 12 && past_declarations(2) == 24);
    assert(back_before_declaration() == 8);
    assert(dynamic_arrays() == 331);
    use_the_stack();
    assert(jumps() == 9);
    use_the_stack();
    assert(filled((Text){"a"}).text[19] == 1 && sum(2, 3, 4) == 14 && near_ends() == 31.5);
    for (int i = 0; i < 2; i++) {
        __attribute__((cleanup(forget))) char bytes[5];
        if (through_pointer(i) == 401)
            break;
    }
    struct Tail *tail = malloc(sizeof *tail + 10);
    tail->items[10 + zero] = 0;
    free(tail);
    assert(__builtin_offsetof(struct Tail, items[zero]) == 4);
    struct Packed packed = {1, 2}, *to_packed = &packed;
    int numbers[3] = {0}, *end = &numbers[3 + zero];
    assert(to_packed->second == 2 && end - numbers == 3 && (int)(-2147483648.9 + zero) < 0);
    assert((1U << (31 + zero)) && (zero - 1) >> 1 == -1 && (unsigned char)(255.5 + zero) == 255);
}
