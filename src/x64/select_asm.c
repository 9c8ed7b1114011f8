/* Selection for inline assembly. Its operands' registers are fixed, so the allocator sees it as it
 * sees a call: copies in, one instruction that reads and writes certain registers, and copies out.
 */
#include "x64/simd/simd.h"

/* One ASM being selected. */
typedef struct AsmSelector {
    Selector *selector;
    IrValue value;
    const IrAsm *source;
    const IrValue *values;
    uint32_t count;
    MachineInst *operands;
    Register *sources; /* where each input is before it goes to its register */
    RegisterSet reads, writes;
} AsmSelector;

static void fail(const AsmSelector *self, const char *fault) {
    X64 *x64 = self->selector->x64;
    x64->asm_error = (CodegenError){x64->function->places[self->value].location, fault};
}

static bool is_on_x87(const IrAsmOperand *operand) {
    return operand->kind == IR_ASM_REGISTER && operand->place >= X64_ST0 &&
           operand->place < X64_MM0;
}

static void find_fixed_registers(AsmSelector *self) {
    self->writes = (RegisterSet)self->source->clobbered;
    for (uint32_t i = 0; i < self->count; i++) {
        const IrAsmOperand *operand = &self->source->operands[i];
        if (operand->kind != IR_ASM_REGISTER || is_on_x87(operand))
            continue;
        self->reads |= self->values[i] ? REGISTER_BIT(operand->place) : 0;
        self->writes |= operand->is_output ? REGISTER_BIT(operand->place) : 0;
    }
}

/* An address may share a register with an output, as any input may, but only if it must. */
static Register take_address_register(AsmSelector *self) {
    RegisterSet usable = INTEGER_REGISTERS & ~REGISTER_BIT(RBP) & ~self->reads &
                         ~(RegisterSet)self->source->clobbered;
    RegisterSet unshared = usable & ~self->writes;
    RegisterSet best = unshared & CLOBBERED_REGISTERS ?: unshared ?: usable;
    if (!best) {
        fail(self, "no register is left for the address of an operand");
        return RAX;
    }
    self->reads |= best & -best;
    return FIRST_PHYSICAL + __builtin_ctz(best);
}

/* Operands with one base, such as the members of a struct, share its register. */
static Register address_register(AsmSelector *self, uint32_t index, Register base) {
    for (uint32_t i = 0; i < index; i++)
        if (self->source->operands[i].kind == IR_ASM_MEMORY && self->sources[i] == base)
            return self->operands[i].registers[FIELD_RM];
    return take_address_register(self);
}

/* Gives the register that the address is in for now, if it needs one. */
static Register prepare_memory(AsmSelector *self, uint32_t index) {
    Selector *selector = self->selector;
    MachineInst *operand = &self->operands[index];
    RmOperand place = memory_at(selector, self->values[index], 0);
    if (place.index) {
        Register sum = new_register(selector, IR_I64);
        add_inst(selector, FORM_LEA, 8, sum, place);
        place = at_address(sum, 0);
    }
    *operand = (MachineInst){
        .mode = place.mode, .reference = place.reference, .displacement = place.displacement};
    if (place.base)
        operand->registers[FIELD_RM] = address_register(self, index, place.base);
    return place.base;
}

static void prepare_constant(const AsmSelector *self, IrValue value, MachineInst *operand) {
    IrOp op = inst_of(self->selector, value)->op;
    operand->reference = value;
    if (op != IR_CONSTANT && op != IR_SYMBOL)
        fail(self, "an operand that must be a constant is not one");
}

/* Works out every input, and only then fills the registers. */
static void send_inputs(AsmSelector *self) {
    Selector *selector = self->selector;
    Register *sources = self->sources = ARENA_ARRAY(&selector->x64->arena, Register, self->count);
    for (uint32_t i = 0; i < self->count; i++) {
        const IrAsmOperand *operand = &self->source->operands[i];
        IrValue value = self->values[i];
        if (operand->kind == IR_ASM_MEMORY) {
            sources[i] = prepare_memory(self, i);
        } else if (operand->kind == IR_ASM_CONSTANT) {
            prepare_constant(self, value, &self->operands[i]);
        } else if (value && !is_on_x87(operand)) {
            self->operands[i].registers[FIELD_RM] = FIRST_PHYSICAL + operand->place;
            self->operands[i].width = size_of(selector, value);
            if (operand->place >= X64_K0)
                sources[i] = use_mask(selector, value);
            else if (!is_immediate(selector, value))
                sources[i] = use_value(selector, value);
        }
    }
    for (uint32_t i = 0; i < self->count; i++) {
        Register physical = self->operands[i].registers[FIELD_RM];
        if (physical >= MM0)
            copy_to_second_bank(selector, physical, sources[i]);
        else if (sources[i])
            add_copy(selector, physical, sources[i]);
        else if (physical)
            move_value(selector, physical, self->values[i]);
    }
}

