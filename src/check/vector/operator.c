/* Operators on vectors. Each works lane by lane, and nothing is promoted.
 *
 * A scalar operand stands for a vector that has it in every lane, provided that the lanes can hold
 * it. In the tree it stays a scalar, of the lanes' type.
 */
#include "check/constant/constant.h"
#include "check/vector/vector.h"
#include "check/warn/warn.h"

/* ---- Scalar operands ---- */

/* How many bits an integer needs, as far as the form of the expression shows. */
static uint32_t bits_needed(const AstExpr *value) {
    uint32_t width = type_width(value->type);
    if (value->kind == EXPR_INTEGER && !value->bits[1])
        return 64 - (uint32_t)__builtin_clzll(value->bits[0] | 1);
    if (convert_bit_field_of(value))
        return value->member->bit_width;
    if (value->kind == EXPR_CONVERT && type_is_integer(value->left->type)) {
        uint32_t inner = bits_needed(value->left);
        return MIN(inner, width);
    }
    if (!expr_is_bitwise(value->kind))
        return width;
    uint32_t left = bits_needed(value->left), right = bits_needed(value->right);
    bool is_masked =
        value->kind == EXPR_BIT_AND && (is_literal(value->left) || is_literal(value->right));
    return is_masked ? MIN(left, right) : MAX(left, right);
}

/* As in gcc, a change of sign does not count as a loss. */
static bool holds_constant(const Type *element, const Type *type, Scalar value) {
    if (type_is_floating(element))
        return scalar_converts_exactly(element, type, value);
    return integer_wrapped(element, value.integer) == value.integer ||
           (element->is_unsigned ? !type->is_unsigned && value.integer < 0 : type->is_unsigned);
}

static bool holds_scalar(const Type *element, const AstExpr *value) {
    const Type *type = value->type;
    Constant constant;
    if (constant_evaluate(value, CONST_OBJECTS_TOO, &constant) && !constant.base &&
        holds_constant(element, type, constant.real))
        return true;
    if (type_is_floating(type))
        return type_format(type)->precision <= type_format(element)->precision;
    if (is_literal(value))
        return false;
    return bits_needed(value) <=
           (type_is_floating(element) ? type_format(element)->precision : type_width(element));
}

static AstExpr *convert_scalar(Checker *checker, AstExpr *value, const Type *vector) {
    if (!holds_scalar(vector->base, value))
        return FAIL(checker, value, SCALAR_TRUNCATED,
                    check_type_text(checker, value->type->unqualified),
                    check_type_text(checker, vector->unqualified));
    return convert(checker, value, vector->base);
}

/* ---- Binary operators ---- */

/* Their signs may differ. */
static bool have_like_lanes(const Type *a, const Type *b) {
    const Type *x = a->base, *y = b->base;
    if (a->size != b->size || a->length != b->length || type_is_floating(x) != type_is_floating(y))
        return false;
    return a->is_opaque || b->is_opaque ||
           (type_is_floating(x) ? x->kind == y->kind : type_rank(x->kind) == type_rank(y->kind));
}

static bool suits(AstExprKind op, const Type *vector, const Type *other) {
    bool wants_integers = op == EXPR_REMAINDER || expr_is_bitwise(op) || expr_is_shift(op);
    if (wants_integers && !type_is_integer(vector->base))
        return false;
    if (other->kind == TYPE_VECTOR)
        return have_like_lanes(vector, other);
    return type_is_integer(other) || (type_is_floating(other) && type_is_floating(vector->base));
}

/* The type in which the operator works, with its operands made to suit. NULL if there is none. */
static Type *operation_type(Checker *checker, AstExpr *expr, AstExprKind op) {
    bool is_left = expr->left->type->kind == TYPE_VECTOR;
    Type *vector = (is_left ? expr->left : expr->right)->type->unqualified;
    AstExpr **other = is_left ? &expr->right : &expr->left;
    if (!suits(op, vector, (*other)->type))
        return NULL;
    if ((*other)->type->kind == TYPE_VECTOR) {
        if ((*other)->type->base->is_unsigned != vector->base->is_unsigned)
            *other = convert_exactly(checker, *other, vector);
    } else if (is_left && expr_is_shift(op)) {
        *other = convert(checker, *other, basic(checker, TYPE_INT));
    } else {
        *other = convert_scalar(checker, *other, vector);
    }
    if (expr->right->kind == EXPR_INTEGER && expr->kind == op)
        warn_of_constant_operand(checker, expr, vector->base);
    return vector;
}

Type *vector_arithmetic_type(Checker *checker, AstExpr *expr, AstExprKind op) {
    bool updates_scalar = expr->kind != op && expr->left->type->kind != TYPE_VECTOR;
    return updates_scalar ? NULL : operation_type(checker, expr, op);
}

/* Signed integers as wide as the lanes. */
static Type *mask_type(Checker *checker, const Type *vector) {
    TypeKind kind = TYPE_SIGNED_CHAR;
    while (basic(checker, kind)->size < vector->base->size)
        kind += 2;
    Type *mask = type_vector(&checker->types, basic(checker, kind), vector->size);
    mask->is_opaque = true;
    return mask;
}

/* If either vector is unsigned, so is the comparison. */
Type *vector_comparison_type(Checker *checker, AstExpr *expr) {
    Type *left = expr->left->type, *right = expr->right->type;
    if (left->kind == TYPE_VECTOR && right->kind == TYPE_VECTOR && have_like_lanes(left, right) &&
        right->base->is_unsigned && !left->base->is_unsigned)
        expr->left = convert_exactly(checker, expr->left, right);
    const Type *vector = operation_type(checker, expr, expr->kind);
    return vector ? mask_type(checker, vector) : NULL;
}
