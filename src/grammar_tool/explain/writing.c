/* Small pieces of text and JSON that several commands need. */
#include "private.h"

#include <ctype.h>

const char *text_keep(Grammar *grammar, Buffer *text) {
    const char *kept = text_take(grammar, text);
    buffer_free(text);
    return kept;
}

void write_flag(Buffer *out, const char *key, bool flag) {
    if (flag)
        json_true(out, key);
}

void write_names(Buffer *out, const char *key, const Symbols *symbols) {
    json_open(out, key, '[');
    VECTOR_EACH (symbol, *symbols)
        json_text(out, NULL, (*symbol)->name);
    buffer_char(out, ']');
}

void write_texts(Buffer *out, const char *key, const Texts *texts) {
    json_open(out, key, '[');
    VECTOR_EACH (text, *texts)
        json_text(out, NULL, *text);
    buffer_char(out, ']');
}

const char *texts_join(Grammar *grammar, Texts texts, const char *separator) {
    Buffer joined = {0};
    for (uint32_t i = 0; i < texts.count; i++)
        buffer_printf(&joined, "%s%s", i ? separator : "", texts.items[i]);
    return text_keep(grammar, &joined);
}

const char *rule_text(Grammar *grammar, const Rule *rule) {
    Buffer text = {0};
    text_rule(&text, rule);
    return text_keep(grammar, &text);
}

const char *item_text(Grammar *grammar, const Item *item) {
    Buffer text = {0};
    text_item(&text, item);
    return text_keep(grammar, &text);
}

const char *text_normalized(Grammar *grammar, const char *text) {
    static const char *const replacements[][2] = {
        {"\u00a0", " "}, {"\u2009", " "}, {"\u202f", " "}, {"\ufeff", " "}, {"\u200b", " "},
        {"‘", "'"},      {"’", "'"},      {"′", "'"},      {"“", "\""},     {"”", "\""},
        {"−", "-"},      {"–", "-"},      {"∗", "*"}};
    Buffer out = {0};
    while (*text) {
        char byte = isspace((unsigned char)*text) ? ' ' : *text;
        size_t length = 1;
        for (size_t i = 0; byte & 0x80 && i < COUNT_OF(replacements); i++) {
            if (!strncmp(text, replacements[i][0], strlen(replacements[i][0]))) {
                length = strlen(replacements[i][0]);
                byte = replacements[i][1][0];
            }
        }
        if (byte != ' ' || (out.length && out.bytes[out.length - 1] != ' '))
            buffer_char(&out, byte);
        text += length;
    }
    out.length -= out.length && out.bytes[out.length - 1] == ' ';
    return text_keep(grammar, &out);
}

const char *text_unquoted(Grammar *grammar, const char *name) {
    size_t length = strlen(name);
    if (length < 3 || !strchr("\"'", name[0]) || name[length - 1] != name[0])
        return name;
    Buffer bare = {0};
    for (size_t i = 1; i + 1 < length; i++) {
        i += name[i] == '\\' && i + 2 < length && strchr("\\\"'", name[i + 1]);
        buffer_char(&bare, name[i]);
    }
    return text_keep(grammar, &bare);
}
