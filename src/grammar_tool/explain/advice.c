/* Puts what was found out about a conflict into words, which every format then shares. */
#include "private.h"

/* The first reading whose move no sentence needs, and whose token does or does not follow. */
static const Rule *impossible_rule(const Example *example, bool is_in_follow) {
    VECTOR_EACH (reading, example->readings)
        if (reading->is_impossible &&
            set_has(reading->rule->left->follow, example->token->index) == is_in_follow)
            return reading->rule;
    return NULL;
}

static const char *rules_text(Grammar *grammar, const Rules *rules) {
    Texts texts = {0};
    VECTOR_EACH (rule, *rules)
        VECTOR_PUSH(&grammar->arena, texts, rule_text(grammar, *rule));
    return texts_join(grammar, texts, " and ");
}

/* The first rule that is in an LL(1) cell by FOLLOW alone, or NULL. */
static const Rule *vanishing_rule(const Example *example) {
    VECTOR_EACH (reading, example->readings)
        if (!ll_starts_with(reading->rule, example->token))
            return reading->rule;
    return NULL;
}

static const char *describe_lookahead(Finder *finder, const Example *example) {
    const char *token = example->token->name;
    if (example->conflict)
        return example->readings.count == 2 ? "Both inputs look alike up to the token after the "
                                              "dot: one token of look-ahead cannot choose."
                                            : "Two of the inputs look alike up to the token after "
                                              "the dot: one token cannot choose.";
    const Rule *rule = vanishing_rule(example);
    if (!rule)
        return arena_printf(finder->arena, "More than one right side can start with %s.", token);
    return arena_printf(
        finder->arena,
        "%s can derive ε, and %s is in FOLLOW(%s). So on seeing %s, the parser cannot "
        "tell whether this %s is empty.",
        rule_text(finder->grammar, rule), token, rule->left->name, token, rule->left->name);
}

const char *advice_finding(Finder *finder, const Example *example) {
    Grammar *grammar = finder->grammar;
    const char *token = example->token->name;
    switch (example->finding) {
    case FINDING_NO_LOOKAHEAD:
        return arena_printf(finder->arena,
                            "LR(0) reduces whatever comes next, but %s is not in FOLLOW(%s).",
                            token, impossible_rule(example, false)->left->name);
    case FINDING_FOLLOW: {
        const char *left = impossible_rule(example, true)->left->name;
        return arena_printf(
            finder->arena,
            "FOLLOW(%s) is too coarse. It holds %s, which can follow %s elsewhere, but "
            "never after the symbols that lead to this state.",
            left, token, left);
    }
    case FINDING_MERGED:
        return "The inputs differ before the dot, but they lead to LR(1) states with the same "
               "core, "
               "which are one state here.";
    case FINDING_UNKNOWN:
        return "The search for the reason ended without one. With --state it goes on for longer.";
    case FINDING_LOOKAHEAD: return describe_lookahead(finder, example);
    case FINDING_AMBIGUOUS:
        return example->readings.count == 2
                   ? "The grammar is ambiguous: one input has both trees."
                   : "The grammar is ambiguous: one input has more than one of these trees.";
    case FINDING_LEFT_RECURSION:
        return arena_printf(
            finder->arena,
            "%s is left-recursive, by %s. That rule can start with whatever another can.",
            example->nonterminal->name, rules_text(grammar, &example->culprits));
    case FINDING_COMMON_PREFIX: break;
    }
    return arena_printf(finder->arena, "The rules %s have a common prefix.",
                        rules_text(grammar, &example->culprits));
}

static const char *remedy_for_rules(Finder *finder, const Example *example) {
    bool is_ambiguous = example->finding == FINDING_AMBIGUOUS;
    if (example->conflict) {
        Cause cause = causes_find(example->conflict, example->token);
        if (cause.kind != CAUSE_UNKNOWN)
            return causes_remedy(finder->grammar, cause);
    }
    if (is_ambiguous)
        return "No method can take an ambiguous grammar. Rewrite the rules so that only one tree "
               "is "
               "left, or keep the parser's choice if that is the tree you want.";
    if (example->conflict)
        return "Put the choice off until the tokens that decide it have been seen: write out the "
               "reduced rule's right side where its nonterminal is used.";
    return vanishing_rule(example)
               ? "Write out the nonterminal's right sides where it is used, and then left-factor. "
                 "Or try an LR method, which chooses later."
               : "Replace the nonterminals that start these rules by their right sides, and then "
                 "left-factor. Or try an LR method, which chooses later.";
}

const char *advice_remedy(Finder *finder, const Example *example) {
    switch (example->finding) {
    case FINDING_NO_LOOKAHEAD:
        return "SLR(1) reduces only on the tokens in FOLLOW, and has no conflict here: use "
               "--method=slr.";
    case FINDING_FOLLOW:
        return "LALR(1) works out look-aheads for each state, and has no conflict here: use "
               "--method=lalr.";
    case FINDING_MERGED:
        return finder->grammar->is_bison
                   ? "Canonical LR(1) keeps the states apart. In Bison, try `%define lr.type ielr`."
                   : "Canonical LR(1) keeps the states apart, and has no conflict here: use "
                     "--method=lr1.";
    case FINDING_LEFT_RECURSION:
        return "Remove the left recursion, as `lrcc-grammar transform --left-recursion` does.";
    case FINDING_COMMON_PREFIX:
        return "Left-factor the rules, as `lrcc-grammar transform --left-factor` does.";
    case FINDING_UNKNOWN:
    case FINDING_LOOKAHEAD:
    case FINDING_AMBIGUOUS: break;
    }
    return remedy_for_rules(finder, example);
}

const char *advice_taken(Finder *finder, const Example *example) {
    const Reading *reading = example->readings.items;
    const char *verb = action_name(reading_action(finder->grammar, example, reading));
    const char *token = (example->token ? example->token : example->tokens.items[0])->name;
    /* %nonassoc makes a cell an error, whatever reductions are left in it. */
    if (example->conflict &&
        example->conflict->state->moves[example->tokens.items[0]->index].kind == MOVE_ERROR)
        return arena_printf(finder->arena, "The parser reports an error, since %s is %%nonassoc.",
                            token);
    if (!reading->rule)
        return arena_printf(finder->arena, "The parser %ss.", verb);
    return arena_printf(finder->arena, "The parser %ss by the earlier rule, %s.", verb,
                        rule_text(finder->grammar, reading->rule));
}

const char *advice_outcome(const Example *example) {
    if (!example->trial)
        return NULL;
    if (!example->is_met)
        return "With this sentence, an earlier choice keeps it from getting here.";
    switch (example->outcome) {
    case OUTCOME_ACCEPTED: return "It accepts the sentence.";
    case OUTCOME_REJECTED:
        return example->is_derived ? "It rejects the sentence, which the grammar derives."
                                   : "It rejects the sentence.";
    case OUTCOME_CIRCLES: return "With this sentence it goes in circles.";
    case OUTCOME_TOO_LONG:
    case OUTCOME_UNREADABLE: break;
    }
    return "The sentence takes it a very long time.";
}
