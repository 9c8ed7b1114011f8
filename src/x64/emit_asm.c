/* Writes out inline assembly: the template, with each operand as the machine now has it. */
#include "x64/private.h"

typedef struct AsmWriter {
    X64 *x64;
    Buffer *out;
    const IrAsm *source;
    const MachineInst *operands;
    uint64_t number; /* unique in the unit */
} AsmWriter;

static void write_register(Buffer *out, const IrAsmOperand *operand, char modifier, uint32_t size) {
    buffer_string(out, modifier == 'V' ? "" : "%");
    target_x64_write_register(out, operand->place, modifier, size);
}

/* As in gcc, a number is written as a signed one of its own size. */
static void write_constant(Buffer *out, const IrInst *leaf, uint32_t size, char modifier) {
    if (!modifier || !strchr("cPpnaA", modifier))
        buffer_char(out, '$');
    if (leaf->op == IR_CONSTANT) {
        int64_t number = size == 1   ? (int8_t)leaf->bits
                         : size == 2 ? (int16_t)leaf->bits
                                     : leaf->bits;
        buffer_decimal(out, modifier == 'n' ? (int64_t) - (uint64_t)number : number);
        return;
    }
    buffer_string(out, modifier == 'n' ? "-(" : "");
    obj_write_symbol(out, leaf->symbol);
    if (leaf->addend)
        buffer_printf(out, "%+d", leaf->addend);
    buffer_string(out, modifier == 'n' ? ")" : modifier == 'a' ? "(%rip)" : "");
}

static void write_memory(const AsmWriter *writer, MachineInst operand, char modifier) {
    if (operand.mode == MODE_FRAME)
        name_frame_object(writer->x64, &operand, operand.reference);
    if (operand.mode == MODE_SYMBOL && (modifier == 'P' || modifier == 'p'))
        operand.mode = MODE_CALLEE; /* which is written as the bare name */
    operand.displacement += modifier == 'H' ? 8 : 0;
    print_memory(&writer->x64->assembler, &operand);
}

static void write_operand(const AsmWriter *writer, char modifier, uint32_t index) {
    const IrAsmOperand *operand = &writer->source->operands[index];
    Buffer *out = writer->out;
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

/* Stub 0 is for falling through, and the last only marks their end. */
static void write_stub_name(const AsmWriter *writer, const char *before, uint32_t stub,
                            const char *after) {
    buffer_printf(writer->out, "%s.LA%ju_%u%s", before, writer->number, stub, after);
}

static void write_template(const AsmWriter *writer) {
    for (const char *at = writer->source->text; *at;) {
        IrAsmPiece piece = ir_asm_next_piece(&at);
        if (piece.length)
            buffer_append(writer->out, piece.text, piece.length);
        else if (piece.modifier == '=')
            buffer_decimal(writer->out, (int64_t)writer->number);
        else if (piece.modifier == 'l')
            write_stub_name(writer, "", piece.index + 1, "");
        else
            write_operand(writer, piece.modifier, piece.index);
    }
}

/* The template jumps to a stub, which only says which label it stands for. */
static void write_stubs(const AsmWriter *writer, const IrAsmOperand *choice) {
    uint32_t end = writer->source->label_count + 1;
    for (uint32_t stub = 0; stub < end; stub++) {
        write_stub_name(writer, "", stub, ":\n");
        buffer_printf(writer->out, "\tmovl\t$%u, ", stub);
        write_register(writer->out, choice, 'k', 4);
        buffer_char(writer->out, '\n');
        if (stub + 1 < end)
            write_stub_name(writer, "\tjmp\t", end, "\n");
    }
    write_stub_name(writer, "", end, ":\n");
}

/* Cantor's pairing of the function's number and the asm's. It starts above the numbers that people
 * give to local labels.
 */
static uint64_t unique_number(uint64_t function, uint64_t assembly) {
    return 100 + (function + assembly) * (function + assembly + 1) / 2 + assembly;
}

void emit_asm(X64 *x64, uint32_t index) {
    const SelectedAsm *selected = &x64->asms.items[index];
    const IrInst *inst = &x64->function->insts[selected->value];
    const IrAsm *source = inst->call->assembly;
    if (x64->frame.has_pointer && (source->clobbered & REGISTER_BIT(RBP)))
        x64->asm_error =
            (X64Error){x64->function->places[selected->value].location,
                       "it clobbers rbp, which this function needs as its frame pointer"};
    if (!*source->text || x64->asm_error.text)
        return;
    AsmWriter writer = {x64, &x64->assembler.code.body, source, selected->operands,
                        unique_number(x64->function->symbol->index, index)};
    obj_begin_asm(writer.out, source);
    write_template(&writer);
    obj_end_asm(writer.out, source);
    if (source->label_count)
        write_stubs(&writer, &source->operands[inst->count - 1]);
}
