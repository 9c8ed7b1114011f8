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
    for (size_t i = 0; i < document->length; i++) {
        if (document->bytes[i] == '<')
            buffer_string(out, "\\u003c");
        else
            buffer_char(out, document->bytes[i]);
    }
    buffer_string(out, "</script>\n");
}
