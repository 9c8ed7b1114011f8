/* The `states` command: each state's items and moves, the whole automaton as a picture, and with
 * --steps how closure and goto find the states, and which LR(1) states LALR(1) merges.
 */
#include "grammar_tool.h"

static uint32_t shown_count(const Filter *filter, const State *state) {
    return filter->is_brief ? state->kernel_count : state->items.count;
}

/* ---- Plain text ---- */

static void print_state(Buffer *out, const Request *request, const State *state) {
    const Automaton *automaton = request->automaton;
    buffer_printf(out, "%sstate %s\n", out->length ? "\n" : "", state->name);
    for (uint32_t i = 0; i < shown_count(&request->filter, state); i++) {
        const Item *item = &state->items.items[i];
        const uint64_t *lookaheads = listing_lookaheads(automaton, item);
        buffer_printf(out, "%5u %c ", item->rule->number, i < state->kernel_count ? ' ' : '+');
        text_item(out, item);
        if (lookaheads) {
            buffer_string(out, "   [");
            text_set(out, 12, automaton->grammar, lookaheads);
            buffer_string(out, " ]");
        }
        buffer_char(out, '\n');
    }
    if (!request->filter.is_brief)
        listing_print_moves(out, automaton, state);
}

/* ---- The LR(1) states that each LALR(1) state merges ---- */

typedef struct Merges {
    VECTOR(const State *) *parts; /* by LALR(1) state; NULL if there is nothing to show */
    const Automaton *lr1;
    const char *refusal;
} Merges;

static Merges find_merges(const Request *request) {
    const Automaton *lalr = request->automaton;
    Arena *arena = &request->grammar->arena;
    Merges merges = {0};
    if (request->options[OPTION_STEPS] && !strcmp(listing_method(lalr), method_title(METHOD_LALR)))
        merges.lr1 = automaton_try(request->grammar, METHOD_LR1, &merges.refusal);
    if (!merges.lr1)
        return merges;
    State **merged = automaton_merges(lalr, merges.lr1);
    merges.parts = arena_zeroed(arena, lalr->states.count * sizeof *merges.parts);
    VECTOR_EACH (state, merges.lr1->states)
        if (merged[(*state)->number])
            VECTOR_PUSH(arena, merges.parts[merged[(*state)->number]->number], *state);
    return merges;
}

static void add_kernel_cell(DocTable *table, const Automaton *automaton, const State *state) {
    Buffer lines = {0}, text = {0};
    for (uint32_t i = 0; i < state->kernel_count; i++)
        buffer_printf(&lines, "%s%s", i ? "\n" : "",
                      listing_item(&text, automaton, &state->items.items[i]));
    doc_table_cell(table, CELL_PLAIN, "%s", buffer_text(&lines));
    buffer_free(&lines);
    buffer_free(&text);
}

static void add_merges(Document *document, const Request *request, const Merges *merges) {
    if (merges->refusal)
        document_paragraph(document, "The merged LR(1) states cannot be listed: %s.",
                           merges->refusal);
    if (!merges->parts)
        return;
    document_heading(document, 2, "Merging");
    document_paragraph(document,
                       "LR(1) has %u states. Those that differ only in look-aheads are merged, "
                       "which leaves %u.",
                       merges->lr1->states.count, request->automaton->states.count);
    DocTable *table = document_table(document, "The LR(1) states in each LALR(1) state");
    doc_table_column(table, NULL, "LALR(1)");
    doc_table_column(table, NULL, "LR(1)");
    doc_table_column(table, NULL, "kernel");
    VECTOR_EACH (state, request->automaton->states) {
        if (!listing_shows(&request->filter, *state))
            continue;
        VECTOR_EACH (part, merges->parts[(*state)->number]) {
            doc_table_row(table);
            doc_table_cell(table, CELL_PLAIN, "I" AS_SUBSCRIPT("%s"), (*state)->name);
            doc_table_cell(table, CELL_PLAIN, "I" AS_SUBSCRIPT("%s"), (*part)->name);
            add_kernel_cell(table, merges->lr1, *part);
        }
    }
}

/* ---- Closure and goto ---- */

