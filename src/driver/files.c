/* Output and temporary files: nothing half written, nothing left behind, and no source lost. */
#include "library.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *files_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *files_suffix(const char *path) {
    const char *dot = strrchr(files_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *files_with_suffix(Arena *arena, const char *path, const char *suffix) {
    return arena_printf(arena, "%.*s%s", (int)(files_suffix(path) - path), path, suffix);
}

static bool fail(const char *verb, const char *path) {
    return driver_error("cannot %s %s: %s", verb, path, strerror(errno));
}

bool files_try_to_read(const char *path, Buffer *contents) {
    const DriverJob *job = library_job();
    if (job) {
        bool exists = job->read_file(job->context, path, contents);
        errno = ENOENT;
        return exists;
    }
    enum { STEP = 1 << 16 };
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    ssize_t count;
    while ((count = read(descriptor, buffer_reserve(contents, STEP), STEP)) > 0)
        contents->length += count;
    close(descriptor);
    return count == 0;
}

bool files_read(const char *path, Buffer *contents) {
    return files_try_to_read(path, contents) || fail("read", path);
}

static bool leads_to(const char *path, const struct stat *file) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

static bool is_input(const Driver *driver, const struct stat *file) {
    VECTOR_EACH (identity, driver->files_read)
        if (identity->device == file->st_dev && identity->inode == file->st_ino)
            return true;
    VECTOR_EACH (input, driver->options.inputs)
        if (input->kind != INPUT_LINKER_OPTION && leads_to(input->text, file))
            return true;
    VECTOR_EACH (path, driver->options.response_files)
        if (leads_to(*path, file))
            return true;
    return false;
}

bool files_may_overwrite(Driver *driver, const char *path, bool is_c_text) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    if (is_input(driver, &status))
        return driver_error("will not overwrite %s, which is an input", path);
    const char *suffix = files_suffix(path);
    if (!is_c_text && (strcmp(suffix, ".c") == 0 || strcmp(suffix, ".h") == 0))
        return driver_error("will not overwrite %s, which looks like source", path);
    return true;
}

static bool write_and_close(int descriptor, Buffer *contents) {
    if (descriptor < 0)
        return false;
    bool is_written = buffer_flush(contents, descriptor);
    return close(descriptor) == 0 && is_written;
}

void files_hold_signals(Driver *driver) {
    if (driver->holds_signals)
        return;
    sigset_t all;
    sigfillset(&all);
    sigdelset(&all, SIGTSTP);
    sigprocmask(SIG_BLOCK, &all, &driver->usual_signal_mask);
    driver->holds_signals = true;
}

void files_remove_temporaries(Driver *driver) {
    while (driver->temporaries.count)
        unlink(VECTOR_POP(driver->temporaries));
    if (driver->holds_signals)
        sigprocmask(SIG_SETMASK, &driver->usual_signal_mask, NULL);
    driver->holds_signals = false;
}

/* Creates a file whose name is `stem`, something unique, and `suffix`. */
static const char *create_unique(Driver *driver, const char *stem, const char *suffix, int mode,
                                 Buffer *contents) {
    files_hold_signals(driver);
    for (;;) {
        const char *path = arena_printf(&driver->arena, "%s-%d-%u%s", stem, getpid(),
                                        driver->unique_count++, suffix);
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0)
            VECTOR_PUSH(&driver->arena, driver->temporaries, path);
        if (descriptor >= 0 || errno != EEXIST)
            return write_and_close(descriptor, contents) ? path : NULL;
    }
}

const char *files_make_temporary(Driver *driver, const char *like, const char *suffix,
                                 Buffer *contents) {
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = "/tmp";
    const char *stem = arena_printf(&driver->arena, "%s/%.100s", folder, files_base_name(like));
    const char *path = create_unique(driver, stem, suffix, 0600, contents);
    if (!path)
        fail("write a temporary file in", folder);
    return path;
}

/* Puts the complete new file in the old one's place in one step. Renaming over the old one would
 * make ext4 start writing to the disk, which can take longer than the compile. So where the file
 * system can, the two swap names, and the old one is removed as a temporary file.
 */
static bool replace(Driver *driver, const char *path, bool exists, Buffer *contents) {
    int folder_length = (int)(files_base_name(path) - path);
    const char *stem = arena_printf(&driver->arena, "%.*s.lrcc", folder_length, path);
    const char *temporary = create_unique(driver, stem, ".tmp", 0666, contents);
    bool is_swapped =
        temporary && exists && renameat2(AT_FDCWD, temporary, AT_FDCWD, path, RENAME_EXCHANGE) == 0;
    bool succeeded =
        is_swapped || (temporary && rename(temporary, path) == 0) || fail("write", path);
    driver->temporaries.count -= succeeded && !is_swapped;
    files_remove_temporaries(driver);
    return succeeded;
}

bool files_write(Driver *driver, const char *path, Buffer *contents, bool is_c_text) {
    if (library_job()) {
        buffer_append(&library_job()->output, contents->bytes, contents->length);
        contents->length = 0;
        return true;
    }
    if (strcmp(path, "-") == 0)
        return buffer_flush(contents, STDOUT_FILENO) || fail("write", "standard output");
    struct stat status;
    bool exists = lstat(path, &status) == 0;
    if (exists && !files_may_overwrite(driver, path, is_c_text))
        return false;
    if (!exists || S_ISREG(status.st_mode))
        return replace(driver, path, exists, contents);
    /* A device such as /dev/null, a pipe or a link must stay what it is. */
    return write_and_close(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), contents) ||
           fail("write", path);
}
