/* Vector types, the conversions between them, and subscripts. */
#include "check/vector/vector.h"

enum { LARGEST_VECTOR = 1 << 28 };

static Type *with_base(Types *types, const Type *type, Type *base) {
    if (type->kind == TYPE_POINTER)
        return type_qualified(types, type_pointer(types, base), type->qualifiers);
    if (type->kind == TYPE_ARRAY)
        return type->is_complete ? type_array(types, base, type->length)
                                 : type_incomplete_array(types, base);
    Type *function = type_function(types, base);
    *function = *type;
    function->base = base;
    function->unqualified = function;
    function->pointer = function->next_variant = NULL;
    return function;
}

static const char *obstacle_to_vector(const Type *element, uint64_t size) {
    if (!type_is_real(element) || element->kind == TYPE_BOOL || element->precision ||
        !element->is_complete)
        return "its elements must be ordinary integers or real floating numbers";
    if (size < element->size || !is_power_of_two(size))
        return "its size must be that of an element times a power of two";
    return size > LARGEST_VECTOR ? "it would be too large" : NULL;
}

Type *vector_of_size(Checker *checker, Type *type, uint64_t size, Location location) {
    Types *types = &checker->types;
    bool is_derived = type->kind == TYPE_POINTER || type->kind == TYPE_FUNCTION ||
                      (type->kind == TYPE_ARRAY && !type->is_variable);
    if (is_derived)
        return with_base(types, type, vector_of_size(checker, type->base, size, location));
    const char *obstacle = obstacle_to_vector(type, size);
    if (!obstacle)
        return type_qualified(types, type_vector(types, type->unqualified, size), type->qualifiers);
    if (type->kind != TYPE_ERROR)
        REPORT(checker, location, BAD_VECTOR, check_type_text(checker, type), obstacle);
    return basic(checker, TYPE_ERROR);
}

static bool has_castable_bits(const Type *type) {
    return type->kind == TYPE_VECTOR ||
           (type_is_integer(type) && type->kind != TYPE_BOOL && !type->precision);
}

bool vector_can_cast(const Type *from, const Type *to) {
    return has_castable_bits(from) && has_castable_bits(to) && from->size == to->size;
}

bool vector_converts(const Checker *checker, const Type *from, const Type *to) {
    if (from->kind != TYPE_VECTOR || from->size != to->size)
        return false;
    if (from->is_opaque || to->is_opaque)
        return true;
    bool is_floating = type_is_floating(to->base);
    return checker->language->lax_vector_conversions &&
           type_is_floating(from->base) == is_floating &&
           (!is_floating || from->length == to->length);
}

/* The tree is that of an array's element. But only an index that is no constant needs an address.
 */
AstExpr *vector_check_index(Checker *checker, AstExpr *expr) {
    AstExpr *vector = expr->left;
    if (is_error(expr->right))
        return check_poison(checker, expr);
    if (!type_is_integer(expr->right->type))
        return FAIL(checker, expr, INDEX_NOT_INTEGER, check_type_text(checker, expr->right->type));
    expr->right = convert(checker, expr->right, basic(checker, TYPE_LONG));
    if (!check_is_constant_lane(vector->type, expr->right))
        convert_note_address_taken(vector);

    Types *types = &checker->types;
    Type *element =
        type_qualified(types, vector->type->base, vector->type->qualifiers & ~TYPE_ATOMIC);
    if (vector->type->may_alias) {
        element = type_variant(types, element);
        element->may_alias = true;
    }
    expr->left = make_node(checker, vector->location, EXPR_ADDRESS, type_pointer(types, element),
                           vector, NULL);
    expr->type = element;
    expr->is_lvalue = vector->is_lvalue;
    return expr;
}
