/* The `table` command: the ACTION and GOTO tables of an LR method, or the LL(1) table. */
#include "grammar_tool.h"

/* As plain text, a table that is wider than this is listed row by row. */
enum { WIDEST_GRID = 160 };

static bool has_rule_list(const Request *request) {
    const Filter *filter = &request->filter;
    return !filter->is_brief && !filter->state && !filter->symbol;
}

static size_t column_width(const Symbol *symbol) {
    return MAX(text_width(symbol->name), 4) + 2;
}

static bool fits_grid(const Symbols *columns) {
    size_t width = 0;
    VECTOR_EACH (symbol, *columns)
        width += column_width(*symbol);
    return width <= WIDEST_GRID;
}

/* The symbols that some rule uses, and the end of the input. LL(1) has only the terminals. */
static Symbols find_columns(const Request *request) {
    Grammar *grammar = request->grammar;
    Symbols columns = {0};
    VECTOR_EACH (symbol, grammar->symbols)
        if (!(*symbol)->is_useless && *symbol != grammar->accept &&
            ((*symbol)->is_terminal || request->automaton))
            VECTOR_PUSH(&grammar->arena, columns, *symbol);
    return columns;
}

static void print_rules(Buffer *out, const Request *request) {
    if (!has_rule_list(request))
        return;
    VECTOR_EACH (rule, request->grammar->rules) {
        if ((*rule)->is_useless)
            continue;
        buffer_printf(out, "%5u  ", (*rule)->number);
        text_rule(out, *rule);
        buffer_char(out, '\n');
    }
    buffer_char(out, '\n');
}

/* ---- LR ---- */

static void add_lr_table(Document *document, const Request *request, const Symbols *columns) {
    DocTable *table = document_table(document, NULL);
    doc_table_column(table, NULL, "state");
    doc_table_align(table, ALIGN_RIGHT);
    VECTOR_EACH (symbol, *columns)
        doc_table_column(table, (*symbol)->is_terminal ? "ACTION" : "GOTO", "%s",
                         (*symbol)->styled);
    Buffer cell = {0};
    VECTOR_EACH (state, request->automaton->states) {
        if (!listing_shows(&request->filter, *state))
            continue;
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, "%s", (*state)->name);
        VECTOR_EACH (symbol, *columns) {
            cell.length = 0;
            text_cell(&cell, request->automaton, *state, *symbol);
            const char *text = buffer_text(&cell);
            doc_table_cell(table, strchr(text, '/') ? CELL_MARKED : CELL_PLAIN, "%s", text);
        }
    }
    buffer_free(&cell);
}

/* A line of Bison's table: a state's, or with no state the heading. The table is that of a real
 * parser, so a conflict shows as the move that the parser makes, with a '!'.
 */
static void print_grid_line(Buffer *out, const Automaton *automaton, const Symbols *columns,
                            const State *state) {
    buffer_printf(out, "%5s", state ? state->name : "state");
    size_t column = 7;
    Moves moves = {0};
    VECTOR_EACH (symbol, *columns) {
        if (symbol == columns->items || symbol[0]->is_terminal != symbol[-1]->is_terminal) {
            text_tab(out, column);
            buffer_char(out, '|');
            column += 2;
        }
        if (state)
            automaton_cell(state, *symbol, &moves);
        if (!state || moves.count)
            text_tab(out, column);
        if (moves.count)
            text_move(out, automaton, moves.items[0]);
        buffer_string(out, !state ? (*symbol)->name : moves.count > 1 ? "!" : "");
        column += column_width(*symbol);
    }
    free(moves.items);
    buffer_char(out, '\n');
}

static void print_lr_table(Buffer *out, const Request *request, const Symbols *columns) {
    bool is_grid = fits_grid(columns);
    if (is_grid)
        print_grid_line(out, request->automaton, columns, NULL);
    VECTOR_EACH (state, request->automaton->states) {
        if (!listing_shows(&request->filter, *state))
            continue;
        if (is_grid) {
            print_grid_line(out, request->automaton, columns, *state);
        } else {
            buffer_printf(out, "state %s\n", (*state)->name);
            listing_print_moves(out, request->automaton, *state);
        }
    }
}

static void write_lr_rows(Buffer *out, const Request *request) {
    VECTOR_EACH (state, request->automaton->states) {
        if (!listing_shows(&request->filter, *state))
            continue;
        json_open(out, NULL, '{');
        json_text(out, "name", (*state)->name);
        listing_json_moves(out, request->automaton, *state);
        buffer_char(out, '}');
    }
}

