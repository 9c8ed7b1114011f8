/* Writes out the template of an asm. The machine writes its operands. */
#include "backend/backend.h"

/* As in gcc, a number is written as a signed one of its own size. */
void backend_write_asm_constant(Buffer *out, const IrInst *leaf, uint32_t size, bool negates) {
    if (leaf->op == IR_CONSTANT) {
        int64_t number = size == 1   ? (int8_t)leaf->bits
                         : size == 2 ? (int16_t)leaf->bits
                                     : leaf->bits;
        buffer_decimal(out, negates ? (int64_t) - (uint64_t)number : number);
        return;
    }
    buffer_string(out, negates ? "-(" : "");
    obj_write_symbol(out, leaf->symbol);
    if (leaf->addend)
        buffer_printf(out, "%+d", leaf->addend);
    buffer_string(out, negates ? ")" : "");
}

/* Cantor's pairing of the function's number and the asm's. It starts above the numbers that people
 * give to local labels.
 */
static uint64_t unique_number(uint64_t function, uint64_t assembly) {
    return 100 + (function + assembly) * (function + assembly + 1) / 2 + assembly;
}

/* The template jumps to a stub, which only says which label it stands for. Stub 0 is for falling
 * through, and the last only marks their end.
 */
static void write_stubs(Buffer *out, const IrInst *inst, uint64_t number, const AsmSyntax *syntax) {
    uint32_t end = inst->call->assembly->label_count + 1;
    for (uint32_t stub = 0; stub <= end; stub++) {
        buffer_printf(out, ".LA%ju_%u:\n", number, stub);
        if (stub < end)
            syntax->write_choice(syntax->context, out, inst->count - 1, stub);
        if (stub + 1 < end)
            buffer_printf(out, "\t%s\t.LA%ju_%u\n", syntax->jump, number, end);
    }
}

void backend_write_asm(Buffer *out, const IrFunction *function, IrValue value, uint32_t index,
                       const AsmSyntax *syntax) {
    const IrAsm *source = function->insts[value].call->assembly;
    uint64_t number = unique_number(function->symbol->index, index);
    if (!*source->text)
        return;
    obj_begin_asm(out, source);
    for (const char *at = source->text; *at;) {
        IrAsmPiece piece = ir_asm_next_piece(&at);
        if (piece.length)
            buffer_append(out, piece.text, piece.length);
        else if (piece.modifier == '=')
            buffer_decimal(out, (int64_t)number);
        else if (piece.modifier == 'l')
            buffer_printf(out, ".LA%ju_%u", number, piece.index + 1);
        else
            syntax->write_operand(syntax->context, out, piece.modifier, piece.index);
    }
    obj_end_asm(out, source);
    if (source->label_count)
        write_stubs(out, &function->insts[value], number, syntax);
}
