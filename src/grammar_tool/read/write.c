/* Writes a grammar in the textbooks' notation, so that it reads back as the same grammar. */
#include "draft.h"

typedef struct Writer {
    Buffer *out;
    const Grammar *grammar;
    Arena arena;
    const char **spellings; /* by symbol */
} Writer;

/* Bison's names can hold more than ours: $@1 for an action, and dots. */
static const char *spell(Writer *writer, const Symbol *symbol) {
    const char *name = symbol->name;
    bool is_sign = !name[strspn(name, ".-+*/=<>!&^~?:@%\\")];
    if (is_sign || strchr("'\"<", *name) || !strpbrk(name, "$@."))
        return name;
    if (symbol->is_terminal)
        return arena_printf(&writer->arena, "'%s'", name);
    char *plain = arena_string(&writer->arena, name, strlen(name));
    for (char *sign = plain; (sign = strpbrk(sign, "$@."));)
        *sign = '_';
    return arena_printf(&writer->arena, "<%s>", plain);
}

static void write_declarations(Writer *writer) {
    Buffer *out = writer->out;
    const Grammar *grammar = writer->grammar;
    uint32_t highest = 0;
    size_t start = out->length;
    VECTOR_EACH (symbol, grammar->symbols) {
        const char *name = writer->spellings[(*symbol)->index];
        highest = MAX(highest, (*symbol)->precedence);
        if ((*symbol)->is_terminal && !(*symbol)->is_useless && words_needs_declaring(name))
            buffer_printf(out, "%s %s", out->length > start ? "" : "%token", name);
    }
    buffer_string(out, out->length > start ? "\n" : "");
    for (uint32_t level = 1; level <= highest; level++) {
        start = out->length;
        VECTOR_EACH (symbol, grammar->symbols)
            if ((*symbol)->precedence == level)
                buffer_printf(
                    out, "%s %s",
                    out->length > start ? "" : associativity_directive((*symbol)->associativity),
                    writer->spellings[(*symbol)->index]);
        buffer_string(out, out->length > start ? "\n" : "");
    }
}

/* A bare ; or . at the end of a rule might be taken to close it. */
static void write_alternative(Writer *writer, const Rule *rule) {
    VECTOR_EACH (symbol, rule->right) {
        const char *name = writer->spellings[(*symbol)->index];
        bool might_close = symbol + 1 == symbol_end && !name[1] && strchr(";.,", *name) &&
                           rule == VECTOR_LAST(rule->left->rules);
        buffer_printf(writer->out, might_close ? " '%s'" : " %s", name);
    }
    if (!rule->right.count)
        buffer_string(writer->out, " ε");
    if (rule->precedence && rule->precedence->precedence)
        buffer_printf(writer->out, " %%prec %s", writer->spellings[rule->precedence->index]);
}

/* The alternatives share a line if they fit on one. */
static void write_rules(Writer *writer, const Symbol *symbol) {
    enum { WIDEST_LINE = 80 };
    Buffer *out = writer->out;
    const char *name = writer->spellings[symbol->index];
    size_t start = out->length;
    for (int indent = 0;; indent = (int)text_width(name) + 2) {
        out->length = start;
        buffer_printf(out, "%s ->", name);
        VECTOR_EACH (rule, symbol->rules) {
            if (rule > symbol->rules.items)
                buffer_printf(out, "%s%*s|", indent ? "\n" : " ", indent, "");
            write_alternative(writer, *rule);
        }
        if (indent || text_width(buffer_text(out) + start) <= WIDEST_LINE)
            break;
    }
    buffer_char(out, '\n');
}

void text_grammar(Buffer *out, const Grammar *grammar) {
    Writer writer = {.out = out, .grammar = grammar};
    writer.spellings = ARENA_ARRAY(&writer.arena, const char *, grammar->symbols.count);
    VECTOR_EACH (symbol, grammar->symbols)
        writer.spellings[(*symbol)->index] =
            *symbol == grammar->end ? "'$'" : spell(&writer, *symbol);
    write_declarations(&writer);
    write_rules(&writer, grammar->start);
    VECTOR_EACH (symbol, grammar->symbols)
        if (!(*symbol)->is_terminal && *symbol != grammar->accept && *symbol != grammar->start)
            write_rules(&writer, *symbol);
    arena_free(&writer.arena);
}
