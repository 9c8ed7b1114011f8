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

typedef struct Version {
    Grammar *grammar;
    const Automaton *automaton;
    const LlTable *ll_table;
} Version;

typedef struct Lister {
    Grammar *grammar;
    const Automaton *automaton;
    const LlTable *ll_table;
    Facts facts;
    Buffer text;
} Lister;

static const char *take(Lister *lister) {
    return text_take(lister->grammar, &lister->text);
}

static void add(Lister *lister, const char *label, const char *key) {
    Fact fact = {.key = key, .label = label, .order = lister->facts.count};
    VECTOR_PUSH(&lister->grammar->arena, lister->facts, fact);
}

static const char *place_of(Lister *lister, const Rule *rule) {
    text_place(&lister->text, lister->grammar, rule);
    return take(lister);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void append_sorted(Lister *lister, Lines *lines, const char *separator) {
    if (lines->count)
        qsort(lines->items, lines->count, sizeof(char *), by_text);
    VECTOR_EACH (line, *lines)
        buffer_printf(&lister->text, "%s%s", lister->text.length ? separator : "", *line);
}

static void append_lookaheads(Lister *lister, const Item *item) {
    Lines names = {0};
    SET_EACH (token, lister->grammar, item->lookaheads)
        VECTOR_PUSH(&lister->grammar->arena, names, token->name);
    buffer_string(&lister->text, names.count ? "," : "");
    append_sorted(lister, &names, " ");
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
        /* Canonical LR(1) has states that differ in nothing else. */
        if (!token && !strcmp(listing_method(lister->automaton), method_title(METHOD_LR1)))
            append_lookaheads(lister, item);
        VECTOR_PUSH(&lister->grammar->arena, lines, take(lister));
    }
    buffer_string(&lister->text, start);
    append_sorted(lister, &lines, "\n");
}

static bool in_kernel(const Item *item, const Symbol *token) {
    (void)token;
    return item_is_kernel(item);
}

static bool competes(const Item *item, const Symbol *token) {
    return item_next(item) == token || item_reduces_on(item, token);
}

/* ---- The lists ---- */

static void list_rules(Lister *lister) {
    VECTOR_EACH (rule, lister->grammar->rules) {
        const char *label = place_of(lister, *rule);
        text_rule(&lister->text, *rule);
        if ((*rule)->precedence)
            buffer_printf(&lister->text, " %%prec %s", (*rule)->precedence->name);
        add(lister, label, take(lister));
    }
}

static const char *state_label(Lister *lister, const State *state) {
    return arena_printf(&lister->grammar->arena, "state %s", state->name);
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

static void list_ll_conflicts(Lister *lister) {
    VECTOR_EACH (conflict, lister->ll_table->conflicts) {
        const Rules *rules = ll_cell(lister->ll_table, conflict->nonterminal, conflict->token);
        Lines lines = {0};
        VECTOR_EACH (rule, *rules) {
            text_rule(&lister->text, *rule);
            VECTOR_PUSH(&lister->grammar->arena, lines, take(lister));
        }
        buffer_printf(&lister->text, "on %s", conflict->token->name);
        append_sorted(lister, &lines, "\n");
        add(lister, conflict->nonterminal->name, take(lister));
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

static Facts facts_of(const Version *version, void (*list)(Lister *)) {
    Lister lister = {version->grammar, version->automaton, .ll_table = version->ll_table};
    list(&lister);
    buffer_free(&lister.text);
    sort(&lister.facts, by_key);
    return lister.facts;
}

typedef struct Comparison {
    Version before, after;
    Buffer *out;
    DocTable *table; /* NULL for plain text */
} Comparison;

static void show_unmatched(Comparison *comparison, const char *title, bool is_added, Facts *facts) {
    sort(facts, by_order);
    VECTOR_EACH (fact, *facts) {
        if (fact->is_matched)
            continue;
        if (comparison->table) {
            const char *cells[] = {title, is_added ? "added" : "removed", fact->label, fact->key};
            doc_table_row(comparison->table);
            for (size_t i = 0; i < COUNT_OF(cells); i++)
                doc_table_cell(comparison->table, CELL_PLAIN, "%s", cells[i]);
            continue;
        }
        const char *gap = strchr(fact->key, '\n') ? "\n      " : " ";
        buffer_printf(comparison->out, "  %c %s:", is_added ? '+' : '-', fact->label);
        for (const char *line = fact->key; *line; line += *line == '\n') {
            int length = (int)strcspn(line, "\n");
            buffer_printf(comparison->out, "%s%.*s", gap, length, line);
            line += length;
        }
        buffer_char(comparison->out, '\n');
    }
}

static void compare(Comparison *comparison, const char *title, void (*list)(Lister *)) {
    Facts old = facts_of(&comparison->before, list), new = facts_of(&comparison->after, list);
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
    if (!comparison->table)
        buffer_printf(comparison->out, "%s: %u removed, %u added\n", title, old.count - matched,
                      new.count - matched);
    show_unmatched(comparison, title, false, &old);
    show_unmatched(comparison, title, true, &new);
}

/* Bison numbers the nonterminals that stand for actions in the middle of rules: $@1, @2. */
static void unnumber_actions(Grammar *grammar) {
    VECTOR_EACH (symbol, grammar->symbols)
        if (!(*symbol)->is_terminal && strchr((*symbol)->name, '@'))
            (*symbol)->name = "{…}";
}

static bool load(Request *request, Version *version, Grammar *grammar, const char *file) {
    request->grammar = grammar;
    if (!request_load(request, grammar, file) || !request_build_parser(request))
        return false;
    unnumber_actions(grammar);
    *version = (Version){grammar, request->automaton, request->ll_table};
    return true;
}

static bool compare_all(Comparison *comparison, const Request *request) {
    static const char *const headings[] = {"part", "change", "place", "what"};
    Document document = {0};
    if (request->format != FORMAT_TEXT)
        comparison->table = document_table(&document, NULL);
    for (size_t i = 0; comparison->table && i < COUNT_OF(headings); i++)
        doc_table_column(comparison->table, NULL, "%s", headings[i]);
    compare(comparison, "Rules", list_rules);
    if (request->ll_table) {
        compare(comparison, "Conflicts", list_ll_conflicts);
    } else {
        compare(comparison, "States", list_states);
        compare(comparison, "Conflicts", list_conflicts);
        compare(comparison, "Settled by precedence", list_settlements);
    }
    return !comparison->table || request_write(request, &document, comparison->out);
}

int diff_run(Buffer *out, Request *request) {
    Grammar before = {0}, after = {0};
    Comparison comparison = {.out = out};
    bool is_done = load(request, &comparison.before, &before, request->operands[0]) &&
                   load(request, &comparison.after, &after,
                        request->operand_count > 1 ? request->operands[1] : NULL) &&
                   compare_all(&comparison, request);
    grammar_free(&before);
    grammar_free(&after);
    return !is_done;
}
