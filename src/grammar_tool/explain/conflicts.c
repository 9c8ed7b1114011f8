/* The `conflicts` command: picks the conflicts to explain, shares out the effort of searching for
 * their examples, and writes the result as JSON. conflicts_text.c has the other formats.
 */
#include "private.h"

enum { BRIEF_COUNT = 3, USUAL_MOST_EXAMPLES = 200 };

/* In the units of Finder.effort, each of which is a few nanoseconds. It is not measured in time, so
 * that every machine gives the same answer.
 */
enum {
    EFFORT_FOR_ALL = 2000000,
    EFFORT_FOR_ONE_STATE = 10000000,
    EFFORT_PER_STATE = 100,
    LEAST_EFFORT = 20000
};

/* ---- Readings ---- */

Action reading_action(const Grammar *grammar, const Example *example, const Reading *reading) {
    if (reading->rule)
        return example->conflict ? ACTION_REDUCE : ACTION_EXPAND;
    bool accepts = example->tokens.items[0] == grammar->end &&
                   example->conflict->state->moves[grammar->end->index].kind == MOVE_ACCEPT;
    return accepts ? ACTION_ACCEPT : ACTION_SHIFT;
}

Items reading_items(Grammar *grammar, const Example *example, const Reading *reading) {
    Items items = {0};
    if (reading->rule) {
        VECTOR_PUSH(&grammar->arena, items,
                    (Item){reading->rule,
                           .dot = example->conflict ? reading->rule->right.count : UINT32_MAX});
        return items;
    }
    bool accepts = reading_action(grammar, example, reading) == ACTION_ACCEPT;
    const Symbol *token = example->token ? example->token : example->tokens.items[0];
    VECTOR_EACH (item, example->conflict->state->items)
        if (accepts ? rule_is_start(grammar, item->rule) : item_next(item) == token)
            VECTOR_PUSH(&grammar->arena, items, *item);
    return items;
}

/* ---- LR conflicts ---- */

static bool is_wanted(const Conflict *conflict, const ConflictFilter *filter) {
    bool has_symbol = !filter->symbol;
    VECTOR_EACH (rule, conflict->reductions)
        has_symbol |= (*rule)->left == filter->symbol;
    return has_symbol && (!filter->state || conflict->state == filter->state);
}

/* Under the weakest methods, the same choice may have another reason in another state. */
static const Example *find_twin(Report *report, Map *by_choice, Example *example) {
    const Automaton *automaton = report->finder.parser->automaton;
    const Conflict *conflict = example->conflict;
    const Symbol *token = conflict->tokens.items[0];
    if (automaton->method == METHOD_LR0 || automaton->method == METHOD_SLR)
        return NULL;
    const State *target = state_after(automaton, conflict->state, token);
    uint64_t key = (uint64_t)conflict->reductions.items[0]->number << 44 ^
                   (uint64_t)token->index << 24 ^ (target ? target->number : 0);
    const Example *twin = map_get(by_choice, key);
    if (twin && twin->tokens.items[0] == token &&
        conflict_has_same_choice(twin->conflict, conflict))
        return twin;
    map_put(report->finder.arena, by_choice, key, example);
    return NULL;
}

static void list_lr(Report *report) {
    Arena *arena = report->finder.arena;
    Map by_choice = {0};
    VECTOR_EACH (conflict, report->finder.parser->automaton->conflicts) {
        if (!is_wanted(conflict, report->filter))
            continue;
        Example *example = ARENA_NEW(arena, Example);
        *example = (Example){conflict, .kind = conflict_kind(conflict), .tokens = conflict->tokens};
        if (conflict->can_shift)
            VECTOR_PUSH(arena, example->readings, (Reading){0});
        VECTOR_EACH (rule, conflict->reductions)
            VECTOR_PUSH(arena, example->readings, (Reading){.rule = *rule});
        example->twin = find_twin(report, &by_choice, example);
        VECTOR_PUSH(arena, report->examples, example);
    }
}

/* ---- LL(1) conflicts ---- */

static const char *ll_kind(const Rules *cell, const Symbol *token) {
    uint32_t starting = 0;
    VECTOR_EACH (rule, *cell)
        starting += ll_starts_with(*rule, token);
    return starting > 1 ? "FIRST/FIRST" : starting ? "FIRST/FOLLOW" : "FOLLOW/FOLLOW";
}

