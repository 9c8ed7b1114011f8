/* Puts a grammar together from symbols and rules, and finds the symbols that a user names. */
#include "model.h"

#include <stdio.h>

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("lrcc-grammar: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

Symbol *grammar_symbol(Grammar *grammar, const char *name) {
    name = name_intern_string(&grammar->names, name)->text;
    Symbol *symbol = map_get(&grammar->symbols_by_name, (uintptr_t)name);
    if (!symbol) {
        symbol = ARENA_NEW(&grammar->arena, Symbol);
        *symbol = (Symbol){.name = name, .index = grammar->symbols.count};
        map_put(&grammar->arena, &grammar->symbols_by_name, (uintptr_t)name, symbol);
        VECTOR_PUSH(&grammar->arena, grammar->symbols, symbol);
    }
    return symbol;
}

Rule *grammar_add_rule(Grammar *grammar, Symbol *left, Symbol *const *right, uint32_t count) {
    Rule *rule = ARENA_NEW(&grammar->arena, Rule);
    *rule = (Rule){.number = grammar->rules.count, .left = left};
    rule->right =
        (Symbols){arena_copy(&grammar->arena, right, count * sizeof *right), count, count};
    VECTOR_PUSH(&grammar->arena, grammar->rules, rule);
    VECTOR_PUSH(&grammar->arena, left->rules, rule);
    return rule;
}

const char *grammar_fresh_name(Grammar *grammar, const char *name) {
    while (map_get(&grammar->symbols_by_name,
                   (uintptr_t)name_intern_string(&grammar->names, name)->text)) {
        int length = (int)strlen(name);
        length -= length > 2 && name[0] == '<' && name[length - 1] == '>';
        name = arena_printf(&grammar->arena, "%.*s'%s", length, name, name + length);
    }
    return name;
}

/* The terminals stay in the order of their first mention; nonterminals go by their first rules. */
static void order_symbols(Grammar *grammar) {
    Symbols ordered = {0};
    VECTOR_EACH (symbol, grammar->symbols) {
        (*symbol)->is_terminal = !(*symbol)->rules.count;
        if ((*symbol)->is_terminal && *symbol != grammar->end)
            VECTOR_PUSH(&grammar->arena, ordered, *symbol);
    }
    VECTOR_PUSH(&grammar->arena, ordered, grammar->end);
    VECTOR_EACH (rule, grammar->rules)
        if ((*rule)->left->rules.items[0] == *rule)
            VECTOR_PUSH(&grammar->arena, ordered, (*rule)->left);
    grammar->symbols = ordered;
}

void grammar_finish(Grammar *grammar, Symbol *start) {
    grammar->start = start;
    grammar->end = grammar_symbol(grammar, "$");
    grammar->accept = grammar_symbol(grammar, grammar_fresh_name(grammar, start->name));
    Rule *start_rule = grammar_add_rule(grammar, grammar->accept, &start, 1);
    Rule **rules = grammar->rules.items;
    memmove(rules + 1, rules, (grammar->rules.count - 1) * sizeof *rules);
    grammar->start_rule = rules[0] = start_rule;
    for (uint32_t i = 0; i < grammar->rules.count; i++)
        rules[i]->number = i;
    order_symbols(grammar);
    grammar_index_symbols(grammar);
    sets_compute(grammar);
}

void grammar_index_symbols(Grammar *grammar) {
    for (uint32_t i = 0; i < grammar->symbols.count; i++) {
        Symbol *symbol = grammar->symbols.items[i];
        symbol->index = i;
        symbol->styled = arena_printf(
            &grammar->arena, symbol->is_terminal ? AS_TERMINAL("%s") : AS_NONTERMINAL("%s"),
            symbol->name);
        grammar->terminal_count += symbol->is_terminal;
    }
    grammar->set_words = (grammar->terminal_count + 63) / 64;
}

void grammar_free(Grammar *grammar) {
    arena_free(&grammar->arena);
    name_table_free(&grammar->names);
}

const char *associativity_directive(Associativity associativity) {
    static const char *const directives[] = {[ASSOCIATIVITY_UNSAID] = "%precedence",
                                             [ASSOCIATIVITY_LEFT] = "%left",
                                             [ASSOCIATIVITY_RIGHT] = "%right",
                                             [ASSOCIATIVITY_NONE] = "%nonassoc"};
    return directives[associativity];
}

const Symbol *rule_precedence_token(const Rule *rule) {
    if (rule->precedence || rule->has_no_default_precedence)
        return rule->precedence;
    for (uint32_t i = rule->right.count; i-- > 0;)
        if (rule->right.items[i]->is_terminal)
            return rule->right.items[i];
    return NULL;
}

/* ---- Looking up what the user names ---- */

static bool is_enclosed(const char *name, const char *word) {
    size_t length = strlen(word);
    if (strlen(name) != length + 2 || memcmp(name + 1, word, length) != 0)
        return false;
    char last = name[length + 1];
    return name[0] == '<' ? last == '>' : last == name[0] && (last == '"' || last == '\'');
}

Symbol *grammar_lookup(const Grammar *grammar, const char *word) {
    Symbol *found = NULL;
    VECTOR_EACH (entry, grammar->symbols) {
        Symbol *symbol = *entry;
        if (!strcmp(symbol->name, word) ||
            (symbol->identifier && !strcmp(symbol->identifier, word)))
            return symbol;
        if (!found && (is_enclosed(symbol->name, word) || is_enclosed(word, symbol->name)))
            found = symbol;
    }
    return found;
}

Symbol *grammar_find_symbol(const Grammar *grammar, const char *word) {
    Symbol *symbol = grammar_lookup(grammar, word);
    if (!symbol)
        complain("'%s' has no symbol called %s", grammar->file, word);
    return symbol;
}
