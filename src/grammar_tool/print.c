/* The commands that list what a grammar has: `sets`, `states` and `table`. */
#include "grammar_tool.h"

enum { WIDEST_GRID = 160, LIST_INDENT = 24 };

/* ---- sets ---- */

static void print_set(Buffer *out, const Automaton *automaton, const char *label,
                      const uint64_t *set) {
    buffer_string(out, label);
    text_set(out, strlen(label), automaton->grammar, set);
    buffer_char(out, '\n');
}

static void print_sets(Buffer *out, const Automaton *automaton, const Filter *filter) {
    VECTOR_EACH (entry, automaton->grammar->symbols) {
        const Symbol *symbol = *entry;
        bool is_listed = !symbol->is_terminal && symbol != automaton->grammar->rules.items[0]->left;
        if (filter->symbol ? symbol != filter->symbol : !is_listed)
            continue;
        if (symbol->is_useless) {
            buffer_printf(out, "%s is useless: no sentence needs it\n", symbol->name);
            continue;
        }
        buffer_printf(out, "%s%s\n", symbol->name, symbol->is_nullable ? " is nullable" : "");
        print_set(out, automaton, "  FIRST: ", symbol->first);
        print_set(out, automaton, "  FOLLOW:", symbol->follow);
    }
}

/* ---- A state's moves as a list ---- */

static bool is_shown(const State *state, const Filter *filter) {
    bool has_rule = !filter->symbol;
    VECTOR_EACH (item, state->items)
        has_rule |= item_is_kernel(item) && item->rule->left == filter->symbol;
    return (has_rule || state->symbol == filter->symbol) &&
           (!filter->state || state == filter->state);
}

static bool same_move(Move a, Move b) {
    return a.kind == b.kind && a.number == b.number;
}

/* Lists the moves of one kind. The symbols that share a move share a line. */
static void print_moves(Buffer *out, const Automaton *automaton, const State *state,
                        MoveKind kind) {
    static const char *const verbs[] = {
        [MOVE_SHIFT] = "shift to state", [MOVE_GOTO] = "go to state", [MOVE_REDUCE] = "reduce by"};
    const Move *moves = state->moves;
    for (uint32_t i = 0; i < automaton->grammar->symbols.count; i++) {
        bool is_new = moves[i].kind == kind;
        for (uint32_t j = i; is_new && j--;)
            is_new = !same_move(moves[j], moves[i]);
        if (!is_new)
            continue;
        buffer_printf(out, "  %s%s %u", verbs[kind], kind == MOVE_REDUCE ? " rule" : "",
                      moves[i].number);
        text_tab(out, LIST_INDENT - 2);
        buffer_string(out, "on");
        for (uint32_t j = i; j < automaton->grammar->symbols.count; j++)
            if (same_move(moves[j], moves[i]))
                text_word(out, LIST_INDENT, automaton->grammar->symbols.items[j]->name);
        buffer_char(out, '\n');
    }
}

static void print_row(Buffer *out, const Automaton *automaton, const State *state) {
    if (state->moves[0].kind == MOVE_ACCEPT)
        buffer_string(out, "  accept\n");
    print_moves(out, automaton, state, MOVE_SHIFT);
    print_moves(out, automaton, state, MOVE_REDUCE);
    print_moves(out, automaton, state, MOVE_GOTO);
    VECTOR_EACH (conflict, automaton->conflicts) {
        if (conflict->state != state)
            continue;
        buffer_printf(out, "  %s conflict on", conflict_kind(conflict));
        VECTOR_EACH (token, conflict->tokens)
            text_word(out, LIST_INDENT, (*token)->name);
        buffer_char(out, '\n');
    }
}

/* ---- states ---- */

static void print_items(Buffer *out, const Automaton *automaton, const State *state, bool kernel) {
    VECTOR_EACH (item, state->items) {
        if (item_is_kernel(item) != kernel)
            continue;
        buffer_printf(out, "%5u %c ", item->rule->number, kernel ? ' ' : '+');
        text_item(out, item);
        if (item->reduces_on) {
            buffer_string(out, "   [");
            text_set(out, 12, automaton->grammar, item->reduces_on);
            buffer_string(out, " ]");
        }
        buffer_char(out, '\n');
    }
}

