/* Fixed registers: those of global register variables, and of -ffixed-REG.
 *
 * The allocator never hands one out, and no prologue saves it. An asm may still need one, as
 * `cpuid` needs rbx. It then only borrows the register.
 */
#include "x64/select.h"

static Register physical_of(const Selector *selector, IrValue number) {
    return FIRST_PHYSICAL + (Register)inst_of(selector, number)->bits;
}

Register select_read_register(Selector *selector, IrInst inst) {
    return copy_of_physical(selector, physical_of(selector, inst.a));
}

void select_write_register(Selector *selector, IrInst inst) {
    move_value(selector, physical_of(selector, inst.a), inst.b);
}

/* Which registers the asm takes is known only once it is selected. So every fixed register is
 * saved, and a needless save then becomes a copy to itself, which the allocator drops. Where a
 * longjmp arrives, all registers count as clobbered, and the variables keep their values. */
void select_borrowing_asm(Selector *selector, IrValue value) {
    MachineFunction *machine = selector->machine;
    const IrAsm *source = inst_of(selector, value)->call->assembly;
    bool is_arrival = !(source->rules->general & ~source->clobbered);
    AsmRegisters kept = is_arrival ? 0 : selector->x64->options.fixed_registers;
    uint32_t save = machine->insts.count, first_constraint = machine->constraints.count;
    EACH_BIT (number, kept)
        copy_of_physical(selector, FIRST_PHYSICAL + number);
    select_asm(selector, value);
    RegisterSet borrowed = 0;
    for (uint32_t i = first_constraint; i < machine->constraints.count; i++)
        borrowed |= machine->constraints.items[i].reads | machine->constraints.items[i].writes;
    EACH_BIT (number, kept) {
        Register physical = FIRST_PHYSICAL + number;
        MachineInst *copy = &machine->insts.items[save++];
        if (borrowed & REGISTER_BIT(number))
            add_copy(selector, physical, copy->registers[0]);
        else
            *copy = regalloc_copy(physical, physical);
    }
}
