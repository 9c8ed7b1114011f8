/* The way to the world outside: the file system and standard error, or a caller's stand-ins. */
#include "private.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

void diag_write_to_host(DiagHost host, Buffer *messages) {
    if (!host.messages) {
        buffer_flush(messages, STDERR_FILENO);
        return;
    }
    buffer_append(host.messages, messages->bytes, messages->length);
    messages->length = 0;
}

bool diag_has_host(const Diagnostics *diag) {
    return diag->options.host.read_file != NULL;
}

bool diag_lacks_folder(const Diagnostics *diag, const char *path) {
    return !diag_has_host(diag) && access(path, F_OK) != 0;
}

/* `a/./b//../c.h` is `a/c.h`, since a caller's files have no links. */
static const char *simplify_path(Arena *arena, const char *path) {
    char *simple = arena_allocate(arena, strlen(path) + 2), *end = simple;
    if (*path == '/')
        *end++ = '/';
    for (char *root = end; *(path += strspn(path, "/")); path += strcspn(path, "/")) {
        size_t length = strcspn(path, "/");
        bool is_parent = length == 2 && strncmp(path, "..", 2) == 0;
        if (is_parent && end > root) {
            for (end--; end > root && end[-1] != '/';)
                end--;
        } else if (length != 1 || *path != '.') {
            end = mempcpy(end, path, length);
            *end++ = '/';
            root = is_parent ? end : root;
        }
    }
    end[-(end > simple + 1)] = '\0';
    return simple;
}

bool diag_ask_host(Diagnostics *diag, SourceFile *file, Buffer *contents) {
    DiagHost host = diag->options.host;
    const char *path = simplify_path(&diag->arena, file->path);
    if (!host.read_file(host.context, path, contents)) {
        contents->length = 0;
        errno = ENOENT;
        return false;
    }
    /* #pragma once knows a file by its inode, so each path gets a number. */
    uint32_t index = 0;
    while (index < diag->host_paths.count && strcmp(diag->host_paths.items[index], path) != 0)
        index++;
    if (index == diag->host_paths.count)
        VECTOR_PUSH(&diag->arena, diag->host_paths, path);
    file->inode = index + 1;
    return true;
}

static int read_at_most(int descriptor, size_t most, Buffer *bytes) {
    ssize_t count = 1;
    while (bytes->length < most && count > 0) {
        size_t piece = MIN(most - bytes->length, MAX(bytes->length, 4096));
        count = read(descriptor, buffer_reserve(bytes, piece), piece);
        bytes->length += MAX(count, 0);
    }
    return count < 0 ? errno : 0;
}

SourceFile *diag_read_bytes(Diagnostics *diag, const char *path, size_t most, Buffer *bytes,
                            int *error) {
    SourceFile file = {.path = path};
    if (diag_has_host(diag)) {
        *error = diag_ask_host(diag, &file, bytes) ? 0 : errno;
        bytes->length = MIN(bytes->length, most);
        return *error ? NULL : arena_copy(&diag->arena, &file, sizeof file);
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        *error = errno;
        return NULL;
    }
    struct stat status = {0};
    fstat(descriptor, &status);
    file.device = status.st_dev;
    file.inode = status.st_ino;
    *error = read_at_most(descriptor, most, bytes);
    close(descriptor);
    return arena_copy(&diag->arena, &file, sizeof file);
}
