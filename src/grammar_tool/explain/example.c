/* Finds out why a conflict is there, and gives each of its moves a sentence that needs it.
 *
 * Every finding is proved. A method is blamed only if a search has shown that a stronger one would
 * do without the move, and a grammar is called ambiguous only if two trees of one sentence are at
 * hand. Last, the real parser is run on the sentences, to pick one that comes to the conflict.
 */
#include "private.h"

enum { LONGEST_EXAMPLE = 300, MOST_TRIAL_STEPS = 10000, MOST_PAIRED_READINGS = 8 };

/* ---- Sentences ---- */

static void add_tokens(const Tree *tree, Symbols *tokens) {
    if (!tree->rule)
        shortest_string(tree->symbol, tokens, LONGEST_EXAMPLE);
    for (uint32_t i = 0; tree->rule && i < tree->rule->right.count; i++)
        add_tokens(tree->children[i], tokens);
}

/* Frees the tokens. Gives NULL if they are too many, or cannot be typed. */
static const Sentence *sentence_of(Finder *finder, Symbols *tokens) {
    Grammar *grammar = finder->grammar;
    Sentence sentence = {.start_rule = grammar->start_rule};
    bool is_fit = tokens->count < LONGEST_EXAMPLE;
    uint32_t first = 0;
    VECTOR_EACH (rule, grammar->accept->rules) {
        if (tokens->count && start_token(*rule) == tokens->items[0]) {
            sentence.start_rule = *rule;
            first = 1;
        }
    }
    while (tokens->count && VECTOR_LAST(*tokens) == grammar->end)
        tokens->count--;
    for (uint32_t i = first; i < tokens->count; i++) {
        is_fit &= tokens->items[i] != grammar->end;
        VECTOR_PUSH(finder->arena, sentence.tokens, tokens->items[i]);
    }
    free(tokens->items);
    return is_fit ? arena_copy(finder->arena, &sentence, sizeof sentence) : NULL;
}

static void set_derivation(Finder *finder, Reading *reading, Derivation derivation) {
    if (!derivation.whole)
        return;
    Symbols tokens = {0};
    add_tokens(derivation.whole, &tokens);
    reading->derivation = derivation;
    reading->sentence = sentence_of(finder, &tokens);
}

static bool have_same_sentence(const Reading *first, const Reading *second) {
    const Sentence *a = first->sentence, *b = second->sentence;
    bool is_same = a && b && a->start_rule == b->start_rule && a->tokens.count == b->tokens.count;
    for (uint32_t i = 0; is_same && i < a->tokens.count; i++)
        is_same = a->tokens.items[i] == b->tokens.items[i];
    return is_same;
}

/* ---- LR: which method is to blame ---- */

/* What one token's cell turns out to be. */
typedef struct Diagnosis {
    const Symbol *token;
    Finding finding;
    uint32_t possible_count;
    Answer *answers; /* by reading: whether some sentence needs its move */
    Stack *stacks;   /* by reading: one on which it does */
} Diagnosis;

/* Two reductions that are both possible stay together in LR(1) only if they share a prefix. */
static Finding compare_reductions(Finder *finder, const Example *example, Diagnosis *diagnosis) {
    const Reading *readings = example->readings.items;
    for (uint32_t j = 1; j < example->readings.count; j++) {
        for (uint32_t i = 0; i < j && diagnosis->answers[j] == ANSWER_YES; i++) {
            if (diagnosis->answers[i] != ANSWER_YES)
                continue;
            Answer answer = prefix_find(finder, example->conflict->state, diagnosis->token,
                                        (const Rule *[]){readings[i].rule, readings[j].rule},
                                        &diagnosis->stacks[i]);
            if (answer == ANSWER_YES)
                diagnosis->stacks[j] = diagnosis->stacks[i];
            if (answer != ANSWER_NO)
                return answer == ANSWER_YES ? FINDING_LOOKAHEAD : FINDING_UNKNOWN;
        }
    }
    return FINDING_MERGED;
}

/* The strongest method that a finding can be true of. */
static Method method_at_fault(Finding finding) {
    return finding == FINDING_NO_LOOKAHEAD ? METHOD_LR0
           : finding == FINDING_FOLLOW     ? METHOD_SLR
           : finding == FINDING_MERGED     ? METHOD_LALR
                                           : METHOD_LR1;
}

