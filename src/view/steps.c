/* --emit=trace: each step of the parser, with the stack and the look-ahead that it saw.
 *
 *     12  translation_unit keyword_specifiers | "identifier" main
 *         state 62: reduce declaration_specifiers -> keyword_specifiers (rule 126, c.y:480), ...
 *
 * Only the top of a deep stack is shown, or the output would grow with the square of the depth.
 */
#include "view/private.h"

enum { STACK_WIDTH = 80, JSON_STACK_LIMIT = 64 };

static int top_state(const TraceStack *stack) {
    return stack->count ? VECTOR_LAST(*stack).state : 0;
}

static const char *symbol_text(View *view, int symbol) {
    return view_symbol(view, symbol).bytes;
}

static const TraceToken *look_ahead_of(const View *view, const TraceStep *step) {
    return step->look_ahead < 0 ? NULL : &view->trace.tokens.items[step->look_ahead];
}

/* Whether the parser read its look-ahead just before this step. */
static bool has_just_read(const View *view, const TraceStep *step) {
    return step == view->trace.steps.items || step->look_ahead != step[-1].look_ahead;
}

/* ---- Text ---- */

static void write_symbol(View *view, int symbol, Buffer *out) {
    Text text = view_symbol(view, symbol);
    buffer_char(out, ' ');
    buffer_append(out, text.bytes, text.length);
}

static void write_symbols(View *view, const TraceStack *stack, uint32_t first, Buffer *out) {
    for (uint32_t i = first; i < stack->count; i++)
        write_symbol(view, stack->items[i].symbol, out);
}

static void write_configuration(View *view, const TraceStack *stack, const TraceToken *next,
                                Buffer *out) {
    uint32_t first = stack->count;
    for (size_t width = 0; first > 0; first--) {
        width += 1 + view_symbol(view, stack->items[first - 1].symbol).length;
        if (width > STACK_WIDTH)
            break;
    }
    buffer_string(out, first ? " ..." : "");
    write_symbols(view, stack, first, out);
    buffer_string(out, " |");
    if (next)
        write_symbol(view, next->symbol, out);
    if (next && next->symbol != GRAMMAR_END_SYMBOL && !next->is_decision) {
        if (next->token.kind <= TOKEN_STRING && !next->token.spelling->keyword)
            write_word(out, " ", next->token.spelling->text);
        view_write_position(view, next->token.location, out);
    }
    buffer_char(out, '\n');
}

static void write_action(View *view, const TraceStack *stack, const TraceStep *step, Buffer *out) {
    buffer_string(out, trace_move_name(step->move));
    if (step->move == GRAMMAR_SHIFT || step->move == GRAMMAR_REDUCE || step->move == GRAMMAR_POP)
        write_symbol(view, step->symbol, out);
    if (step->move == GRAMMAR_REDUCE) {
        GrammarRule rule = grammar_rule(step->rule);
        buffer_string(out, rule.length ? " ->" : " -> %empty");
        write_symbols(view, stack, stack->count - rule.length, out);
        write_number(out, " (rule ", step->rule);
        write_number(out, ", c.y:", rule.line);
        buffer_char(out, ')');
    } else if (step->move == GRAMMAR_ERROR) {
        buffer_string(out, ", expected");
        for (uint32_t i = 0; i < step->count; i++)
            write_symbol(view, view->trace.expected.items[step->first + i], out);
    } else if (step->move == GRAMMAR_DISCARD) {
        buffer_printf(out, " %u token%s", step->count, step->count == 1 ? "" : "s");
    }
    if (step->target >= 0)
        write_number(out, ", goto ", step->target);
    buffer_char(out, '\n');
}

void steps_write_text(View *view, Buffer *out) {
    TraceStack stack = {0};
    uint32_t number = 0;
    buffer_string(out, "step  stack | look-ahead\n");
    VECTOR_EACH (step, view->trace.steps) {
        const TraceToken *next = look_ahead_of(view, step);
        number++;
        write_number(out,
                     number < 10     ? "   "
                     : number < 100  ? "  "
                     : number < 1000 ? " "
                                     : "",
                     number);
        buffer_char(out, ' ');
        write_configuration(view, &stack, next, out);
        if (next && next->is_decision && has_just_read(view, step))
            buffer_printf(out, "      typedef table: %s is %s\n", next->token.spelling->text,
                          next->is_type ? "a type" : "not a type");
        write_number(out, "      state ", top_state(&stack));
        buffer_string(out, ": ");
        write_action(view, &stack, step, out);
        trace_replay(view, &stack, step);
    }
}

/* ---- JSON ---- */

static void write_stack_json(View *view, const TraceStack *stack, Buffer *out) {
    uint32_t first = stack->count - MIN(stack->count, JSON_STACK_LIMIT);
    json_number(out, "state", top_state(stack));
    json_number(out, "depth", stack->count);
    json_open(out, "stack", '[');
    for (uint32_t i = first; i < stack->count; i++) {
        json_open(out, NULL, '[');
        json_text(out, NULL, symbol_text(view, stack->items[i].symbol));
        json_number(out, NULL, stack->items[i].state);
        buffer_char(out, ']');
    }
    buffer_char(out, ']');
}

static void write_look_ahead_json(View *view, const TraceToken *next, Buffer *out) {
    json_open(out, "lookahead", '{');
    json_text(out, "symbol", symbol_text(view, next->symbol));
    if (next->symbol != GRAMMAR_END_SYMBOL) {
        json_bytes(out, "lexeme", next->token.spelling->text, next->token.spelling->length);
        json_place(view, out, next->token.location);
    }
    if (next->is_decision)
        json_text(out, "decision", next->is_type ? "type" : "not a type");
    buffer_char(out, '}');
}

static void write_action_json(View *view, const TraceStep *step, Buffer *out) {
    json_text(out, "action", trace_move_name(step->move));
    if (step->move == GRAMMAR_ERROR) {
        json_open(out, "expected", '[');
        for (uint32_t i = 0; i < step->count; i++)
            json_text(out, NULL, symbol_text(view, view->trace.expected.items[step->first + i]));
        buffer_char(out, ']');
    } else if (step->move == GRAMMAR_DISCARD) {
        json_number(out, "count", step->count);
    } else if (step->move <= GRAMMAR_POP) {
        json_text(out, "symbol", symbol_text(view, step->symbol));
    }
    if (step->move == GRAMMAR_REDUCE) {
        json_number(out, "rule", step->rule);
        json_number(out, "length", grammar_rule(step->rule).length);
        json_number(out, "rule_line", grammar_rule(step->rule).line);
    }
    if (step->target >= 0)
        json_number(out, "goto", step->target);
}

void steps_write_json(View *view, Buffer *out) {
    TraceStack stack = {0};
    json_open(out, "steps", '[');
    VECTOR_EACH (step, view->trace.steps) {
        json_open(out, NULL, '{');
        write_stack_json(view, &stack, out);
        if (step->look_ahead >= 0)
            write_look_ahead_json(view, look_ahead_of(view, step), out);
        write_action_json(view, step, out);
        buffer_char(out, '}');
        trace_replay(view, &stack, step);
    }
    buffer_char(out, ']');
}
