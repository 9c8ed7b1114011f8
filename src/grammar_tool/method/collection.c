/* The canonical collection of item sets (Aho, Lam, Sethi and Ullman, sections 4.6.2 and 4.7.2).
 *
 * State 0 is the closure of the start item. For each state in turn, and each symbol X after a dot
 * in it, goto moves the dot over X in every item that allows it. Those items are the kernel of the
 * next state, which is new unless some state has that kernel already.
 *
 * The order of the symbols decides the states' numbers. The book takes them as it meets them in the
 * items, and Bison in the order of its own list of symbols.
 */
#include "private.h"

typedef VECTOR(Item) Items;

/* ---- Finding a state by its kernel ---- */

typedef struct Entry {
    State *state;
    struct Entry *next; /* with the same hash */
} Entry;

typedef struct KernelTable {
    Arena arena;
    Map entries;
    uint32_t set_words; /* 0 if look-aheads do not count */
} KernelTable;

/* A sum, since the order of the items does not count. */
static uint64_t hash_kernel(const KernelTable *table, const Item *items, uint32_t count) {
    const uint64_t multiplier = 0x9e3779b97f4a7c15;
    uint64_t sum = 0;
    for (const Item *item = items; item < items + count; item++) {
        uint64_t hash = (((uint64_t)item->rule->number << 20) + item->dot + 1) * multiplier;
        for (uint32_t i = 0; i < table->set_words; i++)
            hash = (hash ^ hash >> 29 ^ item->lookaheads[i]) * multiplier;
        sum += hash ^ hash >> 29;
    }
    return sum;
}

Item *state_find_in_kernel(const State *state, const Rule *rule, uint32_t dot, uint32_t hint) {
    for (uint32_t i = 0; i < state->kernel_count; i++) {
        Item *item = &state->items.items[(i + hint) % state->kernel_count];
        if (item->rule == rule && item->dot == dot)
            return item;
    }
    return NULL;
}

static State *find_state(const KernelTable *table, const Item *items, uint32_t count) {
    size_t size = table->set_words * sizeof(uint64_t);
    Entry *entry = map_get(&table->entries, hash_kernel(table, items, count));
    for (; entry; entry = entry->next) {
        bool is_same = entry->state->kernel_count == count;
        for (uint32_t i = 0; is_same && i < count; i++) {
            const Item *twin = state_find_in_kernel(entry->state, items[i].rule, items[i].dot, i);
            is_same = twin && (!size || !memcmp(twin->lookaheads, items[i].lookaheads, size));
        }
        if (is_same)
            return entry->state;
    }
    return NULL;
}

static void enter_state(KernelTable *table, State *state) {
    uint64_t hash = hash_kernel(table, state->items.items, state->kernel_count);
    Entry *entry = ARENA_NEW(&table->arena, Entry);
    *entry = (Entry){state, map_get(&table->entries, hash)};
    map_put(&table->arena, &table->entries, hash, entry);
}

State **automaton_merges(const Automaton *lalr, const Automaton *lr1) {
    State **merged = ARENA_ARRAY(&lalr->grammar->arena, State *, lr1->states.count);
    KernelTable table = {0};
    VECTOR_EACH (state, lalr->states)
        enter_state(&table, *state);
    VECTOR_EACH (state, lr1->states)
        merged[(*state)->number] =
            find_state(&table, (*state)->items.items, (*state)->kernel_count);
    arena_free(&table.arena);
    return merged;
}

/* ---- Closure and goto ---- */

typedef struct Builder {
    Grammar *grammar;
    Automaton *automaton;
    KernelTable table; /* its arena holds the rest of the builder too */
    Items closure;
    size_t item_count;
    /* By symbol: */
    const State **expanded_in; /* the latest state whose closure took in its rules */
    Items *kernels;            /* of the gotos from one state */
    TerminalSet *scratch;
} Builder;

static int by_rule(const void *a, const void *b) {
    const Item *first = a, *second = b;
    int order = (int)first->rule->number - (int)second->rule->number;
    return order ? order : (int)first->dot - (int)second->dot;
}

/* Bison lists items by their rules' numbers. They often are in that order already. */
static void sort_items(Item *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        if (by_rule(&items[i - 1], &items[i]) > 0) {
            qsort(items, count, sizeof *items, by_rule);
            return;
        }
    }
}

