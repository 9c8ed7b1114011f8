// Library calls on known strings and sizes are done in place, or by a simpler function.
// RUN: lrcc -O2 --verify-each --emit=opt %s | FileCheck --check-prefix=IR %s
// RUN: lrcc -O2 -fno-builtin --emit=opt %s | FileCheck --check-prefix=OFF %s
// RUN: lrcc -O2 %s -o %t && %t | FileCheck --match-full-lines %s
// RUN: lrcc -O2 -D_FORTIFY_SOURCE=2 %s -o %t && %t | FileCheck --match-full-lines %s
// RUN: lrcc -O2 -fno-builtin %s -o %t && %t | FileCheck --match-full-lines %s
#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>
#define KEEP __attribute__((noipa))

// IR-LABEL: function @folded(
// IR-NOT: call
// OFF-LABEL: function @folded(
// OFF: @strcmp(
KEEP int folded(void) {
    const char *word = "hello", *high = "hell\x80";
    return strcmp(word, high) < 0 && strncmp(word, high, 4) == 0 && memcmp(high, word, 5) > 0 &&
           strncmp(word, "hello\0x", 9) == 0 && memcmp("a\0b", "a\0c", 3) < 0 &&
           strchr(word, 'l') == word + 2 && strrchr(word, 'l' + 256) == word + 3 &&
           strchr(word, 0) == word + 5 && !strchr(word, 'z') && !memchr(word, 'o', 4);
}

// IR-LABEL: function @compared(
// IR-NOT: call
KEEP int compared(const char *p) {
    return (strcmp(p, "ab") > 0) + 2 * (strcmp("a\x80", p) > 0) + 4 * !strncmp(p, "abc", 2) +
           8 * !strcmp(p, "");
}

// IR-LABEL: function @written(
// IR-NOT: call
KEEP char *written(char *p, int fill) {
    p = stpcpy(strcpy(p, "0123456789abcdefghij") + 20, "kl");
    memmove(p - 21, p - 22, 13);
    p = mempcpy(p, "mnop", 3);
    p = (char *)memset(p, fill, 11) + 11;
    return strncpy(p, "qrs", 4);
}

// IR-LABEL: function @printed(
// IR: @puts(
// IR: @puts(
// IR: @fwrite(
// IR: @fputs(
// IR: @fputc(
// IR: @strcpy(
// IR: @printf(
// IR: @printf(
// OFF-LABEL: function @printed(
// OFF-NOT: @puts
KEEP int printed(const char *text) {
    char copy[16];
    printf("one\n");
    printf("%s\n", text);
    fputs("three ", stdout), fprintf(stdout, "%s", text), fprintf(stdout, "%c", '!');
    printf("%c", '?'), printf("\n");
    sprintf(copy, "%s", text);
    printf("100%% %s\n", copy);
    return printf("counted\n");
}

int main(void) {
    char buffer[48];
    printf("%d %d %d %d %d\n", folded(), compared(""), compared("ab"), compared("abc"),
           compared("a\x90"));                // CHECK: 1 10 6 7 1
    int end = written(buffer, '-' + 256) - buffer;
    printf("%s %d\n", buffer, end);           // CHECK-NEXT: 00123456789abcefghijklmno-----------qrs 36
    printf("%d\n", printed("two"));
    // CHECK-NEXT: one
    // CHECK-NEXT: two
    // CHECK-NEXT: three two!?
    // CHECK-NEXT: 100% two
    // CHECK-NEXT: counted
    // CHECK-NEXT: 8
}
