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

static Type *new_scalar(Types *types, TypeKind kind, TargetScalar layout) {
    return types->basic[kind] = new_type(types, kind, layout.size, layout.alignment);
}

static void make_integers(Types *types, TypeKind signed_kind, TargetScalar layout) {
    new_scalar(types, signed_kind, layout);
    new_scalar(types, signed_kind + 1, layout)->is_unsigned = true;
}

/* A _BitInt that no other integer can hold is like an array of longs. */
static Type *new_wide_integer(Types *types, uint32_t precision, bool is_unsigned) {
    Type *type = new_type(types, TYPE_WIDE_INT + is_unsigned, align_up(precision, 64) / 8,
                          types->target->largest_bit_int_alignment);
    type->size = align_up(type->size, type->alignment);
    type->precision = (uint16_t)precision;
    type->is_unsigned = is_unsigned;
    return type;
}

static void make_basic_types(Types *types, const DataModel *model, bool unsigned_char) {
    const TargetScalar byte = {1, 1};
    new_scalar(types, TYPE_ERROR, byte);
    new_scalar(types, TYPE_VOID, byte)->is_complete = false;
    new_scalar(types, TYPE_BOOL, byte)->is_unsigned = true;
    new_scalar(types, TYPE_CHAR, byte)->is_unsigned = unsigned_char;
    make_integers(types, TYPE_SIGNED_CHAR, byte);
    make_integers(types, TYPE_SHORT, model->of_short);
    make_integers(types, TYPE_INT, model->of_int);
    make_integers(types, TYPE_LONG, model->of_long);
    make_integers(types, TYPE_LONG_LONG, model->of_long_long);
    make_integers(types, TYPE_INT128, model->of_int128);
    types->basic[TYPE_WIDE_INT] = new_wide_integer(types, TYPE_WIDEST_BIT_INT, false);
    types->basic[TYPE_UNSIGNED_WIDE_INT] = new_wide_integer(types, TYPE_WIDEST_BIT_INT, true);
    new_scalar(types, TYPE_FLOAT16, (TargetScalar){2, 2})->format = FLOAT_BINARY16;
    new_scalar(types, TYPE_FLOAT, model->of_float)->format = FLOAT_BINARY32;
    new_scalar(types, TYPE_DOUBLE, model->of_double)->format = FLOAT_BINARY64;
    new_scalar(types, TYPE_LONG_DOUBLE, model->of_long_double)->format =
        types->target->long_double_format;
    new_scalar(types, TYPE_FLOAT128, model->of_float128)->format = FLOAT_BINARY128;
}

/* Each has the representation of a standard type. Unless it is a keyword, it is that very type. */
static void make_float_n_types(Types *types, bool are_distinct) {
    static const uint8_t twins[][2] = {{TYPE_FLOAT32, TYPE_FLOAT},
                                       {TYPE_FLOAT32X, TYPE_DOUBLE},
                                       {TYPE_FLOAT64, TYPE_DOUBLE},
                                       {TYPE_FLOAT64X, TYPE_LONG_DOUBLE}};
    for (size_t i = 0; i < COUNT_OF(twins); i++) {
        Type *standard = types->basic[twins[i][1]], *twin = standard;
        if (are_distinct) {
            twin = new_type(types, twins[i][0], standard->size, standard->alignment);
            twin->format = standard->format;
        }
        types->basic[twins[i][0]] = twin;
    }
}

