/* Grows a part of a parse tree into a whole one, with as short a sentence as possible.
 *
 * The search climbs from a nonterminal to the start rule, through the rules that use it. If a
 * certain token must come next, each rule on the way either goes on with that token, or ends, and
 * leaves the duty to the rule above. The length of the sentence is the cost, and the method is
 * Dijkstra's. For an LR parser, the rules must also fit what is on its stack.
 */
#include "private.h"

enum { LARGEST_TREE = 1000 };

/* For tokens that an example should do without: `error`, and those of other start symbols. */
static const double AVOIDED = 1e6;

struct Context {
    const Rule *rule;  /* NULL for the nonterminal at which the search began */
    uint32_t position; /* of the inner symbol in it */
    Rest rest;
    const Context *inner;

    const Symbol *symbol;
    uint32_t height; /* how much of the stack is on its left */
    bool needs_token;
    double cost;
};

/* How a symbol's shortest string that starts with some token is derived. */
typedef struct Lead {
    const Symbol *symbol;
    const Use *use; /* NULL for the token itself */
    double length;
} Lead;

/* ---- Lengths ---- */

static double length_of(const Finder *finder, const Rule *rule, uint32_t from) {
    double length = 0;
    for (uint32_t i = from; i < rule->right.count; i++)
        length += finder->lengths[rule->right.items[i]->index];
    return length;
}

/* A symbol waits on the stack until the parts of its shortest rule have been measured. */
static void find_lengths(Finder *finder) {
    const Grammar *grammar = finder->grammar;
    double *lengths = finder->lengths;
    Symbols waiting = {0};
    VECTOR_EACH (symbol, grammar->symbols) {
        lengths[(*symbol)->index] = *symbol == grammar->error ? AVOIDED : (*symbol)->is_terminal;
        if ((*symbol)->shortest && !(*symbol)->is_nullable && !(*symbol)->is_useless)
            VECTOR_PUSH(NULL, waiting, *symbol);
    }
    VECTOR_EACH (rule, grammar->accept->rules)
        if (*rule != grammar->start_rule)
            lengths[start_token(*rule)->index] = AVOIDED;
    while (waiting.count) {
        const Symbol *symbol = VECTOR_LAST(waiting);
        uint32_t count = waiting.count;
        VECTOR_EACH (part, symbol->shortest->right)
            if (!lengths[(*part)->index] && !(*part)->is_nullable)
                VECTOR_PUSH(NULL, waiting, *part);
        if (waiting.count == count)
            lengths[VECTOR_POP(waiting)->index] =
                MIN(length_of(finder, symbol->shortest, 0), AVOIDED);
    }
    free(waiting.items);
}

static void add_uses(Finder *finder, const Rule *rule) {
    Use use = {.rule = rule, .is_leading = true, .after = length_of(finder, rule, 0)};
    for (; use.position < rule->right.count; use.position++) {
        const Symbol *symbol = rule->right.items[use.position];
        use.after -= finder->lengths[symbol->index];
        VECTOR_PUSH(finder->arena, finder->uses[symbol->index], use);
        use.before += finder->lengths[symbol->index];
        use.is_leading &= symbol->is_nullable;
    }
}

void finder_init(Finder *finder, const Parser *parser) {
    Grammar *grammar = parser->grammar;
    Arena *arena = &grammar->arena;
    *finder = (Finder){.grammar = grammar,
                       .parser = parser,
                       .arena = arena,
                       .lexicon = lexicon_new(grammar),
                       .first_rule = *grammar->rules.items[0],
                       .lengths = ARENA_ARRAY(arena, double, grammar->symbols.count),
                       .uses = ARENA_ARRAY(arena, Uses, grammar->symbols.count)};
    VECTOR_DETACH(arena, finder->first_rule.right);
    if (!grammar->is_bison)
        VECTOR_PUSH(arena, finder->first_rule.right, grammar->end);
    find_lengths(finder);
    VECTOR_EACH (rule, grammar->rules)
        if (!(*rule)->is_useless)
            add_uses(finder, finder_rule(finder, *rule));
}

void shortest_string(const Symbol *symbol, Symbols *tokens, uint32_t most) {
    Symbols pending = {0};
    VECTOR_PUSH(NULL, pending, (Symbol *)symbol);
    while (pending.count && tokens->count < most) {
        Symbol *next = VECTOR_POP(pending);
        if (next->is_terminal)
            VECTOR_PUSH(NULL, *tokens, next);
        else if (!next->is_nullable)
            for (uint32_t i = next->shortest->right.count; i--;)
                VECTOR_PUSH(NULL, pending, next->shortest->right.items[i]);
    }
    free(pending.items);
}

