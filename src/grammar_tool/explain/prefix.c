/* Finds a viable prefix after which a reduction is right, with a given token next.
 *
 * The search walks the automaton backwards from the conflict. It pops the rule's right side, and
 * looks in the state beneath for an item that was waiting for the left side. If that item can go
 * on with the token, the reduction is right. If it can end, its own rule is popped in turn. This is
 * how LALR(1) look-aheads are defined, so a search that finds nothing proves that LALR(1) would not
 * reduce here.
 *
 * Two reductions can make the walk together. If each has a prefix but they have none in common,
 * canonical LR(1) has them in different states.
 */
#include "private.h"

/* The token must follow `symbol`, which starts `depth` states further down. No symbol: it does. */
typedef struct Duty {
    const Symbol *symbol;
    uint32_t depth;
} Duty;

typedef struct Place {
    const State *state;
    Duty duties[2];
    const struct Place *previous;
} Place;

typedef struct Walk {
    Finder *finder;
    const Symbol *token;
    Arena arena;
    VECTOR(Place *) queue;
    Map seen;
} Walk;

/* ---- The shortest way to each state ---- */

typedef struct Arrival {
    const State *from, *to;
    double length;
} Arrival;

static void find_approaches(Finder *finder) {
    const Automaton *automaton = finder->parser->automaton;
    const State *first = automaton->states.items[0];
    finder->approaches = ARENA_ARRAY(finder->arena, const State *, automaton->states.count);
    Arena scratch = {0};
    Arrival **best = ARENA_ARRAY(&scratch, Arrival *, automaton->states.count);
    Heap heap = {0};
    for (const Arrival *arrival = &(Arrival){first, first, 0}; arrival; arrival = heap_pop(&heap)) {
        finder->approaches[arrival->to->number] = arrival->from;
        /* All the edges into a state have one symbol, so the first that is found is the best. */
        VECTOR_EACH (successor, arrival->to->successors) {
            const State *next = *successor;
            if (best[next->number] || !state_after(automaton, arrival->to, next->symbol))
                continue;
            Arrival way = {arrival->to, next,
                           arrival->length + finder->lengths[next->symbol->index]};
            best[next->number] = arena_copy(&scratch, &way, sizeof way);
            heap_push(&scratch, &heap, way.length, best[next->number]);
        }
    }
    arena_free(&scratch);
}

static const State *approach(Finder *finder, const State *state) {
    if (!finder->approaches)
        find_approaches(finder);
    return finder->approaches[state->number];
}

Stack prefix_below(Finder *finder, const Stack *upper) {
    const State *state = upper->entries[0].state;
    if (!approach(finder, state))
        return (Stack){0};
    uint32_t depth = 0;
    for (const State *each = state; each->number; each = approach(finder, each))
        depth++;
    Stack stack = {ARENA_ARRAY(finder->arena, Entry, depth + upper->count), depth + upper->count};
    memcpy(stack.entries + depth, upper->entries, upper->count * sizeof(Entry));
    for (uint32_t i = depth + 1; i--; state = approach(finder, state))
        stack.entries[i] = (Entry){state, i ? tree_new(finder->arena, state->symbol, NULL) : NULL};
    return stack;
}

/* ---- The walk ---- */

static void visit(Walk *walk, Place place) {
    uint64_t key = place.state->number;
    for (const Duty *duty = place.duties; duty < place.duties + 2; duty++) {
        key = (key + 1) * 0x9e3779b97f4a7c15 + (duty->symbol ? duty->symbol->index + 1 : 0);
        key = (key ^ key >> 29) * 0xbf58476d1ce4e5b9 + duty->depth;
    }
    walk->finder->effort -= 8;
    if (map_get(&walk->seen, key))
        return;
    Place *kept = arena_copy(&walk->arena, &place, sizeof place);
    map_put(&walk->arena, &walk->seen, key, kept);
    VECTOR_PUSH(&walk->arena, walk->queue, kept);
}

/* Hands a duty to each item of the place's state that waits for its symbol. */
static void pass_on(Walk *walk, const Place *place, int side) {
    walk->finder->effort -= place->state->items.count;
    VECTOR_EACH (item, place->state->items) {
        if (item_next(item) != place->duties[side].symbol)
            continue;
        const Rule *rule = finder_rule(walk->finder, item->rule);
        bool has_token = false, can_end = true;
        for (uint32_t i = item->dot + 1; can_end && i < rule->right.count; i++) {
            has_token |= set_has(rule->right.items[i]->first, walk->token->index);
            can_end = rule->right.items[i]->is_nullable;
        }
        Place next = *place;
        next.duties[side] = has_token ? (Duty){0} : (Duty){rule->left, item->dot};
        if (has_token || can_end)
            visit(walk, next);
    }
}

static void step_back(Walk *walk, const Place *place) {
    Place next = *place;
    next.previous = place;
    for (Duty *duty = next.duties; duty < next.duties + 2; duty++)
        duty->depth -= duty->symbol != NULL;
    VECTOR_EACH (predecessor, place->state->predecessors) {
        next.state = *predecessor;
        if (approach(walk->finder, next.state))
            visit(walk, next);
    }
}

static Stack stack_from(Walk *walk, const Place *place) {
    VECTOR(Entry) entries = {0};
    for (; place; place = place->previous) {
        Tree *leaf = tree_new(walk->finder->arena, place->state->symbol, NULL);
        VECTOR_PUSH(&walk->arena, entries, (Entry){place->state, leaf});
    }
    return prefix_below(walk->finder, &(Stack){entries.items, entries.count});
}

Answer prefix_find(Finder *finder, const State *state, const Symbol *token,
                   const Rule *const rules[2], Stack *stack) {
    Walk walk = {.finder = finder, .token = token};
    Place first = {.state = state};
    for (int side = 0; side < 2 && rules[side]; side++)
        first.duties[side] = (Duty){rules[side]->left, rules[side]->right.count};
    visit(&walk, first);

    Answer answer = ANSWER_NO;
    for (uint32_t i = 0; answer == ANSWER_NO && i < walk.queue.count; i++) {
        const Place *place = walk.queue.items[i];
        const Duty *duties = place->duties;
        if (!duties[0].symbol && !duties[1].symbol) {
            *stack = stack_from(&walk, place);
            answer = ANSWER_YES;
        } else if (finder->effort < 0) {
            answer = ANSWER_UNKNOWN;
        } else if (duties[0].symbol && !duties[0].depth) {
            pass_on(&walk, place, 0);
        } else if (duties[1].symbol && !duties[1].depth) {
            pass_on(&walk, place, 1);
        } else {
            step_back(&walk, place);
        }
    }
    arena_free(&walk.arena);
    return answer;
}
