/* Writes a document as Markdown: CommonMark, with GitHub's tables. */
#include "document.h"

#include <ctype.h>

/* Whether Markdown would act on `code`, which follows what has been written since `start`. */
static bool is_markup(const Buffer *out, size_t start, uint32_t code, char next) {
    if (code >= 0x80)
        return false;
    if (strchr("\\`*_[]<>|&~$#", (int)code) || (code == ':' && next && next != ' '))
        return true;
    if (code == '.' && out->length >= 3 && !memcmp(out->bytes + out->length - 3, "www", 3))
        return true; /* it would become a link */
    if (out->length == start)
        return strchr("-+=", (int)code);
    if (code != '.' && code != ')')
        return false;
    while (start < out->length && isdigit((uint8_t)out->bytes[start]))
        start++;
    return start == out->length; /* it would number a list */
}

static void write_inline(Buffer *out, const char *text) {
    size_t start = out->length;
    for (StyledReader reader = {.next = text}; styled_next(&reader);) {
        if (reader.code == '\n') {
            buffer_string(out, "<br>");
        } else if (reader.code != ' ' || out->length > start) { /* an indent would make it code */
            if (is_markup(out, start, reader.code, *reader.next))
                buffer_char(out, '\\');
            output_encode(out, styled_unicode(&reader));
        }
    }
}

void markdown_unescape(Buffer *out, const char *cell) {
    const char *end = cell + strlen(cell);
    if (end - cell > 4 && !strncmp(cell, "**", 2) && !strcmp(end - 2, "**")) {
        cell += 2;
        end -= 2;
    }
    while (cell < end) {
        if (!strncmp(cell, "<br>", 4)) {
            buffer_char(out, '\n');
            cell += 4;
            continue;
        }
        cell += *cell == '\\' && cell + 1 < end && ispunct((uint8_t)cell[1]);
        buffer_char(out, *cell++);
    }
}

static void write_line(Buffer *out, const char *before, const char *text, const char *after) {
    buffer_string(out, before);
    write_inline(out, text);
    buffer_string(out, after);
}

/* The fence is longer than any run of backquotes inside it. */
static void write_fenced(Buffer *out, const Buffer *lines) {
    size_t length = 3;
    for (size_t i = 0, run = 0; i < lines->length; i++) {
        run = lines->bytes[i] == '`' ? run + 1 : 0;
        length = MAX(length, run + 1);
    }
    Buffer fence = {0};
    while (length--)
        buffer_char(&fence, '`');
    buffer_printf(out, "%stext\n", buffer_text(&fence));
    buffer_append(out, lines->bytes, lines->length);
    if (out->bytes[out->length - 1] != '\n')
        buffer_char(out, '\n');
    buffer_printf(out, "%s\n", buffer_text(&fence));
    buffer_free(&fence);
}

static void write_list(Buffer *out, const DocList *list) {
    for (uint32_t i = 0; i < list->items.count; i++) {
        const char *item = list->items.items[i];
        switch (list->kind) {
        case LIST_BULLETS: write_line(out, "- ", item, "\n"); break;
        case LIST_NUMBERS:
            write_line(out, arena_printf(list->arena, "%u. ", i + 1), item, "\n");
            break;
        case LIST_LINES:
            write_line(out, "> ", item, i + 1 < list->items.count ? "  \n" : "\n");
            break;
        }
    }
}

static void write_table(Buffer *out, const DocTable *table) {
    static const char *const rules[] = {
        [ALIGN_LEFT] = "---|", [ALIGN_CENTER] = ":-:|", [ALIGN_RIGHT] = "--:|"};
    buffer_char(out, '|');
    VECTOR_EACH (column, table->columns)
        write_line(out, " ", column->heading, " |");
    buffer_string(out, "\n|");
    VECTOR_EACH (column, table->columns)
        buffer_string(out, rules[column->alignment]);
    VECTOR_EACH (row, table->rows) {
        buffer_string(out, "\n|");
        for (uint32_t i = 0; i < table->columns.count; i++) {
            DocCell cell = (*row)[i];
            bool is_bold = cell.kind == CELL_MARKED && output_width(cell.text);
            write_line(out, is_bold ? " **" : " ", doc_cell_text(cell), is_bold ? "** |" : " |");
        }
    }
    buffer_char(out, '\n');
}

static const char *write_block(Buffer *out, const DocBlock *block) {
    const char *refusal = NULL;
    Buffer lines = {0};
    if (*block->text && (block->kind == BLOCK_TABLE || block->kind == BLOCK_TREE))
        write_line(out, "**", block->text, "**\n\n");
    switch (block->kind) {
    case BLOCK_HEADING:
        buffer_printf(out, "%.*s", block->level, "###");
        write_line(out, " ", block->text, "\n");
        break;
    case BLOCK_PARAGRAPH: write_line(out, "", block->text, "\n"); break;
    case BLOCK_VERBATIM:
        output_plain(&lines, block->text);
        write_fenced(out, &lines);
        break;
    case BLOCK_LIST: write_list(out, &block->list); break;
    case BLOCK_TABLE: write_table(out, &block->table); break;
    case BLOCK_TREE:
        refusal = write_text_tree(&lines, &block->tree);
        write_fenced(out, &lines);
        break;
    case BLOCK_GRAPH: break;
    }
    buffer_free(&lines);
    return refusal;
}

const char *write_markdown(Buffer *out, Document *document) {
    VECTOR_EACH (block, document->blocks) {
        if (out->length && (*block)->kind != BLOCK_GRAPH)
            buffer_char(out, '\n');
        const char *refusal = write_block(out, *block);
        if (refusal)
            return refusal;
    }
    return NULL;
}
