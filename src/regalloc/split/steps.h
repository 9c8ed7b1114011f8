/* What the files of this folder share. split.h lists them. */
#ifndef LRCC_REGALLOC_SPLIT_STEPS_H
#define LRCC_REGALLOC_SPLIT_STEPS_H

#include "regalloc/split/split.h"

/* These three rewrite the code, and say whether the intervals are now out of date. The prologue's
 * frequency is how often a call of the function will run it.
 */
bool coalesce_copies(Allocation *allocation);
bool split_at_prologues(Allocation *allocation, float *prologue_frequency);
bool split_at_setjmps(Allocation *allocation);
bool split_intervals(Allocation *allocation, const IrFlow *flow, float prologue_frequency);

/* Whether its one definition is cheap enough to repeat in place of a load. */
static inline bool is_rematerialized(const Allocation *allocation, Register reg) {
    Operand operand = interval_of(allocation, reg)->first_operand;
    const MachineInst *first = &allocation->function->insts.items[operand_inst(operand)];
    return (first->flags & MACHINE_REMATERIALIZABLE) &&
           first->registers[written_field(first)] == reg;
}

/* Something to be taken in order of falling priority, and among equals, of rising `item`. */
typedef struct Ranked {
    float priority;
    uint32_t item;
} Ranked;

void sort_ranked(Ranked *items, uint32_t count);

#endif
