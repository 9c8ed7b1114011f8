/* The `diff` command: what an edit did to a grammar's rules, states and conflicts.
 *
 * One new rule renumbers most rules and states, so nothing is matched by number. Each thing gets a
 * key that spells it out: a rule its symbols, a state its kernel items. Both lists are sorted by
 * key and merged.
 */
#include "grammar_tool.h"

typedef struct Fact {
    const char *key;
    const char *label; /* where it is, in its own grammar */
    uint32_t order;    /* in that grammar's list */
    bool is_matched;
} Fact;

typedef VECTOR(Fact) Facts;
typedef VECTOR(const char *) Lines;

typedef struct Lister {
    Automaton *automaton;
    Facts facts;
    Buffer text;
} Lister;

static const char *take(Lister *lister) {
    const char *copy =
        arena_printf(&lister->automaton->grammar->arena, "%s", buffer_text(&lister->text));
    lister->text.length = 0;
    return copy;
}

static void add(Lister *lister, const char *label, const char *key) {
    Fact fact = {.key = key, .label = label, .order = lister->facts.count};
    VECTOR_PUSH(&lister->automaton->grammar->arena, lister->facts, fact);
}

static const char *place_of(Lister *lister, const Rule *rule) {
    text_place(&lister->text, lister->automaton->grammar, rule);
    return take(lister);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Adds the items that `keeps` accepts, a line each, in an order that no edit can change. */
static void append_items(Lister *lister, const State *state, const Symbol *token,
                         bool (*keeps)(const Item *, const Symbol *)) {
    const char *start = take(lister);
    Lines lines = {0};
    VECTOR_EACH (item, state->items) {
        if (!keeps(item, token))
            continue;
        text_item(&lister->text, item);
        VECTOR_PUSH(&lister->automaton->grammar->arena, lines, take(lister));
    }
    if (lines.count)
        qsort(lines.items, lines.count, sizeof(char *), by_text);
    buffer_string(&lister->text, start);
    VECTOR_EACH (line, lines)
        buffer_printf(&lister->text, "%s%s", lister->text.length ? "\n      " : "", *line);
}

static bool in_kernel(const Item *item, const Symbol *token) {
    (void)token;
    return item_is_kernel(item);
}

static bool competes(const Item *item, const Symbol *token) {
    return item_next(item) == token || item_reduces_on(item, token);
}

/* ---- The four lists ---- */

static void list_rules(Lister *lister) {
    VECTOR_EACH (rule, lister->automaton->grammar->rules) {
        const char *label = place_of(lister, *rule);
        text_rule(&lister->text, *rule);
        if ((*rule)->precedence)
            buffer_printf(&lister->text, " %%prec %s", (*rule)->precedence->name);
        add(lister, label, take(lister));
    }
}

static const char *state_label(Lister *lister, const State *state) {
    return arena_printf(&lister->automaton->grammar->arena, "state %u", state->number);
}

static void list_states(Lister *lister) {
    VECTOR_EACH (state, lister->automaton->states) {
        append_items(lister, *state, NULL, in_kernel);
        add(lister, state_label(lister, *state), take(lister));
    }
}

static void list_conflicts(Lister *lister) {
    VECTOR_EACH (conflict, lister->automaton->conflicts) {
        VECTOR_EACH (token, conflict->tokens) {
            buffer_printf(&lister->text, "%s on %s", conflict_kind(conflict), (*token)->name);
            append_items(lister, conflict->state, *token, competes);
            add(lister, state_label(lister, conflict->state), take(lister));
        }
    }
}

static void list_settlements(Lister *lister) {
    VECTOR_EACH (state, lister->automaton->states) {
        VECTOR_EACH (settled, (*state)->settlements) {
            buffer_printf(&lister->text, "%s on %s after ", settled->outcome, settled->token->name);
            text_rule(&lister->text, settled->rule);
            add(lister, state_label(lister, *state), take(lister));
        }
    }
}

/* ---- Comparing ---- */

static int by_order(const void *a, const void *b) {
    return (int)((const Fact *)a)->order - (int)((const Fact *)b)->order;
}

static int by_key(const void *a, const void *b) {
    int order = strcmp(((const Fact *)a)->key, ((const Fact *)b)->key);
    return order ? order : by_order(a, b);
}

static void sort(Facts *facts, int (*compare)(const void *, const void *)) {
    if (facts->count)
        qsort(facts->items, facts->count, sizeof(Fact), compare);
}

static Facts facts_of(Automaton *automaton, void (*list)(Lister *)) {
    Lister lister = {.automaton = automaton};
    list(&lister);
    buffer_free(&lister.text);
    sort(&lister.facts, by_key);
    return lister.facts;
}

static void print_unmatched(Buffer *out, char sign, Facts *facts) {
    sort(facts, by_order);
    VECTOR_EACH (fact, *facts)
        if (!fact->is_matched)
            buffer_printf(out, "  %c %s:%s%s\n", sign, fact->label,
                          strchr(fact->key, '\n') ? "\n      " : " ", fact->key);
}

static void compare(Buffer *out, const char *title, Automaton *before, Automaton *after,
                    void (*list)(Lister *)) {
    Facts old = facts_of(before, list), new = facts_of(after, list);
    uint32_t matched = 0;
    for (uint32_t i = 0, j = 0; i < old.count && j < new.count;) {
        int order = strcmp(old.items[i].key, new.items[j].key);
        if (!order) {
            old.items[i].is_matched = new.items[j].is_matched = true;
            matched++;
        }
        i += order <= 0;
        j += order >= 0;
    }
    buffer_printf(out, "%s: %u removed, %u added\n", title, old.count - matched,
                  new.count - matched);
    print_unmatched(out, '-', &old);
    print_unmatched(out, '+', &new);
}

/* Bison numbers the nonterminals that stand for actions in the middle of rules: $@1, @2. */
static void unnumber_actions(Automaton *automaton) {
    VECTOR_EACH (symbol, automaton->grammar->symbols)
        if ((*symbol)->name[0] == '@' || !strncmp((*symbol)->name, "$@", 2))
            (*symbol)->name = "{…}";
}

static void diff_print(Buffer *out, Automaton *before, Automaton *after) {
    unnumber_actions(before);
    unnumber_actions(after);
    compare(out, "Rules", before, after, list_rules);
    compare(out, "States", before, after, list_states);
    compare(out, "Conflicts", before, after, list_conflicts);
    compare(out, "Settled by precedence", before, after, list_settlements);
}

int diff_run(Buffer *out, Request *request) {
    Grammar grammars[2] = {0};
    Automaton *automata[2] = {0};
    for (uint32_t i = 0; i < 2 && (!i || automata[0]); i++)
        if (request_load(request, &grammars[i],
                         i < request->operand_count ? request->operands[i] : NULL))
            automata[i] = automaton_build(&grammars[i], request->method);
    if (automata[1])
        diff_print(out, automata[0], automata[1]);
    grammar_free(&grammars[0]);
    grammar_free(&grammars[1]);
    return !automata[1];
}
