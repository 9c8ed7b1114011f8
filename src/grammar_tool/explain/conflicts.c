/* The `conflicts` command: finds the cells of the table that have two moves, and explains them. */
#include "explain.h"

enum { BRIEF_COUNT = 3, LABEL_WIDTH = 13, LONGEST_EXPANSION = 60 };

void text_derivation(Buffer *out, size_t indent, const Tree *tree) {
    if (!tree->rule)
        return;
    buffer_printf(out, "%*s%s", (int)indent, "", tree->symbol->name);
    while (tree->rule->right.count == 1 && tree->children[0]->rule) {
        tree = tree->children[0];
        text_word(out, indent + 4, "→");
        buffer_printf(out, " %s", tree->symbol->name);
    }
    uint32_t count = tree->rule->right.count;
    text_word(out, indent + 4, count ? "→" : "→ ε");
    for (uint32_t i = 0; i < count; i++) {
        if (tree->children[i]->is_lookahead)
            text_word(out, indent + 4, "•");
        text_word(out, indent + 4, tree->children[i]->symbol->name);
    }
    buffer_char(out, '\n');
    for (uint32_t i = 0; i < count; i++)
        text_derivation(out, indent + 2, tree->children[i]);
}

const char *conflicts_advice(ExampleKind kind) {
    switch (kind) {
    case EXAMPLE_AMBIGUOUS: return "The grammar is ambiguous: one input has both trees.";
    case EXAMPLE_SAME_START:
        return "Both inputs look alike up to the token after the dot: one token of look-ahead "
               "cannot choose.";
    case EXAMPLE_UNLIKE_STARTS: break;
    }
    return "The inputs differ before the dot. If LALR(1) merged their states, try "
           "`%define lr.type ielr`.";
}

/* ---- Explaining ---- */

typedef enum Detail { AS_LEAVES, AS_TOKENS, AS_GROUPS } Detail;

static void print_shortest(Buffer *out, const Symbol *symbol, int *room) {
    if (symbol->is_terminal && --*room >= 0)
        text_word(out, LABEL_WIDTH, *room ? symbol->name : "…");
    if (symbol->is_terminal || symbol->is_nullable || *room <= 0)
        return;
    VECTOR_EACH (part, symbol->shortest->right)
        print_shortest(out, *part, room);
}

/* A bracket that held only one symbol, or everything, would say nothing. */
static void print_leaves(Buffer *out, const Tree *tree, Detail detail, bool is_whole) {
    if (tree->is_lookahead)
        text_word(out, LABEL_WIDTH, "•");
    if (!tree->rule) {
        if (detail == AS_TOKENS)
            print_shortest(out, tree->symbol, &(int){LONGEST_EXPANSION});
        else
            text_word(out, LABEL_WIDTH, tree->symbol->name);
        return;
    }
    uint32_t count = tree->rule->right.count;
    bool is_grouped = detail == AS_GROUPS && count > 1 && !is_whole;
    if (is_grouped)
        text_word(out, LABEL_WIDTH, "[");
    for (uint32_t i = 0; i < count; i++)
        print_leaves(out, tree->children[i], detail, is_whole && count == 1);
    if (is_grouped)
        text_word(out, LABEL_WIDTH, "]");
}

static void print_forest(Buffer *out, const char *label, const Forest *forest, Detail detail) {
    buffer_printf(out, "%-*s", LABEL_WIDTH, label);
    VECTOR_EACH (tree, *forest)
        print_leaves(out, *tree, detail, forest->count == 1);
    buffer_char(out, '\n');
}

static void print_example(Buffer *out, const Example *example) {
    bool is_ambiguous = example->kind == EXAMPLE_AMBIGUOUS;
    if (is_ambiguous) {
        print_forest(out, "  Example:", &example->readings[0].trees, AS_LEAVES);
        print_forest(out, "  In tokens:", &example->readings[0].trees, AS_TOKENS);
    }
    for (const Reading *reading = example->readings; reading < example->readings + 2; reading++) {
        if (!reading->trees.count)
            continue;
        print_forest(out, reading->reduction ? "  Reducing:" : "  Shifting:", &reading->trees,
                     AS_GROUPS);
        if (!is_ambiguous)
            print_forest(out, "  In tokens:", &reading->trees, AS_TOKENS);
        VECTOR_EACH (tree, reading->trees)
            text_derivation(out, 6, *tree);
    }
    buffer_printf(out, "  %s\n", conflicts_advice(example->kind));
}

static void print_choice(Buffer *out, const Automaton *automaton, const char *verb,
                         const Item *item) {
    buffer_string(out, "  ");
    text_place(out, automaton->grammar, item->rule);
    buffer_printf(out, ": %-7s", verb);
    text_item(out, item);
    buffer_char(out, '\n');
}

/* An earlier conflict that is the same but for its state, or NULL. */
static const Conflict *find_twin(const Automaton *automaton, const Conflict *conflict) {
    const Symbol *token = conflict->tokens.items[0];
    for (const Conflict *other = automaton->conflicts.items; other < conflict; other++)
        if (conflict_has_same_choice(other, conflict) && other->tokens.items[0] == token &&
            state_after(automaton, other->state, token) ==
                state_after(automaton, conflict->state, token))
            return other;
    return NULL;
}

