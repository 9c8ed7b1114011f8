/* Writes a document's tables as CSV (RFC 4180).
 *
 * A spreadsheet runs a field that starts with = + - or @, so such a field gets an apostrophe before
 * it. So that this can be undone, one that has apostrophes there already gets one more. The
 * exception is a token as Bison spells it, '+', which stays as a student would type it.
 */
#include "document.h"

static bool starts_formula(const char *text) {
    text += strspn(text, " \n");
    return *text && strchr("=+-@", *text);
}

/* For +' one apostrophe would make '+', so it gets two. */
static bool is_end_of_token(const char *text) {
    return text[0] && text[1] == '\'' && !text[2];
}

static const char *guard_for(const char *field) {
    size_t apostrophes = strspn(field, "'");
    if (!starts_formula(field + apostrophes))
        return "";
    if (apostrophes < 2 && is_end_of_token(field + apostrophes))
        return apostrophes ? "" : "''";
    return "'";
}

const char *csv_unguard(const char *field) {
    size_t apostrophes = strspn(field, "'");
    if (!apostrophes || !starts_formula(field + apostrophes))
        return field;
    if (apostrophes < 3 && is_end_of_token(field + apostrophes))
        return apostrophes == 1 ? field : field + 2;
    return field + 1;
}

static void write_field(Buffer *out, Buffer *scratch, uint32_t column, const char *text) {
    scratch->length = 0;
    output_plain(scratch, text);
    const char *field = buffer_text(scratch);
    const char *quote = strpbrk(field, ",;\"\n") ? "\"" : ""; /* some locales split at ';' */
    buffer_string(out, column ? "," : "");
    buffer_string(out, quote);
    buffer_string(out, guard_for(field));
    for (; *field; field++) {
        if (*field == '"')
            buffer_char(out, '"');
        buffer_char(out, *field);
    }
    buffer_string(out, quote);
}

static void write_table(Buffer *out, Buffer *scratch, const DocTable *table) {
    if (doc_table_has_headings(table)) {
        for (uint32_t i = 0; i < table->columns.count; i++)
            write_field(out, scratch, i, table->columns.items[i].heading);
        buffer_string(out, "\r\n");
    }
    VECTOR_EACH (row, table->rows) {
        for (uint32_t i = 0; i < table->columns.count; i++)
            write_field(out, scratch, i, doc_cell_text((*row)[i]));
        buffer_string(out, "\r\n");
    }
}

const char *write_csv(Buffer *out, const Document *document) {
    uint32_t table_count = 0;
    VECTOR_EACH (block, document->blocks)
        table_count += (*block)->kind == BLOCK_TABLE;
    Buffer scratch = {0};
    const char *heading = "";
    VECTOR_EACH (entry, document->blocks) {
        const DocBlock *block = *entry;
        if (block->kind == BLOCK_HEADING)
            heading = block->text;
        if (block->kind != BLOCK_TABLE)
            continue;
        buffer_string(out, out->length ? "\r\n" : "");
        const char *caption = *block->text ? block->text : heading;
        if (table_count > 1 && *caption) {
            write_field(out, &scratch, 0, caption);
            buffer_string(out, "\r\n");
        }
        write_table(out, &scratch, &block->table);
        heading = "";
    }
    buffer_free(&scratch);
    return table_count ? NULL : "there is no table here to write as CSV";
}
