/* The `page` command: one HTML file that holds a script, and as JSON all that the script shows.
 *
 * The JSON comes in parts, each under its own key. The playground asks for them by --part as its
 * views need them, so that a key press costs only what is on the screen.
 */
#include "private.h"

#include "grammar_tool/explain/explain.h"

/* The page without data, and the parser that it needs when it is on its own. */
extern const char embedded_grammar_html[], embedded_offline_parser_js[];

enum {
    MOST_RULES_FOR_ALL_METHODS = 64,
    EXAMPLE_COUNT = 12,
    MOST_QUICK_CONFLICT_EXAMPLES = 12, /* in a part asked for alone, which someone is waiting for */
};

typedef struct Page {
    Buffer *out;
    Grammar *grammar;
    Method method; /* the one that the page opens with */
    bool is_whole;
    Automaton *automata[METHOD_BISON + 1];
    const char *refusals[METHOD_BISON + 1];
} Page;

static void write_refusal(Page *page, const char *key, const char *refusal) {
    json_open(page->out, key, '{');
    json_text(page->out, "refusal", refusal);
    buffer_char(page->out, '}');
}

/* Builds each automaton once. Past a limit, it writes the refusal under `key` and gives NULL. */
static Automaton *automaton_for(Page *page, const char *key, Method method) {
    if (!page->automata[method] && !page->refusals[method])
        page->automata[method] = automaton_try(page->grammar, method, &page->refusals[method]);
    if (!page->automata[method])
        write_refusal(page, key, page->refusals[method]);
    return page->automata[method];
}

static bool has_method(const Page *page, Method method) {
    return method == page->method ||
           (method != METHOD_BISON && page->grammar->rules.count <= MOST_RULES_FOR_ALL_METHODS + 1);
}

/* ---- The parts for the whole grammar ---- */

static void write_grammar(Page *page, const char *key) {
    data_write_grammar(page->out, key, page->grammar);
    json_text(page->out, "method", method_option(page->method));
    json_open(page->out, "methods", '{');
    for (Method method = 0; method < METHOD_BISON; method++)
        json_text(page->out, method_option(method), method_title(method));
    if (page->method == METHOD_BISON)
        json_text(page->out, method_option(METHOD_BISON),
                  arena_printf(&page->grammar->arena, "Bison's %s",
                               listing_method(page->grammar->bison_automaton)));
    buffer_char(page->out, '}');
}

static void write_classes(Page *page, const char *key) {
    classify_json(page->out, key, page->grammar);
}

static void write_rounds(Page *page, const char *key) {
    data_write_rounds(page->out, key, page->grammar);
}

static void write_examples(Page *page, const char *key) {
    examples_json(page->out, key, page->grammar, EXAMPLE_COUNT);
}

static void write_lexicon(Page *page, const char *key) {
    lexicon_json(page->out, key, page->grammar);
}

static void write_transforms(Page *page, const char *key) {
    json_open(page->out, key, '{');
    transform_json(page->out, "left-recursion", page->grammar, (Transforms){true, false});
    transform_json(page->out, "left-factor", page->grammar, (Transforms){false, true});
    transform_json(page->out, "both", page->grammar, (Transforms){true, true});
    buffer_char(page->out, '}');
}

/* For each LR(1) state, the LALR state that it is merged into. */
static void write_merges(Page *page, const char *key) {
    if (page->is_whole && !(has_method(page, METHOD_LALR) && has_method(page, METHOD_LR1)))
        return;
    const Automaton *lalr = automaton_for(page, key, METHOD_LALR);
    const Automaton *lr1 = lalr ? automaton_for(page, key, METHOD_LR1) : NULL;
    if (!lr1)
        return;
    State **merged = automaton_merges(lalr, lr1);
    json_open(page->out, key, '[');
    for (uint32_t i = 0; i < lr1->states.count; i++)
        json_number(page->out, NULL, merged[i]->number);
    buffer_char(page->out, ']');
}

/* ---- The parts for one method ---- */

static void write_parser(Page *page, const char *key, Method method) {
    if (method == METHOD_LL1)
        data_write_ll_table(page->out, key, ll_build(page->grammar));
    else if (automaton_for(page, key, method))
        data_write_automaton(page->out, key, page->automata[method]);
}

