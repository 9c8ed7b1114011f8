/* Describes C's types for a debugger.
 *
 * Asking for a type puts it on a list, and filling it in may ask for more. So only the types that
 * something uses are described, and a struct that points to itself is no trouble.
 *
 * The checker's types do not remember typedefs. But each declaration remembers the typedef in its
 * specifiers, and wherever that one's type turns up within the declared type, it gets the name.
 */
#include "lower/debug_types.h"

/* The ways to make one type of another and nothing else. All but the last are qualifiers. */
static const struct {
    IrDebugTypeKind kind;
    uint8_t qualifier;
} wrappers[] = {{IR_DEBUG_ATOMIC, TYPE_ATOMIC},
                {IR_DEBUG_RESTRICT, TYPE_RESTRICT},
                {IR_DEBUG_VOLATILE, TYPE_VOLATILE},
                {IR_DEBUG_CONST, TYPE_CONST},
                {IR_DEBUG_POINTER, 0}};

enum { POINTER_WRAPPER = COUNT_OF(wrappers) - 1 };

struct DescribedType {
    IrDebugType ir;
    const void *source;            /* the Symbol of a typedef, or else the Type */
    const DescribedType *key_base; /* the element or result that it was asked for with */
    DescribedType *wrapped[COUNT_OF(wrappers)];
};

/* ---- Asking for types ---- */

static DescribedType *new_type(TypeDescriber *describer, IrDebugTypeKind kind,
                               DescribedType *base) {
    DescribedType *added = ARENA_NEW(&describer->unit->arena, DescribedType);
    added->ir.kind = kind;
    added->ir.base = base ? &base->ir : NULL;
    added->ir.refers_to_frame = base && base->ir.refers_to_frame;
    return added;
}

/* One array or function type may be spelled with several typedefs, and so be described twice. */
static DescribedType *find_type(TypeDescriber *describer, IrDebugTypeKind kind, const void *source,
                                DescribedType *base) {
    uint64_t key = (uintptr_t)source + ((uint64_t)(uintptr_t)base << 20);
    DescribedType *found;
    for (; (found = map_get(&describer->described, key)); key++)
        if (found->source == source && found->key_base == base)
            return found;
    found = new_type(describer, kind, base);
    found->source = source;
    found->key_base = base;
    map_put(describer->scratch, &describer->described, key, found);
    VECTOR_PUSH(describer->scratch, describer->unfinished, found);
    return found;
}

static DescribedType *wrap(TypeDescriber *describer, DescribedType *base, size_t way) {
    if (!base->wrapped[way])
        base->wrapped[way] = new_type(describer, wrappers[way].kind, base);
    return base->wrapped[way];
}

static DescribedType *qualify(TypeDescriber *describer, DescribedType *type, unsigned qualifiers) {
    if (!qualifiers)
        return type;
    const IrDebug *debug = &describer->unit->debug;
    qualifiers &=
        ~((debug->omits_atomic ? TYPE_ATOMIC : 0) | (debug->omits_restrict ? TYPE_RESTRICT : 0));
    for (size_t way = 0; way < POINTER_WRAPPER; way++)
        if (qualifiers & wrappers[way].qualifier)
            type = wrap(describer, type, way);
    return type;
}

static DescribedType *point_to(TypeDescriber *describer, DescribedType *base, const Type *pointer) {
    DescribedType *type = wrap(describer, base, POINTER_WRAPPER);
    type->ir.size = pointer->size;
    return qualify(describer, type, pointer->qualifiers);
}

/* Debuggers know no complex integers, so those are shown as arrays of two. */
static IrDebugTypeKind kind_of(const Type *type) {
    if (type_is_real(type))
        return type_is_enum(type) ? IR_DEBUG_ENUM : IR_DEBUG_BASIC;
    if (type_is_record(type))
        return type->kind == TYPE_STRUCT ? IR_DEBUG_STRUCT : IR_DEBUG_UNION;
    if (type->kind == TYPE_FUNCTION)
        return IR_DEBUG_FUNCTION;
    if (type->kind == TYPE_COMPLEX)
        return type_is_floating(type->base) ? IR_DEBUG_BASIC : IR_DEBUG_ARRAY;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR)
        return IR_DEBUG_ARRAY;
    return type->kind == TYPE_VOID ? IR_DEBUG_VOID : IR_DEBUG_BASIC;
}

