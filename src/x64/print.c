/* The text of one instruction, in AT&T syntax: the source comes before the destination. */
#include "x64/assemble.h"

void print_register(Buffer *out, Register reg, uint32_t width) {
    static const char names[][16][5] = {{"al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil", "r8b",
                                         "r9b", "r10b", "r11b", "r12b", "r13b", "r14b", "r15b"},
                                        {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di", "r8w",
                                         "r9w", "r10w", "r11w", "r12w", "r13w", "r14w", "r15w"},
                                        {"eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi",
                                         "r8d", "r9d", "r10d", "r11d", "r12d", "r13d", "r14d",
                                         "r15d"},
                                        {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
                                         "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"}};
    if (reg >= FIRST_VIRTUAL) {
        buffer_printf(out, "%%v%u", reg - FIRST_VIRTUAL);
    } else if (reg >= MM0 && reg < XMM16) {
        buffer_printf(out, "%%%s%u", is_mask_register(reg) ? "k" : "mm", reg % 8);
    } else if (reg >= XMM0) {
        buffer_string(out, width < 32 ? "%xmm" : width == 32 ? "%ymm" : "%zmm");
        buffer_decimal(out, reg >= XMM16 ? (reg - XMM16 + 16) % 32 : reg - XMM0);
    } else {
        buffer_char(out, '%');
        buffer_string(out, names[__builtin_ctz(width)][reg - RAX]);
    }
}

static void print_reference(Assembler *assembler, const MachineInst *inst) {
    Buffer *out = &assembler->code.body;
    if (inst->mode == MODE_POOL)
        obj_write_pool_item(out, assembler->code.symbol, inst->reference);
    else
        obj_write_symbol(out, assembler->function->insts[inst->reference].symbol);
    buffer_string(out, x64_modes[inst->mode].suffix);
    if (inst->displacement > 0)
        buffer_char(out, '+');
}

void print_memory(Assembler *assembler, const MachineInst *inst) {
    Buffer *out = &assembler->code.body;
    Register base = inst->registers[FIELD_RM];
    Register index = inst->registers[FIELD_INDEX];
    bool has_reference = inst->mode >= MODE_POOL;
    if (inst->mode == MODE_THREAD)
        buffer_string(out, "%fs:");
    if (inst->mode == MODE_FRAME)
        buffer_printf(out, "frame%u%s", inst->reference, inst->displacement < 0 ? "" : "+");
    if (has_reference)
        print_reference(assembler, inst);
    if (inst->displacement || (!has_reference && !base))
        buffer_decimal(out, inst->displacement);
    if (!base && !index) {
        buffer_string(out, has_reference && inst->mode != MODE_CALLEE ? "(%rip)" : "");
        return;
    }
    buffer_char(out, '(');
    if (base)
        print_register(out, base, 8);
    if (index) {
        buffer_char(out, ',');
        print_register(out, index, index < XMM0 ? 8 : inst->width);
        buffer_char(out, ',');
        buffer_decimal(out, 1 << inst_scale(inst));
    }
    buffer_char(out, ')');
}

static void print_rm(Assembler *assembler, const Form *form, const MachineInst *inst) {
    Buffer *out = &assembler->code.body;
    OperandKind kind = form->rm.kind;
    if (form->traits & STARRED)
        buffer_char(out, '*');
    if (kind == KIND_LABEL)
        obj_write_label(out, assembler->code.symbol, inst->reference);
    else if (inst->mode != MODE_REGISTER)
        print_memory(assembler, inst);
    else if (kind >= KIND_RM8 && kind <= KIND_RM64)
        print_register(out, inst->registers[FIELD_RM], 1U << (kind - KIND_RM8));
    else
        print_register(out, inst->registers[FIELD_RM],
                       form->widths == WIDTHS_BARE ? 8 : inst->width);
}

static void print_mnemonic(Buffer *out, const Form *form, const MachineInst *inst) {
    static const char conditions[][3] = {"o", "no", "b", "ae", "e", "ne", "be", "a",
                                         "s", "ns", "p", "np", "l", "ge", "le", "g"};
    buffer_char(out, '\t');
    buffer_string(out, form->text);
    if (form->traits & CONDITIONAL)
        buffer_string(out, conditions[inst_condition(inst)]);
    if (form->widths >= WIDTHS_BWLQ)
        buffer_char(out, "bwlq"[__builtin_ctz(inst->width)]);
    else if (form->widths != WIDTHS_BARE)
        buffer_char(out, "sd"[inst->width == 8]);
}

void print_inst(Assembler *assembler, const MachineInst *inst) {
    if (is_for_simd(assembler, inst)) {
        print_simd(assembler, inst);
        return;
    }
    const Form *form = &x64_forms[inst->form];
    Buffer *out = &assembler->code.body;
    print_mnemonic(out, form, inst);
    if (form->rm.kind != KIND_NONE) {
        buffer_char(out, '\t');
        if (form->immediate == BY_CL) {
            buffer_string(out, "%cl, ");
        } else if (form->immediate != NO_IMM) {
            buffer_char(out, '$');
            buffer_decimal(out,
                           form->immediate == IMM_64 ? inst_wide_immediate(inst) : inst->immediate);
            buffer_string(out, ", ");
        }
        if (form->reg.kind != KIND_NONE && !form->reg_is_destination) {
            print_register(out, inst->registers[FIELD_REG], inst->width);
            buffer_string(out, ", ");
        }
        print_rm(assembler, form, inst);
        if (form->reg_is_destination) {
            buffer_string(out, ", ");
            print_register(out, inst->registers[FIELD_REG], inst->width);
        }
    }
    buffer_char(out, '\n');
}
