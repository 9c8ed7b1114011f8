/* Works out what each symbol can derive. Every fact here is found the same way: start from nothing,
 * and go over the rules again and again until a pass adds nothing.
 *
 *   nullable   the symbol can derive the empty string
 *   FIRST      the tokens with which it can start
 *   FOLLOW     the tokens that can come right after it
 *
 * Useless rules are left out, as Bison leaves them out of the parser.
 */
#include "grammar_tool.h"

/* Tells whether `set` grew. */
static bool add_all(const Grammar *grammar, TerminalSet set, const bool *more) {
    bool grew = false;
    for (uint32_t i = 0; i < grammar->terminal_count; i++) {
        grew |= more[i] && !set[i];
        set[i] |= more[i];
    }
    return grew;
}

/* In A → X Y Z, A can start as X does; also as Y does if X can vanish; and so on. */
static bool spread_first(const Grammar *grammar, const Rule *rule) {
    bool changed = false;
    VECTOR_EACH (symbol, rule->right) {
        changed |= add_all(grammar, rule->left->first, (*symbol)->first);
        if (!(*symbol)->is_nullable)
            return changed;
    }
    changed |= !rule->left->is_nullable;
    rule->left->is_nullable = true;
    return changed;
}

/* In A → X Y Z, X is followed by what starts Y Z, and by what follows A if both can vanish. */
static bool spread_follow(const Grammar *grammar, const Rule *rule) {
    bool changed = false;
    Symbol *const *right = rule->right.items;
    for (uint32_t i = 0; i < rule->right.count; i++) {
        bool reaches_end = true;
        for (uint32_t next = i + 1; reaches_end && next < rule->right.count; next++) {
            changed |= add_all(grammar, right[i]->follow, right[next]->first);
            reaches_end = right[next]->is_nullable;
        }
        if (reaches_end)
            changed |= add_all(grammar, right[i]->follow, rule->left->follow);
    }
    return changed;
}

static void repeat(const Grammar *grammar, bool (*spread)(const Grammar *, const Rule *)) {
    for (bool changed = true; changed;) {
        changed = false;
        VECTOR_EACH (rule, grammar->rules)
            changed |= !(*rule)->is_useless && spread(grammar, *rule);
    }
}

/* For examples. The token `error` counts as very long, since no input can hold it. */
static void find_shortest_sentences(Grammar *grammar) {
    const double unknown = 1e300, error_length = 1e6;
    double *lengths = ARENA_ARRAY(&grammar->arena, double, grammar->symbols.count);
    for (uint32_t i = 0; i < grammar->symbols.count; i++) {
        const Symbol *symbol = grammar->symbols.items[i];
        double token_length = i == ERROR_INDEX ? error_length : 1;
        lengths[i] = symbol->is_terminal ? token_length : unknown;
    }
    for (bool changed = true; changed;) {
        changed = false;
        VECTOR_EACH (rule, grammar->rules) {
            double length = 0;
            VECTOR_EACH (symbol, (*rule)->right)
                length += lengths[(*symbol)->index];
            if (length >= lengths[(*rule)->left->index])
                continue;
            lengths[(*rule)->left->index] = length;
            (*rule)->left->shortest = *rule;
            changed = true;
        }
    }
}

void sets_compute(Grammar *grammar) {
    VECTOR_EACH (entry, grammar->symbols) {
        Symbol *symbol = *entry;
        symbol->first = ARENA_ARRAY(&grammar->arena, bool, grammar->terminal_count);
        symbol->follow = ARENA_ARRAY(&grammar->arena, bool, grammar->terminal_count);
        if (symbol->is_terminal)
            symbol->first[symbol->index] = true;
    }
    repeat(grammar, spread_first);
    repeat(grammar, spread_follow);
    find_shortest_sentences(grammar);
}
