/* Reads Bison's XML report into a Grammar, with Expat.
 *
 * Expat calls back as each element opens and closes. The report lists the rules, then the symbols,
 * then the states, so a rule can name a symbol before its entry comes.
 */
#include "grammar_tool.h"

#include <expat.h>

typedef struct Reader {
    Grammar *grammar;
    Map symbols;  /* by the address of the interned name */
    Buffer text;  /* of the innermost element */
    Rule *rule;   /* the latest */
    State *state; /* the latest; NULL until the automaton starts */
} Reader;

static bool same(const char *a, const char *b) {
    return a && !strcmp(a, b);
}

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (same(attributes[0], name))
            return attributes[1];
    return "";
}

static uint32_t number_attribute(const char **attributes, const char *name) {
    return strtoul(attribute(attributes, name), NULL, 10);
}

static const char *keep(Reader *reader, const char *text) {
    return name_intern_string(&reader->grammar->names, text)->text;
}

static Symbol *symbol_named(Reader *reader, const char *text) {
    Arena *arena = &reader->grammar->arena;
    const char *name = keep(reader, text);
    Symbol *symbol = map_get(&reader->symbols, (uintptr_t)name);
    if (!symbol) {
        symbol = ARENA_NEW(arena, Symbol);
        symbol->name = name;
        map_put(arena, &reader->symbols, (uintptr_t)name, symbol);
    }
    return symbol;
}

/* ---- The grammar ---- */

static bool is_useless(const char **attributes) {
    return same(attribute(attributes, "usefulness"), "useless-in-grammar");
}

static void open_rule(Reader *reader, const char **attributes) {
    Grammar *grammar = reader->grammar;
    const char *precedence = attribute(attributes, "percent_prec");
    reader->rule = ARENA_NEW(&grammar->arena, Rule);
    *reader->rule = (Rule){.number = grammar->rules.count,
                           .is_useless = is_useless(attributes),
                           .precedence = *precedence ? symbol_named(reader, precedence) : NULL};
    VECTOR_PUSH(&grammar->arena, grammar->rules, reader->rule);
}

static void open_symbol(Reader *reader, const char **attributes, bool is_terminal) {
    Grammar *grammar = reader->grammar;
    Symbol *symbol = symbol_named(reader, attribute(attributes, "name"));
    symbol->number = number_attribute(attributes, "symbol-number");
    symbol->is_terminal = is_terminal;
    symbol->has_precedence = number_attribute(attributes, "prec");
    symbol->is_useless = is_useless(attributes);
    grammar->terminal_count += is_terminal;
    VECTOR_PUSH(&grammar->arena, grammar->symbols, symbol);
}

static int by_number(const void *a, const void *b) {
    return (int)(*(Symbol *const *)a)->number - (int)(*(Symbol *const *)b)->number;
}

static void index_symbols(Grammar *grammar) {
    qsort(grammar->symbols.items, grammar->symbols.count, sizeof(Symbol *), by_number);
    for (uint32_t i = 0; i < grammar->symbols.count; i++)
        grammar->symbols.items[i]->index = i;
}

/* ---- The automaton ---- */

static void open_state(Reader *reader) {
    Grammar *grammar = reader->grammar;
    reader->state = ARENA_NEW(&grammar->arena, State);
    reader->state->number = grammar->states.count;
    reader->state->moves = ARENA_ARRAY(&grammar->arena, Move, grammar->symbols.count);
    VECTOR_PUSH(&grammar->arena, grammar->states, reader->state);
}

static void open_reduction(Reader *reader, const char **attributes) {
    Move *moves = reader->state->moves;
    if (same(attribute(attributes, "rule"), "accept"))
        moves[0] = (Move){MOVE_ACCEPT, 0};
    else if (same(attribute(attributes, "enabled"), "true"))
        moves[symbol_named(reader, attribute(attributes, "symbol"))->index] =
            (Move){MOVE_REDUCE, number_attribute(attributes, "rule")};
}

