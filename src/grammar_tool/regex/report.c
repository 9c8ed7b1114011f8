/* Puts the automata, the working and a run into a document. */
#include "private.h"

typedef struct Report {
    Document *document;
    Regex *regex;
    Stage stages;
    bool has_captions;
} Report;

/* Of the NFA's states, or if `dfa` is given of its. */
static const char *set_text(Regex *regex, Numbers members, const Dfa *dfa) {
    Buffer out = {0};
    VECTOR_EACH (member, members) {
        buffer_string(&out, out.length ? ", " : "");
        if (dfa)
            buffer_string(&out, dfa->items[*member].name);
        else
            buffer_decimal(&out, *member);
    }
    const char *text = arena_printf(&regex->arena, "{%s}", buffer_text(&out));
    buffer_free(&out);
    return text;
}

static const char *symbol_text(Regex *regex, CharSet set) {
    return arena_printf(&regex->arena, AS_TERMINAL("%s"), charset_text(&regex->arena, set));
}

static const char *rule_text(Regex *regex, uint32_t rule) {
    if (!rule || !regex->is_scanner)
        return rule ? "yes" : "";
    const char *name = regex->rules.items[rule - 1].name;
    return arena_printf(&regex->arena, "rule %u%s%s", rule, name ? ", " : "", name ? name : "");
}

static void add_heading(Report *report, const char *name, uint32_t count) {
    document_heading(report->document, 2, "%s: %u state%s", name, count, count == 1 ? "" : "s");
}

/* ---- Drawings ---- */

static void add_node(Report *report, DocGraph *graph, const char *name, bool is_start,
                     uint32_t rule) {
    NodeFlags flags = (is_start ? NODE_START : 0) | (rule ? NODE_ACCEPTING : 0);
    if (rule && report->regex->rules.count > 1)
        doc_graph_node(graph, flags, "%s\n(%u)", name, rule);
    else
        doc_graph_node(graph, flags, "%s", name);
}

/* A picture alone needs no caption, and in a handout it has its heading. */
static DocGraph *add_graph(Report *report, const char *caption) {
    return document_graph(report->document, report->has_captions ? caption : NULL);
}

static const char *characters_text(Regex *regex, CharSet set) {
    enum { MOST_LISTED = 3 };
    charset_tidy(&set);
    uint32_t count = 0;
    VECTOR_EACH (range, set)
        count += range->last - range->first + 1;
    if (count > MOST_LISTED || charset_has(set, ','))
        return symbol_text(regex, set);
    const char *list = "";
    VECTOR_EACH (range, set)
        for (uint32_t code = range->first; code <= range->last; code++)
            list = arena_printf(&regex->arena, "%s%s%s", list, *list ? ", " : "",
                                symbol_text(regex, (CharSet){&(CharRange){code, code}, 1, 1}));
    return list;
}

static void draw_dfa(Report *report, const Dfa *dfa, const char *caption) {
    Regex *regex = report->regex;
    DocGraph *graph = add_graph(report, caption);
    CharSet *read = ARENA_ARRAY(&regex->arena, CharSet, dfa->count); /* by target */
    for (uint32_t from = 0; from < dfa->count; from++) {
        const DfaState *state = &dfa->items[from];
        add_node(report, graph, state->name, !from, state->rule);
        for (uint32_t i = 0; i < regex->symbols.count; i++)
            if (state->targets[i] != NO_STATE)
                VECTOR_EACH (range, regex->symbols.items[i])
                    VECTOR_PUSH(&regex->arena, read[state->targets[i]], *range);
        for (uint32_t i = 0; i < regex->symbols.count; i++) {
            uint32_t to = state->targets[i];
            if (to == NO_STATE || !read[to].count)
                continue;
            doc_graph_edge(graph, from, to, "%s", characters_text(regex, read[to]));
            read[to].count = 0;
        }
    }
}

/* ---- The rules and the NFA ---- */

static void add_rules(Report *report) {
    Regex *regex = report->regex;
    if (!regex->is_scanner) {
        document_heading(report->document, 1, "The pattern " AS_TERMINAL("%s"),
                         regex->rules.items[0].text);
        return;
    }
    document_heading(report->document, 1, "A scanner: the longest match wins, then the first rule");
    DocTable *table = document_table(report->document, NULL);
    bool has_names = false;
    VECTOR_EACH (rule, regex->rules)
        has_names |= rule->name != NULL;
    doc_table_column(table, NULL, "rule");
    doc_table_column(table, NULL, "pattern");
    if (has_names)
        doc_table_column(table, NULL, "token");
    for (uint32_t i = 0; i < regex->rules.count; i++) {
        const ScanRule *rule = &regex->rules.items[i];
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, "%u", i + 1);
        doc_table_cell(table, CELL_PLAIN, AS_TERMINAL("%s"), rule->text);
        if (rule->name)
            doc_table_cell(table, CELL_PLAIN, "%s", rule->name);
    }
}

