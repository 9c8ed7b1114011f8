/* -M and its kin: a rule for make, saying which files an object was made from. */
#include "private.h"

enum { LINE_WIDTH = 76 };

static void write_quoted(Buffer *out, const char *path) {
    size_t backslashes = 0;
    for (; *path; path++) {
        if (*path == ' ' || *path == '\t' || *path == '#')
            for (size_t i = 0; i <= backslashes; i++)
                buffer_char(out, '\\');
        if (*path == '$')
            buffer_char(out, '$');
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        buffer_char(out, *path);
    }
}

const char *dependencies_quote(Arena *arena, const char *path) {
    Buffer quoted = {0};
    write_quoted(&quoted, path);
    const char *text = arena_string(arena, quoted.bytes, quoted.length);
    buffer_free(&quoted);
    return text;
}

static void write_targets(const Unit *unit, Buffer *out) {
    const Options *options = unit->options;
    VECTOR_EACH (target, options->dependencies.targets)
        buffer_printf(out, "%s%s", out->length ? " " : "", *target);
    if (options->dependencies.targets.count)
        return;
    if (options->output && options->goal != GOAL_PREPROCESSED)
        write_quoted(out, options->output);
    else
        write_quoted(
            out, files_with_suffix(&unit->driver->arena, files_base_name(unit->input->text), ".o"));
}

/* make takes ./a.h and a.h for one file, and the second reads better. */
static const char *listed_path(const Unit *unit, PpFile file) {
    if (file.is_system && unit->options->dependencies.omits_system)
        return NULL;
    const char *path = file.source->path;
    while (path[0] == '.' && path[1] == '/')
        path += 1 + strspn(path + 1, "/");
    return path;
}

static void write_rule(const Unit *unit, Buffer *out) {
    uint32_t count;
    const PpFile *files = pp_files(unit->pp, &count);
    write_targets(unit, out);
    buffer_char(out, ':');
    size_t line_start = 0;
    for (uint32_t i = strcmp(unit->input->text, "-") == 0; i < count; i++) {
        const char *path = listed_path(unit, files[i]);
        if (!path)
            continue;
        if (out->length - line_start + strlen(path) > LINE_WIDTH) {
            buffer_string(out, " \\\n");
            line_start = out->length;
        }
        buffer_char(out, ' ');
        write_quoted(out, path);
    }
    buffer_char(out, '\n');
    for (uint32_t i = 1; i < count && unit->options->dependencies.has_phony_targets; i++) {
        const char *path = listed_path(unit, files[i]);
        if (path) {
            write_quoted(out, path);
            buffer_string(out, ":\n");
        }
    }
}

bool dependencies_write(Unit *unit) {
    const Options *options = unit->options;
    const char *path = options->dependencies.file;
    if (!path && options->dependencies.replaces_output) {
        write_rule(unit, unit->out);
        return true;
    }
    if (!path) {
        const char *like = options->output ? options->output : files_base_name(unit->input->text);
        path = files_with_suffix(&unit->driver->arena, like, ".d");
    }
    Buffer rule = {0};
    write_rule(unit, &rule);
    bool succeeded = files_write(unit->driver, path, &rule, false);
    buffer_free(&rule);
    return succeeded;
}