static void write_conflicts(Page *page, const char *key, Method method) {
    Parser parser = {.grammar = page->grammar};
    if (method == METHOD_LL1)
        parser.table = ll_build(page->grammar);
    else
        parser.automaton = automaton_for(page, key, method);
    ConflictFilter filter = {.most_examples = page->is_whole ? 0 : MOST_QUICK_CONFLICT_EXAMPLES};
    if (parser.table || parser.automaton)
        conflicts_json(page->out, key, &parser, &filter);
}

static void write_drawing(Page *page, const char *key, Method method) {
    if (method == METHOD_LL1 || !automaton_for(page, key, method))
        return;
    Document document = {0};
    Buffer svg = {0};
    listing_graph(&document, page->automata[method], &(Filter){0});
    const char *refusal = document_write(&document, &svg, FORMAT_SVG, true);
    if (refusal)
        write_refusal(page, key, refusal);
    else
        json_bytes(page->out, key, svg.bytes, svg.length);
    buffer_free(&svg);
    document_free(&document);
}

/* ---- The command ---- */

typedef struct Part {
    const char *name;
    void (*write)(Page *page, const char *key);
    void (*write_for_method)(Page *page, const char *key, Method method); /* key "parser:slr" */
} Part;

static const Part parts[] = {
    {"grammar", .write = write_grammar},
    {"classes", .write = write_classes},
    {"rounds", .write = write_rounds},
    {"examples", .write = write_examples},
    {"lexicon", .write = write_lexicon},
    {"transforms", .write = write_transforms},
    {"merges", .write = write_merges},
    {"parser", .write_for_method = write_parser},
    {"conflicts", .write_for_method = write_conflicts},
    {"drawing", .write_for_method = write_drawing},
    {0},
};

static void write_part(Page *page, const Part *part) {
    if (part->write) {
        part->write(page, part->name);
        return;
    }
    for (Method method = 0; method <= METHOD_BISON; method++) {
        if (page->is_whole ? !has_method(page, method) : method != page->method)
            continue;
        const char *key =
            arena_printf(&page->grammar->arena, "%s:%s", part->name, method_option(method));
        part->write_for_method(page, key, method);
    }
}

/* Sets a bit for each part that is named, with commas between. */
static bool read_parts(const char *names, uint32_t *chosen) {
    do {
        size_t length = strcspn(names, ",");
        const Part *part = parts;
        while (part->name &&
               (strlen(part->name) != length || memcmp(part->name, names, length) != 0))
            part++;
        if (!part->name)
            return complain("the page's data has no part called '%.*s'", (int)length, names);
        *chosen |= 1U << (part - parts);
        names += length;
    } while (*names++);
    return true;
}

static bool write_data(Buffer *out, Request *request) {
    const char *names = request->options[OPTION_PART];
    uint32_t chosen = names ? 0 : UINT32_MAX;
    Grammar grammar = {0};
    bool is_loaded =
        (!names || read_parts(names, &chosen)) &&
        request_load(request, &grammar, request->operand_count ? request->operands[0] : NULL);
    if (is_loaded) {
        Page page = {out, &grammar, request->method, .is_whole = !names};
        json_open(out, NULL, '{');
        for (const Part *part = parts; part->name; part++)
            if (chosen >> (part - parts) & 1)
                write_part(&page, part);
        buffer_string(out, "}\n");
    }
    grammar_free(&grammar);
    return is_loaded;
}

static bool write_page(Buffer *out, Request *request) {
    const char *names = request->options[OPTION_PART];
    if (request->format == FORMAT_JSON)
        return write_data(out, request);
    if (names) {
        if (strcmp(names, "shell") != 0)
            return complain("--part=%s needs --format=json", names);
        if (request->operand_count || request->options[OPTION_METHOD] ||
            request->options[OPTION_START])
            return complain("--part=shell is the page without a grammar, and takes none");
        buffer_string(out, embedded_grammar_html);
        return true;
    }
    Buffer data = {0};
    bool is_written = write_data(&data, request);
    if (is_written) {
        buffer_printf(out, "%s<script>\n%s</script>\n", embedded_grammar_html,
                      embedded_offline_parser_js);
        json_script(out, "data", &data);
    }
    buffer_free(&data);
    return is_written;
}

static int page_run(Buffer *out, Request *request) {
    return !write_page(out, request);
}

const Command page_commands[] = {
    {"page", "[FILE]", "A web page about the grammar, with a parser to step through", NEEDS_NOTHING,
     .most_operands = 1, .options = TAKES(METHOD) | TAKES(START) | TAKES(PART),
     .formats = WRITES(TEXT) | WRITES(JSON), .run = page_run},
    {0}};
