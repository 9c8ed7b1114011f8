/* Recursive inlining: a small function takes in one more level of itself, which halves its calls.
 *
 *     int f(int n) { return n < 2 ? n : f(n - 1) ^ n; }
 *     int f(int n) { return n < 2 ? n : (n - 1 < 2 ? n - 1 : f(n - 2) ^ (n - 1)) ^ n; }
 */
#include "opt/calls/calls.h"

/* In rough machine instructions, once it has grown. A function with many values is not searched. */
enum { LARGEST_GROWN_BODY = 200, MOST_VALUES = 800 };

typedef VECTOR(IrValue) Sites;

static Sites find_self_calls(Pass *pass) {
    const IrFunction *function = pass->function;
    Sites sites = {0};
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            if (is_self_call(function, &function->insts[value]))
                VECTOR_PUSH(pass->arena, sites, value);
    return sites;
}

/* The function as it is now, for reading while it changes. It shares the instructions' lists. */
static const IrFunction *snapshot(const IrFunction *function, Arena *arena) {
    IrFunction *copy = arena_copy(arena, function, sizeof *function);
    copy->insts = arena_copy(arena, function->insts, function->value_count * sizeof(IrInst));
    copy->places = arena_copy(arena, function->places, function->value_count * sizeof(IrPlace));
    if (function->notes) {
        IrNotes *notes = copy->notes = arena_copy(arena, function->notes, sizeof(IrNotes));
        notes->before = arena_copy(arena, notes->before, copy->value_count * sizeof(IrNoteList));
        VECTOR_DETACH(arena, notes->all);
        VECTOR_DETACH(arena, notes->ghosts);
        VECTOR_DETACH(arena, notes->variables);
    }
    VECTOR_DETACH(arena, copy->layout);
    VECTOR_EACH (block, copy->layout) {
        *block = arena_copy(arena, *block, sizeof(IrBlock));
        VECTOR_DETACH(arena, (*block)->successors);
        VECTOR_DETACH(arena, (*block)->predecessors);
    }
    return copy;
}

bool inline_recursion(Pass *pass) {
    IrFunction *function = pass->function;
    const IrSymbol *symbol = function->symbol;
    CodeOptions refusals =
        CODE_NO_INLINE | (symbol->is_inline ? 0 : CODE_NO_INLINE_FUNCTIONS | CODE_NO_INLINE_SMALL);
    if (pass->optimizer->options.small || (function->options & refusals) ||
        function->value_count > MOST_VALUES || symbol->is_inline_only || symbol->is_cold ||
        !find_self_calls(pass).count)
        return false;
    summarize(pass); /* which drops unreachable blocks, and any calls in them */
    const Summary *summary = summary_of(pass->optimizer, symbol);
    Sites sites = find_self_calls(pass);
    if (!summary->can_inline || summary->frame_size || summary->has_queries ||
        summary->size * (sites.count + 1) > LARGEST_GROWN_BODY)
        return false;
    const IrFunction *body = snapshot(function, pass->arena);
    uint32_t clock = 0;
    VECTOR_EACH (site, sites)
        inline_call(pass, *site, body, &clock);
    return sites.count > 0;
}