/* For each state, the one whose goto finds it first; NULL for state 0. */
static const State **find_origins(Arena *arena, const Automaton *automaton) {
    const State **origins = ARENA_ARRAY(arena, const State *, automaton->states.count);
    VECTOR_EACH (state, automaton->states) {
        VECTOR_EACH (next, (*state)->successors)
            if (!origins[(*next)->number] && *next != *state)
                origins[(*next)->number] = *state;
    }
    return origins;
}

static void add_closure(Document *document, const Request *request, const State *state,
                        const State *origin) {
    const char *caption =
        origin ? arena_printf(&document->arena,
                              "I" AS_SUBSCRIPT("%s") " = goto(I" AS_SUBSCRIPT("%s") ", %s)",
                              state->name, origin->name, state->symbol->styled)
               : "I" AS_SUBSCRIPT("0") " = the closure of the start item";
    DocTable *table = document_table(document, caption);
    doc_table_column(table, NULL, "item");
    doc_table_column(table, NULL, "why it is here");
    /* By symbol, the first item that has its dot before it. */
    const Item **causes = memory_zeroed(request->grammar->symbols.count * sizeof *causes);
    VECTOR_EACH (item, state->items)
        if (item_next(item) && !causes[item_next(item)->index] &&
            (item_is_kernel(item) || item_next(item) != item->rule->left))
            causes[item_next(item)->index] = item;
    Buffer text = {0};
    for (uint32_t i = 0; i < shown_count(&request->filter, state); i++) {
        const Item *item = &state->items.items[i], *cause = causes[item->rule->left->index];
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, "%s", listing_item(&text, request->automaton, item));
        text.length = 0;
        if (i >= state->kernel_count) {
            buffer_string(&text, "closure of ");
            styled_dotted_rule(&text, cause->rule, cause->dot);
        } else {
            buffer_string(&text, origin ? "kernel: the dot has passed " : "kernel");
            buffer_string(&text, origin ? state->symbol->styled : "");
        }
        doc_table_cell(table, CELL_PLAIN, "%s", buffer_text(&text));
    }
    buffer_free(&text);
    free(causes);
}

