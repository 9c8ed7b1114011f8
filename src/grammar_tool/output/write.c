/* The formats by name, and the choice of a writer. */
#include "document.h"

static const char *const format_names[] = {
    [FORMAT_TEXT] = "text", [FORMAT_MARKDOWN] = "markdown", [FORMAT_LATEX] = "latex",
    [FORMAT_CSV] = "csv",   [FORMAT_JSON] = "json",         [FORMAT_DOT] = "dot",
    [FORMAT_SVG] = "svg"};

bool format_find(const char *name, Format *format) {
    for (size_t i = 0; i < COUNT_OF(format_names); i++) {
        if (!strcmp(name, format_names[i])) {
            *format = (Format)i;
            return true;
        }
    }
    return false;
}

const char *format_name(Format format) {
    return format_names[format];
}

const char *document_write(Document *document, Buffer *out, Format format, bool is_fragment) {
    Buffer written = {0};
    const char *refusal = NULL;
    switch (format) {
    case FORMAT_TEXT: refusal = write_text(&written, document); break;
    case FORMAT_MARKDOWN: refusal = write_markdown(&written, document); break;
    case FORMAT_LATEX: refusal = write_latex(&written, document, is_fragment); break;
    case FORMAT_CSV: refusal = write_csv(&written, document); break;
    case FORMAT_JSON: write_json(&written, document); break;
    case FORMAT_DOT: refusal = write_dot(&written, document); break;
    case FORMAT_SVG: refusal = write_svg(&written, document, is_fragment); break;
    }
    if (!refusal)
        buffer_append(out, written.bytes, written.length);
    buffer_free(&written);
    return refusal;
}
