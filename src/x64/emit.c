/* Writes the allocated instructions out, block by block. Here copies, spill slots and branches take
 * their final forms, now that registers, the frame and the layout are all known.
 */
#include "x64/private.h"

enum { NO_BLOCK = UINT32_MAX };

void name_frame_object(const X64 *x64, MachineInst *inst, uint32_t object) {
    inst->mode = MODE_MEMORY;
    const FrameObject *placed = &x64->frame.objects.items[object];
    bool is_low = object == OUTGOING_END || backend_is_realigned(placed);
    inst->registers[FIELD_RM] = x64->frame.has_pointer && !is_low ? RBP : RSP;
    inst->displacement += (int32_t)placed->offset;
}

static void choose_move(MachineInst *inst) {
    Register target = inst->registers[0];
    Register source = inst->registers[1];
    bool is_store = target >= FIRST_SPILL_SLOT;
    if ((is_store ? source : target) < XMM0) {
        inst->form = is_store ? FORM_MOV_TO : FORM_MOV;
        inst->width = MIN(inst->width, 8);
    } else if (is_mask_register(is_store ? source : target)) {
        inst->form = FORM_KMOV + is_store;
    } else if (!is_store && source < FIRST_SPILL_SLOT) {
        inst->form = FORM_MOVAPS;
    } else {
        inst->form = (inst->width >= 16 ? FORM_MOVUPS : FORM_MOVS) + is_store;
    }
    if (is_store)
        SWAP(inst->registers[FIELD_REG], inst->registers[FIELD_RM]);
}

void emit_inst(X64 *x64, MachineInst inst) {
    Register *registers = inst.registers;
    if (UNLIKELY(inst.flags & CLEARS_UPPER_HALVES))
        assemble(&x64->assembler,
                 &(MachineInst){.form = FORM_SIMD, .immediate = simd_immediate(X64_ZEROUPPER, 0)});
    if (inst.form == FORM_COPY) {
        choose_move(&inst);
    } else if (inst.form == FORM_ZERO) {
        inst.form = registers[FIELD_REG] < XMM0 ? FORM_XOR : FORM_XORPS;
        registers[FIELD_RM] = registers[FIELD_REG];
    } else if (registers[FIELD_REG] >= FIRST_SPILL_SLOT) {
        inst.form += MIRROR_ROW;
        SWAP(registers[FIELD_REG], registers[FIELD_RM]);
    } else if (UNLIKELY(registers[FIELD_VVVV] >= FIRST_SPILL_SLOT)) {
        exchange_last_sources(&inst);
    }

    if (registers[FIELD_RM] >= FIRST_SPILL_SLOT) {
        name_frame_object(x64, &inst,
                          x64->frame.first_spill_object + registers[FIELD_RM] - FIRST_SPILL_SLOT);
    } else if (inst.mode == MODE_FRAME) {
        name_frame_object(x64, &inst, inst.reference);
    } else if (inst.form == FORM_CMP_IMM && !inst.immediate && inst.mode == MODE_REGISTER) {
        inst.form = FORM_TEST;
        registers[FIELD_REG] = registers[FIELD_RM];
    }
    assemble(&x64->assembler, &inst);
}

/* A copy between registers and an addition to its target are one lea. An addition has a
 * condition if its flags are wanted.
 */
static bool emit_copy_and_add(X64 *x64, const MachineInst *copy, const MachineInst *add) {
    Register target = copy->registers[0];
    Register source = copy->registers[1];
    bool adds_register = add->form == FORM_ADD;
    if ((!adds_register && add->form != FORM_ADD_IMM) || add->mode != MODE_REGISTER ||
        add->registers[adds_register ? FIELD_REG : FIELD_RM] != target || target >= XMM0 ||
        source >= XMM0 || copy->width < add->width || inst_condition(add))
        return false;
    Register addend = adds_register ? add->registers[FIELD_RM] : NO_REGISTER;
    if (addend >= XMM0)
        return false;
    emit_inst(x64, (MachineInst){.form = FORM_LEA,
                                 .width = add->width,
                                 .mode = MODE_MEMORY,
                                 .registers = {target, source, addend == target ? source : addend},
                                 .displacement = adds_register ? 0 : add->immediate});
    return true;
}

