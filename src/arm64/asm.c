/* Inline assembly. The checker has given the operands their registers, so the allocator sees an asm
 * as it sees a call. An operand in memory is a register that holds its address.
 */
#include "arm64/select.h"

static void fail(Selector *selector, IrValue value, const char *fault) {
    selector->arm64->report.bad_asm =
        (CodegenError){selector->function->places[value].location, fault};
}

static Register take_unused(Selector *selector, IrValue value, const MachineConstraint *uses) {
    uint64_t unused = selector->machine->allocatable[CLASS_INTEGER] & ~(uses->reads | uses->writes);
    if (!unused)
        fail(selector, value, "no register is left for one of its operands");
    return X0 + (unused ? __builtin_ctzll(unused) : 0);
}

/* Gives the registers that are read and written. An address has one that nothing else uses. So has
 * an operand in a scratch register, which any spill might change: it gets there at the last moment.
 */
static MachineConstraint choose_registers(Selector *selector, SelectedAsm *selected) {
    const IrInst *inst = ir_of(selector, selected->value);
    const IrAsm *source = inst->call->assembly;
    MachineConstraint uses = {0, source->clobbered, ir_returns_twice(selector->function, inst)};
    for (int takes_unused = false; takes_unused <= true; takes_unused++) {
        for (uint32_t i = 0; i < inst->count; i++) {
            const IrAsmOperand *operand = &source->operands[i];
            Register reg = operand->kind == IR_ASM_REGISTER ? X0 + operand->place : NO_REGISTER;
            bool is_scratch = reg == SCRATCH || reg == SECOND_SCRATCH;
            if (takes_unused != (is_scratch || operand->kind == IR_ASM_MEMORY))
                continue;
            if (is_scratch) {
                Register *stand_in = &selected->stand_ins[reg - SCRATCH];
                reg = *stand_in = *stand_in ?: take_unused(selector, selected->value, &uses);
            } else if (takes_unused) {
                reg = take_unused(selector, selected->value, &uses);
            }
            selected->registers[i] = reg;
            uses.reads |= reg && inst->call->operands[i] ? REGISTER_BIT(reg) : 0;
            uses.writes |= reg && (operand->is_output || is_scratch) ? REGISTER_BIT(reg) : 0;
        }
    }
    return uses;
}

static void send_inputs(Selector *selector, IrValue value, const Register *registers) {
    const IrInst *inst = ir_of(selector, value);
    Register *sources = ARENA_ARRAY(&selector->arm64->arena, Register, inst->count);
    for (uint32_t i = 0; i < inst->count; i++) {
        IrValue input = inst->call->operands[i];
        if (input && registers[i])
            sources[i] = arm64_use(selector, input);
        else if (input && !is_number(selector, input) && ir_of(selector, input)->op != IR_SYMBOL)
            fail(selector, value, "an operand that must be a constant is not one");
    }
    for (uint32_t i = 0; i < inst->count; i++)
        if (sources[i])
            arm64_copy(selector, registers[i], sources[i]);
}

/* The flags can wait until the registers are free. */
static void receive_outputs(Selector *selector, IrValue value, const Register *registers,
                            bool flags) {
    const IrInst *inst = ir_of(selector, value);
    for (uint32_t i = 0; i < inst->count; i++) {
        const IrAsmOperand *operand = &inst->call->assembly->operands[i];
        if (!operand->is_output)
            continue;
        value = selector->function->places[value].next;
        if (!selector->values[value].use_count || flags != (operand->kind == IR_ASM_FLAG))
            continue;
        if (flags)
            arm64_produce(selector, IR_I32, arm64_use(selector, value),
                          (MachineInst){.form = FORM_CSET, .width = 4, .detail = operand->place});
        else
            arm64_copy(selector, arm64_use(selector, value), registers[i]);
    }
}

