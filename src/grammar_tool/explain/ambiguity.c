/* Looks for an input that has a tree for each of a conflict's two moves.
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
#include "private.h"

enum { DEEPEST_STACK = 24, COST_LIMIT = 256, EFFORT_OF_ATTEMPT = 32 };

/* A shift is more promising if it carries on a rule than if it starts one. */
enum {
    COST_REDUCE = 1,
    COST_DEEPEN = 1,
    COST_BOTH_GO_ON = 1,
    COST_ONE_STARTS = 3,
    COST_BOTH_START = 9
};

typedef struct Attempt {
    Stack stacks[2];
    const Rule *must_reduce[2]; /* the conflict's move, until it has been made */
    bool has_token;             /* the conflict's token has been shifted */
    uint32_t cost;
} Attempt;

typedef struct Search {
    Finder *finder;
    const Automaton *automaton;
    const Symbol *token;
    bool first_shifts; /* the first parser's move is the shift */
    Arena arena;
    VECTOR(Attempt *) queues[COST_LIMIT]; /* by cost */
    Map seen;                             /* by a hash of both stacks */
} Search;

static const State *top(const Stack *stack) {
    return stack->entries[stack->count - 1].state;
}

/* A copy of the lowest `kept` entries, with one more on top. */
static Stack pushed(Search *search, const Stack *stack, uint32_t kept, Tree *tree) {
    Entry *entries = ARENA_UNCLEARED(&search->arena, Entry, kept + 1);
    memcpy(entries, stack->entries, kept * sizeof *entries);
    entries[kept] =
        (Entry){state_after(search->automaton, entries[kept - 1].state, tree->symbol), tree};
    return (Stack){entries, kept + 1};
}

static uint64_t hash_attempt(const Attempt *attempt) {
    const uint64_t prime = 0x100000001b3;
    uint64_t hash = 0xcbf29ce484222325 + attempt->has_token;
    for (int side = 0; side < 2; side++) {
        const Stack *stack = &attempt->stacks[side];
        for (uint32_t i = 0; i < stack->count; i++)
            hash = (hash ^ (stack->entries[i].state->number + 2)) * prime;
        hash = (hash ^ !attempt->must_reduce[side]) * prime;
    }
    return hash;
}

static void enqueue(Search *search, Attempt attempt, uint32_t cost) {
    search->finder->effort -= EFFORT_OF_ATTEMPT;
    attempt.cost += cost;
    if (attempt.cost >= COST_LIMIT ||
        MAX(attempt.stacks[0].count, attempt.stacks[1].count) > DEEPEST_STACK)
        return;
    uint64_t hash = hash_attempt(&attempt);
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
    if (rule_is_start(search->finder->grammar, rule))
        return true; /* that ends the parse */
    if (rule->right.count >= stack->count)
        return false;
    uint32_t kept = stack->count - rule->right.count;
    Tree *tree = tree_new(&search->arena, rule->left, rule);
    for (uint32_t i = 0; i < rule->right.count; i++)
        tree->children[i] = stack->entries[kept + i].tree;
    *stack = pushed(search, stack, kept, tree);
    attempt.must_reduce[side] = NULL;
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
            entries[1].tree = tree_new(&search->arena, bottom->symbol, NULL);
            stack->entries = entries;
        }
        enqueue(search, next, COST_DEEPEN + 31 - __builtin_clz(rank + 1));
    }
}

static bool continues_rule(const State *state, const Symbol *symbol) {
    for (uint32_t i = 0; i < state->kernel_count; i++)
        if (item_next(&state->items.items[i]) == symbol)
            return true;
    return false;
}

static void try_shift(Search *search, const Attempt *attempt, const Symbol *symbol) {
    static const uint32_t costs[] = {COST_BOTH_START, COST_ONE_STARTS, COST_BOTH_GO_ON};
    const State *left = top(&attempt->stacks[0]), *right = top(&attempt->stacks[1]);
    search->finder->effort--;
    if (!state_after(search->automaton, left, symbol) ||
        !state_after(search->automaton, right, symbol))
        return;
    Tree *leaf = tree_new(&search->arena, symbol, NULL);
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
    VECTOR_EACH (item, top(&attempt->stacks[side])->reductions)
        if (attempt->has_token || item_reduces_on(*item, search->token))
            is_deep_enough &= try_reduce(search, *attempt, side, (*item)->rule);
    return is_deep_enough;
}

static void go_on(Search *search, const Attempt *attempt) {
    for (int side = 0; side < 2; side++) {
        const Rule *rule = attempt->must_reduce[side];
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
    VECTOR_EACH (successor, top(&attempt->stacks[0])->successors)
        try_shift(search, attempt, (*successor)->symbol);
}

/* A textbook's parser never shifts `$`: there it is enough that both accept. */
static bool have_met(const Search *search, const Attempt *attempt) {
    const Stack *stacks = attempt->stacks;
    bool accepts = !attempt->must_reduce[0] && !attempt->must_reduce[1] &&
                   top(&stacks[0])->moves[search->token->index].kind == MOVE_ACCEPT;
    bool are_equal = (attempt->has_token || accepts) && stacks[0].count == stacks[1].count;
    for (uint32_t i = 0; are_equal && i < stacks[0].count; i++)
        are_equal = stacks[0].entries[i].state == stacks[1].entries[i].state;
    return are_equal;
}

/* Every step costs something, so a queue does not grow while it is being gone through. */
static const Attempt *run(Search *search) {
    for (uint32_t cost = 0; cost < COST_LIMIT; cost++) {
        VECTOR_EACH (attempt, search->queues[cost]) {
            if (have_met(search, *attempt))
                return *attempt;
            if (search->finder->effort > 0)
                go_on(search, *attempt);
        }
    }
    return NULL;
}

/* ---- Taking the result out of the search's memory ---- */

static Tree *copy_tree(Arena *arena, const Tree *tree) {
    Tree *copy = tree_new(arena, tree->symbol, tree->rule);
    copy->is_lookahead = tree->is_lookahead;
    for (uint32_t i = 0; tree->rule && i < tree->rule->right.count; i++)
        copy->children[i] = copy_tree(arena, tree->children[i]);
    return copy;
}

bool ambiguity_find(Finder *finder, const State *state, const Symbol *token,
                    const Rule *const moves[2], Stack stacks[2]) {
    Search search = {finder, finder->parser->automaton, token, .first_shifts = !moves[0]};
    Entry start = {.state = state};
    enqueue(&search, (Attempt){{{&start, 1}, {&start, 1}}, .must_reduce = {moves[0], moves[1]}}, 0);
    const Attempt *found = run(&search);
    for (int side = 0; found && side < 2; side++) {
        Stack *stack = &stacks[side];
        *stack = prefix_below(finder, &found->stacks[side]);
        for (uint32_t i = 1; i < stack->count; i++)
            stack->entries[i].tree = copy_tree(finder->arena, stack->entries[i].tree);
    }
    arena_free(&search.arena);
    return found && stacks[0].count;
}
