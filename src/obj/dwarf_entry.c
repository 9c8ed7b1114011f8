/* Encodes the entries of .debug_info (DWARF 5, 7.5).
 *
 * An entry is the number of its shape, then its attributes' values. The shape is its tag with the
 * list of attributes and their forms; .debug_abbrev gets each shape when it is first used. Strings
 * stand in the entry itself, which spares a relocation for each.
 */
#include "obj/dwarf.h"

typedef enum DwarfForm {
    FORM_ADDRESS = 0x01,
    FORM_DATA_4 = 0x06,
    FORM_DATA_8 = 0x07,
    FORM_STRING = 0x08,
    FORM_BLOCK_1 = 0x0a,
    FORM_FLAG = 0x0c,
    FORM_SIGNED = 0x0d,
    FORM_UNSIGNED = 0x0f,
    FORM_REFERENCE_4 = 0x13,
    /* From version 4 on. */
    FORM_SECTION_OFFSET = 0x17,
    FORM_EXPRESSION = 0x18,
    FORM_PRESENT = 0x19,
    FORM_ADDRESS_INDEX = 0x1b,
    FORM_GNU_ADDRESS_INDEX = 0x1f01
} DwarfForm;

void stream_fixup(Stream *stream, Fixup fixup) {
    fixup.position = stream->bytes.length;
    VECTOR_PUSH(NULL, stream->fixups, fixup);
    encode_fixed(&stream->bytes, 0, fixup.size);
}

void stream_write(Obj *obj, Stream *stream) {
    uint8_t *bytes = (uint8_t *)stream->bytes.bytes;
    size_t done = 0;
    VECTOR_EACH (fixup, stream->fixups) {
        if (fixup->entry) {
            memcpy(bytes + fixup->position, fixup->entry, sizeof *fixup->entry);
            continue;
        }
        obj->writer->bytes(obj, bytes + done, fixup->position - done);
        if (fixup->size)
            obj->writer->field(obj, fixup->size, fixup->symbol, fixup->minus, fixup->addend);
        else
            obj->writer->distance(obj, fixup->minus, fixup->symbol, fixup->addend);
        done = fixup->position + fixup->size;
    }
    if (stream->bytes.length > done)
        obj->writer->bytes(obj, bytes + done, stream->bytes.length - done);
}

void stream_write_copy(Obj *obj, Stream *stream) {
    Stream copy = *stream;
    if (obj->options.format == OBJ_ELF && stream->bytes.length >= ELF_SHORTEST_SPAN)
        copy.bytes.bytes = arena_copy(&obj->arena, stream->bytes.bytes, stream->bytes.length);
    stream_write(obj, &copy);
}

static inline void stream_append(Stream *stream, Stream *added) {
    VECTOR_EACH (fixup, added->fixups) {
        fixup->position += stream->bytes.length;
        VECTOR_PUSH(NULL, stream->fixups, *fixup);
    }
    buffer_append(&stream->bytes, added->bytes.bytes, added->bytes.length);
}

/* ---- Entries ---- */

void dwarf_begin(Dwarf *dwarf, DwarfTag tag, bool has_children) {
    dwarf->shape.length = 0;
    stream_clear(&dwarf->values);
    encode_unsigned(&dwarf->shape, tag);
    buffer_char(&dwarf->shape, has_children);
}

static uint32_t abbreviation_number(Dwarf *dwarf) {
    const Name *shape = name_intern(&dwarf->names, dwarf->shape.bytes, dwarf->shape.length);
    uint32_t *number = map_get(&dwarf->abbreviation_numbers, (uintptr_t)shape);
    if (!number) {
        number = ARENA_NEW(&dwarf->obj->arena, uint32_t);
        *number = dwarf->abbreviation_numbers.count + 1;
        map_put(&dwarf->obj->arena, &dwarf->abbreviation_numbers, (uintptr_t)shape, number);
        encode_unsigned(&dwarf->abbreviations, *number);
        buffer_append(&dwarf->abbreviations, shape->text, shape->length);
        encode_fixed(&dwarf->abbreviations, 0, 2);
    }
    return *number;
}

void dwarf_end(Dwarf *dwarf) {
    encode_unsigned(&dwarf->entries.bytes, abbreviation_number(dwarf));
    stream_append(&dwarf->entries, &dwarf->values);
}

void dwarf_end_children(Dwarf *dwarf) {
    buffer_char(&dwarf->entries.bytes, 0);
}

uint32_t dwarf_offset(const Dwarf *dwarf) {
    return dwarf->entries.bytes.length;
}

/* ---- Attributes ---- */

/* Gives where the value goes. */
static inline Buffer *add_attribute(Dwarf *dwarf, DwarfAttribute attribute, DwarfForm form) {
    if (LIKELY((attribute | form) < 0x80)) {
        encode_fixed(&dwarf->shape, attribute | form << 8, 2);
    } else {
        encode_unsigned(&dwarf->shape, attribute);
        encode_unsigned(&dwarf->shape, form);
    }
    return &dwarf->values.bytes;
}

static bool has_new_forms(const Dwarf *dwarf) {
    return dwarf->options->version >= 4;
}

void dwarf_flag(Dwarf *dwarf, DwarfAttribute attribute, bool is_set) {
    if (is_set && has_new_forms(dwarf))
        add_attribute(dwarf, attribute, FORM_PRESENT);
    else if (is_set)
        buffer_char(add_attribute(dwarf, attribute, FORM_FLAG), 1);
}

