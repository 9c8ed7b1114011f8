/* Finds an input that shows a conflict, with a tree for each of the two moves.
 *
 * Two imaginary parsers start in the conflict's state, and each makes one of the moves. From then
 * on they shift the same symbols, tokens or not, but each reduces when it likes. If their stacks
 * ever become equal again, the symbols so far have two trees: the grammar is ambiguous. Nothing is
 * assumed about what lies under the conflict's state. When a reduction needs to know, the search
 * tries each state that could be there.
 *
 * Ambiguity is undecidable, so the search tries the simplest inputs first and gives up at a limit.
 * The idea is from Isradisaikul and Myers, "Finding counterexamples from parsing conflicts" (2015).
 * Bison's -Wcounterexamples does more, but can take seconds for each conflict.
 */
#include "explain.h"

enum { MOST_ATTEMPTS = 150000, DEEPEST_STACK = 24, COST_LIMIT = 256 };

/* A shift is more promising if it carries on a rule than if it starts one. */
enum {
    COST_REDUCE = 1,
    COST_DEEPEN = 1,
    COST_BOTH_GO_ON = 1,
    COST_ONE_STARTS = 3,
    COST_BOTH_START = 9
};

typedef struct Entry {
    const State *state;
    Tree *tree; /* NULL at the bottom */
} Entry;

typedef struct Stack {
    Entry *entries;
    uint32_t count;
    const Rule *must_reduce; /* the conflict's move, until it has been made */
} Stack;

typedef struct Attempt {
    Stack stacks[2];
    bool has_token; /* the conflict's token has been shifted */
    uint32_t cost;
} Attempt;

typedef struct Search {
    const Automaton *automaton;
    const Symbol *token;
    bool first_shifts; /* the first parser's move is the shift */
    Arena arena;
    VECTOR(Attempt *) queues[COST_LIMIT]; /* by cost */
    Map seen;                             /* by a hash of both stacks */
    const Attempt *first_with_token;
} Search;

static const State *top(const Stack *stack) {
    return stack->entries[stack->count - 1].state;
}

static Tree *new_tree(Arena *arena, const Symbol *symbol, const Rule *rule) {
    Tree *tree = ARENA_NEW(arena, Tree);
    *tree = (Tree){.symbol = symbol, .rule = rule};
    if (rule)
        tree->children = ARENA_ARRAY(arena, Tree *, rule->right.count);
    return tree;
}

/* A copy of the lowest `kept` entries, with one more on top. */
static Stack pushed(Search *search, const Stack *stack, uint32_t kept, Tree *tree) {
    Entry *entries = ARENA_UNCLEARED(&search->arena, Entry, kept + 1);
    memcpy(entries, stack->entries, kept * sizeof *entries);
    entries[kept] =
        (Entry){state_after(search->automaton, entries[kept - 1].state, tree->symbol), tree};
    return (Stack){.entries = entries, .count = kept + 1};
}

static uint64_t hash_stack(uint64_t hash, const Stack *stack) {
    const uint64_t prime = 0x100000001b3;
    for (uint32_t i = 0; i < stack->count; i++)
        hash = (hash ^ (stack->entries[i].state->number + 2)) * prime;
    return (hash ^ !stack->must_reduce) * prime;
}

static void enqueue(Search *search, Attempt attempt, uint32_t cost) {
    attempt.cost += cost;
    if (attempt.cost >= COST_LIMIT ||
        MAX(attempt.stacks[0].count, attempt.stacks[1].count) > DEEPEST_STACK)
        return;
    uint64_t hash = hash_stack(0xcbf29ce484222325 + attempt.has_token, &attempt.stacks[0]);
    hash = hash_stack(hash, &attempt.stacks[1]);
    const Attempt *earlier = map_get(&search->seen, hash);
    if (earlier && earlier->cost <= attempt.cost)
        return;
    Attempt *kept = arena_copy(&search->arena, &attempt, sizeof attempt);
    map_put(&search->arena, &search->seen, hash, kept);
    VECTOR_PUSH(&search->arena, search->queues[attempt.cost], kept);
}

/* ---- The three ways to go on ---- */

