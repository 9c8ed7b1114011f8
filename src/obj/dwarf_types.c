/* Entries for types (DWARF 5, chapter 5).
 *
 * Referring to a type puts it on a list, and writing it may refer to more. So only the types that
 * the surviving code and data use are written.
 */
#include "obj/dwarf.h"

static const DwarfTag tags[] = {
    [IR_DEBUG_BASIC] = TAG_BASE_TYPE,   [IR_DEBUG_ENUM] = TAG_ENUMERATION,
    [IR_DEBUG_STRUCT] = TAG_STRUCT,     [IR_DEBUG_UNION] = TAG_UNION,
    [IR_DEBUG_ARRAY] = TAG_ARRAY,       [IR_DEBUG_FUNCTION] = TAG_FUNCTION_TYPE,
    [IR_DEBUG_TYPEDEF] = TAG_TYPEDEF,   [IR_DEBUG_POINTER] = TAG_POINTER,
    [IR_DEBUG_CONST] = TAG_CONST,       [IR_DEBUG_VOLATILE] = TAG_VOLATILE,
    [IR_DEBUG_RESTRICT] = TAG_RESTRICT, [IR_DEBUG_ATOMIC] = TAG_ATOMIC};

static const uint8_t encodings[] = {
    [IR_DEBUG_BOOLEAN] = 2,      [IR_DEBUG_COMPLEX] = 3,     [IR_DEBUG_FLOAT] = 4,
    [IR_DEBUG_SIGNED] = 5,       [IR_DEBUG_SIGNED_CHAR] = 6, [IR_DEBUG_UNSIGNED] = 7,
    [IR_DEBUG_UNSIGNED_CHAR] = 8};

/* A type with no name of its own comes after the one that it is made of. */
void dwarf_want_type(Dwarf *dwarf, IrDebugType *type) {
    if (type->is_wanted || type->kind == IR_DEBUG_VOID)
        return;
    if (type->base && type->kind != IR_DEBUG_TYPEDEF && type->kind != IR_DEBUG_ENUM)
        dwarf_want_type(dwarf, type->base);
    type->is_wanted = true;
    VECTOR_PUSH(&dwarf->obj->arena, dwarf->wanted_types, type);
}

void dwarf_refer_to_type(Dwarf *dwarf, IrDebugType *type) {
    if (!type || type->kind == IR_DEBUG_VOID)
        return;
    if (!type->is_wanted)
        dwarf_want_type(dwarf, type);
    dwarf_reference(dwarf, AT_TYPE, &type->entry);
}

/* ---- Arrays ---- */

/* Begins the entry that gives the length. */
static void begin_array(Dwarf *dwarf, const IrDebugType *array) {
    dwarf_begin(dwarf, TAG_ARRAY, true);
    dwarf_flag(dwarf, AT_GNU_VECTOR, array->is_vector && !dwarf->options->is_strict);
    dwarf_refer_to_type(dwarf, array->base);
    dwarf_end(dwarf);
    dwarf_begin(dwarf, TAG_SUBRANGE, false);
}

static void write_array(Dwarf *dwarf, const IrDebugType *array) {
    begin_array(dwarf, array);
    if (array->is_complete)
        dwarf_number(dwarf, AT_COUNT, array->length);
    dwarf_end(dwarf);
    dwarf_end_children(dwarf);
}

static void load_size(Dwarf *dwarf, const ObjSlot *slot) {
    dwarf_slot_address(dwarf, slot);
    dwarf_operation(dwarf, OP_LOAD);
}

/* The frame holds only sizes in bytes, so the length is the array's over its element's. */
static void write_variable_array(Dwarf *dwarf, const IrScope *scope, const IrDebugType *array) {
    const ObjSlot *size = dwarf_slot(dwarf, scope, array->size_slot);
    const ObjSlot *step = dwarf_slot(dwarf, scope, array->element_size_slot);
    begin_array(dwarf, array);
    if (size && (step || array->size)) {
        size_t start = dwarf_begin_expression(dwarf, AT_COUNT);
        load_size(dwarf, size);
        if (step)
            load_size(dwarf, step);
        else
            dwarf_operation_with(dwarf, OP_SIGNED_CONSTANT, (int64_t)array->size);
        dwarf_operation(dwarf, OP_DIVIDE);
        dwarf_end_expression(dwarf, start);
    }
    dwarf_end(dwarf);
    dwarf_end_children(dwarf);
}

/* Such an array's entry refers to the frame, so it is written at once, inside the function's. */
IrDebugType *dwarf_type_in_scope(Dwarf *dwarf, const IrScope *scope, IrDebugType *type) {
    if (!type || !type->refers_to_frame)
        return type;
    IrDebugType *copy = arena_copy(&dwarf->obj->arena, type, sizeof *type);
    copy->base = dwarf_type_in_scope(dwarf, scope, type->base);
    dwarf_want_type(dwarf, copy);
    if (copy->is_variable) {
        copy->entry = dwarf_offset(dwarf);
        write_variable_array(dwarf, scope, copy);
    }
    return copy;
}

/* ---- The other kinds ---- */

static void write_base_type(Dwarf *dwarf, const IrDebugType *type) {
    dwarf_begin(dwarf, TAG_BASE_TYPE, false);
    dwarf_string(dwarf, AT_NAME, type->name);
    dwarf_number(dwarf, AT_BYTE_SIZE, type->size);
    dwarf_number(dwarf, AT_ENCODING, encodings[type->encoding]);
    dwarf_end(dwarf);
}

