/* How rules, items, sets and trees are written as text, and how that text is lined up. */
#include "grammar_tool.h"

#include <stdio.h>

enum { LINE_WIDTH = 100 };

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

void text_set(Buffer *out, size_t indent, const Grammar *grammar, const bool *set) {
    for (uint32_t i = 0; i < grammar->terminal_count; i++)
        if (set[i])
            text_word(out, indent, grammar->symbols.items[i]->name);
}

void text_item(Buffer *out, const Item *item) {
    const Symbols *right = &item->rule->right;
    buffer_printf(out, "%s →", item->rule->left->name);
    for (uint32_t i = 0; i <= right->count; i++) {
        if (i == item->dot)
            buffer_string(out, " •");
        if (i < right->count)
            buffer_printf(out, " %s", right->items[i]->name);
    }
}

void text_rule(Buffer *out, const Rule *rule) {
    text_item(out, &(Item){.rule = rule, .dot = UINT32_MAX});
    if (!rule->right.count)
        buffer_string(out, " ε");
}

Cell text_cell(Move move) {
    Cell cell = {""};
    if (move.kind == MOVE_ACCEPT)
        return (Cell){"acc"};
    const char *letter = move.kind == MOVE_SHIFT ? "s" : move.kind == MOVE_REDUCE ? "r" : "";
    if (move.kind != MOVE_ERROR)
        snprintf(cell.text, sizeof cell.text, "%s%u", letter, move.number);
    return cell;
}

void text_place(Buffer *out, const Grammar *grammar, const Rule *rule) {
    buffer_string(out, grammar->file);
    if (rule->line)
        buffer_printf(out, ":%u", rule->line);
}

void text_count(Buffer *out, size_t count, const char *noun) {
    buffer_printf(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void text_derivation(Buffer *out, size_t indent, const Tree *tree) {
    if (!tree->rule)
        return;
    buffer_printf(out, "%*s%s", (int)indent, "", tree->symbol->name);
    while (tree->rule->right.count == 1 && tree->children[0]->rule) {
        tree = tree->children[0];
        text_word(out, indent + 4, "→");
        buffer_printf(out, " %s", tree->symbol->name);
    }
    uint32_t count = tree->rule->right.count;
    text_word(out, indent + 4, count ? "→" : "→ ε");
    for (uint32_t i = 0; i < count; i++) {
        if (tree->children[i]->is_lookahead)
            text_word(out, indent + 4, "•");
        text_word(out, indent + 4, tree->children[i]->symbol->name);
    }
    buffer_char(out, '\n');
    for (uint32_t i = 0; i < count; i++)
        text_derivation(out, indent + 2, tree->children[i]);
}
