/* A libFuzzer target: runs the compiler on each input, in the current folder, with the options in
 * the variable LRCC_FUZZ_OPTIONS. Those choose how many stages it goes through. See run.sh.
 */
#include "driver/driver.h"

#include <stdio.h>

enum { MOST_ARGUMENTS = 16 };

/* An input may include only what is in the fuzzer's own folder. */
static bool may_name_another_folder(const char *text, size_t size) {
    return memmem(text, size, "\"/", 2) || memmem(text, size, "</", 2) ||
           memmem(text, size, "../", 3);
}

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name. */
int LLVMFuzzerTestOneInput(const char *text, size_t size) {
    if (may_name_another_folder(text, size))
        return 0;
    FILE *file = fopen("input", "wb");
    if (!file || fwrite(text, 1, size, file) != size || fclose(file) != 0)
        abort();

    char *options = strdup(getenv("LRCC_FUZZ_OPTIONS"));
    char *arguments[MOST_ARGUMENTS + 1] = {0};
    char *rest = options;
    for (int i = 0; rest && i < MOST_ARGUMENTS; i++)
        arguments[i] = strsep(&rest, " ");
    driver_run(arguments);
    free(options);
    return 0;
}
