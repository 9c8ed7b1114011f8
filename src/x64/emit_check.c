/* Writes out the sanitizers' checks. A test is a few instructions in line. What follows a failure
 * is a *stub* at the end of the function:
 *
 *          movl  %ebx, %r11d         stub:  call  save
 *          addl  %ecx, %r11d                (the handler's arguments)
 *          jo    stub                       call  __ubsan_handle_add_overflow
 *   back:                                   call  restore
 *                                           jmp   back
 *
 * The stubs share a few *subroutines*, which work in the function's own frame: two that keep its
 * registers from a handler, and those that look closer at shadow memory that is not 0.
 */
#include "x64/private.h"

enum { WORD = 8 };

/* A probe is for an access of 1, 2 or 4 bytes, and has one label inside it. */
enum { SAVE, RESTORE, FIRST_PROBE, PROBE_COUNT = 3, SUBROUTINE_COUNT = FIRST_PROBE + PROBE_COUNT };
_Static_assert(SUBROUTINE_COUNT == COUNT_OF(((Checks *)0)->labels), "each has a label");

static int64_t constant_of(const X64 *x64, IrValue value) {
    return x64->function->insts[value].bits;
}

static uint8_t width_of(const X64 *x64, IrValue value) {
    return (uint8_t)ir_type_size(ir_type(x64->function, value));
}

/* The probe that a check needs, or 0. */
static uint32_t probe_for(const X64 *x64, IrCheck check) {
    if (check.kind == IR_CHECK_RANGE)
        return FIRST_PROBE;
    bool is_part = check.kind == IR_CHECK_ACCESS && constant_of(x64, check.c) < IR_SHADOW_GRANULE;
    return is_part ? FIRST_PROBE + __builtin_ctzll(constant_of(x64, check.c)) : 0;
}

/* ---- Before the frame is laid out ---- */

static uint8_t size_to_save(const X64 *x64, Register reg) {
    uint32_t class = is_mask_register(reg) ? CLASS_MASK : CLASS_FLOAT;
    if (reg < XMM0)
        return WORD;
    uint8_t size = class == CLASS_FLOAT && x64->function->is_microsoft ? 16 : 0;
    VECTOR_EACH (each, x64->machine.registers)
        size = each->class == class ? MAX(size, each->size) : size;
    return size;
}

void plan_checks(X64 *x64) {
    Checks *checks = &x64->checks;
    VECTOR_EACH (selected, checks->items) {
        if (selected->check.recovers)
            checks->subroutines |= 1 << SAVE | 1 << RESTORE;
        if (probe_for(x64, selected->check))
            checks->subroutines |= 1 << probe_for(x64, selected->check);
    }
    RegisterSet saved = checks->subroutines ? REGISTER_BIT(RAX) : 0;
    if (checks->subroutines & 1 << SAVE)
        saved |=
            (backend_touched_registers(&x64->machine) & CLOBBERED_REGISTERS & ~REGISTER_BIT(R11)) |
            (x64->function->is_microsoft ? MICROSOFT_PRESERVED : 0);
    if (has_option(x64, CODE_NO_SSE))
        saved &= INTEGER_REGISTERS;
    uint8_t vector_size = saved & FLOAT_REGISTERS ? size_to_save(x64, XMM0) : 0;
    for (Register reg = FIRST_PHYSICAL; saved; reg++, saved >>= 1) {
        bool is_vector = REGISTER_BIT(reg) & FLOAT_REGISTERS;
        uint8_t size = !(saved & 1) ? 0 : is_vector ? vector_size : size_to_save(x64, reg);
        if (!size)
            continue;
        MachineInst save = regalloc_copy(FIRST_SPILL_SLOT + x64->machine.spill_sizes.count, reg);
        save.width = size;
        VECTOR_PUSH(&x64->arena, x64->machine.spill_sizes, size);
        VECTOR_PUSH(&x64->arena, checks->saves, save);
    }
}

/* Their labels follow those of the blocks: first the subroutines', then the stubs'. */
void number_check_labels(X64 *x64) {
    Checks *checks = &x64->checks;
    checks->next_label = x64->layout.label_count;
    EACH_BIT (which, checks->subroutines) {
        checks->labels[which] = checks->next_label;
        checks->next_label += 1 + (which >= FIRST_PROBE);
    }
}

/* ---- Instructions ---- */