static DescribedType *describe(TypeDescriber *describer, const Type *type, const Symbol *written) {
    if (written && written->type->unqualified == type->unqualified &&
        !(written->type->qualifiers & ~type->qualifiers))
        return qualify(describer, find_type(describer, IR_DEBUG_TYPEDEF, written, NULL),
                       type->qualifiers & ~written->type->qualifiers);
    if (type->kind == TYPE_POINTER)
        return point_to(describer, describe(describer, type->base, written), type);
    IrDebugTypeKind kind = kind_of(type);
    DescribedType *base = kind == IR_DEBUG_ARRAY || kind == IR_DEBUG_FUNCTION
                              ? describe(describer, type->base, written)
                              : NULL;
    DescribedType *found = find_type(describer, kind, type->unqualified, base);
    return type->kind == TYPE_ARRAY ? found : qualify(describer, found, type->qualifiers);
}

IrDebugType *lower_describe_type(TypeDescriber *describer, const Type *type,
                                 const Symbol *written) {
    return &describe(describer, type, written)->ir;
}

/* ---- Arrays ---- */

static void fill_array(IrDebugType *array, const Type *type) {
    bool is_complex = type->kind == TYPE_COMPLEX;
    array->is_vector = type->kind == TYPE_VECTOR;
    array->is_complete = is_complex || (type->is_complete && type->length != TYPE_VARIABLE_LENGTH);
    array->length = is_complex ? 2 : type->length;
    array->size = type->base->is_variable ? 0 : type->base->size;
}

/* Each such array has slots of its own, so none is shared. */
static DescribedType *describe_with_sizes(TypeDescriber *describer, const Type *type,
                                          const Symbol *written, const uint32_t *size_slots) {
    if (!type->is_variably_modified || type->kind == TYPE_FUNCTION || type_is_record(type))
        return describe(describer, type, written);
    DescribedType *base =
        describe_with_sizes(describer, type->base, written, size_slots + type->is_variable);
    if (type->kind == TYPE_POINTER)
        return point_to(describer, base, type);
    DescribedType *array = new_type(describer, IR_DEBUG_ARRAY, base);
    fill_array(&array->ir, type);
    array->ir.refers_to_frame = true;
    array->ir.is_variable = type->is_variable;
    if (type->is_variable) {
        array->ir.size_slot = size_slots[0];
        array->ir.element_size_slot = type->base->is_variable ? size_slots[1] : 0;
    }
    return array;
}

IrDebugType *lower_describe_variable_type(TypeDescriber *describer, const Type *type,
                                          const Symbol *written, const uint32_t *size_slots) {
    return &describe_with_sizes(describer, type, written, size_slots)->ir;
}

/* ---- The other kinds ---- */

static IrDebugEncoding encoding_of(const Type *type) {
    if (type->kind == TYPE_BOOL)
        return IR_DEBUG_BOOLEAN;
    if (!type_is_integer(type))
        return type->kind == TYPE_COMPLEX ? IR_DEBUG_COMPLEX : IR_DEBUG_FLOAT;
    if (type->size == 1)
        return type->is_unsigned ? IR_DEBUG_UNSIGNED_CHAR : IR_DEBUG_SIGNED_CHAR;
    return type->is_unsigned ? IR_DEBUG_UNSIGNED : IR_DEBUG_SIGNED;
}

/* gdb tells the two floating types of 16 bytes apart by name, in a complex type too. */
static void fill_basic(TypeDescriber *describer, IrDebugType *basic, const Type *type) {
    Buffer name = {0};
    if (type->kind == TYPE_COMPLEX)
        buffer_string(&name, "complex ");
    type_print(&name, type->kind == TYPE_COMPLEX ? type->base : type);
    basic->name = arena_string(&describer->unit->arena, name.bytes, name.length);
    basic->size = type->size;
    basic->encoding = encoding_of(type);
    buffer_free(&name);
}

