/* Pairs the rows of a student's table with the states of ours, whatever they are called.
 *
 * In a right table, pairing the start states is enough: the shifts and gotos of a pair lead to more
 * pairs. But one wrong shift leads that walk astray, and would make whole rows look wrong. So the
 * walk follows an edge only to a row of the right shape, which is its moves without their targets.
 * If there are still several mistakes, it is begun again from each other likely pair, and the
 * pairing with the fewest is kept. Begun at the pair that a wrong shift should have led to, it has
 * no use for that shift, and finds just the one mistake.
 */
#include "private.h"

/* In cells looked at. It bounds the search for a better pairing, not the check itself. */
enum { MOST_EFFORT = 100000000 };

typedef struct Matcher {
    Answer *answer;
    Arena *arena;
    uint32_t state_count, row_count;
    Moves *right;     /* by state and column */
    uint32_t *shapes; /* by state and row: 1 more than how many cells differ; 0 if not yet known */
    uint32_t *arrivals; /* by row: how many cells lead to it */
    int64_t effort;
} Matcher;

static const Cell *cell_at(const Matcher *matcher, uint32_t row, uint32_t column) {
    const Answer *answer = matcher->answer;
    return &answer->rows.items[row]->cells[answer->columns.items[column]->index];
}

static const Moves *right_at(const Matcher *matcher, uint32_t state, uint32_t column) {
    return &matcher->right[state * matcher->answer->columns.count + column];
}

static uint32_t target_of(const Moves *moves) {
    VECTOR_EACH (move, *moves)
        if (move_is_edge(*move))
            return move->number;
    return NONE;
}

static bool is_missing(const Matcher *matcher, uint32_t row) {
    return !matcher->answer->rows.items[row]->line;
}

/* With no matching, the targets do not count. */
bool match_cell(const Matching *matching, const Cell *cell, const Moves *moves) {
    if (cell->is_unreadable ||
        (cell->is_abridged ? moves->count < 2 : cell->moves.count != moves->count))
        return false;
    for (const Move *move = moves->items; move != moves->items + cell->moves.count; move++) {
        bool is_there = false;
        VECTOR_EACH (given, cell->moves)
            is_there |= given->kind == move->kind &&
                        (!move_is_edge(*move)
                             ? given->number == move->number
                             : !matching || given->number == matching->row_of[move->number]);
        if (!is_there)
            return false;
    }
    return true;
}

static uint32_t count_wrong(Matcher *matcher, const Matching *matching, uint32_t state,
                            uint32_t row) {
    uint32_t count = 0, width = matcher->answer->columns.count;
    for (uint32_t i = 0; i < width; i++)
        count += !match_cell(matching, cell_at(matcher, row, i), right_at(matcher, state, i));
    matcher->effort -= width;
    return count;
}

static uint32_t shape_difference(Matcher *matcher, uint32_t state, uint32_t row) {
    uint32_t *known = &matcher->shapes[state * matcher->row_count + row];
    if (!*known)
        *known = 1 + count_wrong(matcher, NULL, state, row);
    return *known - 1;
}

/* ---- One pairing ---- */

static void pair(Matching *matching, uint32_t state, uint32_t row) {
    matching->row_of[state] = row;
    matching->state_of[row] = state;
}

static void walk(Matcher *matcher, Matching *matching, uint32_t state, uint32_t row) {
    VECTOR(uint32_t) queue = {0};
    pair(matching, state, row);
    VECTOR_PUSH(NULL, queue, state);
    for (uint32_t next = 0; next < queue.count; next++) {
        uint32_t from = queue.items[next];
        for (uint32_t i = 0; i < matcher->answer->columns.count; i++) {
            state = target_of(right_at(matcher, from, i));
            row = target_of(&cell_at(matcher, matching->row_of[from], i)->moves);
            if (state == NONE || row == NONE || matching->row_of[state] != NONE ||
                matching->state_of[row] != NONE || shape_difference(matcher, state, row))
                continue;
            pair(matching, state, row);
            VECTOR_PUSH(NULL, queue, state);
        }
    }
    free(queue.items);
}

/* For a state that no walk reached: the free row that is most like it, in shape and in the edges
 * that lead to it. Gives NONE if there is none.
 */
static uint32_t likeliest_row(Matcher *matcher, const Matching *matching, const State *state) {
    int *votes = memory_zeroed(matcher->row_count * sizeof *votes);
    VECTOR_EACH (predecessor, state->predecessors) {
        uint32_t from = matching->row_of[(*predecessor)->number];
        uint32_t row =
            from == NONE
                ? NONE
                : target_of(&matcher->answer->rows.items[from]->cells[state->symbol->index].moves);
        if (row != NONE)
            votes[row] += 2;
    }
    uint32_t best = NONE;
    int best_cost = 0;
    for (uint32_t row = 0; row < matcher->row_count; row++) {
        if (matching->state_of[row] != NONE || (is_missing(matcher, row) && !votes[row]))
            continue;
        int cost =
            (matcher->arrivals[row] != state->predecessors.count) - votes[row] +
            (is_missing(matcher, row) ? 0 : (int)shape_difference(matcher, state->number, row));
        if (best == NONE || cost < best_cost) {
            best = row;
            best_cost = cost;
        }
    }
    matcher->effort -= matcher->row_count;
    free(votes);
    return best;
}

