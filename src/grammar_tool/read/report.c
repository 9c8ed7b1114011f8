/* Reads Bison's XML report into a Grammar, with Expat.
 *
 * Expat calls back as each element opens and closes. The report lists the rules, then the symbols,
 * then the states, so a rule can name a symbol before its entry comes.
 */
#include "private.h"

#include "grammar_tool/method/method.h"

#include <expat.h>
#include <unistd.h>

typedef struct Reader {
    Grammar *grammar;
    XML_Parser parser;
    Map *by_number;
    bool wants_automaton, is_done;
    const Symbol *precedence; /* of the rule that is about to start */
    Buffer text;              /* of the innermost element */
    Rule *rule;               /* the latest */
    State *state;             /* the latest; NULL until the automaton starts */
} Reader;

static bool same(const char *a, const char *b) {
    return *a == *b && !strcmp(a, b);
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
    return grammar_symbol(reader->grammar, text);
}

/* ---- The grammar ---- */

static void open_rule(Reader *reader, const char **attributes) {
    const char *name = attribute(attributes, "percent_prec");
    reader->precedence = *name ? symbol_named(reader, name) : NULL;
}

static void open_symbol(Reader *reader, const char **attributes, bool is_terminal) {
    Symbol *symbol = symbol_named(reader, attribute(attributes, "name"));
    const char *side = attribute(attributes, "assoc");
    symbol->index = number_attribute(attributes, "symbol-number");
    symbol->is_terminal = is_terminal;
    symbol->precedence = number_attribute(attributes, "prec");
    symbol->associativity = same(side, "left")       ? ASSOCIATIVITY_LEFT
                            : same(side, "right")    ? ASSOCIATIVITY_RIGHT
                            : same(side, "nonassoc") ? ASSOCIATIVITY_NONE
                                                     : ASSOCIATIVITY_UNSAID;
    map_put(&reader->grammar->arena, reader->by_number, symbol->index, symbol);
}

static int by_index(const void *a, const void *b) {
    return (int)(*(Symbol *const *)a)->index - (int)(*(Symbol *const *)b)->index;
}

/* Bison's numbers have gaps. */
static void index_symbols(Grammar *grammar) {
    qsort(grammar->symbols.items, grammar->symbols.count, sizeof(Symbol *), by_index);
    grammar_index_symbols(grammar);
    grammar->end = grammar->symbols.items[0];
    grammar->error = grammar->symbols.items[1];
    grammar->accept = grammar->rules.items[0]->left;
}

/* ---- The automaton ---- */

static void stop(Reader *reader) {
    reader->is_done = true;
    XML_StopParser(reader->parser, false);
}

static void open_automaton(Reader *reader) {
    Grammar *grammar = reader->grammar;
    index_symbols(grammar);
    if (!reader->wants_automaton) {
        stop(reader);
        return;
    }
    grammar->bison_automaton = ARENA_NEW(&grammar->arena, Automaton);
    *grammar->bison_automaton = (Automaton){.grammar = grammar, .method = METHOD_BISON};
}

static void open_state(Reader *reader) {
    Grammar *grammar = reader->grammar;
    reader->state = ARENA_NEW(&grammar->arena, State);
    reader->state->number = grammar->bison_automaton->states.count;
    reader->state->moves = ARENA_ARRAY(&grammar->arena, Move, grammar->symbols.count);
    VECTOR_PUSH(&grammar->arena, grammar->bison_automaton->states, reader->state);
}

static void open_in_state(Reader *reader, const char *element, const char **attributes) {
    Grammar *grammar = reader->grammar;
    State *state = reader->state;
    if (same(element, "item")) {
        const Rule *rule = grammar->rules.items[number_attribute(attributes, "rule-number")];
        VECTOR_PUSH(&grammar->arena, state->items,
                    (Item){.rule = rule, .dot = number_attribute(attributes, "dot")});
    } else if (same(element, "lookaheads")) {
        VECTOR_LAST(state->items).reduces_on = set_new(grammar);
    } else if (same(element, "transition")) {
        const Symbol *symbol = symbol_named(reader, attribute(attributes, "symbol"));
        state->moves[symbol->index] = (Move){symbol->is_terminal ? MOVE_SHIFT : MOVE_GOTO,
                                             number_attribute(attributes, "state")};
    } else if (same(element, "reduction") && same(attribute(attributes, "rule"), "accept")) {
        state->moves[grammar->end->index] = (Move){MOVE_ACCEPT, 0};
    } else if (same(element, "resolution")) {
        Settlement settlement = {
            .rule = grammar->rules.items[number_attribute(attributes, "rule")],
            .token = symbol_named(reader, attribute(attributes, "symbol")),
            .outcome = keep(reader, attribute(attributes, "type")),
        };
        VECTOR_PUSH(&grammar->arena, state->settlements, settlement);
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
        open_automaton(reader);
}

static void close_element(void *context, const char *element) {
    Reader *reader = context;
    Arena *arena = &reader->grammar->arena;
    const char *text = buffer_text(&reader->text);
    if (same(element, "symbol") && reader->state) {
        set_add(VECTOR_LAST(reader->state->items).reduces_on, symbol_named(reader, text)->index);
    } else if (same(element, "symbol")) {
        VECTOR_PUSH(arena, reader->rule->right, symbol_named(reader, text));
    } else if (same(element, "lhs")) {
        reader->rule = grammar_add_rule(reader->grammar, symbol_named(reader, text), NULL, 0);
        reader->rule->precedence = reader->precedence;
    } else if (same(element, "resolution")) {
        VECTOR_LAST(reader->state->settlements).reason = keep(reader, text);
    } else if (same(element, "automaton")) {
        stop(reader);
    }
}

static void add_text(void *context, const char *text, int length) {
    buffer_append(&((Reader *)context)->text, text, length);
}

const char *report_read(Grammar *grammar, int input, bool wants_automaton, Map *by_number) {
    enum { CHUNK = 1 << 16 };
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        return "out of memory";
    Reader reader = {grammar, parser, by_number, .wants_automaton = wants_automaton};
    XML_SetUserData(parser, &reader);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, add_text);
    /* All of it is taken, wanted or not, so that Bison can finish. */
    char chunk[CHUNK];
    bool goes_on = true;
    for (ssize_t length; (length = read(input, chunk, CHUNK)) > 0;)
        goes_on = goes_on && XML_Parse(parser, chunk, (int)length, false) == XML_STATUS_OK;
    if (goes_on)
        XML_Parse(parser, NULL, 0, true);
    const char *fault = reader.is_done ? NULL : XML_ErrorString(XML_GetErrorCode(parser));
    XML_ParserFree(parser);
    buffer_free(&reader.text);
    return fault;
}
