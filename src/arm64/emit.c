/* Writes the allocated instructions out, block by block, and pairs neighbouring loads and stores.
 *
 * A conditional branch reaches 1 MiB, and a test of one bit only 32 KiB. If one falls short, the
 * function is written again, with each such branch going round a jump.
 */
#include "arm64/private.h"

enum { NO_BLOCK = UINT32_MAX };

/* ---- Pairs ---- */

static bool can_pair(const MachineInst *inst) {
    return inst->form >= FORM_LDR && inst->form <= FORM_STR_FLOAT && inst->mode == MODE_OFFSET &&
           inst->width >= 4 && !(inst->flags & IS_VOLATILE);
}

static bool emit_as_pair(Arm64 *arm64, MachineInst first, MachineInst second) {
    if (!can_pair(&first))
        return false;
    second = arm64_resolve(arm64, second);
    bool loads = first.form == FORM_LDR || first.form == FORM_LDR_FLOAT;
    if (!can_pair(&second) || second.form != first.form || second.width != first.width ||
        second.registers[1] != first.registers[1] ||
        (loads &&
         (first.registers[0] == first.registers[1] || first.registers[0] == second.registers[0])))
        return false;
    if (second.displacement < first.displacement)
        SWAP(first, second);
    if ((int64_t)second.displacement - first.displacement != first.width ||
        !is_pair_offset(first.displacement, first.width))
        return false;
    first.form += PAIR_ROW;
    first.registers[3] = second.registers[0];
    arm64_assemble(&arm64->assembler, first);
    return true;
}

/* ---- Terminators ---- */

static uint32_t target_of(const Arm64 *arm64, uint32_t block, uint32_t successor) {
    return arm64->layout.blocks[backend_successor(&arm64->machine, block, successor)].target;
}

static void emit_jump(Arm64 *arm64, uint32_t label) {
    arm64_assemble(&arm64->assembler, (MachineInst){.form = FORM_B, .reference = label});
}

static void emit_jump_if(Arm64 *arm64, MachineInst branch, uint32_t label) {
    OperandKind kind = branch.form == FORM_BRANCH_BIT ? KIND_NEAR_LABEL : KIND_LABEL;
    bool goes_round = kind < arm64->shortest_branch;
    branch.detail ^= goes_round;
    branch.form = branch.form == FORM_BRANCH        ? FORM_B_IF
                  : branch.form == FORM_BRANCH_ZERO ? FORM_CBZ + (branch.detail == IF_NE)
                                                    : FORM_TBZ + (branch.detail == IF_NE);
    branch.mode = goes_round ? MODE_RELATIVE : MODE_OFFSET;
    branch.displacement = 2 * INST_SIZE;
    branch.reference = label;
    arm64_assemble(&arm64->assembler, branch);
    if (goes_round)
        emit_jump(arm64, label);
}

static void emit_block(Arm64 *arm64, uint32_t block, uint32_t next);

static void go_on_to(Arm64 *arm64, uint32_t target, uint32_t next) {
    if (target != next && backend_duplicates_block(&arm64->layout, target))
        emit_block(arm64, target, next);
    else if (target != next)
        emit_jump(arm64, arm64->layout.blocks[target].label);
}

static void emit_branch(Arm64 *arm64, uint32_t block, MachineInst branch, uint32_t next) {
    uint32_t taken = backend_taken_successor(&arm64->layout, block, next);
    uint32_t jumped_to = target_of(arm64, block, taken), other = target_of(arm64, block, !taken);
    branch.detail ^= taken;
    if (jumped_to != other)
        emit_jump_if(arm64, branch, arm64->layout.blocks[jumped_to].label);
    go_on_to(arm64, other, next);
}

static void emit_exit(Arm64 *arm64, uint32_t block, MachineInst exit) {
    bool has_epilogue = arm64->layout.blocks[block].has_frame && arm64->layout.has_epilogue;
    if (has_epilogue) {
        arm64_note_unwind(&arm64->assembler, OBJ_REMEMBER, NO_REGISTER, 0);
        arm64_emit_epilogue(arm64);
    }
    if (arm64->function->symbol->clears_integers && exit.form == FORM_RET)
        arm64_clear_registers(arm64);
    arm64_emit(arm64, exit);
    arm64_note_step(arm64, &exit, STEP_AFTER_CALL);
    if (has_epilogue)
        arm64_note_unwind(&arm64->assembler, OBJ_RECALL, NO_REGISTER, 0);
}

