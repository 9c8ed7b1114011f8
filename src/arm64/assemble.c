/* Gathers a function's instructions, labels and notes, as text or as machine code.
 *
 * Every instruction takes four bytes, so addresses are known at once, in text too. Only the
 * distances of branches are left for the end.
 */
#include "arm64/private.h"

void arm64_start_assembly(Assembler *assembler) {
    ObjCode *code = &assembler->code;
    assembler->address = assembler->label_addresses.count = assembler->fixups.count = 0;
    assembler->location = NO_LOCATION;
    code->body.length = code->relocations.count = code->labels.count = code->unwind.count = 0;
    code->lines.count = code->slots.count = code->call_sites.count = 0;
    code->tracking = NULL;
}

void arm64_free_assembler(Assembler *assembler) {
    obj_free_code(&assembler->code);
    free(assembler->label_addresses.items);
    free(assembler->fixups.items);
}

static uint32_t body_offset(const Assembler *assembler) {
    return (uint32_t)assembler->code.body.length;
}

void arm64_assemble(Assembler *assembler, MachineInst inst) {
    if (inst.form >= FORM_B && inst.form <= FORM_TBNZ && inst.mode != MODE_RELATIVE) {
        OperandKind kind = inst.form == FORM_B     ? KIND_FAR_LABEL
                           : inst.form >= FORM_TBZ ? KIND_NEAR_LABEL
                                                   : KIND_LABEL;
        VECTOR_PUSH(NULL, assembler->fixups, (Fixup){assembler->address, inst.reference, kind});
    }
    if (assembler->format == OBJ_ELF) {
        arm64_encode(assembler, &inst);
    } else {
        buffer_char(&assembler->code.body, '\t');
        arm64_print(assembler, &assembler->code.body, &inst);
        buffer_char(&assembler->code.body, '\n');
    }
    assembler->address += INST_SIZE;
}

void arm64_define_label(Assembler *assembler, const IrSymbol *symbol) {
    VECTOR_PUSH(NULL, assembler->label_addresses, assembler->address);
    VECTOR_PUSH(NULL, assembler->code.labels, (ObjLabel){body_offset(assembler), symbol});
}

void arm64_note_location(Assembler *assembler, Location location) {
    if (!location || location == assembler->location)
        return;
    assembler->location = location;
    VECTOR_PUSH(NULL, assembler->code.lines,
                (ObjLine){body_offset(assembler), .location = location});
}

void arm64_note_unwind(Assembler *assembler, ObjUnwindKind kind, Register reg, int64_t value) {
    VECTOR_PUSH(NULL, assembler->code.unwind,
                (ObjUnwindStep){body_offset(assembler), kind, arm64_dwarf_number(reg), value});
}

OperandKind arm64_resolve_branches(Assembler *assembler) {
    VECTOR_EACH (fixup, assembler->fixups) {
        int64_t distance = (int64_t)assembler->label_addresses.items[fixup->label] - fixup->address;
        int64_t reach = INT64_C(1) << (fixup->kind == KIND_NEAR_LABEL ? 15
                                       : fixup->kind == KIND_LABEL    ? 20
                                                                      : 27);
        if (distance < -reach || distance >= reach)
            return fixup->kind;
        if (assembler->format == OBJ_TEXT)
            continue;
        uint32_t word;
        memcpy(&word, assembler->code.body.bytes + fixup->address, sizeof word);
        word |= arm64_branch_bits(fixup->kind, distance);
        memcpy(assembler->code.body.bytes + fixup->address, &word, sizeof word);
    }
    return KIND_NONE;
}
