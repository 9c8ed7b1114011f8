/* Making types.
 *
 * Basic types, pointers, arrays and qualified types are each made once, so that most tests for
 * compatibility end at comparing two addresses. A qualified type is a copy of the unqualified one.
 */
#include "types/types.h"

static Type *new_type(Types *types, TypeKind kind, uint64_t size, uint32_t alignment) {
    Type *type = ARENA_NEW(&types->arena, Type);
    type->kind = kind;
    type->size = size;
    type->alignment = alignment;
    type->is_complete = true;
    type->unqualified = type;
    return type;
}

static Type *new_derived(Types *types, TypeKind kind, Type *base, uint64_t size,
                         uint32_t alignment) {
    Type *type = new_type(types, kind, size, alignment);
    type->base = base;
    type->is_variably_modified = base->is_variably_modified;
    return type;
}

/* The System V ABI's va_list: an array of one struct, so that passing it passes its address. */
static Type *make_va_list(Types *types, NameTable *names) {
    static const char *const member_names[] = {"gp_offset", "fp_offset", "overflow_arg_area",
                                               "reg_save_area"};
    Tag *tag = ARENA_NEW(&types->arena, Tag);
    tag->name = name_intern_string(names, "__va_list_tag");
    tag->kind = SPECIFIER_STRUCT;
    Member members[COUNT_OF(member_names)] = {0};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        members[i].name = name_intern_string(names, member_names[i]);
        members[i].type =
            i < 2 ? types->basic[TYPE_UNSIGNED_INT] : type_pointer(types, types->basic[TYPE_VOID]);
    }
    type_complete_record(types, type_tagged(types, tag), members, COUNT_OF(members), (Packing){0});
    return type_array(types, tag->type, 1);
}

void types_start(Types *types, NameTable *names, const Language *language) {
    static const uint8_t sizes[TYPE_COMPLEX] = {1, 1, 1, 1, 1,  1,  2, 2, 4,  4,
                                                8, 8, 8, 8, 16, 16, 4, 8, 16, 16};
    *types = (Types){0};
    for (int kind = TYPE_ERROR; kind < TYPE_COMPLEX; kind++)
        types->basic[kind] = new_type(types, kind, sizes[kind], sizes[kind]);
    for (int kind = TYPE_UNSIGNED_CHAR; kind <= TYPE_UNSIGNED_INT128; kind += 2)
        types->basic[kind]->is_unsigned = true;
    types->basic[TYPE_BOOL]->is_unsigned = true;
    types->basic[TYPE_CHAR]->is_unsigned = language->unsigned_char;
    types->basic[TYPE_VOID]->is_complete = false;
    types->nullptr_type = new_derived(types, TYPE_POINTER, types->basic[TYPE_VOID], 8, 8);
    types->nullptr_type->is_nullptr = types->nullptr_type->is_unsigned = true;
    types->va_list_type = make_va_list(types, names);
}

void types_free(Types *types) {
    arena_free(&types->arena);
}

static Type *smallest_integer(Types *types, uint32_t width, bool is_unsigned) {
    int kind = TYPE_SIGNED_CHAR + is_unsigned;
    while (type_width(types->basic[kind]) < width)
        kind += 2;
    return types->basic[kind];
}

/* The System V ABI treats one of over 64 bits as a struct of two longs. */
static Type *precise_integer(Types *types, uint32_t precision, bool is_unsigned, bool is_field) {
    uint64_t key = 4 * precision + 2 * is_unsigned + is_field;
    Type *type = map_get(&types->bit_precise, key);
    if (type)
        return type;
    const Type *holder = smallest_integer(types, precision, is_unsigned);
    type = new_type(types, holder->kind, holder->size, MIN(holder->alignment, 8));
    type->precision = (uint8_t)precision;
    type->is_unsigned = is_unsigned;
    type->is_field_type = is_field;
    map_put(&types->arena, &types->bit_precise, key, type);
    return type;
}

Type *type_bit_precise(Types *types, uint32_t precision, bool is_unsigned) {
    return precise_integer(types, precision, is_unsigned, false);
}

Type *type_of_bit_field(Types *types, const Member *field) {
    Type *declared = field->type->unqualified;
    if (declared->kind == TYPE_BOOL || declared->precision ||
        field->bit_width == type_width(declared))
        return declared;
    Type *holder = smallest_integer(types, field->bit_width, declared->is_unsigned);
    return field->bit_width == type_width(holder)
               ? holder
               : precise_integer(types, field->bit_width, declared->is_unsigned, true);
}

Type *type_pointer(Types *types, Type *base) {
    if (UNLIKELY(!base->pointer)) {
        base->pointer = new_derived(types, TYPE_POINTER, base, 8, 8);
        base->pointer->is_unsigned = true;
    }
    return base->pointer;
}