/* A row that is missing or too many is one mistake. */
static void count_mistakes(Matcher *matcher, Matching *matching) {
    matching->mistakes = 0;
    for (uint32_t state = 0; state < matcher->state_count; state++) {
        uint32_t row = matching->row_of[state];
        matching->mistakes += row == NONE || is_missing(matcher, row)
                                  ? 1
                                  : count_wrong(matcher, matching, state, row);
    }
    for (uint32_t row = 0; row < matcher->row_count; row++)
        matching->mistakes += matching->state_of[row] == NONE && !is_missing(matcher, row);
}

static void clear(const Matcher *matcher, Matching *matching) {
    if (!matching->row_of) {
        matching->row_of = ARENA_ARRAY(matcher->arena, uint32_t, matcher->state_count);
        matching->state_of = ARENA_ARRAY(matcher->arena, uint32_t, matcher->row_count);
    }
    memset(matching->row_of, 0xff, matcher->state_count * sizeof(uint32_t));
    memset(matching->state_of, 0xff, matcher->row_count * sizeof(uint32_t));
}

/* Pairs what is left, and keeps the better of the two in `best`. */
static void finish(Matcher *matcher, Matching *trial, Matching *best) {
    VECTOR_EACH (state, matcher->answer->key->automaton->states) {
        uint32_t number = (*state)->number;
        uint32_t row = trial->row_of[number] == NONE ? likeliest_row(matcher, trial, *state) : NONE;
        if (row != NONE)
            walk(matcher, trial, number, row);
    }
    count_mistakes(matcher, trial);
    if (trial->mistakes < best->mistakes)
        SWAP(*trial, *best);
    clear(matcher, trial);
}

/* ---- The search ---- */

/* Tried first, and so kept in a tie: the student may well have used our names. */
static void pair_by_name(Matcher *matcher, Matching *matching) {
    const Key *key = matcher->answer->key;
    for (uint32_t state = 0; state < matcher->state_count; state++) {
        const char *name = key->automaton ? key->automaton->states.items[state]->name
                                          : key->nonterminals.items[state]->name;
        uint32_t row = answer_find_row(matcher->answer, name, false);
        if (row != NONE && matching->state_of[row] == NONE &&
            (key->automaton ||
             matcher->answer->rows.items[row]->nonterminal == key->nonterminals.items[state]))
            pair(matching, state, row);
    }
}

static void prepare(Matcher *matcher) {
    const Answer *answer = matcher->answer;
    uint32_t width = answer->columns.count;
    matcher->right = ARENA_ARRAY(matcher->arena, Moves, matcher->state_count * width);
    matcher->shapes =
        ARENA_ARRAY(matcher->arena, uint32_t, matcher->state_count * matcher->row_count);
    matcher->arrivals = ARENA_ARRAY(matcher->arena, uint32_t, matcher->row_count);
    Moves moves = {0};
    for (uint32_t i = 0; i < matcher->state_count * width; i++) {
        key_moves(answer->key, i / width, answer->columns.items[i % width], &moves);
        matcher->right[i] = moves;
        VECTOR_DETACH(matcher->arena, matcher->right[i]);
    }
    free(moves.items);
    for (uint32_t i = 0; i < matcher->row_count * width; i++) {
        uint32_t row = target_of(&cell_at(matcher, i / width, i % width)->moves);
        if (row != NONE)
            matcher->arrivals[row]++;
    }
}

Matching match_rows(Answer *answer) {
    Matcher matcher = {answer, &answer->key->grammar->arena, answer->key->row_count,
                       answer->rows.count, .effort = MOST_EFFORT};
    prepare(&matcher);
    Matching best = {.mistakes = SIZE_MAX}, trial = {0};
    clear(&matcher, &trial);
    pair_by_name(&matcher, &trial);
    if (!answer->key->automaton) {
        count_mistakes(&matcher, &trial);
        return trial;
    }
    finish(&matcher, &trial, &best);
    finish(&matcher, &trial, &best);
    for (uint32_t state = 0; state < matcher.state_count; state++) {
        /* A start row that was guessed wrong could leave one mistake where there is none. */
        for (uint32_t row = 0;
             row < matcher.row_count && best.mistakes > (state ? 1U : 0U) && matcher.effort > 0;
             row++) {
            if (is_missing(&matcher, row) || shape_difference(&matcher, state, row) > 1)
                continue;
            walk(&matcher, &trial, state, row);
            finish(&matcher, &trial, &best);
        }
    }
    return best;
}
