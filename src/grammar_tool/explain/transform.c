/* The `transform` command: runs the transformations one after another, and prints the result in
 * textbook notation. Each keeps the language, but not the trees.
 */
#include "draft.h"

#include "grammar_tool/read/read.h"

typedef struct Rewriting {
    Grammar *original; /* its arena holds the words */
    Grammar *current;
    VECTOR(Grammar *) made;
    Texts steps;
    bool is_changed;
    const char *refusal;
} Rewriting;

static void note(Rewriting *rewriting, const char *step) {
    Arena *arena = &rewriting->original->arena;
    VECTOR_PUSH(arena, rewriting->steps, arena_printf(arena, "%s", step));
}

/* A draft leaves these out. */
static void note_useless(Rewriting *rewriting) {
    const Grammar *grammar = rewriting->current;
    Texts names = {0};
    VECTOR_EACH (symbol, grammar->symbols)
        if (!(*symbol)->is_terminal && (*symbol)->is_useless)
            VECTOR_PUSH(&rewriting->original->arena, names, (*symbol)->name);
    if (names.count)
        note(rewriting,
             arena_printf(&rewriting->original->arena, "Left out %s, which no sentence needs.",
                          texts_join(rewriting->original, names, ", ")));
}

/* With no transformation, it only copies what is useful. Gives false if the result is too large. */
static bool apply(Rewriting *rewriting, void (*transformation)(Draft *)) {
    Grammar *result = ARENA_NEW(&rewriting->original->arena, Grammar);
    VECTOR_PUSH(&rewriting->original->arena, rewriting->made, result);
    note_useless(rewriting);
    Draft draft;
    draft_begin(&draft, rewriting->current, result);
    if (transformation && !draft_is_too_large(&draft))
        transformation(&draft);
    if (!draft_finish(&draft))
        return false;
    VECTOR_EACH (step, draft.steps)
        note(rewriting, *step);
    rewriting->is_changed |= draft.steps.count != 0;
    rewriting->current = result;
    return true;
}

/* The book's algorithm often works in spite of ε-rules, and then gives the answer that a student
 * would. Only if it does not is the grammar put into the form that it is proved for.
 */
static bool apply_left_recursion(Rewriting *rewriting) {
    Grammar *before = rewriting->current;
    uint32_t step_count = rewriting->steps.count;
    if (!apply(rewriting, remove_left_recursion))
        return false;
    if (!has_left_recursion(rewriting->current))
        return true;
    rewriting->current = before;
    rewriting->steps.count = step_count;
    return apply(rewriting, remove_empty_rules) && apply(rewriting, remove_cycles) &&
           apply(rewriting, remove_left_recursion);
}

static bool uses_end(const Grammar *grammar) {
    VECTOR_EACH (rule, grammar->rules)
        VECTOR_EACH (symbol, (*rule)->right)
            if (*symbol == grammar->end && !rule_is_start(grammar, *rule))
                return true;
    return false;
}

static bool has_precedence(const Grammar *grammar) {
    VECTOR_EACH (symbol, grammar->symbols)
        if ((*symbol)->precedence)
            return true;
    return false;
}

static Rewriting rewrite(Grammar *grammar, Transforms transforms) {
    Rewriting rewriting = {grammar, .current = grammar};
    if (uses_end(grammar)) {
        rewriting.refusal = "a rule holds the end of input, which textbook notation cannot say";
        return rewriting;
    }
    if (has_precedence(grammar))
        note(&rewriting,
             "Left out the precedence declarations, which would not fit the new rules.");
    if (!apply(&rewriting, NULL) ||
        (transforms.removes_left_recursion && !apply_left_recursion(&rewriting)) ||
        (transforms.factors && !apply(&rewriting, left_factor)) || !apply(&rewriting, NULL))
        rewriting.refusal =
            arena_printf(&grammar->arena, "the rewriting needs more than %d rules or %d symbols",
                         MOST_DRAFT_RULES, MOST_DRAFT_SYMBOLS);
    else if (!rewriting.is_changed)
        note(&rewriting, !transforms.factors ? "There is no left recursion."
                         : transforms.removes_left_recursion
                             ? "There is no left recursion, and no common prefix."
                             : "There is no common prefix.");
    return rewriting;
}

static void rewriting_free(Rewriting *rewriting) {
    VECTOR_EACH (grammar, rewriting->made)
        grammar_free(*grammar);
}

static const char *result_text(const Rewriting *rewriting) {
    Buffer text = {0};
    text_grammar(&text, rewriting->current);
    return text_keep(rewriting->original, &text);
}

static void write_json(Buffer *out, const char *key, const Rewriting *rewriting) {
    json_open(out, key, '{');
    json_text(out, "refusal", rewriting->refusal);
    if (!rewriting->refusal) {
        json_text(out, "text", result_text(rewriting));
        write_texts(out, "steps", &rewriting->steps);
        write_flag(out, "changed", rewriting->is_changed);
        json_open(out, "rules", '[');
        VECTOR_EACH (rule, rewriting->current->rules) {
            if (rule_is_start(rewriting->current, *rule))
                continue;
            json_open(out, NULL, '{');
            json_text(out, "left", (*rule)->left->name);
            write_names(out, "right", &(*rule)->right);
            buffer_char(out, '}');
        }
        buffer_char(out, ']');
    }
    buffer_char(out, '}');
}

void transform_json(Buffer *out, const char *key, Grammar *grammar, Transforms transforms) {
    Rewriting rewriting = rewrite(grammar, transforms);
    write_json(out, key, &rewriting);
    rewriting_free(&rewriting);
}

static bool write_document(Buffer *out, const Request *request, const Rewriting *rewriting) {
    Document document = {0};
    DocList *list = document_list(&document, LIST_BULLETS);
    VECTOR_EACH (step, rewriting->steps)
        doc_list_item(list, "%s", *step);
    document_verbatim(&document, "%s", result_text(rewriting));
    return request_write(request, &document, out);
}

int transform_run(Buffer *out, Request *request) {
    bool recursion = request->options[OPTION_LEFT_RECURSION],
         factor = request->options[OPTION_LEFT_FACTOR];
    Rewriting rewriting =
        rewrite(request->grammar, (Transforms){recursion || !factor, factor || !recursion});
    bool is_done = !rewriting.refusal || complain("%s", rewriting.refusal);
    if (request->format == FORMAT_JSON) {
        write_json(out, NULL, &rewriting);
        buffer_char(out, '\n');
    } else if (is_done && request->format == FORMAT_TEXT) {
        VECTOR_EACH (step, rewriting.steps)
            buffer_printf(out, "// %s\n", *step);
        buffer_string(out, result_text(&rewriting));
    } else if (is_done) {
        is_done = write_document(out, request, &rewriting);
    }
    rewriting_free(&rewriting);
    return !is_done;
}