/* ---- Strings that start with a given token ---- */

static uint64_t lead_key(const Symbol *token, const Symbol *symbol) {
    return (uint64_t)token->index << 32 | symbol->index;
}

static void find_leads(Finder *finder, const Symbol *token) {
    Arena scratch = {0};
    Heap heap = {0};
    for (const Lead *lead = &(Lead){token, NULL, 1}; lead; lead = heap_pop(&heap)) {
        uint64_t key = lead_key(token, lead->symbol);
        if (map_get(&finder->leads, key))
            continue;
        map_put(finder->arena, &finder->leads, key, arena_copy(finder->arena, lead, sizeof *lead));
        VECTOR_EACH (use, finder->uses[lead->symbol->index]) {
            Lead next = {use->rule->left, use, lead->length + use->after};
            if (use->is_leading)
                heap_push(&scratch, &heap, next.length, arena_copy(&scratch, &next, sizeof next));
        }
    }
    arena_free(&scratch);
}

/* NULL if the symbol cannot start with the token. */
static const Lead *lead_of(Finder *finder, const Symbol *token, const Symbol *symbol) {
    if (!map_get(&finder->leads, lead_key(token, token)))
        find_leads(finder, token);
    return map_get(&finder->leads, lead_key(token, symbol));
}

/* How the end of a right side can start with a token, or be empty. */
typedef struct Opening {
    bool has_token, can_vanish;
    uint32_t position; /* of the symbol that is best to supply the token */
    double length;
} Opening;

static Opening opening_of(Finder *finder, const Rule *rule, uint32_t from, const Symbol *token) {
    Opening best = {.can_vanish = true};
    double after = length_of(finder, rule, from);
    for (uint32_t i = from; best.can_vanish && i < rule->right.count; i++) {
        const Symbol *symbol = rule->right.items[i];
        const Lead *lead = lead_of(finder, token, symbol);
        after -= finder->lengths[symbol->index];
        if (lead && (!best.has_token || lead->length + after < best.length))
            best = (Opening){.has_token = true, .position = i, .length = lead->length + after};
        best.can_vanish = symbol->is_nullable;
    }
    return best;
}

/* ---- The search ---- */

typedef struct Climb {
    Finder *finder;
    const Stack *stack;
    const Symbol *token;
    Arena arena;
    Heap heap;
} Climb;

static void offer(Climb *climb, Context outer, Rest rest, double cost) {
    outer.rest = rest;
    outer.needs_token = rest == REST_NOTHING;
    outer.cost += cost;
    heap_push(&climb->arena, &climb->heap, outer.cost,
              arena_copy(&climb->arena, &outer, sizeof outer));
}

static void climb_to(Climb *climb, const Context *inner, const Rule *rule, uint32_t position,
                     double before) {
    Context outer = {.rule = rule,
                     .position = position,
                     .inner = inner,
                     .symbol = rule->left,
                     .height = climb->stack ? inner->height - position : 0,
                     .cost = inner->cost + before};
    if (!inner->needs_token) {
        offer(climb, outer, REST_ANYTHING, length_of(climb->finder, rule, position + 1));
        return;
    }
    Opening opening = opening_of(climb->finder, rule, position + 1, climb->token);
    if (opening.has_token)
        offer(climb, outer, REST_TOKEN_FIRST, opening.length);
    if (opening.can_vanish)
        offer(climb, outer, REST_NOTHING, 0);
}

static void climb_from(Climb *climb, const Context *inner) {
    Finder *finder = climb->finder;
    if (!climb->stack) {
        VECTOR_EACH (use, finder->uses[inner->symbol->index])
            climb_to(climb, inner, use->rule, use->position, use->before);
        return;
    }
    VECTOR_EACH (item, climb->stack->entries[inner->height - 1].state->items)
        if (item_next(item) == inner->symbol)
            climb_to(climb, inner, finder_rule(finder, item->rule), item->dot, 0);
}

static const Context *keep(Arena *arena, const Context *context) {
    const Context *kept = NULL;
    for (const Context **link = &kept; context; context = context->inner) {
        Context *copy = arena_copy(arena, context, sizeof *context);
        *link = copy;
        link = &copy->inner;
    }
    return kept;
}