static void add_nfa(Report *report) {
    Regex *regex = report->regex;
    add_heading(report, "Thompson's NFA", regex->nfa.count);
    DocGraph *graph = add_graph(report, "NFA");
    DocTable *table = document_table(report->document, NULL);
    static const char *const headings[] = {"state", "on", "goes to", "accepts"};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        doc_table_column(table, NULL, "%s", headings[i]);
    for (uint32_t i = 0; i < regex->nfa.count; i++) {
        const NfaState *state = &regex->nfa.items[i];
        const char *label = state->set ? symbol_text(regex, *state->set) : "ε";
        add_node(report, graph, arena_printf(&regex->arena, "%u", i), !i, state->rule);
        VECTOR_EACH (target, state->targets)
            doc_graph_edge(graph, i, *target, "%s", label);
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, "%u", i);
        doc_table_cell(table, CELL_PLAIN, "%s", state->rule ? "" : label);
        doc_table_cell(table, CELL_PLAIN, "%s",
                       state->rule ? "" : set_text(regex, state->targets, NULL));
        doc_table_cell(table, CELL_PLAIN, "%s", rule_text(regex, state->rule));
    }
}

/* ---- The two DFAs ---- */

static void add_dfa_table(Report *report, const Dfa *dfa) {
    Regex *regex = report->regex;
    bool is_minimal = dfa == &regex->minimal;
    DocTable *table = document_table(report->document, NULL);
    doc_table_column(table, NULL, "state");
    for (uint32_t i = 0; i < regex->symbols.count; i++)
        doc_table_column(table, NULL, "%s", symbol_text(regex, regex->symbols.items[i]));
    doc_table_column(table, NULL, "accepts");
    doc_table_column(table, NULL, is_minimal ? "DFA states" : "NFA states");
    VECTOR_EACH (state, *dfa) {
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, "%s", state->name);
        for (uint32_t i = 0; i < regex->symbols.count; i++)
            doc_table_cell(table, CELL_PLAIN, "%s",
                           state->targets[i] == NO_STATE ? "" : dfa->items[state->targets[i]].name);
        doc_table_cell(table, CELL_PLAIN, "%s", rule_text(regex, state->rule));
        doc_table_cell(table, CELL_PLAIN, "%s",
                       set_text(regex, state->members, is_minimal ? &regex->dfa : NULL));
    }
}

static void add_subset_steps(Report *report) {
    Regex *regex = report->regex;
    const DfaState *states = regex->dfa.items;
    document_paragraph(report->document,
                       "move(T, x) is where the states of T go on x. An ε-closure adds all that ε "
                       "edges lead to.");
    DocList *list = document_list(report->document, LIST_LINES);
    doc_list_item(list, "start: ε-closure({0}) = %s = A, new",
                  set_text(regex, states[0].members, NULL));
    VECTOR_EACH (step, regex->steps) {
        const char *moved = set_text(regex, step->moved, NULL);
        doc_list_item(
            list, "ε-closure(move(%s, %s)) = ε-closure(%s) = %s%s%s%s", states[step->from].name,
            symbol_text(regex, regex->symbols.items[step->symbol]), moved,
            step->is_new ? set_text(regex, states[step->to].members, NULL) : "",
            step->is_new ? " = " : "", states[step->to].name, step->is_new ? ", new" : "");
    }
}

static void add_unused_rules(Report *report) {
    Regex *regex = report->regex;
    bool *is_used = ARENA_ARRAY(&regex->arena, bool, regex->rules.count + 1);
    for (uint32_t i = 1; i < regex->dfa.count; i++) /* a scanner takes no empty lexeme */
        is_used[regex->dfa.items[i].rule] = true;
    for (uint32_t rule = 1; regex->is_scanner && rule <= regex->rules.count; rule++)
        if (!is_used[rule])
            document_paragraph(report->document,
                               "Rule %u never wins: earlier rules match every lexeme that it does.",
                               rule);
}

static void add_dfa(Report *report) {
    Regex *regex = report->regex;
    add_heading(report, "The DFA, by the subset construction", regex->dfa.count);
    if (regex->has_steps)
        add_subset_steps(report);
    draw_dfa(report, &regex->dfa, "DFA");
    add_dfa_table(report, &regex->dfa);
    add_unused_rules(report);
}

static const char *move_text(Regex *regex, uint32_t state, uint32_t symbol) {
    const DfaState *states = regex->dfa.items;
    uint32_t target = states[state].targets[symbol];
    if (target == NO_STATE)
        return arena_printf(&regex->arena, "%s has no move", states[state].name);
    return arena_printf(&regex->arena, "%s goes to %s", states[state].name, states[target].name);
}

