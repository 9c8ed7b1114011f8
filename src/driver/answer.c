/* What lrcc says about itself. Build systems read much of this, and expect gcc's words. */
#include "private.h"

#include <stdio.h>

/* Build systems look for the Foundation's name, to learn whether gcc's options will do. */
static const char version[] = "lrcc %s\n"
                              "A C compiler for %s Linux that takes gcc's options.\n"
                              "Its parser is made by Bison, from the Free Software Foundation.\n";

static const char *find_file(Driver *driver, const char *name) {
    Strings own = {0};
    ADD_STRINGS(&driver->arena, &own, driver->runtime);
    const char *path = paths_find(driver, &own, name);
    Strings folders = paths_library_folders(driver);
    return path == name ? paths_find(driver, &folders, name) : path;
}

static void write_search_list(Buffer *out, const char *label, Strings folders) {
    buffer_printf(out, "%s: =", label);
    VECTOR_EACH (folder, folders)
        buffer_printf(out, "%s%s/", folder == folders.items ? "" : ":", *folder);
    buffer_char(out, '\n');
}

static void write_search_folders(Driver *driver, Buffer *out) {
    buffer_printf(out, "install: %s/\n", driver->runtime);
    write_search_list(out, "programs", driver->options.tool_folders);
    write_search_list(out, "libraries", paths_library_folders(driver));
}

static const char *gnu_version(Driver *driver) {
    const uint32_t *parts = driver->options.language.gnu_version;
    return arena_printf(&driver->arena, "%u.%u.%u", parts[0], parts[1], parts[2]);
}

static const char *short_answer(Driver *driver) {
    const Options *options = &driver->options;
    switch (options->question) {
    case ASK_GNU_VERSION: return gnu_version(driver);
    case ASK_MACHINE: return options->language.target->triple;
    case ASK_FILE: return find_file(driver, options->subject);
    case ASK_LIBGCC: return find_file(driver, "libgcc.a");
    case ASK_TOOL: return paths_find_tool(driver, options->subject);
    case ASK_SYSROOT: return options->sysroot;
    case ASK_VARIANTS: return ".;"; /* one set of libraries, which no option selects */
    case ASK_VARIANT_FOLDER: return ".";
    default: return "../lib";
    }
}

bool answer_question(Driver *driver) {
    const Target *target = driver->options.language.target;
    Buffer out = {0};
    switch (driver->options.question) {
    case ASK_HELP: help_write_text(&out, target); break;
    case ASK_VERSION: buffer_printf(&out, version, LRCC_VERSION, target->name); break;
    case ASK_PASSES: opt_list_passes(&out); break;
    case ASK_EXPLANATION:
        if (!diag_explain(driver->options.subject, &out))
            return driver_error("no message is called '%s'; --explain=list shows them all",
                                driver->options.subject);
        break;
    case ASK_SEARCH_FOLDERS: write_search_folders(driver, &out); break;
    case ASK_GCC_FEATURES: help_write_gcc_features(&out, target); break;
    case ASK_INTRINSICS: target->intrinsics->list(&out); break;
    case ASK_MANUAL: help_write_manual(&out, target); break;
    case ASK_COMPLETION: help_write_completion(&out, target); break;
    default: buffer_printf(&out, "%s\n", short_answer(driver));
    }
    bool is_written = files_write(driver, "-", &out, false);
    buffer_free(&out);
    return is_written;
}

static void show_folders(const Strings *folders) {
    VECTOR_EACH (folder, *folders)
        fprintf(stderr, " %s\n", *folder);
}

void answer_verbose(Driver *driver) {
    const Options *options = &driver->options;
    fprintf(stderr, "lrcc version " LRCC_VERSION ", which takes gcc's options\nTarget: %s\n",
            options->language.target->triple);
    /* Some configure scripts look for a line that starts so. */
    fprintf(stderr, "gcc version %s compatible\n", gnu_version(driver));
    if (!options->inputs.count)
        return;
    fputs("#include \"...\" search starts here:\n", stderr);
    show_folders(&options->quote_folders);
    fputs("#include <...> search starts here:\n", stderr);
    show_folders(&options->folders);
    show_folders(&options->system_folders);
    show_folders(&driver->standard_folders);
    show_folders(&options->last_folders);
    fputs("End of search list.\n", stderr);
}
