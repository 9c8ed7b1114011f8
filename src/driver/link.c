/* The command for GNU ld.
 *
 * A C program is more than its own objects. crt1.o has the entry point, which calls main by way of
 * the C library; crti.o and crtn.o open and close the code run at start and exit. libgcc has the
 * arithmetic that no instruction does, such as 128-bit division.
 */
#include "private.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct Link {
    Driver *driver;
    const LinkOptions *options;
    const TargetSystem *system;
    Strings system_folders;
    Strings command;
} Link;

#define ADD(link, ...) ADD_STRINGS(&(link)->driver->arena, &(link)->command, __VA_ARGS__)

static void add_system_file(Link *link, const char *name) {
    ADD(link, paths_find(link->driver, &link->system_folders, name));
}

static void add_folders(Link *link, const Strings *folders) {
    VECTOR_EACH (folder, *folders)
        ADD(link, arena_printf(&link->driver->arena, "-L%s", *folder));
}

static void add_kind_of_output(Link *link) {
    const LinkOptions *options = link->options;
    if (options->relocatable) {
        ADD(link, "-r");
        return;
    }
    ADD(link, "--build-id", "--eh-frame-hdr");
    if (options->shared)
        ADD(link, "-shared");
    else if (options->static_pie)
        ADD(link, "-static", "-pie", "--no-dynamic-linker", "-z", "text");
    else if (options->is_static)
        ADD(link, "-static");
    else
        ADD(link, "-dynamic-linker", link->system->dynamic_linker, options->no_pie ? NULL : "-pie");
}

/* rcrt1.o relocates the program itself, where there is no dynamic linker to do it. */
static void add_start_files(Link *link) {
    const LinkOptions *options = link->options;
    const char *entry = options->is_static || options->no_pie ? "crt1.o" : "Scrt1.o";
    if (!options->shared && link->driver->options.profile.gprof) /* these start its timer too */
        add_system_file(link, options->static_pie ? "grcrt1.o" : "gcrt1.o");
    else if (!options->shared)
        add_system_file(link, options->static_pie ? "rcrt1.o" : entry);
    add_system_file(link, "crti.o");
    ADD(link, arena_printf(&link->driver->arena, "%s/start.o", link->driver->runtime));
    /* A library must not change the arithmetic of the program that loads it. */
    if ((link->driver->options.language.code & CODE_UNSAFE_MATH) && !options->shared)
        ADD(link, arena_printf(&link->driver->arena, "%s/fast_math.o", link->driver->runtime));
}

static bool add_inputs(Link *link) {
    VECTOR_EACH (input, link->driver->options.inputs) {
        const char *word = input->text;
        if (input->kind < INPUT_FOR_LINKER)
            word = files_make_temporary(link->driver, input->text, ".o", &input->object);
        if (!word)
            return false;
        /* Nothing could use the symbols, and with them glibc's static PIE crashes as it starts. */
        if (!link->options->static_pie || strcmp(word, "--export-dynamic") != 0)
            ADD(link, word);
    }
    return true;
}

/* Objects from gcc may need what only libgcc.a has, such as __cpu_model. lrcc's own do not, so gcc
 * need not be installed.
 */
static void add_shared_libraries(Link *link) {
    static const char archive[] = "libgcc.a";
    ADD(link, "--push-state", "--as-needed", "-l:libgcc_s.so.1", "--pop-state");
    if (paths_find(link->driver, &link->system_folders, archive) != archive)
        ADD(link, "-lgcc");
    ADD(link, "-lc");
}

static bool links_libgcc_statically(const LinkOptions *options) {
    return options->static_libgcc || options->static_pie ||
           (options->is_static && !options->shared);
}

static void add_libraries(Link *link) {
    if (link->driver->options.pthread)
        ADD(link, "-lpthread");
    if (links_libgcc_statically(link->options))
        ADD(link, "--start-group", "-lgcc", "-lgcc_eh", "-lc", "--end-group");
    else
        add_shared_libraries(link);
}

static bool build_command(Link *link, const char *output) {
    Driver *driver = link->driver;
    ADD(link, paths_find_tool(driver, "ld"), "-m", link->system->linker_emulation,
        "--hash-style=gnu", link->system->linker_option);
    if (*driver->options.sysroot)
        ADD(link, arena_printf(&driver->arena, "--sysroot=%s", driver->options.sysroot));
    add_kind_of_output(link);
    ADD(link, "-o", output, driver->options.debug_compression);
    if (!link->options->no_start_files)
        add_start_files(link);
    add_folders(link, &link->options->folders);
    add_folders(link, &link->system_folders);
    const Strings *folders = &link->system_folders;
    bool has_libraries = !link->options->no_libraries;
    if ((has_libraries && !sanitizers_add_first_library(driver, folders, &link->command)) ||
        !add_inputs(link) ||
        (has_libraries && !sanitizers_add_last_library(driver, folders, &link->command)))
        return false;
    if (has_libraries && profile_wants_counters(&driver->options.profile)) {
        const char *library = profile_library(driver);
        if (!library)
            return false;
        ADD(link, library);
    }
    if (has_libraries)
        add_libraries(link);
    if (!link->options->no_start_files)
        add_system_file(link, "crtn.o");
    return true;
}

static void explain_failure(Link *link) {
    static const char start[] = "crti.o";
    Driver *driver = link->driver;
    const Strings *folders = &link->system_folders;
    if (paths_find(driver, folders, start) == start)
        cross_explain_missing(driver, folders, start);
    else if (!links_libgcc_statically(link->options))
        cross_explain_missing(driver, folders, "libgcc_s.so.1");
    else if (!paths_gcc_folder(driver, "libgcc_eh.a", 0))
        driver_error("a static link needs libgcc.a, which is in Debian's package %s",
                     cross_package(driver, "libgcc-N-dev"));
}

static const char *choose_output(Driver *driver) {
    if (driver->options.runs)
        return files_make_temporary(driver, "program", "", &(Buffer){0});
    return driver->options.output ? driver->options.output : "a.out";
}

/* ld writes to the real path, which it may record in its output. If it fails it removes the file,
 * but if it is killed that falls to lrcc.
 */
bool link_inputs(Driver *driver) {
    const char *output = choose_output(driver);
    Link link = {.driver = driver,
                 .options = &driver->options.link,
                 .system = &driver->options.language.target->system,
                 .system_folders = paths_library_folders(driver)};
    ToolResult result = TOOL_FAILED;
    if (output && files_may_overwrite(driver, output, false) && build_command(&link, output))
        result = tools_run(driver, &link.command);
    if (result == TOOL_FAILED && !link.options->no_libraries)
        explain_failure(&link);
    struct stat status;
    if (result == TOOL_KILLED && lstat(output, &status) == 0 && S_ISREG(status.st_mode))
        unlink(output);
    bool succeeded = result == TOOL_SUCCEEDED;
    if (succeeded && driver->options.runs && !driver->options.dry_run)
        succeeded = tools_become(driver, output);
    files_remove_temporaries(driver);
    return succeeded;
}