static bool is_same_choice(const Example *example, const Rules *cell, const Symbol *token) {
    bool is_same = example->readings.count == cell->count;
    for (uint32_t i = 0; is_same && i < cell->count; i++)
        is_same = example->readings.items[i].rule == cell->items[i] &&
                  ll_starts_with(cell->items[i], token) ==
                      ll_starts_with(cell->items[i], example->tokens.items[0]);
    return is_same;
}

/* As with LR, the tokens on which a row has the same choice are one entry. */
static void add_cell(Report *report, const Symbol *nonterminal, Symbol *token) {
    Arena *arena = report->finder.arena;
    const Rules *cell = ll_cell(report->finder.parser->table, nonterminal, token);
    Example **examples = report->examples.items;
    for (uint32_t i = report->examples.count; i-- && examples[i]->nonterminal == nonterminal;) {
        if (is_same_choice(examples[i], cell, token)) {
            VECTOR_PUSH(arena, examples[i]->tokens, token);
            return;
        }
    }
    Example *example = ARENA_NEW(arena, Example);
    *example = (Example){.nonterminal = nonterminal, .kind = ll_kind(cell, token)};
    VECTOR_PUSH(arena, example->tokens, token);
    VECTOR_EACH (rule, *cell)
        VECTOR_PUSH(arena, example->readings, (Reading){.rule = *rule});
    VECTOR_PUSH(arena, report->examples, example);
}

static void list_ll(Report *report) {
    Symbol **symbols = report->finder.grammar->symbols.items;
    VECTOR_EACH (conflict, report->finder.parser->table->conflicts)
        if (!report->filter->symbol || conflict->nonterminal == report->filter->symbol)
            add_cell(report, conflict->nonterminal, symbols[conflict->token->index]);
}

/* ---- The report ---- */

static bool have_same_cause(const Example *a, const Example *b) {
    return a->conflict ? causes_are_same(causes_find(a->conflict, a->tokens.items[0]),
                                         causes_find(b->conflict, b->tokens.items[0]))
                       : a->nonterminal == b->nonterminal;
}

/* In brief, one conflict stands for all that have its cause. */
static void abridge(Report *report) {
    Example **examples = report->examples.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < report->examples.count && kept < BRIEF_COUNT; i++) {
        bool is_new = !examples[i]->twin;
        for (uint32_t j = 0; j < kept; j++)
            is_new &= !have_same_cause(examples[j], examples[i]);
        if (is_new)
            examples[kept++] = examples[i];
    }
    report->left_out = report->examples.count - kept;
    report->examples.count = kept;
}

/* The choices that are new come first, and get most of the effort. */
static void examine(Report *report) {
    const ConflictFilter *filter = report->filter;
    const Automaton *automaton = report->finder.parser->automaton;
    uint32_t most = filter->most_examples ? filter->most_examples : USUAL_MOST_EXAMPLES, count = 0;
    VECTOR_EACH (example, report->examples)
        count += !(*example)->twin;
    int64_t share =
        (filter->state ? EFFORT_FOR_ONE_STATE : EFFORT_FOR_ALL) / MAX(MIN(count, most), 1);
    int64_t least =
        LEAST_EFFORT + (automaton ? (int64_t)automaton->states.count * EFFORT_PER_STATE : 0);
    report->unexamined = report->examples.count - MIN(report->examples.count, most);
    for (int is_twin = 0; is_twin < 2; is_twin++) {
        VECTOR_EACH (example, report->examples) {
            if (((*example)->twin != NULL) != is_twin || !most)
                continue;
            most--;
            report->finder.effort = is_twin ? least : MAX(share, least);
            example_examine(&report->finder, *example);
        }
    }
}

static const char *summary_of(const Parser *parser) {
    Buffer text = {0};
    if (parser->automaton && parser->automaton->conflicts.count) {
        ConflictCounts counts = automaton_count_conflicts(parser->automaton);
        buffer_printf(&text, "%zu shift/reduce and ", counts.shift_reduce);
        text_count(&text, counts.reduce_reduce, "reduce/reduce conflict");
    } else if (parser->table && parser->table->conflicts.count) {
        text_count(&text, parser->table->conflicts.count, "LL(1) conflict");
    } else {
        buffer_string(&text, "no conflicts");
    }
    return text_keep(parser->grammar, &text);
}

static void report_make(Report *report, const Parser *parser, const ConflictFilter *filter) {
    *report = (Report){.filter = filter, .summary = summary_of(parser)};
    finder_init(&report->finder, parser);
    (parser->automaton ? list_lr : list_ll)(report);
    if (filter->is_brief)
        abridge(report);
    examine(report);
}

/* ---- JSON ---- */

