// With Debian's flags, each call works within its bounds, and is stopped beyond them.
// RUN: lrcc -O2 -ffile-prefix-map=%S=. -fstack-protector-strong -Wformat -Werror=format-security \
// RUN:   -Wdate-time -D_FORTIFY_SOURCE=2 -Wl,-z,relro --verify-each %s -o %t
// RUN: for call in 0 1 2 3 4 5 6 7 8 9 10; do \
// RUN:   %t $call 0 && { not --crash %t $call 1 2>&1 | FileCheck %s; } || exit 1; done
// CHECK: *** {{buffer overflow detected|%n in writable segment|invalid open call}}
//
// RUN: lrcc -O2 -D_FORTIFY_SOURCE=2 -S %s -o - | FileCheck --check-prefix=PLAIN %s
#include <fcntl.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Person {
    char name[8];
    int age;
    char rest[1];
};

// PLAIN-LABEL: word_at:
// PLAIN-NOT: {{call|jmp|%rsp}}
// PLAIN: ret
unsigned word_at(void *to, const void *from) {
    unsigned word;
    memcpy(&word, from, sizeof word);
    memcpy(to, &word, sizeof word);
    return word;
}

// PLAIN-LABEL: unknown_room:
// PLAIN-NOT: _chk
// PLAIN: .size unknown_room
__attribute__((noinline)) void unknown_room(struct Person *person, const char *text, size_t size) {
    strcpy(person->rest, text);
    memset(person, 0, size);
    if (read(-1, person, size) >= 0)
        abort();
}

// A function that calls setjmp is not optimized, but must still link.
int unoptimized(jmp_buf buffer, int flags) {
    char text[8];
    if (setjmp(buffer))
        return printf("%d", snprintf(text, 8, "%d", flags));
    return open("/dev/null", flags) + open("/dev/null", O_RDONLY) + (int)read(0, text, 4);
}

static char shared[8];

__attribute__((noinline)) static int make_call(int call, int excess, struct Person *person) {
    const char *text = &"12345678"[1 - excess];
    char local[8], format[8] = "", *block = malloc(8);
    switch (call) {
    case 0: return *strcpy(local, text);
    case 1: return *(char *)memcpy(shared + 2, text, 6 + excess);
    case 2: return *(char *)memset(block, 1, 8 + excess);
    case 3: return *strcpy(person->name, text);
    case 4: return sprintf(local, "%.0f%s", 1.0, text + 1);
    case 5: return snprintf(local, 8 + excess, "%d", call);
    case 6: return read(open("/dev/zero", O_RDONLY), local, 8 + excess) == 8;
    case 7: return printf(strcpy(format, excess ? "%n" : " "), &call);
    case 8: return open("/dev/null", excess ? O_CREAT : O_RDONLY) >= 0;
    case 9: return stpcpy(person->age ? local : shared, text)[-1];
    default: return *strncat(format, text, 20);
    }
}

int main(int count, char **arguments) {
    struct Person *person = calloc(1, 100);
    unknown_room(person, "longer than declared", sizeof *person);
    return !make_call(atoi(arguments[1]), atoi(arguments[2]), person);
}