/* Whether `test` only repeats, for the branch after it, what `inst` has left in the zero flag. */
static bool makes_test_redundant(const MachineInst *inst, const MachineInst *test) {
    const Form *form = &x64_forms[inst->form];
    uint32_t field = form->reg_is_destination ? FIELD_REG : FIELD_RM;
    return test->form == FORM_CMP_IMM && !test->immediate && test->mode == MODE_REGISTER &&
           test[1].form == FORM_BRANCH && (inst_condition(&test[1]) | 1) == IF_NE &&
           (form->traits & SETS_FLAGS) && (inst->roles[field] & ROLE_WRITE) &&
           (field == FIELD_REG || inst->mode == MODE_REGISTER) &&
           inst->registers[field] == test->registers[FIELD_RM] && inst->width == test->width;
}

static void emit_sequence(X64 *x64, const MachineInst *inst) {
    if (inst->form == FORM_ASM) {
        emit_asm(x64, inst->reference);
    } else if (inst->form == FORM_TLS_LOOKUP) {
        emit_tls_lookup(x64, inst);
    } else if (inst->form == FORM_CHECK) {
        emit_check(x64, inst);
    } else if (inst->form == FORM_PROBE) {
        emit_probing_loop(x64);
    } else {
        MachineInst call = *inst;
        call.form = call.mode == MODE_CALLEE    ? FORM_CALL
                    : call.flags & IS_UNTRACKED ? FORM_UNTRACKED_CALL
                                                : FORM_CALL_VIA;
        emit_inst(x64, call);
        if (x64->tracker)
            emit_step(x64, inst, STEP_AFTER_CALL);
        if (inst->form == FORM_CATCHING_CALL)
            emit_return_label(x64, inst);
        if (inst->flags & RETURNS_BY_JUMP)
            emit_branch_target(x64);
    }
}

static uint32_t target_of(const X64 *x64, uint32_t block, uint32_t successor) {
    return x64->layout.blocks[backend_successor(&x64->machine, block, successor)].target;
}

static void emit_jump_if(X64 *x64, Condition condition, uint32_t target) {
    assemble_jump(&x64->assembler, FORM_JUMP_IF, condition, x64->layout.blocks[target].label);
}

static void emit_body(X64 *x64, uint32_t block, uint32_t next);

static void emit_goto(X64 *x64, uint32_t target, uint32_t next) {
    if (target == next)
        return;
    if (backend_duplicates_block(&x64->layout, target))
        emit_body(x64, target, next);
    else
        assemble_jump(&x64->assembler, FORM_JUMP, 0, x64->layout.blocks[target].label);
}

static void emit_branch(X64 *x64, uint32_t block, Condition condition, uint32_t next) {
    uint32_t successor = backend_taken_successor(&x64->layout, block, next);
    uint32_t taken = target_of(x64, block, successor), other = target_of(x64, block, !successor);
    condition ^= successor;
    if (condition >= IF_FLOAT_EQUAL) {
        emit_jump_if(x64, IF_P, condition == IF_FLOAT_EQUAL ? other : taken);
        condition = condition == IF_FLOAT_EQUAL ? IF_E : IF_NE;
    }
    if (taken != other)
        emit_jump_if(x64, condition, taken);
    emit_goto(x64, other, next);
}

static void emit_exit(X64 *x64, uint32_t block, const MachineInst *exit) {
    bool has_epilogue = x64->layout.blocks[block].has_frame && x64->layout.has_epilogue;
    if (has_epilogue) {
        assemble_unwind(&x64->assembler, OBJ_REMEMBER, NO_REGISTER, 0);
        emit_epilogue(x64);
    }
    if (UNLIKELY(x64->function->symbol->clears_integers) && exit->form == FORM_RET)
        emit_register_clearing(x64);
    emit_inst(x64, *exit);
    if (x64->tracker)
        emit_step(x64, exit, STEP_AFTER_CALL);
    if (has_epilogue)
        assemble_unwind(&x64->assembler, OBJ_RECALL, NO_REGISTER, 0);
}

