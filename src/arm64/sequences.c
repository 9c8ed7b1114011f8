/* Writes the instructions that selection treats as one, but that may take several: constants,
 * addresses, accesses at a large offset, and atomic loops. They work in the two scratch registers.
 */
#include "arm64/private.h"

#include <elf.h>

static void put(Arm64 *arm64, MachineInst inst) {
    arm64_assemble(&arm64->assembler, inst);
}

static MachineInst on_registers(FormId form, uint32_t width, Register d, Register n, Register m) {
    return (MachineInst){.form = form, .width = width, .registers = {d, n, m}};
}

/* ---- Constants ---- */

/* The first instruction sets every other halfword to zeros, or to ones. */
static void load_constant(Arm64 *arm64, Register target, uint32_t width, uint64_t number) {
    int unlike_zeros = count_halfwords(number, width, 0);
    int unlike_ones = count_halfwords(number, width, UINT16_MAX);
    if (MIN(unlike_zeros, unlike_ones) > 1 && target_arm64_mask_code(number, width) >= 0) {
        put(arm64, with_number(on_registers(FORM_ORR_IMM, width, target, ZR, ZR), number));
        return;
    }
    uint16_t background = unlike_ones < unlike_zeros ? UINT16_MAX : 0;
    MachineInst inst = on_registers(background ? FORM_MOVN : FORM_MOVZ, width, target, ZR, ZR);
    for (uint32_t shift = 0; shift < 8 * width; shift += 16) {
        uint16_t halfword = (uint16_t)(number >> shift);
        if (halfword == background && (shift || MIN(unlike_zeros, unlike_ones)))
            continue;
        inst.detail = shift;
        inst.immediate = inst.form == FORM_MOVN ? halfword ^ UINT16_MAX : halfword;
        put(arm64, inst);
        inst.form = FORM_MOVK;
    }
}

static void load_float(Arm64 *arm64, MachineInst inst) {
    if (!inst_number(&inst)) {
        inst.form = FORM_VZERO;
    } else if (arm64_float_code(inst_number(&inst), inst.width) >= 0) {
        inst.form = FORM_FMOV_IMM;
    } else {
        load_constant(arm64, SCRATCH, inst.width, inst_number(&inst));
        inst = on_registers(FORM_FMOV_IN, inst.width, inst.registers[0], SCRATCH, ZR);
    }
    put(arm64, inst);
}

/* ---- Addresses ---- */

static void add_constant(Arm64 *arm64, Register target, Register base, int64_t number) {
    MachineInst add =
        on_registers(number < 0 ? FORM_SUB_IMM : FORM_ADD_IMM, WORD, target, base, ZR);
    int64_t size = number < 0 ? -number : number;
    if (size >> 24) {
        load_constant(arm64, SCRATCH, WORD, (uint64_t)number);
        add = on_registers(FORM_ADD_EXTEND, WORD, target, base, SCRATCH);
        add.detail = UXTX;
        put(arm64, add);
        return;
    }
    if (!target_arm64_is_addend(size)) {
        add.immediate = (int32_t)(size & ~0xfff);
        put(arm64, add);
        add.registers[1] = target;
        size &= 0xfff;
    }
    add.immediate = (int32_t)size;
    put(arm64, add);
}

static void access_memory(Arm64 *arm64, MachineInst inst) {
    if (inst.mode == MODE_OFFSET && !is_memory_offset(inst.displacement, inst.width)) {
        int32_t rest = inst.displacement & 0xfff;
        rest = is_memory_offset(rest, inst.width) ? rest : 0;
        add_constant(arm64, SCRATCH, inst.registers[1], (int64_t)inst.displacement - rest);
        inst.registers[1] = SCRATCH;
        inst.displacement = rest;
    }
    put(arm64, inst);
}

/* The page goes in `page`. Then `form` takes the rest of the address, whose mode is the next. */
static void use_symbol(Arm64 *arm64, MachineInst inst, FormId form, Register page) {
    MachineInst first = inst;
    first.form = FORM_ADRP;
    first.registers[0] = page;
    put(arm64, first);
    inst.form = form;
    inst.mode++;
    inst.registers[1] = page;
    put(arm64, inst);
}

