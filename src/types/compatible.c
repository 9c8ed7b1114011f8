/* How types relate: compatibility, composites, promotions and the common type of two operands. */
#include "types/types.h"

static bool has_constant_length(const Type *array) {
    return array->is_complete && array->length != TYPE_VARIABLE_LENGTH;
}

/* Whether a call without the prototype would pass what the prototype wants (C17 6.7.6.3p15). */
static bool survives_promotion(const Type *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        TypeKind kind = function->parameters[i]->kind;
        if (kind == TYPE_FLOAT ||
            (kind >= TYPE_BOOL && kind < TYPE_INT && !function->parameters[i]->precision))
            return false;
    }
    return !function->is_variadic;
}

static bool parameters_compatible(const Type *a, const Type *b) {
    /* GNU C: a transparent union matches the type of any of its members. */
    if (b->is_transparent && a->kind != TYPE_UNION)
        SWAP(a, b);
    for (uint32_t i = 0; a->is_transparent && a->record && i < a->record->count; i++)
        if (type_compatible(a->record->members[i].type->unqualified, b->unqualified))
            return true;
    return type_compatible(a, b);
}

static bool functions_compatible(const Type *a, const Type *b) {
    if (!type_compatible(a->base, b->base))
        return false;
    if (!a->has_prototype || !b->has_prototype)
        return survives_promotion(a->has_prototype ? a : b);
    if (a->parameter_count != b->parameter_count || a->is_variadic != b->is_variadic)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (!parameters_compatible(a->parameters[i], b->parameters[i]))
            return false;
    return true;
}

bool type_compatible(const Type *a, const Type *b) {
    if (a == b || a->kind == TYPE_ERROR || b->kind == TYPE_ERROR)
        return true;
    if (a->kind != b->kind || a->qualifiers != b->qualifiers || a->precision != b->precision)
        return false;
    switch (a->kind) {
    case TYPE_POINTER: return a->is_nullptr == b->is_nullptr && type_compatible(a->base, b->base);
    case TYPE_COMPLEX: return a->base == b->base;
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        return type_compatible(a->base, b->base) &&
               (!has_constant_length(a) || !has_constant_length(b) || a->length == b->length);
    case TYPE_FUNCTION: return functions_compatible(a, b);
    default:
        /* An enum is compatible with its underlying type, but not with another enum. */
        return a->tag == b->tag || !a->tag || !b->tag;
    }
}

static Type *composite_array(Types *types, Type *a, Type *b) {
    Type *element = type_composite(types, a->base, b->base);
    Type *known = has_constant_length(a) || (a->is_complete && !has_constant_length(b)) ? a : b;
    if (element == known->base || known->is_variable)
        return known;
    return known->is_complete ? type_array(types, element, known->length)
                              : type_incomplete_array(types, element);
}

static Type *composite_function(Types *types, Type *a, Type *b) {
    if (!a->has_prototype)
        SWAP(a, b);
    Type *result = type_composite(types, a->base, b->base);
    Type **parameters = a->parameters;
    for (uint32_t i = 0; b->has_prototype && i < a->parameter_count; i++) {
        Type *parameter = type_composite(types, a->parameters[i], b->parameters[i]);
        if (parameter == a->parameters[i])
            continue;
        if (parameters == a->parameters)
            parameters =
                arena_copy(&types->arena, parameters, a->parameter_count * sizeof *parameters);
        parameters[i] = parameter;
    }
    if (result == a->base && parameters == a->parameters)
        return a;
    Type *function = type_function(types, result);
    function->has_prototype = a->has_prototype;
    function->is_variadic = a->is_variadic;
    function->parameters = parameters;
    function->parameter_count = a->parameter_count;
    return function;
}

Type *type_composite(Types *types, Type *a, Type *b) {
    if (a == b || a->kind != b->kind)
        return a;
    if (a->kind == TYPE_ARRAY)
        return composite_array(types, a, b);
    if (a->kind == TYPE_FUNCTION)
        return composite_function(types, a, b);
    if (a->kind != TYPE_POINTER)
        return a;
    Type *base = type_composite(types, a->base, b->base);
    return base == a->base ? a : type_qualified(types, type_pointer(types, base), a->qualifiers);
}

Type *type_promoted(Types *types, Type *type) {
    return type_is_integer(type) && !type->precision ? types->basic[MAX(type->kind, TYPE_INT)]
                                                     : type->unqualified;
}

Type *type_promoted_argument(Types *types, Type *type) {
    return type->kind == TYPE_FLOAT ? types->basic[TYPE_DOUBLE] : type_promoted(types, type);
}

/* C23 6.3.1.1p1: a _BitInt ranks just below the other types of its width. */
static Type *common_bit_precise(Types *types, Type *a, Type *b) {
    if (type_width(a) != type_width(b))
        return type_width(a) > type_width(b) ? a : b;
    bool is_unsigned = a->is_unsigned || b->is_unsigned;
    if (a->precision && b->precision)
        return type_bit_precise(types, a->precision, is_unsigned);
    const Type *standard = a->precision ? b : a;
    return types->basic[standard->kind + (is_unsigned && !standard->is_unsigned)];
}

Type *type_common(Types *types, Type *a, Type *b) {
    if (UNLIKELY(a->kind == TYPE_COMPLEX || b->kind == TYPE_COMPLEX))
        return type_complex(types, type_common(types, a->kind == TYPE_COMPLEX ? a->base : a,
                                               b->kind == TYPE_COMPLEX ? b->base : b));
    if (UNLIKELY(a->precision | b->precision) && type_is_integer(a) && type_is_integer(b))
        return common_bit_precise(types, a, b);
    if (a->kind < b->kind)
        SWAP(a, b);
    /* A signed type of higher rank that is no wider cannot hold all values of the unsigned one. */
    bool needs_unsigned =
        type_is_integer(a) && !a->is_unsigned && b->is_unsigned && a->size == b->size;
    return types->basic[a->kind + needs_unsigned];
}
