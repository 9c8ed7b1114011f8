/* Decides whether a message is shown, and prints it in gcc's shape, which editors can read:
 *
 *     prog.c:3:9: error: what is wrong
 *         3 |     int 2x;
 *           |         ^
 */
#include "private.h"

#include <unistd.h>

enum { CONTEXT_WIDTH = 120 }; /* a long line is cut this many bytes to either side of the caret */

typedef struct DiagEntry {
    const char *name, *message;
    Severity severity;
} DiagEntry;

static const DiagEntry table[DIAG_COUNT] = {
#define DIAG(identifier, name, severity, message, reference) {name, message, SEVERITY_##severity},
#include "diag/table/all.def"
#undef DIAG
};

Diagnostics *diag_new(void) {
    Diagnostics *diag = memory_zeroed(sizeof *diag);
    diag->next_location = NO_LOCATION + 1;
    diag->options.error_limit = DIAG_DEFAULT_ERROR_LIMIT;
    diag->warnings[DIAG_SIGN_CONVERSION].is_off = true;
    return diag;
}

void diag_free(Diagnostics *diag) {
    free(diag->inclusions.items);
    arena_free(&diag->arena);
    free(diag);
}

void diag_configure(Diagnostics *diag, DiagOptions options) {
    diag->options = options;
}

void diag_listen(Diagnostics *diag, DiagListener listener) {
    diag->listener = listener;
}

bool diag_choose_warning(Diagnostics *diag, const char *name, WarningChoice choice) {
    bool found = false;
    for (int id = 0; id < DIAG_COUNT; id++) {
        if (table[id].severity != SEVERITY_WARNING || strcmp(table[id].name, name) != 0)
            continue;
        found = true;
        WarningState *state = &diag->warnings[id];
        if (choice != WARNING_NOT_ERROR)
            state->is_off = choice == WARNING_OFF;
        if (choice == WARNING_AS_ERROR || choice == WARNING_NOT_ERROR) {
            state->is_error = choice == WARNING_AS_ERROR;
            state->is_not_error = choice == WARNING_NOT_ERROR;
        }
    }
    return found;
}

bool diag_is_on(const Diagnostics *diag, DiagId id) {
    return !diag->warnings[id].is_off;
}

bool diag_is_relaxed(const Diagnostics *diag, DiagId id) {
    return diag->warnings[id].is_off || diag->warnings[id].is_not_error;
}

uint32_t diag_error_count(const Diagnostics *diag) {
    return diag->error_count;
}

bool diag_has_stopped(const Diagnostics *diag) {
    return diag->has_stopped;
}

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* Control characters would reach the terminal as commands. */
static void write_visibly(Buffer *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool is_control = ((unsigned char)text[i] < ' ' && text[i] != '\t') || text[i] == 0x7f;
        buffer_char(out, is_control ? (char)'?' : text[i]);
    }
}

/* Under a tab goes a tab, and under any other character one space, so that the caret lines up. */
static void write_excerpt(Diagnostics *diag, Buffer *out, Location location, Position position) {
    size_t length;
    const char *line = diag_source_line(diag, location, CONTEXT_WIDTH + 1, &length);
    size_t caret = MIN(position.column - 1, length);
    size_t first = caret > CONTEXT_WIDTH ? caret - CONTEXT_WIDTH : 0;
    size_t end = MIN(length, caret + CONTEXT_WIDTH);
    while (first < caret && continues_character(line[first]))
        first++;
    while (end > caret && end < length && continues_character(line[end]))
        end--;
    size_t margin_start = out->length;
    buffer_printf(out, "%5u", position.line);
    int margin = (int)(out->length - margin_start);
    buffer_string(out, " | ");
    write_visibly(out, line + first, end - first);
    buffer_printf(out, "\n%*s | ", margin, "");
    for (size_t i = first; i < caret; i++)
        if (!continues_character(line[i]))
            buffer_char(out, line[i] == '\t' ? '\t' : ' ');
    buffer_string(out, "^\n");
}

/* Says how a header came to be included, unless the message before said the same. */
static void write_origin(Diagnostics *diag, Buffer *out, Location location) {
    Location origin = diag_inclusion_at(diag, location)->included_at;
    if (origin == diag->shown_origin)
        return;
    diag->shown_origin = origin;
    for (const char *lead = "In file included"; origin != NO_LOCATION; lead = "") {
        Position position = diag_position(diag, origin);
        /* A file that includes itself is named once. */
        const SourceFile *file = diag_inclusion_at(diag, origin)->file;
        while (origin != NO_LOCATION && diag_inclusion_at(diag, origin)->file == file)
            origin = diag_inclusion_at(diag, origin)->included_at;
        buffer_printf(out, "%16s from %s:%u%c\n", lead, position.file, position.line,
                      origin == NO_LOCATION ? ':' : ',');
    }
}

static void print(Diagnostics *diag, Location location, DiagId id, Severity severity,
                  Buffer *message) {
    static const char *const labels[] = {"note", "warning", "error", "fatal error"};
    Buffer out = {0};
    Position position = diag_position(diag, location);
    if (location != NO_LOCATION) {
        write_origin(diag, &out, location);
        buffer_printf(&out, "%s:%u:%u: %s: ", position.file, position.line, position.column,
                      labels[severity]);
    } else {
        buffer_printf(&out, "lrcc: %s: ", labels[severity]);
    }
    write_visibly(&out, message->bytes, message->length);
    if (table[id].severity == SEVERITY_WARNING)
        buffer_printf(&out, " [-W%s%s]", severity == SEVERITY_ERROR ? "error=" : "",
                      table[id].name);
    buffer_char(&out, '\n');
    if (location != NO_LOCATION)
        write_excerpt(diag, &out, location, position);
    buffer_flush(&out, STDERR_FILENO);
    buffer_free(&out);
}

static bool is_dropped(Diagnostics *diag, Location location, DiagId id) {
    if (diag->options.earlier && table[id].severity < SEVERITY_ERROR)
        return true;
    if (table[id].severity == SEVERITY_NOTE)
        return diag->drops_notes;
    if (table[id].severity != SEVERITY_WARNING)
        return false;
    /* A header's own #warning is meant for its users. */
    return diag->options.no_warnings || diag->warnings[id].is_off ||
           (id != DIAG_WARNING_DIRECTIVE && diag_in_system_header(diag, location));
}

static Severity severity_of(const Diagnostics *diag, DiagId id) {
    WarningState state = diag->warnings[id];
    bool is_promoted = state.is_error || (diag->options.warnings_are_errors && !state.is_not_error);
    return table[id].severity == SEVERITY_WARNING && is_promoted ? SEVERITY_ERROR
                                                                 : table[id].severity;
}

void diag_report(Diagnostics *diag, Location location, DiagId id, ...) {
    if (diag->has_stopped)
        return;
    diag->drops_notes = is_dropped(diag, location, id);
    if (diag->drops_notes)
        return;
    Severity severity = severity_of(diag, id);
    uint32_t limit = diag->options.error_limit;
    if (severity == SEVERITY_ERROR && limit && diag->error_count >= limit) {
        diag_report(diag, NO_LOCATION, DIAG_TOO_MANY_ERRORS, limit);
        return;
    }
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, id);
    buffer_vprintf(&message, table[id].message, arguments);
    va_end(arguments);
    print(diag, location, id, severity, &message);
    if (diag->listener.hear)
        diag->listener.hear(diag->listener.context, location, severity, buffer_text(&message));
    buffer_free(&message);
    diag->error_count += severity >= SEVERITY_ERROR;
    diag->has_stopped = severity == SEVERITY_FATAL;
}
