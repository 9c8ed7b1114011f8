/* The parts that several commands show: rules, items, moves and the automaton's picture. Each is
 * here for a document, and where the layouts differ, for plain text and JSON too.
 */
#include "grammar_tool.h"

enum { LIST_INDENT = 24 };

bool listing_shows(const Filter *filter, const State *state) {
    bool has_rule = !filter->symbol;
    for (uint32_t i = 0; i < state->kernel_count; i++)
        has_rule |= state->items.items[i].rule->left == filter->symbol;
    return (has_rule || state->symbol == filter->symbol) &&
           (!filter->state || state == filter->state);
}

const char *listing_method(const Automaton *automaton) {
    const char *type = automaton->bison_type;
    if (!type)
        return method_title(automaton->method);
    return !strcmp(type, "lalr") ? "LALR(1)" : !strcmp(type, "ielr") ? "IELR(1)" : "LR(1)";
}

/* Bison's LALR(1) states differ without look-aheads, so only those that pick a move are shown. */
const uint64_t *listing_lookaheads(const Automaton *automaton, const Item *item) {
    bool is_terse = automaton->bison_type && !strcmp(automaton->bison_type, "lalr");
    if (is_terse)
        return item->reduces_on;
    bool has_any = item->lookaheads && set_next(automaton->grammar, item->lookaheads, 0);
    return has_any ? item->lookaheads : NULL;
}

/* ---- For documents ---- */

void listing_rules(Document *document, const Grammar *grammar) {
    DocList *list = document_list(document, LIST_LINES);
    Buffer text = {0};
    VECTOR_EACH (rule, grammar->rules) {
        text.length = 0;
        styled_rule(&text, *rule);
        if (!(*rule)->is_useless)
            doc_list_item(list, "(%u) %s", (*rule)->number, buffer_text(&text));
    }
    buffer_free(&text);
}

const char *listing_item(Buffer *text, const Automaton *automaton, const Item *item) {
    const uint64_t *lookaheads = listing_lookaheads(automaton, item);
    text->length = 0;
    styled_dotted_rule(text, item->rule, item->dot);
    if (lookaheads) {
        buffer_string(text, ", ");
        styled_set(text, automaton->grammar, lookaheads, "/");
    }
    return buffer_text(text);
}

void listing_items(Document *document, const Automaton *automaton, const State *state) {
    document_heading(document, 3, "I" AS_SUBSCRIPT("%s"), state->name);
    DocList *list = document_list(document, LIST_LINES);
    Buffer text = {0};
    VECTOR_EACH (item, state->items)
        doc_list_item(list, "%s", listing_item(&text, automaton, item));
    buffer_free(&text);
}

typedef struct Picture {
    DocGraph *graph;
    uint32_t *nodes;  /* by state: its node's number plus one, or 0 */
    NodeFlags *flags; /* by state */
} Picture;

static uint32_t node_for(Picture *picture, const State *state) {
    uint32_t *node = &picture->nodes[state->number];
    if (!*node)
        *node = 1 + doc_graph_node(picture->graph, picture->flags[state->number],
                                   "I" AS_SUBSCRIPT("%s"), state->name);
    return *node - 1;
}

/* A state that the filter leaves out, but an edge leads to, is drawn without its items. */
void listing_graph(Document *document, const Automaton *automaton, const Filter *filter) {
    uint32_t count = automaton->states.count;
    Picture picture = {document_graph(document, NULL),
                       ARENA_ARRAY(&document->arena, uint32_t, count),
                       ARENA_ARRAY(&document->arena, NodeFlags, count)};
    picture.flags[0] = NODE_START;
    VECTOR_EACH (conflict, automaton->conflicts)
        picture.flags[conflict->state->number] |= NODE_MARKED;
    Buffer text = {0};
    VECTOR_EACH (state, automaton->states) {
        if ((*state)->moves[automaton->grammar->end->index].kind == MOVE_ACCEPT)
            picture.flags[(*state)->number] |= NODE_ACCEPTING;
        if (!listing_shows(filter, *state))
            continue;
        node_for(&picture, *state);
        VECTOR_EACH (item, (*state)->items)
            if (item_is_kernel(item) || !filter->is_brief)
                doc_graph_line(picture.graph, !item_is_kernel(item), "%s",
                               listing_item(&text, automaton, item));
    }
    buffer_free(&text);
    VECTOR_EACH (state, automaton->states) {
        if (!listing_shows(filter, *state))
            continue;
        VECTOR_EACH (next, (*state)->successors)
            doc_graph_edge(picture.graph, node_for(&picture, *state), node_for(&picture, *next),
                           "%s", (*next)->symbol->styled);
    }
}

