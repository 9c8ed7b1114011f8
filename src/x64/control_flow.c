/* -fcf-protection: Intel's Control-flow Enforcement Technology.
 *
 * Under indirect branch tracking, a call or a jump through a pointer must land on an endbr64,
 * unless it has the prefix notrack. So one starts each function, each label whose address is taken
 * and each landing pad, and follows a call that may return by a jump, as setjmp does. A switch
 * needs none, since its table is read-only.
 *
 * A shadow stack needs only that each call be matched by a return. __builtin_longjmp breaks that,
 * and mends it in its template. A program gets a protection only if all its objects claim it.
 */
#include "x64/select.h"

#include <elf.h>

ObjProperty x64_protection_property(CodegenOptions options) {
    return (ObjProperty){GNU_PROPERTY_X86_FEATURE_1_AND,
                         (options.tracks_branches ? GNU_PROPERTY_X86_FEATURE_1_IBT : 0) |
                             (options.has_shadow_stack ? GNU_PROPERTY_X86_FEATURE_1_SHSTK : 0)};
}

void select_tracking(Selector *selector, uint32_t call_flags) {
    MachineInst *call = &VECTOR_LAST(selector->machine->insts);
    if (call_flags & IR_CALL_UNTRACKED)
        call->flags |= IS_UNTRACKED;
    if (call_flags & (IR_CALL_RETURNS_TWICE | IR_CALL_RETURNS_BY_JUMP))
        call->flags |= RETURNS_BY_JUMP;
    if (call->flags & (IS_UNTRACKED | RETURNS_BY_JUMP))
        call->form = FORM_TRACKING_CALL;
}

void emit_branch_target(X64 *x64) {
    if (x64->options.tracks_branches)
        assemble(&x64->assembler, &(MachineInst){.form = FORM_ENDBR64});
}

void emit_target_at_labels(X64 *x64, uint32_t block) {
    if (x64->machine.ir->layout.items[block]->label || x64->layout.blocks[block].next_alias)
        emit_branch_target(x64);
}
