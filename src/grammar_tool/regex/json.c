/* Writes the automata, the working and a run as JSON. docs/regex.md gives the shape.
 *
 * A state is always referred to by its place in its automaton's "states".
 */
#include "private.h"

static void write_numbers(Buffer *out, const char *key, Numbers numbers) {
    json_open(out, key, '[');
    VECTOR_EACH (number, numbers)
        json_number(out, NULL, *number);
    buffer_char(out, ']');
}

static void write_boolean(Buffer *out, const char *key, bool value) {
    buffer_printf(out, ",\"%s\":%s", key, value ? "true" : "false");
}

/* Leaves the state's object open. */
static void start_state(Buffer *out, const char *name, uint32_t rule) {
    json_open(out, NULL, '{');
    json_text(out, "name", name);
    write_boolean(out, "accepting", rule);
    if (rule)
        json_number(out, "rule", rule);
}

static void write_move(Buffer *out, const char *label, uint32_t target) {
    json_open(out, NULL, '{');
    json_text(out, "on", label);
    json_number(out, "to", target);
    buffer_char(out, '}');
}

static void start_automaton(Buffer *out, const char *key) {
    json_open(out, key, '{');
    json_number(out, "start", 0);
    json_open(out, "states", '[');
}

static void write_nfa(Buffer *out, Regex *regex) {
    start_automaton(out, "nfa");
    for (uint32_t i = 0; i < regex->nfa.count; i++) {
        const NfaState *state = &regex->nfa.items[i];
        start_state(out, arena_printf(&regex->arena, "%u", i), state->rule);
        json_open(out, "moves", '[');
        VECTOR_EACH (target, state->targets)
            write_move(out, state->set ? charset_text(&regex->arena, *state->set) : "ε", *target);
        buffer_string(out, "]}");
    }
    buffer_string(out, "]}");
}

/* Leaves the automaton's object open. */
static void write_dfa(Buffer *out, Regex *regex, const char **labels, bool is_minimal) {
    start_automaton(out, is_minimal ? "minimal" : "dfa");
    Dfa dfa = is_minimal ? regex->minimal : regex->dfa;
    VECTOR_EACH (state, dfa) {
        start_state(out, state->name, state->rule);
        write_numbers(out, is_minimal ? "dfa" : "nfa", state->members);
        json_open(out, "moves", '[');
        for (uint32_t i = 0; i < regex->symbols.count; i++)
            if (state->targets[i] != NO_STATE)
                write_move(out, labels[i], state->targets[i]);
        buffer_string(out, "]}");
    }
    buffer_char(out, ']');
}

static void write_steps(Buffer *out, Regex *regex, const char **labels) {
    json_open(out, "steps", '[');
    VECTOR_EACH (step, regex->steps) {
        json_open(out, NULL, '{');
        json_number(out, "from", step->from);
        json_text(out, "on", labels[step->symbol]);
        write_numbers(out, "move", step->moved);
        json_number(out, "to", step->to);
        write_boolean(out, "new", step->is_new);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

static void write_rounds(Buffer *out, Regex *regex) {
    json_open(out, "rounds", '[');
    VECTOR_EACH (round, regex->rounds) {
        json_open(out, NULL, '{');
        json_open(out, "groups", '[');
        for (uint32_t group = 0; group < round->group_count; group++)
            write_numbers(out, NULL, partition_group(regex, round, group));
        buffer_char(out, ']');
        json_open(out, "reasons", '[');
        if (round == regex->rounds.items)
            json_text(out, NULL, report_first_groups(regex));
        VECTOR_EACH (split, round->splits)
            output_json(out, NULL, report_split(regex, *split));
        buffer_string(out, "]}");
    }
    buffer_char(out, ']');
}

static const char **write_symbols(Buffer *out, Regex *regex) {
    const char **labels = ARENA_ARRAY(&regex->arena, const char *, regex->symbols.count);
    json_open(out, "symbols", '[');
    for (uint32_t i = 0; i < regex->symbols.count; i++) {
        labels[i] = charset_text(&regex->arena, regex->symbols.items[i]);
        json_open(out, NULL, '{');
        json_text(out, "name", labels[i]);
        json_open(out, "ranges", '[');
        VECTOR_EACH (range, regex->symbols.items[i])
            write_numbers(out, NULL, (Numbers){(uint32_t[]){range->first, range->last}, 2, 2});
        buffer_string(out, "]}");
    }
    buffer_char(out, ']');
    return labels;
}

static void write_rules(Buffer *out, const Regex *regex) {
    json_open(out, "rules", '[');
    VECTOR_EACH (rule, regex->rules) {
        json_open(out, NULL, '{');
        json_text(out, "pattern", rule->text);
        json_text(out, "name", rule->name);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    if (regex->has_ignored_spaces)
        output_json(out, "note", REPORT_SPACES_NOTE);
}

static void write_lexemes(Buffer *out, const Run *run) {
    json_open(out, "lexemes", '[');
    VECTOR_EACH (lexeme, run->lexemes) {
        json_open(out, NULL, '{');
        json_text(out, "text", lexeme->text);
        json_number(out, "start", lexeme->start);
        json_number(out, "length", lexeme->length);
        json_number(out, "rule", lexeme->rule);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

static void write_run(Buffer *out, const Regex *regex) {
    const Run *run = regex->run;
    json_open(out, "match", '{');
    output_json(out, "verdict", run->verdict);
    write_boolean(out, "accepted", run->is_accepted);
    json_open(out, "steps", '[');
    VECTOR_EACH (step, run->steps) {
        bool is_stuck = step->state == NO_STATE;
        json_open(out, NULL, '{');
        json_text(out, "read", step->character);
        write_numbers(out, "nfa", is_stuck ? (Numbers){0} : regex->dfa.items[step->state].members);
        if (!is_stuck)
            json_number(out, "dfa", step->state);
        if (!is_stuck && regex->minimal_of)
            json_number(out, "minimal", regex->minimal_of[step->state]);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    if (regex->is_scanner)
        write_lexemes(out, run);
    buffer_char(out, '}');
}

void report_json(Buffer *out, Regex *regex, Stage stages) {
    json_open(out, NULL, '{');
    write_rules(out, regex);
    if (stages & STAGE_NFA)
        write_nfa(out, regex);
    const char **labels = stages == STAGE_NFA ? NULL : write_symbols(out, regex);
    if (stages & STAGE_DFA) {
        write_dfa(out, regex, labels, false);
        if (regex->has_steps)
            write_steps(out, regex, labels);
        buffer_char(out, '}');
    }
    if (stages & STAGE_MINIMAL) {
        write_dfa(out, regex, labels, true);
        if (regex->has_steps)
            write_rounds(out, regex);
        buffer_char(out, '}');
    }
    if (regex->run)
        write_run(out, regex);
    buffer_string(out, "}\n");
}