static Diagnosis diagnose(Finder *finder, const Example *example, const Symbol *token) {
    uint32_t count = example->readings.count, following = 0, unknown = 0;
    Diagnosis diagnosis = {token, .answers = ARENA_ARRAY(finder->arena, Answer, count),
                           .stacks = ARENA_ARRAY(finder->arena, Stack, count)};
    for (uint32_t i = 0; i < count; i++) {
        const Rule *rule = example->readings.items[i].rule;
        if (rule && !set_has(rule->left->follow, token->index))
            continue;
        following++;
        diagnosis.answers[i] =
            !rule ? ANSWER_YES
                  : prefix_find(finder, example->conflict->state, token,
                                (const Rule *[]){rule, NULL}, &diagnosis.stacks[i]);
        diagnosis.possible_count += diagnosis.answers[i] == ANSWER_YES;
        unknown += diagnosis.answers[i] == ANSWER_UNKNOWN;
    }
    if (following < 2)
        diagnosis.finding = FINDING_NO_LOOKAHEAD;
    else if (diagnosis.possible_count + unknown < 2)
        diagnosis.finding = FINDING_FOLLOW;
    else if (example->conflict->can_shift && diagnosis.possible_count > 1)
        diagnosis.finding = FINDING_LOOKAHEAD;
    else
        diagnosis.finding =
            unknown ? FINDING_UNKNOWN : compare_reductions(finder, example, &diagnosis);

    /* Where precedence has cut an edge, a move can be impossible that a strong method still has. */
    Method method = finder->parser->automaton->method;
    if (method_at_fault(diagnosis.finding) < (method == METHOD_BISON ? METHOD_LALR : method))
        diagnosis.finding = FINDING_UNKNOWN;
    return diagnosis;
}

/* The token that needs the strongest method, so that what is said of it holds for the others. */
static Diagnosis diagnose_worst(Finder *finder, const Example *example) {
    Diagnosis worst = diagnose(finder, example, example->tokens.items[0]);
    for (uint32_t i = 1; i < example->tokens.count && worst.finding < FINDING_UNKNOWN; i++) {
        Diagnosis other = diagnose(finder, example, example->tokens.items[i]);
        if (other.finding > worst.finding ||
            (other.finding == worst.finding && other.possible_count > worst.possible_count))
            worst = other;
    }
    return worst;
}

/* ---- LR: the readings ---- */

/* A whole tree in which the item is where the parser stands, on top of this stack. */
static Derivation derive(Finder *finder, const Stack *stack, Item item, Rest rest,
                         const Symbol *token) {
    const Context *context = context_find(finder, stack, stack->count - item.dot, item.rule->left,
                                          rest == REST_NOTHING ? token : NULL);
    return context_fill(finder, context, stack, item, rest, token);
}

static void read_each(Finder *finder, Example *example, const Diagnosis *diagnosis) {
    Stack shared = prefix_below(finder, &(Stack){&(Entry){.state = example->conflict->state}, 1});
    for (uint32_t i = example->readings.count; i--;) {
        Reading *reading = &example->readings.items[i];
        reading->is_impossible = diagnosis->answers[i] == ANSWER_NO;
        if (diagnosis->stacks[i].count)
            shared = diagnosis->stacks[i];
        if (diagnosis->answers[i] != ANSWER_YES || !shared.count)
            continue;
        Item item = reading_items(finder->grammar, example, reading).items[0];
        item.rule = finder_rule(finder, item.rule);
        set_derivation(finder, reading,
                       derive(finder, &shared, item,
                              reading->rule ? REST_NOTHING : REST_TOKEN_FIRST, example->token));
    }
}

static bool are_equal(const Tree *a, const Tree *b) {
    bool is_equal = a->symbol == b->symbol && a->rule == b->rule;
    for (uint32_t i = 0; is_equal && a->rule && i < a->rule->right.count; i++)
        is_equal = are_equal(a->children[i], b->children[i]);
    return is_equal;
}

