/* How rules, items and sets are written as text, and how that text is lined up. */
#include "model.h"

enum { LINE_WIDTH = 100, NO_DOT = INT32_MAX };

static size_t width_of(const char *text, size_t length) {
    size_t width = 0;
    for (size_t i = 0; i < length; i++)
        width += (text[i] & 0xc0) != 0x80; /* not the continuation of a UTF-8 character */
    return width;
}

size_t text_width(const char *text) {
    return width_of(text, strlen(text));
}

static size_t current_column(const Buffer *out) {
    size_t start = out->length;
    while (start && out->bytes[start - 1] != '\n')
        start--;
    return start == out->length ? 0 : width_of(out->bytes + start, out->length - start);
}

void text_tab(Buffer *out, size_t column) {
    size_t now = current_column(out);
    buffer_printf(out, "%*s", now < column ? (int)(column - now) : 1, "");
}

void text_word(Buffer *out, size_t indent, const char *word) {
    size_t column = current_column(out);
    if (column > indent && column + 1 + text_width(word) > LINE_WIDTH)
        buffer_printf(out, "\n%*s", (int)indent, "");
    buffer_printf(out, " %s", word);
}

void text_set(Buffer *out, size_t indent, const Grammar *grammar, const uint64_t *set) {
    SET_EACH (token, grammar, set)
        text_word(out, indent, token->name);
}

void styled_set(Buffer *out, const Grammar *grammar, const uint64_t *set, const char *separator) {
    size_t start = out->length;
    SET_EACH (token, grammar, set) {
        buffer_string(out, out->length > start ? separator : "");
        buffer_string(out, token->styled);
    }
}

static void write_rule(Buffer *out, const Rule *rule, uint32_t dot, bool is_styled) {
    const Symbols *right = &rule->right;
    buffer_string(out, is_styled ? rule->left->styled : rule->left->name);
    buffer_string(out, right->count || !dot ? " →" : " → ε");
    for (uint32_t i = 0; i <= right->count; i++) {
        if (i == dot)
            buffer_string(out, " •");
        if (i == right->count)
            break;
        buffer_char(out, ' ');
        buffer_string(out, is_styled ? right->items[i]->styled : right->items[i]->name);
    }
}

void text_rule(Buffer *out, const Rule *rule) {
    write_rule(out, rule, NO_DOT, false);
}

void text_dotted_rule(Buffer *out, const Rule *rule, uint32_t dot) {
    write_rule(out, rule, dot, false);
}

void styled_rule(Buffer *out, const Rule *rule) {
    write_rule(out, rule, NO_DOT, true);
}

void styled_dotted_rule(Buffer *out, const Rule *rule, uint32_t dot) {
    write_rule(out, rule, dot, true);
}

void text_place(Buffer *out, const Grammar *grammar, const Rule *rule) {
    buffer_string(out, grammar->file);
    if (rule->line)
        buffer_printf(out, ":%u", rule->line);
}

void text_count(Buffer *out, size_t count, const char *noun) {
    buffer_printf(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *text_take(Grammar *grammar, Buffer *text) {
    const char *copy = arena_printf(&grammar->arena, "%s", buffer_text(text));
    text->length = 0;
    return copy;
}
