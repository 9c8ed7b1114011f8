/* Records the moves of the traced parser as a list of steps.
 *
 * Between two external declarations the stack holds just the translation unit, always in the same
 * state. So the steps of a declaration that is not to be shown can be cut out, and what remains is
 * still a run of the automaton.
 */
#include "view/private.h"

/* All of SQLite takes two million. Each becomes hundreds of bytes of output. */
enum { STEP_LIMIT = 3000000 };

const char *trace_move_name(GrammarMove move) {
    static const char names[][8] = {
        [GRAMMAR_SHIFT] = "shift", [GRAMMAR_REDUCE] = "reduce",   [GRAMMAR_ERROR] = "error",
        [GRAMMAR_POP] = "pop",     [GRAMMAR_DISCARD] = "discard", [GRAMMAR_ACCEPT] = "accept",
        [GRAMMAR_ABORT] = "abort"};
    return names[move];
}

const TraceToken *trace_shifted_token(const Trace *trace, const TraceStep *step) {
    if (step->move != GRAMMAR_SHIFT || step->symbol <= GRAMMAR_ERROR_SYMBOL)
        return NULL;
    const TraceToken *token = &trace->tokens.items[step->look_ahead];
    return token->is_decision ? NULL : token;
}

void trace_replay(View *view, TraceStack *stack, const TraceStep *step) {
    if (step->move == GRAMMAR_POP)
        stack->count--;
    if (step->target < 0)
        return;
    if (step->move == GRAMMAR_REDUCE)
        stack->count -= grammar_rule(step->rule).length;
    VECTOR_PUSH(&view->arena, *stack, (TraceEntry){step->symbol, step->target});
}

static void finish_reduction(Trace *trace, int target) {
    TraceStep *step = &trace->steps.items[trace->reduction];
    step->target = target;
    trace->reduction = -1;
    trace->depth += 1 - grammar_rule(step->rule).length;
    if (trace->depth > 1)
        return;
    if (!trace->is_declaration_shown)
        trace->steps.count = trace->declaration_start;
    trace->declaration_start = trace->steps.count;
    trace->is_declaration_shown = false;
}

/* Under --function, view_take_parsed alone says which declaration is shown. */
static void note_shown(View *view, const TraceStep *step) {
    Trace *trace = &view->trace;
    const TraceToken *shifted = trace_shifted_token(trace, step);
    if (!view->options.function && !trace->is_declaration_shown)
        trace->is_declaration_shown = step->move == GRAMMAR_ERROR ||
                                      (shifted && view_shows_place(view, shifted->token.location));
}

static void add_step(View *view, const GrammarEvent *event) {
    Trace *trace = &view->trace;
    TraceStep step = {event->move, trace->look_ahead, event->symbol, -1, event->rule, 0, 0};
    switch (event->move) {
    case GRAMMAR_SHIFT:
        step.target = event->state;
        trace->depth++;
        if (event->symbol != GRAMMAR_ERROR_SYMBOL)
            trace->look_ahead = trace->unmended_error = -1;
        break;
    case GRAMMAR_REDUCE:
        step.symbol = grammar_rule(event->rule).symbol;
        trace->reduction = (int)trace->steps.count;
        break;
    case GRAMMAR_ERROR:
        trace->unmended_error = (int)trace->steps.count;
        step.first = trace->expected.count;
        step.count = event->expected_count;
        for (int i = 0; i < event->expected_count; i++)
            VECTOR_PUSH(&view->arena, trace->expected, event->expected[i]);
        break;
    case GRAMMAR_POP: trace->depth--; break;
    case GRAMMAR_DISCARD:
        step.count = event->token_count + 1 - trace->read_at;
        trace->look_ahead = -1;
        break;
    case GRAMMAR_ACCEPT:
    case GRAMMAR_ABORT: trace->has_ended = true; break;
    case GRAMMAR_READ:
    case GRAMMAR_ENTER: break; /* these are no steps */
    }
    note_shown(view, &step);
    VECTOR_PUSH(&view->arena, trace->steps, step);
}

void trace_observe(void *context, const GrammarEvent *event) {
    View *view = context;
    Trace *trace = &view->trace;
    if (trace->has_ended)
        return;
    if (trace->steps.count >= STEP_LIMIT) {
        trace->has_ended = trace->is_too_long = true;
        diag_report(view->diag, VECTOR_LAST(trace->tokens).token.location, DIAG_TRACE_TOO_LONG,
                    STEP_LIMIT);
    } else if (event->move == GRAMMAR_READ && diag_has_stopped(view->diag)) {
        /* What the parser now takes for the end of the file is a fatal error. */
        add_step(view, &(GrammarEvent){.move = GRAMMAR_ABORT});
    } else if (event->move == GRAMMAR_READ) {
        trace->look_ahead = (int)trace->tokens.count;
        trace->read_at = event->token_count;
        VECTOR_PUSH(&view->arena, trace->tokens,
                    (TraceToken){event->token, event->symbol, event->is_decision, event->is_type});
    } else if (event->move != GRAMMAR_ENTER) {
        add_step(view, event);
    } else if (trace->reduction >= 0) {
        finish_reduction(trace, event->state);
    }
}