void dwarf_number(Dwarf *dwarf, DwarfAttribute attribute, uint64_t value) {
    encode_unsigned(add_attribute(dwarf, attribute, FORM_UNSIGNED), value);
}

void dwarf_constant(Dwarf *dwarf, IrDebugConstant constant) {
    if (constant.is_unsigned)
        dwarf_number(dwarf, AT_CONSTANT, constant.bits);
    else
        encode_signed(add_attribute(dwarf, AT_CONSTANT, FORM_SIGNED), (int64_t)constant.bits);
}

void dwarf_string(Dwarf *dwarf, DwarfAttribute attribute, const char *text) {
    encode_string(add_attribute(dwarf, attribute, FORM_STRING), text);
}

void dwarf_reference(Dwarf *dwarf, DwarfAttribute attribute, const uint32_t *entry) {
    Buffer *value = add_attribute(dwarf, attribute, FORM_REFERENCE_4);
    if (*entry)
        encode_fixed(value, *entry, 4);
    else
        stream_fixup(&dwarf->values, (Fixup){.size = 4, .entry = entry});
}

void dwarf_identifier(Dwarf *dwarf, DwarfAttribute attribute, uint64_t id) {
    encode_fixed(add_attribute(dwarf, attribute, FORM_DATA_8), id, 8);
}

void dwarf_section_offset(Dwarf *dwarf, DwarfAttribute attribute, ObjSymbol *label,
                          ObjSymbol *start) {
    add_attribute(dwarf, attribute, has_new_forms(dwarf) ? FORM_SECTION_OFFSET : FORM_DATA_4);
    stream_fixup(&dwarf->values,
                 (Fixup){.size = 4, .symbol = label, .minus = dwarf->is_split ? start : NULL});
}

void dwarf_address(Dwarf *dwarf, DwarfAttribute attribute, Address address) {
    if (dwarf->is_split) {
        DwarfForm form = dwarf->options->version >= 5 ? FORM_ADDRESS_INDEX : FORM_GNU_ADDRESS_INDEX;
        encode_unsigned(add_attribute(dwarf, attribute, form), dwarf_address_index(dwarf, address));
        return;
    }
    add_attribute(dwarf, attribute, FORM_ADDRESS);
    stream_fixup(&dwarf->values,
                 (Fixup){.size = 8, .symbol = address.symbol, .addend = address.addend});
}

void dwarf_range(Dwarf *dwarf, Range range) {
    dwarf_address(dwarf, AT_LOW_PC, (Address){range.start, 0});
    if (has_new_forms(dwarf)) {
        add_attribute(dwarf, AT_HIGH_PC, FORM_DATA_4);
        stream_fixup(&dwarf->values, (Fixup){.size = 4, .symbol = range.end, .minus = range.start});
    } else {
        dwarf_address(dwarf, AT_HIGH_PC, (Address){range.end, 0});
    }
}

void dwarf_declared(Dwarf *dwarf, const char *name, Location location) {
    if (name)
        dwarf_string(dwarf, AT_NAME, name);
    if (location != NO_LOCATION) {
        DwarfPosition position = dwarf_position(dwarf, location);
        dwarf_number(dwarf, AT_DECLARED_FILE, position.file);
        dwarf_number(dwarf, AT_DECLARED_LINE, position.line);
    }
}

/* ---- Expressions ---- */

size_t dwarf_begin_expression(Dwarf *dwarf, DwarfAttribute attribute) {
    Buffer *value =
        add_attribute(dwarf, attribute, has_new_forms(dwarf) ? FORM_EXPRESSION : FORM_BLOCK_1);
    buffer_char(value, 0); /* the length */
    return value->length;
}

void dwarf_end_expression(Dwarf *dwarf, size_t start) {
    dwarf->values.bytes.bytes[start - 1] = (char)(dwarf->values.bytes.length - start);
}

void dwarf_operation(Dwarf *dwarf, DwarfOperation operation) {
    buffer_char(&dwarf->values.bytes, (char)operation);
}

void dwarf_operation_with(Dwarf *dwarf, DwarfOperation operation, int64_t operand) {
    dwarf_operation(dwarf, operation);
    encode_signed(&dwarf->values.bytes, operand);
}

/* gdb knows only GNU's operation for a constant in the table. */
void dwarf_put_address(Dwarf *dwarf, Stream *stream, ObjSymbol *symbol) {
    bool is_constant = obj_is_thread_local(symbol), is_new = dwarf->options->version >= 5;
    if (!dwarf->is_split) {
        buffer_char(&stream->bytes, is_constant ? OP_CONSTANT_8 : OP_ADDRESS);
        stream_fixup(stream, (Fixup){.size = 8, .symbol = symbol});
        return;
    }
    DwarfOperation operation = is_new ? OP_ADDRESS_INDEX : OP_GNU_ADDRESS_INDEX;
    if (is_constant)
        operation = is_new && dwarf->options->is_strict ? OP_CONSTANT_INDEX : OP_GNU_CONSTANT_INDEX;
    buffer_char(&stream->bytes, (char)operation);
    encode_unsigned(&stream->bytes, dwarf_address_index(dwarf, (Address){symbol, 0}));
}

const ObjSlot *dwarf_slot(const Dwarf *dwarf, const IrScope *scope, uint32_t number) {
    const ObjSlot *slot = number ? &dwarf->function->slots[scope->first_slot + number - 1] : NULL;
    return slot && slot->alignment ? slot : NULL;
}

void dwarf_slot_address(Dwarf *dwarf, const ObjSlot *slot) {
    dwarf_put_slot_address(&dwarf->values.bytes, *slot);
}
