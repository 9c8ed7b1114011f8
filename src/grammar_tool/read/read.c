/* Reads a grammar's file, and hands it to the reader for its notation. */
#include "private.h"

#include <errno.h>
#include <stdio.h>
#include <strings.h>

bool read_file(const char *path, Buffer *contents) {
    FILE *file = strcmp(path, "-") ? fopen(path, "rb") : stdin;
    bool is_read = file;
    while (is_read && !feof(file)) {
        contents->length += fread(buffer_reserve(contents, BUFSIZ), 1, BUFSIZ, file);
        is_read = !ferror(file);
    }
    if (!is_read)
        complain("cannot read '%s': %s", path, strerror(errno));
    if (file && file != stdin)
        fclose(file);
    return is_read;
}

bool read_is_bison(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && (!strcasecmp(ending, ".y") || !strcasecmp(ending, ".yy"));
}

bool read_grammar(Grammar *grammar, const Source *source) {
    grammar->file = source->file;
    if (read_is_bison(source->path))
        return read_with_bison(grammar, source);
    Buffer text = {0};
    bool is_read = read_file(source->path, &text) && read_textbook(grammar, &text, source->start);
    buffer_free(&text);
    return is_read;
}
