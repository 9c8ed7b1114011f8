/* The LL(1) table (Aho, Lam, Sethi and Ullman, algorithm 4.31).
 *
 * A top-down parser must choose a rule for A on seeing one token. A → α fits the tokens in
 * FIRST(α), and if α can vanish, those in FOLLOW(A) too.
 */
#include "private.h"

LlTable *ll_build(Grammar *grammar) {
    Arena *arena = &grammar->arena;
    size_t rows = grammar->symbols.count - grammar->terminal_count;
    LlTable *table = ARENA_NEW(arena, LlTable);
    *table = (LlTable){.grammar = grammar,
                       .cells = ARENA_ARRAY(arena, Rules, rows * grammar->terminal_count)};
    VECTOR_EACH (entry, grammar->rules) {
        Rule *rule = *entry;
        if (rule->is_useless || rule_is_start(grammar, rule))
            continue;
        TerminalSet fitting = set_new(grammar);
        if (sets_add_first(grammar, fitting, rule, 0))
            set_add_all(grammar, fitting, rule->left->follow);
        SET_EACH (token, grammar, fitting)
            VECTOR_PUSH(arena, *ll_cell(table, rule->left, token), rule);
    }
    Symbol *const *symbols = grammar->symbols.items;
    for (uint32_t row = grammar->terminal_count; row < grammar->symbols.count; row++)
        for (uint32_t column = 0; column < grammar->terminal_count; column++)
            if (ll_cell(table, symbols[row], symbols[column])->count > 1)
                VECTOR_PUSH(arena, table->conflicts, (LlConflict){symbols[row], symbols[column]});
    return table;
}

bool ll_starts_with(const Rule *rule, const Symbol *token) {
    VECTOR_EACH (symbol, rule->right) {
        if (set_has((*symbol)->first, token->index))
            return true;
        if (!(*symbol)->is_nullable)
            break;
    }
    return false;
}

/* Goes breadth first through the symbols that can come leftmost, so the chain is a shortest one. */
Rules ll_left_recursion(Grammar *grammar, const Symbol *nonterminal) {
    Rule **reached_by = memory_zeroed(grammar->symbols.count * sizeof *reached_by);
    VECTOR(const Symbol *) queue = {0};
    VECTOR_PUSH(NULL, queue, nonterminal);
    for (uint32_t i = 0; i < queue.count && !reached_by[nonterminal->index]; i++) {
        const Symbol *left = queue.items[i];
        VECTOR_EACH (rule, left->rules) {
            for (uint32_t j = 0; !(*rule)->is_useless && j < (*rule)->right.count; j++) {
                const Symbol *symbol = (*rule)->right.items[j];
                if (!reached_by[symbol->index]) {
                    reached_by[symbol->index] = *rule;
                    VECTOR_PUSH(NULL, queue, symbol);
                }
                if (!symbol->is_nullable)
                    break;
            }
        }
    }
    Rules chain = {0};
    for (Rule *rule = reached_by[nonterminal->index]; rule;
         rule = rule->left == nonterminal ? NULL : reached_by[rule->left->index])
        VECTOR_PUSH(&grammar->arena, chain, rule);
    for (uint32_t i = 0; i < chain.count / 2; i++)
        SWAP(chain.items[i], chain.items[chain.count - 1 - i]);
    free(queue.items);
    free(reached_by);
    return chain;
}
