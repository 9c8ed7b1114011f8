/* The notes that lead from a message into the macros that made its token.
 *
 * The preprocessor gives each token of a replacement the location of the macro's name, and records
 * nothing else. So the way back is found afterwards: if a message points at a macro's name, its
 * definition is searched for the token in question, and so are the macros that it uses.
 */
#include "private.h"

enum { DEEPEST_CHAIN = 6, MOST_TOKENS = 5000 };

typedef struct Step {
    const Name *macro;
    Location location; /* in its definition */
} Step;

typedef struct Search {
    Diagnostics *diag;
    const char *subject;
    Step chain[DEEPEST_CHAIN];
    int tokens_left;
} Search;

void diag_know_names(Diagnostics *diag, NameTable *names,
                     Location (*macro_location)(const struct Macro *macro)) {
    diag->names = names;
    diag->macro_location = macro_location;
}

static const Name *word_at(Diagnostics *diag, Location location) {
    const char *text = diag_text_at(diag, location);
    return name_intern(diag->names, text, diag_token_length(diag, text));
}

/* Where the definition of a macro has its name, if the word at `use` calls it. */
static Location definition_of(Diagnostics *diag, const Name *word, Location use) {
    Location definition = word->macro ? diag->macro_location(word->macro) : NO_LOCATION;
    if (!definition || definition == use)
        return NO_LOCATION;
    const char *after = diag_text_at(diag, use) + word->length;
    bool takes_arguments = diag_text_at(diag, definition)[word->length] == '(';
    return !takes_arguments || after[strspn(after, " \t\n")] == '(' ? definition : NO_LOCATION;
}

/* Gives the length of the chain that ends at the subject, or 0. */
static int search_macro(Search *search, int depth, const Name *macro, Location definition) {
    Diagnostics *diag = search->diag;
    Location at = definition + macro->length;
    const char *text = diag_text_at(diag, at);
    if (*text == '(')
        at += strcspn(text, ")\n") + (text[strcspn(text, ")\n")] == ')');
    for (; search->tokens_left-- > 0; at += diag_token_length(diag, text)) {
        text = diag_text_at(diag, at);
        if (!*text || *text == '\n' || strncmp(text, "//", 2) == 0)
            break;
        const Name *word = word_at(diag, at);
        search->chain[depth] = (Step){macro, at};
        if (strcmp(word->text, search->subject) == 0)
            return depth + 1;
        Location inner = word != macro && depth + 1 < DEEPEST_CHAIN ? definition_of(diag, word, at)
                                                                    : NO_LOCATION;
        int length = inner ? search_macro(search, depth + 1, word, inner) : 0;
        if (length)
            return length;
    }
    return 0;
}

/* A message about a directive, or about the call itself, has no expansion behind it. */
static bool is_about_expansion(Diagnostics *diag, const Message *message, Location definition) {
    size_t length;
    const char *line = diag_source_line(diag, message->location, 0, &length);
    bool is_defined_later =
        definition > message->location &&
        diag_inclusion_at(diag, definition) == diag_inclusion_at(diag, message->location);
    return line[strspn(line, " \t")] != '#' && !is_defined_later &&
           message->id != DIAG_MACRO_ARGUMENT_COUNT && message->id != DIAG_UNTERMINATED_MACRO_CALL;
}

void diag_note_macros(Diagnostics *diag, const Message *message) {
    if (!diag->names)
        return;
    const Name *macro = word_at(diag, message->location);
    Location definition = definition_of(diag, macro, message->location);
    if (!definition || !is_about_expansion(diag, message, definition))
        return;
    Search search = {.diag = diag, .subject = message->hints.subject, .tokens_left = MOST_TOKENS};
    int length = search.subject ? search_macro(&search, 0, macro, definition) : 0;
    /* How the C library spells NULL or EOF would only distract. */
    if (!length && !diag_in_system_header(diag, definition))
        search.chain[length++] = (Step){macro, definition};
    for (int i = 0; i < length; i++) {
        Step step = search.chain[i];
        const char *text =
            arena_printf(&diag->arena, diag_row(DIAG_IN_EXPANSION).message, step.macro->text);
        diag_queue(diag, (Message){.id = DIAG_IN_EXPANSION,
                                   .severity = SEVERITY_NOTE,
                                   .location = step.location,
                                   .origin = message->origin,
                                   .text = text});
    }
}
