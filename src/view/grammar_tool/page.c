/* The `page` command: one HTML file that holds the grammar as JSON, and the script that shows it.
 * The types at the top of page.js describe the JSON.
 */
#include "grammar_tool.h"

extern const char embedded_theme_css[], embedded_page_css[];
extern const char embedded_drawing_js[], embedded_page_js[];

/* With "<" escaped, no name can end the script element. */
static void write_string(Buffer *out, const char *key, const char *text) {
    buffer_printf(out, "\"%s\":\"", key);
    for (; text && *text; text++) {
        if ((unsigned char)*text < ' ' || strchr("\"\\<", *text))
            buffer_printf(out, "\\u%04x", *text);
        else
            buffer_char(out, *text);
    }
    buffer_string(out, "\",");
}

/* Every value is written with a comma after it. This takes back the last one. */
static void close_with(Buffer *out, char bracket) {
    out->length -= out->bytes[out->length - 1] == ',';
    buffer_char(out, bracket);
    buffer_char(out, ',');
}

static void write_flag(Buffer *out, const char *key, bool flag) {
    buffer_printf(out, "\"%s\":%s,", key, flag ? "true" : "false");
}

static void write_set(Buffer *out, const Grammar *grammar, const char *key, const bool *set) {
    buffer_printf(out, "\"%s\":[", key);
    for (uint32_t i = 0; i < grammar->terminal_count; i++)
        if (set[i])
            buffer_printf(out, "%u,", i);
    close_with(out, ']');
}

static void write_list(Buffer *out, const char *key, const Symbols *symbols) {
    buffer_printf(out, "\"%s\":[", key);
    VECTOR_EACH (symbol, *symbols)
        buffer_printf(out, "%u,", (*symbol)->index);
    close_with(out, ']');
}

static void write_symbol(Buffer *out, const Grammar *grammar, const Symbol *symbol) {
    buffer_char(out, '{');
    write_string(out, "name", symbol->name);
    write_string(out, "identifier", symbol->identifier);
    write_flag(out, "terminal", symbol->is_terminal);
    write_flag(out, "useless", symbol->is_useless);
    write_flag(out, "nullable", symbol->is_nullable);
    write_set(out, grammar, "first", symbol->first);
    write_set(out, grammar, "follow", symbol->follow);
    close_with(out, '}');
}

static void write_rule(Buffer *out, const Rule *rule) {
    buffer_printf(out, "{\"left\":%u,\"line\":%u,", rule->left->index, rule->line);
    write_list(out, "right", &rule->right);
    write_string(out, "precedence", rule->precedence);
    close_with(out, '}');
}

static void write_state(Buffer *out, const Grammar *grammar, const State *state) {
    buffer_printf(out, "{\"symbol\":%d,\"items\":[",
                  state->symbol ? (int)state->symbol->index : -1);
    VECTOR_EACH (item, state->items) {
        buffer_printf(out, "{\"rule\":%u,\"dot\":%u,", item->rule->number, item->dot);
        if (item->lookaheads)
            write_set(out, grammar, "lookaheads", item->lookaheads);
        close_with(out, '}');
    }
    close_with(out, ']');

    buffer_string(out, "\"moves\":{");
    for (uint32_t i = 0; i < grammar->symbols.count; i++)
        if (state->moves[i].kind != MOVE_ERROR)
            buffer_printf(out, "\"%u\":\"%s\",", i, text_cell(state->moves[i]).text);
    close_with(out, '}');

    buffer_string(out, "\"settled\":[");
    VECTOR_EACH (settled, state->settlements) {
        buffer_printf(out, "{\"rule\":%u,\"token\":%u,", settled->rule->number,
                      settled->token->index);
        write_string(out, "outcome", settled->outcome);
        write_string(out, "reason", settled->reason);
        close_with(out, '}');
    }
    close_with(out, ']');
    close_with(out, '}');
}

static void write_tree(Buffer *out, const Tree *tree) {
    buffer_printf(out, "{\"symbol\":%u,", tree->symbol->index);
    if (tree->is_lookahead)
        write_flag(out, "lookahead", true);
    if (tree->rule) {
        buffer_string(out, "\"children\":[");
        for (uint32_t i = 0; i < tree->rule->right.count; i++)
            write_tree(out, tree->children[i]);
        close_with(out, ']');
    }
    close_with(out, '}');
}

static void write_conflict(Buffer *out, Grammar *grammar, const Conflict *conflict) {
    Example example = example_find(grammar, conflict);
    buffer_printf(out, "{\"state\":%u,", conflict->state->number);
    write_string(out, "kind", conflicts_kind(conflict));
    write_list(out, "tokens", &conflict->tokens);
    write_string(out, "advice", conflicts_advice(example.kind));
    buffer_string(out, "\"readings\":[");
    for (const Reading *reading = example.readings; reading < example.readings + 2; reading++) {
        buffer_printf(out, "{\"reduction\":%d,\"trees\":[",
                      reading->reduction ? (int)reading->reduction->number : -1);
        VECTOR_EACH (tree, reading->trees)
            write_tree(out, *tree);
        close_with(out, ']');
        close_with(out, '}');
    }
    close_with(out, ']');
    close_with(out, '}');
}

static void write_grammar(Buffer *out, Grammar *grammar) {
    buffer_char(out, '{');
    write_string(out, "file", grammar->file);
    buffer_string(out, "\"symbols\":[");
    VECTOR_EACH (symbol, grammar->symbols)
        write_symbol(out, grammar, *symbol);
    close_with(out, ']');
    buffer_string(out, "\"rules\":[");
    VECTOR_EACH (rule, grammar->rules)
        write_rule(out, *rule);
    close_with(out, ']');
    buffer_string(out, "\"states\":[");
    VECTOR_EACH (state, grammar->states)
        write_state(out, grammar, *state);
    close_with(out, ']');
    buffer_string(out, "\"conflicts\":[");
    VECTOR_EACH (conflict, grammar->conflicts)
        write_conflict(out, grammar, conflict);
    close_with(out, ']');
    close_with(out, '}');
    out->length--;
}

void page_print(Buffer *out, Grammar *grammar) {
    buffer_printf(out,
                  "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<title>lrcc-grammar</title>\n<link rel=\"icon\" href=\"data:,\">\n"
                  "<style>\n%s%s</style>\n<body>\n"
                  "<script id=\"grammar\" type=\"application/json\">",
                  embedded_theme_css, embedded_page_css);
    write_grammar(out, grammar);
    buffer_printf(out, "</script>\n<script>\n%s%s</script>\n</html>\n", embedded_drawing_js,
                  embedded_page_js);
}