/* The source may be a spill slot. */
static void operate(X64 *x64, FormId form, uint8_t width, Register target, Register source) {
    emit_inst(x64, (MachineInst){.form = form, .width = width, .registers = {target, source}});
}

static void operate_with(X64 *x64, FormId form, uint8_t width, Register target, int64_t constant) {
    emit_inst(x64, (MachineInst){.form = form,
                                 .width = width,
                                 .registers[FIELD_RM] = target,
                                 .immediate = (int32_t)constant});
}

static void load_address(X64 *x64, Register target, const MachineInst *check, int64_t distance) {
    MachineInst lea = *check;
    lea.form = FORM_LEA;
    lea.flags = 0;
    lea.registers[FIELD_REG] = target;
    lea.displacement += (int32_t)distance;
    emit_inst(x64, lea);
}

static MachineInst on_shadow(FormId form, uint8_t width, Register reg, Register granule) {
    return (MachineInst){.form = form,
                         .width = width,
                         .mode = MODE_MEMORY,
                         .registers = {reg, granule},
                         .displacement = X64_SHADOW_OFFSET};
}

static void jump_if(X64 *x64, Condition condition, uint32_t label) {
    assemble_jump(&x64->assembler, FORM_JUMP_IF, condition, label);
}

static void call_subroutine(X64 *x64, uint32_t which) {
    assemble_jump(&x64->assembler, FORM_CALL_LABEL, 0, x64->checks.labels[which]);
}

/* ---- In line. Each of these gives the condition on which its test has failed. ---- */

static Condition test_shadow(X64 *x64, const MachineInst *inst, int64_t distance) {
    load_address(x64, R11, inst, distance);
    operate_with(x64, FORM_SHR, WORD, R11, IR_SHADOW_SHIFT);
    MachineInst compare = on_shadow(FORM_CMP_IMM, 1, NO_REGISTER, R11);
    assemble(&x64->assembler, &compare);
    return IF_NE;
}

static Condition test_overflow(X64 *x64, const MachineInst *inst, IrCheck check) {
    Register a = inst->registers[FIELD_REG], b = inst->registers[FIELD_RM];
    uint8_t width = width_of(x64, check.a);
    int64_t constant = b ? 0 : constant_of(x64, check.b);
    if (!b && check.kind == IR_CHECK_MUL) {
        emit_inst(x64, (MachineInst){.form = FORM_IMUL_IMM,
                                     .width = width,
                                     .registers = {R11, a},
                                     .immediate = (int32_t)constant});
    } else if (!b && (check.kind == IR_CHECK_SUB || constant != INT32_MIN)) {
        operate_with(x64, FORM_CMP_IMM, width, a,
                     check.kind == IR_CHECK_SUB ? constant : -constant);
    } else {
        FormId form = check.kind == IR_CHECK_ADD   ? FORM_ADD
                      : check.kind == IR_CHECK_SUB ? FORM_SUB
                                                   : FORM_IMUL;
        operate(x64, FORM_MOV, width, R11, a);
        if (b)
            operate(x64, form, width, R11, b);
        else
            operate_with(x64, FORM_ADD_IMM, width, R11, constant);
    }
    return IF_O;
}

static void add_offset(X64 *x64, Register target, const MachineInst *inst, IrCheck check) {
    if (inst->registers[FIELD_RM])
        operate(x64, FORM_ADD, WORD, target, inst->registers[FIELD_RM]);
    else
        operate_with(x64, FORM_ADD_IMM, WORD, target, constant_of(x64, check.b));
}

/* With its top bit turned over, an address overflows as a signed number just where it would wrap.
 */
static Condition test_step(X64 *x64, const MachineInst *inst, IrCheck check) {
    Register address = inst->registers[FIELD_REG];
    int64_t constant = inst->registers[FIELD_RM] ? 0 : constant_of(x64, check.b);
    if (constant && constant != INT32_MIN) {
        operate_with(x64, FORM_CMP_IMM, WORD, address, -constant);
        return constant > 0 ? IF_AE : IF_B;
    }
    emit_inst(x64, (MachineInst){.form = FORM_MOVABS,
                                 .width = WORD,
                                 .registers[FIELD_RM] = R11,
                                 .displacement = INT32_MIN});
    operate(x64, FORM_ADD, WORD, R11, address);
    add_offset(x64, R11, inst, check);
    return IF_O;
}