/* Gives false if the stack is too short to tell. */
static bool try_reduce(Search *search, Attempt attempt, int side, const Rule *rule) {
    Stack *stack = &attempt.stacks[side];
    if (rule->right.count >= stack->count)
        return false;
    uint32_t kept = stack->count - rule->right.count;
    if (!state_after(search->automaton, stack->entries[kept - 1].state, rule->left))
        return true; /* the start rule, which ends the parse */
    Tree *tree = new_tree(&search->arena, rule->left, rule);
    for (uint32_t i = 0; i < rule->right.count; i++)
        tree->children[i] = stack->entries[kept + i].tree;
    *stack = pushed(search, stack, kept, tree);
    enqueue(search, attempt, COST_REDUCE);
    return true;
}

/* Puts each possible state under both stacks. Most choices work alike, so the later cost more. */
static void try_deepen(Search *search, const Attempt *attempt) {
    const State *bottom = attempt->stacks[0].entries[0].state;
    for (uint32_t rank = 0; rank < bottom->predecessors.count; rank++) {
        Attempt next = *attempt;
        for (Stack *stack = next.stacks; stack < next.stacks + 2; stack++) {
            Entry *entries = ARENA_UNCLEARED(&search->arena, Entry, stack->count + 1);
            memcpy(entries + 1, stack->entries, stack->count++ * sizeof *entries);
            entries[0] = (Entry){.state = bottom->predecessors.items[rank]};
            entries[1].tree = new_tree(&search->arena, bottom->symbol, NULL);
            stack->entries = entries;
        }
        enqueue(search, next, COST_DEEPEN + 31 - __builtin_clz(rank + 1));
    }
}

static bool continues_rule(const State *state, const Symbol *symbol) {
    VECTOR_EACH (item, state->items)
        if (item_is_kernel(item) && item_next(item) == symbol)
            return true;
    return false;
}

static void try_shift(Search *search, const Attempt *attempt, const Symbol *symbol) {
    static const uint32_t costs[] = {COST_BOTH_START, COST_ONE_STARTS, COST_BOTH_GO_ON};
    const State *left = top(&attempt->stacks[0]), *right = top(&attempt->stacks[1]);
    if (!state_after(search->automaton, left, symbol) ||
        !state_after(search->automaton, right, symbol))
        return;
    Tree *leaf = new_tree(&search->arena, symbol, NULL);
    leaf->is_lookahead = !attempt->has_token;
    Attempt next = {.has_token = true, .cost = attempt->cost};
    for (int side = 0; side < 2; side++)
        next.stacks[side] =
            pushed(search, &attempt->stacks[side], attempt->stacks[side].count, leaf);
    int going_on = continues_rule(left, symbol) + continues_rule(right, symbol);
    enqueue(search, next, attempt->has_token ? costs[going_on] : 1);
}

/* Gives false if some reduction needs a deeper stack. */
static bool try_reductions(Search *search, const Attempt *attempt, int side) {
    bool is_deep_enough = true;
    VECTOR_EACH (item, top(&attempt->stacks[side])->items)
        if (item->reduces_on && (attempt->has_token || item_reduces_on(item, search->token)))
            is_deep_enough &= try_reduce(search, *attempt, side, item->rule);
    return is_deep_enough;
}

static void go_on(Search *search, const Attempt *attempt) {
    for (int side = 0; side < 2; side++) {
        const Rule *rule = attempt->stacks[side].must_reduce;
        if (!rule)
            continue;
        if (!try_reduce(search, *attempt, side, rule))
            try_deepen(search, attempt);
        return;
    }
    bool is_deep_enough = try_reductions(search, attempt, 1);
    if (attempt->has_token || !search->first_shifts)
        is_deep_enough &= try_reductions(search, attempt, 0);
    if (!is_deep_enough)
        try_deepen(search, attempt);

    if (!attempt->has_token) {
        try_shift(search, attempt, search->token);
        return;
    }
    VECTOR_EACH (symbol, search->automaton->grammar->symbols)
        try_shift(search, attempt, *symbol);
}

