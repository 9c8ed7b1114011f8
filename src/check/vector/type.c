/* Vector types, the conversions between them, and subscripts. */
#include "check/vector/vector.h"

static bool has_castable_bits(const Type *type) {
    return type->kind == TYPE_VECTOR || (type_is_integer(type) && type->kind != TYPE_BOOL);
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