static void print_conflict(Buffer *out, Automaton *automaton, const Conflict *conflict,
                           const Filter *filter) {
    const Symbol *token = conflict->tokens.items[0];
    text_place(out, automaton->grammar, conflict->reductions.items[0]);
    buffer_printf(out, ": %s conflict in state %u, on", conflict_kind(conflict),
                  conflict->state->number);
    VECTOR_EACH (each, conflict->tokens)
        text_word(out, 3, (*each)->name);
    buffer_char(out, '\n');
    const Conflict *twin = filter->state ? NULL : find_twin(automaton, conflict);
    if (twin) {
        buffer_printf(out, "  The choice is the same as in state %u.\n\n", twin->state->number);
        return;
    }
    VECTOR_EACH (item, conflict->state->items)
        if (conflict->can_shift && item_next(item) == token)
            print_choice(out, automaton, "shift", item);
    VECTOR_EACH (item, conflict->state->items)
        if (item_reduces_on(item, token))
            print_choice(out, automaton, "reduce", item);
    Example example = example_find(automaton, conflict);
    print_example(out, &example);
    buffer_char(out, '\n');
}

/* ---- What precedence settled ---- */

static bool is_wanted(const State *state, const Rule *rule, const Filter *filter) {
    return (!filter->state || state == filter->state) &&
           (!filter->symbol || rule->left == filter->symbol);
}

/* The same choice comes up in many states, so the list goes by rule. */
static void print_settled(Buffer *out, const Automaton *automaton, const Rule *rule,
                          const Filter *filter) {
    const Settlement **by_token =
        memory_zeroed(automaton->grammar->terminal_count * sizeof *by_token);
    bool has_any = false;
    VECTOR_EACH (state, automaton->states) {
        VECTOR_EACH (settlement, (*state)->settlements) {
            if (settlement->rule != rule || !is_wanted(*state, rule, filter))
                continue;
            by_token[settlement->token->index] = settlement;
            has_any = true;
        }
    }
    if (has_any) {
        buffer_char(out, '\n');
        text_place(out, automaton->grammar, rule);
        buffer_string(out, ": ");
        text_item(out, &(Item){.rule = rule, .dot = rule->right.count});
        buffer_char(out, '\n');
    }
    for (uint32_t i = 0; i < automaton->grammar->terminal_count; i++) {
        if (!by_token[i])
            continue;
        buffer_printf(out, "  %-6s on %s", by_token[i]->outcome, by_token[i]->token->name);
        text_tab(out, 20);
        buffer_printf(out, "because %s\n", by_token[i]->reason);
    }
    free(by_token);
}

/* Counts as Bison does: one for each token and each move beyond the first. */
static void print_totals(Buffer *out, const Automaton *automaton, size_t settled) {
    size_t with_shift = 0, without_shift = 0;
    VECTOR_EACH (conflict, automaton->conflicts) {
        with_shift += conflict->can_shift * conflict->tokens.count;
        without_shift += (conflict->reductions.count - 1) * conflict->tokens.count;
    }
    buffer_printf(out, "%s: ", automaton->grammar->file);
    if (automaton->conflicts.count) {
        buffer_printf(out, "%zu shift/reduce and ", with_shift);
        text_count(out, without_shift, "reduce/reduce conflict");
    } else {
        buffer_string(out, "no conflicts");
    }
    if (settled)
        buffer_printf(out, "; precedence settled %zu", settled);
    buffer_char(out, '\n');
}

/* In brief, one conflict stands for all that have its cause. */
static void print_conflicts(Buffer *out, Automaton *automaton, const Filter *filter) {
    Cause shown[BRIEF_COUNT];
    size_t shown_count = 0, left_out = 0;
    VECTOR_EACH (conflict, automaton->conflicts) {
        bool is_asked_for = false;
        VECTOR_EACH (rule, conflict->reductions)
            is_asked_for |= is_wanted(conflict->state, *rule, filter);
        if (!is_asked_for)
            continue;
        Cause cause = causes_find(conflict, conflict->tokens.items[0]);
        bool is_left_out = shown_count == BRIEF_COUNT;
        for (size_t i = 0; i < shown_count; i++)
            is_left_out |= causes_are_same(shown[i], cause);
        left_out += is_left_out;
        if (!is_left_out)
            print_conflict(out, automaton, conflict, filter);
        if (!is_left_out && filter->is_brief)
            shown[shown_count++] = cause;
    }
    if (!filter->state && !filter->symbol)
        causes_print(out, automaton);
    if (left_out)
        buffer_printf(out, "Without --brief, `lrcc-grammar conflicts` explains %zu more.\n",
                      left_out);
}

void conflicts_print(Buffer *out, Automaton *automaton, const Filter *filter) {
    size_t settled = 0;
    print_conflicts(out, automaton, filter);
    VECTOR_EACH (state, automaton->states)
        settled += (*state)->settlements.count;
    print_totals(out, automaton, filter->is_brief ? 0 : settled);
    for (uint32_t i = 0; i < automaton->grammar->rules.count && !filter->is_brief; i++)
        print_settled(out, automaton, automaton->grammar->rules.items[i], filter);
}