static void write_sentence(Buffer *out, Finder *finder, const Sentence *sentence) {
    if (!sentence)
        return;
    json_text(out, "sentence", sentence_text(finder->lexicon, &sentence->tokens));
    if (sentence->start_rule != finder->grammar->start_rule)
        json_text(out, "start", start_symbol(finder->grammar, sentence->start_rule)->name);
}

static void write_reading(Buffer *out, Finder *finder, const Example *example,
                          const Reading *reading) {
    Grammar *grammar = finder->grammar;
    json_open(out, NULL, '{');
    json_text(out, "action", action_name(reading_action(grammar, example, reading)));
    if (reading->rule)
        json_number(out, "rule", reading->rule->number);
    Items items = reading_items(grammar, example, reading);
    json_open(out, "items", '[');
    VECTOR_EACH (item, items)
        json_text(out, NULL, item_text(grammar, item));
    buffer_char(out, ']');
    write_flag(out, "impossible", reading->is_impossible);
    write_flag(out, "ambiguous", reading->is_of_example);
    write_sentence(out, finder, reading->sentence);
    const Tree *tree = reading->derivation.focus;
    if (tree) {
        json_text(out, "grouped",
                  texts_join(grammar, tree_words(finder->arena, tree, AS_GROUPS), " "));
        tree_json(out, "tree", tree);
    }
    buffer_char(out, '}');
}

static void write_example(Buffer *out, Finder *finder, const Example *example) {
    static const char *const findings[] = {[FINDING_NO_LOOKAHEAD] = "no-lookahead",
                                           [FINDING_FOLLOW] = "follow",
                                           [FINDING_MERGED] = "merged",
                                           [FINDING_UNKNOWN] = "unknown",
                                           [FINDING_LOOKAHEAD] = "lookahead",
                                           [FINDING_AMBIGUOUS] = "ambiguous",
                                           [FINDING_LEFT_RECURSION] = "left-recursion",
                                           [FINDING_COMMON_PREFIX] = "common-prefix"};
    json_open(out, NULL, '{');
    json_text(out, "kind", example->kind);
    if (example->conflict) {
        json_number(out, "state", example->conflict->state->number);
        json_text(out, "state_name", example->conflict->state->name);
    } else {
        json_text(out, "nonterminal", example->nonterminal->name);
    }
    write_names(out, "tokens", &example->tokens);
    json_text(out, "taken", advice_taken(finder, example));
    if (example->token) {
        json_text(out, "token", example->token->name);
        json_text(out, "finding", findings[example->finding]);
        json_text(out, "explanation", advice_finding(finder, example));
        json_text(out, "remedy", advice_remedy(finder, example));
        write_sentence(out, finder, example->trial);
        write_flag(out, "met", example->is_met);
        json_text(out, "outcome", advice_outcome(example));
    }
    json_open(out, "readings", '[');
    VECTOR_EACH (reading, example->readings)
        write_reading(out, finder, example, reading);
    buffer_string(out, "]}");
}

void conflicts_json(Buffer *out, const char *key, const Parser *parser,
                    const ConflictFilter *filter) {
    Report report;
    report_make(&report, parser, filter);
    json_open(out, key, '{');
    json_text(out, "method",
              parser->automaton ? listing_method(parser->automaton) : method_title(METHOD_LL1));
    json_open(out, "conflicts", '[');
    VECTOR_EACH (example, report.examples)
        write_example(out, &report.finder, *example);
    buffer_char(out, ']');
    if (parser->automaton) {
        ConflictCounts counts = automaton_count_conflicts(parser->automaton);
        json_number(out, "shift_reduce", (int64_t)counts.shift_reduce);
        json_number(out, "reduce_reduce", (int64_t)counts.reduce_reduce);
        json_number(out, "settled", (int64_t)counts.settled);
    } else {
        json_number(out, "cells", parser->table->conflicts.count);
    }
    json_text(out, "summary", report.summary);
    buffer_char(out, '}');
}

int conflicts_run(Buffer *out, Request *request) {
    Parser parser = parser_of(request);
    ConflictFilter filter = {request->filter.symbol, request->filter.state,
                             .is_brief = request->filter.is_brief};
    if (request->format == FORMAT_JSON) {
        conflicts_json(out, NULL, &parser, &filter);
        buffer_char(out, '\n');
        return 0;
    }
    Report report;
    report_make(&report, &parser, &filter);
    if (request->format == FORMAT_TEXT) {
        conflicts_text(out, &report);
        return 0;
    }
    Document document = {0};
    conflicts_document(&document, &report, request->format);
    return !request_write(request, &document, out);
}
