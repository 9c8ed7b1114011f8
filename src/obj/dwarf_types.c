/* Entries for C's types (DWARF 5, chapter 5).
 *
 * Asking for a type puts it on a list, and writing it may ask for more. So only the types that
 * something uses are described, and a struct that points to itself is no trouble.
 *
 * The checker's types do not remember typedefs. But each declaration remembers the typedef in its
 * specifiers, and wherever that one's type turns up within the declared type, it gets the name.
 */
#include "obj/dwarf.h"

enum {
    ENCODING_BOOLEAN = 2,
    ENCODING_COMPLEX,
    ENCODING_FLOAT,
    ENCODING_SIGNED,
    ENCODING_SIGNED_CHAR,
    ENCODING_UNSIGNED,
    ENCODING_UNSIGNED_CHAR
};

/* The ways to make one type of another and nothing else. All but the last are qualifiers. */
static const struct {
    DwarfTag tag;
    uint8_t qualifier, first_version;
} wrappers[] = {{TAG_ATOMIC, TYPE_ATOMIC, 5},
                {TAG_RESTRICT, TYPE_RESTRICT, 3},
                {TAG_VOLATILE, TYPE_VOLATILE, 2},
                {TAG_CONST, TYPE_CONST, 2},
                {TAG_POINTER, 0, 2}};

enum { POINTER_WRAPPER = COUNT_OF(wrappers) - 1 };

struct DwarfType {
    uint32_t offset; /* of its entry, or 0 until that is written */
    DwarfTag tag;    /* 0 for void, which has no entry */
    const Type *type;
    const Symbol *name; /* of a typedef */
    DwarfType *base;
    DwarfType *wrapped[COUNT_OF(wrappers)];
};

/* The slots that hold the sizes of the variable length arrays still to be met in a type. */
typedef struct Sizes {
    const IrScope *scope;
    const uint32_t *slots;
} Sizes;

/* ---- Asking for types ---- */

static DwarfType *new_type(Dwarf *dwarf, DwarfType wanted) {
    DwarfType *added = arena_copy(&dwarf->obj->arena, &wanted, sizeof wanted);
    if (wanted.tag)
        VECTOR_PUSH(&dwarf->obj->arena, dwarf->unwritten_types, added);
    return added;
}

/* One array or function type may be spelled with several typedefs, and so have several entries. */
static DwarfType *find_type(Dwarf *dwarf, const void *source, DwarfType wanted) {
    uint64_t key = (uintptr_t)source + ((uintptr_t)wanted.base << 20);
    DwarfType *found = map_get(&dwarf->types, key);
    if (!found || found->type != wanted.type || found->name != wanted.name ||
        found->base != wanted.base) {
        found = new_type(dwarf, wanted);
        map_put(&dwarf->obj->arena, &dwarf->types, key, found);
    }
    return found;
}

static DwarfType *wrap(Dwarf *dwarf, DwarfType *base, size_t way) {
    if (!base->wrapped[way])
        base->wrapped[way] = new_type(dwarf, (DwarfType){.tag = wrappers[way].tag, .base = base});
    return base->wrapped[way];
}

static DwarfType *qualify(Dwarf *dwarf, DwarfType *type, unsigned qualifiers) {
    for (size_t way = 0; qualifiers && way < POINTER_WRAPPER; way++)
        if ((qualifiers & wrappers[way].qualifier) &&
            dwarf->options->version >= wrappers[way].first_version)
            type = wrap(dwarf, type, way);
    return type;
}

static DwarfTag tag_of(const Type *type) {
    switch (type->kind) {
    case TYPE_VOID: return 0;
    case TYPE_STRUCT: return TAG_STRUCT;
    case TYPE_UNION: return TAG_UNION;
    case TYPE_FUNCTION: return TAG_FUNCTION_TYPE;
    case TYPE_ARRAY:
    case TYPE_VECTOR: return TAG_ARRAY;
    /* DWARF has no complex integers, so they are shown as arrays of two. */
    case TYPE_COMPLEX: return type_is_floating(type->base) ? TAG_BASE_TYPE : TAG_ARRAY;
    default: return type_is_enum(type) ? TAG_ENUMERATION : TAG_BASE_TYPE;
    }
}

