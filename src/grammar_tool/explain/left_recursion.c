/* Removes left recursion, by Algorithm 4.19 of Aho, Lam, Sethi and Ullman, "Compilers".
 *
 * The nonterminals are taken in order. Where a rule starts with an earlier one, that one's right
 * sides are put in its place; what is then left is immediate, and A → A α | β becomes A → β A' with
 * A' → α A' | ε. Here only the nonterminals that lead back to A are put in, so rules outside a
 * recursion stay as they were written.
 *
 * The algorithm is sure to work only without ε-rules and cycles, so this file can remove those too.
 */
#include "draft.h"

/* ---- Which nonterminals can start with which ---- */

typedef struct Corners {
    Arena arena;
    Symbols *parents;       /* by symbol: the left sides of the rules that can start with it */
    const Symbol **reaches; /* by symbol: the last target that it was found to lead to */
} Corners;

static Corners find_corners(const Grammar *grammar, bool is_only_unit_rules) {
    Corners corners = {0};
    corners.parents = ARENA_ARRAY(&corners.arena, Symbols, grammar->symbols.count);
    corners.reaches = ARENA_ARRAY(&corners.arena, const Symbol *, grammar->symbols.count);
    VECTOR_EACH (rule, grammar->rules) {
        if ((*rule)->is_useless || (is_only_unit_rules && (*rule)->right.count != 1))
            continue;
        VECTOR_EACH (symbol, (*rule)->right) {
            VECTOR_PUSH(&corners.arena, corners.parents[(*symbol)->index], (*rule)->left);
            if (!(*symbol)->is_nullable)
                break;
        }
    }
    return corners;
}

/* Marks all that lead to `target`, and tells whether it is one of them. */
static bool mark_reaching(Corners *corners, Symbol *target) {
    Symbols pending = {0};
    VECTOR_PUSH(NULL, pending, target);
    while (pending.count) {
        const Symbol *symbol = VECTOR_POP(pending);
        VECTOR_EACH (parent, corners->parents[symbol->index]) {
            if (corners->reaches[(*parent)->index] != target)
                VECTOR_PUSH(NULL, pending, *parent);
            corners->reaches[(*parent)->index] = target;
        }
    }
    free(pending.items);
    return corners->reaches[target->index] == target;
}

bool has_left_recursion(Grammar *grammar) {
    Corners corners = find_corners(grammar, false);
    bool has = false;
    for (uint32_t i = grammar->terminal_count; !has && i < grammar->symbols.count; i++)
        has = mark_reaching(&corners, grammar->symbols.items[i]);
    arena_free(&corners.arena);
    return has;
}

/* ---- The algorithm ---- */

static bool has_start(const Row *row, const Symbol *symbol) {
    VECTOR_EACH (right, row->alternatives)
        if (right->count && right->items[0] == symbol)
            return true;
    return false;
}

static void substitute(Draft *draft, Row *row, const Row *earlier) {
    Alternatives old = draft_take(draft, row);
    VECTOR_EACH (right, old) {
        if (!right->count || right->items[0] != earlier->left) {
            draft_add(draft, row, *right, (Symbols){0});
            continue;
        }
        for (uint32_t i = 0; i < earlier->alternatives.count && !draft_is_too_large(draft); i++)
            draft_add(draft, row, earlier->alternatives.items[i], symbols_from(*right, 1));
    }
    draft_note(draft, arena_printf(&draft->result->arena,
                                   "Put the right sides of %s where it starts a rule of %s.",
                                   earlier->left->name, row->left->name));
}

/* A → A adds nothing to the language, and is just dropped. */
static void remove_immediate(Draft *draft, Row *row) {
    Alternatives old = draft_take(draft, row);
    Row *helper = NULL;
    VECTOR_EACH (right, old)
        if (!helper && right->count > 1 && right->items[0] == row->left)
            helper = draft_helper(draft, row);
    Symbols tail = helper ? symbols_of_row(helper) : (Symbols){0};
    VECTOR_EACH (right, old) {
        if (!right->count || right->items[0] != row->left)
            draft_add(draft, row, *right, tail);
        else if (right->count > 1)
            draft_add(draft, helper, symbols_from(*right, 1), tail);
    }
    Arena *arena = &draft->result->arena;
    const char *name = row->left->name;
    if (helper)
        draft_add(draft, helper, (Symbols){0}, (Symbols){0});
    draft_note(draft,
               helper ? arena_printf(arena, "Removed the immediate left recursion of %s, with %s.",
                                     name, helper->left->name)
                      : arena_printf(arena, "Removed the rule %s → %s.", name, name));
}