static void print_states(Buffer *out, const Automaton *automaton, const Filter *filter) {
    VECTOR_EACH (state, automaton->states) {
        if (!is_shown(*state, filter))
            continue;
        buffer_printf(out, "%sstate %u\n", out->length ? "\n" : "", (*state)->number);
        print_items(out, automaton, *state, true);
        if (filter->is_brief)
            continue;
        print_items(out, automaton, *state, false);
        print_row(out, automaton, *state);
    }
}

/* ---- table ---- */

static bool has_column(const Automaton *automaton, const Symbol *symbol) {
    VECTOR_EACH (state, automaton->states)
        if ((*state)->moves[symbol->index].kind != MOVE_ERROR)
            return true;
    return false;
}

static size_t column_width(const Symbol *symbol) {
    return MAX(text_width(symbol->name), 4) + 2;
}

static bool has_conflict(const Automaton *automaton, const State *state, const Symbol *symbol) {
    VECTOR_EACH (conflict, automaton->conflicts) {
        VECTOR_EACH (token, conflict->tokens)
            if (conflict->state == state && *token == symbol)
                return true;
    }
    return false;
}

/* One line of the grid: a state's, or with no state the heading. */
static void print_grid_line(Buffer *out, const Automaton *automaton, const Symbols *columns,
                            const State *state) {
    if (state)
        buffer_printf(out, "%5u", state->number);
    else
        buffer_string(out, "state");
    size_t column = 7;
    for (uint32_t i = 0; i < columns->count; i++) {
        const Symbol *symbol = columns->items[i];
        if (!i || symbol->is_terminal != columns->items[i - 1]->is_terminal) {
            text_tab(out, column);
            buffer_char(out, '|');
            column += 2;
        }
        if (!state || state->moves[symbol->index].kind) {
            text_tab(out, column);
            if (state)
                text_move(out, automaton, state->moves[symbol->index]);
            buffer_printf(out, "%s%s", state ? "" : symbol->name,
                          has_conflict(automaton, state, symbol) ? "!" : "");
        }
        column += column_width(symbol);
    }
    buffer_char(out, '\n');
}

static void print_rules(Buffer *out, const Automaton *automaton) {
    VECTOR_EACH (rule, automaton->grammar->rules) {
        if ((*rule)->is_useless)
            continue;
        buffer_printf(out, "%5u  ", (*rule)->number);
        text_rule(out, *rule);
        buffer_char(out, '\n');
    }
    buffer_char(out, '\n');
}

static void print_table(Buffer *out, const Automaton *automaton, const Filter *filter) {
    Symbols columns = {0};
    size_t width = 0;
    VECTOR_EACH (symbol, automaton->grammar->symbols) {
        if (!has_column(automaton, *symbol))
            continue;
        VECTOR_PUSH(NULL, columns, *symbol);
        width += column_width(*symbol);
    }
    bool is_grid = width <= WIDEST_GRID;
    if (!filter->is_brief && !filter->state && !filter->symbol)
        print_rules(out, automaton);
    if (is_grid)
        print_grid_line(out, automaton, &columns, NULL);
    VECTOR_EACH (state, automaton->states) {
        if (!is_shown(*state, filter))
            continue;
        if (is_grid) {
            print_grid_line(out, automaton, &columns, *state);
        } else {
            buffer_printf(out, "state %u\n", (*state)->number);
            print_row(out, automaton, *state);
        }
    }
    free(columns.items);
}

int sets_run(Buffer *out, Request *request) {
    print_sets(out, &(Automaton){.grammar = request->grammar}, &request->filter);
    return 0;
}

int states_run(Buffer *out, Request *request) {
    if (request->automaton)
        print_states(out, request->automaton, &request->filter);
    return !request->automaton;
}

int table_run(Buffer *out, Request *request) {
    if (request->automaton)
        print_table(out, request->automaton, &request->filter);
    return !request->automaton;
}
