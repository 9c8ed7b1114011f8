/* Fills in the ACTION and GOTO tables from a collection of item sets.
 *
 * An edge is a shift or a goto in every method. The methods differ only in when a complete item
 * A → α • is reduced:
 *
 *   LR(0)              on every token
 *   SLR(1)             on FOLLOW(A)
 *   LALR(1) and LR(1)  on the item's own look-aheads
 *
 * Precedence then settles what it can, by the rules that Bison's manual gives.
 */
#include "private.h"

static TerminalSet tokens_to_reduce_on(const Automaton *automaton, const Item *item) {
    Grammar *grammar = automaton->grammar;
    TerminalSet tokens = set_new(grammar);
    if (automaton->method != METHOD_LR0)
        set_add_all(grammar, tokens,
                    item->lookaheads ? item->lookaheads : item->rule->left->follow);
    for (uint32_t i = 0; automaton->method == METHOD_LR0 && i < grammar->terminal_count; i++)
        if (!grammar->symbols.items[i]->is_useless)
            set_add(tokens, i);
    return tokens;
}

/* What the precedences say about a shift of `token` against a reduction at the level of `own`. */
static MoveKind weigh(Arena *arena, const Symbol *own, const Symbol *token, const char **reason) {
    if (own->precedence != token->precedence) {
        bool shifts = own->precedence < token->precedence;
        *reason = arena_printf(arena, "%s < %s", (shifts ? own : token)->name,
                               (shifts ? token : own)->name);
        return shifts ? MOVE_SHIFT : MOVE_REDUCE;
    }
    *reason =
        arena_printf(arena, "%s %s", associativity_directive(token->associativity), token->name);
    return token->associativity == ASSOCIATIVITY_LEFT    ? MOVE_REDUCE
           : token->associativity == ASSOCIATIVITY_RIGHT ? MOVE_SHIFT
                                                         : MOVE_ERROR;
}

static void settle(Grammar *grammar, State *state, Item *item) {
    static const char *const outcomes[] = {
        [MOVE_SHIFT] = "shift", [MOVE_REDUCE] = "reduce", [MOVE_ERROR] = "error"};
    const Symbol *own = rule_precedence_token(item->rule);
    if (!own || !own->precedence)
        return;
    SET_EACH (token, grammar, item->reduces_on) {
        bool is_tie =
            token->precedence == own->precedence && token->associativity == ASSOCIATIVITY_UNSAID;
        if (state->moves[token->index].kind != MOVE_SHIFT || !token->precedence || is_tie)
            continue;
        const char *reason;
        MoveKind winner = weigh(&grammar->arena, own, token, &reason);
        if (winner != MOVE_SHIFT)
            state->moves[token->index] = (Move){MOVE_ERROR, 0};
        if (winner != MOVE_REDUCE)
            set_remove(item->reduces_on, token->index);
        VECTOR_PUSH(&grammar->arena, state->settlements,
                    (Settlement){item->rule, token, outcomes[winner], reason});
    }
}

void actions_add_reductions(const Grammar *grammar, State *state) {
    Move *moves = state->moves;
    VECTOR_EACH (item, state->reductions) {
        SET_EACH (token, grammar, (*item)->reduces_on)
            if (moves[token->index].kind == MOVE_ERROR)
                moves[token->index] = (Move){MOVE_REDUCE, (*item)->rule->number};
    }
    /* The error of %nonassoc stands, even against another rule. */
    VECTOR_EACH (settlement, state->settlements)
        if (!strcmp(settlement->outcome, "error"))
            moves[settlement->token->index] = (Move){MOVE_ERROR, 0};
}

static void fill_row(Automaton *automaton, State *state) {
    Grammar *grammar = automaton->grammar;
    Move *moves = state->moves = ARENA_ARRAY(&grammar->arena, Move, grammar->symbols.count);
    VECTOR_EACH (next, state->successors) {
        const Symbol *symbol = (*next)->symbol;
        moves[symbol->index] =
            (Move){symbol->is_terminal ? MOVE_SHIFT : MOVE_GOTO, (*next)->number};
    }
    VECTOR_EACH (item, state->items) {
        if (item_next(item))
            continue;
        if (rule_is_start(grammar, item->rule))
            moves[grammar->end->index] = (Move){MOVE_ACCEPT, 0};
        else
            item->reduces_on = tokens_to_reduce_on(automaton, item);
    }
    state_list_reductions(grammar, state);
    VECTOR_EACH (item, state->reductions)
        settle(grammar, state, *item);
    actions_add_reductions(grammar, state);
}

/* ---- States that only a lost shift led to. Bison drops them, and numbers the rest again. ---- */

static bool *find_reachable(const Automaton *automaton) {
    bool *is_reached = memory_zeroed(automaton->states.count);
    VECTOR(const State *) pending = {0};
    VECTOR_PUSH(NULL, pending, automaton->states.items[0]);
    is_reached[0] = true;
    while (pending.count) {
        const State *state = VECTOR_POP(pending);
        VECTOR_EACH (next, state->successors) {
            if (is_reached[(*next)->number] || !state_after(automaton, state, (*next)->symbol))
                continue;
            is_reached[(*next)->number] = true;
            VECTOR_PUSH(NULL, pending, *next);
        }
    }
    free(pending.items);
    return is_reached;
}

static void drop_unreachable(Automaton *automaton) {
    const uint32_t dropped = UINT32_MAX;
    bool *is_reached = find_reachable(automaton);
    uint32_t count = 0;
    for (uint32_t i = 0; i < automaton->states.count; i++) {
        State *state = automaton->states.items[i];
        state->number = is_reached[i] ? count++ : dropped;
        if (is_reached[i])
            automaton->states.items[state->number] = state;
    }
    automaton->states.count = count;
    free(is_reached);
    VECTOR_EACH (state, automaton->states) {
        uint32_t kept = 0;
        VECTOR_EACH (next, (*state)->successors) {
            Move *move = &(*state)->moves[(*next)->symbol->index];
            if (move->kind == MOVE_SHIFT || move->kind == MOVE_GOTO)
                move->number = (*next)->number;
            if ((*next)->number != dropped)
                (*state)->successors.items[kept++] = *next;
        }
        (*state)->successors.count = kept;
    }
}

void actions_fill(Automaton *automaton) {
    VECTOR_EACH (state, automaton->states)
        fill_row(automaton, *state);
    if (automaton->grammar->is_bison)
        drop_unreachable(automaton);
}