static IrDebugPart *make_parts(TypeDescriber *describer, IrDebugType *whole, uint32_t count) {
    IrDebugPart *parts = ARENA_UNCLEARED(&describer->unit->arena, IrDebugPart, count);
    whole->parts = parts;
    whole->part_count = count;
    return parts;
}

static void fill_tag(IrDebugType *tagged, const Type *type) {
    tagged->name = lower_describe_name(type->tag->name);
    tagged->location = type->tag->location;
    tagged->is_complete = type->is_complete;
    tagged->size = type->size;
}

static void fill_enum(TypeDescriber *describer, IrDebugType *tagged, const Type *type) {
    fill_tag(tagged, type);
    tagged->base = lower_describe_type(describer, describer->types->basic[type->kind], NULL);
    IrDebugPart *part = make_parts(describer, tagged, type->tag->enumerators.count);
    VECTOR_EACH (enumerator, type->tag->enumerators)
        *part++ = (IrDebugPart){.name = (*enumerator)->name->text,
                                .value = lower_describe_constant((*enumerator)->constant)};
}

/* An unnamed bit-field is a part with no type. So is a member whose offset is not constant. */
static void fill_record(TypeDescriber *describer, IrDebugType *tagged, const Type *type) {
    fill_tag(tagged, type);
    IrDebugPart *parts = make_parts(describer, tagged, type->record ? type->record->count : 0);
    for (uint32_t i = 0; i < tagged->part_count; i++) {
        const Member *member = &type->record->members[i];
        parts[i] = (IrDebugPart){.name = lower_describe_name(member->name),
                                 .offset = member->offset,
                                 .bit_offset = member->bit_offset,
                                 .bit_width = member->is_bit_field ? member->bit_width : 0};
        if (type->is_variable && !member->offset_variable)
            tagged->size = MAX(tagged->size, member->offset + member->type->size);
        if ((member->name || !member->is_bit_field) && !member->offset_variable)
            parts[i].type = lower_describe_type(describer, member->type, member->written_typedef);
    }
}

static void fill_function(TypeDescriber *describer, IrDebugType *function, const Type *type) {
    function->has_prototype = type->has_prototype;
    function->is_variadic = type->is_variadic;
    IrDebugPart *parts =
        make_parts(describer, function, type->has_prototype ? type->parameter_count : 0);
    for (uint32_t i = 0; i < function->part_count; i++) {
        const Symbol *written = type->written_typedefs ? type->written_typedefs[i] : NULL;
        parts[i] =
            (IrDebugPart){.type = lower_describe_type(describer, type->parameters[i], written)};
    }
}

static void fill_typedef(TypeDescriber *describer, IrDebugType *named, const Symbol *symbol) {
    named->name = symbol->name->text;
    named->location = symbol->location;
    named->base = lower_describe_type(describer, symbol->type, symbol->written_typedef);
}

void lower_finish_described_types(TypeDescriber *describer) {
    while (describer->unfinished.count) {
        DescribedType *type = VECTOR_POP(describer->unfinished);
        switch (type->ir.kind) {
        case IR_DEBUG_BASIC: fill_basic(describer, &type->ir, type->source); break;
        case IR_DEBUG_ENUM: fill_enum(describer, &type->ir, type->source); break;
        case IR_DEBUG_STRUCT:
        case IR_DEBUG_UNION: fill_record(describer, &type->ir, type->source); break;
        case IR_DEBUG_ARRAY: fill_array(&type->ir, type->source); break;
        case IR_DEBUG_FUNCTION: fill_function(describer, &type->ir, type->source); break;
        case IR_DEBUG_TYPEDEF: fill_typedef(describer, &type->ir, type->source); break;
        case IR_DEBUG_VOID:
        case IR_DEBUG_POINTER:
        case IR_DEBUG_CONST:
        case IR_DEBUG_VOLATILE:
        case IR_DEBUG_RESTRICT:
        case IR_DEBUG_ATOMIC: break;
        }
    }
}
