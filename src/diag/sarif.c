/* Writes a unit's messages as SARIF 2.1.0, the OASIS format that editors and code hosts read.
 *
 * Each error or warning is a result, and its notes are that result's related locations.
 */
#include "private.h"

#include <ctype.h>

/* In a message, a single brace would start a placeholder (3.11.5). */
static void write_message(Buffer *out, const char *text) {
    Buffer doubled = {0};
    for (; *text; text++) {
        buffer_char(&doubled, *text);
        if (*text == '{' || *text == '}')
            buffer_char(&doubled, *text);
    }
    json_open(out, "message", '{');
    json_text(out, "text", buffer_text(&doubled));
    buffer_char(out, '}');
    buffer_free(&doubled);
}

/* A path becomes a URI reference (RFC 3986). */
static void write_artifact(Diagnostics *diag, Buffer *out, Location location) {
    const char *path = diag_position(diag, location).file;
    Buffer uri = {0};
    buffer_string(&uri, *path == '/' ? "file://" : "");
    for (const uint8_t *at = (const uint8_t *)path; *at; at++)
        buffer_printf(&uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    json_open(out, "artifactLocation", '{');
    json_text(out, "uri", buffer_text(&uri));
    buffer_char(out, '}');
    buffer_free(&uri);
}

/* SARIF counts characters, where lrcc counts bytes. */
static void write_position(Diagnostics *diag, Buffer *out, Location location, const char *line_key,
                           const char *column_key) {
    size_t length, column = 1;
    const char *line = diag_source_line(diag, location, 0, &length);
    for (size_t i = 0; i < length; i++)
        column += (line[i] & 0xc0) != 0x80;
    json_number(out, line_key, diag_position(diag, location).line);
    json_number(out, column_key, (int64_t)column);
}

/* Lines count from 1, and a region runs forwards within one file (3.30). `#line` can break both. */
static bool is_region(Diagnostics *diag, Span span) {
    Position start = diag_position(diag, span.start), end = diag_position(diag, span.end);
    return start.line && strcmp(start.file, end.file) == 0 &&
           (start.line < end.line || (start.line == end.line && start.column <= end.column));
}

static void write_region(Diagnostics *diag, Buffer *out, const char *key, Span span) {
    json_open(out, key, '{');
    write_position(diag, out, span.start, "startLine", "startColumn");
    write_position(diag, out, span.end, "endLine", "endColumn");
    buffer_char(out, '}');
}

static void write_location(Diagnostics *diag, Buffer *out, const Message *message) {
    if (!message->location)
        return;
    json_open(out, "physicalLocation", '{');
    write_artifact(diag, out, message->location);
    Span span = diag_message_span(diag, message);
    if (!is_region(diag, span))
        span = (Span){message->location, message->location};
    if (is_region(diag, span))
        write_region(diag, out, "region", span);
    buffer_char(out, '}');
}

static void write_fix(Diagnostics *diag, Buffer *out, const Hints *hints) {
    buffer_string(out, ",\"fixes\":[{\"artifactChanges\":[{");
    write_artifact(diag, out, hints->replaced.start);
    buffer_string(out, ",\"replacements\":[{");
    write_region(diag, out, "deletedRegion", hints->replaced);
    json_open(out, "insertedContent", '{');
    json_text(out, "text", hints->replacement);
    buffer_string(out, "}}]}]}]");
}

/* Gives the first message after the notes. */
static const Message *write_result(Diagnostics *diag, Buffer *out, const Message *message,
                                   const Message *end) {
    json_open(out, NULL, '{');
    json_text(out, "ruleId", diag_row(message->id).name);
    json_text(out, "level", diag_severity_text(MIN(message->severity, SEVERITY_ERROR)));
    write_message(out, message->text);
    buffer_string(out, ",\"locations\":[{");
    write_location(diag, out, message);
    buffer_string(out, "}]");
    if (message->hints.replacement && is_region(diag, message->hints.replaced))
        write_fix(diag, out, &message->hints);
    json_open(out, "relatedLocations", '[');
    const Message *note = message + 1;
    for (; note < end && note->severity == SEVERITY_NOTE && note->id != DIAG_PRAGMA_MESSAGE;
         note++) {
        json_open(out, NULL, '{');
        json_number(out, "id", note - message);
        write_message(out, note->text);
        write_location(diag, out, note);
        buffer_char(out, '}');
    }
    buffer_string(out, "]}");
    return note;
}

void diag_write_sarif(Diagnostics *diag, Buffer *out) {
    buffer_string(out,
                  "{\"version\":\"2.1.0\",\"runs\":[{\"tool\":{\"driver\":{\"name\":\"lrcc\"}},"
                  "\"columnKind\":\"unicodeCodePoints\",\"results\":[");
    const Message *all = diag->unprinted.items;
    for (uint32_t i = 0; i < diag->unprinted.count;)
        i = write_result(diag, out, all + i, all + diag->unprinted.count) - all;
    buffer_string(out, "]}]}\n");
}
