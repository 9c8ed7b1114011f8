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

/* One comparison. A struct may point to itself, so a pair of tags that has been met is taken to
 * match: if it does not, the whole comparison fails anyway.
 */
typedef struct TagPair {
    const Tag *a, *b;
} TagPair;

typedef struct Comparison {
    bool wants_same; /* and not merely compatible */
    VECTOR(TagPair) met;
} Comparison;

static bool match(Comparison *comparison, const Type *a, const Type *b);

static bool parameters_match(Comparison *comparison, const Type *a, const Type *b) {
    /* GNU C: a transparent union matches the type of any of its members. */
    if (b->is_transparent && a->kind != TYPE_UNION)
        SWAP(a, b);
    for (uint32_t i = 0; a->is_transparent && a->record && i < a->record->count; i++)
        if (b->kind != TYPE_UNION &&
            match(comparison, a->record->members[i].type->unqualified, b->unqualified))
            return true;
    return match(comparison, a, b);
}

static bool functions_match(Comparison *comparison, const Type *a, const Type *b) {
    if (a->is_microsoft != b->is_microsoft || a->is_untracked != b->is_untracked ||
        !match(comparison, a->base, b->base))
        return false;
    if (!a->has_prototype || !b->has_prototype)
        return survives_promotion(a->has_prototype ? a : b);
    if (a->parameter_count != b->parameter_count || a->is_variadic != b->is_variadic)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (!parameters_match(comparison, a->parameters[i], b->parameters[i]))
            return false;
    return true;
}

static bool lengths_match(const Comparison *comparison, const Type *a, const Type *b) {
    if (has_constant_length(a) && has_constant_length(b))
        return a->length == b->length;
    return !comparison->wants_same || a->is_complete == b->is_complete;
}

/* ---- Two definitions of one tag (C23 6.2.7p1) ---- */

/* Attributes and #pragma pack show in the layout, so that is compared too. */
static bool members_match(Comparison *comparison, const Type *a, const Type *b) {
    if (a->kind != b->kind || a->record->count != b->record->count || a->size != b->size ||
        a->alignment != b->alignment || a->is_variably_modified || b->is_variably_modified)
        return false;
    for (uint32_t i = 0; i < a->record->count; i++) {
        const Member *x = &a->record->members[i], *y = &b->record->members[i];
        if (x->name != y->name || x->is_bit_field != y->is_bit_field ||
            x->bit_width != y->bit_width || x->offset != y->offset ||
            x->bit_offset != y->bit_offset || x->alignment != y->alignment ||
            x->type->qualifiers != y->type->qualifiers)
            return false;
        bool is_anonymous = !x->name && !x->is_bit_field;
        if (!(is_anonymous ? members_match : match)(comparison, x->type, y->type))
            return false;
    }
    return true;
}

/* They may come in any order, so each search starts where the name would be in the same one. */
static bool enumerators_match(const Tag *a, const Tag *b) {
    uint32_t count = a->enumerators.count;
    if (count != b->enumerators.count || a->has_fixed_type != b->has_fixed_type)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const Symbol *x = a->enumerators.items[i], *y = NULL;
        for (uint32_t step = 0; step < count && (!y || y->name != x->name); step++)
            y = b->enumerators.items[(i + step) % count];
        if (y->name != x->name ||
            memcmp(x->constant->bits, y->constant->bits, sizeof x->constant->bits) != 0)
            return false;
    }
    return true;
}

static bool definitions_match(Comparison *comparison, const Type *a, const Type *b) {
    if (!a->tag->matches_by_content || a->tag->name != b->tag->name || a->kind != b->kind ||
        !a->is_complete || !b->is_complete)
        return false;
    if (!type_is_record(a))
        return enumerators_match(a->tag, b->tag);
    VECTOR_EACH (pair, comparison->met)
        if (pair->a == a->tag && pair->b == b->tag)
            return true;
    VECTOR_PUSH(NULL, comparison->met, (TagPair){a->tag, b->tag});
    return members_match(comparison, a->unqualified, b->unqualified);
}

/* ---- Any two types ---- */

static bool match(Comparison *comparison, const Type *a, const Type *b) {
    if (a == b || a->kind == TYPE_ERROR || b->kind == TYPE_ERROR)
        return true;
    if (a->kind != b->kind || a->qualifiers != b->qualifiers || a->precision != b->precision ||
        a->is_field_type != b->is_field_type || a->is_fp16 != b->is_fp16)
        return false;
    if (a->kind == TYPE_POINTER)
        return a->is_nullptr == b->is_nullptr && match(comparison, a->base, b->base);
    if (a->kind == TYPE_COMPLEX)
        return a->base == b->base;
    if (a->kind == TYPE_ARRAY || a->kind == TYPE_VECTOR)
        return match(comparison, a->base, b->base) && lengths_match(comparison, a, b);
    if (a->kind == TYPE_FUNCTION)
        return functions_match(comparison, a, b);
    if (a->tag == b->tag)
        return true;
    /* An enum is compatible with its underlying type. */
    if (!a->tag || !b->tag)
        return !comparison->wants_same;
    return !comparison->wants_same && definitions_match(comparison, a, b);
}

bool type_compatible(const Type *a, const Type *b) {
    if (a == b)
        return true;
    Comparison comparison = {0};
    bool matches = match(&comparison, a, b);
    if (UNLIKELY(comparison.met.items))
        free(comparison.met.items);
    return matches;
}

bool type_same_definition(const Type *a, const Type *b) {
    Comparison comparison = {.wants_same = true};
    bool matches = definitions_match(&comparison, a, b);
    free(comparison.met.items);
    return matches;
}

/* ---- Composites and conversions ---- */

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
    if (result == a->base && parameters == a->parameters &&
        a->returns_by_jump >= b->returns_by_jump)
        return a;
    Type *function = type_function_like(types, a, result);
    function->parameters = parameters;
    function->returns_by_jump |= b->returns_by_jump;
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
    if (UNLIKELY(type->is_field_type))
        return types->basic[type->kind];
    return type->kind == TYPE_FLOAT ? types->basic[TYPE_DOUBLE] : type_promoted(types, type);
}

/* C23 6.3.1.1p1: a _BitInt ranks just below the other types of its width. */
static Type *common_bit_precise(Types *types, Type *a, Type *b) {
    if (type_width(a) != type_width(b))
        return type_width(a) > type_width(b) ? a : b;
    bool is_unsigned = a->is_unsigned || b->is_unsigned;
    if (a->precision && b->precision)
        return a->is_unsigned == is_unsigned ? a : b;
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
