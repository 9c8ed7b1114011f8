/* The `sets` command: nullable symbols, FIRST and FOLLOW, and the rounds in which they are found.
 */
#include "grammar_tool.h"

static bool is_listed(const Request *request, const Symbol *symbol) {
    if (request->filter.symbol)
        return symbol == request->filter.symbol;
    return !symbol->is_terminal && symbol != request->grammar->accept;
}

/* ---- Plain text ---- */

static void print_set(Buffer *out, const Grammar *grammar, const char *label, const uint64_t *set,
                      bool has_empty) {
    buffer_string(out, label);
    text_set(out, strlen(label), grammar, set);
    buffer_string(out, has_empty ? " ε\n" : "\n");
}

static void print_sets(Buffer *out, const Request *request) {
    const Grammar *grammar = request->grammar;
    VECTOR_EACH (entry, grammar->symbols) {
        const Symbol *symbol = *entry;
        if (!is_listed(request, symbol))
            continue;
        if (symbol->is_useless) {
            buffer_printf(out, "%s is useless: no sentence needs it\n", symbol->name);
            continue;
        }
        buffer_printf(out, "%s%s\n", symbol->name, symbol->is_nullable ? " is nullable" : "");
        print_set(out, grammar, "  FIRST: ", symbol->first,
                  symbol->is_nullable && !grammar->is_bison);
        print_set(out, grammar, "  FOLLOW:", symbol->follow, false);
    }
}

/* ---- A document ---- */

static void add_set_cell(DocTable *table, const Grammar *grammar, const uint64_t *set,
                         bool has_empty) {
    Buffer text = {0};
    styled_set(&text, grammar, set, " ");
    doc_table_cell(table, CELL_PLAIN, "%s%s%s", buffer_text(&text),
                   text.length && has_empty ? " " : "", has_empty ? "ε" : "");
    buffer_free(&text);
}

static DocTable *start_table(Document *document, const char *caption, const char *const *headings) {
    DocTable *table = document_table(document, caption);
    for (; *headings; headings++)
        doc_table_column(table, NULL, "%s", *headings);
    return table;
}

static void add_result(Document *document, const Request *request, const char *caption) {
    const Grammar *grammar = request->grammar;
    DocTable *table = start_table(
        document, caption, (const char *const[]){"symbol", "nullable", "FIRST", "FOLLOW", NULL});
    VECTOR_EACH (entry, grammar->symbols) {
        const Symbol *symbol = *entry;
        if (!is_listed(request, symbol))
            continue;
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, "%s", symbol->styled);
        doc_table_cell(table, CELL_PLAIN, "%s",
                       symbol->is_useless    ? "(useless)"
                       : symbol->is_nullable ? "yes"
                                             : "no");
        add_set_cell(table, grammar, symbol->first, symbol->is_nullable);
        add_set_cell(table, grammar, symbol->follow, false);
    }
}

/* Names the sets that a step draws on, as in "FIRST(E'), FOLLOW(E)". */
static void add_source_cell(DocTable *table, const SetStep *step, bool is_follow) {
    const Symbols *right = &step->rule->right;
    Buffer text = {0};
    bool reaches_end = true;
    for (uint32_t i = is_follow ? step->position + 1 : 0; reaches_end && i < right->count; i++) {
        const Symbol *symbol = right->items[i];
        buffer_printf(&text, symbol->is_terminal ? "%s%s" : "%sFIRST(%s)", text.length ? ", " : "",
                      symbol->styled);
        reaches_end = symbol->is_nullable;
    }
    if (is_follow && reaches_end)
        buffer_printf(&text, "%sFOLLOW(%s)", text.length ? ", " : "", step->rule->left->styled);
    doc_table_cell(table, CELL_PLAIN, "%s", text.length ? buffer_text(&text) : "ε");
    buffer_free(&text);
}