/* The linker may shorten these four, so they must be just so. The offset ends up in x0. */
static void look_up_thread_local(Arm64 *arm64, MachineInst inst) {
    Assembler *assembler = &arm64->assembler;
    inst.registers[0] = X0 + 1;
    use_symbol(arm64, inst, FORM_LDR, X0);
    inst.form = FORM_ADD_SYMBOL;
    inst.mode = MODE_DESCRIPTOR_LOW;
    inst.registers[0] = inst.registers[1] = X0;
    put(arm64, inst);
    if (assembler->format == OBJ_ELF) {
        arm64_relocate(assembler, &inst, R_AARCH64_TLSDESC_CALL);
    } else {
        buffer_string(&assembler->code.body, "\t.tlsdesccall\t");
        obj_write_symbol(&assembler->code.body, arm64->function->insts[inst.reference].symbol);
        buffer_char(&assembler->code.body, '\n');
    }
    put(arm64, on_registers(FORM_BLR, WORD, ZR, X0 + 1, ZR));
}

/* ---- Loops ---- */

/* By so many instructions. */
static void branch_by(Arm64 *arm64, FormId form, Register tested, int steps) {
    MachineInst branch = on_registers(form, 4, tested, ZR, ZR);
    branch.mode = MODE_RELATIVE;
    branch.detail = IF_NE;
    branch.displacement = steps * INST_SIZE;
    put(arm64, branch);
}

/* A store-exclusive fails if another processor has written since the load-exclusive. `detail` has
 * the ordering. The result is written last, since it may share a register with an operand.
 */
static void emit_atomic(Arm64 *arm64, MachineInst inst) {
    IrOrdering ordering = inst.detail;
    bool acquires = ordering != IR_RELAXED && ordering != IR_RELEASE;
    bool releases = ordering != IR_RELAXED && ordering != IR_ACQUIRE;
    uint32_t width = MAX(inst.width, 4);
    Register address = inst.registers[1], operand = inst.registers[2], stored = operand;
    put(arm64, on_registers(acquires ? FORM_LDAXR : FORM_LDXR, inst.width, SCRATCH, address, ZR));
    int length = 2;
    if (inst.form == FORM_FETCH_ADD) {
        put(arm64, on_registers(FORM_ADD, width, stored = SCRATCH, SCRATCH, operand));
        length++;
    } else if (inst.form == FORM_COMPARE_SWAP) {
        MachineInst compare =
            on_registers(inst.width < 4 ? FORM_CMP_EXTEND : FORM_CMP, width, ZR, SCRATCH, operand);
        compare.detail = inst.width == 2 ? UXTH : 0;
        put(arm64, compare);
        branch_by(arm64, FORM_B_IF, ZR, 3);
        stored = inst.registers[3];
        length += 2;
    }
    put(arm64, on_registers(releases ? FORM_STLXR : FORM_STXR, inst.width, stored, address,
                            SECOND_SCRATCH));
    branch_by(arm64, FORM_CBNZ, SECOND_SCRATCH, -length);
    if (ordering == IR_SEQUENTIAL) /* the __sync functions promise a full barrier */
        put(arm64, (MachineInst){.form = FORM_DMB});
    put(arm64, inst.form == FORM_FETCH_ADD
                   ? on_registers(FORM_SUB, width, inst.registers[0], SCRATCH, operand)
                   : on_registers(FORM_MOV, width, inst.registers[0], ZR, SCRATCH));
}

/* Copies a multiple of 16 bytes, or clears them if there is no source; from the end down. v31 is
 * the loop's own.
 */
static void emit_fill_loop(Arm64 *arm64, MachineInst inst) {
    MachineInst step = on_registers(FORM_SUBS_IMM, WORD, SCRATCH, SCRATCH, ZR);
    MachineInst move = on_registers(FORM_LDR_FLOAT, QUADWORD, V0 + 31, inst.registers[1], SCRATCH);
    step.immediate = QUADWORD;
    move.mode = MODE_INDEX;
    move.detail = UXTX;
    load_constant(arm64, SCRATCH, WORD, inst_number(&inst));
    if (!inst.registers[1])
        put(arm64, on_registers(FORM_VZERO, QUADWORD, V0 + 31, ZR, ZR));
    put(arm64, step);
    if (inst.registers[1])
        put(arm64, move);
    move.form = FORM_STR_FLOAT;
    move.registers[1] = inst.registers[0];
    put(arm64, move);
    branch_by(arm64, FORM_B_IF, ZR, inst.registers[1] ? -3 : -2);
}

