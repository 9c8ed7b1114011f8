/* GNU C's `cleanup` attribute, and running cleanups while an exception unwinds the stack.
 *
 * Under -fexceptions, a call in the scope of a cleanup catches: if its callee is unwound, it seems
 * to return, with the exception in a word of the frame. So a landing pad is an ordinary block
 * behind an ordinary branch, and no pass needs to know of exceptions:
 *
 *         call @f() !catches
 *         if word != 0 goto pad else next
 *     pad:
 *         exception = word; word = 0
 *         call @cleanup(&variable)
 *         call @_Unwind_Resume(exception)      or: word = exception; goto the next pad out
 */
#include "lower/gnu/gnu.h"

static Guard *outer_cleanup(const Guard *guard) {
    Guard *outer = guard->outer;
    while (outer && outer->kind != GUARD_CLEANUP)
        outer = outer->outer;
    return outer;
}

/* Coverage would take the code from `first` on for another run of the variable's declaration. */
static void hide_from_coverage(Lowering *lower, IrValue first) {
    IrFunction *function = lower->ir.function;
    for (; lower->options.marks_statements && first < function->value_count; first++)
        function->places[first].location = NO_LOCATION;
}

/* A cleanup that throws is not run a second time. */
void lower_cleanup(Lowering *lower, Guard *guard) {
    Guard *innermost = lower->function.cleanup;
    lower->function.cleanup = outer_cleanup(guard);
    IrValue first = lower->ir.function->value_count;
    lower_discard(lower, guard->call);
    hide_from_coverage(lower, first);
    lower->function.cleanup = innermost;
}

static IrAccess exception_word(Lowering *lower) {
    return (IrAccess){lower_emit(lower, IR_EXCEPTION_WORD, IR_I64, IR_NONE), IR_I64,
                      .is_volatile = true};
}

static IrBlock *landing_pad(Lowering *lower, Guard *guard) {
    if (!guard->lowered)
        lower_bind(lower, &guard->lowered, lower_new_block(lower));
    return guard->lowered;
}

void lower_catch(Lowering *lower) {
    IrBlock *next = lower_new_block(lower);
    ir_branch(&lower->ir, ir_load(&lower->ir, exception_word(lower)),
              landing_pad(lower, lower->function.cleanup), next, IR_UNLIKELY);
    ir_start_block(&lower->ir, next);
}

static void fill_landing_pad(Lowering *lower, Guard *guard) {
    const Type *word = lower_basic_type(lower, TYPE_UNSIGNED_LONG);
    Guard *outer = outer_cleanup(guard);
    lower->ir.block = NULL;
    ir_start_block(&lower->ir, guard->lowered);
    IrValue first = lower->ir.function->value_count;
    Value exception = lower_scalar(ir_load(&lower->ir, exception_word(lower)));
    IrValue none = lower_zero(lower, word).first;
    ir_store(&lower->ir, exception_word(lower), none);
    lower_cleanup(lower, guard);
    if (outer) {
        ir_store(&lower->ir, exception_word(lower), exception.first);
        ir_jump(&lower->ir, landing_pad(lower, outer));
    } else {
        lower_call_helper(lower, lower_basic_type(lower, TYPE_VOID), word, &exception, 1,
                          "_Unwind_Resume");
        ir_end(&lower->ir, IR_UNREACHABLE, IR_NONE);
    }
    hide_from_coverage(lower, first);
}

/* ---- Shared returns ----
 *
 * A return has its own copy of each cleanup, so n of both would take n * n calls. Past a few, it
 * stores its value and joins a chain of blocks instead, each of which runs one cleanup.
 */

enum { MOST_COPIED_CLEANUPS = 8 };

static bool has_many_cleanups(const Guard *guard) {
    for (int count = 0; guard && count < MOST_COPIED_CLEANUPS; count++)
        guard = outer_cleanup(guard);
    return guard != NULL;
}

static IrBlock *return_block(Lowering *lower, Guard *guard) {
    if (!guard->lowered_return)
        lower_bind(lower, &guard->lowered_return, lower_new_block(lower));
    return guard->lowered_return;
}

static bool is_returned_by_address(const Lowering *lower, const Type *type) {
    return lower_is_pair(type) || lower_is_aggregate(lower, type);
}

bool lower_shared_return(Lowering *lower, Value value) {
    FunctionState *state = &lower->function;
    const Type *type = state->source->symbol->type->base;
    bool has_result = type->kind != TYPE_VOID;
    if (!lower->ir.block || (has_result && !value.first) || !has_many_cleanups(state->cleanup))
        return false;
    if (has_result && !state->pending_result)
        state->pending_result = lower_new_place(lower, type, type->alignment, NULL,
                                                is_returned_by_address(lower, type));
    if (has_result)
        lower_store(lower, state->pending_result, value);
    lower_stop(lower);
    ir_jump(&lower->ir, return_block(lower, state->cleanup));
    return true;
}

static void fill_return_block(Lowering *lower, Guard *guard) {
    const Place *result = lower->function.pending_result;
    Guard *outer = outer_cleanup(guard);
    lower->ir.block = NULL;
    ir_start_block(&lower->ir, guard->lowered_return);
    lower_cleanup(lower, guard);
    if (!lower->ir.block)
        return;
    if (outer)
        ir_jump(&lower->ir, return_block(lower, outer));
    else if (result && !is_returned_by_address(lower, result->type))
        lower_return_value(lower, lower_load(lower, result).first);
    else
        lower_return_value(lower, result ? result->at.first : IR_NONE);
}

/* The blocks are filled in while their variables are still alive, so that no slot overlays those.
 */
void lower_close_cleanups(Lowering *lower, Guard *outer) {
    IrBuilder after_block = lower->ir;
    for (Guard *guard = lower->function.cleanup; guard != outer; guard = outer_cleanup(guard)) {
        if (guard->lowered_return)
            fill_return_block(lower, guard);
        if (guard->lowered)
            fill_landing_pad(lower, guard);
    }
    lower->function.cleanup = outer;
    lower->ir = after_block;
}
