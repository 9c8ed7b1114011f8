/* Minimizes the DFA (Moore's method, the book's algorithm 3.39).
 *
 * At first the states are grouped by the rule that they accept, if any. In each round two states
 * stay together only if every symbol takes them to one group. Having no move counts as going to a
 * group of its own: from every real state some text is accepted.
 */
#include "private.h"

enum { MOST_WORK = 100000000 }; /* moves compared */

typedef struct Refiner {
    Regex *regex;
    Partition last, next;
    uint32_t *first_part, *next_part; /* for each old group, the first states of its parts so far */
    size_t work;
} Refiner;

static uint32_t group_of(const Partition *partition, uint32_t state) {
    return state == NO_STATE ? NO_STATE : partition->group_of[state];
}

/* The first symbol that takes the two to different groups, or the number of symbols. */
static uint32_t first_difference(Refiner *refiner, uint32_t a, uint32_t b) {
    const Regex *regex = refiner->regex;
    const uint32_t *first = regex->dfa.items[a].targets, *second = regex->dfa.items[b].targets;
    uint32_t symbol = 0;
    while (symbol < regex->symbols.count &&
           group_of(&refiner->last, first[symbol]) == group_of(&refiner->last, second[symbol]))
        symbol++;
    refiner->work += symbol + 1;
    return symbol;
}

static void place_state(Refiner *refiner, uint32_t state) {
    Regex *regex = refiner->regex;
    uint32_t *first = &refiner->first_part[refiner->last.group_of[state]], *part = first;
    while (*part != NO_STATE && first_difference(refiner, *part, state) < regex->symbols.count)
        part = &refiner->next_part[*part];
    if (*part != NO_STATE) {
        refiner->next.group_of[state] = refiner->next.group_of[*part];
        return;
    }
    if (part != first && regex->has_steps)
        VECTOR_PUSH(&regex->arena, refiner->next.splits,
                    (Split){*first, state, first_difference(refiner, *first, state)});
    *part = state;
    refiner->next_part[state] = NO_STATE;
    refiner->next.group_of[state] = refiner->next.group_count++;
}

static Partition group_by_rule(Regex *regex) {
    Partition partition = {.group_of = ARENA_ARRAY(&regex->arena, uint32_t, regex->dfa.count)};
    uint32_t *numbers = ARENA_ARRAY(&regex->arena, uint32_t, regex->rules.count + 1); /* from 1 */
    for (uint32_t state = 0; state < regex->dfa.count; state++) {
        uint32_t *number = &numbers[regex->dfa.items[state].rule];
        *number = *number ? *number : ++partition.group_count;
        partition.group_of[state] = *number - 1;
    }
    return partition;
}

Numbers partition_group(Regex *regex, const Partition *partition, uint32_t group) {
    Numbers members = {0};
    for (uint32_t state = 0; state < regex->dfa.count; state++)
        if (partition->group_of[state] == group)
            VECTOR_PUSH(&regex->arena, members, state);
    return members;
}

/* The first state of each group stands for it, and gives it its name. */
static void merge_groups(Regex *regex, const Partition *partition) {
    regex->minimal_of = partition->group_of;
    for (uint32_t group = 0; group < partition->group_count; group++) {
        Numbers members = partition_group(regex, partition, group);
        const DfaState *first = &regex->dfa.items[members.items[0]];
        uint32_t *targets = ARENA_ARRAY(&regex->arena, uint32_t, regex->symbols.count);
        for (uint32_t i = 0; i < regex->symbols.count; i++)
            targets[i] = group_of(partition, first->targets[i]);
        VECTOR_PUSH(&regex->arena, regex->minimal,
                    (DfaState){first->name, members, targets, first->rule});
    }
}

bool minimize(Regex *regex) {
    uint32_t count = regex->dfa.count, *spare = NULL;
    Refiner refiner = {.regex = regex,
                       .next = group_by_rule(regex),
                       .first_part = ARENA_ARRAY(&regex->arena, uint32_t, count),
                       .next_part = ARENA_ARRAY(&regex->arena, uint32_t, count)};
    while (refiner.next.group_count != refiner.last.group_count) {
        if (regex->has_steps)
            VECTOR_PUSH(&regex->arena, regex->rounds, refiner.next);
        else
            spare = refiner.last.group_of;
        refiner.last = refiner.next;
        refiner.next =
            (Partition){.group_of = spare ? spare : ARENA_ARRAY(&regex->arena, uint32_t, count)};
        memset(refiner.first_part, 0xff, count * sizeof(uint32_t)); /* all NO_STATE */
        for (uint32_t state = 0; state < count && refiner.work <= MOST_WORK; state++)
            place_state(&refiner, state);
        if (refiner.work > MOST_WORK)
            return complain("minimizing would compare over %d moves; --automaton=dfa shows the DFA",
                            MOST_WORK);
    }
    merge_groups(regex, &refiner.last);
    return true;
}