DwarfType *dwarf_type(Dwarf *dwarf, const Type *type, const Symbol *written) {
    if (dwarf->options->level < 2)
        return NULL;
    if (written && written->type->unqualified == type->unqualified &&
        !(written->type->qualifiers & ~type->qualifiers)) {
        DwarfType *named =
            find_type(dwarf, written, (DwarfType){.tag = TAG_TYPEDEF, .name = written});
        return qualify(dwarf, named, type->qualifiers & ~written->type->qualifiers);
    }
    if (type->kind == TYPE_POINTER)
        return qualify(dwarf, wrap(dwarf, dwarf_type(dwarf, type->base, written), POINTER_WRAPPER),
                       type->qualifiers);
    DwarfType wanted = {.tag = tag_of(type), .type = type->unqualified};
    if (wanted.tag == TAG_ARRAY || wanted.tag == TAG_FUNCTION_TYPE)
        wanted.base = dwarf_type(dwarf, type->base, written);
    DwarfType *found = find_type(dwarf, wanted.type, wanted);
    return type->kind == TYPE_ARRAY ? found : qualify(dwarf, found, type->qualifiers);
}

void dwarf_refer_to_type(Dwarf *dwarf, DwarfType *type) {
    if (type && type->tag)
        dwarf_reference(dwarf, AT_TYPE, &type->offset);
}

/* ---- Arrays ---- */

/* Begins the entry that gives the length. */
static void begin_array(Dwarf *dwarf, DwarfType *array) {
    dwarf_begin(dwarf, TAG_ARRAY, true);
    dwarf_flag(dwarf, AT_GNU_VECTOR,
               array->type->kind == TYPE_VECTOR && !dwarf->options->is_strict);
    dwarf_refer_to_type(dwarf, array->base);
    dwarf_end(dwarf);
    dwarf_begin(dwarf, TAG_SUBRANGE, false);
}

static void write_array(Dwarf *dwarf, DwarfType *array) {
    const Type *type = array->type;
    begin_array(dwarf, array);
    if (type->kind == TYPE_COMPLEX)
        dwarf_number(dwarf, AT_COUNT, 2);
    else if (type->is_complete && type->length != TYPE_VARIABLE_LENGTH)
        dwarf_number(dwarf, AT_COUNT, type->length);
    dwarf_end(dwarf);
    dwarf_end_children(dwarf);
}

static void load_size(Dwarf *dwarf, const ObjSlot *slot) {
    dwarf_slot_address(dwarf, slot);
    dwarf_operation(dwarf, OP_LOAD);
}

/* The frame holds only sizes in bytes, so the length is the array's over its element's. */
static void write_variable_array(Dwarf *dwarf, DwarfType *array, Sizes sizes) {
    const Type *element = array->type->base;
    const ObjSlot *size = dwarf_slot(dwarf, sizes.scope, sizes.slots[0]);
    const ObjSlot *step =
        element->is_variable ? dwarf_slot(dwarf, sizes.scope, sizes.slots[1]) : NULL;
    begin_array(dwarf, array);
    if (size && (element->is_variable ? step != NULL : element->size > 0)) {
        size_t start = dwarf_begin_expression(dwarf, AT_COUNT);
        load_size(dwarf, size);
        if (step)
            load_size(dwarf, step);
        else
            dwarf_operation_with(dwarf, OP_SIGNED_CONSTANT, (int64_t)element->size);
        dwarf_operation(dwarf, OP_DIVIDE);
        dwarf_end_expression(dwarf, start);
    }
    dwarf_end(dwarf);
    dwarf_end_children(dwarf);
}

