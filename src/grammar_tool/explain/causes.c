/* Traces conflicts to their causes, and says what usually removes each.
 *
 * One slip, such as an operator with no precedence, makes dozens of conflicts that look alike. The
 * causes are known by the shapes of the rules, so a conflict may have none that is known.
 */
#include "private.h"

enum { MOST_CAUSES = 3 };

/* `e + e •` is complete, and the token could go on with its last operand, as in `e • * e`. */
static bool has_operand_in_common(const State *state, const Rule *rule) {
    VECTOR_EACH (item, state->items)
        if (item->dot == 1 && item_next(item) && item->rule->left == rule->left &&
            item->rule->right.items[0] == rule->left)
            return true;
    return false;
}

/* Whether the token would go on with a longer rule that starts as this one does. */
static bool has_longer_form(const State *state, const Rule *rule, const Symbol *token) {
    VECTOR_EACH (item, state->items)
        if (item_next(item) == token && item->rule->left == rule->left &&
            item->dot == rule->right.count)
            return true;
    return false;
}

static Cause precedence_cause(const Rule *rule, const Symbol *token) {
    const Symbol *own = rule_precedence_token(rule);
    if (!token->precedence)
        return (Cause){CAUSE_NO_PRECEDENCE, .token = token};
    if (!own)
        return (Cause){CAUSE_NO_TOKEN, .rule = rule};
    return (Cause){own->precedence ? CAUSE_NO_ASSOCIATIVITY : CAUSE_NO_PRECEDENCE, .token = own};
}

Cause causes_find(const Conflict *conflict, const Symbol *token) {
    const Rule *rule = conflict->reductions.items[0];
    VECTOR_EACH (each, conflict->reductions)
        if (!(*each)->right.count)
            return (Cause){CAUSE_EMPTY_RULE, .rule = *each};
    /* Both are on top of one stack, so if they are as long, they are the same. */
    if (!conflict->can_shift && rule->right.count == conflict->reductions.items[1]->right.count)
        return (Cause){CAUSE_SAME_RIGHT_SIDE, .rule = rule};
    if (conflict->can_shift && has_longer_form(conflict->state, rule, token))
        return (Cause){CAUSE_LONGER_FORM, .rule = rule, .token = token};
    if (conflict->can_shift && has_operand_in_common(conflict->state, rule))
        return precedence_cause(rule, token);
    return (Cause){.kind = CAUSE_UNKNOWN};
}

bool causes_are_same(Cause a, Cause b) {
    return a.kind != CAUSE_UNKNOWN && a.kind == b.kind && a.rule == b.rule;
}

/* ---- The summary ---- */

typedef struct Tally {
    Cause cause;
    size_t count; /* of conflicts, one for each state and token */
    TerminalSet tokens;
} Tally;

typedef VECTOR(Tally) Tallies;

static void count_cause(const Automaton *automaton, Tallies *tallies, Cause cause) {
    uint32_t i = 0;
    while (i < tallies->count && !causes_are_same(tallies->items[i].cause, cause))
        i++;
    if (i == tallies->count)
        VECTOR_PUSH(&automaton->grammar->arena, *tallies,
                    (Tally){cause, 0, set_new(automaton->grammar)});
    tallies->items[i].count++;
    if (cause.token)
        set_add(tallies->items[i].tokens, cause.token->index);
}

static const struct {
    const char *cause, *remedy; /* the first is followed by the tokens, if there are any */
} texts[] = {
    [CAUSE_NO_PRECEDENCE] = {"there is no precedence for",
                             "Add each operator to a %left or %right line. Later lines bind more "
                             "tightly."},
    [CAUSE_NO_ASSOCIATIVITY] = {"%precedence gives no associativity to",
                                "Declare each operator with %left, %right or %nonassoc instead."},
    [CAUSE_NO_TOKEN] =
        {"this rule has no token to take a precedence from",
         "End the rule with %prec and a token of the right level, or write a rule for "
         "each operator."},
    [CAUSE_LONGER_FORM] = {"this rule is the start of a longer one, which goes on with",
                           "For the longer rule to win, as with the dangling else, give the "
                           "shorter a %prec below the token's."},
    [CAUSE_EMPTY_RULE] = {"this empty rule must be chosen before the tokens that would tell",
                          "Write the rules that use the empty one twice, with and without. If it "
                          "is an action, move it later."},
    [CAUSE_SAME_RIGHT_SIDE] = {"another rule has the same right side",
                               "Make the two rules into one, and tell the cases apart in the rules "
                               "that use it."}};

/* A textbook grammar is mended by rewriting it. */
static const char *const rewritings[] = {
    [CAUSE_NO_PRECEDENCE] = "Give each level of precedence a nonterminal of its own, as in E → E + "
                            "T | T, or declare the operators with %left or %right.",
    [CAUSE_LONGER_FORM] = "As with the dangling else, give the forms that are complete a "
                          "nonterminal of their own, and allow only that one before the token.",
    [CAUSE_EMPTY_RULE] =
        "Write the rules that use the empty rule's nonterminal twice, with and without it.",
    [CAUSE_SAME_RIGHT_SIDE] = "Two rules have the same right side. Make their nonterminals into "
                              "one, and tell the cases apart in the rules that use it."};

const char *causes_remedy(const Grammar *grammar, Cause cause) {
    return !grammar->is_bison && rewritings[cause.kind] ? rewritings[cause.kind]
                                                        : texts[cause.kind].remedy;
}

static void print_tally(Buffer *out, const Automaton *automaton, const Tally *tally) {
    if (tally->cause.rule) {
        text_place(out, automaton->grammar, tally->cause.rule);
        buffer_string(out, ": ");
        text_rule(out, tally->cause.rule);
        buffer_char(out, '\n');
    }
    buffer_string(out, "The cause of ");
    text_count(out, tally->count, "conflict");
    buffer_printf(out, ": %s", texts[tally->cause.kind].cause);
    for (uint32_t i = 0; i < automaton->grammar->terminal_count; i++)
        if (set_has(tally->tokens, i))
            text_word(out, 1, automaton->grammar->symbols.items[i]->name);
    buffer_printf(out, "\n  %s\n\n", texts[tally->cause.kind].remedy);
}

void causes_print(Buffer *out, const Automaton *automaton) {
    Tallies tallies = {0};
    VECTOR_EACH (conflict, automaton->conflicts) {
        VECTOR_EACH (token, conflict->tokens) {
            Cause cause = causes_find(conflict, *token);
            if (cause.kind != CAUSE_UNKNOWN)
                count_cause(automaton, &tallies, cause);
        }
    }
    for (uint32_t shown = 0; shown < MIN(tallies.count, MOST_CAUSES); shown++) {
        Tally *commonest = tallies.items;
        VECTOR_EACH (tally, tallies)
            commonest = tally->count > commonest->count ? tally : commonest;
        print_tally(out, automaton, commonest);
        commonest->count = 0;
    }
}
