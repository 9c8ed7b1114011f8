/* -fstack-clash-protection. Only one unmapped page may lie between a stack and other memory, so rsp
 * goes down a page at a time, and each page is touched. A frame of less than a page needs nothing:
 * the call that made it touched the page above, and any call that it makes touches the one below.
 */
#include "x64/private.h"

enum { PAGE = 4096 };

static void touch_stack(X64 *x64) {
    assemble(&x64->assembler,
             &(MachineInst){
                 .form = FORM_TEST, .width = 8, .mode = MODE_MEMORY, .registers = {RSP, RSP}});
}

/* Lowers rsp by r11. The last step goes too far, and leaves in r11 how much to take back. */
void emit_probing_loop(X64 *x64) {
    Assembler *assembler = &x64->assembler;
    uint32_t again = assembler->code.labels.count;
    assemble_label(assembler, NULL);
    touch_stack(x64);
    emit_on(x64, FORM_SUB_IMM, RSP, PAGE);
    emit_on(x64, FORM_SUB_IMM, R11, PAGE);
    assemble_jump(assembler, FORM_JUMP_IF, IF_AE, again);
    emit_between(x64, FORM_SUB_TO, RSP, R11);
    touch_stack(x64);
}

/* Without a frame pointer the prologue uses r10, in which a nested function gets its chain. */
bool probe_needs_frame_pointer(const IrFunction *function) {
    const IrAggregate *first =
        function->parameters.count ? function->parameters.items[0].aggregate : NULL;
    return first && first->is_static_chain;
}

/* Such a prologue is on entry, where r10 and r11 are free, and defines the first label. */
bool prologue_probes(const X64 *x64) {
    const Frame *frame = &x64->frame;
    return has_option(x64, CODE_PROBE_STACK) &&
           x64->prologue.reserved + frame->outgoing_alignment >= PAGE;
}

/* rsp is `depth` below the frame address. While it moves, r10 stands in for it. */
void emit_probing_prologue(X64 *x64, int64_t depth) {
    if (!x64->frame.has_pointer) {
        emit_between(x64, FORM_MOV_TO, R10, RSP);
        assemble_unwind(&x64->assembler, OBJ_CFA, R10, depth);
    }
    emit_on(x64, FORM_MOV_IMM, R11, x64->prologue.reserved);
    emit_probing_loop(x64);
}
