/* Thompson's construction (the book's algorithm 3.23).
 *
 * Each piece is built from a start state that it is given, and makes its own final state. No edge
 * enters a piece's start or leaves its end, so in a sequence one state can be both. States are
 * numbered from left to right, as in the book's figure 3.34.
 */
#include "private.h"

static uint32_t add_state(Regex *regex) {
    VECTOR_PUSH(&regex->arena, regex->nfa, (NfaState){0});
    return regex->nfa.count - 1;
}

static uint32_t add_edge(Regex *regex, uint32_t from, uint32_t to) {
    VECTOR_PUSH(&regex->arena, regex->nfa.items[from].targets, to);
    return to;
}

static bool is_full(const Regex *regex) {
    return regex->nfa.count > MOST_NFA_STATES;
}

static uint32_t build(Regex *regex, const Pattern *pattern, uint32_t start);

/* After an ε edge to a start of its own. */
static uint32_t build_branch(Regex *regex, const Pattern *pattern, uint32_t from) {
    return build(regex, pattern, add_edge(regex, from, add_state(regex)));
}

/* a|b|c is (a|b)|c, so the forks come first, from the outermost in. */
static uint32_t build_choice(Regex *regex, const Pattern *choice, uint32_t start) {
    Numbers forks = {0};
    VECTOR_PUSH(&regex->arena, forks, start);
    while (forks.count < choice->parts.count - 1) {
        start = add_edge(regex, start, add_state(regex));
        VECTOR_PUSH(&regex->arena, forks, start);
    }
    uint32_t end = build_branch(regex, choice->parts.items[0], start);
    for (uint32_t i = 1; i < choice->parts.count; i++) {
        uint32_t other = build_branch(regex, choice->parts.items[i], VECTOR_POP(forks));
        end = add_edge(regex, other, add_edge(regex, end, add_state(regex)));
    }
    return end;
}

/* r* can be skipped and repeated. r? and r+ each lack one of those two edges. */
static uint32_t build_loop(Regex *regex, const Pattern *body, uint32_t start, bool can_skip,
                           bool can_repeat) {
    uint32_t body_start = regex->nfa.count, body_end = build_branch(regex, body, start);
    if (can_repeat)
        add_edge(regex, body_end, body_start);
    uint32_t end = add_edge(regex, body_end, add_state(regex));
    if (can_skip)
        add_edge(regex, start, end);
    return end;
}

/* r{2,4} is r r r? r?, and r{2,} is r r+. */
static uint32_t build_repeat(Regex *regex, const Pattern *repeat, uint32_t start) {
    const Pattern *body = repeat->parts.items[0];
    if (!repeat->most)
        return add_edge(regex, start, add_state(regex));
    if (repeat->most == UNBOUNDED) {
        for (uint32_t i = 1; i < repeat->least && !is_full(regex); i++)
            start = build(regex, body, start);
        return build_loop(regex, body, start, !repeat->least, true);
    }
    for (uint32_t i = 0; i < repeat->most && !is_full(regex); i++)
        start = i < repeat->least ? build(regex, body, start)
                                  : build_loop(regex, body, start, true, false);
    return start;
}

static uint32_t build(Regex *regex, const Pattern *pattern, uint32_t start) {
    if (is_full(regex))
        return start;
    switch (pattern->kind) {
    case PATTERN_EMPTY: break;
    case PATTERN_SET: regex->nfa.items[start].set = &pattern->set; break;
    case PATTERN_SEQUENCE:
        VECTOR_EACH (part, pattern->parts)
            start = build(regex, *part, start);
        return start;
    case PATTERN_CHOICE: return build_choice(regex, pattern, start);
    case PATTERN_REPEAT: return build_repeat(regex, pattern, start);
    }
    return add_edge(regex, start, add_state(regex));
}

bool thompson_build(Regex *regex) {
    uint32_t start = add_state(regex);
    for (uint32_t i = 0; i < regex->rules.count; i++) {
        const Pattern *pattern = regex->rules.items[i].pattern;
        uint32_t end = regex->rules.count > 1 ? build_branch(regex, pattern, start)
                                              : build(regex, pattern, start);
        regex->nfa.items[end].rule = i + 1;
    }
    return !is_full(regex) || complain("the NFA would have over %d states", MOST_NFA_STATES);
}
