/* The files of coverage and profiles: their names, which are gcc's, and which libgcov to use. */
#include "private.h"

#include <sys/stat.h>

static bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    return length > strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

/* They lie beside the object. If there is none, because lrcc goes on to link, they are named
 * PROGRAM-SOURCE, or just PROGRAM if that is the only source's name too.
 */
const char *profile_side_file(Driver *driver, const Input *input, const char *suffix) {
    const Options *options = &driver->options;
    Arena *arena = &driver->arena;
    const char *source = files_with_suffix(arena, files_base_name(input->text), "");
    bool has_output = options->output && FIND_WORD(options->output, "-", "/dev/null") < 0;
    if (options->goal != GOAL_LINKED)
        return has_output ? files_with_suffix(arena, options->output, suffix)
                          : arena_printf(arena, "%s%s", source, suffix);
    const char *program = has_output ? options->output : "a";
    if (ends_with(program, ".exe") || strcmp(files_base_name(program), "a.out") == 0)
        program = files_with_suffix(arena, program, "");
    uint32_t file_count = 0;
    VECTOR_EACH (each, options->inputs)
        file_count += each->kind != INPUT_LINKER_OPTION;
    if (file_count == 1 && strcmp(files_base_name(program), source) == 0)
        return arena_printf(arena, "%s%s", program, suffix);
    return arena_printf(arena, "%s-%s%s", program, source, suffix);
}

/* A whole path as one name: # stands for a slash, and ^ for `..`. */
static const char *flatten(Arena *arena, const char *path) {
    Strings parts = split_at(arena, path, "/");
    const char *name = "";
    VECTOR_EACH (part, parts)
        name = arena_printf(arena, "%s%s%s", name, part == parts.items ? "" : "#",
                            strcmp(*part, "..") == 0 ? "^" : *part);
    return name;
}

const char *profile_data_path(Driver *driver, const Input *input, const char *current_folder) {
    const ProfileWishes *wishes = &driver->options.profile;
    Arena *arena = &driver->arena;
    if (wishes->data_file)
        return wishes->data_file;
    const char *path = profile_side_file(driver, input, ".gcda");
    if (path[0] == '/')
        return wishes->folder ? arena_printf(arena, "%s/%s", wishes->folder, path) : path;
    path = arena_printf(arena, "%s/%s", current_folder, path);
    if (!wishes->folder)
        return path;
    const char *prefix = wishes->stripped_folder;
    if (prefix && strncmp(path, prefix, strlen(prefix)) == 0)
        path += strlen(prefix) + strspn(path + strlen(prefix), "/");
    else if (prefix)
        driver_warn("-fprofile-prefix-path=%s does not lead to %s", prefix, current_folder);
    return arena_printf(arena, "%s/%s", wishes->folder, flatten(arena, path));
}

/* ---- libgcov ---- */

/* Where several releases of gcc are installed, `gcov` is a link to a name such as gcov-12. Gives
 * that number, or 0.
 */
static int release_of_gcov(Driver *driver) {
    Strings folders = split_at(&driver->arena, getenv("PATH") ?: "", ":");
    const char *gcov = cross_tool(driver, "gcov");
    struct stat usual;
    if (stat(paths_find(driver, &folders, gcov), &usual) != 0)
        return 0;
    for (int release = OLDEST_GCOV; release <= NEWEST_GCOV; release++) {
        const char *name = arena_printf(&driver->arena, "%s-%d", gcov, release);
        struct stat numbered;
        if (stat(paths_find(driver, &folders, name), &numbered) == 0 &&
            numbered.st_dev == usual.st_dev && numbered.st_ino == usual.st_ino)
            return release;
    }
    return 0;
}

const char *profile_library(Driver *driver) {
    static const char name[] = "libgcov.a";
    Strings folders = paths_chosen_folders(driver);
    int release = release_of_gcov(driver);
    if (release)
        ADD_STRINGS(&driver->arena, &folders, paths_gcc_folder(driver, name, release));
    ADD_STRINGS(&driver->arena, &folders, paths_gcc_folder(driver, name, 0));
    const char *path = paths_find(driver, &folders, name);
    if (path != name)
        return path;
    driver_error("coverage and profiles need libgcov.a, which is in Debian's package "
                 "%s; install that, or name its folder with -B",
                 cross_package(driver, "libgcc-N-dev"));
    return NULL;
}

GcovVersion profile_gcov_version(Driver *driver) {
    const char *path = profile_library(driver);
    Buffer archive = {0};
    bool is_read = path && files_read(path, &archive);
    GcovVersion version = gcov_version_of_library(&archive);
    buffer_free(&archive);
    if (gcov_release(version) >= OLDEST_GCOV && gcov_release(version) <= NEWEST_GCOV)
        return version;
    if (is_read)
        driver_error("%s is not from gcc %d to %d, whose formats lrcc knows; name the folder of "
                     "another with -B",
                     path, OLDEST_GCOV, NEWEST_GCOV);
    return 0;
}
