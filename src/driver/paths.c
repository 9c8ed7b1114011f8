/* Where headers, libraries and tools are looked for. */
#include "private.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

/* Adds the folders that an environment variable lists. An empty item is the current folder. */
static void add_from_environment(Arena *arena, Strings *folders, const char *variable) {
    const char *list = getenv(variable);
    if (!list || !*list)
        return;
    Strings items = split_at(arena, list, ":");
    VECTOR_EACH (item, items)
        ADD_STRINGS(arena, folders, **item ? *item : ".");
}

/* A folder that starts with `=` or $SYSROOT is inside the system root. */
static void resolve_roots(Arena *arena, Strings *folders, const char *root) {
    static const char variable[] = "$SYSROOT";
    VECTOR_EACH (folder, *folders) {
        if (**folder == '=')
            *folder = arena_printf(arena, "%s%s", root, *folder + 1);
        else if (strncmp(*folder, variable, strlen(variable)) == 0)
            *folder = arena_printf(arena, "%s%s", root, *folder + strlen(variable));
    }
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* -B takes a folder, or the start of a name such as /opt/bin/cross-. */
static const char *with_prefix(Arena *arena, const char *prefix, const char *name) {
    return arena_printf(arena, "%s%s%s", prefix, is_folder(prefix) ? "/" : "", name);
}

/* The `include` under each -B comes before the folders of -isystem. */
static void add_tools_headers(Options *options) {
    Strings folders = {0};
    VECTOR_EACH (prefix, options->tool_folders) {
        const char *folder = with_prefix(&options->arena, *prefix, "include");
        if (is_folder(folder))
            ADD_STRINGS(&options->arena, &folders, folder);
    }
    VECTOR_EACH (folder, options->system_folders)
        ADD_STRINGS(&options->arena, &folders, *folder);
    options->system_folders = folders;
}

/* Colons separate the list's folders, and a * in one stands for the triple. */
static void add_in_root(Driver *driver, Strings *folders, const char *root, const char *list) {
    Arena *arena = &driver->arena;
    Strings items = split_at(arena, list, ":");
    VECTOR_EACH (item, items) {
        const char *star = strchr(*item, '*');
        ADD_STRINGS(arena, folders,
                    star ? arena_printf(arena, "%s%.*s%s%s", root, (int)(star - *item), *item,
                                        driver->options.language.target->triple, star + 1)
                         : arena_printf(arena, "%s%s", root, *item));
    }
}

/* Whether what lies under a root is for the target, even where no triple says so. */
static bool is_targets_root(const Options *options, const char *root) {
    return !is_cross(options) || root[strspn(root, "/")];
}

/* In the host's /usr/include, other packages' headers serve any machine. Its C library must stay
 * hidden behind the target's, so without that the folder is left out.
 */
static void add_standard_folders(Driver *driver, const char *root) {
    Strings *folders = &driver->standard_folders;
    add_in_root(driver, folders, driver->runtime, "/include");
    add_in_root(driver, folders, root,
                is_cross(&driver->options) ? "/usr/*/include:/usr/include/*"
                                           : "/usr/local/include:/usr/include/*");
    static const char own_header[] = "bits/wordsize.h";
    if (is_targets_root(&driver->options, root) ||
        paths_find(driver, folders, own_header) != own_header)
        add_in_root(driver, folders, root, "/usr/include");
}

static void find_header_folders(Driver *driver) {
    Options *options = &driver->options;
    Arena *arena = &options->arena;
    const char *root = options->header_root ? options->header_root : options->sysroot;
    resolve_roots(arena, &options->quote_folders, root);
    resolve_roots(arena, &options->folders, root);
    resolve_roots(arena, &options->system_folders, root);
    resolve_roots(arena, &options->last_folders, root);
    add_tools_headers(options);
    add_from_environment(arena, &options->folders, "CPATH");
    add_from_environment(arena, &options->system_folders, "C_INCLUDE_PATH");
    if (!options->no_standard_folders)
        add_standard_folders(driver, root);
}

/* PREFIX/bin/lrcc goes with PREFIX/lib/lrcc, wherever PREFIX has been moved to. */
bool paths_prepare(Driver *driver) {
    VECTOR_EACH (folder, driver->options.folders)
        if (strcmp(*folder, "-") == 0)
            return driver_error("'-I-' is not supported; use -iquote for the folders before it");
    char path[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    if (length < 0)
        return driver_error("cannot find lrcc's own folder: /proc/self/exe: %s", strerror(errno));
    for (int slashes = 0; slashes < 2 && length;)
        slashes += path[--length] == '/';
    driver->runtime = arena_printf(&driver->arena, "%.*s/lib/lrcc", (int)length, path);
    if (is_cross(&driver->options))
        driver->runtime = arena_printf(&driver->arena, "%s/%s", driver->runtime,
                                       driver->options.language.target->triple);
    find_header_folders(driver);
    resolve_roots(&driver->arena, &driver->options.link.folders, driver->options.sysroot);
    return true;
}

const char *paths_gcc_folder(Driver *driver, const char *name, long release) {
    Buffer pattern = {0};
    write_escaped(&pattern, driver->options.sysroot, "\\*?[");
    const char *triple = driver->options.language.target->triple;
    buffer_printf(&pattern, "/usr/lib*/gcc*/%.*s-*linux*/*/%s", (int)strcspn(triple, "-"), triple,
                  name);
    glob_t found = {0};
    const char *newest = NULL;
    if (glob(buffer_text(&pattern), 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            const char *path = found.gl_pathv[i];
            const char *folder =
                arena_string(&driver->arena, path, strlen(path) - strlen(name) - 1);
            if ((!release || strtol(files_base_name(folder), NULL, 10) == release) &&
                (!newest || strverscmp(folder, newest) > 0))
                newest = folder;
        }
    }
    globfree(&found);
    buffer_free(&pattern);
    return newest;
}

Strings paths_chosen_folders(Driver *driver) {
    Strings folders = driver->options.tool_folders;
    VECTOR_DETACH(&driver->arena, folders);
    if (!is_cross(&driver->options)) /* it names the host's libraries */
        add_from_environment(&driver->arena, &folders, "LIBRARY_PATH");
    return folders;
}

/* libgcc_s.so.1 is wherever glibc is. libgcc.a and libatomic are in a folder of gcc's. */
Strings paths_library_folders(Driver *driver) {
    Strings candidates = paths_chosen_folders(driver), folders = {0};
    const char *root = driver->options.sysroot;
    if (is_cross(&driver->options))
        add_in_root(driver, &candidates, root, "/usr/*/lib");
    /* Each family of distributions has its own place for the C library. */
    add_in_root(driver, &candidates, root, "/usr/lib/*:/lib/*");
    if (is_targets_root(&driver->options, root))
        add_in_root(driver, &candidates, root, "/usr/lib64:/usr/lib");
    ADD_STRINGS(&driver->arena, &candidates, paths_gcc_folder(driver, "libgcc_eh.a", 0));
    VECTOR_EACH (folder, candidates)
        if (access(*folder, F_OK) == 0)
            ADD_STRINGS(&driver->arena, &folders, *folder);
    return folders;
}

const char *paths_find(Driver *driver, const Strings *folders, const char *name) {
    VECTOR_EACH (folder, *folders) {
        const char *path = arena_printf(&driver->arena, "%s/%s", *folder, name);
        if (access(path, F_OK) == 0)
            return path;
    }
    return name;
}

const char *paths_find_tool(Driver *driver, const char *name) {
    if (driver->options.link.linker && strcmp(name, "ld") == 0)
        name = arena_printf(&driver->arena, "ld.%s", driver->options.link.linker);
    Strings prefixes = driver->options.tool_folders;
    VECTOR_DETACH(&driver->arena, prefixes);
    add_from_environment(&driver->arena, &prefixes, "COMPILER_PATH");
    VECTOR_EACH (prefix, prefixes) {
        const char *path = with_prefix(&driver->arena, *prefix, name);
        if (access(path, X_OK) == 0 && !is_folder(path))
            return path;
    }
    bool serves_any_machine = FIND_WORD(name, "ld.lld", "ld.mold") >= 0;
    return serves_any_machine ? name : cross_tool(driver, name);
}
