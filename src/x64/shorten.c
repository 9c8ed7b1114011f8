/* Peephole optimization for small code, once registers are allocated. */
#include "x64/private.h"

static bool are_flags_live_before(const MachineInst *inst, bool are_live_after) {
    uint32_t traits = x64_forms[inst->form].traits;
    if ((traits & (CONDITIONAL | READS_FLAGS)) || form_is_sequence(inst->form))
        return true;
    return are_live_after && !(traits & SETS_FLAGS) && !(inst->flags & MACHINE_CALL);
}

/* `before` and an addition to its target will be one lea. */
static bool is_copy_to(const MachineInst *before, const MachineInst *inst) {
    return before->form == FORM_COPY && !backend_is_self_copy(before) &&
           before->registers[0] == inst->registers[FIELD_RM] && before->registers[1] < XMM0;
}

/* These forms are shorter, but set the flags in another way. */
static void shorten_ignoring_flags(MachineInst *inst) {
    int32_t step = inst->form == FORM_ADD_IMM ? 1 : inst->form == FORM_SUB_IMM ? -1 : 0;
    if (step && (inst->immediate == 1 || inst->immediate == -1)) {
        inst->form = inst->immediate == step ? FORM_INC : FORM_DEC;
        inst->immediate = 0;
    } else if (inst->form == FORM_MOV_IMM && inst->immediate == -1 && inst->width >= 4 &&
               inst->mode == MODE_REGISTER) {
        inst->form = FORM_OR_IMM;
    }
}

static void drop_repeated_zeros(MachineInst *first, const MachineInst *end) {
    RegisterSet zeros = 0;
    for (MachineInst *inst = first; inst < end; inst++) {
        Register target = inst->registers[FIELD_REG];
        if (inst->form == FORM_ZERO && (zeros & REGISTER_BIT(target))) {
            *inst = regalloc_copy(target, target);
        } else if (inst->form == FORM_ZERO) {
            zeros |= REGISTER_BIT(target);
        } else if ((inst->flags & (MACHINE_CONSTRAINED | MACHINE_CALL)) ||
                   form_is_sequence(inst->form)) {
            zeros = 0;
        } else {
            for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
                if ((inst->roles[field] & ROLE_WRITE) && inst->registers[field] < FIRST_VIRTUAL)
                    zeros &= ~REGISTER_BIT(inst->registers[field]);
        }
    }
}

void shorten_instructions(X64 *x64) {
    IR_EACH_BLOCK (block, x64->machine.ir) {
        MachineInst *first = backend_block_begin(&x64->machine, block->index);
        MachineInst *end = backend_block_begin(&x64->machine, block->index + 1);
        drop_repeated_zeros(first, end);
        bool are_flags_live = false;
        for (MachineInst *inst = end; inst-- > first;) {
            if (!are_flags_live && !(inst > first && is_copy_to(inst - 1, inst)))
                shorten_ignoring_flags(inst);
            are_flags_live = are_flags_live_before(inst, are_flags_live);
        }
    }
}
