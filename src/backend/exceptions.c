/* Calls that catch exceptions (IR_CALL_CATCHES).
 *
 * The unwinder enters a landing pad with the stack and the preserved registers as a return would
 * leave them. So the pad can store the exception's address in a word of the frame, and jump back to
 * just after the call, where the IR tests that word. The register allocator need not know of it.
 *
 * The word is cleared on entry. So every block has the frame, and the pads can follow any of them.
 */
#include "backend/private.h"

IrValue exception_word(IrFunction *function, Frame *frame) {
    if (!frame->exception_word) {
        IrValue word = ir_slot_address(function, ir_slot_new(function, 8, 8, NULL), 0);
        IrBuilder builder = backend_builder_at_entry(function);
        ir_store(&builder, (IrAccess){word, IR_I64, .is_volatile = true},
                 ir_constant(function, IR_I64, 0));
        frame->exception_word = word;
    }
    return frame->exception_word;
}

void address_exception_word(IrFunction *function, const Frame *frame) {
    IrValue word = frame->exception_word;
    for (IrInst *inst = function->insts; inst < function->insts + function->value_count; inst++)
        if ((inst->op == IR_LOAD || inst->op == IR_STORE) &&
            function->insts[inst->a].op == IR_COPY && function->insts[inst->a].a == word)
            inst->a = word;
}
