/* The `page` command: one HTML file that holds the grammar as JSON, and the script that shows it.
 * The types at the top of page.js describe the JSON.
 */
#include "page.h"

#include "grammar_tool/explain/explain.h"

extern const char embedded_theme_css[], embedded_page_css[];
extern const char embedded_elements_js[], embedded_drawing_js[], embedded_page_js[];

static void write_flag(Buffer *out, const char *key, bool flag) {
    if (flag)
        json_true(out, key);
}

static void write_set(Buffer *out, const Automaton *automaton, const char *key,
                      const uint64_t *set) {
    json_open(out, key, '[');
    for (uint32_t i = 0; i < automaton->grammar->terminal_count; i++)
        if (set_has(set, i))
            json_number(out, NULL, i);
    buffer_char(out, ']');
}

static void write_list(Buffer *out, const char *key, const Symbols *symbols) {
    json_open(out, key, '[');
    VECTOR_EACH (symbol, *symbols)
        json_number(out, NULL, (*symbol)->index);
    buffer_char(out, ']');
}

static void write_symbol(Buffer *out, const Automaton *automaton, const Symbol *symbol) {
    json_open(out, NULL, '{');
    json_text(out, "name", symbol->name);
    json_text(out, "identifier", symbol->identifier);
    write_flag(out, "terminal", symbol->is_terminal);
    write_flag(out, "useless", symbol->is_useless);
    write_flag(out, "nullable", symbol->is_nullable);
    write_set(out, automaton, "first", symbol->first);
    write_set(out, automaton, "follow", symbol->follow);
    buffer_char(out, '}');
}

static void write_rule(Buffer *out, const Rule *rule) {
    json_open(out, NULL, '{');
    json_number(out, "left", rule->left->index);
    write_list(out, "right", &rule->right);
    json_number(out, "line", rule->line);
    json_text(out, "precedence", rule->precedence ? rule->precedence->name : NULL);
    buffer_char(out, '}');
}

static void write_item(Buffer *out, const Automaton *automaton, const Item *item) {
    json_open(out, NULL, '{');
    json_number(out, "rule", item->rule->number);
    json_number(out, "dot", item->dot);
    if (item->reduces_on)
        write_set(out, automaton, "lookaheads", item->reduces_on);
    buffer_char(out, '}');
}

static void write_settlement(Buffer *out, const Settlement *settlement) {
    json_open(out, NULL, '{');
    json_number(out, "rule", settlement->rule->number);
    json_number(out, "token", settlement->token->index);
    json_text(out, "outcome", settlement->outcome);
    json_text(out, "reason", settlement->reason);
    buffer_char(out, '}');
}

static void write_move(Buffer *out, Automaton *automaton, uint32_t index, Move move) {
    Buffer text = {0};
    text_move(&text, automaton, move);
    json_text(out, arena_printf(&automaton->grammar->arena, "%u", index), buffer_text(&text));
    buffer_free(&text);
}

static void write_state(Buffer *out, Automaton *automaton, const State *state) {
    json_open(out, NULL, '{');
    json_number(out, "symbol", state->symbol ? (int)state->symbol->index : -1);
    json_open(out, "items", '[');
    VECTOR_EACH (item, state->items)
        write_item(out, automaton, item);
    buffer_char(out, ']');
    json_open(out, "moves", '{');
    for (uint32_t i = 0; i < automaton->grammar->symbols.count; i++)
        if (state->moves[i].kind != MOVE_ERROR)
            write_move(out, automaton, i, state->moves[i]);
    buffer_char(out, '}');
    json_open(out, "settled", '[');
    VECTOR_EACH (settlement, state->settlements)
        write_settlement(out, settlement);
    buffer_string(out, "]}");
}

static void write_tree(Buffer *out, const Tree *tree) {
    json_open(out, NULL, '{');
    json_number(out, "symbol", tree->symbol->index);
    write_flag(out, "lookahead", tree->is_lookahead);
    if (tree->rule) {
        json_open(out, "children", '[');
        for (uint32_t i = 0; i < tree->rule->right.count; i++)
            write_tree(out, tree->children[i]);
        buffer_char(out, ']');
    }
    buffer_char(out, '}');
}

static void write_conflict(Buffer *out, Automaton *automaton, const Conflict *conflict) {
    Example example = example_find(automaton, conflict);
    json_open(out, NULL, '{');
    json_number(out, "state", conflict->state->number);
    json_text(out, "kind", conflict_kind(conflict));
    write_list(out, "tokens", &conflict->tokens);
    json_text(out, "advice", conflicts_advice(example.kind));
    json_open(out, "readings", '[');
    for (const Reading *reading = example.readings; reading < example.readings + 2; reading++) {
        json_open(out, NULL, '{');
        json_number(out, "reduction", reading->reduction ? (int)reading->reduction->number : -1);
        json_open(out, "trees", '[');
        VECTOR_EACH (tree, reading->trees)
            write_tree(out, *tree);
        buffer_string(out, "]}");
    }
    buffer_string(out, "]}");
}

static void write_grammar(Buffer *out, Automaton *automaton) {
    json_open(out, NULL, '{');
    json_text(out, "file", automaton->grammar->file);
    json_open(out, "symbols", '[');
    VECTOR_EACH (symbol, automaton->grammar->symbols)
        write_symbol(out, automaton, *symbol);
    buffer_char(out, ']');
    json_open(out, "rules", '[');
    VECTOR_EACH (rule, automaton->grammar->rules)
        write_rule(out, *rule);
    buffer_char(out, ']');
    json_open(out, "states", '[');
    VECTOR_EACH (state, automaton->states)
        write_state(out, automaton, *state);
    buffer_char(out, ']');
    json_open(out, "conflicts", '[');
    VECTOR_EACH (conflict, automaton->conflicts)
        write_conflict(out, automaton, conflict);
    buffer_string(out, "]}");
}

static int page_run(Buffer *out, Request *request) {
    Automaton *automaton = request->automaton;
    if (!automaton)
        return !complain("'page' needs an LR method");
    buffer_printf(out,
                  "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<title>lrcc-grammar</title>\n<link rel=\"icon\" href=\"data:,\">\n"
                  "<style>\n%s%s</style>\n<body>\n",
                  embedded_theme_css, embedded_page_css);
    Buffer data = {0};
    write_grammar(&data, automaton);
    json_script(out, "grammar", &data);
    buffer_free(&data);
    buffer_printf(out, "<script>\n%s%s%s</script>\n</html>\n", embedded_elements_js,
                  embedded_drawing_js, embedded_page_js);
    return 0;
}

const Command page_commands[] = {{"page", "[FILE]", "A web page about the grammar", NEEDS_PARSER,
                                  .formats = WRITES(TEXT), .run = page_run},
                                 {0}};
