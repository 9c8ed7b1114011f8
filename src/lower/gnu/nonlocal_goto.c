/* A goto from a nested function to a label in a function around it.
 *
 * It is a __builtin_longjmp, through a buffer that the label has. The __builtin_setjmp must run
 * before any such jump, and with the stack as the label needs it. So it stands where the innermost
 * type or object of variable size, or statement expression, around the label starts, since no jump
 * may enter those; or else at the start of the function.
 */
#include "lower/gnu/gnu.h"

enum { STACK_POINTER_OFFSET = 16 }; /* in the buffer: the third word, as in gcc on any machine */

/* Labels that nested functions can see outlive this function's scratch memory. */
void lower_prepare_labels(Lowering *lower) {
    const AstFunction *source = lower->function.source;
    VECTOR_EACH (label, source->labels) {
        LabelTarget *target = (*label)->lowered = ARENA_NEW(&lower->arena, LabelTarget);
        target->block = lower_new_block(lower);
        if ((*label)->is_address_taken)
            lower_label_symbol(lower, *label);
    }
    VECTOR_EACH (label, source->nest->outer_labels)
        lower_label_target(lower, *label)->block = lower_new_block(lower);
}

/* In this function, such a label stands for a block that only leaves. */
void lower_jumps_outward(Lowering *lower) {
    VECTOR_EACH (label, lower->function.source->nest->outer_labels) {
        IrBlock *block = lower_label_target(lower, *label)->block;
        if (!block->is_placed && lower_join(lower, block))
            lower_longjmp(lower,
                          lower_load(lower, lower_local(lower, (*label)->jump_buffer)).first);
    }
}

static const Guard *guard_of_setjmp(const Label *label) {
    const Guard *guard = label->guard;
    while (guard && (guard->kind == GUARD_CLEANUP || guard->kind == GUARD_TYPE))
        guard = guard->outer;
    return guard;
}

void lower_await_jumps(Lowering *lower, const Guard *guard) {
    VECTOR_EACH (label, lower->function.source->nest->shared_labels) {
        if (guard_of_setjmp(*label) != guard)
            continue;
        IrBlock *onward = lower_new_block(lower);
        IrValue has_jumped =
            lower_setjmp(lower, lower_local(lower, (*label)->jump_buffer)->at.first);
        ir_branch(&lower->ir, has_jumped, lower_label_target(lower, *label)->block, onward,
                  IR_UNLIKELY);
        lower_join(lower, onward);
    }
}

/* A jump must not give the room back, so each buffer learns where the stack now ends. */
IrValue lower_lasting_room(Lowering *lower, IrValue size, uint32_t alignment) {
    IrValue address = lower_take_stack(lower, size, alignment);
    const Nest *nest = lower->function.source->nest;
    for (uint32_t i = 0; nest && i < nest->shared_labels.count; i++) {
        const Place *buffer = lower_local(lower, nest->shared_labels.items[i]->jump_buffer);
        ir_store(&lower->ir, (IrAccess){buffer->at.first, IR_I64, .offset = STACK_POINTER_OFFSET},
                 lower_emit(lower, IR_STACK_SAVE, IR_I64, IR_NONE));
    }
    return address;
}
