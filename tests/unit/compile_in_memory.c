/* Runs lrcc as a library, on the files below: compile_in_memory TIMES ARGUMENT...
 *
 * It prints the first run's output and messages, and checks that the later runs give the same and
 * keep no memory. Writes of no bytes to descriptors -1 and -2 mark the runs for strace.
 */
#include "driver/driver.h"

#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

static const struct {
    const char *path, *text;
} files[] = {
    {"main.c", "#include <sys/twice.h>\n"
               "#include \"lib/../lib/./once.h\"\n"
               "#include \"lib/once.h\"\n"
               "const char built[] = __DATE__ \" \" __TIME__ \" \" __TIMESTAMP__;\n"
               "const char data[] = {\n#embed \"data.bin\" limit(2)\n};\n"
               "int main(void) { return TWICE(once) + __has_include(<stdio.h>) - 42; }"},
    {"lib/once.h", "#pragma once\r\nint once = 21;\r\n"},
    {"/include/sys/twice.h", "#define TWICE(x) (2 * (x))\n"},
    {"data.bin", "AB\r\n"},
    {"empty.c", ""},
    {"wide.c", "\xff\xfe;\x20"},
    {"faulty.c", "int f(void) {\n    return missing;\n}\n#include \"absent.h\"\n"},
    {"asm.c", "void f(void) { __asm__(\"nop\"); }\n"},
    {"faulty.ir", "nonsense\n"},
};

static bool read_file(void *context, const char *path, Buffer *contents) {
    (void)context;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(files[i].path, path) == 0) {
            buffer_string(contents, files[i].text);
            return true;
        }
    }
    return false;
}

static bool are_same(Buffer *a, Buffer *b) {
    return a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) == 0;
}

static void free_job(DriverJob *job) {
    buffer_free(&job->output);
    buffer_free(&job->messages);
}

static size_t bytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

int main(int argc, char **argv) {
    if (argc < 2 || write(-1, "", 0) == 0)
        return 2;
    DriverJob first = {.arguments = (const char *const *)argv + 2, .read_file = read_file};
    bool succeeded = driver_compile(&first), is_steady = true;
    size_t settled = 0;
    for (long run = 1, times = strtol(argv[1], NULL, 10); run < times; run++) {
        DriverJob job = {.arguments = first.arguments, .read_file = read_file};
        is_steady &= driver_compile(&job) == succeeded && are_same(&job.output, &first.output) &&
                     are_same(&job.messages, &first.messages);
        free_job(&job);
        settled = settled ? settled : bytes_in_use();
        is_steady &= bytes_in_use() == settled;
    }
    if (write(-2, "", 0) == 0)
        return 2;
    fwrite(buffer_text(&first.output), 1, first.output.length, stdout);
    fputs(buffer_text(&first.messages), stderr);
    free_job(&first);
    if (!is_steady)
        fputs("error: a later run differed, or kept memory\n", stderr);
    return is_steady ? !succeeded : 2;
}
