/* Calls that catch exceptions (IR_CALL_CATCHES).
 *
 * The unwinder enters a landing pad with the stack and the preserved registers as a return would
 * leave them, and with the exception's address in rax. So the pad can rejoin the usual path, and
 * the register allocator need not know of it:
 *
 *          call f                pad:  movq %rax, word
 *   back:  (test the word)             jmp  back
 *
 * The word is cleared on entry. So every block has the frame, and the pads can follow any of them.
 */
#include "x64/private.h"

IrValue exception_word(X64 *x64) {
    IrFunction *function = x64->function;
    if (!x64->frame.exception_word) {
        IrValue word = ir_slot_address(function, ir_slot_new(function, 8, 8, NULL), 0);
        IrBuilder builder = builder_at_entry(function);
        ir_store(&builder, (IrAccess){word, IR_I64, .is_volatile = true},
                 ir_constant(function, IR_I64, 0));
        x64->frame.exception_word = word;
    }
    return x64->frame.exception_word;
}

void address_exception_word(X64 *x64) {
    IrFunction *function = x64->function;
    IrValue word = x64->frame.exception_word;
    for (IrInst *inst = function->insts; inst < function->insts + function->value_count; inst++)
        if ((inst->op == IR_LOAD || inst->op == IR_STORE) &&
            function->insts[inst->a].op == IR_COPY && function->insts[inst->a].a == word)
            inst->a = word;
}

void emit_return_label(X64 *x64, const MachineInst *call) {
    VECTOR_PUSH(&x64->arena, x64->landings,
                (Landing){x64->assembler.code.labels.count, (uint32_t)call->immediate});
    assemble_label(&x64->assembler, NULL);
}

void emit_landing_pads(X64 *x64) {
    Assembler *assembler = &x64->assembler;
    VECTOR_EACH (landing, x64->landings) {
        VECTOR_PUSH(NULL, assembler->code.call_sites,
                    (ObjCallSite){landing->return_label, assembler->code.labels.count});
        assemble_label(assembler, NULL);
        MachineInst store = {.form = FORM_MOV_TO, .width = 8, .registers[FIELD_REG] = RAX};
        name_frame_object(x64, &store, x64->frame.exception_object);
        assemble(assembler, &store);
        /* The usual path is about to pop its results. */
        for (uint32_t i = 0; i < landing->x87_result_count; i++)
            assemble(assembler, &(MachineInst){.form = FORM_FLDZ});
        assemble_jump(assembler, FORM_JUMP, 0, landing->return_label);
    }
}
