/* Reads, measures and wraps UTF-8 text that has styles in it.
 *
 * Every format reads its text through styled_next, so none meets a control character or a broken
 * byte, whatever a user typed.
 */
#include "document.h"

enum { REPLACEMENT = 0xfffd, CONTROL_PICTURES = 0x2400, SUBSCRIPT_ZERO = 0x2080 };

uint32_t output_decode(const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    size_t length = bytes[0] < 0x80 ? 1 : utf8_length(*text, strnlen(*text, 4));
    *text += MAX(length, 1);
    if (length < 2)
        return length ? bytes[0] : REPLACEMENT;
    uint32_t code = bytes[0] & (0x7f >> length);
    for (size_t i = 1; i < length; i++)
        code = code << 6 | (bytes[i] & 0x3f);
    return code;
}

void output_encode(Buffer *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_char(out, (char)(leads[more] | code >> 6 * more));
    while (more--)
        buffer_char(out, (char)(0x80 | (code >> 6 * more & 0x3f)));
}

static bool is_style(char byte) {
    return byte >= STYLE_PLAIN[0] && byte <= STYLE_SUBSCRIPT[0];
}

bool styled_next(StyledReader *reader) {
    while (is_style(*reader->next))
        reader->style = (Style)(*reader->next++ - STYLE_PLAIN[0]);
    if (!*reader->next)
        return false;
    uint32_t code = output_decode(&reader->next);
    if (code == '\t')
        code = ' ';
    else if (code < ' ' && code != '\n')
        code += CONTROL_PICTURES;
    else if ((code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff)
        code = REPLACEMENT;
    reader->code = code;
    return true;
}

uint32_t styled_unicode(const StyledReader *reader) {
    bool is_digit = reader->code >= '0' && reader->code <= '9';
    return reader->style == SUBSCRIPT && is_digit ? reader->code - '0' + SUBSCRIPT_ZERO
                                                  : reader->code;
}

void output_plain(Buffer *out, const char *text) {
    for (StyledReader reader = {.next = text}; styled_next(&reader);)
        output_encode(out, reader.code);
}

/* Combining marks take no column; East Asian characters and emoji take two. */
static size_t columns_of(uint32_t code) {
    static const struct {
        uint32_t first, last, columns;
    } ranges[] = {{0x300, 0x36f, 0},    {0x1100, 0x115f, 2}, {0x200b, 0x200f, 0},
                  {0x2e80, 0xa4cf, 2},  {0xac00, 0xd7a3, 2}, {0xf900, 0xfaff, 2},
                  {0xfe00, 0xfe0f, 0},  {0xff00, 0xff60, 2}, {0x1f300, 0x1faff, 2},
                  {0x20000, 0x3fffd, 2}};
    for (size_t i = 0; i < COUNT_OF(ranges) && code >= ranges[i].first; i++)
        if (code <= ranges[i].last)
            return ranges[i].columns;
    return 1;
}

size_t output_width(const char *text) {
    size_t width = 0;
    for (StyledReader reader = {.next = text}; styled_next(&reader);)
        width += columns_of(reader.code);
    return width;
}

/* Leaves the reader after the space or newline that ends its line. False if the text ends first. */
static bool skip_line(StyledReader *reader, size_t width) {
    StyledReader after_space = {0};
    for (size_t column = 0; styled_next(reader);) {
        if (reader->code == '\n')
            return true;
        if (reader->code == ' ' && column)
            after_space = *reader;
        column += columns_of(reader->code);
        if (column > width && after_space.next) {
            *reader = after_space;
            return true;
        }
    }
    return false;
}

Texts styled_lines(Arena *arena, const char *text, size_t width) {
    Texts lines = {0};
    StyledReader reader = {.next = text};
    for (bool has_more = true; has_more;) {
        StyledReader start = reader;
        has_more = skip_line(&reader, width);
        size_t length = reader.next - start.next - has_more;
        char *line = arena_zeroed(arena, length + 2);
        line[0] = (char)(STYLE_PLAIN[0] + start.style);
        memcpy(line + 1, start.next, length);
        VECTOR_PUSH(arena, lines, line);
    }
    return lines;
}

size_t styled_widest(Texts lines) {
    size_t widest = 0;
    VECTOR_EACH (line, lines) {
        size_t width = output_width(*line);
        widest = MAX(widest, width);
    }
    return widest;
}
