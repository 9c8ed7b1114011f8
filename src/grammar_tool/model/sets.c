/* Works out what each symbol can derive. Every fact here is found the same way: start from nothing,
 * and go over the rules again and again until a round adds nothing.
 *
 *   nullable   the symbol can derive the empty string
 *   FIRST      the tokens with which it can start
 *   FOLLOW     the tokens that can come right after it
 *
 * Useless rules are left out, as Bison leaves them out of the parser.
 */
#include "model.h"

Symbol *set_next(const Grammar *grammar, const uint64_t *set, uint32_t index) {
    for (; index < grammar->terminal_count; index = (index | 63) + 1) {
        uint64_t rest = set[index / 64] >> index % 64;
        if (rest)
            return grammar->symbols.items[index + __builtin_ctzll(rest)];
    }
    return NULL;
}

/* ---- Useless symbols ---- */

/* The token `error` counts as very long, since no input can hold it. */
static void find_shortest_sentences(Grammar *grammar) {
    const double unknown = 1e300, longest = 1e200, error_length = 1e6;
    double *lengths = ARENA_ARRAY(&grammar->arena, double, grammar->symbols.count);
    VECTOR_EACH (symbol, grammar->symbols) {
        double token_length = *symbol == grammar->error ? error_length : 1;
        lengths[(*symbol)->index] = (*symbol)->is_terminal ? token_length : unknown;
    }
    for (bool changed = true; changed;) {
        changed = false;
        VECTOR_EACH (rule, grammar->rules) {
            double length = 0;
            VECTOR_EACH (symbol, (*rule)->right)
                length += lengths[(*symbol)->index];
            length = length < unknown ? MIN(length, longest) : length;
            if (length >= lengths[(*rule)->left->index])
                continue;
            lengths[(*rule)->left->index] = length;
            (*rule)->left->shortest = *rule;
            changed = true;
        }
    }
}

static bool derives_sentence(const Rule *rule) {
    VECTOR_EACH (symbol, rule->right)
        if (!(*symbol)->is_terminal && !(*symbol)->shortest)
            return false;
    return true;
}

/* What is useful is reached from the start, by rules that derive sentences. */
static void find_useless(Grammar *grammar) {
    VECTOR_EACH (symbol, grammar->symbols)
        (*symbol)->is_useless = *symbol != grammar->accept && *symbol != grammar->end;
    VECTOR_EACH (rule, grammar->rules)
        (*rule)->is_useless = true;
    Symbols pending = {0};
    VECTOR_PUSH(&grammar->arena, pending, grammar->accept);
    while (pending.count) {
        const Symbol *left = VECTOR_POP(pending);
        VECTOR_EACH (rule, left->rules) {
            if (!derives_sentence(*rule))
                continue;
            (*rule)->is_useless = false;
            VECTOR_EACH (symbol, (*rule)->right) {
                if ((*symbol)->is_useless)
                    VECTOR_PUSH(&grammar->arena, pending, *symbol);
                (*symbol)->is_useless = false;
            }
        }
    }
}

/* ---- FIRST and FOLLOW ---- */

bool sets_add_first(const Grammar *grammar, TerminalSet set, const Rule *rule, uint32_t from) {
    for (uint32_t i = from; i < rule->right.count; i++) {
        set_add_all(grammar, set, rule->right.items[i]->first);
        if (!rule->right.items[i]->is_nullable)
            return false;
    }
    return true;
}

typedef struct Solver {
    Grammar *grammar;
    SetSteps *steps; /* NULL unless the working is wanted */
    TerminalSet found;
    uint32_t round;
    bool has_changed;
} Solver;

/* Adds what was found to the symbol's set, and clears it for the next rule. */
static void add_found(Solver *solver, TerminalSet set, SetStep step) {
    Grammar *grammar = solver->grammar;
    size_t size = grammar->set_words * sizeof *set;
    for (uint32_t i = 0; i < grammar->set_words; i++)
        solver->found[i] &= ~set[i];
    bool grew = set_add_all(grammar, set, solver->found) || step.adds_empty;
    solver->has_changed |= grew;
    if (grew && solver->steps) {
        step.round = solver->round;
        step.added = arena_copy(&grammar->arena, solver->found, size);
        VECTOR_PUSH(&grammar->arena, *solver->steps, step);
    }
    memset(solver->found, 0, size);
}

/* In A → X Y Z, A can start as X does; also as Y does if X can vanish; and so on. */
static void spread_first(Solver *solver, const Rule *rule) {
    Symbol *left = rule->left;
    bool is_nullable = sets_add_first(solver->grammar, solver->found, rule, 0);
    add_found(
        solver, left->first,
        (SetStep){.symbol = left, .rule = rule, .adds_empty = is_nullable && !left->is_nullable});
    left->is_nullable |= is_nullable;
}

/* In A → X Y Z, X is followed by what starts Y Z, and by what follows A if both can vanish. */
static void spread_follow(Solver *solver, const Rule *rule) {
    for (uint32_t i = 0; i < rule->right.count; i++) {
        const Symbol *symbol = rule->right.items[i];
        if (sets_add_first(solver->grammar, solver->found, rule, i + 1))
            set_add_all(solver->grammar, solver->found, rule->left->follow);
        add_found(solver, symbol->follow, (SetStep){.symbol = symbol, .rule = rule, .position = i});
    }
}

static void repeat(Grammar *grammar, SetSteps *steps, void (*spread)(Solver *, const Rule *)) {
    Solver solver = {grammar, steps, set_new(grammar), .has_changed = true};
    for (solver.round = 1; solver.has_changed; solver.round++) {
        solver.has_changed = false;
        VECTOR_EACH (rule, grammar->rules)
            if (!(*rule)->is_useless)
                spread(&solver, *rule);
    }
}

void sets_work_out(Grammar *grammar, SetSteps *first_steps, SetSteps *follow_steps) {
    VECTOR_EACH (entry, grammar->symbols) {
        Symbol *symbol = *entry;
        symbol->is_nullable = false;
        symbol->first = set_new(grammar);
        symbol->follow = set_new(grammar);
        if (symbol->is_terminal)
            set_add(symbol->first, symbol->index);
    }
    /* Bison's start rule has the end of input in it. */
    if (!grammar->is_bison)
        set_add(grammar->accept->follow, grammar->end->index);
    repeat(grammar, first_steps, spread_first);
    repeat(grammar, follow_steps, spread_follow);
}

void sets_compute(Grammar *grammar) {
    find_shortest_sentences(grammar);
    find_useless(grammar);
    sets_work_out(grammar, NULL, NULL);
}