TypeKind type_kind_of_float_size(const char *text, size_t length) {
    static const struct {
        char text[4];
        uint8_t kind;
    } sizes[] = {{"16", TYPE_FLOAT16},   {"32", TYPE_FLOAT32},   {"64", TYPE_FLOAT64},
                 {"128", TYPE_FLOAT128}, {"32x", TYPE_FLOAT32X}, {"64x", TYPE_FLOAT64X}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (strlen(sizes[i].text) == length && memcmp(sizes[i].text, text, length) == 0)
            return sizes[i].kind;
    return TYPE_ERROR;
}

static Type *new_pointer(Types *types, Type *base) {
    TargetScalar layout = types->target->model->of_pointer;
    Type *type = new_derived(types, TYPE_POINTER, base, layout.size, layout.alignment);
    type->is_unsigned = true;
    return type;
}

static void make_va_list(Types *types, NameTable *names, const TargetVaList *layout) {
    Type *member_types[] = {[VA_MEMBER_INT] = types->basic[TYPE_INT],
                            [VA_MEMBER_UNSIGNED] = types->basic[TYPE_UNSIGNED_INT],
                            [VA_MEMBER_POINTER] = type_pointer(types, types->basic[TYPE_VOID])};
    Tag *tag = ARENA_NEW(&types->arena, Tag);
    tag->name = name_intern_string(names, layout->tag);
    tag->kind = SPECIFIER_STRUCT;
    Member members[MOST_VA_LIST_MEMBERS];
    uint32_t count = 0;
    for (; count < MOST_VA_LIST_MEMBERS && layout->members[count].name; count++)
        members[count] = (Member){.name = name_intern_string(names, layout->members[count].name),
                                  .type = member_types[layout->members[count].type]};
    type_complete_record(types, type_tagged(types, tag), members, count, (Packing){0});
    types->va_list_struct = tag->type;
    types->va_list_type = layout->is_array ? type_array(types, tag->type, 1) : tag->type;
}

void types_start(Types *types, NameTable *names, const Language *language) {
    const Target *target = language->target;
    *types = (Types){.target = target};
    make_basic_types(types, target->model, language->unsigned_char);
    make_float_n_types(types, language->has_float_keywords);
    types->nullptr_type = new_pointer(types, types->basic[TYPE_VOID]);
    types->nullptr_type->is_nullptr = true;
    types->wchar_type = types->basic[language->short_wchar        ? TYPE_UNSIGNED_SHORT
                                     : target->has_unsigned_wchar ? TYPE_UNSIGNED_INT
                                                                  : TYPE_INT];
    make_va_list(types, names, &target->va_list_layout);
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

static Type *precise_integer(Types *types, uint32_t precision, bool is_unsigned, bool is_field) {
    uint64_t key = 4 * precision + 2 * is_unsigned + is_field;
    Type *type = map_get(&types->bit_precise, key);
    if (type)
        return type;
    const Type *holder = smallest_integer(types, precision, is_unsigned);
    type = type_is_wide(holder)
               ? new_wide_integer(types, precision, is_unsigned)
               : new_type(types, holder->kind, holder->size,
                          MIN(holder->alignment, types->target->largest_bit_int_alignment));
    type->precision = (uint16_t)precision;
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
    if (UNLIKELY(!base->pointer))
        base->pointer = new_pointer(types, base);
    return base->pointer;
}

Type *type_complex(Types *types, Type *real) {
    real = types->basic[real->kind];
    Type **known = &types->complex[real->kind];
    if (!*known) {
        *known = new_derived(types, TYPE_COMPLEX, real, 2 * real->size, real->alignment);
        (*known)->format = real->format;
    }
    return *known;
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
    Type *type = new_derived(types, TYPE_VECTOR, element, size,
                             (uint32_t)MIN(size, types->target->largest_vector_alignment ?: size));
    type->length = size / element->size;
    return type;
}

Type *type_function(Types *types, Type *result) {
    Type *type = new_derived(types, TYPE_FUNCTION, result, 1, 1);
    type->is_complete = false;
    return type;
}

Type *type_function_like(Types *types, const Type *model, Type *result) {
    Type *type = type_function(types, result);
    type->has_prototype = model->has_prototype;
    type->is_variadic = model->is_variadic;
    type->is_microsoft = model->is_microsoft;
    type->is_untracked = model->is_untracked;
    type->returns_by_jump = model->returns_by_jump;
    type->parameters = model->parameters;
    type->parameter_count = model->parameter_count;
    type->written_typedefs = model->written_typedefs;
    return type;
}

Type *type_tagged(Types *types, Tag *tag) {
    bool is_enum = tag->kind == SPECIFIER_ENUM;
    TypeKind kind = is_enum                         ? TYPE_UNSIGNED_INT
                    : tag->kind == SPECIFIER_STRUCT ? TYPE_STRUCT
                                                    : TYPE_UNION;
    TargetScalar layout = is_enum ? types->target->model->of_int : (TargetScalar){0, 1};
    Type *type = new_type(types, kind, layout.size, layout.alignment);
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
