// Buffers that are too small for a call, and arguments that cannot be right.
// RUN: lrcc -fsyntax-only -Wall -Wextra %s 2> %t && %{python} %S/Inputs/expect.py %s < %t
// RUN: lrcc -c -o %t.o -O2 -D_FORTIFY_SOURCE=2 -Wno-attribute-warning -Wall -Wextra %s 2> %t && %{python} %S/Inputs/expect.py %s < %t
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
struct person { char name[8]; int age; char more[1]; };
void use(const void *);
__attribute__((access(write_only, 1, 2))) void fill(int *, int);
__attribute__((nonnull(2))) void take(void *, void *);

void bytes(char *text, struct person *person, FILE *file) {
    char small[4], *block = malloc(8), *middle = small + 2;
    int numbers[3];
    size_t size = 2 * sizeof small;
    memset(small, 0, size); // warns: stringop-overflow
    memcpy(block, text, 9); // warns: stringop-overflow
    memcpy(middle, text, 3); // warns: stringop-overflow
    memset(text, 0, -1); // warns: stringop-overflow
    memcpy(text, "abc", 5); // warns: stringop-overread
    fill(numbers, 4); // warns: stringop-overflow
    use(fgets(small, 80, file)); // warns: stringop-overflow
    text[0] = (char)read(0, block, 16); // warns: stringop-overflow
    text[1] = (char)fread(numbers, sizeof(int), 4, file); // warns: stringop-overflow
    text[2] = (char)write(1, small, 5); // warns: stringop-overread
    memcpy(block, text, 8), memcpy(middle, text, 2), fill(numbers, 3), memset(person->name, 0, 12);
}
void guarded(char *text) {
    char small[4];
    size_t size = 8;
    const char *word = "too long";
    if (size <= sizeof small)
        memcpy(small, text, size);
    if (strlen(word) < sizeof small)
        strcpy(small, word);
    char *grown = malloc(2);
    grown = realloc(grown, 16);
    memset(grown, 0, 16);
    use(small), use(grown);
}
void strings(const char *text, struct person *person) {
    static const char bare[3] = {'a', 'b', 'c'};
    const char *word = "too long";
    char *copy = malloc(strlen(text)), *right = malloc(strlen(text) + 1);
    strcpy(copy, text); // warns: stringop-overflow
    char line[8] = "hello";
    strcat(line, "abc"); // warns: stringop-overflow
    strcpy(line, word); // warns: stringop-overflow
    strcpy(line, "four");
    strcat(line, "56");
    strcat(line, "78"); // warns: stringop-overflow
    strcpy(person->name, "Cornelius"); // warns: stringop-overflow
    strncpy(person->name, text, 9); // warns: stringop-overflow
    strncat(line, text, sizeof line); // warns: stringop-overflow
    snprintf(line, 80, "%s", text); // warns: stringop-overflow
    puts(bare); // warns: stringop-overread
    strcpy(right, text), strcpy(person->more, "runs on"), strncat(line, text, sizeof line - 1);
}
int formats(int n, unsigned char byte, const char *text) {
    char small[4], path[64] = "", wide[80];
    use(path);
    sprintf(small, "%d", 1000); // warns: format-overflow
    sprintf(small, "%4d", n); // warns: format-overflow
    sprintf(small, "%d", n & 0xffff); // warns: format-overflow
    sprintf(small, "#%d", byte); // warns: format-overflow
    sprintf(small, "%f", n * 0.5); // warns: format-overflow
    sprintf(small, "%s", path); // warns: format-overflow
    printf("%s.", (char *)NULL); // warns: format-overflow
    snprintf(small, sizeof small, "%s", "hello"); // warns: format-truncation
    snprintf(small, sizeof small, "id-%d", n); // warns: format-truncation
    snprintf(small, sizeof small, "%s", path); // warns: format-truncation
    sprintf(small, "%d", n), sprintf(small, "%02x", byte), sprintf(small, "%.3s", path);
    sprintf(small, "%d", n % 1000), sprintf(small, "%s", text), sprintf(wide, "%s/%d", path, n);
    return snprintf(small, sizeof small, "%s", "hello") + snprintf(NULL, 0, "%d", n);
}
void sizes(void *any, char *text, struct person *person, char **list) {
    char small[4], large[8] = "";
    memset(any, 0, sizeof any); // warns: sizeof-pointer-memaccess
    memset(person, 0, sizeof(struct person *)); // warns: sizeof-pointer-memaccess
    memset(&person->age, 0, sizeof &person->age); // warns: sizeof-pointer-memaccess
    snprintf(text, sizeof text, "%d", 1); // warns: sizeof-pointer-memaccess
    strncpy(text, large, sizeof large); // warns: sizeof-pointer-memaccess
    memcpy(&any, any, sizeof any), memcpy(list, &text, sizeof text), strncpy(small, large, sizeof small);
}
size_t nulls(char *text) {
    char *never = NULL, *checked = NULL, *later = NULL;
    take(NULL, text);
    take(text, NULL); // warns: nonnull
    later = text;
    return strlen(never) + (checked ? strlen(checked) : 0) + strlen(later); // warns: nonnull
}
void current_values(char *text) {
    char small[4], word[] = "too long", *block = malloc(2);
    strcpy(small, word); // warns: stringop-overflow
    if (!block)
        return;
    strcpy(block, "ab"); // warns: stringop-overflow
    block = realloc(block, 3);
    strcpy(block, "ab");
    if (!text)
        printf("no %s.", text); // warns: format-overflow
    if (text == NULL)
        use(strdup(text)); // warns: nonnull
    if (!text) {
        text = small;
        use(strdup(text));
    }
}

static inline int is_wide(void) { return 0; }
static int is_16(size_t size) { return size == 16; }
void ruled_out(char *text, int n) {
    char small[8], *start = small, *none = NULL;
    size_t size = sizeof small;
    int fits = size >= 16, is_owned = 0, count = 0;
    if (size == 16) memcpy(small, text, 16);
    if (n && fits) memcpy(small, text, 16);
    if (is_wide()) memcpy(small, text, 16);
    if (strlen("abc") > 5) memcpy(small, text, 16);
    if (is_16(size)) memcpy(small, text, 16);
    if (({ size_t copy = size; copy == 16; })) memcpy(small, text, 16);
    while (fits) memcpy(small, text, 16);
    if (is_owned) free(start);
    if (count) memcpy(small, none, 1);
    use(fits ? memcpy(small, text, 16) : small);
    switch (size) { case 16: memcpy(small, text, 16); }
    if (n) memcpy(small, text, 16); // warns: stringop-overflow
    if (size < 16) return;
    memcpy(small, text, 16);
}
char *shared;
char *chomped(char *text) { char *copy = malloc(strlen(text)); text[strlen(text) - 1] = 0; return strcpy(copy, text); }
char *skipped(void) { char *copy = malloc(strlen(shared)); shared++; return strcpy(copy, shared); }
char *bounded(char *text) { char *copy = malloc(strlen(text)); return strncat(strcpy(copy, ""), text, 2); }
char *checked(char *text) {
    char *copy = malloc(strlen(text));
    if (!copy) fputs("no room", stderr), exit(1);
    return strcpy(copy, text); // warns: stringop-overflow
}
void built_here(int n, FILE *file) {
    char number[64], line[64], out[32];
    sprintf(number, "%d", n);
    sprintf(out, "[%s]", number), snprintf(out, sizeof out, "%s", number);
    if (fgets(line, sizeof line, file))
        sprintf(out, "[%s]", line); // warns: format-overflow
}
