/* Carries the allocator's decisions into the code. */
#include "regalloc/allocation.h"

void insert_inst(Allocation *allocation, uint32_t index, bool is_early, MachineInst inst) {
    inst.flags |= MACHINE_INSERTED;
    VECTOR_PUSH(allocation->arena, allocation->insertions, (Insertion){index, is_early, inst});
}

/* A counting sort gives each insertion its place. The old instructions move up, last one first. */
void apply_insertions(Allocation *allocation) {
    MachineFunction *function = allocation->function;
    if (!allocation->insertions.count)
        return;
    uint32_t count = function->insts.count;
    uint32_t(*ahead)[2] = arena_zeroed(allocation->arena, (count + 1) * sizeof *ahead);
    VECTOR_EACH (insertion, allocation->insertions)
        ahead[insertion->index][!insertion->is_early]++;

    uint32_t shift = allocation->insertions.count;
    VECTOR_RESERVE(NULL, function->insts, (size_t)count + shift);
    function->insts.count += shift;
    ahead[count][0] = count + shift;
    MachineInst *insts = function->insts.items;
    for (uint32_t index = count; index-- > 0;) {
        insts[index + shift] = insts[index];
        for (int late = 1; late >= 0; late--) {
            shift -= ahead[index][late];
            ahead[index][late] = index + shift;
        }
    }
    for (uint32_t block = 0; block <= function->ir->layout.count; block++)
        function->block_starts[block] = ahead[function->block_starts[block]][0];
    VECTOR_EACH (insertion, allocation->insertions)
        insts[ahead[insertion->index][!insertion->is_early]++] = insertion->inst;
    allocation->insertions.count = 0;
}

static void insert_copy(Allocation *allocation, uint32_t index, bool is_early, Register target,
                        Register source, uint8_t size) {
    MachineInst inst = regalloc_copy(target, source);
    inst.width = size;
    insert_inst(allocation, index, is_early, inst);
}

/* Gives what the operand becomes: the slot itself, or a scratch register that is loaded and stored.
 */
static Register rewrite_spilled(Allocation *allocation, uint32_t index, uint32_t field) {
    const MachineInst *inst = &allocation->function->insts.items[index];
    Register slot = interval_of(allocation, inst->registers[field])->location;
    Register scratch = allocation->scratch[operand_at(index, field)];
    uint8_t size = regalloc_register(allocation->function, inst->registers[field])->size;
    if (!scratch)
        return slot;
    bool is_loaded = false;
    for (uint32_t earlier = 0; earlier < field; earlier++)
        is_loaded |= allocation->scratch[operand_at(index, earlier)] == scratch &&
                     (inst->roles[earlier] & ROLE_READ);
    if ((inst->roles[field] & ROLE_READ) && !is_loaded)
        insert_copy(allocation, index, false, scratch, slot, size);
    if (inst->roles[field] & ROLE_WRITE)
        insert_copy(allocation, index + 1, true, slot, scratch, size);
    return scratch;
}

static inline Register rewrite_operand(Allocation *allocation, MachineInst *inst, uint32_t field) {
    Register location = interval_of(allocation, inst->registers[field])->location;
    if (UNLIKELY(location >= FIRST_SPILL_SLOT))
        location = rewrite_spilled(allocation, inst - allocation->function->insts.items, field);
    return inst->registers[field] = location;
}

/* A copy moves all of a spill slot, or else what both of its registers hold. */
static void rewrite_copy(Allocation *allocation, MachineInst *copy) {
    uint8_t least_size = LARGEST_REGISTER_SIZE;
    uint8_t slot_size = 0;
    for (uint32_t side = 0; side < 2; side++) {
        if (!is_virtual(copy->registers[side]))
            continue;
        uint8_t size = regalloc_register(allocation->function, copy->registers[side])->size;
        if (rewrite_operand(allocation, copy, side) >= FIRST_SPILL_SLOT)
            slot_size = size;
        least_size = MIN(least_size, size);
    }
    copy->width = slot_size ? slot_size : least_size;
}

void rewrite_operands(Allocation *allocation) {
    VECTOR_EACH (inst, allocation->function->insts) {
        if (inst->form == MACHINE_COPY) {
            rewrite_copy(allocation, inst);
            continue;
        }
#pragma GCC unroll 4
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
            if (is_virtual(inst->registers[field]))
                rewrite_operand(allocation, inst, field);
    }
    apply_insertions(allocation);
}
