/* The subset construction (the book's algorithm 3.20).
 *
 * Each state of the DFA is a set of states that the NFA can be in. The first is the ε-closure of
 * the NFA's start. For each set and input symbol, the ε-closure of where its members move is
 * another.
 */
#include "private.h"

enum { MOST_WORK = 3000000 }; /* members of all the sets that are worked out */

typedef struct Subsets {
    Regex *regex;
    NameTable sets;   /* so that equal sets have one address */
    Map step_by_move; /* the first step to have moved to a set */
    bool *is_in_closure;
    Numbers *moves; /* of the present state, by symbol */
    size_t work;
} Subsets;

static int compare_numbers(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static Numbers closure_of(Subsets *subsets, Numbers moved) {
    Regex *regex = subsets->regex;
    Numbers closure = moved;
    VECTOR_DETACH(&regex->arena, closure);
    VECTOR_EACH (member, closure)
        subsets->is_in_closure[*member] = true;
    for (uint32_t i = 0; i < closure.count; i++) {
        const NfaState *state = &regex->nfa.items[closure.items[i]];
        VECTOR_EACH (target, state->targets) {
            if (!state->set && !subsets->is_in_closure[*target]) {
                subsets->is_in_closure[*target] = true;
                VECTOR_PUSH(&regex->arena, closure, *target);
            }
        }
    }
    VECTOR_EACH (member, closure)
        subsets->is_in_closure[*member] = false;
    qsort(closure.items, closure.count, sizeof(uint32_t), compare_numbers);
    subsets->work += closure.count;
    return closure;
}

/* A to Z, then AA, as a spreadsheet names its columns. */
static const char *state_name(Arena *arena, uint32_t number) {
    return arena_printf(arena, "%s%c", number < 26 ? "" : state_name(arena, number / 26 - 1),
                        'A' + number % 26);
}

/* Rules lie in the NFA in order, so the first accepting member is of the first rule, which wins. */
static void add_state(Subsets *subsets, Numbers moved) {
    Regex *regex = subsets->regex;
    DfaState state = {.name = state_name(&regex->arena, regex->dfa.count),
                      .members = closure_of(subsets, moved),
                      .targets = ARENA_ARRAY(&regex->arena, uint32_t, regex->symbols.count)};
    VECTOR_EACH (member, state.members)
        state.rule = state.rule ? state.rule : regex->nfa.items[*member].rule;
    VECTOR_PUSH(&regex->arena, regex->dfa, state);
}

/* No ε edge enters a state that is reached by reading, so two closures are equal only if the sets
 * that they came from are. A closure need only be worked out when it will be new.
 */
static uint32_t find_target(Subsets *subsets, uint32_t from, uint32_t symbol) {
    Regex *regex = subsets->regex;
    Numbers moved = subsets->moves[symbol];
    Name *key =
        name_intern(&subsets->sets, (const char *)moved.items, moved.count * sizeof(uint32_t));
    SubsetStep *first = map_get(&subsets->step_by_move, (uintptr_t)key);
    bool is_new = !first;
    if (is_new) {
        first = ARENA_NEW(&regex->arena, SubsetStep);
        *first = (SubsetStep){.to = regex->dfa.count, .moved = moved};
        VECTOR_DETACH(&regex->arena, first->moved);
        map_put(&regex->arena, &subsets->step_by_move, (uintptr_t)key, first);
        add_state(subsets, moved);
    }
    if (regex->has_steps)
        VECTOR_PUSH(&regex->arena, regex->steps,
                    (SubsetStep){from, symbol, first->to, first->moved, is_new});
    return first->to;
}

static void find_moves(Subsets *subsets, uint32_t from) {
    Regex *regex = subsets->regex;
    DfaState state = regex->dfa.items[from];
    VECTOR_EACH (member, state.members) {
        const NfaState *reader = &regex->nfa.items[*member];
        VECTOR_EACH (symbol, reader->symbols)
            VECTOR_PUSH(&regex->arena, subsets->moves[*symbol], reader->targets.items[0]);
        subsets->work += reader->symbols.count;
    }
    for (uint32_t i = 0; i < regex->symbols.count; i++) {
        state.targets[i] = subsets->moves[i].count ? find_target(subsets, from, i) : NO_STATE;
        subsets->moves[i].count = 0;
    }
}

bool subsets_build(Regex *regex) {
    Subsets subsets = {.regex = regex,
                       .is_in_closure = ARENA_ARRAY(&regex->arena, bool, regex->nfa.count),
                       .moves = ARENA_ARRAY(&regex->arena, Numbers, regex->symbols.count)};
    uint32_t start = 0, most = regex->has_steps ? MOST_STATES_WITH_STEPS : MOST_DFA_STATES;
    add_state(&subsets, (Numbers){&start, 1, 1});
    for (uint32_t i = 0;
         i < regex->dfa.count && regex->dfa.count <= most && subsets.work <= MOST_WORK; i++)
        find_moves(&subsets, i);
    name_table_free(&subsets.sets);
    if (regex->dfa.count > most)
        return complain("the DFA would have over %u states%s; --automaton=nfa shows the NFA", most,
                        regex->has_steps ? ", too many for --steps" : "");
    return subsets.work <= MOST_WORK ||
           complain("the DFA's sets would hold over %d states of the NFA in all; --automaton=nfa "
                    "shows the NFA",
                    MOST_WORK);
}
