/* Writes the report on conflicts: as text, which names places as a compiler's messages do, or as a
 * document for the other formats.
 */
#include "private.h"

enum { LABEL_WIDTH = 13 };

static const char *reading_label(const Grammar *grammar, const Example *example,
                                 const Reading *reading) {
    Action action = reading_action(grammar, example, reading);
    return action == ACTION_REDUCE   ? "Reducing:"
           : action == ACTION_EXPAND ? "Expanding:"
           : action == ACTION_ACCEPT ? "Accepting:"
                                     : "Shifting:";
}

static const char *title_of(Finder *finder, const Example *example) {
    if (example->conflict)
        return arena_printf(finder->arena, "%s conflict in state %s, on", example->kind,
                            example->conflict->state->name);
    return arena_printf(finder->arena, "%s conflict for %s, on", example->kind,
                        example->nonterminal->name);
}

static const char *trial_of(Finder *finder, const Example *example) {
    return example->trial ? sentence_text(finder->lexicon, &example->trial->tokens) : "";
}

/* The parser's move, and what comes of it. */
static const char *course_of(Finder *finder, const Example *example) {
    const char *taken = advice_taken(finder, example);
    if (!example->trial)
        return taken;
    const Rule *start_rule = example->trial->start_rule;
    taken = arena_printf(finder->arena, "%s %s", taken, advice_outcome(example));
    return start_rule == finder->grammar->start_rule
               ? taken
               : arena_printf(finder->arena, "%s The sentence is for --start=%s.", taken,
                              start_symbol(finder->grammar, start_rule)->name);
}

static const char *note_of(Report *report) {
    Finder *finder = &report->finder;
    if (report->left_out)
        return arena_printf(finder->arena,
                            "Without --brief, `lrcc-grammar conflicts` explains %zu more.",
                            report->left_out);
    if (report->unexamined)
        return arena_printf(finder->arena,
                            "For %zu of these there is no example. Ask for one with %s.",
                            report->unexamined, finder->parser->automaton ? "--state" : "--symbol");
    return NULL;
}

/* ---- Text ---- */

static void print_leaves(Buffer *out, Finder *finder, const char *label, const Tree *tree,
                         Detail detail) {
    buffer_printf(out, "  %-*s", LABEL_WIDTH - 2, label);
    Texts words = tree_words(finder->arena, tree, detail);
    VECTOR_EACH (word, words)
        text_word(out, LABEL_WIDTH, *word);
    buffer_char(out, '\n');
}

static void print_prose(Buffer *out, Finder *finder, const char *label, const char *text) {
    size_t indent = *label ? LABEL_WIDTH : 1;
    buffer_printf(out, "%*s%-*s", *label ? 2 : 1, "", *label ? LABEL_WIDTH - 2 : 0, label);
    char *rest = arena_printf(finder->arena, "%s", text);
    for (char *word; (word = strtok_r(rest, " ", &rest));)
        text_word(out, indent, word);
    buffer_char(out, '\n');
}

static void print_readings(Buffer *out, Finder *finder, const Example *example) {
    VECTOR_EACH (reading, example->readings) {
        if (reading->is_of_example) {
            print_leaves(out, finder, "Example:", reading->derivation.focus, AS_LEAVES);
            print_leaves(out, finder, "In tokens:", reading->derivation.focus, AS_TOKENS);
            break;
        }
    }
    VECTOR_EACH (reading, example->readings) {
        const char *label = reading_label(finder->grammar, example, reading);
        const Tree *tree = reading->derivation.focus;
        if (reading->is_impossible)
            buffer_printf(out, "  %-*s by %s is never right here\n", LABEL_WIDTH - 2, label,
                          rule_text(finder->grammar, reading->rule));
        if (!tree)
            continue;
        print_leaves(out, finder, label, tree, AS_GROUPS);
        if (!reading->is_of_example)
            print_leaves(out, finder, "In tokens:", tree, AS_TOKENS);
        tree_print(out, 6, tree);
    }
}

static void print_choices(Buffer *out, Grammar *grammar, const Example *example) {
    VECTOR_EACH (reading, example->readings) {
        Items items = reading_items(grammar, example, reading);
        VECTOR_EACH (item, items) {
            buffer_string(out, "  ");
            text_place(out, grammar, item->rule);
            buffer_printf(out, ": %-7s", action_name(reading_action(grammar, example, reading)));
            text_item(out, item);
            buffer_char(out, '\n');
        }
    }
}