static bool have_met(const Attempt *attempt) {
    const Stack *stacks = attempt->stacks;
    bool are_equal = attempt->has_token && stacks[0].count == stacks[1].count;
    for (uint32_t i = 0; are_equal && i < stacks[0].count; i++)
        are_equal = stacks[0].entries[i].state == stacks[1].entries[i].state;
    return are_equal;
}

/* Every step costs something, so a queue does not grow while it is being gone through. */
static const Attempt *run(Search *search) {
    for (uint32_t cost = 0; cost < COST_LIMIT; cost++) {
        VECTOR_EACH (attempt, search->queues[cost]) {
            if ((*attempt)->has_token && !search->first_with_token)
                search->first_with_token = *attempt;
            if (have_met(*attempt))
                return *attempt;
            if (search->seen.count < MOST_ATTEMPTS)
                go_on(search, *attempt);
        }
    }
    return NULL;
}

/* ---- Taking the result out of the search's memory ---- */

static Tree *copy_tree(Arena *arena, const Tree *tree) {
    Tree *copy = new_tree(arena, tree->symbol, tree->rule);
    copy->is_lookahead = tree->is_lookahead;
    for (uint32_t i = 0; tree->rule && i < tree->rule->right.count; i++)
        copy->children[i] = copy_tree(arena, tree->children[i]);
    return copy;
}

static Forest copy_forest(Arena *arena, const Stack *stack) {
    Forest forest = {0};
    for (uint32_t i = 1; i < stack->count; i++)
        VECTOR_PUSH(arena, forest, copy_tree(arena, stack->entries[i].tree));
    return forest;
}

/* Finishes the rule that the parser is furthest into, to show where this reading leads. */
static Forest finished_forest(Arena *arena, const Stack *stack) {
    Forest forest = copy_forest(arena, stack);
    const Item *furthest = top(stack)->items.items;
    VECTOR_EACH (item, top(stack)->items)
        if (item->dot > furthest->dot)
            furthest = item;
    const Rule *rule = furthest->rule;
    Tree *tree = new_tree(arena, rule->left, rule);
    for (uint32_t i = rule->right.count; i--;)
        tree->children[i] = i < furthest->dot && forest.count
                                ? VECTOR_POP(forest)
                                : new_tree(arena, rule->right.items[i], NULL);
    VECTOR_PUSH(arena, forest, tree);
    return forest;
}

/* Fills in the trees of two readings, which may be the same one. */
static ExampleKind search_for(Automaton *automaton, const Conflict *conflict, Reading *first,
                              Reading *second) {
    Search search = {.automaton = automaton,
                     .token = conflict->tokens.items[0],
                     .first_shifts = !first->reduction};
    Entry start = {.state = conflict->state};
    enqueue(&search,
            (Attempt){.stacks = {{&start, 1, first->reduction}, {&start, 1, second->reduction}}},
            0);
    const Attempt *found = run(&search);
    ExampleKind kind = EXAMPLE_UNLIKE_STARTS;
    if (search.first_with_token) {
        kind = found && first != second ? EXAMPLE_AMBIGUOUS : EXAMPLE_SAME_START;
        const Stack *stacks = (kind == EXAMPLE_AMBIGUOUS ? found : search.first_with_token)->stacks;
        bool is_one_tree = kind == EXAMPLE_AMBIGUOUS && stacks[0].count == 2;
        first->trees =
            (is_one_tree ? copy_forest : finished_forest)(&automaton->grammar->arena, &stacks[0]);
        second->trees =
            (is_one_tree ? copy_forest : finished_forest)(&automaton->grammar->arena, &stacks[1]);
    }
    arena_free(&search.arena);
    return kind;
}

Example example_find(Automaton *automaton, const Conflict *conflict) {
    Example example = {0};
    Reading *readings = example.readings;
    readings[0].reduction = conflict->can_shift ? NULL : conflict->reductions.items[0];
    readings[1].reduction = conflict->reductions.items[conflict->can_shift ? 0 : 1];
    example.kind = search_for(automaton, conflict, &readings[0], &readings[1]);
    for (int side = 0; side < 2 && example.kind == EXAMPLE_UNLIKE_STARTS; side++)
        search_for(automaton, conflict, &readings[side], &readings[side]);
    return example;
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
