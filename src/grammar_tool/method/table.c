/* The cells of an LR table: the moves that compete in each, and how they are written. */
#include "private.h"

static const struct {
    const char *option, *title;
} methods[] = {[METHOD_LL1] = {"ll1", "LL(1)"},  [METHOD_LR0] = {"lr0", "LR(0)"},
               [METHOD_SLR] = {"slr", "SLR(1)"}, [METHOD_LALR] = {"lalr", "LALR(1)"},
               [METHOD_LR1] = {"lr1", "LR(1)"},  [METHOD_BISON] = {"bison", "Bison"}};

const char *method_option(Method method) {
    return methods[method].option;
}

const char *method_title(Method method) {
    return methods[method].title;
}

State *automaton_find_state(const Automaton *automaton, const char *name) {
    VECTOR_EACH (state, automaton->states)
        if (!strcmp((*state)->name, name))
            return *state;
    return NULL;
}

void automaton_cell(const State *state, const Symbol *symbol, Moves *moves) {
    Move chosen = state->moves[symbol->index];
    moves->count = 0;
    if (chosen.kind != MOVE_ERROR)
        VECTOR_PUSH(NULL, *moves, chosen);
    if (chosen.kind == MOVE_ERROR || chosen.kind == MOVE_GOTO)
        return;
    VECTOR_EACH (item, state->reductions)
        if (item_reduces_on(*item, symbol) &&
            (chosen.kind != MOVE_REDUCE || chosen.number != (*item)->rule->number))
            VECTOR_PUSH(NULL, *moves, (Move){MOVE_REDUCE, (*item)->rule->number});
}

void text_move(Buffer *out, const Automaton *automaton, Move move) {
    switch ((MoveKind)move.kind) {
    case MOVE_ERROR: break;
    case MOVE_SHIFT: buffer_printf(out, "s%s", automaton->states.items[move.number]->name); break;
    case MOVE_GOTO: buffer_string(out, automaton->states.items[move.number]->name); break;
    case MOVE_REDUCE: buffer_printf(out, "r%u", move.number); break;
    case MOVE_ACCEPT: buffer_string(out, "acc"); break;
    }
}

void text_cell(Buffer *out, const Automaton *automaton, const State *state, const Symbol *symbol) {
    Moves moves = {0};
    automaton_cell(state, symbol, &moves);
    VECTOR_EACH (move, moves) {
        buffer_string(out, move == moves.items ? "" : "/");
        text_move(out, automaton, *move);
    }
    free(moves.items);
}

/* ---- Conflicts ---- */

const char *conflict_kind(const Conflict *conflict) {
    return conflict->can_shift ? "shift/reduce" : "reduce/reduce";
}

bool conflict_has_same_choice(const Conflict *a, const Conflict *b) {
    return a->can_shift == b->can_shift && a->reductions.count == b->reductions.count &&
           !memcmp(a->reductions.items, b->reductions.items, a->reductions.count * sizeof(Rule *));
}

static void find_in_cell(Automaton *automaton, const State *state, Symbol *token, uint32_t first) {
    Arena *arena = &automaton->grammar->arena;
    MoveKind kind = state->moves[token->index].kind;
    Conflict found = {.state = state, .can_shift = kind == MOVE_SHIFT || kind == MOVE_ACCEPT};
    uint32_t move_count = found.can_shift;
    VECTOR_EACH (item, state->reductions)
        move_count += item_reduces_on(*item, token);
    if (move_count < 2)
        return;
    VECTOR_EACH (item, state->reductions)
        if (item_reduces_on(*item, token))
            VECTOR_PUSH(arena, found.reductions, (*item)->rule);
    for (uint32_t i = first; i < automaton->conflicts.count && kind != MOVE_ACCEPT; i++) {
        Conflict *earlier = &automaton->conflicts.items[i];
        if (conflict_has_same_choice(earlier, &found)) {
            VECTOR_PUSH(arena, earlier->tokens, token);
            return;
        }
    }
    VECTOR_PUSH(arena, found.tokens, token);
    VECTOR_PUSH(arena, automaton->conflicts, found);
}

/* A conflict's first token is the one in its example, so Bison's $end and error come last. */
static void find_conflicts(Automaton *automaton, const State *state) {
    const Grammar *grammar = automaton->grammar;
    uint32_t first = automaton->conflicts.count, skipped = grammar->is_bison ? 2 : 0;
    for (uint32_t i = 0; state->reductions.count && i < grammar->terminal_count; i++)
        find_in_cell(automaton, state,
                     grammar->symbols.items[(i + skipped) % grammar->terminal_count], first);
}

ConflictCounts automaton_count_conflicts(const Automaton *automaton) {
    ConflictCounts counts = {0};
    VECTOR_EACH (conflict, automaton->conflicts) {
        counts.shift_reduce += (size_t)conflict->can_shift * conflict->tokens.count;
        counts.reduce_reduce += (size_t)(conflict->reductions.count - 1) * conflict->tokens.count;
    }
    VECTOR_EACH (state, automaton->states)
        counts.settled += (*state)->settlements.count;
    return counts;
}

/* ---- What follows from the items and moves ---- */

void state_list_reductions(Grammar *grammar, State *state) {
    state->reductions.count = 0;
    VECTOR_EACH (item, state->items) {
        if (!item->reduces_on)
            continue;
        VECTOR_PUSH(&grammar->arena, state->reductions, item);
        Item **list = state->reductions.items;
        for (uint32_t i = state->reductions.count - 1;
             i && list[i - 1]->rule->number > item->rule->number; i--)
            SWAP(list[i - 1], list[i]);
    }
}

void table_finish(Automaton *automaton) {
    Grammar *grammar = automaton->grammar;
    VECTOR_EACH (entry, automaton->states) {
        State *state = *entry;
        if (!state->name)
            state->name = arena_printf(&grammar->arena, "%u", state->number);
        VECTOR_EACH (next, state->successors)
            if (state_after(automaton, state, (*next)->symbol))
                VECTOR_PUSH(&grammar->arena, (*next)->predecessors, state);
        find_conflicts(automaton, state);
    }
    automaton->initial = automaton->states.items[0];
    if (grammar->accept->rules.count > 1)
        automaton->initial =
            state_after(automaton, automaton->initial, grammar->start_rule->right.items[0]);
}
