/* Reorders nearby instructions, so that two can become one later on.
 *
 *   Loads or stores of neighbouring words come together, for emit.c to make an ldp or an stp.
 *   A pointer's step moves below an access by the old pointer, for peephole.c to fold it in.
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
    memmove(first + 2, first + 1, (second - first - 1) * sizeof *first);
    first[1] = moving;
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
