/* --explain=ID: a message's row in the table, and what table/explanations.def adds to it. */
#include "private.h"

/* One string, with a NUL after each entry. Pointers would be relocated whenever lrcc starts. */
static const char explanations[] =
#define EXPLAIN(identifier, meaning, wrong, right) \
    "\n" meaning "\n\nWrong:\n" wrong "\n\nRight:\n" right "\n\0"
#include "diag/table/explanations.def"
#undef EXPLAIN
    ;

static const uint16_t explained[] = {
#define EXPLAIN(identifier, meaning, wrong, right) DIAG_##identifier,
#include "diag/table/explanations.def"
#undef EXPLAIN
};

static const char *explanation_of(DiagId id) {
    const char *text = explanations;
    for (size_t i = 0; i < COUNT_OF(explained); i++, text += strlen(text) + 1)
        if (explained[i] == id)
            return text;
    return NULL;
}

bool diag_has_explanation(DiagId id) {
    return explanation_of(id);
}

/* The message, with "..." for each argument. */
static void write_pattern(Buffer *out, DiagRow row) {
    buffer_printf(out, "%s: ", diag_severity_text(row.severity));
    for (const char *at = row.message; *at; at++) {
        if (*at != '%' || *++at == '%') {
            buffer_char(out, *at);
            continue;
        }
        at += strspn(at, "0123456789.*jlz");
        buffer_string(out, "...");
    }
    buffer_char(out, '\n');
}

bool diag_explain(const char *name, Buffer *out) {
    bool lists_all = strcmp(name, "list") == 0;
    name += strncmp(name, "-W", 2) == 0 ? 2 : 0;
    for (DiagId id = 0; id < DIAG_COUNT; id++) {
        DiagRow row = diag_row(id);
        if (lists_all && row.severity != SEVERITY_NOTE) {
            buffer_printf(out, "%-36s ", row.name);
            write_pattern(out, row);
        } else if (strcmp(row.name, name) == 0) {
            buffer_string(out, out->length ? "\n" : "");
            write_pattern(out, row);
            if (*row.reference)
                buffer_printf(out, "See %s.\n", row.reference);
            buffer_string(out, diag_has_explanation(id) ? explanation_of(id) : "");
        }
    }
    return out->length;
}