static Condition test_pointer(X64 *x64, const MachineInst *inst, IrCheck check, uint32_t stub) {
    Register pointer = inst->registers[FIELD_REG];
    int64_t mask = constant_of(x64, check.b);
    if (check.kind == IR_CHECK_POINTER) {
        operate_with(x64, FORM_CMP_IMM, WORD, pointer, 0);
        if (!mask)
            return IF_E;
        jump_if(x64, IF_E, stub);
    }
    operate_with(x64, FORM_TEST_IMM, mask > INT8_MAX ? 4 : 1, pointer, mask);
    return IF_NE;
}

static Condition test(X64 *x64, const MachineInst *inst, IrCheck check, uint32_t stub) {
    switch (check.kind) {
    case IR_CHECK_IF: return inst_condition(inst);
    case IR_CHECK_ADD:
    case IR_CHECK_SUB:
    case IR_CHECK_MUL: return test_overflow(x64, inst, check);
    case IR_CHECK_STEP: return test_step(x64, inst, check);
    case IR_CHECK_ALIGNED:
    case IR_CHECK_POINTER: return test_pointer(x64, inst, check, stub);
    case IR_CHECK_ACCESS: return test_shadow(x64, inst, 0);
    case IR_CHECK_RANGE:
        jump_if(x64, test_shadow(x64, inst, 0), stub);
        return test_shadow(x64, inst, constant_of(x64, check.c) - 1);
    case IR_CHECK_RACE:
    case IR_CHECK_SCOPE_START:
    case IR_CHECK_SCOPE_END:
    case IR_CHECK_KIND_COUNT: break;
    }
    internal_error("a check of kind %d has no test", check.kind);
}

void emit_check(X64 *x64, const MachineInst *inst) {
    Checks *checks = &x64->checks;
    SelectedCheck *selected = &checks->items.items[inst->immediate];
    uint32_t stub = checks->next_label;
    checks->next_label += 1 + (selected->check.kind == IR_CHECK_RANGE);
    jump_if(x64, test(x64, inst, selected->check, stub), stub);
    selected->inst = inst;
    selected->back = x64->assembler.code.labels.count;
    assemble_label(&x64->assembler, NULL);
    VECTOR_PUSH(&x64->arena, checks->written, selected);
}

/* ---- Subroutines ---- */

/* Their return address is below the frame. */
static void move_saved(X64 *x64, MachineInst move, bool restores) {
    uint32_t slot = move.registers[0] - FIRST_SPILL_SLOT;
    const FrameObject *object = &x64->frame.objects.items[x64->frame.first_spill_object + slot];
    move.displacement = !x64->frame.has_pointer || backend_is_realigned(object) ? WORD : 0;
    if (restores)
        SWAP(move.registers[0], move.registers[1]);
    emit_inst(x64, move);
}

/* Takes an address in r11, and leaves the flags saying "less" if `size` bytes there may be used. */
static void emit_probe(X64 *x64, int size) {
    MachineInst keep_rax = x64->checks.saves.items[0];
    MachineInst load = on_shadow(FORM_MOVSB, 4, RAX, RAX);
    move_saved(x64, keep_rax, false);
    operate(x64, FORM_MOV, WORD, RAX, R11);
    operate_with(x64, FORM_SHR, WORD, RAX, IR_SHADOW_SHIFT);
    assemble(&x64->assembler, &load);
    operate_with(x64, FORM_AND_IMM, 4, R11, IR_SHADOW_GRANULE - 1);
    if (size > 1)
        operate_with(x64, FORM_ADD_IMM, 4, R11, size - 1);
    operate_with(x64, FORM_CMP_IMM, 4, RAX, 0);
    jump_if(x64, IF_NE, x64->assembler.code.labels.count);
    operate_with(x64, FORM_MOV_IMM, 4, RAX, INT8_MAX);
    assemble_label(&x64->assembler, NULL);
    operate(x64, FORM_CMP, 4, R11, RAX);
    move_saved(x64, keep_rax, true);
}

static void describe_depth(X64 *x64, int64_t below_frame) {
    if (!x64->frame.has_pointer)
        assemble_unwind(&x64->assembler, OBJ_CFA, RSP,
                        WORD + x64->prologue.saved_size + x64->prologue.reserved + below_frame);
}

