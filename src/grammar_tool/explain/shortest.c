/* The `examples` command: a language's sentences, the shortest first, and then in the order of
 * their tokens.
 *
 * Each rule is cut into joins of two parts: A → X Y Z is (X Y) Z. Every symbol and join has a list
 * of its first strings, and one queue holds the candidates for all the lists. A string is never
 * smaller than its parts, so the smallest candidate always belongs next in its list, unless it is
 * there already. This is Knuth's generalization of Dijkstra's algorithm (1977), made to go on after
 * the first answer. Ambiguity, cycles and empty rules need no special care.
 */
#include "private.h"

enum { LONGEST_EXAMPLE = 1000, MOST_CANDIDATES = 1000000, MOST_TOKENS_HELD = 8000000 };

typedef struct Part Part;

/* A string that a part derives. In a join, it is made of the parts' strings with these ranks. */
typedef struct Candidate {
    Part *part;
    Symbol **tokens;
    uint32_t length, ranks[2];
} Candidate;

typedef VECTOR(Candidate *) Candidates;

struct Part {
    Part *halves[2];         /* of a join */
    VECTOR(Part *) supplied; /* the nonterminals that it is a right side of */
    Candidates strings;
    Candidates waiting; /* joins that need its next string */
};

typedef struct Enumeration {
    Arena *arena;
    uint32_t count; /* wanted */
    Heap heap;
    size_t tokens_held;
    bool has_skipped; /* a string that was too long */
} Enumeration;

typedef struct Sentences {
    Candidates strings;
    bool is_complete;    /* the language has no more */
    const char *message; /* why there are fewer than were asked for */
} Sentences;

static int compare_tokens(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    for (uint32_t i = 0; a->tokens != b->tokens && i < a->length; i++)
        if (a->tokens[i] != b->tokens[i])
            return a->tokens[i]->index < b->tokens[i]->index ? -1 : 1;
    return 0;
}

static void offer(Enumeration *enumeration, Candidate candidate) {
    heap_push(enumeration->arena, &enumeration->heap, candidate.length,
              arena_copy(enumeration->arena, &candidate, sizeof candidate));
}

static void offer_join(Enumeration *enumeration, Candidate join) {
    Arena *arena = enumeration->arena;
    const Candidate *halves[2];
    for (int side = 0; side < 2; side++) {
        Part *half = join.part->halves[side];
        if (join.ranks[side] >= half->strings.count) {
            VECTOR_PUSH(arena, half->waiting, arena_copy(arena, &join, sizeof join));
            return;
        }
        halves[side] = half->strings.items[join.ranks[side]];
    }
    join.length = halves[0]->length + halves[1]->length;
    if (join.length > LONGEST_EXAMPLE) {
        enumeration->has_skipped = true;
        return;
    }
    enumeration->tokens_held += join.length;
    join.tokens = ARENA_UNCLEARED(arena, Symbol *, join.length);
    for (uint32_t i = 0; i < join.length; i++)
        join.tokens[i] =
            i < halves[0]->length ? halves[0]->tokens[i] : halves[1]->tokens[i - halves[0]->length];
    offer(enumeration, join);
}

static void take(Enumeration *enumeration, Candidate *candidate) {
    Part *part = candidate->part;
    if (part->strings.count == enumeration->count)
        return;
    /* Each pair of ranks is reached from just one other. */
    const uint32_t *ranks = candidate->ranks;
    if (part->halves[0])
        offer_join(enumeration, (Candidate){part, .ranks = {ranks[0], ranks[1] + 1}});
    if (part->halves[0] && !ranks[1])
        offer_join(enumeration, (Candidate){part, .ranks = {ranks[0] + 1, 0}});

    const Candidate *last = part->strings.count ? VECTOR_LAST(part->strings) : NULL;
    if (last && last->length == candidate->length && !compare_tokens(last, candidate))
        return;
    VECTOR_PUSH(enumeration->arena, part->strings, candidate);
    VECTOR_EACH (nonterminal, part->supplied)
        offer(enumeration,
              (Candidate){*nonterminal, candidate->tokens, .length = candidate->length});
    Candidates waiting = part->waiting;
    part->waiting = (Candidates){0};
    VECTOR_EACH (join, waiting)
        offer_join(enumeration, **join);
}