/* ---- A state's moves as plain text ---- */

static void start_line(Buffer *out, const char *verb, const char *name) {
    buffer_printf(out, "  %s %s", verb, name);
    text_tab(out, LIST_INDENT - 2);
    buffer_string(out, "on");
}

static void print_edges(Buffer *out, const Automaton *automaton, const State *state, bool shifts) {
    VECTOR_EACH (next, state->successors) {
        const Symbol *symbol = (*next)->symbol;
        if (symbol->is_terminal != shifts || !state_after(automaton, state, symbol))
            continue;
        start_line(out, shifts ? "shift to state" : "go to state", (*next)->name);
        text_word(out, LIST_INDENT, symbol->name);
        buffer_char(out, '\n');
    }
}

static void print_reduction(Buffer *out, Grammar *grammar, const State *state, const Item *item) {
    size_t start = out->length;
    SET_EACH (token, grammar, item->reduces_on) {
        Move move = state->moves[token->index];
        if (move.kind != MOVE_REDUCE || move.number != item->rule->number)
            continue;
        if (out->length == start)
            start_line(out, "reduce by rule", arena_printf(&grammar->arena, "%u", move.number));
        text_word(out, LIST_INDENT, token->name);
    }
    buffer_string(out, out->length > start ? "\n" : "");
}

/* The conflicts are in the order of their states. */
static const Conflict *first_conflict(const Automaton *automaton, const State *state) {
    uint32_t low = 0, high = automaton->conflicts.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (automaton->conflicts.items[middle].state->number < state->number)
            low = middle + 1;
        else
            high = middle;
    }
    return low < automaton->conflicts.count ? &automaton->conflicts.items[low] : NULL;
}

void listing_print_moves(Buffer *out, const Automaton *automaton, const State *state) {
    Grammar *grammar = automaton->grammar;
    if (state->moves[grammar->end->index].kind == MOVE_ACCEPT)
        buffer_string(out, grammar->is_bison ? "  accept\n" : "  accept              on $\n");
    print_edges(out, automaton, state, true);
    VECTOR_EACH (item, state->reductions)
        print_reduction(out, grammar, state, *item);
    print_edges(out, automaton, state, false);
    for (const Conflict *conflict = first_conflict(automaton, state);
         conflict && conflict <= &VECTOR_LAST(automaton->conflicts) && conflict->state == state;
         conflict++) {
        buffer_printf(out, "  %s conflict on", conflict_kind(conflict));
        VECTOR_EACH (token, conflict->tokens)
            text_word(out, LIST_INDENT, (*token)->name);
        buffer_char(out, '\n');
    }
}

/* ---- JSON ---- */

void listing_json_flag(Buffer *out, const char *key, bool flag) {
    buffer_printf(out, ",\"%s\":%s", key, flag ? "true" : "false");
}

void listing_json_set(Buffer *out, const char *key, const Grammar *grammar, const uint64_t *set) {
    json_open(out, key, '[');
    SET_EACH (token, grammar, set)
        json_text(out, NULL, token->name);
    buffer_char(out, ']');
}

void listing_json_rules(Buffer *out, const Grammar *grammar) {
    json_open(out, "rules", '[');
    VECTOR_EACH (rule, grammar->rules) {
        json_open(out, NULL, '{');
        json_number(out, "number", (*rule)->number);
        json_text(out, "left", (*rule)->left->name);
        json_open(out, "right", '[');
        VECTOR_EACH (symbol, (*rule)->right)
            json_text(out, NULL, (*symbol)->name);
        buffer_char(out, ']');
        if ((*rule)->is_useless)
            json_true(out, "useless");
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

void listing_json_moves(Buffer *out, const Automaton *automaton, const State *state) {
    Buffer cell = {0};
    json_open(out, "moves", '[');
    VECTOR_EACH (symbol, automaton->grammar->symbols) {
        if (state->moves[(*symbol)->index].kind == MOVE_ERROR)
            continue;
        cell.length = 0;
        text_cell(&cell, automaton, state, *symbol);
        json_open(out, NULL, '{');
        json_text(out, "on", (*symbol)->name);
        json_text(out, "cell", buffer_text(&cell));
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    buffer_free(&cell);
}
