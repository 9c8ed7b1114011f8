/* Decides which of the five classes a grammar is in, and words a reason for each that it misses.
 *
 * A grammar is in a class if that method's table has at most one move in each cell. Precedence does
 * not count: it picks a parser, but the rules stay as they were.
 */
#include "private.h"

typedef struct Judge {
    Grammar *grammar;
    Automaton *automata[METHOD_BISON]; /* NULL where a limit was passed */
    const char *refusals[METHOD_BISON];
    Verdict *verdicts;
    Buffer text;
} Judge;

/* ---- LL(1) ---- */

/* Only a nonterminal with a conflict is tried: a left recursion always has one on its way. */
static bool blame_left_recursion(Judge *judge, const LlTable *table) {
    const Symbol *tried = NULL;
    VECTOR_EACH (conflict, table->conflicts) {
        if (conflict->nonterminal == tried)
            continue;
        tried = conflict->nonterminal;
        Rules chain = ll_left_recursion(judge->grammar, tried);
        VECTOR_EACH (rule, chain) {
            if (rule == chain.items)
                buffer_printf(&judge->text, "%s is left-recursive: ", tried->styled);
            styled_rule(&judge->text, *rule);
            buffer_string(&judge->text, rule + 1 == rule_end ? ". " : ", ");
        }
        if (chain.count)
            return true;
    }
    return false;
}

static void blame_cell(Judge *judge, const LlTable *table, const LlConflict *conflict) {
    Buffer *text = &judge->text;
    Rule *const *rules = ll_cell(table, conflict->nonterminal, conflict->token)->items;
    const char *token = conflict->token->styled;
    buffer_printf(text, "On %s, the parser could choose ", token);
    styled_rule(text, rules[0]);
    buffer_string(text, " or ");
    styled_rule(text, rules[1]);
    bool first_starts = ll_starts_with(rules[0], conflict->token);
    bool second_starts = ll_starts_with(rules[1], conflict->token);
    if (first_starts && second_starts)
        buffer_printf(text, ": both can start with %s. ", token);
    else if (first_starts || second_starts)
        buffer_printf(text, ": the %s can derive ε, and %s is in FOLLOW(%s). ",
                      first_starts ? "second" : "first", token, conflict->nonterminal->styled);
    else
        buffer_string(text, ": both can derive ε. ");
}

static void count_conflicts(Judge *judge, const Verdict *verdict) {
    size_t count = verdict->conflict_count;
    if (count)
        buffer_printf(&judge->text, "%zu %s a conflict.", count,
                      count == 1 ? "cell has" : "cells have");
    if (count && verdict->settled_count)
        buffer_printf(&judge->text, " Precedence settles %zu more.", verdict->settled_count);
    else if (verdict->settled_count)
        buffer_printf(&judge->text, "Precedence settles every conflict (%zu), so the table works.",
                      verdict->settled_count);
}

static void judge_ll(Judge *judge, Verdict *verdict) {
    const LlTable *table = ll_build(judge->grammar);
    verdict->conflict_count = table->conflicts.count;
    verdict->membership = table->conflicts.count ? MEMBER_NO : MEMBER_YES;
    if (!table->conflicts.count)
        buffer_string(&judge->text, "No cell of the table has two rules.");
    else if (!blame_left_recursion(judge, table))
        blame_cell(judge, table, table->conflicts.items);
    count_conflicts(judge, verdict);
}

/* ---- The LR classes ---- */

/* Two moves in one cell. */
typedef struct Choice {
    const State *state;
    const Symbol *token;
    const Rule *reduction, *rival; /* the rival is NULL for a shift */
} Choice;

/* Prefers one that precedence leaves open. */
static Choice first_choice(const Automaton *automaton) {
    if (automaton->conflicts.count) {
        const Conflict *conflict = automaton->conflicts.items;
        const Rule *const *rules = conflict->reductions.items;
        return (Choice){conflict->state, conflict->tokens.items[0], rules[!conflict->can_shift],
                        conflict->can_shift ? NULL : rules[0]};
    }
    VECTOR_EACH (state, automaton->states) {
        const Settlement *settled = (*state)->settlements.items;
        if ((*state)->settlements.count)
            return (Choice){*state, settled->token, settled->rule, NULL};
    }
    return (Choice){0};
}