static void add_rule(Enumeration *enumeration, Part *symbols, const Rule *rule) {
    Part *left = &symbols[rule->left->index];
    if (!rule->right.count) {
        offer(enumeration, (Candidate){.part = left});
        return;
    }
    Part *whole = &symbols[rule->right.items[0]->index];
    for (uint32_t i = 1; i < rule->right.count; i++) {
        Part join = {.halves = {whole, &symbols[rule->right.items[i]->index]}};
        whole = arena_copy(enumeration->arena, &join, sizeof join);
        offer_join(enumeration, (Candidate){.part = whole});
    }
    VECTOR_PUSH(enumeration->arena, whole->supplied, left);
}

/* The tokens that nobody can type, `error` and the end of input, get no string. */
static Sentences enumerate(Arena *arena, Grammar *grammar, uint32_t count) {
    Enumeration enumeration = {arena, count, .heap.break_tie = compare_tokens};
    Part *symbols = ARENA_ARRAY(arena, Part, grammar->symbols.count);
    VECTOR_EACH (symbol, grammar->symbols)
        if ((*symbol)->is_terminal && *symbol != grammar->error && *symbol != grammar->end)
            offer(&enumeration, (Candidate){&symbols[(*symbol)->index], symbol, .length = 1});
    VECTOR_EACH (rule, grammar->rules)
        if (!(*rule)->is_useless)
            add_rule(&enumeration, symbols, *rule);

    const Part *start = &symbols[grammar->start->index];
    while (start->strings.count < count && enumeration.heap.entries.count) {
        if (enumeration.heap.arrivals > MOST_CANDIDATES ||
            enumeration.tokens_held > MOST_TOKENS_HELD)
            return (Sentences){start->strings, .message = "The search for more reached its limit."};
        take(&enumeration, heap_pop(&enumeration.heap));
    }
    if (start->strings.count == count)
        return (Sentences){.strings = start->strings};
    if (enumeration.has_skipped)
        return (Sentences){start->strings,
                           .message = arena_printf(arena, "Any others have more than %d tokens.",
                                                   LONGEST_EXAMPLE)};
    return (Sentences){start->strings, true, "The language has no more sentences."};
}

/* ---- Printing ---- */

static Symbols tokens_of(const Candidate *string) {
    return (Symbols){string->tokens, string->length, 0};
}

void examples_json(Buffer *out, const char *key, Grammar *grammar, uint32_t count) {
    Arena arena = {0};
    Sentences sentences = enumerate(&arena, grammar, count);
    const Lexicon *lexicon = lexicon_new(grammar);
    json_open(out, key, '{');
    json_open(out, "examples", '[');
    VECTOR_EACH (string, sentences.strings) {
        Symbols tokens = tokens_of(*string);
        json_open(out, NULL, '{');
        json_text(out, "sentence", sentence_text(lexicon, &tokens));
        write_names(out, "tokens", &tokens);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    write_flag(out, "complete", sentences.is_complete);
    json_text(out, "message", sentences.message);
    buffer_char(out, '}');
    arena_free(&arena);
}

int examples_run(Buffer *out, Request *request) {
    Grammar *grammar = request->grammar;
    uint32_t count = USUAL_EXAMPLE_COUNT;
    if (!request_number(request, OPTION_COUNT, MOST_EXAMPLES, &count))
        return 1;
    if (request->format == FORMAT_JSON) {
        examples_json(out, NULL, grammar, count);
        buffer_char(out, '\n');
        return 0;
    }
    Document document = {0};
    Sentences sentences = enumerate(&document.arena, grammar, count);
    const Lexicon *lexicon = lexicon_new(grammar);
    DocTable *table = document_table(&document, NULL);
    doc_table_column(table, NULL, "sentence");
    doc_table_column(table, NULL, "length");
    VECTOR_EACH (string, sentences.strings) {
        Symbols tokens = tokens_of(*string);
        const char *text = sentence_text(lexicon, &tokens);
        if (request->format == FORMAT_TEXT)
            buffer_printf(out, "%s\n", text);
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, tokens.count ? AS_TERMINAL("%s") : "%s", text);
        doc_table_cell(table, CELL_PLAIN, "%u", tokens.count);
    }
    bool is_done = !sentences.message || sentences.is_complete ||
                   complain("found only %u of the %u sentences. %s", sentences.strings.count, count,
                            sentences.message);
    if (sentences.message)
        document_paragraph(&document, "%s", sentences.message);
    /* Text is a sentence to a line and nothing else, for a script to read. */
    if (request->format == FORMAT_TEXT)
        document_free(&document);
    else
        is_done &= request_write(request, &document, out);
    return !is_done;
}
