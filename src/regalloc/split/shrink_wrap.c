/* Shrink-wrapping: the prologue runs only on the paths that need it.
 *
 *     if (!p) return 0;      needs no frame
 *     q = p;                 the copy that this file adds; the prologue can go just before it
 *     f(); return *q;        only q lives through the call, so only q takes a preserved register
 *
 * Without the copy, p would be in a preserved register from the start, and even the early return
 * would have to save and restore it. So live ranges are split where the calling part begins.
 */
#include "regalloc/split/steps.h"

void regalloc_spread_frame(const MachineFunction *function, Arena *arena, bool *has_frame) {
    VECTOR(const IrBlock *) pending = {0};
    IR_EACH_BLOCK (block, function->ir)
        if (has_frame[block->index])
            VECTOR_PUSH(arena, pending, block);
    while (pending.count) {
        const IrBlock *block = VECTOR_POP(pending);
        uint32_t count = block->successors.count +
                         (block->predecessors.count > 1 ? block->predecessors.count : 0);
        for (uint32_t i = 0; i < count; i++) {
            const IrBlock *next = i < block->successors.count
                                      ? ir_successor(block, i)
                                      : ir_predecessor(block, i - block->successors.count);
            if (!has_frame[next->index])
                VECTOR_PUSH(arena, pending, next);
            has_frame[next->index] = true;
        }
    }
}

float regalloc_prologue_frequency(const MachineFunction *function, const bool *has_frame) {
    enum { MOST_PROLOGUES = 4 };
    uint32_t count = 0;
    float frequency = 0;
    IR_EACH_BLOCK (block, function->ir) {
        if (regalloc_makes_frame(block, has_frame)) {
            count++;
            frequency += block->frequency;
        }
    }
    return count <= MOST_PROLOGUES && frequency < 0.95F ? frequency : 1;
}

static bool is_live_at(const Interval *interval, uint32_t position) {
    const Range *range = interval->ranges;
    while (range && range->to <= position)
        range = range->next;
    return range && range->from <= position;
}

static void copy_live_values(Allocation *allocation, const IrBlock *block, Register *new_names,
                             uint32_t count) {
    MachineFunction *function = allocation->function;
    for (uint32_t i = 0; i < count; i++) {
        if (!allocation->intervals[i].exposed_count ||
            is_rematerialized(allocation, FIRST_VIRTUAL + i) ||
            !is_live_at(&allocation->intervals[i], block_position(function, block->index)))
            continue;
        VirtualRegister old = function->registers.items[i];
        if (!new_names[i])
            new_names[i] = regalloc_new_register(function, old.class, old.size);
        regalloc_note_renaming(function, allocation->arena, FIRST_VIRTUAL + i, new_names[i]);
        insert_inst(allocation, function->block_starts[block->index], false,
                    regalloc_copy(new_names[i], FIRST_VIRTUAL + i));
    }
}

bool split_at_prologues(Allocation *allocation, float *prologue_frequency) {
    MachineFunction *function = allocation->function;
    bool *has_frame = ARENA_ARRAY(allocation->arena, bool, function->ir->layout.count);
    for (uint32_t block = 0; block < function->ir->layout.count; block++)
        for (uint32_t index = function->block_starts[block];
             index < function->block_starts[block + 1]; index++)
            has_frame[block] |= (function->insts.items[index].flags & MACHINE_CALL) != 0;
    regalloc_spread_frame(function, allocation->arena, has_frame);
    float frequency = regalloc_prologue_frequency(function, has_frame);
    *prologue_frequency = frequency > 0 ? frequency : 1;
    if (*prologue_frequency == 1)
        return false;

    uint32_t count = function->registers.count;
    Register *new_names = ARENA_ARRAY(allocation->arena, Register, count);
    IR_EACH_BLOCK (block, function->ir)
        if (regalloc_makes_frame(block, has_frame))
            copy_live_values(allocation, block, new_names, count);
    IR_EACH_BLOCK (block, function->ir) {
        for (uint32_t index = function->block_starts[block->index];
             has_frame[block->index] && index < function->block_starts[block->index + 1]; index++) {
            Register *registers = function->insts.items[index].registers;
            for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
                if (is_virtual(registers[field]) && new_names[registers[field] - FIRST_VIRTUAL])
                    registers[field] = new_names[registers[field] - FIRST_VIRTUAL];
        }
    }
    apply_insertions(allocation);
    return function->registers.count > count;
}