static void print_example(Buffer *out, Finder *finder, const Example *example) {
    const Reading *readings = example->readings.items;
    text_place(out, finder->grammar, readings[0].rule ? readings[0].rule : readings[1].rule);
    buffer_printf(out, ": %s", title_of(finder, example));
    VECTOR_EACH (token, example->tokens)
        text_word(out, 3, (*token)->name);
    buffer_char(out, '\n');
    if (example->twin)
        buffer_printf(out, "  The choice is the same as in state %s.\n",
                      example->twin->conflict->state->name);
    else
        print_choices(out, finder->grammar, example);
    bool is_in_full =
        example->token && (!example->twin || example->twin->finding < example->finding ||
                           example->finding < FINDING_UNKNOWN);
    if (is_in_full) {
        print_readings(out, finder, example);
        print_prose(out, finder, "", advice_finding(finder, example));
    }
    /* On one line however long, to be pasted. */
    if (example->trial)
        buffer_printf(out, "  %-*s %s\n", LABEL_WIDTH - 2, "Try:", trial_of(finder, example));
    if (example->token)
        print_prose(out, finder, "Taken:", course_of(finder, example));
    if (is_in_full)
        print_prose(out, finder, "Remedy:", advice_remedy(finder, example));
    buffer_char(out, '\n');
}

/* ---- What precedence settled ---- */

typedef VECTOR(const Settlement *) Settlements;

static int by_rule_and_token(const void *first, const void *second) {
    const Settlement *a = *(const Settlement *const *)first,
                     *b = *(const Settlement *const *)second;
    return a->rule != b->rule ? (int)a->rule->number - (int)b->rule->number
                              : (int)a->token->index - (int)b->token->index;
}

/* The same choice comes up in many states, so the list goes by rule. */
static Settlements list_settled(Report *report) {
    const Automaton *automaton = report->finder.parser->automaton;
    const ConflictFilter *filter = report->filter;
    Arena *arena = report->finder.arena;
    Settlements list = {0};
    Map listed = {0};
    if (!automaton || filter->is_brief)
        return list;
    VECTOR_EACH (state, automaton->states) {
        VECTOR_EACH (settlement, (*state)->settlements) {
            uint64_t key = (uint64_t)settlement->rule->number << 32 | settlement->token->index;
            if ((filter->state && *state != filter->state) || map_get(&listed, key) ||
                (filter->symbol && settlement->rule->left != filter->symbol))
                continue;
            map_put(arena, &listed, key, settlement);
            VECTOR_PUSH(arena, list, settlement);
        }
    }
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, by_rule_and_token);
    return list;
}

static const char *complete_item(Grammar *grammar, const Rule *rule) {
    return item_text(grammar, &(Item){.rule = rule, .dot = rule->right.count});
}

static void print_settled(Buffer *out, Report *report) {
    Grammar *grammar = report->finder.grammar;
    Settlements list = list_settled(report);
    for (uint32_t i = 0; i < list.count; i++) {
        const Settlement *settlement = list.items[i];
        if (!i || settlement->rule != list.items[i - 1]->rule) {
            buffer_char(out, '\n');
            text_place(out, grammar, settlement->rule);
            buffer_printf(out, ": %s\n", complete_item(grammar, settlement->rule));
        }
        buffer_printf(out, "  %-6s on %s", settlement->outcome, settlement->token->name);
        text_tab(out, 20);
        buffer_printf(out, "because %s\n", settlement->reason);
    }
}

static const char *totals_of(Report *report) {
    const Automaton *automaton = report->finder.parser->automaton;
    size_t settled =
        automaton && !report->filter->is_brief ? automaton_count_conflicts(automaton).settled : 0;
    return settled ? arena_printf(report->finder.arena, "%s; precedence settled %zu",
                                  report->summary, settled)
                   : report->summary;
}

void conflicts_text(Buffer *out, Report *report) {
    Finder *finder = &report->finder;
    const Automaton *automaton = finder->parser->automaton;
    VECTOR_EACH (example, report->examples)
        print_example(out, finder, *example);
    /* Under a weak method, most conflicts are no fault of the rules. */
    if (automaton && automaton->method >= METHOD_LALR && finder->grammar->is_bison &&
        !report->filter->state && !report->filter->symbol)
        causes_print(out, automaton);
    if (note_of(report))
        buffer_printf(out, "%s\n", note_of(report));
    buffer_printf(out, "%s: %s\n", finder->grammar->file, totals_of(report));
    print_settled(out, report);
}