/* Such an array's entry refers to the frame, so it is written at once, inside the function's. */
static DwarfType *sized_type(Dwarf *dwarf, const Type *type, const Symbol *written, Sizes sizes) {
    if (!type->is_variably_modified || type->kind == TYPE_FUNCTION)
        return dwarf_type(dwarf, type, written);
    DwarfType *base = sized_type(dwarf, type->base, written,
                                 (Sizes){sizes.scope, sizes.slots + type->is_variable});
    if (type->kind == TYPE_POINTER)
        return qualify(dwarf, wrap(dwarf, base, POINTER_WRAPPER), type->qualifiers);
    DwarfType *array = new_type(dwarf, (DwarfType){.tag = TAG_ARRAY, .type = type, .base = base});
    if (type->is_variable) {
        array->offset = dwarf_offset(dwarf);
        write_variable_array(dwarf, array, sizes);
    }
    return array;
}

DwarfType *dwarf_object_type(Dwarf *dwarf, const IrScope *scope, const IrNamedObject *object) {
    const Symbol *source = object->source;
    if (!object->size_slots)
        return dwarf_type(dwarf, source->type, source->written_typedef);
    return sized_type(dwarf, source->type, source->written_typedef,
                      (Sizes){scope, object->size_slots});
}

/* ---- The other kinds ---- */

static int encoding_of(const Type *type) {
    if (type->kind == TYPE_BOOL)
        return ENCODING_BOOLEAN;
    if (!type_is_integer(type))
        return type->kind == TYPE_COMPLEX ? ENCODING_COMPLEX : ENCODING_FLOAT;
    if (type->kind <= TYPE_UNSIGNED_CHAR)
        return type->is_unsigned ? ENCODING_UNSIGNED_CHAR : ENCODING_SIGNED_CHAR;
    return type->is_unsigned ? ENCODING_UNSIGNED : ENCODING_SIGNED;
}

/* gdb tells the two floating types of 16 bytes apart by name, in a complex type too. */
static void write_base_type(Dwarf *dwarf, const Type *type) {
    Buffer name = {0};
    if (type->kind == TYPE_COMPLEX)
        buffer_string(&name, "complex ");
    type_print(&name, type->kind == TYPE_COMPLEX ? type->base : type);
    dwarf_begin(dwarf, TAG_BASE_TYPE, false);
    dwarf_string(dwarf, AT_NAME, buffer_text(&name));
    dwarf_number(dwarf, AT_BYTE_SIZE, type->size);
    dwarf_number(dwarf, AT_ENCODING, encoding_of(type));
    dwarf_end(dwarf);
    buffer_free(&name);
}

static void begin_tagged(Dwarf *dwarf, const DwarfType *tagged, bool has_children) {
    const Type *type = tagged->type;
    dwarf_begin(dwarf, tagged->tag, has_children);
    dwarf_declared(dwarf, type->tag->name, type->tag->location);
    dwarf_flag(dwarf, AT_DECLARATION, !type->is_complete);
    if (type->is_complete)
        dwarf_number(dwarf, AT_BYTE_SIZE, type->size);
}

