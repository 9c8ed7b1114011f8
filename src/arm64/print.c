/* Prints an instruction by its row in forms.def, for GNU as. The views also come here, with virtual
 * registers and frame objects.
 */
#include "arm64/private.h"

#include <inttypes.h>

void arm64_print_register(Buffer *out, Register reg, char letter) {
    if (reg >= FIRST_VIRTUAL)
        buffer_printf(out, "%%v%u", reg - FIRST_VIRTUAL);
    else if (reg == SP)
        buffer_string(out, letter == 'w' ? "wsp" : "sp");
    else if (reg == ZR)
        buffer_printf(out, "%czr", letter);
    else
        buffer_printf(out, "%c%u", reg >= V0 && letter == 'x' ? 'v' : letter, reg % 32);
}

void arm64_print_vector(Buffer *out, Register reg, uint32_t size, uint32_t lane) {
    arm64_print_register(out, reg, (char)(size ? 'v' : arm64_size_letter(lane)));
    if (size)
        buffer_printf(out, ".%u%c", size / lane, arm64_size_letter(lane));
}

static void print_named(Buffer *out, Register reg, char naming, uint32_t width) {
    switch (naming) {
    case 'R': arm64_print_register(out, reg, width == WORD ? 'x' : 'w'); break;
    case 'F': arm64_print_vector(out, reg, 0, width); break;
    case 'P': arm64_print_vector(out, reg, QUADWORD, 1); break;
    default: arm64_print_register(out, reg, naming); break;
    }
}

static void print_symbol(const Assembler *assembler, Buffer *out, const MachineInst *inst) {
    // clang-format off
    static const char *const prefixes[MODE_COUNT] = {
        [MODE_LOW] = ":lo12:",
        [MODE_GOT_PAGE] = ":got:",            [MODE_GOT_LOW] = ":got_lo12:",
        [MODE_GOT_TP_PAGE] = ":gottprel:",    [MODE_GOT_TP_LOW] = ":gottprel_lo12:",
        [MODE_DESCRIPTOR_PAGE] = ":tlsdesc:", [MODE_DESCRIPTOR_LOW] = ":tlsdesc_lo12:",
        [MODE_TP_HIGH] = ":tprel_hi12:",      [MODE_TP_LOW] = ":tprel_lo12_nc:"};
    // clang-format on
    buffer_string(out, prefixes[inst->mode] ?: "");
    if (inst->flags & IN_POOL)
        obj_write_pool_item(out, assembler->function->symbol, inst->reference);
    else
        obj_write_symbol(out, assembler->function->insts[inst->reference].symbol);
    if (inst->displacement)
        buffer_printf(out, "%+d", inst->displacement);
    if (inst->mode == MODE_TP_HIGH)
        buffer_string(out, ", lsl #12");
}

static void print_extended(Buffer *out, const MachineInst *inst) {
    static const char names[][5] = {"uxtb", "uxth", "uxtw", "lsl", "sxtb", "sxth", "sxtw"};
    arm64_print_register(out, inst->registers[2], inst->detail == UXTX ? 'x' : 'w');
    if (inst->detail != UXTX || inst->immediate)
        buffer_printf(out, ", %s", names[inst->detail]);
    if (inst->immediate)
        buffer_printf(out, " #%d", inst->immediate);
}

static void print_memory(const Assembler *assembler, Buffer *out, const MachineInst *inst) {
    buffer_char(out, '[');
    if (inst->mode == MODE_FRAME)
        buffer_printf(out, "frame%u", inst->reference);
    else
        arm64_print_register(out, inst->registers[1], 'x');
    if (inst->mode == MODE_INDEX || inst->mode >= MODE_PAGE)
        buffer_string(out, ", ");
    if (inst->mode == MODE_INDEX)
        print_extended(out, inst);
    else if (inst->mode >= MODE_PAGE)
        print_symbol(assembler, out, inst);
    else if (inst->mode != MODE_AFTER && inst->displacement)
        buffer_printf(out, ", #%d", inst->displacement);
    buffer_string(out, inst->mode == MODE_BEFORE ? "]!" : "]");
    if (inst->mode == MODE_AFTER)
        buffer_printf(out, ", #%d", inst->displacement);
}

static void print_operand(const Assembler *assembler, Buffer *out, const MachineInst *inst,
                          Operand operand) {
    static const char shifts[][4] = {"lsl", "lsr", "asr", "ror"};
    Register reg = inst->registers[operand.field];
    IrInst real = {.op = IR_CONSTANT, .type = inst->width == WORD ? IR_F64 : IR_F32};
    real.bits = (int64_t)inst_number(inst);
    switch ((OperandKind)operand.kind) {
    case KIND_REGISTER: print_named(out, reg, operand.naming, inst->width); break;
    case KIND_SHIFT: buffer_printf(out, "%s #%d", shifts[inst->detail], inst->immediate); break;
    case KIND_EXTENDED: print_extended(out, inst); break;
    case KIND_CONDITION:
    case KIND_OPPOSITE: buffer_string(out, target_arm64_conditions[inst->detail]); break;
    case KIND_NUMBER:
    case KIND_MASK:
        buffer_printf(out, "#%#" PRIx64,
                      inst->width == WORD ? inst_number(inst) : (uint32_t)inst->immediate);
        break;
    case KIND_SMALL_FLOAT: buffer_printf(out, "#%#.9g", ir_float_value(&real)); break;
    case KIND_HALFWORD:
        buffer_printf(out, inst->detail ? "#%d, lsl #%d" : "#%d", inst->immediate, inst->detail);
        break;
    case KIND_FIELD_OUT:
    case KIND_FIELD_IN: buffer_printf(out, "#%d, #%d", inst->immediate, inst->detail); break;
    case KIND_NEAR_LABEL:
    case KIND_LABEL:
    case KIND_FAR_LABEL:
        if (inst->mode == MODE_RELATIVE)
            buffer_printf(out, ".%+d", inst->displacement);
        else
            obj_write_label(out, assembler->function->symbol, inst->reference);
        break;
    case KIND_MEMORY:
    case KIND_PAIR_MEMORY:
    case KIND_BASE: print_memory(assembler, out, inst); break;
    case KIND_SYMBOL: print_symbol(assembler, out, inst); break;
    case KIND_FLAGS: buffer_printf(out, "#%d", inst->displacement); break;
    case KIND_ZERO: buffer_string(out, "#0"); break;
    case KIND_FLOAT_ZERO: buffer_string(out, "#0.0"); break;
    case KIND_THREAD_REGISTER: buffer_string(out, "tpidr_el0"); break;
    default: buffer_printf(out, "#%d", inst->immediate); break;
    }
}

void arm64_print(const Assembler *assembler, Buffer *out, const MachineInst *inst) {
    const Form *form = &arm64_forms[inst->form];
    const Operand *operand = form->operands;
    if (!form->text) {
        arm64_print_neon(out, inst);
        return;
    }
    buffer_string(out, form->text);
    if (form->sizing == SIZING_SIGNED_SIZE || (form->sizing == SIZING_SIZE && inst->width < 4))
        buffer_char(out, "bhw"[__builtin_ctz(inst->width)]);
    if (operand->kind == KIND_SUFFIX) {
        buffer_string(out, target_arm64_conditions[inst->detail]);
        operand++;
    }
    for (const char *separator = "\t"; operand->kind; operand++, separator = ", ") {
        if (operand->kind == KIND_SHIFT && !inst->immediate && !inst->detail)
            continue;
        buffer_string(out, separator);
        print_operand(assembler, out, inst, *operand);
    }
}