static void add_steps(Document *document, const Request *request, const SetSteps *steps,
                      bool is_follow) {
    Grammar *grammar = request->grammar;
    const char *name = is_follow ? "FOLLOW" : "FIRST";
    DocTable *table =
        start_table(document, arena_printf(&document->arena, "%s, round by round", name),
                    (const char *const[]){"round", "rule", "set", "from", "gains", "now", NULL});
    TerminalSet *so_far = ARENA_ARRAY(&document->arena, TerminalSet, grammar->symbols.count);
    bool *has_empty = ARENA_ARRAY(&document->arena, bool, grammar->symbols.count);
    Buffer rule = {0};
    VECTOR_EACH (step, *steps) {
        uint32_t index = step->symbol->index;
        if (!is_listed(request, step->symbol))
            continue;
        so_far[index] = so_far[index] ? so_far[index] : set_new(grammar);
        set_add_all(grammar, so_far[index], step->added);
        has_empty[index] |= step->adds_empty;
        rule.length = 0;
        styled_rule(&rule, step->rule);
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, "%u", step->round);
        doc_table_cell(table, CELL_PLAIN, "%s", buffer_text(&rule));
        doc_table_cell(table, CELL_PLAIN, "%s(%s)", name, step->symbol->styled);
        add_source_cell(table, step, is_follow);
        add_set_cell(table, grammar, step->added, step->adds_empty);
        add_set_cell(table, grammar, so_far[index], has_empty[index]);
    }
    buffer_free(&rule);
}

/* ---- JSON ---- */

static void write_steps(Buffer *out, const char *key, const Request *request,
                        const SetSteps *steps) {
    json_open(out, key, '[');
    VECTOR_EACH (step, *steps) {
        if (!is_listed(request, step->symbol))
            continue;
        json_open(out, NULL, '{');
        json_number(out, "round", step->round);
        json_number(out, "rule", step->rule->number);
        json_text(out, "symbol", step->symbol->name);
        listing_json_set(out, "gains", request->grammar, step->added);
        if (step->adds_empty)
            json_true(out, "nullable");
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

static void write_sets(Buffer *out, const Request *request) {
    const Grammar *grammar = request->grammar;
    listing_json_rules(out, grammar);
    json_open(out, "sets", '[');
    VECTOR_EACH (symbol, grammar->symbols) {
        if (!is_listed(request, *symbol))
            continue;
        json_open(out, NULL, '{');
        json_text(out, "symbol", (*symbol)->name);
        listing_json_flag(out, "useless", (*symbol)->is_useless);
        listing_json_flag(out, "nullable", (*symbol)->is_nullable);
        listing_json_set(out, "first", grammar, (*symbol)->first);
        listing_json_set(out, "follow", grammar, (*symbol)->follow);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

int sets_run(Buffer *out, Request *request) {
    bool has_steps = request->options[OPTION_STEPS];
    SetSteps first = {0}, follow = {0};
    if (has_steps)
        sets_work_out(request->grammar, &first, &follow);
    if (request->format == FORMAT_TEXT && !has_steps) {
        print_sets(out, request);
        return 0;
    }
    if (request->format == FORMAT_JSON) {
        json_open(out, NULL, '{');
        write_sets(out, request);
        if (has_steps) {
            write_steps(out, "first_steps", request, &first);
            write_steps(out, "follow_steps", request, &follow);
        }
        buffer_string(out, "}\n");
        return 0;
    }
    Document document = {0};
    if (has_steps) {
        document_paragraph(&document, "Each round takes the rules in order, and uses a gain at "
                                      "once. The first round with no gain ends the work.");
        add_steps(&document, request, &first, false);
        if (!request->grammar->is_bison)
            document_paragraph(&document, "At first, FOLLOW(%s) holds %s.",
                               request->grammar->accept->styled, request->grammar->end->styled);
        add_steps(&document, request, &follow, true);
    }
    add_result(&document, request, has_steps ? "The sets" : NULL);
    return !request_write(request, &document, out);
}
