/* Writes out inline assembly: the template, with each operand as the machine now has it. */
#include "x64/private.h"

typedef struct AsmWriter {
    X64 *x64;
    const IrAsm *source;
    const MachineInst *operands;
} AsmWriter;

static void write_register(Buffer *out, const IrAsmOperand *operand, char modifier, uint32_t size) {
    buffer_string(out, modifier == 'V' ? "" : "%");
    target_x64_write_register(out, operand->place, modifier, size);
}

static void write_constant(Buffer *out, const IrInst *leaf, uint32_t size, char modifier) {
    if (!modifier || !strchr("cPpnaA", modifier))
        buffer_char(out, '$');
    backend_write_asm_constant(out, leaf, size, modifier == 'n');
    buffer_string(out, modifier == 'a' && leaf->op == IR_SYMBOL ? "(%rip)" : "");
}

static void write_memory(const AsmWriter *writer, MachineInst operand, char modifier) {
    if (operand.mode == MODE_FRAME)
        name_frame_object(writer->x64, &operand, operand.reference);
    if (operand.mode == MODE_SYMBOL && (modifier == 'P' || modifier == 'p'))
        operand.mode = MODE_CALLEE; /* which is written as the bare name */
    operand.displacement += modifier == 'H' ? 8 : 0;
    print_memory(&writer->x64->assembler, &operand);
}

static void write_operand(const void *context, Buffer *out, char modifier, uint32_t index) {
    const AsmWriter *writer = context;
    const IrAsmOperand *operand = &writer->source->operands[index];
    buffer_string(out, modifier == 'A' ? "*" : "");
    if (modifier == 'z') {
        buffer_char(out, "bwlq"[__builtin_ctz(operand->size)]);
    } else if (operand->kind == IR_ASM_MEMORY) {
        write_memory(writer, writer->operands[index], modifier);
    } else if (operand->kind == IR_ASM_CONSTANT) {
        write_constant(out, &writer->x64->function->insts[writer->operands[index].reference],
                       operand->size, modifier);
    } else {
        buffer_string(out, modifier == 'a' ? "(" : "");
        uint32_t width = writer->operands[index].width; /* of its value, which may be a vector */
        write_register(out, operand, modifier, width > 8 ? width : operand->size);
        buffer_string(out, modifier == 'a' ? ")" : "");
    }
}

static void write_choice(const void *context, Buffer *out, uint32_t index, uint32_t label) {
    buffer_printf(out, "\tmovl\t$%u, ", label);
    write_operand(context, out, 'k', index);
    buffer_char(out, '\n');
}

void emit_asm(X64 *x64, uint32_t index) {
    const SelectedAsm *selected = &x64->asms.items[index];
    const IrInst *inst = &x64->function->insts[selected->value];
    const IrAsm *source = inst->call->assembly;
    if (x64->frame.has_pointer && (source->clobbered & REGISTER_BIT(RBP)))
        x64->asm_error =
            (CodegenError){x64->function->places[selected->value].location,
                           "it clobbers rbp, which this function needs as its frame pointer"};
    AsmWriter writer = {x64, source, selected->operands};
    if (!x64->asm_error.text)
        backend_write_asm(&x64->assembler.code.body, x64->function, selected->value, index,
                          &(AsmSyntax){&writer, write_operand, write_choice, "jmp"});
}
