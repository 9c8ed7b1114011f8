/* Turns a 32-bit Location back into a file, a line and a column.
 *
 * Tokens carry only the number, and nobody counts lines while scanning. When a line number in a
 * file is first needed, which for most headers is never, its newlines are counted block by block.
 */
#include "private.h"

enum { BLOCK_SIZE = SOURCE_PADDING };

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

/* A loop of fixed length with a narrow count, which compilers turn into vector instructions. */
static inline uint8_t count_newlines(const char *block, uint8_t length) {
    uint8_t count = 0;
    for (uint8_t i = 0; i < (uint8_t)BLOCK_SIZE; i++)
        count += (block[i] == '\n') & (i < length);
    return count;
}

static uint32_t newlines_before(Diagnostics *diag, SourceFile *file, uint32_t offset) {
    if (!file->newline_counts) {
        uint32_t whole_blocks = file->length / BLOCK_SIZE;
        uint32_t *counts = ARENA_ARRAY(&diag->arena, uint32_t, whole_blocks + 1);
        for (size_t i = 0; i < whole_blocks; i++)
            counts[i + 1] = counts[i] + count_newlines(file->text + i * BLOCK_SIZE, BLOCK_SIZE);
        file->newline_counts = counts;
    }
    uint32_t rest = offset % BLOCK_SIZE;
    return file->newline_counts[offset / BLOCK_SIZE] +
           count_newlines(file->text + offset - rest, rest);
}

typedef struct Line {
    uint32_t number, start;
    uint32_t splice_count; /* up to its start */
} Line;

/* A line of the file starts after each newline, and wherever a backslash-newline was removed. */
static Line line_at(Diagnostics *diag, SourceFile *file, uint32_t offset) {
    uint32_t newlines = newlines_before(diag, file, offset);
    uint32_t splices =
        diag_count_up_to(file->splices.items, file->splices.count, sizeof offset, offset);
    Line line = {1 + newlines + splices, splices ? file->splices.items[splices - 1] : 0, splices};
    if (newlines) {
        /* If the line is long, the counts lead to the block where it starts. */
        uint32_t blocks = offset / BLOCK_SIZE + 1;
        if (blocks > 1 && file->newline_counts[blocks - 2] == newlines)
            blocks = diag_count_up_to(file->newline_counts, blocks, sizeof offset, newlines - 1);
        size_t from = (size_t)(MAX(blocks, 2) - 2) * BLOCK_SIZE;
        size_t to = MIN(offset, (size_t)blocks * BLOCK_SIZE);
        const char *newline = memrchr(file->text + from, '\n', to - from);
        line.start = MAX(line.start, (uint32_t)(newline + 1 - file->text));
    }
    return line;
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
    LineMark mark = {location - inclusion->start, line, file, is_system};
    VECTOR_PUSH(&diag->arena, inclusion->marks, mark);
}

Position diag_position(Diagnostics *diag, Location location) {
    if (location == NO_LOCATION)
        return (Position){"lrcc", 0, 0};
    const Inclusion *inclusion = diag_inclusion_at(diag, location);
    SourceFile *file = inclusion->file;
    uint32_t offset = location - inclusion->start;
    Line line = line_at(diag, file, offset);
    Position position = {file->path, line.number, offset - line.start + 1};
    const LineMark *mark = mark_at(inclusion, offset);
    if (mark) {
        position.file = mark->file;
        position.line += mark->line - (line_at(diag, file, mark->offset - 1).number + 1);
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
    Location start;
    SourceFile *file = diag_file_at(diag, location, &start);
    uint32_t offset = location - start;
    Line line = line_at(diag, file, offset);
    size_t end = MIN(file->length, offset + reach);
    if (line.splice_count < file->splices.count)
        end = MIN(end, file->splices.items[line.splice_count]);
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
