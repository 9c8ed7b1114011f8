/* Writes JSON (RFC 8259), and the quoted strings of DOT.
 *
 * A source file may hold any bytes, but both formats must be UTF-8. So a byte that is not part of a
 * character becomes a question mark, which leaves every offset in the text as it was.
 */
#include "base/base.h"

/* Unicode 15, table 3-7. */
size_t utf8_length(const char *text, size_t room) {
    const uint8_t *bytes = (const uint8_t *)text, lead = bytes[0];
    if (lead < 0x80)
        return 1;
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint8_t lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    if (lead < 0xc2 || lead > 0xf4 || length > room || bytes[1] < lowest || bytes[1] > highest)
        return 0;
    for (size_t i = 2; i < length; i++)
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

static bool is_plain(char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '&';
}

static void write_escaped(Buffer *out, const char *text, size_t length, bool is_dot) {
    for (size_t at = 0; at < length;) {
        size_t start = at;
        while (at < length && is_plain(text[at]))
            at++;
        buffer_append(out, text + start, at - start);
        if (at == length)
            break;
        size_t size = utf8_length(text + at, length - at);
        uint8_t byte = (uint8_t)text[at];
        if (byte == '"' || byte == '\\')
            buffer_string(out, byte == '"' ? "\\\"" : "\\\\");
        else if (byte < ' ' && !is_dot)
            buffer_printf(out, byte == '\n' ? "\\n" : byte == '\t' ? "\\t" : "\\u%04x", byte);
        else if (byte == '&' && is_dot)
            buffer_string(out, "&amp;"); /* Graphviz reads HTML's entities in any label */
        else if (byte < ' ' || !size)
            buffer_char(out, '?');
        else
            buffer_append(out, text + at, size);
        at += MAX(size, 1);
    }
}

void json_dot_text(Buffer *out, const char *text, size_t length) {
    write_escaped(out, text, length, true);
}

static void start_value(Buffer *out, const char *key) {
    if (out->length && out->bytes[out->length - 1] != '[' && out->bytes[out->length - 1] != '{')
        buffer_char(out, ',');
    if (key) {
        buffer_char(out, '"');
        buffer_string(out, key);
        buffer_string(out, "\":");
    }
}

/* Each object in an array starts a line, which suits grep and diff. */
void json_open(Buffer *out, const char *key, char bracket) {
    start_value(out, key);
    if (!key && bracket == '{' && out->length)
        buffer_char(out, '\n');
    buffer_char(out, bracket);
}

void json_number(Buffer *out, const char *key, int64_t number) {
    start_value(out, key);
    buffer_decimal(out, number);
}

void json_true(Buffer *out, const char *key) {
    start_value(out, key);
    buffer_string(out, "true");
}

void json_bytes(Buffer *out, const char *key, const char *text, size_t length) {
    start_value(out, key);
    buffer_char(out, '"');
    write_escaped(out, text, length, false);
    buffer_char(out, '"');
}

void json_text(Buffer *out, const char *key, const char *text) {
    if (text)
        json_bytes(out, key, text, strlen(text));
}

void json_array(Buffer *out, const char *key, const Buffer *items) {
    json_open(out, key, '[');
    buffer_char(out, '\n');
    buffer_append(out, items->bytes, items->length);
    buffer_char(out, ']');
}

/* With no '<' in it, nothing that the document says can end the element. */
void json_script(Buffer *out, const char *id, const Buffer *document) {
    buffer_printf(out, "<script id=\"%s\" type=\"application/json\">", id);
    size_t done = 0;
    for (const char *sign; (sign = memchr(document->bytes + done, '<', document->length - done));) {
        size_t length = sign - document->bytes - done;
        buffer_append(out, document->bytes + done, length);
        buffer_string(out, "\\u003c");
        done += length + 1;
    }
    buffer_append(out, document->bytes + done, document->length - done);
    buffer_string(out, "</script>\n");
}
