/* Writes a grammar and its parsers as JSON for the page. The types in data.js describe it.
 *
 * PostgreSQL's states hold 600,000 items and a million moves, but most of their closures, sets and
 * rows are alike. So each distinct list of numbers is written once, in "lists", and goes by its
 * position there.
 */
#include "private.h"

typedef VECTOR(uint32_t) Numbers;

typedef struct Writer {
    Buffer *out;
    const Grammar *grammar;
    const Automaton *automaton;
    Arena arena;
    NameTable lists, sets; /* the bytes of each one seen */
    Map positions;         /* from a Name of those to its list's position */
    uint32_t list_count;
    Buffer json;
    Numbers numbers; /* the list being gathered */
} Writer;

/* ---- Shared lists ---- */

static Writer begin_object(Buffer *out, const char *key, const Grammar *grammar) {
    json_open(out, key, '{');
    return (Writer){.out = out, .grammar = grammar};
}

static void end_object(Writer *writer) {
    json_array(writer->out, "lists", &writer->json);
    buffer_char(writer->out, '}');
    buffer_free(&writer->json);
    name_table_free(&writer->lists);
    name_table_free(&writer->sets);
    arena_free(&writer->arena);
}

static void gather(Writer *writer, uint32_t number) {
    VECTOR_PUSH(&writer->arena, writer->numbers, number);
}

/* Where the position of the list with these bytes is kept. It is UINT32_MAX for a new one. */
static uint32_t *position_of(Writer *writer, NameTable *table, const void *bytes, size_t length) {
    uintptr_t key = (uintptr_t)name_intern(table, length ? bytes : "", length);
    uint32_t *position = map_get(&writer->positions, key);
    if (!position) {
        position = ARENA_NEW(&writer->arena, uint32_t);
        *position = UINT32_MAX;
        map_put(&writer->arena, &writer->positions, key, position);
    }
    return position;
}

/* Takes the numbers gathered so far, and gives their list's position. */
static uint32_t share_list(Writer *writer) {
    Numbers *numbers = &writer->numbers;
    uint32_t *position =
        position_of(writer, &writer->lists, numbers->items, numbers->count * sizeof(uint32_t));
    if (*position == UINT32_MAX) {
        *position = writer->list_count++;
        json_open(&writer->json, NULL, '[');
        VECTOR_EACH (number, *numbers)
            json_number(&writer->json, NULL, *number);
        buffer_char(&writer->json, ']');
    }
    numbers->count = 0;
    return *position;
}

static uint32_t share_set(Writer *writer, const uint64_t *set) {
    const Grammar *grammar = writer->grammar;
    uint32_t *position = position_of(writer, &writer->sets, set, grammar->set_words * sizeof *set);
    if (*position == UINT32_MAX) {
        SET_EACH (token, grammar, set)
            gather(writer, token->index);
        *position = share_list(writer);
    }
    return *position;
}

/* ---- The grammar ---- */

static void write_symbol(Writer *writer, const Symbol *symbol) {
    Buffer *out = writer->out;
    json_open(out, NULL, '{');
    json_text(out, "name", symbol->name);
    json_text(out, "identifier", symbol->identifier);
    listing_json_flag(out, "useless", symbol->is_useless);
    listing_json_flag(out, "nullable", symbol->is_nullable);
    json_number(out, "first", share_set(writer, symbol->first));
    json_number(out, "follow", share_set(writer, symbol->follow));
    VECTOR_EACH (rule, symbol->rules)
        gather(writer, (*rule)->number);
    json_number(out, "rules", share_list(writer));
    buffer_char(out, '}');
}

static void write_rule(Buffer *out, const Rule *rule) {
    json_open(out, NULL, '{');
    json_number(out, "left", rule->left->index);
    json_open(out, "right", '[');
    VECTOR_EACH (symbol, rule->right)
        json_number(out, NULL, (*symbol)->index);
    buffer_char(out, ']');
    json_number(out, "line", rule->line);
    listing_json_flag(out, "useless", rule->is_useless);
    json_text(out, "precedence", rule->precedence ? rule->precedence->name : NULL);
    buffer_char(out, '}');
}

void data_write_grammar(Buffer *out, const char *key, const Grammar *grammar) {
    Writer writer = begin_object(out, key, grammar);
    json_text(out, "file", grammar->file);
    listing_json_flag(out, "bison", grammar->is_bison);
    json_number(out, "terminals", grammar->terminal_count);
    json_number(out, "end", grammar->end->index);
    json_number(out, "error", grammar->error ? (int64_t)grammar->error->index : -1);
    json_number(out, "start_rule", grammar->start_rule->number);
    json_open(out, "symbols", '[');
    VECTOR_EACH (symbol, grammar->symbols)
        write_symbol(&writer, *symbol);
    buffer_char(out, ']');
    json_open(out, "rules", '[');
    VECTOR_EACH (rule, grammar->rules)
        write_rule(out, *rule);
    buffer_char(out, ']');
    end_object(&writer);
}

