/* Keeps values for the second return of a call such as setjmp.
 *
 * longjmp puts back the preserved registers, but not the spill slots, and by then the code after
 * the call may have used a value's slot for something else. So each value crosses the call in a
 * virtual register that has no other use, and no slots are shared.
 *
 *     kept = v;  call setjmp;  v = kept
 */
#include "regalloc/split/steps.h"

/* By instruction, the first from there on that returns twice; or else the count of them all. */
static const uint32_t *find_next_calls(const Allocation *allocation) {
    const MachineFunction *function = allocation->function;
    uint32_t count = function->insts.count;
    uint32_t *next = ARENA_UNCLEARED(allocation->arena, uint32_t, count + 1);
    const MachineConstraint *constraint = function->constraints.items + function->constraints.count;
    next[count] = count;
    for (uint32_t index = count; index-- > 0;) {
        bool is_constrained = function->insts.items[index].flags & MACHINE_CONSTRAINED;
        next[index] = is_constrained && (--constraint)->returns_twice ? index : next[index + 1];
    }
    return next;
}

static void keep_across(Allocation *allocation, Register reg, uint32_t call) {
    VirtualRegister info = *regalloc_register(allocation->function, reg);
    Register kept = regalloc_new_register(allocation->function, info.class, info.size);
    regalloc_note_renaming(allocation->function, allocation->arena, reg, kept);
    insert_inst(allocation, call, false, regalloc_copy(kept, reg));
    insert_inst(allocation, call + 1, true, regalloc_copy(reg, kept));
}

bool split_at_setjmps(Allocation *allocation) {
    const uint32_t *next = find_next_calls(allocation);
    uint32_t count = allocation->function->registers.count;
    for (Register reg = FIRST_VIRTUAL; reg < FIRST_VIRTUAL + count; reg++) {
        const Range *range = interval_of(allocation, reg)->ranges;
        if (!range || is_rematerialized(allocation, reg))
            continue;
        for (; range; range = range->next)
            for (uint32_t call = next[(range->from + 1) / 2]; 2 * call + 1 < range->to;
                 call = next[call + 1])
                keep_across(allocation, reg, call);
    }
    apply_insertions(allocation);
    return allocation->function->registers.count > count;
}