static bool has_lookahead(const Tree *tree) {
    bool has = tree->is_lookahead;
    for (uint32_t i = 0; !has && tree->rule && i < tree->rule->right.count; i++)
        has = has_lookahead(tree->children[i]);
    return has;
}

/* Goes down both trees for as long as one child holds the token and all that differs. */
static void focus_on_difference(Derivation pair[2]) {
    const Tree *a = pair[0].whole, *b = pair[1].whole;
    while (a->rule && a->rule == b->rule) {
        uint32_t differing = 0, last = 0;
        for (uint32_t i = 0; i < a->rule->right.count; i++) {
            if (!are_equal(a->children[i], b->children[i])) {
                differing++;
                last = i;
            }
        }
        if (differing != 1 || !has_lookahead(a->children[last]))
            break;
        a = a->children[last];
        b = b->children[last];
    }
    pair[0].focus = a;
    pair[1].focus = b;
}

/* The two stacks have the same states, so any one way of finishing serves for both. */
static bool finish_both(Finder *finder, const Stack stacks[2], const Symbol *token,
                        Derivation pair[2]) {
    const State *state = stacks[0].entries[stacks[0].count - 1].state;
    Item item = state->items.items[0];
    for (const Item *each = state->items.items; each < state->items.items + state->kernel_count;
         each++)
        if (each->rule->right.count - each->dot < item.rule->right.count - item.dot)
            item = *each;
    bool has_token = false;
    for (uint32_t i = 1; i < stacks[0].count; i++)
        has_token |= has_lookahead(stacks[0].entries[i].tree);
    VECTOR_EACH (each, state->items)
        if (!has_token && rule_is_start(finder->grammar, each->rule))
            item = *each; /* both have accepted */
    item.rule = finder_rule(finder, item.rule);
    for (int side = 0; side < 2; side++)
        pair[side] = derive(finder, &stacks[side], item,
                            has_token ? REST_ANYTHING : REST_TOKEN_FIRST, token);
    if (!pair[0].whole || !pair[1].whole)
        return false;
    focus_on_difference(pair);
    return true;
}

/* The first pair that is ambiguous gives the example. Later readings join it if they can. */
static void try_pair(Finder *finder, Example *example, Reading *first, Reading *second) {
    Stack stacks[2];
    Derivation pair[2];
    bool has_example = example->finding == FINDING_AMBIGUOUS;
    if (first->is_impossible || second->is_impossible || second->is_of_example ||
        has_example != first->is_of_example ||
        !ambiguity_find(finder, example->conflict->state, example->token,
                        (const Rule *[]){first->rule, second->rule}, stacks) ||
        !finish_both(finder, stacks, example->token, pair))
        return;
    set_derivation(finder, second, pair[1]);
    if (!has_example)
        set_derivation(finder, first, pair[0]);
    first->is_of_example = true;
    second->is_of_example = !has_example || have_same_sentence(first, second);
    example->finding = FINDING_AMBIGUOUS;
}

static void examine_lr(Finder *finder, Example *example) {
    Diagnosis diagnosis = diagnose_worst(finder, example);
    example->token = diagnosis.token;
    example->finding = diagnosis.finding;
    read_each(finder, example, &diagnosis);
    if (diagnosis.finding < FINDING_UNKNOWN)
        return;
    uint32_t count = MIN(example->readings.count, MOST_PAIRED_READINGS);
    int64_t share = finder->effort / (count * (count - 1) / 2);
    for (uint32_t j = 1; j < count; j++) {
        for (uint32_t i = 0; i < j; i++) {
            finder->effort = share;
            try_pair(finder, example, &example->readings.items[i], &example->readings.items[j]);
        }
    }
}

/* ---- LL(1) ---- */

static bool is_left_recursion(Finder *finder, Example *example) {
    example->culprits = ll_left_recursion(finder->grammar, example->nonterminal);
    VECTOR_EACH (reading, example->readings)
        if (example->culprits.count && reading->rule == example->culprits.items[0])
            return true;
    return false;
}