const Context *context_find(Finder *finder, const Stack *stack, uint32_t height,
                            const Symbol *symbol, const Symbol *token) {
    Climb climb = {.finder = finder, .stack = stack, .token = token};
    Map done = {0};
    Context first = {.symbol = symbol, .height = height, .needs_token = token}, *context = &first;
    for (; context && context->symbol != finder->grammar->accept; context = heap_pop(&climb.heap)) {
        uint64_t key =
            (uint64_t)context->height << 33 | context->symbol->index << 1 | context->needs_token;
        if (map_get(&done, key))
            continue;
        map_put(&climb.arena, &done, key, context);
        climb_from(&climb, context);
    }
    const Context *found = keep(finder->arena, context);
    arena_free(&climb.arena);
    return found;
}

/* ---- The tree ---- */

typedef struct Builder {
    Finder *finder;
    const Stack *stack;
    const Symbol *token;
    int64_t room; /* for more nodes. Once it is used up, the tree is worthless */
    bool has_token;
    const Tree *focus;
} Builder;

static Tree *build_node(Builder *builder, const Symbol *symbol, const Rule *rule) {
    builder->room--;
    return tree_new(builder->finder->arena, symbol, rule);
}

static Tree *build_empty(Builder *builder, const Symbol *symbol) {
    Tree *tree = build_node(builder, symbol, symbol->shortest);
    for (uint32_t i = 0; builder->room > 0 && i < tree->rule->right.count; i++)
        tree->children[i] = build_empty(builder, tree->rule->right.items[i]);
    return tree;
}

static Tree *build_lead(Builder *builder, const Symbol *symbol);

/* Children from `from` on: empty ones up to `lead`, which starts with the token, then leaves. */
static void build_opening(Builder *builder, Tree *tree, uint32_t from, uint32_t lead) {
    for (uint32_t i = from; builder->room > 0 && i < tree->rule->right.count; i++) {
        const Symbol *symbol = tree->rule->right.items[i];
        tree->children[i] = i < lead    ? build_empty(builder, symbol)
                            : i == lead ? build_lead(builder, symbol)
                                        : build_node(builder, symbol, NULL);
    }
}

static Tree *build_lead(Builder *builder, const Symbol *symbol) {
    const Use *use = lead_of(builder->finder, builder->token, symbol)->use;
    Tree *tree = build_node(builder, symbol, use ? use->rule : NULL);
    if (use)
        build_opening(builder, tree, 0, use->position);
    else
        tree->is_lookahead = builder->has_token = true;
    return tree;
}

/* A node whose first `count` children are on the stack above `height`, if there is a stack. */
static Tree *build_start(Builder *builder, const Rule *rule, uint32_t height, uint32_t count) {
    Tree *tree = build_node(builder, rule->left, rule);
    for (uint32_t i = 0; i < count; i++)
        tree->children[i] = builder->stack ? builder->stack->entries[height + i].tree
                                           : build_node(builder, rule->right.items[i], NULL);
    return tree;
}

static void build_rest(Builder *builder, Tree *tree, uint32_t from, Rest rest) {
    const Rule *rule = tree->rule;
    if (rest == REST_TOKEN_FIRST)
        builder->focus = tree;
    switch (builder->has_token ? REST_ANYTHING : rest) {
    case REST_ANYTHING:
        for (uint32_t i = from; i < rule->right.count; i++)
            tree->children[i] = build_node(builder, rule->right.items[i], NULL);
        break;
    case REST_NOTHING: build_opening(builder, tree, from, rule->right.count); break;
    case REST_TOKEN_FIRST:
        build_opening(builder, tree, from,
                      opening_of(builder->finder, rule, from, builder->token).position);
        break;
    }
}

/* The innermost node comes first, since the token goes to the first that can take it. */
static Tree *build(Builder *builder, const Context *context, Item item, Rest rest) {
    if (--builder->room <= 0)
        return NULL;
    if (!context->inner) {
        Tree *tree = build_start(builder, item.rule, context->height, item.dot);
        build_rest(builder, tree, item.dot, rest);
        return tree;
    }
    Tree *inner = build(builder, context->inner, item, rest);
    Tree *tree = build_start(builder, context->rule, context->height, context->position);
    tree->children[context->position] = inner;
    build_rest(builder, tree, context->position + 1, context->rest);
    return tree;
}

Derivation context_fill(Finder *finder, const Context *context, const Stack *stack, Item item,
                        Rest rest, const Symbol *token) {
    Builder builder = {.finder = finder, .stack = stack, .token = token, .room = LARGEST_TREE};
    builder.room -= stack ? stack->count : 0;
    const Tree *whole = context ? build(&builder, context, item, rest) : NULL;
    return builder.room > 0 ? (Derivation){whole, builder.focus} : (Derivation){0};
}