static void write_tagged_entry(Dwarf *dwarf, const IrDebugType *type) {
    dwarf_begin(dwarf, tags[type->kind], type->part_count);
    dwarf_declared(dwarf, type->name, type->location);
    dwarf_flag(dwarf, AT_DECLARATION, !type->is_complete);
    if (type->is_complete)
        dwarf_number(dwarf, AT_BYTE_SIZE, type->size);
    dwarf_refer_to_type(dwarf, type->base);
    dwarf_end(dwarf);
}

static void write_enum(Dwarf *dwarf, const IrDebugType *type) {
    write_tagged_entry(dwarf, type);
    for (uint32_t i = 0; i < type->part_count; i++) {
        dwarf_begin(dwarf, TAG_ENUMERATOR, false);
        dwarf_string(dwarf, AT_NAME, type->parts[i].name);
        dwarf_constant(dwarf, type->parts[i].value);
        dwarf_end(dwarf);
    }
    if (type->part_count)
        dwarf_end_children(dwarf);
}

static void describe_member_offset(Dwarf *dwarf, uint64_t offset) {
    if (dwarf->options->version > 2) {
        dwarf_number(dwarf, AT_MEMBER_LOCATION, offset);
        return;
    }
    size_t start = dwarf_begin_expression(dwarf, AT_MEMBER_LOCATION);
    dwarf_operation(dwarf, OP_PLUS_CONSTANT);
    encode_unsigned(&dwarf->values.bytes, offset);
    dwarf_end_expression(dwarf, start);
}

/* Before version 4, a field's place is counted from the top bit of the bytes that hold it. */
static void describe_bit_field(Dwarf *dwarf, const IrDebugPart *field) {
    uint64_t first = 8 * field->offset + field->bit_offset;
    dwarf_number(dwarf, AT_BIT_SIZE, field->bit_width);
    if (dwarf->options->version >= 4) {
        dwarf_number(dwarf, AT_BIT_OFFSET, first);
        return;
    }
    uint64_t end = first % 8 + field->bit_width, bits = align_up(end, 8);
    dwarf_number(dwarf, AT_BYTE_SIZE, bits / 8);
    dwarf_number(dwarf, AT_OLD_BIT_OFFSET, bits - end);
    describe_member_offset(dwarf, first / 8);
}

static void write_member(Dwarf *dwarf, const IrDebugPart *member) {
    dwarf_begin(dwarf, TAG_MEMBER, false);
    dwarf_declared(dwarf, member->name, NO_LOCATION);
    dwarf_refer_to_type(dwarf, member->type);
    if (member->bit_width)
        describe_bit_field(dwarf, member);
    else
        describe_member_offset(dwarf, member->offset);
    dwarf_end(dwarf);
}

static void write_record(Dwarf *dwarf, const IrDebugType *type) {
    write_tagged_entry(dwarf, type);
    for (uint32_t i = 0; i < type->part_count; i++)
        if (type->parts[i].type)
            write_member(dwarf, &type->parts[i]);
    if (type->part_count)
        dwarf_end_children(dwarf);
}

static void write_function_type(Dwarf *dwarf, const IrDebugType *type) {
    bool takes_more = type->is_variadic || !type->has_prototype;
    dwarf_begin(dwarf, TAG_FUNCTION_TYPE, type->part_count || takes_more);
    dwarf_flag(dwarf, AT_PROTOTYPED, type->has_prototype);
    dwarf_refer_to_type(dwarf, type->base);
    dwarf_end(dwarf);
    for (uint32_t i = 0; i < type->part_count; i++) {
        dwarf_begin(dwarf, TAG_PARAMETER, false);
        dwarf_refer_to_type(dwarf, type->parts[i].type);
        dwarf_end(dwarf);
    }
    if (takes_more) {
        dwarf_begin(dwarf, TAG_UNSPECIFIED_PARAMETERS, false);
        dwarf_end(dwarf);
    }
    if (type->part_count || takes_more)
        dwarf_end_children(dwarf);
}

/* A pointer, a qualified type or a typedef. */
static void write_wrapper(Dwarf *dwarf, const IrDebugType *type) {
    dwarf_begin(dwarf, tags[type->kind], false);
    dwarf_declared(dwarf, type->name, type->location);
    if (type->kind == IR_DEBUG_POINTER)
        dwarf_number(dwarf, AT_BYTE_SIZE, type->size);
    dwarf_refer_to_type(dwarf, type->base);
    dwarf_end(dwarf);
}

/* Each inlined copy of a block has an entry, and the first serves the variables of that type. */
void dwarf_write_typedef(Dwarf *dwarf, IrDebugType *type) {
    type->entry = type->entry ?: dwarf_offset(dwarf);
    write_wrapper(dwarf, type);
}

void dwarf_write_types(Dwarf *dwarf) {
    for (uint32_t i = 0; i < dwarf->wanted_types.count; i++) {
        IrDebugType *type = dwarf->wanted_types.items[i];
        if (type->entry)
            continue;
        type->entry = dwarf_offset(dwarf);
        switch (type->kind) {
        case IR_DEBUG_VOID: break;
        case IR_DEBUG_BASIC: write_base_type(dwarf, type); break;
        case IR_DEBUG_ENUM: write_enum(dwarf, type); break;
        case IR_DEBUG_STRUCT:
        case IR_DEBUG_UNION: write_record(dwarf, type); break;
        case IR_DEBUG_ARRAY: write_array(dwarf, type); break;
        case IR_DEBUG_FUNCTION: write_function_type(dwarf, type); break;
        case IR_DEBUG_TYPEDEF:
        case IR_DEBUG_POINTER:
        case IR_DEBUG_CONST:
        case IR_DEBUG_VOLATILE:
        case IR_DEBUG_RESTRICT:
        case IR_DEBUG_ATOMIC: write_wrapper(dwarf, type); break;
        }
    }
}
