/* The command for GNU ld.
 *
 * A C program is more than its own objects. crt1.o has the entry point, which calls main by way of
 * the C library; crti.o and crtn.o open and close the code run at start and exit. libgcc has the
 * arithmetic that no instruction does, such as 128-bit division.
 */
#include "private.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Link {
    Driver *driver;
    const LinkOptions *options;
    const char *library_folder;
    Strings command;
} Link;

#define ADD(link, ...) ADD_STRINGS(&(link)->driver->arena, &(link)->command, __VA_ARGS__)

static const char *path_in(Link *link, const char *folder, const char *name) {
    return arena_printf(&link->driver->arena, "%s/%s", folder, name);
}

/* Each family of distributions has its own place for the C library. */
static const char *find_library_folder(Link *link) {
    static const char *const folders[] = {("/usr/lib/" TARGET), "/usr/lib64", "/usr/lib"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (access(path_in(link, folders[i], "crti.o"), F_OK) == 0)
            return folders[i];
    return folders[0];
}

static void add_kind_of_output(Link *link) {
    const LinkOptions *options = link->options;
    if (options->relocatable)
        ADD(link, "-r");
    else if (options->shared)
        ADD(link, "--eh-frame-hdr", "-shared");
    else if (options->is_static)
        ADD(link, "--eh-frame-hdr", "-static");
    else
        ADD(link, "--eh-frame-hdr", options->no_pie ? "-no-pie" : "-pie", "-dynamic-linker",
            "/lib64/ld-linux-x86-64.so.2");
}

static void add_start_files(Link *link) {
    const LinkOptions *options = link->options;
    bool has_fixed_address = options->is_static || options->no_pie;
    if (!options->shared)
        ADD(link, path_in(link, link->library_folder, has_fixed_address ? "crt1.o" : "Scrt1.o"));
    ADD(link, path_in(link, link->library_folder, "crti.o"),
        path_in(link, link->driver->runtime, "start.o"));
}

static bool add_inputs(Link *link) {
    VECTOR_EACH (input, link->driver->options.inputs) {
        const char *word = input->text;
        if (input->kind < INPUT_FOR_LINKER)
            word = files_make_temporary(link->driver, input->text, ".o", &input->object);
        if (!word)
            return false;
        ADD(link, word);
    }
    return true;
}

/* libgcc_s.so.1 is wherever glibc is. The archives are in a folder of gcc's. */
static void add_static_libgcc_folder(Link *link) {
    glob_t found = {0};
    if (glob("/usr/lib*/gcc/x86_64-*linux*/*/libgcc_eh.a", 0, NULL, &found) == 0) {
        const char *path = found.gl_pathv[found.gl_pathc - 1];
        int length = (int)(files_base_name(path) - path);
        ADD(link, arena_printf(&link->driver->arena, "-L%.*s", length, path));
    }
    globfree(&found);
}

static void add_libraries(Link *link) {
    if (link->driver->options.pthread)
        ADD(link, "-lpthread");
    if (link->options->is_static && !link->options->shared) {
        add_static_libgcc_folder(link);
        ADD(link, "--start-group", "-lgcc", "-lgcc_eh", "-lc", "--end-group");
    } else {
        ADD(link, "--push-state", "--as-needed", "-l:libgcc_s.so.1", "--pop-state", "-lc");
    }
}

static bool build_command(Link *link, const char *output) {
    ADD(link, "ld", "-m", "elf_x86_64", "--hash-style=gnu");
    add_kind_of_output(link);
    ADD(link, "-o", output);
    if (!link->options->no_start_files)
        add_start_files(link);
    VECTOR_EACH (folder, link->options->folders)
        ADD(link, arena_printf(&link->driver->arena, "-L%s", *folder));
    ADD(link, arena_printf(&link->driver->arena, "-L%s", link->library_folder));
    if (!add_inputs(link))
        return false;
    if (!link->options->no_libraries)
        add_libraries(link);
    if (!link->options->no_start_files)
        ADD(link, path_in(link, link->library_folder, "crtn.o"));
    return true;
}

/* ld writes to the real path, which it may record in its output. If it fails it removes the file,
 * but if it is killed that falls to lrcc.
 */
bool link_inputs(Driver *driver) {
    const char *output = driver->options.output ? driver->options.output : "a.out";
    Link link = {.driver = driver, .options = &driver->options.link};
    link.library_folder = find_library_folder(&link);
    ToolResult result = TOOL_FAILED;
    if (files_may_overwrite(driver, output, false) && build_command(&link, output))
        result = tools_run(driver, &link.command);
    struct stat status;
    if (result == TOOL_KILLED && lstat(output, &status) == 0 && S_ISREG(status.st_mode))
        unlink(output);
    files_remove_temporaries(driver);
    return result == TOOL_SUCCEEDED;
}
