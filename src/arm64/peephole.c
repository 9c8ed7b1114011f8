/* Peephole optimization, once the registers are known.
 *
 *     ldr x0, [x1];  add x1, x1, #8        ldr x0, [x1], #8
 *     mov x19, x0;  mov x0, x19            mov x19, x0
 *     cmp x0, x1;  b.lt L;  cmp x0, x1     cmp x0, x1;  b.lt L
 *
 * An instruction that is no longer needed becomes a copy of a register to itself. That is not
 * written out, but still tells variable tracking which value the register has from there on.
 */
#include "arm64/private.h"

enum { WINDOW = 8 };

static void drop(MachineInst *inst) {
    Location location = inst->location;
    Register reg = inst->registers[0] ?: SCRATCH;
    *inst = regalloc_copy(reg, reg);
    inst->width = WORD;
    inst->location = location;
}

/* ---- Write-back ---- */

static void write_back(MachineInst *access, Mode mode, int32_t step) {
    access->mode = mode;
    access->displacement = step;
    access->roles[1] |= ROLE_WRITE;
}

/* Into the pointer's last use, or else into the next instruction. */
static void fold_step(const MachineInst *begin, MachineInst *add, int32_t step) {
    Register base = add->registers[0];
    for (MachineInst *access = add; access > begin && add - access < WINDOW;) {
        access--;
        if (arm64_can_write_back(access, base, step)) {
            write_back(access, access->displacement ? MODE_BEFORE : MODE_AFTER, step);
            drop(add);
            return;
        }
        if (roles_of(access, base) || !arm64_is_transparent(access))
            break;
    }
    if (arm64_can_write_back(&add[1], base, 0)) {
        write_back(&add[1], MODE_BEFORE, step);
        drop(add);
        SWAP(add[0], add[1]);
    }
}

/* ---- Repeated work ---- */

/* Either side may be a spill slot. */
static bool is_copy_needless(const MachineInst *begin, const MachineInst *copy) {
    Register target = copy->registers[0], source = copy->registers[1];
    for (const MachineInst *inst = copy; inst > begin && copy - inst < WINDOW;) {
        inst--;
        if (backend_is_self_copy(inst))
            continue;
        if (inst->form == FORM_COPY && roles_of(inst, target) && roles_of(inst, source))
            return inst->width >= copy->width;
        if (((roles_of(inst, target) | roles_of(inst, source)) & ROLE_WRITE) ||
            !arm64_is_transparent(inst))
            break;
    }
    return false;
}

/* A prologue that probes the stack changes the flags. */
static void drop_repeated_comparison(const MachineFunction *machine, const IrBlock *block) {
    if (block->predecessors.count != 1 || (machine->ir->options & CODE_PROBE_STACK))
        return;
    MachineInst *first = backend_block_begin(machine, block->index);
    const MachineInst *branch = backend_terminator(machine, ir_predecessor(block, 0)->index);
    while (backend_is_self_copy(first))
        first++;
    if (branch->form == FORM_BRANCH && branch > machine->insts.items &&
        arm64_is_comparison(first->form) && arm64_have_same_operands(first, branch - 1) &&
        first->form == branch[-1].form)
        drop(first);
}

void arm64_improve_code(MachineFunction *machine) {
    IR_EACH_BLOCK (block, machine->ir) {
        MachineInst *begin = backend_block_begin(machine, block->index);
        const MachineInst *last = backend_terminator(machine, block->index);
        drop_repeated_comparison(machine, block);
        for (MachineInst *inst = begin; inst < last; inst++) {
            if (inst->form == FORM_COPY && !backend_is_self_copy(inst) &&
                is_copy_needless(begin, inst))
                drop(inst);
            else if (arm64_step_of(inst) && inst->registers[0] == inst->registers[1])
                fold_step(begin, inst, arm64_step_of(inst));
        }
    }
}
