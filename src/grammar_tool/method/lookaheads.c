/* The look-aheads of items. Two rules give them all:
 *
 *   closure   [A → α • B β, L] gives FIRST(β) to B's items in its state; and L, if β can vanish
 *   goto      an item's look-aheads go with it when its dot moves
 *
 * Canonical LR(1) applies them while it makes its states. LALR(1) applies them to the LR(0) states
 * until nothing changes. That gives what merging LR(1) states would, without making those states
 * (Aho, Lam, Sethi and Ullman, section 4.7.5).
 */
#include "private.h"

/* The items that closure adds for one nonterminal have the same look-aheads, so they share a set.
 */
static void share_sets(Grammar *grammar, State *state, TerminalSet *sets) {
    Item *added = state->items.items + state->kernel_count;
    Item *end = state->items.items + state->items.count;
    for (Item *item = added; item < end; item++)
        sets[item->rule->left->index] = item->lookaheads;
    for (Item *item = added; item < end && !item->lookaheads; item++) {
        TerminalSet *set = &sets[item->rule->left->index];
        item->lookaheads = *set = *set ? *set : set_new(grammar);
    }
}

void lookaheads_close(Grammar *grammar, State *state, TerminalSet *scratch) {
    share_sets(grammar, state, scratch);
    VECTOR(const Item *) passers = {0}; /* those that pass their own look-aheads on */
    VECTOR_EACH (item, state->items) {
        const Symbol *next = item_next(item);
        if (next && !next->is_terminal &&
            sets_add_first(grammar, scratch[next->index], item->rule, item->dot + 1))
            VECTOR_PUSH(NULL, passers, item);
    }
    for (bool changed = true; changed;) {
        changed = false;
        VECTOR_EACH (item, passers)
            changed |= set_add_all(grammar, scratch[item_next(*item)->index], (*item)->lookaheads);
    }
    free(passers.items);
}

typedef struct Propagation {
    Grammar *grammar;
    bool *is_stale; /* by state: its kernel has look-aheads that it has not passed on */
    TerminalSet *scratch;
    State **targets;  /* by symbol, from the state in hand */
    uint32_t *passed; /* by symbol: how many items have gone that way */
} Propagation;

static void pass_on(Propagation *work, State *state) {
    lookaheads_close(work->grammar, state, work->scratch);
    VECTOR_EACH (next, state->successors) {
        work->targets[(*next)->symbol->index] = *next;
        work->passed[(*next)->symbol->index] = 0;
    }
    VECTOR_EACH (item, state->items) {
        const Symbol *symbol = item_next(item);
        State *next = symbol ? work->targets[symbol->index] : NULL;
        if (!next)
            continue;
        Item *moved =
            state_find_in_kernel(next, item->rule, item->dot + 1, work->passed[symbol->index]++);
        if (set_add_all(work->grammar, moved->lookaheads, item->lookaheads))
            work->is_stale[next->number] = true;
    }
    VECTOR_EACH (next, state->successors)
        work->targets[(*next)->symbol->index] = NULL;
}

void lookaheads_propagate(Automaton *automaton) {
    Grammar *grammar = automaton->grammar;
    Arena arena = {0};
    Propagation work = {grammar, ARENA_ARRAY(&arena, bool, automaton->states.count),
                        ARENA_ARRAY(&arena, TerminalSet, grammar->symbols.count),
                        ARENA_ARRAY(&arena, State *, grammar->symbols.count),
                        ARENA_ARRAY(&arena, uint32_t, grammar->symbols.count)};
    VECTOR_EACH (state, automaton->states) {
        work.is_stale[(*state)->number] = true;
        for (uint32_t i = 0; i < (*state)->kernel_count; i++)
            (*state)->items.items[i].lookaheads = set_new(grammar);
    }
    set_add_all(grammar, automaton->states.items[0]->items.items[0].lookaheads,
                grammar->accept->follow);
    for (bool was_any_stale = true; was_any_stale;) {
        was_any_stale = false;
        VECTOR_EACH (state, automaton->states) {
            if (!work.is_stale[(*state)->number])
                continue;
            work.is_stale[(*state)->number] = false;
            was_any_stale = true;
            pass_on(&work, *state);
        }
    }
    arena_free(&arena);
}