static bool is_common_prefix(Finder *finder, Example *example) {
    Map by_first = {0};
    example->culprits.count = 0;
    VECTOR_EACH (reading, example->readings) {
        Rule *rule = finder->grammar->rules.items[reading->rule->number];
        Rule *other = rule->right.count ? map_get(&by_first, rule->right.items[0]->index) : NULL;
        if (other) {
            VECTOR_PUSH(finder->arena, example->culprits, other);
            VECTOR_PUSH(finder->arena, example->culprits, rule);
            return true;
        }
        if (rule->right.count)
            map_put(finder->arena, &by_first, rule->right.items[0]->index, rule);
    }
    return false;
}

/* All the readings share one context, so two that end in the same sentence prove an ambiguity. */
static void examine_ll(Finder *finder, Example *example) {
    const Symbol *token = example->token = example->tokens.items[0];
    bool must_follow = false;
    VECTOR_EACH (reading, example->readings)
        must_follow |= !ll_starts_with(reading->rule, token);
    const Context *context =
        context_find(finder, NULL, 0, example->nonterminal, must_follow ? token : NULL);
    example->finding = is_left_recursion(finder, example)  ? FINDING_LEFT_RECURSION
                       : is_common_prefix(finder, example) ? FINDING_COMMON_PREFIX
                                                           : FINDING_LOOKAHEAD;
    Reading *readings = example->readings.items;
    for (uint32_t j = 0; j < MIN(example->readings.count, MOST_PAIRED_READINGS); j++) {
        Rest rest = ll_starts_with(readings[j].rule, token) ? REST_TOKEN_FIRST : REST_NOTHING;
        set_derivation(
            finder, &readings[j],
            context_fill(finder, context, NULL, (Item){.rule = readings[j].rule}, rest, token));
        for (uint32_t i = 0; i < j; i++) {
            if (readings[i].is_of_example == (example->finding == FINDING_AMBIGUOUS) &&
                have_same_sentence(&readings[i], &readings[j])) {
                readings[i].is_of_example = readings[j].is_of_example = true;
                example->finding = FINDING_AMBIGUOUS;
            }
        }
    }
}

/* ---- The sentence to try ---- */

static bool is_at_conflict(const Finder *finder, const Example *example, const Sentence *sentence,
                           const Step *step) {
    return step->is_conflict &&
           sentence_token(finder->grammar, sentence, step->position) == example->token &&
           (example->conflict ? step->top->state == example->conflict->state
                              : step->rule->left == example->nonterminal);
}

/* A sentence is worth most if it comes to the conflict; then if it shows the ambiguity or harm. */
static void consider(Finder *finder, Example *example, const Reading *reading, int *best) {
    if (!reading->sentence)
        return;
    Arena scratch = {0};
    Trace trace = driver_run(&scratch, finder->parser, reading->sentence, MOST_TRIAL_STEPS);
    bool is_met = false;
    VECTOR_EACH (step, trace.steps)
        is_met |= is_at_conflict(finder, example, reading->sentence, step);
    arena_free(&scratch);
    int worth = 8 * is_met + 4 * reading->is_of_example + 2 * !reading->is_impossible +
                (trace.outcome != OUTCOME_ACCEPTED);
    if (worth <= *best)
        return;
    *best = worth;
    example->trial = reading->sentence;
    example->is_derived = !reading->is_impossible;
    example->is_met = is_met;
    example->outcome = trace.outcome;
}

/* When none of the moves is ever right, only a wrong sentence comes to the conflict. */
static Reading wrong_reading(Finder *finder, const Example *example) {
    Stack stack = prefix_below(finder, &(Stack){&(Entry){.state = example->conflict->state}, 1});
    Symbols tokens = {0};
    for (uint32_t i = 1; i < stack.count; i++)
        add_tokens(stack.entries[i].tree, &tokens);
    shortest_string(example->token, &tokens, LONGEST_EXAMPLE);
    const Sentence *sentence = sentence_of(finder, &tokens);
    return (Reading){.is_impossible = true, .sentence = stack.count ? sentence : NULL};
}

void example_examine(Finder *finder, Example *example) {
    (example->conflict ? examine_lr : examine_ll)(finder, example);
    int best = -1;
    VECTOR_EACH (reading, example->readings)
        consider(finder, example, reading, &best);
    if (!example->trial && example->conflict) {
        Reading wrong = wrong_reading(finder, example);
        consider(finder, example, &wrong, &best);
    }
}
