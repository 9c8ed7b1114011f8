/* The search for a header along the include path (C17 6.10.2).
 *
 * System calls are much of a small compile's time, so no path is tried twice, and a missing
 * subfolder rules out every path in it.
 */
#include "private.h"

#include <errno.h>

static Folder make_folder(Preprocessor *pp, const char *path, bool is_system) {
    size_t length = strlen(path);
    while (length && path[length - 1] == '/')
        length--;
    buffer_append(pp_empty_scratch(pp), path, length);
    buffer_string(&pp->scratch, *path ? "/" : "./");
    return (Folder){pp_intern_scratch(pp)->text, is_system};
}

/* As in gcc, a folder keeps its first place, except that -I cannot move a system folder. */
void pp_add_include_folder(Preprocessor *pp, const char *path, bool is_system) {
    Folder folder = make_folder(pp, path, is_system);
    for (uint32_t i = pp->quote_folder_count; i < pp->folders.count; i++) {
        Folder *earlier = &pp->folders.items[i];
        if (earlier->path != folder.path)
            continue;
        if (earlier->is_system || !is_system)
            return;
        memmove(earlier, earlier + 1, (--pp->folders.count - i) * sizeof *earlier);
    }
    VECTOR_PUSH(&pp->arena, pp->folders, folder);
}

void pp_add_quote_folder(Preprocessor *pp, const char *path) {
    Folder folder = make_folder(pp, path, false);
    VECTOR_PUSH(&pp->arena, pp->folders, folder);
    pp->quote_folder_count = pp->folders.count;
}

Header *pp_new_header(Preprocessor *pp, SourceFile *source) {
    return arena_copy(&pp->arena, &(Header){.source = source}, sizeof(Header));
}

/* For `bits/types.h` in `/usr/local/include/`, looks for `/usr/local/include/bits/`, once. */
static bool lacks_subfolder(Preprocessor *pp, const char *path, size_t folder_length) {
    const char *slash = strchr(path + folder_length, '/');
    if (!slash)
        return false;
    Name *subfolder = name_intern(pp->lexicon.names, path, slash + 1 - path);
    bool *is_missing = map_get(&pp->subfolders, (uintptr_t)subfolder);
    if (!is_missing) {
        is_missing = ARENA_NEW(&pp->arena, bool);
        *is_missing = diag_lacks_folder(pp->diag, subfolder->text);
        map_put(&pp->arena, &pp->subfolders, (uintptr_t)subfolder, is_missing);
    }
    return *is_missing;
}

/* Gives NULL if the file is not in this folder. */
static Header *look_in(Preprocessor *pp, const char *folder, size_t folder_length,
                       const Request *request) {
    buffer_append(pp_empty_scratch(pp), folder, folder_length);
    if (!folder_length && strcmp(request->name, "-") == 0)
        buffer_string(&pp->scratch, "./"); /* not standard input */
    buffer_string(&pp->scratch, request->name);
    if (lacks_subfolder(pp, buffer_text(&pp->scratch), folder_length))
        return NULL;
    Name *path = pp_intern_scratch(pp);
    Header *header = map_get(&pp->headers, (uintptr_t)path);
    if (!header) {
        SourceFile *source = diag_read_file(pp->diag, path->text);
        if (!source && errno != ENOENT && errno != ENOTDIR && errno != EISDIR)
            diag_report(pp->diag, request->location, DIAG_CANNOT_READ, path->text, strerror(errno));
        header = pp_new_header(pp, source);
        map_put(&pp->arena, &pp->headers, (uintptr_t)path, header);
    }
    return header->source ? header : NULL;
}

Found pp_search(Preprocessor *pp, const Request *request) {
    const OpenFile *includer = pp_current_file(pp);
    if (request->name[0] == '/')
        return (Found){look_in(pp, "", 0, request), 0, includer->is_system};
    uint32_t index = request->is_quoted ? 0 : pp->quote_folder_count;
    if (request->is_next && pp->open_files.count > 1) {
        index = includer->next_folder;
    } else if (request->is_quoted) {
        const char *path = includer->header->source->path;
        const char *slash = strrchr(path, '/');
        Header *header = look_in(pp, path, slash ? slash + 1 - path : 0, request);
        if (header)
            return (Found){header, 0, includer->is_system};
    }
    for (; index < pp->folders.count; index++) {
        Folder folder = pp->folders.items[index];
        Header *header = look_in(pp, folder.path, strlen(folder.path), request);
        if (header)
            return (Found){header, index + 1, folder.is_system || includer->is_system};
    }
    return (Found){0};
}