Type *type_complex(Types *types, Type *real) {
    real = types->basic[real->kind];
    if (!types->complex[real->kind])
        types->complex[real->kind] =
            new_derived(types, TYPE_COMPLEX, real, 2 * real->size, real->alignment);
    return types->complex[real->kind];
}

/* An array of qualified elements counts as qualified (C23 6.7.4p10), and has an unqualified twin.
 */
static Type *new_array(Types *types, Type *element, const Type *shape) {
    Type *type = new_derived(types, TYPE_ARRAY, element, shape->size, element->alignment);
    type->length = shape->length;
    type->size_variable = shape->size_variable;
    type->is_complete = shape->is_complete;
    type->is_variable = shape->is_variable;
    type->is_variably_modified |= shape->is_variable;
    type->qualifiers = element->qualifiers;
    if (element->qualifiers)
        type->unqualified = new_array(types, element->unqualified, shape);
    return type;
}

Type *type_array(Types *types, Type *element, uint64_t length) {
    uint64_t key = (uintptr_t)element ^ length << 44;
    Type *type = map_get(&types->arrays, key);
    if (type && type->base == element && type->length == length)
        return type;
    type =
        new_array(types, element,
                  &(Type){.is_complete = true, .length = length, .size = element->size * length});
    map_put(&types->arena, &types->arrays, key, type);
    return type;
}

Type *type_incomplete_array(Types *types, Type *element) {
    return new_array(types, element, &(Type){.is_complete = false});
}

Type *type_variable_array(Types *types, Type *element, uint64_t length, Symbol *size_variable) {
    return new_array(types, element,
                     &(Type){.is_complete = true,
                             .is_variable = true,
                             .length = length,
                             .size_variable = size_variable});
}

Type *type_vector(Types *types, Type *element, uint64_t size) {
    Type *type = new_derived(types, TYPE_VECTOR, element, size, (uint32_t)size);
    type->length = size / element->size;
    return type;
}

Type *type_function(Types *types, Type *result) {
    Type *type = new_derived(types, TYPE_FUNCTION, result, 1, 1);
    type->is_complete = false;
    return type;
}

Type *type_tagged(Types *types, Tag *tag) {
    bool is_enum = tag->kind == SPECIFIER_ENUM;
    TypeKind kind = is_enum                         ? TYPE_UNSIGNED_INT
                    : tag->kind == SPECIFIER_STRUCT ? TYPE_STRUCT
                                                    : TYPE_UNION;
    Type *type = new_type(types, kind, is_enum ? 4 : 0, is_enum ? 4 : 1);
    type->is_complete = false;
    type->is_unsigned = is_enum;
    type->tag = tag;
    return tag->type = type;
}

static Type *copy_type(Types *types, const Type *type) {
    Type *copy = arena_copy(&types->arena, type, sizeof *type);
    copy->pointer = copy->next_variant = NULL;
    return copy;
}

static Type *list_variant(Type *variant) {
    variant->next_variant = variant->unqualified->next_variant;
    return variant->unqualified->next_variant = variant;
}

/* Completion must find the variants of an incomplete type. No search need ever see the others. */
Type *type_variant(Types *types, Type *type) {
    Type *variant = copy_type(types, type);
    return type->is_complete ? variant : list_variant(variant);
}

Type *type_qualified(Types *types, Type *type, unsigned qualifiers) {
    qualifiers |= type->qualifiers;
    if (qualifiers == type->qualifiers || type->kind == TYPE_FUNCTION || type->kind == TYPE_ERROR)
        return type;
    if (type->kind == TYPE_ARRAY) {
        Type *element = type_qualified(types, type->base, qualifiers);
        if (type->is_complete && !type->is_variable && type->alignment == element->alignment)
            return type_array(types, element, type->length);
        Type *array = new_array(types, element, type);
        array->alignment = MAX(array->alignment, type->alignment);
        return array;
    }
    /* One instruction must be able to move an atomic object, if any can. */
    uint32_t alignment = type->alignment;
    if ((qualifiers & TYPE_ATOMIC) && is_power_of_two(type->size) && type->size <= 16)
        alignment = MAX(alignment, type->size);
    for (Type *known = type->unqualified->next_variant; known; known = known->next_variant)
        if (known->qualifiers == qualifiers && known->alignment == alignment &&
            known->may_alias == type->may_alias && known->is_transparent == type->is_transparent)
            return known;
    Type *variant = copy_type(types, type);
    variant->qualifiers = qualifiers;
    variant->alignment = alignment;
    return list_variant(variant);
}
