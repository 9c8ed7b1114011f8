/* Turns a grammar into rows that can be edited, and those into a grammar again. */
#include "draft.h"

enum { MOST_PRIMES = 3 };

/* Bison makes a nonterminal with one empty rule of an action in the middle of a rule. */
static bool is_action(const Grammar *grammar, const Symbol *symbol) {
    return grammar->is_bison && !symbol->is_terminal && strchr("$@", symbol->name[0]);
}

static void copy_rule(Draft *draft, const Rule *rule) {
    Symbols right = {0};
    VECTOR_EACH (symbol, rule->right)
        if (draft->symbols[(*symbol)->index])
            VECTOR_PUSH(NULL, right, draft->symbols[(*symbol)->index]);
    draft_add(draft, draft->rows[rule->left->index], right, (Symbols){0});
    free(right.items);
}

void draft_copy_rules(Draft *draft) {
    VECTOR_EACH (rule, draft->source->rules)
        if (!(*rule)->is_useless && draft->rows[(*rule)->left->index])
            copy_rule(draft, *rule);
}

void draft_begin(Draft *draft, const Grammar *source, Grammar *result) {
    Arena *arena = &result->arena;
    result->file = source->file;
    *draft = (Draft){source, result, ARENA_ARRAY(arena, Symbol *, source->symbols.count),
                     .rows = ARENA_ARRAY(arena, Row *, source->symbols.count)};
    Row **link = &draft->first;
    VECTOR_EACH (entry, source->symbols) {
        const Symbol *symbol = *entry;
        if (symbol->is_useless || symbol == source->accept || symbol == source->end ||
            is_action(source, symbol))
            continue;
        draft->symbols[symbol->index] = grammar_symbol(result, symbol->name);
        if (symbol->is_terminal)
            continue;
        Row *row = draft->rows[symbol->index] = ARENA_NEW(arena, Row);
        row->left = draft->symbols[symbol->index];
        if (symbol != source->start) {
            *link = row;
            link = &row->next;
        }
    }
    draft->rows[source->start->index]->next = draft->first;
    draft->first = draft->rows[source->start->index];
    draft_copy_rules(draft);
}

bool draft_is_too_large(const Draft *draft) {
    return draft->rule_count > MOST_DRAFT_RULES || draft->symbol_count > MOST_DRAFT_SYMBOLS;
}

Alternatives draft_take(Draft *draft, Row *row) {
    Alternatives taken = row->alternatives;
    row->alternatives = (Alternatives){0};
    draft->rule_count -= taken.count;
    return taken;
}

/* Once the draft is too large nothing more is added, so no transformation needs to look. */
void draft_add(Draft *draft, Row *row, Symbols head, Symbols tail) {
    if (draft_is_too_large(draft)) {
        draft->symbol_count = MOST_DRAFT_SYMBOLS + 1;
        return;
    }
    Arena *arena = &draft->result->arena;
    uint32_t count = head.count + tail.count;
    Symbols right = {ARENA_UNCLEARED(arena, Symbol *, count), count, count};
    for (uint32_t i = 0; i < count; i++)
        right.items[i] = i < head.count ? head.items[i] : tail.items[i - head.count];
    VECTOR_PUSH(arena, row->alternatives, right);
    draft->rule_count++;
    draft->symbol_count += count;
}

Row *draft_helper(Draft *draft, Row *origin) {
    Grammar *result = draft->result;
    const char *name = origin->left->name;
    if (++origin->helper_count > MOST_PRIMES) {
        int stem = (int)strlen(name);
        while (stem > 1 && strchr("'>", name[stem - 1]))
            stem--;
        name = arena_printf(&result->arena, "%.*s_%u%s", stem, name, origin->helper_count,
                            name + stem);
    }
    Row *row = ARENA_NEW(&result->arena, Row),
        *before = origin->last_helper ? origin->last_helper : origin;
    *row = (Row){grammar_symbol(result, grammar_fresh_name(result, name)), .next = before->next};
    return before->next = origin->last_helper = row;
}

void draft_note(Draft *draft, const char *step) {
    VECTOR_PUSH(&draft->result->arena, draft->steps, step);
}

/* Equal right sides of one row are one string of bytes, which is interned. */
static bool is_new(NameTable *seen, Row *row, const Symbols *right) {
    Buffer key = {0};
    buffer_append(&key, &row, sizeof row);
    buffer_append(&key, right->items, right->count * sizeof *right->items);
    uint32_t count = seen->count;
    name_intern(seen, key.bytes, key.length);
    buffer_free(&key);
    return seen->count > count;
}

bool draft_finish(Draft *draft) {
    if (draft_is_too_large(draft))
        return false;
    NameTable seen = {0};
    for (Row *row = draft->first; row; row = row->next)
        VECTOR_EACH (right, row->alternatives)
            if (is_new(&seen, row, right))
                grammar_add_rule(draft->result, row->left, right->items, right->count);
    name_table_free(&seen);
    grammar_finish(draft->result, draft->first->left);
    return true;
}
