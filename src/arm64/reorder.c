/* Reorders nearby instructions, so that two can become one later on.
 *
 *   Loads or stores of neighbouring words come together, for emit.c to make an ldp or an stp.
 *   A pointer's step moves below an access by the old pointer, for peephole.c to fold it in.
 *
 * Also the tables that shuffles need, which the IR does not show, are loaded before their loops.
 *
 * This comes before register allocation, whose reuse of registers would often be in the way.
 */
#include "arm64/private.h"

enum { WINDOW = 8 };

static bool is_pairable(const MachineInst *inst) {
    return inst->form >= FORM_LDR && inst->form <= FORM_STR_FLOAT && inst->width >= 4 &&
           arm64_is_plain_access(inst) && inst->mode <= MODE_FRAME;
}

static bool have_same_base(const MachineInst *a, const MachineInst *b) {
    return a->mode == b->mode && a->mode <= MODE_FRAME && a->registers[1] == b->registers[1] &&
           a->reference == b->reference;
}

static bool are_neighbours(const MachineInst *a, const MachineInst *b) {
    return a->form == b->form && a->width == b->width && have_same_base(a, b) && is_pairable(b) &&
           llabs((int64_t)a->displacement - b->displacement) == a->width &&
           is_pair_offset(MIN(a->displacement, b->displacement), a->width);
}

/* Two frame objects may share memory, if their lifetimes are apart. */
static bool may_overlap(const MachineInst *a, const MachineInst *b) {
    return !have_same_base(a, b) || ((int64_t)a->displacement + a->width > b->displacement &&
                                     (int64_t)b->displacement + b->width > a->displacement);
}

static bool can_pass(const MachineInst *access, const MachineInst *other) {
    if (arm64_is_plain_access(other)) {
        if ((is_store(access) || is_store(other)) && may_overlap(access, other))
            return false;
    } else if (!arm64_is_computation(other)) {
        return false;
    }
    Register data = access->registers[0];
    return !(roles_of(other, access->registers[1]) & ROLE_WRITE) &&
           !(roles_of(other, data) & (is_store(access) ? ROLE_WRITE : ROLE_READ | ROLE_WRITE));
}

static void move_down(MachineInst *inst, MachineInst *past) {
    MachineInst moving = *inst;
    memmove(inst, inst + 1, (past - inst) * sizeof *inst);
    *past = moving;
}

static void move_up(MachineInst *inst, MachineInst *past) {
    MachineInst moving = *inst;
    memmove(past + 1, past, (inst - past) * sizeof *inst);
    *past = moving;
}

/* A later load moves up, and an earlier store down. Gives the first of the pair, or NULL if
 * something is in the way. */
static MachineInst *bring_together(MachineInst *first, MachineInst *second) {
    MachineInst moving = is_store(first) ? *first : *second;
    for (const MachineInst *between = first + 1; between < second; between++)
        if (!can_pass(&moving, between))
            return NULL;
    if (is_store(first)) {
        move_down(first, second - 1);
        return second - 1;
    }
    move_up(second, first + 1);
    return first;
}

/* Says whether another instruction has taken the place of the given one. */
static bool find_pair(MachineInst *first, const MachineInst *end) {
    MachineInst *second = first + 1;
    while (second < end && (!are_neighbours(first, second) || (second->flags & IS_PAIRED)))
        second++;
    MachineInst *pair = second < end ? bring_together(first, second) : NULL;
    if (!pair)
        return false;
    pair[0].flags |= IS_PAIRED;
    pair[1].flags |= IS_PAIRED;
    return pair != first;
}

static void sink_step(MachineInst *add, const MachineInst *end) {
    Register stepped = add->registers[0], base = add->registers[1];
    for (MachineInst *inst = add + 1; inst < end && arm64_is_transparent(inst); inst++) {
        if (roles_of(inst, stepped) || (roles_of(inst, base) & ROLE_WRITE))
            break;
        if (arm64_can_write_back(inst, base, arm64_step_of(add))) {
            move_down(add, inst);
            break;
        }
    }
}

/* No instruction passes a terminator, so the blocks need not be told apart. */
void arm64_reorder(MachineFunction *machine) {
    MachineInst *insts = machine->insts.items;
    for (uint32_t index = 0, count = machine->insts.count; index < count; index++) {
        const MachineInst *end = &insts[MIN(index + WINDOW, count)];
        while (is_pairable(&insts[index]) && !(insts[index].flags & IS_PAIRED) &&
               find_pair(&insts[index], end))
            continue;
    }
    for (uint32_t index = machine->insts.count; index-- > 0;)
        if (arm64_step_of(&insts[index]) && insts[index].registers[0] >= FIRST_VIRTUAL)
            sink_step(&insts[index], &insts[MIN(index + WINDOW, machine->insts.count)]);
}

/* ---- Tables ---- */

/* By virtual register, up to 2. */
static const uint8_t *count_writes(const MachineFunction *machine, Arena *arena) {
    uint8_t *counts = ARENA_ARRAY(arena, uint8_t, machine->registers.count);
    VECTOR_EACH (inst, machine->insts)
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
            if ((inst->roles[field] & ROLE_WRITE) && inst->registers[field] >= FIRST_VIRTUAL) {
                uint8_t *count = &counts[inst->registers[field] - FIRST_VIRTUAL];
                *count += *count < 2;
            }
    return counts;
}

/* To the end of an earlier block. The allocator loads it again if registers run short. */
static void hoist(MachineFunction *machine, MachineInst *load, uint32_t from, uint32_t to) {
    load->flags |= MACHINE_REMATERIALIZABLE;
    load->location = NO_LOCATION;
    move_up(load, backend_terminator(machine, to));
    for (uint32_t block = to + 1; block <= from; block++)
        machine->block_starts[block]++;
}

void arm64_hoist_tables(Arm64 *arm64, const IrFlow *flow) {
    enum { MOST_PER_LOOP = 16 };
    MachineFunction *machine = &arm64->machine;
    const uint8_t *writes = NULL;
    VECTOR_EACH (each, flow->loops) {
        const IrLoop *loop = *each;
        const IrBlock *outside = flow->dominators.parent[loop->header->id];
        uint32_t count = 0;
        for (uint32_t block = loop->first; loop->is_innermost && block < loop->end; block++) {
            if (machine->ir->layout.items[block]->frequency < 2 * outside->frequency)
                continue;
            for (MachineInst *inst = backend_block_begin(machine, block);
                 inst < backend_terminator(machine, block) && count < MOST_PER_LOOP; inst++) {
                if (inst->form != FORM_LOAD_POOL || inst->width != QUADWORD ||
                    inst->registers[0] < FIRST_VIRTUAL)
                    continue;
                writes = writes ?: count_writes(machine, &arm64->arena);
                if (writes[inst->registers[0] - FIRST_VIRTUAL] == 1) {
                    hoist(machine, inst, block, outside->index);
                    count++;
                }
            }
        }
    }
}