/* Gives how many of them the asm leaves on the stack, under its outputs. */
static uint32_t push_x87_inputs(const AsmSelector *self) {
    uint32_t left = 0;
    for (uint32_t place = X64_MM0; place-- > X64_ST0;) {
        for (uint32_t i = 0; i < self->count; i++) {
            const IrAsmOperand *operand = &self->source->operands[i];
            if (is_on_x87(operand) && operand->place == place && self->values[i]) {
                push_long_double(self->selector, self->values[i]);
                left += !(self->source->clobbered >> place & 1);
            }
        }
    }
    return left;
}

/* By operand, the ASM_OUTPUT that takes it, or IR_NONE. */
static IrValue *find_outputs(const AsmSelector *self) {
    Selector *selector = self->selector;
    IrValue *outputs = ARENA_ARRAY(&selector->x64->arena, IrValue, self->count);
    IrValue next = self->value;
    for (uint32_t i = 0; i < self->count; i++)
        if (self->source->operands[i].is_output)
            outputs[i] = next = selector->function->places[next].next;
    return outputs;
}

static void receive_register(const AsmSelector *self, uint32_t index, IrValue output) {
    Selector *selector = self->selector;
    Register physical = FIRST_PHYSICAL + self->source->operands[index].place;
    self->operands[index].width = size_of(selector, output);
    if (!selector->values[output].use_count)
        return;
    if (physical >= MM0)
        copy_from_second_bank(selector, output, physical);
    else
        add_copy(selector, use_value(selector, output), physical);
}

/* Nothing here changes the flags, so they can wait until the registers are free. */
static void receive_outputs(const AsmSelector *self, const IrValue *outputs) {
    Selector *selector = self->selector;
    const IrAsmOperand *operands = self->source->operands;
    for (uint32_t i = 0; i < self->count; i++)
        if (outputs[i] && operands[i].kind == IR_ASM_REGISTER && !is_on_x87(&operands[i]))
            receive_register(self, i, outputs[i]);
    for (uint32_t i = 0; i < self->count; i++) {
        if (operands[i].kind != IR_ASM_FLAG)
            continue;
        Register byte = new_register(selector, IR_I32);
        inst_set_condition(add_inst(selector, FORM_SET, 1, NO_REGISTER, in_register(byte)),
                           operands[i].place);
        extend_into(selector, use_value(selector, outputs[i]), IR_I32, IR_U8, in_register(byte));
    }
    for (uint32_t place = X64_ST0; place < X64_MM0; place++)
        for (uint32_t i = 0; i < self->count; i++)
            if (outputs[i] && is_on_x87(&operands[i]) && operands[i].place == place)
                add_inst(selector, FORM_FSTP_80, 0, NO_REGISTER,
                         long_double_home(selector, outputs[i]));
}

void select_asm(Selector *selector, IrValue value) {
    X64 *x64 = selector->x64;
    const IrInst *inst = inst_of(selector, value);
    AsmSelector self = {.selector = selector,
                        .value = value,
                        .source = inst->call->assembly,
                        .values = inst->call->operands,
                        .count = inst->count,
                        .operands = ARENA_ARRAY(&x64->arena, MachineInst, inst->count)};
    uint32_t left_on_x87 = push_x87_inputs(&self);
    find_fixed_registers(&self);
    send_inputs(&self);
    add_inst(selector, FORM_ASM, 0, NO_REGISTER, (RmOperand){.reference = x64->asms.count});
    constrain(selector, self.reads, self.writes);
    VECTOR_LAST(selector->machine->constraints).returns_twice =
        ir_returns_twice(selector->function, inst);
    VECTOR_PUSH(&x64->arena, x64->asms, (SelectedAsm){value, self.operands});
    receive_outputs(&self, find_outputs(&self));
    for (; left_on_x87; left_on_x87--)
        add_bare(selector, FORM_FPOP);
    selector->machine->used |= self.reads | self.writes;
    x64->frame.avoids_red_zone |= *self.source->text != '\0';
}
