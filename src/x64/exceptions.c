/* The landing pads of calls that catch exceptions. backend/exceptions.c explains the method. The
 * unwinder leaves the exception's address in rax.
 *
 *          call f                pad:  movq %rax, word
 *   back:  (test the word)             jmp  back
 */
#include "x64/private.h"

void emit_return_label(X64 *x64, const MachineInst *call) {
    VECTOR_PUSH(&x64->arena, x64->landings,
                (Landing){x64->assembler.code.labels.count, (uint32_t)call->immediate});
    assemble_label(&x64->assembler, NULL);
}

void emit_landing_pads(X64 *x64) {
    Assembler *assembler = &x64->assembler;
    if (x64->tracker)
        emit_step(x64, x64->machine.insts.items, STEP_ELSEWHERE);
    VECTOR_EACH (landing, x64->landings) {
        VECTOR_PUSH(NULL, assembler->code.call_sites,
                    (ObjCallSite){landing->return_label, assembler->code.labels.count});
        assemble_label(assembler, NULL);
        emit_branch_target(x64);
        MachineInst store = {.form = FORM_MOV_TO, .width = 8, .registers[FIELD_REG] = RAX};
        name_frame_object(x64, &store, x64->frame.exception_object);
        assemble(assembler, &store);
        /* The usual path is about to pop its results. */
        for (uint32_t i = 0; i < landing->x87_result_count; i++)
            assemble(assembler, &(MachineInst){.form = FORM_FLDZ});
        assemble_jump(assembler, FORM_JUMP, 0, landing->return_label);
    }
}