static void emit_subroutines(X64 *x64) {
    describe_depth(x64, WORD);
    EACH_BIT (which, x64->checks.subroutines) {
        assemble_label(&x64->assembler, NULL);
        if (which >= FIRST_PROBE)
            emit_probe(x64, 1 << (which - FIRST_PROBE));
        else
            VECTOR_EACH (save, x64->checks.saves)
                move_saved(x64, *save, which == RESTORE);
        emit_inst(x64, (MachineInst){.form = FORM_RET});
    }
    describe_depth(x64, 0);
}

/* ---- Stubs ---- */

/* Goes back if the bytes may be used after all. */
static void look_closer(X64 *x64, const SelectedCheck *selected, uint32_t probe) {
    load_address(x64, R11, selected->inst, 0);
    call_subroutine(x64, probe);
    if (selected->check.kind != IR_CHECK_RANGE) {
        jump_if(x64, IF_L, selected->back);
        return;
    }
    jump_if(x64, IF_GE, x64->assembler.code.labels.count);
    load_address(x64, R11, selected->inst, constant_of(x64, selected->check.c) - 1);
    call_subroutine(x64, probe);
    jump_if(x64, IF_L, selected->back);
    assemble_label(&x64->assembler, NULL);
}

/* A narrow value is passed with zeros above it. */
static void pass_value(X64 *x64, Register target, Register source, IrValue value) {
    if (source)
        operate(x64, FORM_MOV, width_of(x64, value), target, source);
    else if (value)
        operate_with(x64, FORM_MOV_IMM, width_of(x64, value), target, constant_of(x64, value));
}

static void pass_values(X64 *x64, const MachineInst *inst, IrCheck check) {
    Register a = inst->registers[FIELD_REG];
    bool has_b = check.b && check.kind != IR_CHECK_ALIGNED && check.kind != IR_CHECK_POINTER;
    if (has_b && a == RDX) {
        operate(x64, FORM_MOV, WORD, R11, RDX);
        a = R11;
    }
    if (has_b)
        pass_value(x64, RDX, inst->registers[FIELD_RM], check.b);
    pass_value(x64, RSI, a, check.a);
    if (check.kind == IR_CHECK_STEP)
        operate(x64, FORM_ADD, WORD, RDX, RSI);
    if (check.record)
        emit_inst(x64, (MachineInst){.form = FORM_LEA,
                                     .width = WORD,
                                     .mode = MODE_SYMBOL,
                                     .registers = {RDI},
                                     .reference = check.record,
                                     .displacement = x64->function->insts[check.record].addend});
}

static void call_handler(X64 *x64, const SelectedCheck *selected) {
    IrCheck check = selected->check;
    if (ir_check_is_of_memory(check.kind))
        load_address(x64, RDI, selected->inst, 0);
    else
        pass_values(x64, selected->inst, check);
    if (check.kind == IR_CHECK_RANGE)
        operate_with(x64, FORM_MOV_IMM, 4, RSI, constant_of(x64, check.c));
    emit_inst(
        x64, (MachineInst){.form = selected->callee_mode == MODE_CALLEE ? FORM_CALL : FORM_CALL_VIA,
                           .mode = selected->callee_mode,
                           .reference = check.handler});
}

static void emit_stub(X64 *x64, const SelectedCheck *selected) {
    IrCheck check = selected->check;
    assemble_label(&x64->assembler, NULL);
    if (selected->inst->location)
        assemble_location(&x64->assembler, selected->inst->location);
    if (probe_for(x64, check))
        look_closer(x64, selected, probe_for(x64, check));
    if (!check.handler) {
        emit_inst(x64, (MachineInst){.form = FORM_UD2});
    } else if (!check.recovers) {
        call_handler(x64, selected);
    } else {
        call_subroutine(x64, SAVE);
        call_handler(x64, selected);
        call_subroutine(x64, RESTORE);
        assemble_jump(&x64->assembler, FORM_JUMP, 0, selected->back);
    }
}

void emit_check_stubs(X64 *x64, bool has_frame) {
    if (!has_frame)
        describe_frame(x64, true);
    if (x64->checks.subroutines)
        emit_subroutines(x64);
    VECTOR_EACH (selected, x64->checks.written)
        emit_stub(x64, *selected);
    emit_inst(x64, (MachineInst){.form = FORM_UD2}); /* so that the last call returns to here */
}
