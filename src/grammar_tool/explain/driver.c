/* The two parsing algorithms themselves: LR, and predictive parsing by an LL(1) table. They are
 * Algorithms 4.44 and 4.34 of Aho, Lam, Sethi and Ullman, "Compilers", and record every step.
 *
 * With conflicts, either can go on for ever without consuming a token. That is noticed the first
 * time round: see is_repeated.
 */
#include "private.h"

/* The last time that the parser was in some situation. */
typedef struct Occasion {
    const Frame *frame;
    uint32_t position;
} Occasion;

typedef struct Driver {
    Arena *arena;
    const Parser *parser;
    Frame *top;
    uint32_t position;
    const Symbol *token; /* the next one */
    const void *identity;
    bool is_trial; /* the stack is another run's, whose tree must not change */
    bool is_circling;
    Map occasions;
    Moves cell;
} Driver;

const char *action_name(Action action) {
    static const char *const names[] = {
        [ACTION_SHIFT] = "shift", [ACTION_REDUCE] = "reduce", [ACTION_EXPAND] = "expand",
        [ACTION_MATCH] = "match", [ACTION_ACCEPT] = "accept", [ACTION_ERROR] = "error"};
    return names[action];
}

static void push(Driver *driver, const State *state, Tree *tree) {
    Frame frame = {.below = driver->top, .state = state, .tree = tree};
    driver->top = arena_copy(driver->arena, &frame, sizeof frame);
}

static Tree *pop(Driver *driver) {
    Frame *frame = driver->top;
    frame->popper = driver->identity;
    driver->top = frame->below;
    return frame->tree;
}

/* The parser is about to put `symbol`, or its right side, on the present top. If it did so before
 * in the same state, and has since neither consumed a token nor popped the frame that was then on
 * top, all that it did in between depended on nothing that has changed. So it will do it again.
 */
static bool is_repeated(Driver *driver, const Symbol *symbol) {
    const State *state = driver->top->state;
    uint64_t key = (uint64_t)(state ? state->number : 0) << 32 | symbol->index;
    Occasion *last = map_get(&driver->occasions, key);
    if (last && last->position == driver->position && last->frame->popper != driver->identity)
        return true;
    if (!last)
        map_put(driver->arena, &driver->occasions, key, last = ARENA_NEW(driver->arena, Occasion));
    *last = (Occasion){driver->top, driver->position};
    return false;
}

/* A Bison grammar may have the end of input in its own rules. There is always more of it. */
static void consume(Driver *driver) {
    driver->position += driver->token != driver->parser->grammar->end;
}

/* ---- LR ---- */

static const State *push_symbol(Driver *driver, Tree *tree) {
    driver->is_circling = is_repeated(driver, tree->symbol);
    push(driver, state_after(driver->parser->automaton, driver->top->state, tree->symbol), tree);
    return driver->top->state;
}

static void step_lr(Driver *driver, Step *step) {
    const Grammar *grammar = driver->parser->grammar;
    const State *state = driver->top->state;
    Move move = state->moves[driver->token->index];
    automaton_cell(state, driver->token, &driver->cell);
    step->is_conflict = driver->cell.count > 1;

    /* Bison shifts the end of input and then accepts. The textbooks make that one move. */
    if (move.kind == MOVE_SHIFT && driver->token == grammar->end) {
        const State *next = state_after(driver->parser->automaton, state, grammar->end);
        if (next->moves[grammar->end->index].kind == MOVE_ACCEPT)
            move.kind = MOVE_ACCEPT;
    }
    switch ((MoveKind)move.kind) {
    case MOVE_SHIFT:
        step->action = ACTION_SHIFT;
        step->target = push_symbol(driver, tree_new(driver->arena, driver->token, NULL));
        consume(driver);
        break;
    case MOVE_REDUCE: {
        const Rule *rule = grammar->rules.items[move.number];
        Tree *tree = tree_new(driver->arena, rule->left, rule);
        for (uint32_t i = rule->right.count; i--;)
            tree->children[i] = pop(driver);
        step->action = ACTION_REDUCE;
        step->rule = rule;
        step->target = push_symbol(driver, tree);
        break;
    }
    case MOVE_ACCEPT: step->action = ACTION_ACCEPT; break;
    case MOVE_GOTO:
    case MOVE_ERROR: step->action = ACTION_ERROR; break;
    }
}