const char *report_split(Regex *regex, Split split) {
    const DfaState *states = regex->dfa.items;
    bool do_both_move = states[split.state].targets[split.symbol] != NO_STATE &&
                        states[split.first].targets[split.symbol] != NO_STATE;
    return arena_printf(&regex->arena, "On %s, %s but %s%s.",
                        symbol_text(regex, regex->symbols.items[split.symbol]),
                        move_text(regex, split.first, split.symbol),
                        move_text(regex, split.state, split.symbol),
                        do_both_move ? ", in another group" : "");
}

const char *report_first_groups(const Regex *regex) {
    return regex->rules.count > 1 ? "States are grouped by the rule that they accept."
                                  : "Accepting states are set apart from the others.";
}

static void add_rounds(Report *report) {
    Regex *regex = report->regex;
    DocTable *table = document_table(report->document, NULL);
    doc_table_column(table, NULL, "round");
    doc_table_column(table, NULL, "groups");
    doc_table_column(table, NULL, "why");
    for (uint32_t i = 0; i < regex->rounds.count; i++) {
        const Partition *round = &regex->rounds.items[i];
        Buffer groups = {0}, reasons = {0};
        for (uint32_t group = 0; group < round->group_count; group++)
            buffer_printf(&groups, "%s%s", group ? " " : "",
                          set_text(regex, partition_group(regex, round, group), &regex->dfa));
        VECTOR_EACH (split, round->splits)
            buffer_printf(&reasons, "%s%s", reasons.length ? "\n" : "",
                          report_split(regex, *split));
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, "%u", i);
        doc_table_cell(table, CELL_PLAIN, "%s", buffer_text(&groups));
        doc_table_cell(table, CELL_PLAIN, "%s",
                       i ? buffer_text(&reasons) : report_first_groups(regex));
        buffer_free(&groups);
        buffer_free(&reasons);
    }
    document_paragraph(report->document,
                       "No symbol splits these groups, so each becomes a state, named after its "
                       "first member.");
}

static void add_minimal(Report *report) {
    Regex *regex = report->regex;
    add_heading(report, "The minimal DFA", regex->minimal.count);
    if (regex->has_steps)
        add_rounds(report);
    draw_dfa(report, &regex->minimal, "Minimal DFA");
    add_dfa_table(report, &regex->minimal);
}

/* ---- A run ---- */

static void add_trace(Report *report) {
    Regex *regex = report->regex;
    DocTable *table = document_table(report->document, NULL);
    doc_table_column(table, NULL, "read");
    if (report->stages & STAGE_DFA)
        doc_table_column(table, NULL, "DFA");
    if (report->stages & STAGE_MINIMAL)
        doc_table_column(table, NULL, "minimal");
    if (report->stages & STAGE_NFA)
        doc_table_column(table, NULL, "NFA");
    VECTOR_EACH (step, regex->run->steps) {
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, AS_TERMINAL("%s"),
                       step->character ? step->character : "");
        if (step->state == NO_STATE)
            break;
        const DfaState *state = &regex->dfa.items[step->state];
        if (report->stages & STAGE_DFA)
            doc_table_cell(table, CELL_PLAIN, "%s", state->name);
        if (report->stages & STAGE_MINIMAL)
            doc_table_cell(table, CELL_PLAIN, "%s",
                           regex->minimal.items[regex->minimal_of[step->state]].name);
        if (report->stages & STAGE_NFA)
            doc_table_cell(table, CELL_PLAIN, "%s", set_text(regex, state->members, NULL));
    }
}

static void add_lexemes(Report *report) {
    DocTable *table = document_table(report->document, NULL);
    doc_table_column(table, NULL, "lexeme");
    doc_table_column(table, NULL, "matched by");
    VECTOR_EACH (lexeme, report->regex->run->lexemes) {
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, AS_TERMINAL("%s"), lexeme->text);
        doc_table_cell(table, CELL_PLAIN, "%s", rule_text(report->regex, lexeme->rule));
    }
}

void report_build(Document *document, Regex *regex, Stage stages, Format format) {
    Report report = {document, regex, .stages = stages};
    report.has_captions = stages == STAGE_ALL && (format == FORMAT_SVG || format == FORMAT_DOT);
    add_rules(&report);
    if (regex->has_ignored_spaces)
        document_paragraph(document, REPORT_SPACES_NOTE);
    if (stages & STAGE_NFA)
        add_nfa(&report);
    if (stages & STAGE_DFA)
        add_dfa(&report);
    if (stages & STAGE_MINIMAL)
        add_minimal(&report);
    if (!regex->run)
        return;
    document_heading(document, 2, "Reading the text");
    if (regex->is_scanner)
        add_lexemes(&report);
    else
        add_trace(&report);
    document_paragraph(document, "%s", regex->run->verdict);
}
