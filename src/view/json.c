/* Puts finished pieces of JSON into larger documents. */
#include "view/json.h"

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
