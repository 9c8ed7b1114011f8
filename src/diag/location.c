/* Turns a 32-bit Location back into a file, a line and a column.
 *
 * Tokens carry only the number. The scanner counts the lines, and says where each starts as it gets
 * there. So every place that a message can be about is in that table, and is only looked up here.
 */
#include "private.h"

uint32_t diag_count_up_to(const uint32_t *first, uint32_t count, size_t stride, uint32_t key) {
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
    return &all[diag_count_up_to(&all->start, diag->inclusions.count, sizeof *all, location) - 1];
}

Location diag_included_at(Diagnostics *diag, Location location) {
    return diag_inclusion_at(diag, location)->included_at;
}

SourceFile *diag_file_at(Diagnostics *diag, Location location, Location *start) {
    const Inclusion *inclusion = diag_inclusion_at(diag, location);
    *start = inclusion->start;
    return inclusion->file;
}

const char *diag_text_at(Diagnostics *diag, Location location) {
    Location start;
    const SourceFile *file = diag_file_at(diag, location, &start);
    return file->text + (location - start);
}

void diag_reserve_lines(Diagnostics *diag, SourceFile *file) {
    enum { SHORT_LINE = 24 };
    VECTOR_RESERVE(&diag->arena, file->line_starts,
                   MAX(file->line_starts.count + 1, file->length / SHORT_LINE));
}

typedef struct Line {
    uint32_t number, start;
} Line;

/* Debug information and -E go through a file in order, so the lines ahead are tried first. */
static Line line_at(Inclusion *inclusion, uint32_t offset) {
    enum { NEARBY = 8 };
    const uint32_t *starts = inclusion->file->line_starts.items;
    uint32_t count = inclusion->file->line_starts.count, index = inclusion->latest_line;
    if (starts[index] > offset || (index + NEARBY < count && starts[index + NEARBY] <= offset))
        index = diag_count_up_to(starts, count, sizeof *starts, offset) - 1;
    while (index + 1 < count && starts[index + 1] <= offset)
        index++;
    inclusion->latest_line = index;
    return (Line){index + 1, starts[index]};
}

static const LineMark *mark_at(const Inclusion *inclusion, uint32_t offset) {
    const LineMark *all = inclusion->marks.items;
    if (!all)
        return NULL;
    uint32_t count = diag_count_up_to(&all->offset, inclusion->marks.count, sizeof *all, offset);
    return count ? &all[count - 1] : NULL;
}

void diag_mark_line(Diagnostics *diag, Location location, const char *file, uint32_t line,
                    bool is_system) {
    Inclusion *inclusion = diag_inclusion_at(diag, location);
    uint32_t offset = location - inclusion->start;
    LineMark mark = {offset, line, line_at(inclusion, offset - 1).number + 1, file, is_system};
    VECTOR_PUSH(&diag->arena, inclusion->marks, mark);
}

Position diag_position(Diagnostics *diag, Location location) {
    if (location == NO_LOCATION)
        return (Position){"lrcc", 0, 0};
    Inclusion *inclusion = diag_inclusion_at(diag, location);
    uint32_t offset = location - inclusion->start;
    Line line = line_at(inclusion, offset);
    Position position = {inclusion->file->path, line.number, offset - line.start + 1};
    const LineMark *mark = mark_at(inclusion, offset);
    if (mark) {
        position.file = mark->file;
        position.line += mark->line - mark->written_line;
    }
    return position;
}

bool diag_in_system_header(Diagnostics *diag, Location location) {
    if (location == NO_LOCATION)
        return false;
    const Inclusion *inclusion = diag_inclusion_at(diag, location);
    const LineMark *mark = mark_at(inclusion, location - inclusion->start);
    return mark ? mark->is_system : inclusion->is_system;
}

const char *diag_source_line(Diagnostics *diag, Location location, size_t reach, size_t *length) {
    Inclusion *inclusion = diag_inclusion_at(diag, location);
    const SourceFile *file = inclusion->file;
    uint32_t offset = location - inclusion->start;
    Line line = line_at(inclusion, offset);
    size_t end = MIN(file->length, offset + reach);
    if (line.number < file->line_starts.count)
        end = MIN(end, file->line_starts.items[line.number]);
    const char *newline = memchr(file->text + offset, '\n', end - offset);
    *length = (newline ? (size_t)(newline - file->text) : end) - line.start;
    return file->text + line.start;
}

const char *diag_map_prefix(Arena *arena, const PrefixMaps *maps, const char *path) {
    for (uint32_t i = maps->count; i--;) {
        size_t length = strlen(maps->items[i].from);
        if (strncmp(path, maps->items[i].from, length) == 0)
            return arena_printf(arena, "%s%s", maps->items[i].to, path + length);
    }
    return path;
}