/* `next` is the block that will follow in memory. */
static void emit_body(X64 *x64, uint32_t block, uint32_t next) {
    const MachineInst *first = backend_block_begin(&x64->machine, block);
    const MachineInst *terminator = backend_terminator(&x64->machine, block);
    for (const MachineInst *inst = first; inst < terminator; inst++) {
        if (backend_is_self_copy(inst))
            continue;
        if (inst->location) {
            assemble_location(&x64->assembler, inst->location);
            if (x64->tracker && (inst->flags & MACHINE_CALL) && !form_is_sequence(inst->form)) {
                emit_inst(x64, *inst);
                emit_step(x64, inst, STEP_AFTER_CALL);
                continue;
            }
        }
        if (inst->form == FORM_COPY && emit_copy_and_add(x64, inst, inst + 1)) {
            inst++;
        } else if (UNLIKELY(form_is_sequence(inst->form))) {
            emit_sequence(x64, inst);
        } else {
            emit_inst(x64, *inst);
            inst += inst + 2 == terminator && makes_test_redundant(inst, inst + 1);
        }
    }
    bool falls_through = terminator->form == FORM_GOTO && target_of(x64, block, 0) == next;
    if (terminator->location && !falls_through && terminator->form != FORM_UNREACHABLE)
        assemble_location(&x64->assembler, terminator->location);
    if (x64->layout.blocks[block].repeats_target) {
        emit_body(x64, target_of(x64, block, 0), next);
    } else if (terminator->form == FORM_GOTO) {
        emit_goto(x64, target_of(x64, block, 0), next);
    } else if (terminator->form == FORM_BRANCH) {
        emit_branch(x64, block, inst_condition(terminator), next);
    } else if (terminator->form == FORM_UNREACHABLE) {
        /* A function ends in an instruction of its own, so that no label is at the next one. */
        if (next == NO_BLOCK)
            emit_inst(x64, (MachineInst){.form = FORM_UD2});
    } else if (x64_forms[terminator->form].traits & LEAVES) {
        emit_exit(x64, block, terminator);
    } else {
        MachineInst last = *terminator;
        if (x64->options.tracks_branches &&
            x64->function->insts[x64->machine.ir->layout.items[block]->last].op == IR_SWITCH)
            last.form = FORM_UNTRACKED_JUMP;
        emit_inst(x64, last);
    }
}

static void emit_labels(X64 *x64, uint32_t block) {
    const BlockPlan *plan = &x64->layout.blocks[block];
    IrBlock **layout = x64->machine.ir->layout.items;
    if (plan->is_jumped_to)
        assemble_label(&x64->assembler, layout[block]->label);
    for (uint32_t alias = plan->next_alias; alias; alias = x64->layout.blocks[alias].next_alias)
        assemble_label(&x64->assembler, layout[alias]->label);
    if (UNLIKELY(x64->options.tracks_branches))
        emit_target_at_labels(x64, block);
}

void emit_function(X64 *x64) {
    bool has_frame = false;
    if (x64->tracker)
        emit_step(x64, x64->machine.insts.items, STEP_BEFORE_BLOCK);
    else if (x64->options.tracks_source)
        assemble_location(&x64->assembler, x64->function->location);
    if (UNLIKELY(x64->options.tracks_branches) && !x64->function->symbol->is_untracked)
        emit_branch_target(x64);
    if (UNLIKELY(x64->function->symbol->nop_count | x64->function->symbol->realigns_stack))
        emit_boundary_entry(x64);
    for (uint32_t position = 0; position < x64->layout.order.count; position++) {
        uint32_t block = x64->layout.order.items[position];
        const BlockPlan *plan = &x64->layout.blocks[block];
        if (plan->loop_end)
            align_loop(x64, position);
        if (UNLIKELY(x64->tracker) && (plan->makes_frame || x64->options.tracks_branches))
            emit_step(x64, backend_block_begin(&x64->machine, block), STEP_BEFORE_BLOCK);
        emit_labels(x64, block);
        if (has_frame != (plan->has_frame && !plan->makes_frame))
            describe_frame(x64, !has_frame);
        if (plan->makes_frame)
            emit_prologue(x64);
        has_frame = plan->has_frame;
        emit_body(x64, block,
                  position + 1 < x64->layout.order.count ? x64->layout.order.items[position + 1]
                                                         : NO_BLOCK);
    }
    if (x64->tracker)
        emit_step(x64, x64->machine.insts.items, STEP_ELSEWHERE);
    if (x64->checks.items.count)
        emit_check_stubs(x64, has_frame);
    if (x64->landings.count)
        emit_landing_pads(x64);
    backend_finish_jump_tables(&x64->layout, &x64->assembler.code);
    assembler_finish(&x64->assembler);
}
