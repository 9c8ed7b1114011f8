/* AVX-512's sixteen further vector registers, for a function that would run out of the first.
 *
 * The allocator wants a class in one bank. So while it runs, xmm0 to xmm15 go by other numbers,
 * after those of xmm16 to xmm31. It hands out low numbers first, which keeps the old registers free
 * for the instructions that have no EVEX encoding, and so can name no others.
 */
#include "x64/simd/private.h"

enum { OLD_COUNT = 16, RENAMED_XMM0 = XMM16 + OLD_COUNT, DISTANCE = RENAMED_XMM0 - XMM0 };

/* Of values that seem to be live at once. The estimate counts a phi and its inputs apart. */
enum { CROWDED = 15 };

#define RENAMED_REGISTERS (FLOAT_REGISTERS << DISTANCE)
#define NEW_REGISTERS (RENAMED_REGISTERS >> OLD_COUNT)

/* From a register's first mention to its last. */
typedef struct Span {
    uint32_t from, to;
    bool is_restricted;
} Span;

static bool is_vector_register(const MachineFunction *machine, Register reg) {
    return reg >= FIRST_VIRTUAL && regalloc_register(machine, reg)->class == CLASS_FLOAT;
}

static bool lacks_evex(const X64 *x64, const MachineInst *inst) {
    if (inst->form != FORM_ZERO && !form_is_sse(inst->form))
        return false;
    X64Code code = inst->form == FORM_ZERO ? X64_XORPS : simd_code_of(inst);
    return !x64_has_encoding(x64->function->features, code, X64_EVEX);
}

/* What comes into a loop and is used there lasts to its end. */
static Span *find_spans(X64 *x64) {
    const MachineFunction *machine = &x64->machine;
    const uint32_t *starts = machine->block_starts;
    Span *spans = ARENA_ARRAY(&x64->arena, Span, machine->registers.count);
    IR_EACH_BLOCK (block, x64->function) {
        for (uint32_t i = starts[block->index]; i < starts[block->index + 1]; i++) {
            const MachineInst *inst = &machine->insts.items[i];
            for (int field = 0; field < MACHINE_OPERAND_COUNT; field++) {
                if (!is_vector_register(machine, inst->registers[field]))
                    continue;
                Span *span = &spans[inst->registers[field] - FIRST_VIRTUAL];
                span->from = span->to ? span->from : i;
                bool comes_in = block->loop && span->from < starts[block->loop->first];
                span->to = MAX(span->to, comes_in ? starts[block->loop->end] : i + 1);
                span->is_restricted |= lacks_evex(x64, inst);
            }
        }
    }
    return spans;
}

static bool is_crowded(X64 *x64, const Span *spans, bool only_restricted) {
    const MachineFunction *machine = &x64->machine;
    int *changes = ARENA_ARRAY(&x64->arena, int, machine->insts.count + 1);
    for (const Span *span = spans; span < spans + machine->registers.count; span++) {
        if (span->is_restricted || !only_restricted) {
            changes[span->from]++;
            changes[span->to]--;
        }
    }
    int live = 0;
    for (uint32_t i = 0; i < machine->insts.count && live < CROWDED; i++)
        live += changes[i];
    return live >= CROWDED;
}

static void rename_operands(MachineFunction *machine, Register from, Register to) {
    VECTOR_EACH (inst, machine->insts)
        for (int field = 0; field < MACHINE_OPERAND_COUNT; field++)
            if (inst->registers[field] - from < OLD_COUNT)
                inst->registers[field] += to - from;
}

static RegisterSet renamed(RegisterSet set) {
    return (set & ~FLOAT_REGISTERS) | (set & FLOAT_REGISTERS) << DISTANCE;
}

static RegisterSet restored(RegisterSet set) {
    return (set & ~RENAMED_REGISTERS) | (set & RENAMED_REGISTERS) >> DISTANCE;
}

/* An asm may clobber the new registers without a trace, unless it is blank. */
static bool has_asm_text(const X64 *x64) {
    VECTOR_EACH (selected, x64->asms)
        if (*x64->function->insts[selected->value].call->assembly->text)
            return true;
    return false;
}

bool offer_more_registers(X64 *x64) {
    MachineFunction *machine = &x64->machine;
    if (has_asm_text(x64))
        return false;
    const Span *spans = find_spans(x64);
    if (!is_crowded(x64, spans, false) || is_crowded(x64, spans, true))
        return false;

    rename_operands(machine, XMM0, RENAMED_XMM0);
    VECTOR_EACH (inst, machine->insts)
        for (int field = 0; field < MACHINE_OPERAND_COUNT; field++)
            if (is_vector_register(machine, inst->registers[field]) && lacks_evex(x64, inst))
                inst->roles[field] |= ROLE_RESTRICTED;
    VECTOR_EACH (constraint, machine->constraints) {
        bool is_call = (constraint->writes & FLOAT_REGISTERS) == FLOAT_REGISTERS;
        constraint->reads = renamed(constraint->reads);
        constraint->writes = renamed(constraint->writes) | (is_call ? NEW_REGISTERS : 0);
    }
    machine->physical_count = RENAMED_XMM0 + OLD_COUNT - FIRST_PHYSICAL;
    machine->allocatable[CLASS_FLOAT] = NEW_REGISTERS | RENAMED_REGISTERS;
    machine->restricted = RENAMED_REGISTERS;
    return true;
}

void restore_register_numbers(X64 *x64) {
    MachineFunction *machine = &x64->machine;
    rename_operands(machine, RENAMED_XMM0, XMM0);
    VECTOR_EACH (constraint, machine->constraints)
        *constraint = (MachineConstraint){restored(constraint->reads), restored(constraint->writes),
                                          constraint->returns_twice};
    machine->used = restored(machine->used);
}