/* With `origins`, it says which gotos find new states. */
static void add_gotos(Document *document, const State *state, const State **origins) {
    Buffer text = {0};
    VECTOR_EACH (next, state->successors)
        buffer_printf(&text, "%sgoto(I" AS_SUBSCRIPT("%s") ", %s) = I" AS_SUBSCRIPT("%s") "%s",
                      !text.length ? ""
                      : origins    ? "\n"
                                   : "; ",
                      state->name, (*next)->symbol->styled, (*next)->name,
                      origins && origins[(*next)->number] == state ? ", which is new" : "");
    if (text.length)
        document_paragraph(document, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void add_steps(Document *document, const Request *request) {
    const Automaton *automaton = request->automaton;
    const State **origins = find_origins(&document->arena, automaton);
    document_heading(document, 2, "Closure and goto");
    VECTOR_EACH (state, automaton->states) {
        if (!listing_shows(&request->filter, *state))
            continue;
        add_closure(document, request, *state, origins[(*state)->number]);
        add_gotos(document, *state, origins);
    }
    Merges merges = find_merges(request);
    add_merges(document, request, &merges);
}

/* ---- Other documents ---- */

static void add_item_table(Document *document, const Request *request) {
    DocTable *table = document_table(document, NULL);
    doc_table_column(table, NULL, "state");
    doc_table_column(table, NULL, "rule");
    doc_table_column(table, NULL, "item");
    doc_table_column(table, NULL, "goto");
    Buffer text = {0};
    VECTOR_EACH (state, request->automaton->states) {
        if (!listing_shows(&request->filter, *state))
            continue;
        for (uint32_t i = 0; i < shown_count(&request->filter, *state); i++) {
            const Item *item = &(*state)->items.items[i];
            doc_table_row(table);
            doc_table_cell(table, CELL_PLAIN, "%s", (*state)->name);
            doc_table_cell(table, CELL_PLAIN, "%u", item->rule->number);
            doc_table_cell(table, CELL_PLAIN, "%s", listing_item(&text, request->automaton, item));
            VECTOR_EACH (next, (*state)->successors)
                if ((*next)->symbol == item_next(item))
                    doc_table_cell(table, CELL_PLAIN, "%s", (*next)->name);
        }
    }
    buffer_free(&text);
}

static void add_item_lists(Document *document, const Request *request) {
    VECTOR_EACH (state, request->automaton->states) {
        if (!listing_shows(&request->filter, *state))
            continue;
        State shown = **state;
        shown.items.count = shown_count(&request->filter, *state);
        listing_items(document, request->automaton, &shown);
        if (!request->filter.is_brief)
            add_gotos(document, *state, NULL);
    }
}

static bool is_drawable(const Request *request) {
    size_t nodes = 0, edges = 0;
    VECTOR_EACH (state, request->automaton->states) {
        if (!listing_shows(&request->filter, *state))
            continue;
        nodes++;
        edges += (*state)->successors.count;
    }
    nodes = MIN(nodes + edges, request->automaton->states.count);
    return nodes <= MOST_DRAWN_NODES && edges <= MOST_DRAWN_EDGES;
}

/* ---- JSON ---- */

static void write_item(Buffer *out, Grammar *grammar, const Item *item, Buffer *text) {
    text->length = 0;
    text_item(text, item);
    json_open(out, NULL, '{');
    json_number(out, "rule", item->rule->number);
    json_number(out, "dot", item->dot);
    json_bytes(out, "text", text->bytes, text->length);
    listing_json_flag(out, "kernel", item_is_kernel(item));
    if (item->lookaheads)
        listing_json_set(out, "lookaheads", grammar, item->lookaheads);
    buffer_char(out, '}');
}

static void write_state(Buffer *out, const Request *request, const State *state,
                        const Merges *merges) {
    json_open(out, NULL, '{');
    json_number(out, "number", state->number);
    json_text(out, "name", state->name);
    json_open(out, "items", '[');
    Buffer text = {0};
    for (uint32_t i = 0; i < shown_count(&request->filter, state); i++)
        write_item(out, request->grammar, &state->items.items[i], &text);
    buffer_free(&text);
    buffer_char(out, ']');
    json_open(out, "transitions", '[');
    VECTOR_EACH (next, state->successors) {
        json_open(out, NULL, '{');
        json_text(out, "on", (*next)->symbol->name);
        json_number(out, "to", (*next)->number);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    listing_json_moves(out, request->automaton, state);
    if (merges->parts) {
        json_open(out, "merges", '[');
        VECTOR_EACH (part, merges->parts[state->number])
            json_number(out, NULL, (*part)->number);
        buffer_char(out, ']');
    }
    buffer_char(out, '}');
}

static void write_states(Buffer *out, const Request *request) {
    Merges merges = find_merges(request);
    json_open(out, NULL, '{');
    json_text(out, "method", listing_method(request->automaton));
    json_text(out, "merges_refused", merges.refusal);
    listing_json_rules(out, request->grammar);
    json_open(out, "states", '[');
    VECTOR_EACH (state, request->automaton->states)
        if (listing_shows(&request->filter, *state))
            write_state(out, request, *state, &merges);
    buffer_string(out, "]}\n");
}

int states_run(Buffer *out, Request *request) {
    Format format = request->format;
    bool has_steps = request->options[OPTION_STEPS];
    bool is_picture = format == FORMAT_DOT || format == FORMAT_SVG;
    if (!request->automaton)
        return !complain("an LL(1) parser has no states; see `table --method=ll1` and `sets`");
    if (is_picture && has_steps)
        return !complain("--steps cannot be drawn as %s; try latex", format_name(format));
    if (format == FORMAT_JSON) {
        write_states(out, request);
        return 0;
    }
    if (format == FORMAT_TEXT && !has_steps) {
        VECTOR_EACH (state, request->automaton->states)
            if (listing_shows(&request->filter, *state))
                print_state(out, request, *state);
        return 0;
    }
    Document document = {0};
    is_picture |= format == FORMAT_LATEX && is_drawable(request);
    if (has_steps)
        add_steps(&document, request);
    else if (format == FORMAT_CSV)
        add_item_table(&document, request);
    else if (!is_picture)
        add_item_lists(&document, request);
    if (is_picture)
        listing_graph(&document, request->automaton, &request->filter);
    return !request_write(request, &document, out);
}