/* ---- LL(1) ---- */

static bool has_ll_row(const Request *request, const Symbol *symbol) {
    return !symbol->is_terminal && !symbol->is_useless && symbol != request->grammar->accept &&
           (!request->filter.symbol || symbol == request->filter.symbol);
}

static void add_ll_table(Document *document, const Request *request, const Symbols *columns) {
    DocTable *table = document_table(document, NULL);
    doc_table_column(table, NULL, "nonterminal");
    VECTOR_EACH (token, *columns)
        doc_table_column(table, "next token", "%s", (*token)->styled);
    Buffer cell = {0};
    VECTOR_EACH (symbol, request->grammar->symbols) {
        if (!has_ll_row(request, *symbol))
            continue;
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, "%s", (*symbol)->styled);
        VECTOR_EACH (token, *columns) {
            const Rules *rules = ll_cell(request->ll_table, *symbol, *token);
            cell.length = 0;
            VECTOR_EACH (rule, *rules) {
                buffer_string(&cell, cell.length ? " / " : "");
                styled_rule(&cell, *rule);
            }
            doc_table_cell(table, rules->count > 1 ? CELL_MARKED : CELL_PLAIN, "%s",
                           buffer_text(&cell));
        }
    }
    buffer_free(&cell);
}

static void print_ll_row(Buffer *out, const Request *request, const Symbol *symbol,
                         const Symbols *columns) {
    buffer_printf(out, "%s\n", symbol->name);
    VECTOR_EACH (token, *columns) {
        const Rules *rules = ll_cell(request->ll_table, symbol, *token);
        VECTOR_EACH (rule, *rules) {
            buffer_printf(out, "  on %s%s", (*token)->name, rules->count > 1 ? " !" : "");
            text_tab(out, 24);
            text_rule(out, *rule);
            buffer_char(out, '\n');
        }
    }
}

static void write_ll_row(Buffer *out, const Request *request, const Symbol *symbol,
                         const Symbols *columns) {
    json_open(out, NULL, '{');
    json_text(out, "name", symbol->name);
    json_open(out, "moves", '[');
    VECTOR_EACH (token, *columns) {
        const Rules *rules = ll_cell(request->ll_table, symbol, *token);
        if (!rules->count)
            continue;
        json_open(out, NULL, '{');
        json_text(out, "on", (*token)->name);
        json_open(out, "rules", '[');
        VECTOR_EACH (rule, *rules)
            json_number(out, NULL, (*rule)->number);
        buffer_string(out, "]}");
    }
    buffer_string(out, "]}");
}

/* ---- The command ---- */

static void write_json(Buffer *out, const Request *request, const Symbols *columns) {
    const Automaton *automaton = request->automaton;
    json_open(out, NULL, '{');
    json_text(out, "method", automaton ? listing_method(automaton) : method_title(METHOD_LL1));
    listing_json_rules(out, request->grammar);
    json_open(out, "columns", '[');
    VECTOR_EACH (symbol, *columns)
        json_text(out, NULL, (*symbol)->name);
    buffer_char(out, ']');
    json_open(out, "rows", '[');
    if (automaton)
        write_lr_rows(out, request);
    VECTOR_EACH (symbol, request->grammar->symbols)
        if (!automaton && has_ll_row(request, *symbol))
            write_ll_row(out, request, *symbol, columns);
    buffer_string(out, "]}\n");
}

int table_run(Buffer *out, Request *request) {
    const Symbol *wanted = request->filter.symbol;
    if (request->ll_table && wanted && !has_ll_row(request, wanted))
        return !complain("%s has no row in the LL(1) table", wanted->name);
    Symbols columns = find_columns(request);
    if (request->format == FORMAT_JSON) {
        write_json(out, request, &columns);
        return 0;
    }
    Document document = {0};
    if (request->format == FORMAT_TEXT && request->automaton)
        print_rules(out, request);
    else if (request->automaton && has_rule_list(request))
        listing_rules(&document, request->grammar);

    if (request->format != FORMAT_TEXT ||
        (request->method != METHOD_BISON && fits_grid(&columns))) {
        (request->automaton ? add_lr_table : add_ll_table)(&document, request, &columns);
        return !request_write(request, &document, out);
    }
    if (request->automaton)
        print_lr_table(out, request, &columns);
    VECTOR_EACH (symbol, request->grammar->symbols)
        if (request->ll_table && has_ll_row(request, *symbol))
            print_ll_row(out, request, *symbol, &columns);
    return 0;
}
