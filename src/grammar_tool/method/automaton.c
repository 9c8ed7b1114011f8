/* Takes an LR method through its stages: the item sets, their look-aheads, and the table. */
#include "private.h"

/* The book calls the union of the LR(1) states 3 and 6 "36". That can be read only while each has
 * one digit; for a larger grammar the book too keeps the numbers of the LR(0) states.
 */
static void name_after_merges(Automaton *lalr) {
    enum { DIGITS = 10 };
    Automaton lr1 = {.grammar = lalr->grammar, .method = METHOD_LR1};
    if (lalr->states.count >= DIGITS || collection_build(&lr1, DIGITS))
        return;
    State **merged = automaton_merges(lalr, &lr1);
    for (uint32_t i = 0; i < lr1.states.count; i++)
        merged[i]->name =
            arena_printf(&lalr->grammar->arena, "%s%u", merged[i]->name ? merged[i]->name : "", i);
}

Automaton *automaton_try(Grammar *grammar, Method method, const char **refusal) {
    if (method == METHOD_BISON && grammar->bison_automaton)
        return grammar->bison_automaton;
    Automaton *automaton = ARENA_NEW(&grammar->arena, Automaton);
    *automaton =
        (Automaton){.grammar = grammar, .method = method == METHOD_BISON ? METHOD_LALR : method};
    const char *limit = collection_build(automaton, MOST_STATES);
    if (limit) {
        *refusal = arena_printf(&grammar->arena, "the %s automaton has more than %s, the limit%s",
                                method_title(automaton->method), limit,
                                method == METHOD_LR1 ? "; LALR(1) needs fewer" : "");
        return NULL;
    }
    if (automaton->method == METHOD_LALR)
        lookaheads_propagate(automaton);
    if (automaton->method == METHOD_LALR && !grammar->is_bison)
        name_after_merges(automaton);
    actions_fill(automaton);
    table_finish(automaton);
    return automaton;
}

Automaton *automaton_build(Grammar *grammar, Method method) {
    const char *refusal = NULL;
    Automaton *automaton = automaton_try(grammar, method, &refusal);
    if (!automaton)
        complain("%s: %s", grammar->file, refusal);
    return automaton;
}

/* Bison's report lists a state's items by rule, with the kernel's among the others. */
static void put_kernel_first(State *state) {
    Item *items = state->items.items;
    for (uint32_t i = 0; i < state->items.count; i++) {
        Item item = items[i];
        if (!item_is_kernel(&item))
            continue;
        Item *place = items + state->kernel_count++;
        memmove(place + 1, place, (items + i - place) * sizeof item);
        *place = item;
    }
}

void automaton_complete(Automaton *automaton) {
    Grammar *grammar = automaton->grammar;
    VECTOR_EACH (entry, automaton->states) {
        State *state = *entry;
        put_kernel_first(state);
        VECTOR_EACH (symbol, grammar->symbols) {
            State *next = state_after(automaton, state, *symbol);
            if (!next)
                continue;
            next->symbol = *symbol;
            VECTOR_PUSH(&grammar->arena, state->successors, next);
        }
    }
    lookaheads_propagate(automaton);
    /* Where a state has only one move, Bison makes it on any token, and reports no look-aheads. */
    VECTOR_EACH (state, automaton->states) {
        VECTOR_EACH (item, (*state)->items)
            if (!item_next(item) && !item->reduces_on && !rule_is_start(grammar, item->rule))
                item->reduces_on = item->lookaheads;
        state_list_reductions(grammar, *state);
        actions_add_reductions(grammar, *state);
    }
    table_finish(automaton);
}