/* ---- The other formats ---- */

static const char *tokens_of(Grammar *grammar, const Example *example) {
    Texts names = {0};
    VECTOR_EACH (token, example->tokens)
        VECTOR_PUSH(&grammar->arena, names, (*token)->styled);
    return texts_join(grammar, names, " ");
}

static Texts moves_of(Grammar *grammar, const Example *example) {
    Texts moves = {0};
    VECTOR_EACH (reading, example->readings) {
        Items items = reading_items(grammar, example, reading);
        VECTOR_EACH (item, items) {
            Buffer move = {0};
            buffer_printf(&move, "%s ", action_name(reading_action(grammar, example, reading)));
            styled_dotted_rule(&move, item->rule, item->dot);
            buffer_string(&move, reading->is_impossible ? " (never right here)" : "");
            VECTOR_PUSH(&grammar->arena, moves, text_keep(grammar, &move));
        }
    }
    return moves;
}

static void add_section(Document *document, Finder *finder, const Example *example) {
    Grammar *grammar = finder->grammar;
    document_heading(document, 2, "%s %s", title_of(finder, example), tokens_of(grammar, example));
    DocList *list = document_list(document, LIST_BULLETS);
    Texts moves = moves_of(grammar, example);
    VECTOR_EACH (move, moves)
        doc_list_item(list, "%s", *move);
    if (example->twin)
        document_paragraph(document, "The choice is the same as in state %s.",
                           example->twin->conflict->state->name);
    if (!example->token)
        return;
    VECTOR_EACH (reading, example->readings) {
        const Tree *tree = reading->derivation.focus;
        if (tree)
            tree_document(
                document,
                arena_printf(finder->arena, "%s %s", reading_label(grammar, example, reading),
                             texts_join(grammar, tree_words(finder->arena, tree, AS_GROUPS), " ")),
                tree);
    }
    document_paragraph(document, "%s", advice_finding(finder, example));
    if (example->trial)
        document_paragraph(document, "Try: " AS_TERMINAL("%s"), trial_of(finder, example));
    document_paragraph(document, "%s", course_of(finder, example));
    document_paragraph(document, "Remedy: %s", advice_remedy(finder, example));
}

static void add_table(Document *document, Report *report) {
    Finder *finder = &report->finder;
    const char *const headings[] = {finder->parser->automaton ? "state" : "nonterminal",
                                    "tokens",
                                    "kind",
                                    "moves",
                                    "reason",
                                    "sentence",
                                    "taken",
                                    "remedy"};
    DocTable *table = document_table(document, NULL);
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        doc_table_column(table, NULL, "%s", headings[i]);
    VECTOR_EACH (entry, report->examples) {
        const Example *example = *entry;
        const char *const cells[] = {
            example->conflict ? example->conflict->state->name : example->nonterminal->styled,
            tokens_of(finder->grammar, example),
            example->kind,
            texts_join(finder->grammar, moves_of(finder->grammar, example), "\n"),
            example->token ? advice_finding(finder, example) : "",
            trial_of(finder, example),
            course_of(finder, example),
            example->token ? advice_remedy(finder, example) : ""};
        doc_table_row(table);
        for (size_t i = 0; i < COUNT_OF(cells); i++)
            doc_table_cell(table, CELL_PLAIN, "%s", cells[i]);
    }
}

void conflicts_document(Document *document, Report *report, Format format) {
    Grammar *grammar = report->finder.grammar;
    if (format == FORMAT_CSV) {
        add_table(document, report);
        return;
    }
    document_heading(document, 1, "The conflicts of " AS_TERMINAL("%s"), grammar->file);
    document_paragraph(document, "It has %s.", totals_of(report));
    VECTOR_EACH (example, report->examples)
        add_section(document, &report->finder, *example);
    if (note_of(report))
        document_paragraph(document, "%s", note_of(report));
    Settlements settled = list_settled(report);
    if (!settled.count || format == FORMAT_SVG)
        return;
    document_heading(document, 2, "Settled by precedence");
    DocList *list = document_list(document, LIST_BULLETS);
    VECTOR_EACH (each, settled)
        doc_list_item(list, "%s: %s on %s, because %s", complete_item(grammar, (*each)->rule),
                      (*each)->outcome, (*each)->token->styled, (*each)->reason);
}
