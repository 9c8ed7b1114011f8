/* -mbranch-protection and -fstack-clash-protection.
 *
 * Under branch target identification, a call through a pointer must land on `bti c`, and a jump
 * through one on `bti j`. Under pointer authentication, a function signs its return address before
 * it saves that, and a return to one that has been changed faults.
 */
#include "arm64/select.h"

#include <elf.h>

ObjProperty arm64_protection_property(CodegenOptions options) {
    return (ObjProperty){
        GNU_PROPERTY_AARCH64_FEATURE_1_AND,
        (options.code & CODE_MARK_TARGETS ? GNU_PROPERTY_AARCH64_FEATURE_1_BTI : 0) |
            (options.code & CODE_SIGN_RETURNS ? GNU_PROPERTY_AARCH64_FEATURE_1_PAC : 0)};
}

const bool *arm64_find_jump_targets(Arm64 *arm64) {
    if (!(arm64->function->options & CODE_MARK_TARGETS))
        return NULL;
    const IrFunction *function = arm64->machine.ir;
    const BlockPlan *plans = arm64->layout.blocks;
    bool *is_target = ARENA_ARRAY(&arm64->arena, bool, function->layout.count);
    IR_EACH_BLOCK (block, function) {
        is_target[plans[block->index].target] |= block->label != NULL;
        if (arm64_form_kinds[backend_terminator(&arm64->machine, block->index)->form] ==
            INDIRECT_JUMP_FORM)
            VECTOR_EACH (edge, block->successors)
                is_target[plans[edge->block->index].target] = true;
    }
    return is_target;
}

void arm64_mark_target(Arm64 *arm64, FormId mark) {
    if (arm64->function->options & CODE_MARK_TARGETS)
        arm64_assemble(&arm64->assembler, (MachineInst){.form = mark});
}

void arm64_sign_return(Arm64 *arm64, FormId form) {
    if (!(arm64->function->options & CODE_SIGN_RETURNS))
        return;
    arm64_assemble(&arm64->assembler, (MachineInst){.form = form});
    arm64_note_unwind(&arm64->assembler, OBJ_SIGNING, NO_REGISTER, 0);
}

/* The frame may be that of a function that signs, even if this one does not. */
Register arm64_select_return_address(Selector *selector, IrValue frame) {
    selector->arm64->needs_record = true;
    arm64_load(selector, IR_I64, IR_I64, arm64_place_at(selector, frame, WORD, WORD), LR);
    arm64_add(selector, (MachineInst){.form = FORM_XPACLRI});
    arm64_constrain(selector, (MachineConstraint){REGISTER_BIT(LR), REGISTER_BIT(LR), false});
    return arm64_copy(selector, arm64_new_register(selector, IR_I64), LR);
}

/* Each page is touched on the way down. The last step goes too far, and is taken back. */
void arm64_emit_probes(Arm64 *arm64) {
    enum { PAGE = 4096 };
    const MachineInst touch = {.form = FORM_LDR, .width = WORD, .registers = {ZR, SP}};
    const MachineInst steps[] = {
        touch,
        {.form = FORM_SUB_IMM, .width = WORD, .registers = {SP, SP}, .immediate = PAGE},
        {.form = FORM_SUBS_IMM,
         .width = WORD,
         .registers = {SECOND_SCRATCH, SECOND_SCRATCH},
         .immediate = PAGE},
        {.form = FORM_B_IF, .mode = MODE_RELATIVE, .detail = IF_HS, .displacement = -3 * INST_SIZE},
        {.form = FORM_SUB_EXTEND,
         .width = WORD,
         .detail = UXTX,
         .registers = {SP, SP, SECOND_SCRATCH}},
        touch};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        arm64_assemble(&arm64->assembler, steps[i]);
}