void remove_left_recursion(Draft *draft) {
    const Grammar *source = draft->source;
    Corners corners = find_corners(source, false);
    for (uint32_t i = source->terminal_count; i < source->symbols.count; i++) {
        Row *row = draft->rows[i];
        if (!row || !mark_reaching(&corners, source->symbols.items[i]))
            continue;
        for (uint32_t j = source->terminal_count; j < i; j++)
            if (corners.reaches[j] == source->symbols.items[i] && draft->rows[j] &&
                has_start(row, draft->rows[j]->left))
                substitute(draft, row, draft->rows[j]);
        if (has_start(row, row->left))
            remove_immediate(draft, row);
    }
    arena_free(&corners.arena);
}

/* ---- ε-rules ---- */

/* Adds the rule with each choice of its nullable symbols left out, but never with nothing. */
static void add_variants(Draft *draft, const Rule *rule) {
    Row variants = {0};
    draft_add(draft, &variants, (Symbols){0}, (Symbols){0});
    VECTOR_EACH (symbol, rule->right) {
        Alternatives shorter = draft_take(draft, &variants);
        VECTOR_EACH (variant, shorter) {
            if (set_next(draft->source, (*symbol)->first, 0))
                draft_add(draft, &variants, *variant,
                          (Symbols){&draft->symbols[(*symbol)->index], 1, 0});
            if ((*symbol)->is_nullable)
                draft_add(draft, &variants, *variant, (Symbols){0});
        }
    }
    Alternatives all = draft_take(draft, &variants);
    VECTOR_EACH (variant, all)
        if (variant->count)
            draft_add(draft, draft->rows[rule->left->index], *variant, (Symbols){0});
}

void remove_empty_rules(Draft *draft) {
    const Grammar *source = draft->source;
    bool has_any = false;
    for (Row *row = draft->first; row; row = row->next)
        draft_take(draft, row);
    VECTOR_EACH (rule, source->rules) {
        if ((*rule)->is_useless || !draft->rows[(*rule)->left->index])
            continue;
        has_any |= !(*rule)->right.count;
        add_variants(draft, *rule);
    }
    if (has_any)
        draft_note(draft, "Removed the ε-rules first, since the algorithm fails with them here.");
    if (!source->start->is_nullable)
        return;
    Row *old = draft->first, *start = draft_helper(draft, old);
    old->next = start->next;
    start->next = old;
    draft->first = start;
    if (old->alternatives.count)
        draft_add(draft, start, symbols_of_row(old), (Symbols){0});
    draft_add(draft, start, (Symbols){0}, (Symbols){0});
    draft_note(draft, arena_printf(&draft->result->arena,
                                   "Added the start symbol %s, to keep the empty sentence.",
                                   start->left->name));
}

/* ---- Cycles. Without ε-rules they are made of unit rules, and their members are all alike. ----
 */

void remove_cycles(Draft *draft) {
    const Grammar *source = draft->source;
    Corners forward = find_corners(source, true);
    Row **merged = ARENA_ARRAY(&forward.arena, Row *, source->symbols.count);
    /* The same edges, turned round: a cycle is what both leads to a symbol and is led to by it. */
    Corners backward = {.parents = ARENA_ARRAY(&forward.arena, Symbols, source->symbols.count),
                        .reaches =
                            ARENA_ARRAY(&forward.arena, const Symbol *, source->symbols.count)};
    VECTOR_EACH (symbol, source->symbols)
        VECTOR_EACH (parent, forward.parents[(*symbol)->index])
            VECTOR_PUSH(&forward.arena, backward.parents[(*parent)->index], *symbol);

    for (uint32_t i = source->terminal_count; i < source->symbols.count; i++) {
        Symbol *head = source->symbols.items[i];
        if (merged[i] || !mark_reaching(&forward, head) || !mark_reaching(&backward, head))
            continue;
        for (uint32_t j = i + 1; j < source->symbols.count; j++) {
            if (forward.reaches[j] != head || backward.reaches[j] != head)
                continue;
            merged[j] = draft->rows[i];
            draft_note(draft, arena_printf(&draft->result->arena,
                                           "Made %s one with %s, since each derives the other.",
                                           draft->symbols[j]->name, draft->symbols[i]->name));
        }
    }
    for (Row *row = draft->first; row; row = row->next)
        draft_take(draft, row);
    for (uint32_t i = 0; i < source->symbols.count; i++) {
        if (merged[i]) {
            draft->rows[i] = merged[i];
            draft->symbols[i] = merged[i]->left;
        }
    }
    draft_copy_rules(draft);
    arena_free(&forward.arena);
}
