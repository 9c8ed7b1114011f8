/* Turns a 32-bit Location back into a file, a line and a column.
 *
 * Tokens carry only the number, and nobody counts lines while scanning. A file's table of line
 * starts is built when it is first needed, which for most headers is never.
 */
#include "private.h"

/* In an array sorted by a uint32_t that is `stride` bytes from the next, counts those <= `key`. */
static uint32_t count_up_to(const uint32_t *first, uint32_t count, size_t stride, uint32_t key) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (*(const uint32_t *)((const char *)first + middle * stride) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

Location diag_enter_file(Diagnostics *diag, SourceFile *file, Location included_at,
                         bool is_system) {
    Location start = diag->next_location;
    if (file->length >= UINT32_MAX - start) {
        diag_report(diag, included_at, DIAG_TOO_MUCH_SOURCE);
        return NO_LOCATION;
    }
    diag->next_location += file->length + 1;
    Inclusion inclusion = {
        .file = file, .start = start, .included_at = included_at, .is_system = is_system};
    VECTOR_PUSH(NULL, diag->inclusions, inclusion);
    return start;
}

Inclusion *diag_inclusion_at(Diagnostics *diag, Location location) {
    Inclusion *all = diag->inclusions.items;
    return &all[count_up_to(&all->start, diag->inclusions.count, sizeof *all, location) - 1];
}

SourceFile *diag_file_at(Diagnostics *diag, Location location, Location *start) {
    const Inclusion *inclusion = diag_inclusion_at(diag, location);
    *start = inclusion->start;
    return inclusion->file;
}

/* A line starts after each newline, and wherever a backslash-newline was removed. */
static void find_line_starts(Diagnostics *diag, SourceFile *file) {
    uint32_t splice = 0;
    VECTOR_RESERVE(&diag->arena, file->line_starts, file->length / 24 + 1);
    VECTOR_PUSH(&diag->arena, file->line_starts, 0);
    for (uint32_t offset = 0; offset < file->length;) {
        const char *newline = memchr(file->text + offset, '\n', file->length - offset);
        offset = newline + 1 - file->text;
        while (splice < file->splices.count && file->splices.items[splice] < offset)
            VECTOR_PUSH(&diag->arena, file->line_starts, file->splices.items[splice++]);
        if (offset < file->length)
            VECTOR_PUSH(&diag->arena, file->line_starts, offset);
    }
}

static uint32_t physical_line(Diagnostics *diag, SourceFile *file, uint32_t offset) {
    if (!file->line_starts.count)
        find_line_starts(diag, file);
    return count_up_to(file->line_starts.items, file->line_starts.count, sizeof(uint32_t), offset);
}

static const LineMark *mark_at(const Inclusion *inclusion, uint32_t offset) {
    const LineMark *all = inclusion->marks.items;
    if (!all)
        return NULL;
    uint32_t count = count_up_to(&all->offset, inclusion->marks.count, sizeof *all, offset);
    return count ? &all[count - 1] : NULL;
}

void diag_mark_line(Diagnostics *diag, Location location, const char *file, uint32_t line,
                    bool is_system) {
    Inclusion *inclusion = diag_inclusion_at(diag, location);
    LineMark mark = {location - inclusion->start, line, file, is_system};
    VECTOR_PUSH(&diag->arena, inclusion->marks, mark);
}

Position diag_position(Diagnostics *diag, Location location) {
    if (location == NO_LOCATION)
        return (Position){"lrcc", 0, 0};
    const Inclusion *inclusion = diag_inclusion_at(diag, location);
    SourceFile *file = inclusion->file;
    uint32_t offset = location - inclusion->start;
    uint32_t line = physical_line(diag, file, offset);
    uint32_t column = offset - file->line_starts.items[line - 1] + 1;
    const LineMark *mark = mark_at(inclusion, offset);
    if (!mark)
        return (Position){file->path, line, column};
    uint32_t directive_line = physical_line(diag, file, mark->offset - 1);
    return (Position){mark->file, mark->line + (line - directive_line - 1), column};
}

bool diag_in_system_header(Diagnostics *diag, Location location) {
    if (location == NO_LOCATION)
        return false;
    const Inclusion *inclusion = diag_inclusion_at(diag, location);
    const LineMark *mark = mark_at(inclusion, location - inclusion->start);
    return mark ? mark->is_system : inclusion->is_system;
}

const char *diag_source_line(Diagnostics *diag, Location location, size_t *length) {
    Location start;
    SourceFile *file = diag_file_at(diag, location, &start);
    uint32_t line = physical_line(diag, file, location - start);
    uint32_t first = file->line_starts.items[line - 1];
    uint32_t end = line < file->line_starts.count ? file->line_starts.items[line] : file->length;
    *length = end - first - (end > first && file->text[end - 1] == '\n');
    return file->text + first;
}