/* ---- Any instruction ---- */

static void emit_call(Arm64 *arm64, MachineInst inst) {
    bool catches = inst.form == FORM_CATCHING_CALL;
    inst.form = inst.mode == MODE_CALLEE ? FORM_BL : FORM_BLR;
    put(arm64, inst);
    arm64_note_step(arm64, &inst, STEP_AFTER_CALL);
    if (catches) {
        VECTOR_PUSH(&arm64->arena, arm64->return_labels, arm64->assembler.code.labels.count);
        arm64_define_label(&arm64->assembler, NULL);
    }
    if (inst.flags & RETURNS_BY_JUMP)
        arm64_mark_target(arm64, FORM_BTI_JUMP);
}

static MachineInst resolve_copy(const Arm64 *arm64, MachineInst copy) {
    Register target = copy.registers[0], source = copy.registers[1];
    bool is_store = target >= FIRST_SPILL_SLOT;
    bool is_float = (is_store ? source : target) >= V0;
    uint32_t width = is_float ? copy.width : MIN(copy.width, WORD);
    if (is_store || source >= FIRST_SPILL_SLOT)
        return (MachineInst){.form = (is_float ? FORM_LDR_FLOAT : FORM_LDR) + is_store,
                             .width = width,
                             .mode = MODE_FRAME,
                             .registers = {is_store ? source : target},
                             .reference = arm64->frame.first_spill_object +
                                          (is_store ? target : source) - FIRST_SPILL_SLOT};
    if (is_float)
        return on_registers(width > WORD ? FORM_VORR : FORM_FMOV, width, target, source, source);
    return target == SP || source == SP ? on_registers(FORM_ADD_IMM, WORD, target, source, ZR)
                                        : on_registers(FORM_MOV, width, target, ZR, source);
}

MachineInst arm64_resolve(const Arm64 *arm64, MachineInst inst) {
    if (inst.form == FORM_COPY)
        inst = resolve_copy(arm64, inst);
    if (inst.mode == MODE_FRAME) {
        inst.mode = MODE_OFFSET;
        inst.registers[1] = arm64->frame.has_pointer && inst.reference != OUTGOING_END ? FP : SP;
        inst.displacement += (int32_t)arm64->frame.objects.items[inst.reference].offset;
    }
    return inst;
}

void arm64_emit(Arm64 *arm64, MachineInst inst) {
    inst = arm64_resolve(arm64, inst);
    Register target = inst.registers[0];
    switch (inst.form) {
    case FORM_CONSTANT: load_constant(arm64, target, inst.width, inst_number(&inst)); break;
    case FORM_FLOAT_CONSTANT: load_float(arm64, inst); break;
    case FORM_LOAD_POOL: use_symbol(arm64, inst, FORM_LDR_FLOAT, SCRATCH); break;
    case FORM_ADDRESS: add_constant(arm64, target, inst.registers[1], inst.displacement); break;
    case FORM_SYMBOL_ADDRESS:
        use_symbol(arm64, inst, inst.mode == MODE_PAGE ? FORM_ADD_SYMBOL : FORM_LDR, target);
        break;
    case FORM_TLS_LOOKUP: look_up_thread_local(arm64, inst); break;
    case FORM_EXCHANGE:
    case FORM_FETCH_ADD:
    case FORM_COMPARE_SWAP: emit_atomic(arm64, inst); break;
    case FORM_FILL_LOOP: emit_fill_loop(arm64, inst); break;
    case FORM_PROBE:
        put(arm64, on_registers(FORM_MOV, WORD, SECOND_SCRATCH, ZR, inst.registers[1]));
        arm64_emit_probes(arm64);
        break;
    case FORM_BARRIER: break;
    case FORM_ASM: arm64_emit_asm(arm64, inst.reference); break;
    case FORM_BL:
    case FORM_BLR:
    case FORM_CATCHING_CALL: emit_call(arm64, inst); break;
    case FORM_LDR:
    case FORM_STR:
    case FORM_LDR_FLOAT:
    case FORM_STR_FLOAT:
    case FORM_LDRS_32:
    case FORM_LDRS_64: access_memory(arm64, inst); break;
    default: put(arm64, inst); break;
    }
}
