/* Prints messages in gcc's shape, which editors can read:
 *
 *     prog.c:3:9: error: 'totl' undeclared; did you mean 'total'? [--explain=undeclared]
 *         3 |     x = totl;
 *           |         ^~~~
 *           |         total
 *
 * A message is usually printed at once. It waits in a queue while a declaration with a syntax error
 * is being finished, and until the end of the unit if the output is SARIF.
 */
#include "private.h"

#include <unistd.h>

enum { LONGEST_QUEUE_SEARCH = 1000 };

const char *diag_severity_text(Severity severity) {
    static const char texts[][12] = {"note", "warning", "error", "fatal error"};
    return texts[severity];
}

static bool uses_color(const Diagnostics *diag) {
    if (diag->options.color != COLOR_AUTO || diag_has_host(diag))
        return diag->options.color == COLOR_ALWAYS;
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    return terminal && strcmp(terminal, "dumb") != 0 && !(refusal && *refusal) &&
           isatty(STDERR_FILENO);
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
        buffer_printf(out, "%16s from ", lead);
        diag_write_visibly(out, position.file, strlen(position.file));
        buffer_printf(out, ":%u%c\n", position.line, origin == NO_LOCATION ? ':' : ',');
    }
}

static void write_message(Diagnostics *diag, Buffer *out, const Message *message, bool in_color) {
    static const char colors[][8] = {"\033[1;36m", "\033[1;35m", "\033[1;31m", "\033[1;31m"};
    const char *bold = in_color ? "\033[0;1m" : "", *plain = in_color ? "\033[0m" : "";
    Position position = diag_position(diag, message->location);
    if (message->location)
        write_origin(diag, out, message->location);
    buffer_string(out, bold);
    diag_write_visibly(out, position.file, strlen(position.file));
    if (message->location)
        buffer_printf(out, ":%u:%u", position.line, position.column);
    buffer_printf(out, ": %s%s: %s", in_color ? colors[message->severity] : "",
                  diag_severity_text(message->severity), bold);
    diag_write_visibly(out, message->text, strlen(message->text));
    buffer_string(out, plain);
    DiagRow row = diag_row(message->id);
    if (row.severity == SEVERITY_WARNING)
        buffer_printf(out, " [-W%s%s]", message->severity == SEVERITY_ERROR ? "error=" : "",
                      row.name);
    else if (diag_has_explanation(message->id))
        buffer_printf(out, " [--explain=%s]", row.name);
    buffer_char(out, '\n');
    if (message->location && !diag->options.no_excerpts)
        diag_write_excerpt(diag, out, message, in_color);
}

static void print_queue(Diagnostics *diag) {
    Buffer out = {0};
    if (diag->options.as_sarif)
        diag_write_sarif(diag, &out);
    else
        VECTOR_EACH (message, diag->unprinted)
            write_message(diag, &out, message, uses_color(diag));
    diag->unprinted.count = 0;
    diag_write_to_host(diag->options.host, &out);
    buffer_free(&out);
}

static bool goes_before(Diagnostics *diag, const Message *message, const Message *other) {
    return message->origin && message->origin < other->origin &&
           diag_inclusion_at(diag, message->origin) == diag_inclusion_at(diag, other->origin);
}

void diag_queue(Diagnostics *diag, Message message) {
    VECTOR_APPEND(&diag->arena, diag->unprinted);
    Message *queue = diag->unprinted.items;
    uint32_t at = diag->unprinted.count - 1;
    for (int left = diag->is_holding ? LONGEST_QUEUE_SEARCH : 0;
         left && at && goes_before(diag, &message, &queue[at - 1]); left--, at--)
        queue[at] = queue[at - 1];
    queue[at] = message;
}

void diag_emit(Diagnostics *diag, Location location, DiagId id, Severity severity,
               const char *text) {
    text = arena_string(&diag->arena, text, strlen(text));
    if (severity == SEVERITY_ERROR && !diag_remember_error(diag, location, text)) {
        diag->drops_notes = true;
        diag->hints = (Hints){0};
        return;
    }
    if (severity != SEVERITY_NOTE)
        diag->latest_origin = severity == SEVERITY_FATAL ? NO_LOCATION : location;
    Message message = {id, severity, location, diag->latest_origin, text, diag->hints};
    diag->hints = (Hints){0};
    if (message.hints.advice)
        message.text = arena_printf(&diag->arena, "%s; %s", text, message.hints.advice);
    diag_queue(diag, message);
    if (severity != SEVERITY_NOTE && location)
        diag_note_macros(diag, &message);
    if (!diag->is_holding && !diag->options.as_sarif)
        print_queue(diag);
}

void diag_hold(Diagnostics *diag) {
    diag->is_holding = true;
}

void diag_release(Diagnostics *diag) {
    diag->is_holding = false;
    diag->excused.count = 0;
    if (!diag->options.as_sarif)
        print_queue(diag);
}

void diag_finish(Diagnostics *diag) {
    if (diag->unprinted.count || (diag->options.as_sarif && !diag->options.earlier))
        print_queue(diag);
}
