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

/* A cleanup that throws is not run a second time. */
void lower_cleanup(Lowering *lower, Guard *guard) {
    Guard *innermost = lower->function.cleanup;
    lower->function.cleanup = outer_cleanup(guard);
    lower_discard(lower, guard->call);
    lower->function.cleanup = innermost;
}

static IrAccess exception_word(Lowering *lower) {
    return (IrAccess){lower_emit(lower, IR_EXCEPTION_WORD, IR_I64, IR_NONE), IR_I64,
                      .is_volatile = true};
}

static IrBlock *landing_pad(Lowering *lower, Guard *guard) {
    if (!guard->lowered)
        guard->lowered = lower_new_block(lower);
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
    Value exception = lower_scalar(ir_load(&lower->ir, exception_word(lower)));
    ir_store(&lower->ir, exception_word(lower), lower_zero(lower, word).first);
    lower_cleanup(lower, guard);
    if (outer) {
        ir_store(&lower->ir, exception_word(lower), exception.first);
        ir_jump(&lower->ir, landing_pad(lower, outer));
    } else {
        lower_call_helper(lower, lower_basic_type(lower, TYPE_VOID), word, &exception, 1,
                          "_Unwind_Resume");
        ir_end(&lower->ir, IR_UNREACHABLE, IR_NONE);
    }
}

/* The pads are filled in while their variables are still alive, so that no slot overlays those. */
void lower_close_cleanups(Lowering *lower, Guard *outer) {
    IrBuilder after_block = lower->ir;
    for (Guard *guard = lower->function.cleanup; guard != outer; guard = outer_cleanup(guard))
        if (guard->lowered)
            fill_landing_pad(lower, guard);
    lower->function.cleanup = outer;
    lower->ir = after_block;
}