/* Where a dot stands before a nonterminal, any of its rules may be about to start. */
static void close_state(Builder *builder, State *state, const Items *kernel) {
    Arena *arena = &builder->table.arena;
    Items *closure = &builder->closure;
    closure->count = 0;
    VECTOR_EACH (item, *kernel)
        VECTOR_PUSH(arena, *closure, *item);
    for (uint32_t i = 0; i < closure->count; i++) {
        const Symbol *next = item_next(&closure->items[i]);
        if (!next || next->is_terminal || builder->expanded_in[next->index] == state)
            continue;
        builder->expanded_in[next->index] = state;
        VECTOR_EACH (rule, next->rules)
            if (!(*rule)->is_useless)
                VECTOR_PUSH(arena, *closure, (Item){.rule = *rule});
    }
    if (builder->grammar->is_bison) {
        sort_items(closure->items, kernel->count);
        sort_items(closure->items + kernel->count, closure->count - kernel->count);
    }
    state->kernel_count = kernel->count;
    state->items.items = closure->items;
    state->items.count = closure->count;
    VECTOR_DETACH(&builder->grammar->arena, state->items);
    builder->item_count += closure->count;
}

static State *state_for(Builder *builder, Symbol *symbol, const Items *kernel) {
    Grammar *grammar = builder->grammar;
    State *state = find_state(&builder->table, kernel->items, kernel->count);
    if (state)
        return state;
    state = ARENA_NEW(&grammar->arena, State);
    *state = (State){.number = builder->automaton->states.count, .symbol = symbol};
    VECTOR_PUSH(&grammar->arena, builder->automaton->states, state);
    close_state(builder, state, kernel);
    if (builder->table.set_words)
        lookaheads_close(grammar, state, builder->scratch);
    enter_state(&builder->table, state);
    return state;
}

static void add_successors(Builder *builder, State *state) {
    Grammar *grammar = builder->grammar;
    Symbols met = {0};
    VECTOR_EACH (item, state->items) {
        Symbol *next = item_next(item);
        if (!next)
            continue;
        if (!builder->kernels[next->index].count)
            VECTOR_PUSH(NULL, met, next);
        VECTOR_PUSH(&builder->table.arena, builder->kernels[next->index],
                    (Item){item->rule, item->dot + 1, .lookaheads = item->lookaheads});
    }
    VECTOR_RESERVE(&grammar->arena, state->successors, met.count);
    const Symbols *order = grammar->is_bison && met.count > 1 ? &grammar->symbols : &met;
    VECTOR_EACH (symbol, *order) {
        Items *kernel = &builder->kernels[(*symbol)->index];
        if (kernel->count)
            VECTOR_PUSH(&grammar->arena, state->successors, state_for(builder, *symbol, kernel));
        kernel->count = 0;
    }
    free(met.items);
}

static void add_first_state(Builder *builder) {
    Grammar *grammar = builder->grammar;
    Items kernel = {0};
    TerminalSet lookaheads = builder->table.set_words ? grammar->accept->follow : NULL;
    VECTOR_EACH (rule, grammar->accept->rules)
        VECTOR_PUSH(&builder->table.arena, kernel, (Item){*rule, .lookaheads = lookaheads});
    state_for(builder, NULL, &kernel);
}

static const char *limit_passed(const Builder *builder, uint32_t most_states) {
    Arena *arena = &builder->grammar->arena;
    uint64_t states = builder->automaton->states.count;
    if (states > most_states)
        return arena_printf(arena, "%u states", most_states);
    if (builder->item_count > MOST_ITEMS)
        return arena_printf(arena, "%u items", MOST_ITEMS);
    if (states * builder->grammar->symbols.count > MOST_CELLS)
        return arena_printf(arena, "%u cells in its table", MOST_CELLS);
    return NULL;
}

const char *collection_build(Automaton *automaton, uint32_t most_states) {
    Grammar *grammar = automaton->grammar;
    Builder builder = {.grammar = grammar, .automaton = automaton};
    Arena *arena = &builder.table.arena;
    builder.table.set_words = automaton->method == METHOD_LR1 ? grammar->set_words : 0;
    builder.expanded_in = ARENA_ARRAY(arena, const State *, grammar->symbols.count);
    builder.kernels = ARENA_ARRAY(arena, Items, grammar->symbols.count);
    builder.scratch = ARENA_ARRAY(arena, TerminalSet, grammar->symbols.count);
    add_first_state(&builder);
    const char *limit = NULL;
    for (uint32_t i = 0; i < automaton->states.count && !limit; i++) {
        add_successors(&builder, automaton->states.items[i]);
        limit = limit_passed(&builder, most_states);
    }
    arena_free(arena);
    return limit;
}