void arm64_select_asm(Selector *selector, IrValue value) {
    Arm64 *arm64 = selector->arm64;
    Register *registers = ARENA_ARRAY(&arm64->arena, Register, ir_of(selector, value)->count);
    SelectedAsm selected = {value, registers, {0}};
    MachineConstraint uses = choose_registers(selector, &selected);
    if (((uses.reads | uses.writes) & arm64->options.fixed_registers) && !uses.returns_twice)
        fail(selector, value, "it needs a register that the unit has fixed");
    if ((uses.writes & REGISTER_BIT(FP)) && !uses.returns_twice)
        fail(selector, value, "it clobbers x29, which is the frame pointer");
    send_inputs(selector, value, registers);
    arm64_add(selector, (MachineInst){.form = FORM_ASM, .reference = arm64->asms.count});
    arm64_constrain(selector, uses);
    VECTOR_PUSH(&arm64->arena, arm64->asms, selected);
    receive_outputs(selector, value, registers, false);
    receive_outputs(selector, value, registers, true);
    selector->machine->used |= uses.reads | uses.writes;
    arm64->needs_record |=
        uses.returns_twice || ((uses.reads | uses.writes) & (REGISTER_BIT(FP) | REGISTER_BIT(LR)));
}

/* ---- Writing it out ---- */

typedef struct AsmOperands {
    const Arm64 *arm64;
    const SelectedAsm *selected;
} AsmOperands;

static void write_operand(const void *context, Buffer *out, char modifier, uint32_t index) {
    const AsmOperands *self = context;
    const IrInst *insts = self->arm64->function->insts;
    const IrCall *call = insts[self->selected->value].call;
    const IrInst *leaf = &insts[call->operands[index]];
    const IrAsmOperand *operand = &call->assembly->operands[index];
    Register reg = operand->kind == IR_ASM_REGISTER ? X0 + (Register)operand->place
                                                    : self->selected->registers[index];
    bool is_address = operand->kind == IR_ASM_MEMORY || modifier == 'a';
    if (reg) {
        buffer_string(out, is_address ? "[" : "");
        arm64_print_register(out, reg, (char)(is_address || !modifier ? 'x' : modifier));
        buffer_string(out, is_address ? "]" : "");
    } else if (leaf->op == IR_CONSTANT && !leaf->bits && (modifier == 'w' || modifier == 'x')) {
        arm64_print_register(out, ZR, modifier);
    } else {
        backend_write_asm_constant(out, leaf, operand->size, modifier == 'n');
    }
}

static void write_choice(const void *context, Buffer *out, uint32_t index, uint32_t label) {
    buffer_string(out, "\tmov\t");
    write_operand(context, out, 'w', index);
    buffer_printf(out, ", #%u\n", label);
}

static void move_scratch_operands(Arm64 *arm64, const SelectedAsm *selected, bool is_after) {
    for (Register scratch = SCRATCH; scratch <= SECOND_SCRATCH; scratch++) {
        Register stand_in = selected->stand_ins[scratch - SCRATCH];
        MachineInst move = {.form = FORM_MOV, .width = WORD, .registers = {scratch, ZR, stand_in}};
        if (is_after)
            SWAP(move.registers[0], move.registers[2]);
        if (stand_in)
            arm64_assemble(&arm64->assembler, move);
    }
}

/* Its length is not known, so a branch over it is taken to have far to go. */
void arm64_emit_asm(Arm64 *arm64, uint32_t index) {
    Buffer *out = &arm64->assembler.code.body;
    const SelectedAsm *selected = &arm64->asms.items[index];
    move_scratch_operands(arm64, selected, false);
    size_t start = out->length;
    backend_write_asm(
        out, arm64->function, selected->value, index,
        &(AsmSyntax){&(AsmOperands){arm64, selected}, write_operand, write_choice, "b"});
    arm64->assembler.address += INST_SIZE * (uint32_t)(out->length - start);
    move_scratch_operands(arm64, selected, true);
}
