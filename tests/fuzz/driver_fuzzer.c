/* A libFuzzer target: runs the compiler on each input, in the current folder. See run.sh.
 *
 * Each line of the variable LRCC_FUZZ_OPTIONS is one set of options, which chooses among other
 * things how many stages run. The number of spaces that an input starts with picks the line.
 */
#include "driver/driver.h"

#include <fcntl.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 32, MOST_LINES = 16 };

/* An input may include only what is in the fuzzer's own folder. */
static bool may_name_another_folder(const char *text, size_t size) {
    return memmem(text, size, "\"/", 2) || memmem(text, size, "</", 2) ||
           memmem(text, size, "../", 3);
}

static size_t split(char *text, const char *separator, char **parts, size_t most) {
    size_t count = 0;
    do
        parts[count++] = strsep(&text, separator);
    while (text && count < most);
    return count;
}

/* Emptying the file first would cost more than many a compile. */
static void write_input(const char *text, size_t size) {
    int file = open("input", O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (write(file, text, size) != (ssize_t)size || ftruncate(file, (off_t)size) || close(file))
        abort();
}

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name. */
int LLVMFuzzerTestOneInput(const char *text, size_t size) {
    if (may_name_another_folder(text, size))
        return 0;
    write_input(text, size);
    size_t spaces = 0;
    while (spaces < size && text[spaces] == ' ')
        spaces++;
    char *options = strdup(getenv("LRCC_FUZZ_OPTIONS"));
    char *lines[MOST_LINES], *arguments[MOST_ARGUMENTS + 1] = {0};
    size_t line_count = split(options, "\n", lines, MOST_LINES);
    size_t count = split(lines[spaces % line_count], " ", arguments, MOST_ARGUMENTS - 4);
    /* For an object file, inline assembly would start `as`, which is not ours to fuzz. */
    for (size_t i = 0; i < count; i++)
        if (strcmp(arguments[i], "-c") == 0 && memmem(text, size, "asm", 3))
            arguments[i] = "-S";
    memcpy(arguments + count, (char *[]){"-nostdinc", "input", "-o", "/dev/null"},
           4 * sizeof *arguments);
    driver_run(arguments);
    free(options);
    return 0;
}
