/* Shows the source line of a message, with a caret, an underline and any fix beneath it.
 *
 * Under a tab goes a tab, and under any other character as many marks as it has columns. So the
 * marks line up whatever the terminal's tab stops are.
 */
#include "private.h"

enum { CONTEXT_WIDTH = 120 }; /* a long line is cut this many bytes to either side of the caret */

/* The main blocks whose characters take no column, or two (Unicode annex 11). */
static const struct {
    uint32_t first, last;
    int columns;
} widths[] = {{0x300, 0x36f, 0},    {0x1100, 0x115f, 2}, {0x1ab0, 0x1aff, 0}, {0x1dc0, 0x1dff, 0},
              {0x200b, 0x200f, 0},  {0x20d0, 0x20ff, 0}, {0x2e80, 0xa4cf, 2}, {0xac00, 0xd7a3, 2},
              {0xf900, 0xfaff, 2},  {0xfe00, 0xfe0f, 0}, {0xfe20, 0xfe2f, 0}, {0xfe30, 0xfe6f, 2},
              {0xfeff, 0xfeff, 0},  {0xff01, 0xff60, 2}, {0xffe0, 0xffe6, 2}, {0x1f300, 0x1faff, 2},
              {0x20000, 0x3fffd, 2}};

typedef struct Character {
    size_t length;
    int columns;
    bool is_printable;
} Character;

/* A control character would reach the terminal as a command, and so is shown as '?'. So is one that
 * turns the direction of the text, and a byte that is not UTF-8.
 */
static Character character_at(const char *text, size_t room) {
    size_t length = utf8_length(text, room);
    uint32_t code = (uint8_t)text[0] & (length > 1 ? 0x7f >> length : 0xff);
    for (size_t i = 1; i < length; i++)
        code = code << 6 | (text[i] & 0x3f);
    bool turns = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    bool is_control = (code < ' ' && code != '\t') || (code >= 0x7f && code < 0xa0);
    Character character = {MAX(length, 1), 1, length && !is_control && !turns};
    for (size_t i = 0; length > 1 && i < COUNT_OF(widths); i++)
        if (code >= widths[i].first && code <= widths[i].last)
            character.columns = widths[i].columns;
    return character;
}

void diag_write_visibly(Buffer *out, const char *text, size_t length) {
    for (size_t at = 0; at < length;) {
        Character character = character_at(text + at, length - at);
        if (character.is_printable)
            buffer_append(out, text + at, character.length);
        else
            buffer_char(out, '?');
        at += character.length;
    }
}

/* The part of a line that is shown. */
typedef struct Excerpt {
    const char *text;
    Span span;
    int margin;
    bool in_color;
} Excerpt;

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

static Excerpt excerpt_around(Diagnostics *diag, Location location, uint32_t column) {
    size_t length;
    const char *line = diag_source_line(diag, location, CONTEXT_WIDTH + 1, &length);
    size_t caret = MIN(column - 1, length);
    size_t first = caret > CONTEXT_WIDTH ? caret - CONTEXT_WIDTH : 0;
    size_t end = MIN(length, caret + CONTEXT_WIDTH);
    while (first < caret && continues_character(line[first]))
        first++;
    while (end > caret && end < length && continues_character(line[end]))
        end--;
    return (Excerpt){.text = line + first,
                     .span = {location - (caret - first), location + (end - caret)}};
}

/* Starts a line of marks, and goes on as far as `end`. Past the text there is room for a caret. */
static void write_marks(Buffer *out, const Excerpt *excerpt, Span marked, Location caret,
                        Location end) {
    buffer_printf(out, "%*s | %s", excerpt->margin, "", excerpt->in_color ? "\033[1;32m" : "");
    for (Location at = excerpt->span.start; at < end;) {
        const char *text =
            at < excerpt->span.end ? excerpt->text + (at - excerpt->span.start) : " ";
        Character character = character_at(text, MAX(excerpt->span.end - at, 1));
        bool has_caret = caret >= at && caret < at + character.length;
        const char *mark = *text == '\t' ? "\t" : at >= marked.start && at < marked.end ? "~" : " ";
        if (has_caret)
            buffer_char(out, '^');
        for (int column = has_caret; column < character.columns; column++)
            buffer_string(out, mark);
        at += character.length;
    }
}

void diag_write_excerpt(Diagnostics *diag, Buffer *out, const Message *message, bool in_color) {
    Position position = diag_position(diag, message->location);
    Excerpt excerpt = excerpt_around(diag, message->location, position.column);
    Span shown = excerpt.span, marked = diag_message_span(diag, message);
    const char *ending = in_color ? "\033[0m\n" : "\n";
    size_t margin_start = out->length;
    buffer_printf(out, "%5u", position.line);
    excerpt.margin = (int)(out->length - margin_start);
    excerpt.in_color = in_color;
    buffer_string(out, " | ");
    diag_write_visibly(out, excerpt.text, shown.end - shown.start);
    buffer_char(out, '\n');

    if (marked.start < shown.start)
        marked.start = shown.start + strspn(excerpt.text, " \t");
    write_marks(out, &excerpt, marked, message->location,
                MAX(MIN(marked.end, shown.end), message->location + 1));
    buffer_string(out, ending);

    const char *fix = message->hints.replacement;
    Span replaced = message->hints.replaced;
    if (!fix || replaced.start < shown.start || replaced.start > shown.end)
        return;
    write_marks(out, &excerpt, (Span){0}, NO_LOCATION, replaced.start);
    diag_write_visibly(out, fix, strlen(fix));
    for (Location at = replaced.start; !*fix && at < MIN(replaced.end, shown.end); at++)
        if (!continues_character(excerpt.text[at - shown.start]))
            buffer_char(out, '-');
    buffer_string(out, ending);
}
