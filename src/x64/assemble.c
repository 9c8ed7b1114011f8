/* Labels, jumps and padding. In text they are left to the assembler. In machine code, a jump takes
 * two bytes if its target is near, and that depends on the other jumps: all start short, and those
 * that cannot reach grow until none does.
 */
#include "x64/assemble.h"
#include "x64/x64.h"

void assembler_start(Assembler *assembler, const IrFunction *function, uint32_t alignment) {
    ObjCode *code = &assembler->code;
    assembler->function = function;
    assembler->location = NO_LOCATION;
    code->symbol = function->symbol;
    code->scope = function->scope;
    code->tracking = NULL;
    code->alignment = alignment;
    code->body.length = assembler->known.length = 0;
    code->relocations.count = code->labels.count = code->pool.count = code->unwind.count = 0;
    assembler->marks.count = code->lines.count = code->slots.count = code->call_sites.count = 0;
}

void assembler_free(Assembler *assembler) {
    obj_free_code(&assembler->code);
    buffer_free(&assembler->known);
    free(assembler->marks.items);
}

static void add_mark(Assembler *assembler, Mark mark) {
    mark.offset = (uint32_t)assembler->known.length;
    mark.line_count = assembler->code.lines.count;
    mark.unwind_count = assembler->code.unwind.count;
    if (assembler->format == OBJ_ELF)
        VECTOR_PUSH(NULL, assembler->marks, mark);
}

void assemble_label(Assembler *assembler, const IrSymbol *symbol) {
    ObjCode *code = &assembler->code;
    add_mark(assembler, (Mark){.kind = MARK_LABEL, .item = code->labels.count});
    VECTOR_PUSH(NULL, code->labels, (ObjLabel){(uint32_t)code->body.length, symbol});
}

/* System V ABI, "DWARF Register Number Mapping". */
int32_t dwarf_register_number(Register physical) {
    static const uint8_t numbers[] = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};
    enum { DWARF_XMM0 = 17 };
    return physical >= XMM0 ? DWARF_XMM0 + (int32_t)(physical - XMM0) : numbers[physical % 16];
}

void assemble_unwind(Assembler *assembler, ObjUnwindKind kind, Register reg, int64_t value) {
    VECTOR_PUSH(
        NULL, assembler->code.unwind,
        (ObjUnwindStep){assembler_offset(assembler), kind, dwarf_register_number(reg), value});
}

void assemble_jump(Assembler *assembler, FormId form, Condition condition, uint32_t label) {
    add_mark(assembler,
             (Mark){.kind = MARK_JUMP,
                    .item = label,
                    .size = form == FORM_CALL_LABEL ? long_jump_size(form) : SHORT_JUMP_SIZE,
                    .form = form,
                    .condition = condition});
    if (assembler->format == OBJ_TEXT) {
        MachineInst jump = {.form = form, .reference = label};
        inst_set_condition(&jump, condition);
        print_inst(assembler, &jump);
    }
}

void assemble_alignment(Assembler *assembler, uint8_t alignment, uint32_t most_padding) {
    assembler->code.alignment = MAX(assembler->code.alignment, alignment);
    add_mark(assembler, (Mark){.kind = MARK_ALIGN, .item = most_padding, .alignment = alignment});
    if (assembler->format == OBJ_TEXT)
        buffer_printf(&assembler->code.body, "\t.balign %d,,%u\n", alignment, most_padding);
}

void assemble_raw(Assembler *assembler, const uint8_t *bytes, size_t count) {
    for (; count; count--, bytes++) {
        if (assembler->format == OBJ_ELF)
            buffer_char(&assembler->known, (char)*bytes);
        else
            buffer_printf(&assembler->code.body, "\t.byte\t0x%x\n", *bytes);
    }
}

void assemble_bytes(Assembler *assembler, const char *bytes) {
    assemble_raw(assembler, (const uint8_t *)bytes, strlen(bytes));
}

/* Gives how many bytes the marks take. */
static uint32_t assign_addresses(Assembler *assembler) {
    uint32_t growth = 0;
    VECTOR_EACH (mark, assembler->marks) {
        mark->address = mark->offset + growth;
        if (mark->kind == MARK_LABEL) {
            assembler->code.labels.items[mark->item].offset = mark->address;
        } else if (mark->kind == MARK_ALIGN) {
            uint32_t padding = -mark->address % mark->alignment;
            mark->size = padding <= mark->item ? padding : 0;
        }
        growth += mark->size;
    }
    return growth;
}

static int32_t jump_distance(const Assembler *assembler, const Mark *jump) {
    return (int32_t)(assembler->code.labels.items[jump->item].offset -
                     (jump->address + jump->size));
}

static bool grow_jumps(Assembler *assembler) {
    bool grew = false;
    VECTOR_EACH (mark, assembler->marks) {
        if (mark->kind == MARK_JUMP && mark->size == SHORT_JUMP_SIZE &&
            !fits_int8(jump_distance(assembler, mark))) {
            mark->size = long_jump_size(mark->form);
            grew = true;
        }
    }
    return grew;
}

void assembler_finish(Assembler *assembler) {
    if (assembler->format == OBJ_TEXT)
        return;
    ObjCode *code = &assembler->code;
    add_mark(assembler, (Mark){.kind = MARK_JUMP}); /* of size 0: it only ends the last run */
    uint32_t growth = assign_addresses(assembler);
    while (grow_jumps(assembler))
        growth = assign_addresses(assembler);

    uint8_t *body = (uint8_t *)buffer_reserve(&code->body, assembler->known.length + growth);
    code->body.length = assembler->known.length + growth;
    uint32_t copied = 0;
    uint32_t relocation = 0, line = 0, step = 0;
    VECTOR_EACH (mark, assembler->marks) {
        if (mark->kind == MARK_LABEL)
            continue;
        uint32_t shift = mark->address - mark->offset;
        if (mark->offset > copied)
            memcpy(body + copied + shift, assembler->known.bytes + copied, mark->offset - copied);
        copied = mark->offset;
        while (relocation < code->relocations.count &&
               code->relocations.items[relocation].offset < copied)
            code->relocations.items[relocation++].offset += shift;
        for (; line < mark->line_count; line++)
            code->lines.items[line].offset += shift;
        for (; step < mark->unwind_count; step++)
            code->unwind.items[step].offset += shift;
        if (mark->kind == MARK_ALIGN)
            x64_obj_machine.fill_with_nops(body + mark->address, mark->size);
        else if (mark->size)
            encode_jump(body + mark->address, mark, jump_distance(assembler, mark));
    }
}
