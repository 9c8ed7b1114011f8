/* Reads source files, and carries out translation phases 1 and 2 (C17 5.1.1.2) in place.
 *
 * Editors save text in many ways. Here it all becomes UTF-8 with '\n' after every line, and lines
 * that end in a backslash are joined. The scanner is told only where, to count those lines. Each
 * step looks for its one character with memchr, and so costs little when there is nothing to do.
 */
#include "private.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_FILE = 1 << 30,
    PADDING = 3 + NAME_PADDING, /* with a final newline and two NULs */
    CONTROL_Z = 0x1a
};

static void make_room(Diagnostics *diag, SourceFile *file, size_t capacity) {
    char *larger = arena_allocate(&diag->arena, capacity + PADDING);
    if (file->length)
        memcpy(larger, file->text, file->length);
    file->text = larger;
}

/* `size` is 0 for a pipe or a device, which is read until it ends. */
static bool read_bytes(Diagnostics *diag, SourceFile *file, int descriptor, size_t size) {
    size_t capacity = 0;
    while (!size || file->length < size) {
        if (file->length == capacity) {
            capacity = size ? size : MAX(4096, 2 * capacity);
            if (capacity >= LARGEST_FILE) {
                errno = EFBIG;
                return false;
            }
            make_room(diag, file, capacity);
        }
        ssize_t count = read(descriptor, file->text + file->length, capacity - file->length);
        if (count == 0)
            break;
        if (count > 0)
            file->length += count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool starts_with(const SourceFile *file, const char *bytes, size_t length) {
    return file->length >= length && memcmp(file->text, bytes, length) == 0;
}

static bool convert_to_utf8(Diagnostics *diag, SourceFile *file, const char *charset) {
    if (diag_has_host(diag)) {
        errno = ENOTSUP; /* iconv would load its tables from files */
        return false;
    }
    iconv_t converter = iconv_open("UTF-8", charset);
    if ((intptr_t)converter == -1)
        return false;
    char *input = file->text;
    size_t input_left = file->length;
    size_t output_left = MIN(4 * input_left, LARGEST_FILE);
    char *output = file->text = arena_allocate(&diag->arena, output_left + PADDING);
    bool converted = iconv(converter, &input, &input_left, &output, &output_left) != (size_t)-1;
    file->length = output - file->text;
    iconv_close(converter);
    return converted;
}

/* A byte-order mark names the encoding. Nothing is guessed. */
static bool decode(Diagnostics *diag, SourceFile *file) {
    if (starts_with(file, "\xef\xbb\xbf", 3)) {
        file->text += 3;
        file->length -= 3;
        return true;
    }
    const char *charset = diag->options.input_charset;
    if (starts_with(file, "\xff\xfe\0\0", 4) || starts_with(file, "\0\0\xfe\xff", 4))
        charset = "UTF-32";
    else if (starts_with(file, "\xff\xfe", 2) || starts_with(file, "\xfe\xff", 2))
        charset = "UTF-16";
    return !charset || convert_to_utf8(diag, file, charset);
}

/* Shortens a file in place, in one pass from left to right. */
typedef struct Rewriter {
    SourceFile *file;
    char *search;     /* where to look for the next match */
    const char *kept; /* the first byte not yet moved */
    char *output;
} Rewriter;

static Rewriter rewrite(SourceFile *file) {
    return (Rewriter){file, file->text, file->text, file->text};
}

static void remove_bytes(Rewriter *rewriter, char *first, size_t count) {
    if (rewriter->output != rewriter->kept)
        memmove(rewriter->output, rewriter->kept, first - rewriter->kept);
    rewriter->output += first - rewriter->kept;
    rewriter->kept = rewriter->search = first + count;
}

/* The next `character`. At the end it gives NULL, and the file has its new length. */
static char *find_next(Rewriter *rewriter, char character) {
    SourceFile *file = rewriter->file;
    char *end = file->text + file->length;
    char *found = memchr(rewriter->search, character, end - rewriter->search);
    if (found) {
        rewriter->search = found + 1;
        return found;
    }
    remove_bytes(rewriter, end, 0);
    file->length = rewriter->output - file->text;
    file->text[file->length] = '\0';
    return NULL;
}

static void unify_line_ends(SourceFile *file) {
    Rewriter rewriter = rewrite(file);
    for (char *at; (at = find_next(&rewriter, '\r'));) {
        if (at[1] == '\n')
            remove_bytes(&rewriter, at, 1);
        else
            *at = '\n';
    }
}

static void replace_trigraphs(SourceFile *file) {
    static const char written[] = "=(/)'<!>-";
    static const char meant[] = "#[\\]^{|}~";
    Rewriter rewriter = rewrite(file);
    for (char *at; (at = find_next(&rewriter, '?'));) {
        const char *third = at[1] == '?' && at[2] ? strchr(written, at[2]) : NULL;
        if (third) {
            at[2] = meant[third - written];
            remove_bytes(&rewriter, at, 2);
        }
    }
}

static void note_splice(Diagnostics *diag, SourceFile *file, uint32_t offset) {
    uint32_t previous = file->splices.count ? VECTOR_LAST(file->splices) : 0;
    uint32_t line_start = file->splices.count ? VECTOR_LAST(file->joined_lines) : 0;
    const char *newline = memrchr(file->text + previous, '\n', offset - previous);
    VECTOR_PUSH(&diag->arena, file->joined_lines, newline ? newline + 1 - file->text : line_start);
    VECTOR_PUSH(&diag->arena, file->splices, offset);
}

/* As in gcc, blanks may come between the backslash and the newline. */
static void join_lines(Diagnostics *diag, SourceFile *file) {
    Rewriter rewriter = rewrite(file);
    for (char *at; (at = find_next(&rewriter, '\\'));) {
        size_t length = 1;
        while (at[length] == ' ' || at[length] == '\t')
            length++;
        if (at[length] == '\n') {
            remove_bytes(&rewriter, at, length + 1);
            note_splice(diag, file, rewriter.output - file->text);
        }
    }
}

static void terminate(SourceFile *file) {
    if (file->length && file->text[file->length - 1] != '\n')
        file->text[file->length++] = '\n';
    file->text[file->length] = file->text[file->length + 1] = '\0';
}

static void prepare_for_scanning(Diagnostics *diag, SourceFile *file) {
    if (file->length && file->text[file->length - 1] == CONTROL_Z)
        file->length--;
    terminate(file);
    unify_line_ends(file);
    if (diag->options.trigraphs)
        replace_trigraphs(file);
    join_lines(diag, file);
    terminate(file);
}

static SourceFile *read_open_file(Diagnostics *diag, const char *path, int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return NULL;
    SourceFile file = {
        .path = path, .device = status.st_dev, .inode = status.st_ino, .modified = status.st_mtime};
    size_t size = S_ISREG(status.st_mode) ? status.st_size : 0;
    if (!read_bytes(diag, &file, descriptor, size) || !decode(diag, &file))
        return NULL;
    prepare_for_scanning(diag, &file);
    SourceFile *copy = arena_copy(&diag->arena, &file, sizeof file);
    if (!size || descriptor == STDIN_FILENO)
        VECTOR_PUSH(&diag->arena, diag->streams, copy);
    return copy;
}

static SourceFile *read_from_host(Diagnostics *diag, const char *path) {
    SourceFile found = {.path = path};
    Buffer contents = {0};
    bool is_read = diag_ask_host(diag, &found, &contents);
    if (is_read && contents.length >= LARGEST_FILE) {
        errno = EFBIG;
        is_read = false;
    } else if (is_read) {
        found.text = contents.bytes;
        found.length = contents.length;
        make_room(diag, &found, contents.length);
    }
    buffer_free(&contents);
    if (!is_read || !decode(diag, &found))
        return NULL;
    prepare_for_scanning(diag, &found);
    return arena_copy(&diag->arena, &found, sizeof found);
}

SourceFile *diag_read_file(Diagnostics *diag, const char *path) {
    if (diag_has_host(diag))
        return read_from_host(diag, path);
    bool is_standard_input = strcmp(path, "-") == 0;
    path = is_standard_input ? "<stdin>" : path;
    if (diag->options.earlier)
        VECTOR_EACH (stream, diag->options.earlier->streams)
            if (strcmp((*stream)->path, path) == 0)
                return *stream;
    if (is_standard_input)
        return read_open_file(diag, path, STDIN_FILENO);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    SourceFile *file = read_open_file(diag, path, descriptor);
    close(descriptor);
    return file;
}

SourceFile *diag_make_file(Diagnostics *diag, const char *name, const char *text, size_t length) {
    SourceFile *file = ARENA_NEW(&diag->arena, SourceFile);
    *file = (SourceFile){.path = name, .text = (char *)text, .length = length};
    make_room(diag, file, length);
    terminate(file);
    return file;
}