/* ---- LL(1). The stack holds the leaves of the tree that are still to be matched. ---- */

static void step_ll(Driver *driver, Step *step) {
    const Symbol *symbol = driver->top->tree->symbol;
    step->action = ACTION_ERROR;
    if (symbol == driver->token) {
        step->action = driver->top->below ? ACTION_MATCH : ACTION_ACCEPT;
        pop(driver);
        consume(driver);
    }
    if (symbol->is_terminal)
        return;
    const Rules *cell = ll_cell(driver->parser->table, symbol, driver->token);
    if (!cell->count)
        return;
    const Rule *rule = cell->items[0];
    step->action = ACTION_EXPAND;
    step->rule = rule;
    step->is_conflict = cell->count > 1;

    Tree *tree = pop(driver);
    if (driver->is_trial)
        tree = tree_new(driver->arena, symbol, NULL);
    driver->is_circling = is_repeated(driver, symbol);
    tree->rule = rule;
    tree->children = ARENA_ARRAY(driver->arena, Tree *, rule->right.count);
    for (uint32_t i = rule->right.count; i--;) {
        tree->children[i] = tree_new(driver->arena, rule->right.items[i], NULL);
        push(driver, NULL, tree->children[i]);
    }
}

/* ---- Both ---- */

static void begin(Driver *driver, const Rule *start_rule) {
    const Grammar *grammar = driver->parser->grammar;
    const Automaton *automaton = driver->parser->automaton;
    if (!automaton) {
        push(driver, NULL, tree_new(driver->arena, grammar->end, NULL));
        push(driver, NULL, tree_new(driver->arena, start_symbol(grammar, start_rule), NULL));
        return;
    }
    const State *first = automaton->states.items[0];
    const Symbol *token = start_token(start_rule);
    push(driver, token ? state_after(automaton, first, token) : first, NULL);
}

Trace driver_run(Arena *arena, const Parser *parser, const Sentence *sentence,
                 uint32_t most_steps) {
    Driver driver = {.arena = arena, .parser = parser, .identity = ARENA_NEW(arena, char)};
    Trace trace = {.outcome = OUTCOME_TOO_LONG};
    begin(&driver, sentence->start_rule);
    const Tree *root = driver.top->tree;
    while (trace.outcome == OUTCOME_TOO_LONG && trace.steps.count < most_steps) {
        Step step = {.top = driver.top, .position = driver.position};
        driver.token = sentence_token(parser->grammar, sentence, driver.position);
        (parser->automaton ? step_lr : step_ll)(&driver, &step);
        VECTOR_PUSH(arena, trace.steps, step);
        if (step.action == ACTION_ACCEPT)
            trace.outcome = OUTCOME_ACCEPTED;
        else if (step.action == ACTION_ERROR)
            trace.outcome = OUTCOME_REJECTED;
        else if (driver.is_circling)
            trace.outcome = OUTCOME_CIRCLES;
    }
    if (trace.outcome == OUTCOME_ACCEPTED)
        trace.tree = root ? root : driver.top->tree;
    free(driver.cell.items);
    return trace;
}

bool driver_takes(Arena *arena, const Parser *parser, Frame *top, const Symbol *token) {
    Driver driver = {
        arena, parser, top, .token = token, .identity = ARENA_NEW(arena, char), .is_trial = true};
    Step step = {.action = ACTION_REDUCE};
    for (uint32_t i = 0; i < MOST_STEPS && !driver.is_circling &&
                         (step.action == ACTION_REDUCE || step.action == ACTION_EXPAND);
         i++)
        (parser->automaton ? step_lr : step_ll)(&driver, &step);
    free(driver.cell.items);
    return step.action == ACTION_SHIFT || step.action == ACTION_MATCH;
}
