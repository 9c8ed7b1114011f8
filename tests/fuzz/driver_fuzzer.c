/* A libFuzzer target: runs the compiler on each input, as a library. See run.sh.
 *
 * Each line of the variable LRCC_FUZZ_OPTIONS is one set of options, which chooses among other
 * things how many stages run. The number of spaces that an input starts with picks the line.
 */
#include "driver/driver.h"

enum { MOST_ARGUMENTS = 32, MOST_LINES = 16 };

static size_t split(char *text, const char *separator, char **parts, size_t most) {
    size_t count = 0;
    do
        parts[count++] = strsep(&text, separator);
    while (text && count < most);
    return count;
}

/* The input is the only file. */
static bool read_file(void *context, const char *path, Buffer *contents) {
    const Buffer *input = context;
    if (strcmp(path, "input") != 0)
        return false;
    buffer_append(contents, input->bytes, input->length);
    return true;
}

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name. */
int LLVMFuzzerTestOneInput(const char *text, size_t size) {
    size_t spaces = 0;
    while (spaces < size && text[spaces] == ' ')
        spaces++;
    char *options = strdup(getenv("LRCC_FUZZ_OPTIONS"));
    char *lines[MOST_LINES], *arguments[MOST_ARGUMENTS + 1] = {0};
    size_t line_count = split(options, "\n", lines, MOST_LINES);
    size_t count = split(lines[spaces % line_count], " ", arguments, MOST_ARGUMENTS - 1);
    arguments[count] = "input";
    DriverJob job = {.arguments = (const char *const *)arguments,
                     .read_file = read_file,
                     .context = &(Buffer){(char *)text, size, size}};
    driver_compile(&job);
    buffer_free(&job.output);
    buffer_free(&job.messages);
    free(options);
    return 0;
}
