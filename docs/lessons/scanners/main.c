/* `scanners NAME` prints the tokens that one scanner finds in standard input.
 * `scanners time` runs all three on it, and says how long each took.
 */
#include "scanners.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SCANNER_COUNT = 3 };

static const char *const names[SCANNER_COUNT] = {"hand", "classic", "reentrant"};
static Scanner *const scanners[SCANNER_COUNT] = {scan_by_hand, scan_classic, scan_reentrant};

static void count_token(Kind kind, const char *lexeme, size_t length, void *count) {
    (void)kind, (void)lexeme, (void)length;
    ++*(size_t *)count;
}

static void print_token(Kind kind, const char *lexeme, size_t length, void *count) {
    static const char *const kinds[] = {"END", "NUMBER", "IDENT", "PLUS", "UNKNOWN"};
    printf("%s%s", (*(size_t *)count)++ ? " " : "", kinds[kind]);
    if (!isgraph((unsigned char)*lexeme))
        printf("(\\x%02x)", (unsigned char)*lexeme);
    else if (kind != PLUS)
        printf("(%.*s)", (int)length, lexeme);
}

/* Gives NULL if the input cannot be read, or is too long for the `int` in which Flex counts. */
static char *read_input(size_t *length) {
    char *text = NULL, block[BUFSIZ];
    FILE *copy = open_memstream(&text, length);
    if (!copy)
        return NULL;
    size_t total = 0;
    for (size_t size; total <= INT_MAX / 2 && (size = fread(block, 1, sizeof block, stdin));)
        total += fwrite(block, 1, size, copy);
    if (fclose(copy) == 0 && feof(stdin) && total <= INT_MAX / 2)
        return text;
    free(text);
    return NULL;
}

static void time_all(char *text, size_t length) {
    for (int i = 0; i < SCANNER_COUNT; i++) {
        size_t count = 0;
        clock_t start = clock();
        scanners[i](text, length, count_token, &count);
        printf("%-10s %zu tokens in %.0f ms\n", names[i], count,
               1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
    }
}

int main(int count, char **arguments) {
    int chosen = 0;
    while (count == 2 && chosen < SCANNER_COUNT && strcmp(arguments[1], names[chosen]) != 0)
        chosen++;
    if (count != 2 || (chosen == SCANNER_COUNT && strcmp(arguments[1], "time") != 0)) {
        fputs("Usage: scanners hand|classic|reentrant|time < TEXT\n", stderr);
        return 1;
    }
    size_t length, printed = 0;
    char *text = read_input(&length);
    if (!text) {
        fputs("scanners: cannot read the input, or it is over 1 GiB\n", stderr);
        return 1;
    }
    if (chosen == SCANNER_COUNT) {
        time_all(text, length);
    } else {
        scanners[chosen](text, length, print_token, &printed);
        putchar('\n');
    }
    free(text);
    return 0;
}
