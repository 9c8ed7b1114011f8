/* #include, and the stack of open files (C17 6.10.2). A file whose include guard is defined, or
 * that has had `#pragma once`, is not scanned again.
 */
#include "private.h"

#include <errno.h>

static void enter(Preprocessor *pp, Found found, Location included_at) {
    SourceFile *source = found.header->source;
    Location start = diag_enter_file(pp->diag, source, included_at, found.is_system);
    if (start == NO_LOCATION)
        return;
    OpenFile file = {.header = found.header,
                     .lexer = lexer_new(&pp->lexicon, source, start),
                     .next_folder = found.next_folder,
                     .outer_conditionals = pp->conditionals.count,
                     .is_system = found.is_system};
    VECTOR_PUSH(&pp->arena, pp->open_files, file);
    pp->run[0] = pp_marker(pp, TOKEN_MORE, NO_LOCATION);
    pp->next = pp->run;
    pp_print_file_change(pp, FILE_ENTERED);
    pp_note_event(pp, (PpEvent){PP_ENTERED, included_at, source->path});
}

bool pp_enter_main_file(Preprocessor *pp, const char *path) {
    SourceFile *source = diag_read_file(pp->diag, path);
    if (!source) {
        diag_report(pp->diag, NO_LOCATION, DIAG_CANNOT_READ, path, strerror(errno));
        return false;
    }
    VECTOR_PUSH(&pp->arena, pp->files, (PpFile){source, false});
    enter(pp, (Found){.header = pp_new_header(pp, source)}, NO_LOCATION);
    return true;
}

void pp_enter_text(Preprocessor *pp, const char *name, const Buffer *text, bool is_system) {
    SourceFile *source = diag_make_file(pp->diag, name, text->bytes, text->length);
    enter(pp, (Found){.header = pp_new_header(pp, source), .is_system = is_system}, NO_LOCATION);
}

bool pp_leave_file(Preprocessor *pp) {
    if (diag_has_stopped(pp->diag) || !pp->open_files.count)
        return false;
    OpenFile *file = pp_current_file(pp);
    while (pp->conditionals.count > file->outer_conditionals)
        diag_report(pp->diag, VECTOR_POP(pp->conditionals).location, DIAG_UNTERMINATED_CONDITIONAL);
    if (pp->open_files.count == 1)
        return false;
    if (file->token_count == file->guard_end + 1)
        file->header->guard = file->guard;
    lexer_free(VECTOR_POP(pp->open_files).lexer);
    pp->next++; /* from TOKEN_END to TOKEN_MORE */
    pp_print_file_change(pp, FILE_RESUMED);
    pp_note_event(pp, (PpEvent){.kind = PP_LEFT});
    return true;
}

/* Two paths may lead to one file. */
static uint64_t identity(const SourceFile *source) {
    return source->inode + source->device * 0x9e3779b97f4a7c15U;
}

void pp_include_only_once(Preprocessor *pp) {
    SourceFile *source = pp_current_file(pp)->header->source;
    map_put(&pp->arena, &pp->once_files, identity(source), source);
}

/* Between < and >, macros are replaced only if the name came out of one. */
static const char *join_bracketed(Preprocessor *pp, Token (*next)(Preprocessor *)) {
    Buffer name = {0};
    Token token;
    while ((token = next(pp)).kind != TOKEN_GREATER && token.kind != TOKEN_END) {
        if (token.flags & AFTER_SPACE)
            buffer_char(&name, ' ');
        buffer_append(&name, token.spelling->text, token.spelling->length);
    }
    const char *text = arena_string(&pp->arena, name.bytes, name.length);
    buffer_free(&name);
    return token.kind == TOKEN_GREATER ? text : NULL;
}

bool pp_read_request(Preprocessor *pp, Request *request, const char *where) {
    bool is_written_out = pp->next->kind == TOKEN_LESS;
    Token token = pp_expand(pp);
    const Name *spelling = token.spelling;
    request->location = token.location;
    request->is_quoted = spelling->text[0] == '"';
    if (token.kind == TOKEN_HEADER_NAME || (token.kind == TOKEN_STRING && request->is_quoted))
        request->name = arena_string(&pp->arena, spelling->text + 1, spelling->length - 2);
    else if (token.kind == TOKEN_LESS)
        request->name = join_bracketed(pp, is_written_out ? pp_read : pp_expand);
    if (request->name && *request->name)
        return true;
    pp_expected(pp, token, "\"FILENAME\" or <FILENAME>", where);
    return false;
}

bool pp_has_include(Preprocessor *pp, bool is_next) {
    Request request = {.is_next = is_next};
    return pp_read_request(pp, &request, "__has_include") && pp_search(pp, &request).header;
}

void pp_list_missing_files(Preprocessor *pp) {
    pp->lists_missing_files = true;
}

static Found empty_header(Preprocessor *pp, const Request *request) {
    Name *name = name_intern_string(pp->lexicon.names, request->name);
    Header *header = map_get(&pp->missing_files, (uintptr_t)name);
    if (!header) {
        header = pp_new_header(pp, diag_make_file(pp->diag, name->text, "", 0));
        map_put(&pp->arena, &pp->missing_files, (uintptr_t)name, header);
    }
    return (Found){header, 0, !request->is_quoted || pp_current_file(pp)->is_system};
}

static void include(Preprocessor *pp, const Request *request) {
    Found found = pp_search(pp, request);
    if (!found.header && pp->lists_missing_files)
        found = empty_header(pp, request);
    Header *header = found.header;
    if (!header) {
        const char *written = diag_text_at(pp->diag, request->location);
        if (*written == '<' && strchr(written, '\n') > strchrnul(written, '>'))
            diag_underline(pp->diag, request->location, request->location + strcspn(written, ">"));
        diag_report(pp->diag, request->location, DIAG_CANNOT_READ, request->name, strerror(ENOENT));
        return;
    }
    if (!header->is_listed)
        VECTOR_PUSH(&pp->arena, pp->files, (PpFile){header->source, found.is_system});
    header->is_listed = true;
    if ((header->guard && header->guard->macro) ||
        map_get(&pp->once_files, identity(header->source)))
        return;
    if (pp->open_files.count > INCLUDE_DEPTH_LIMIT)
        diag_report(pp->diag, request->location, DIAG_PP_TOO_DEEP, "#include", INCLUDE_DEPTH_LIMIT);
    else
        enter(pp, found, request->location);
}

TokenList pp_scan_request_line(Preprocessor *pp) {
    Lexer *lexer = pp_current_file(pp)->lexer;
    TokenList line = pp_borrow_list(pp);
    VECTOR_PUSH(NULL, line, lexer_scan_header_name(lexer));
    if (line.items->kind != TOKEN_END)
        pp_scan_line(lexer, &line);
    return line;
}

void pp_do_include(Preprocessor *pp, Token directive) {
    TokenList line = pp_scan_request_line(pp);
    Request request = {.is_next = is_spelled(directive, "include_next")};
    pp_enter_list(pp, line.items);
    bool is_valid = pp_read_request(pp, &request, "#include");
    Token extra = pp_expand(pp);
    if (is_valid && extra.kind != TOKEN_END)
        diag_report(pp->diag, extra.location, DIAG_EXTRA_TOKENS, directive.spelling->text);
    pp_leave_list(pp);
    pp_return_list(pp, line);
    if (is_valid)
        include(pp, &request);
}