static void describe_choice(Buffer *text, const Choice *choice) {
    buffer_printf(text, "In state %s, on %s, the parser could ", choice->state->name,
                  choice->token->styled);
    const Item *shift = NULL;
    VECTOR_EACH (item, choice->state->items)
        shift = !shift && item_next(item) == choice->token ? item : shift;
    buffer_string(text, choice->rival ? "reduce by " : shift ? "shift for " : "accept");
    if (choice->rival)
        styled_rule(text, choice->rival);
    else if (shift)
        styled_dotted_rule(text, shift->rule, shift->dot);
    buffer_string(text, " or reduce by ");
    styled_rule(text, choice->reduction);
}

static void blame_merging(Judge *judge, const State *state) {
    const Automaton *lr1 = judge->automata[METHOD_LR1];
    State **merged = automaton_merges(judge->automata[METHOD_LALR], lr1);
    const char *separator = ". That comes of merging the LR(1) states ";
    VECTOR_EACH (part, lr1->states) {
        if (merged[(*part)->number] != state)
            continue;
        buffer_printf(&judge->text, "%s%s", separator, (*part)->name);
        separator = ", ";
    }
}

static void explain_choice(Judge *judge, Method method, const Choice *choice) {
    Buffer *text = &judge->text;
    describe_choice(text, choice);
    if (method == METHOD_LR0)
        buffer_string(text, ", since LR(0) reduces whatever comes next");
    if (method == METHOD_SLR)
        buffer_printf(text, ", since %s is in FOLLOW(%s)", choice->token->styled,
                      choice->reduction->left->styled);
    if (method == METHOD_SLR && choice->rival && choice->rival->left != choice->reduction->left)
        buffer_printf(text, " and FOLLOW(%s)", choice->rival->left->styled);
    if (method == METHOD_LALR && judge->verdicts[METHOD_LR1].membership == MEMBER_YES &&
        judge->automata[METHOD_LR1])
        blame_merging(judge, choice->state);
    if (method == METHOD_LR1)
        buffer_string(text, ". The grammar is ambiguous, or needs more look-ahead");
    buffer_string(text, ". ");
}

static void judge_lr(Judge *judge, Method method, Verdict *verdict) {
    const Automaton *automaton = judge->automata[method];
    verdict->state_count = automaton->states.count;
    verdict->settled_count = automaton_count_conflicts(automaton).settled;
    VECTOR_EACH (conflict, automaton->conflicts)
        verdict->conflict_count += conflict->tokens.count;
    Choice choice = first_choice(automaton);
    verdict->state = choice.state;
    verdict->membership = choice.state ? MEMBER_NO : MEMBER_YES;
    if (choice.state)
        explain_choice(judge, method, &choice);
    else
        buffer_printf(&judge->text, "%u states, with no conflict.", verdict->state_count);
    count_conflicts(judge, verdict);
}

/* An LR(1) automaton can be too large to build, yet LALR(1) often tells what it would show. */
static void judge_unbuilt(Judge *judge, Method method, Verdict *verdict) {
    const Automaton *lalr = method == METHOD_LR1 ? judge->automata[METHOD_LALR] : NULL;
    ConflictCounts counts = lalr ? automaton_count_conflicts(lalr) : (ConflictCounts){0};
    if (counts.shift_reduce || counts.settled) {
        verdict->membership = MEMBER_NO;
        buffer_string(&judge->text, "Merging makes no shift/reduce conflict, so that of LALR(1) is "
                                    "here too. ");
    } else if (lalr && !counts.reduce_reduce) {
        verdict->membership = MEMBER_YES;
        buffer_string(&judge->text, "Every LALR(1) grammar is LR(1). ");
    } else {
        verdict->membership = MEMBER_UNKNOWN;
    }
    buffer_printf(&judge->text, "Not built: %s.", judge->refusals[method]);
}

void classify(Grammar *grammar, Verdict verdicts[METHOD_BISON]) {
    Judge judge = {.grammar = grammar, .verdicts = verdicts};
    /* If the LR(0) states are too many, so are those of each later method. */
    for (Method method = METHOD_LR0; method <= METHOD_LR1; method++) {
        judge.refusals[method] = judge.refusals[METHOD_LR0];
        if (!judge.refusals[method])
            judge.automata[method] = automaton_try(grammar, method, &judge.refusals[method]);
    }
    /* Backwards, since the reason for LALR(1) depends on the verdict for LR(1). */
    for (int method = METHOD_LR1; method >= METHOD_LL1; method--) {
        Verdict *verdict = &verdicts[method];
        *verdict = (Verdict){0};
        if (method == METHOD_LL1)
            judge_ll(&judge, verdict);
        else if (judge.automata[method])
            judge_lr(&judge, method, verdict);
        else
            judge_unbuilt(&judge, method, verdict);
        verdict->reason = text_take(grammar, &judge.text);
    }
    buffer_free(&judge.text);
}