static void write_enum(Dwarf *dwarf, const DwarfType *tagged) {
    const Type *underlying = dwarf->obj->unit->debug.types->basic[tagged->type->kind];
    const Tag *tag = tagged->type->tag;
    begin_tagged(dwarf, tagged, tag->enumerators.count);
    dwarf_refer_to_type(dwarf, dwarf_type(dwarf, underlying, NULL));
    dwarf_end(dwarf);
    VECTOR_EACH (enumerator, tag->enumerators) {
        dwarf_begin(dwarf, TAG_ENUMERATOR, false);
        dwarf_string(dwarf, AT_NAME, (*enumerator)->name->text);
        dwarf_constant(dwarf, (*enumerator)->constant);
        dwarf_end(dwarf);
    }
    if (tag->enumerators.count)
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
static void describe_bit_field(Dwarf *dwarf, const Member *field) {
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

static void write_member(Dwarf *dwarf, const Member *member) {
    dwarf_begin(dwarf, TAG_MEMBER, false);
    dwarf_declared(dwarf, member->name, NO_LOCATION);
    dwarf_refer_to_type(dwarf, dwarf_type(dwarf, member->type, member->written_typedef));
    if (member->is_bit_field)
        describe_bit_field(dwarf, member);
    else
        describe_member_offset(dwarf, member->offset);
    dwarf_end(dwarf);
}

static void write_record(Dwarf *dwarf, const DwarfType *tagged) {
    const Record *record = tagged->type->record;
    uint32_t count = record ? record->count : 0;
    begin_tagged(dwarf, tagged, count);
    dwarf_end(dwarf);
    for (uint32_t i = 0; i < count; i++)
        if (record->members[i].name || !record->members[i].is_bit_field)
            write_member(dwarf, &record->members[i]);
    if (count)
        dwarf_end_children(dwarf);
}

static void write_function_type(Dwarf *dwarf, const DwarfType *function) {
    const Type *type = function->type;
    uint32_t count = type->has_prototype ? type->parameter_count : 0;
    bool takes_more = type->is_variadic || !type->has_prototype;
    dwarf_begin(dwarf, TAG_FUNCTION_TYPE, count || takes_more);
    dwarf_flag(dwarf, AT_PROTOTYPED, type->has_prototype);
    dwarf_refer_to_type(dwarf, function->base);
    dwarf_end(dwarf);
    for (uint32_t i = 0; i < count; i++) {
        const Symbol *written = type->written_typedefs ? type->written_typedefs[i] : NULL;
        dwarf_begin(dwarf, TAG_PARAMETER, false);
        dwarf_refer_to_type(dwarf, dwarf_type(dwarf, type->parameters[i], written));
        dwarf_end(dwarf);
    }
    if (takes_more) {
        dwarf_begin(dwarf, TAG_UNSPECIFIED_PARAMETERS, false);
        dwarf_end(dwarf);
    }
    if (count || takes_more)
        dwarf_end_children(dwarf);
}

/* A pointer, a qualified type or a typedef. */
static void write_wrapper(Dwarf *dwarf, const DwarfType *wrapper) {
    const Symbol *name = wrapper->name;
    dwarf_begin(dwarf, wrapper->tag, false);
    if (name)
        dwarf_declared(dwarf, name->name, name->location);
    if (wrapper->tag == TAG_POINTER)
        dwarf_number(dwarf, AT_BYTE_SIZE, 8);
    dwarf_refer_to_type(dwarf, name ? dwarf_type(dwarf, name->type, name->written_typedef)
                                    : wrapper->base);
    dwarf_end(dwarf);
}

/* Each inlined copy of a block has an entry, and the first serves the variables of that type. */
void dwarf_write_typedef(Dwarf *dwarf, const Symbol *name) {
    DwarfType *named = dwarf_type(dwarf, name->type, name);
    named->offset = named->offset ?: dwarf_offset(dwarf);
    write_wrapper(dwarf, named);
}

void dwarf_write_types(Dwarf *dwarf) {
    for (uint32_t i = 0; i < dwarf->unwritten_types.count; i++) {
        DwarfType *type = dwarf->unwritten_types.items[i];
        if (type->offset)
            continue;
        type->offset = dwarf_offset(dwarf);
        switch (type->tag) {
        case TAG_BASE_TYPE: write_base_type(dwarf, type->type); break;
        case TAG_ENUMERATION: write_enum(dwarf, type); break;
        case TAG_STRUCT:
        case TAG_UNION: write_record(dwarf, type); break;
        case TAG_ARRAY: write_array(dwarf, type); break;
        case TAG_FUNCTION_TYPE: write_function_type(dwarf, type); break;
        default: write_wrapper(dwarf, type); break;
        }
    }
}