static void write_set_steps(Writer *writer, const char *key, const SetSteps *steps) {
    Buffer *out = writer->out;
    json_open(out, key, '[');
    VECTOR_EACH (step, *steps) {
        json_open(out, NULL, '{');
        json_number(out, "round", step->round);
        json_number(out, "symbol", step->symbol->index);
        json_number(out, "rule", step->rule->number);
        json_number(out, "added", share_set(writer, step->added));
        listing_json_flag(out, "empty", step->adds_empty);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

void data_write_rounds(Buffer *out, const char *key, Grammar *grammar) {
    Writer writer = begin_object(out, key, grammar);
    SetSteps first = {0}, follow = {0};
    sets_work_out(grammar, &first, &follow);
    write_set_steps(&writer, "first", &first);
    write_set_steps(&writer, "follow", &follow);
    end_object(&writer);
}

/* ---- An LR automaton ---- */

/* Three lists side by side. A look-ahead is 1 more than its set's position, or 0 for none. */
static void write_items(Writer *writer, const char *key, const Item *items, uint32_t count) {
    json_open(writer->out, key, '[');
    for (uint32_t i = 0; i < count; i++)
        gather(writer, items[i].rule->number);
    json_number(writer->out, NULL, share_list(writer));
    for (uint32_t i = 0; i < count; i++)
        gather(writer, items[i].dot);
    json_number(writer->out, NULL, share_list(writer));

    Numbers sets = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t *set = listing_lookaheads(writer->automaton, &items[i]);
        VECTOR_PUSH(NULL, sets, set ? share_set(writer, set) + 1 : 0);
    }
    VECTOR_EACH (set, sets)
        gather(writer, *set);
    free(sets.items);
    json_number(writer->out, NULL, share_list(writer));
    buffer_char(writer->out, ']');
}

/* An edge's symbol is that of the state it leads to. */
static void write_edges(Writer *writer, const char *key, const State *state, MoveKind kind) {
    VECTOR_EACH (next, state->successors)
        if (state->moves[(*next)->symbol->index].kind == kind)
            gather(writer, (*next)->number);
    json_number(writer->out, key, share_list(writer));
}

static void write_reductions(Writer *writer, const State *state) {
    json_open(writer->out, "reductions", '[');
    VECTOR_EACH (item, state->reductions) {
        SET_EACH (token, writer->grammar, (*item)->reduces_on)
            if (state->moves[token->index].kind != MOVE_ERROR) /* as %nonassoc can make it */
                gather(writer, token->index);
        json_open(writer->out, NULL, '[');
        json_number(writer->out, NULL, (*item)->rule->number);
        json_number(writer->out, NULL, share_list(writer));
        buffer_char(writer->out, ']');
    }
    buffer_char(writer->out, ']');
}

static void write_settlements(Buffer *out, const State *state) {
    json_open(out, "settled", '[');
    VECTOR_EACH (settlement, state->settlements) {
        json_open(out, NULL, '{');
        json_number(out, "rule", settlement->rule->number);
        json_number(out, "token", settlement->token->index);
        json_text(out, "outcome", settlement->outcome);
        json_text(out, "reason", settlement->reason);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

static void write_state(Writer *writer, const State *state) {
    Buffer *out = writer->out;
    json_open(out, NULL, '{');
    json_text(out, "name", state->name);
    json_number(out, "symbol", state->symbol ? (int64_t)state->symbol->index : -1);
    write_items(writer, "kernel", state->items.items, state->kernel_count);
    write_items(writer, "closure", state->items.items + state->kernel_count,
                state->items.count - state->kernel_count);
    write_edges(writer, "shifts", state, MOVE_SHIFT);
    write_edges(writer, "gotos", state, MOVE_GOTO);
    write_reductions(writer, state);
    listing_json_flag(out, "accepts",
                      state->moves[writer->grammar->end->index].kind == MOVE_ACCEPT);
    if (state->settlements.count)
        write_settlements(out, state);
    buffer_char(out, '}');
}

void data_write_automaton(Buffer *out, const char *key, const Automaton *automaton) {
    Writer writer = begin_object(out, key, automaton->grammar);
    writer.automaton = automaton;
    json_open(out, "states", '[');
    VECTOR_EACH (state, automaton->states)
        write_state(&writer, *state);
    buffer_char(out, ']');
    json_open(out, "conflicts", '[');
    VECTOR_EACH (conflict, automaton->conflicts) {
        VECTOR_EACH (token, conflict->tokens)
            gather(&writer, (*token)->index);
        json_open(out, NULL, '{');
        json_number(out, "state", conflict->state->number);
        json_number(out, "tokens", share_list(&writer));
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    end_object(&writer);
}

/* ---- The LL(1) table: for each rule, the tokens in whose cells it stands ---- */

static void write_predictions(Writer *writer, const char *key, const LlTable *table,
                              bool by_first) {
    const Grammar *grammar = table->grammar;
    json_open(writer->out, key, '[');
    VECTOR_EACH (rule, grammar->rules) {
        for (uint32_t i = 0; i < grammar->terminal_count && !rule_is_start(grammar, *rule); i++) {
            const Symbol *token = grammar->symbols.items[i];
            VECTOR_EACH (other, *ll_cell(table, (*rule)->left, token))
                if (*other == *rule && ll_starts_with(*rule, token) == by_first)
                    gather(writer, i);
        }
        json_number(writer->out, NULL, share_list(writer));
    }
    buffer_char(writer->out, ']');
}

void data_write_ll_table(Buffer *out, const char *key, const LlTable *table) {
    Writer writer = begin_object(out, key, table->grammar);
    write_predictions(&writer, "by_first", table, true);
    write_predictions(&writer, "by_follow", table, false);
    end_object(&writer);
}