static void open_in_state(Reader *reader, const char *element, const char **attributes) {
    Grammar *grammar = reader->grammar;
    State *state = reader->state;
    if (same(element, "item")) {
        const Rule *rule = grammar->rules.items[number_attribute(attributes, "rule-number")];
        VECTOR_PUSH(&grammar->arena, state->items,
                    (Item){.rule = rule, .dot = number_attribute(attributes, "dot")});
    } else if (same(element, "lookaheads")) {
        VECTOR_LAST(state->items).lookaheads =
            ARENA_ARRAY(&grammar->arena, bool, grammar->terminal_count);
    } else if (same(element, "transition")) {
        const Symbol *symbol = symbol_named(reader, attribute(attributes, "symbol"));
        state->moves[symbol->index] = (Move){symbol->is_terminal ? MOVE_SHIFT : MOVE_GOTO,
                                             number_attribute(attributes, "state")};
    } else if (same(element, "reduction")) {
        open_reduction(reader, attributes);
    } else if (same(element, "resolution")) {
        Settlement settlement = {
            .rule = grammar->rules.items[number_attribute(attributes, "rule")],
            .token = symbol_named(reader, attribute(attributes, "symbol")),
            .outcome = keep(reader, attribute(attributes, "type")),
        };
        VECTOR_PUSH(&grammar->arena, state->settlements, settlement);
    }
}

static void link_states(Grammar *grammar) {
    VECTOR_EACH (state, grammar->states) {
        VECTOR_EACH (symbol, grammar->symbols) {
            State *next = state_after(grammar, *state, *symbol);
            if (!next)
                continue;
            next->symbol = *symbol;
            VECTOR_PUSH(&grammar->arena, next->predecessors, *state);
        }
    }
}

/* ---- What Expat calls ---- */

static void open_element(void *context, const char *element, const char **attributes) {
    Reader *reader = context;
    reader->text.length = 0;
    if (same(element, "state"))
        open_state(reader);
    else if (reader->state)
        open_in_state(reader, element, attributes);
    else if (same(element, "rule"))
        open_rule(reader, attributes);
    else if (same(element, "terminal") || same(element, "nonterminal"))
        open_symbol(reader, attributes, same(element, "terminal"));
    else if (same(element, "automaton"))
        index_symbols(reader->grammar);
}

static void close_element(void *context, const char *element) {
    Reader *reader = context;
    Arena *arena = &reader->grammar->arena;
    const char *text = buffer_text(&reader->text);
    if (same(element, "symbol") && reader->state) {
        VECTOR_LAST(reader->state->items).lookaheads[symbol_named(reader, text)->index] = true;
    } else if (same(element, "symbol")) {
        VECTOR_PUSH(arena, reader->rule->right, symbol_named(reader, text));
    } else if (same(element, "lhs")) {
        reader->rule->left = symbol_named(reader, text);
        VECTOR_PUSH(arena, reader->rule->left->rules, reader->rule);
    } else if (same(element, "resolution")) {
        VECTOR_LAST(reader->state->settlements).reason = keep(reader, text);
    }
}

static void add_text(void *context, const char *text, int length) {
    buffer_append(&((Reader *)context)->text, text, length);
}

bool report_read(Grammar *grammar, const Buffer *xml) {
    Reader reader = {.grammar = grammar};
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        return complain("out of memory");
    XML_SetUserData(parser, &reader);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, add_text);
    bool is_read = XML_Parse(parser, xml->bytes, (int)xml->length, true) == XML_STATUS_OK;
    if (is_read)
        link_states(grammar);
    else
        complain("cannot read Bison's report on '%s' (are its names in UTF-8?): %s", grammar->file,
                 XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    buffer_free(&reader.text);
    return is_read;
}

/* ---- Looking up what the user names ---- */

static bool is_quoted(const char *name, const char *word) {
    size_t length = strlen(word);
    return strchr("\"'", name[0]) && strlen(name) == length + 2 && !memcmp(name + 1, word, length);
}

Symbol *grammar_find_symbol(const Grammar *grammar, const char *word) {
    Symbol *found = NULL;
    VECTOR_EACH (entry, grammar->symbols) {
        Symbol *symbol = *entry;
        if (same(symbol->name, word) || same(symbol->identifier, word))
            return symbol;
        if (!found && is_quoted(symbol->name, word))
            found = symbol;
    }
    if (!found)
        complain("'%s' has no symbol called %s", grammar->file, word);
    return found;
}