/* A function ends in an instruction of its own, so that no label is at the next one. */
static void emit_terminator(Arm64 *arm64, uint32_t block, MachineInst last, uint32_t next) {
    if (last.form != FORM_UNREACHABLE &&
        (last.form != FORM_GOTO || target_of(arm64, block, 0) != next))
        arm64_note_location(&arm64->assembler, last.location);
    if (arm64->layout.blocks[block].repeats_target)
        emit_block(arm64, target_of(arm64, block, 0), next);
    else if (last.form == FORM_GOTO)
        go_on_to(arm64, target_of(arm64, block, 0), next);
    else if (arm64_form_kinds[last.form] == BRANCH_FORM)
        emit_branch(arm64, block, last, next);
    else if (last.form >= FORM_TAIL_CALL && last.form <= FORM_RET)
        emit_exit(arm64, block, last);
    else if (last.form != FORM_UNREACHABLE)
        arm64_emit(arm64, last);
    else if (next == NO_BLOCK)
        arm64_emit(arm64, (MachineInst){.form = FORM_BRK});
}

/* `next` is the block that will follow in memory. */
static void emit_block(Arm64 *arm64, uint32_t block, uint32_t next) {
    const MachineInst *last = backend_terminator(&arm64->machine, block);
    for (const MachineInst *at = backend_block_begin(&arm64->machine, block); at < last; at++) {
        if (backend_is_self_copy(at))
            continue;
        arm64_note_location(&arm64->assembler, at->location);
        MachineInst inst = arm64_resolve(arm64, *at);
        if (arm64_mixes_statements(arm64) && at + 1 < last && !backend_is_self_copy(at + 1) &&
            emit_as_pair(arm64, inst, at[1]))
            at++;
        else
            arm64_emit(arm64, inst);
    }
    emit_terminator(arm64, block, *last, next);
}

/* ---- The function ---- */

/* backend/exceptions.c explains the method. The unwinder leaves the exception in x0. */
static void emit_landing_pads(Arm64 *arm64) {
    Assembler *assembler = &arm64->assembler;
    VECTOR_EACH (label, arm64->return_labels) {
        VECTOR_PUSH(NULL, assembler->code.call_sites,
                    (ObjCallSite){*label, assembler->code.labels.count});
        arm64_define_label(assembler, NULL);
        arm64_mark_target(arm64, FORM_BTI_JUMP);
        arm64_emit(arm64, (MachineInst){.form = FORM_STR,
                                        .width = WORD,
                                        .mode = MODE_FRAME,
                                        .registers = {X0},
                                        .reference = arm64->frame.exception_object});
        emit_jump(arm64, *label);
    }
}

static void emit_blocks(Arm64 *arm64) {
    Assembler *assembler = &arm64->assembler;
    const BlockLayout *layout = &arm64->layout;
    IrBlock **blocks = arm64->machine.ir->layout.items;
    bool has_frame = false;
    arm64_start_assembly(assembler);
    arm64->return_labels.count = 0;
    if (arm64->tracker)
        arm64_note_step(arm64, arm64->machine.insts.items, STEP_BEFORE_BLOCK);
    else if (arm64->options.tracks_source)
        arm64_note_location(assembler, arm64->function->location);
    arm64_emit_entry(arm64);
    const bool *is_target = arm64_find_jump_targets(arm64);
    VECTOR_EACH (block, layout->order) {
        const BlockPlan *plan = &layout->blocks[*block];
        if (plan->makes_frame || is_target)
            arm64_note_step(arm64, backend_block_begin(&arm64->machine, *block), STEP_BEFORE_BLOCK);
        if (plan->is_jumped_to)
            arm64_define_label(assembler, blocks[*block]->label);
        for (uint32_t alias = plan->next_alias; alias; alias = layout->blocks[alias].next_alias)
            arm64_define_label(assembler, blocks[alias]->label);
        if (has_frame != (plan->has_frame && !plan->makes_frame))
            arm64_describe_frame(arm64, !has_frame);
        has_frame = plan->has_frame;
        if (is_target && is_target[*block])
            arm64_mark_target(arm64, FORM_BTI_JUMP);
        if (plan->makes_frame)
            arm64_emit_prologue(arm64);
        emit_block(arm64, *block, block == &VECTOR_LAST(layout->order) ? NO_BLOCK : block[1]);
    }
    arm64_note_step(arm64, arm64->machine.insts.items, STEP_ELSEWHERE);
    emit_landing_pads(arm64);
}

void arm64_emit_function(Arm64 *arm64) {
    OperandKind too_far = KIND_NEAR_LABEL - 1;
    do {
        arm64->shortest_branch = too_far + 1;
        emit_blocks(arm64);
        too_far = arm64_resolve_branches(&arm64->assembler);
    } while (too_far && too_far != KIND_FAR_LABEL);
    if (too_far)
        arm64->report.unsupported =
            (CodegenError){arm64->function->location, "a function of over 128 MiB"};
    backend_finish_jump_tables(&arm64->layout, &arm64->assembler.code);
}
