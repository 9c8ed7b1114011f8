/* Constant expressions of vector type, whose value is the bytes that they would have in memory. */
#include "check/constant/constant.h"

/* A vector's bytes, or the scalar that stands for one. */
typedef struct Operand {
    const Type *type;
    uint8_t *bytes;
} Operand;

static Scalar scalar_at(const Type *type, const uint8_t *bytes) {
    unsigned __int128 bits = 0;
    memcpy(&bits, bytes, type->size);
    return scalar_decode(type, type_is_floating(type)
                                   ? bits
                                   : (unsigned __int128)integer_wrapped(type, (__int128)bits));
}

Scalar constant_lane(const Type *vector, const uint8_t *bytes, uint64_t index) {
    return scalar_at(vector->base, bytes + index * vector->base->size);
}

static void put_scalar(const Type *type, uint8_t *bytes, uint64_t index, Scalar value) {
    uint64_t bits[2];
    scalar_encode(value, bits);
    memcpy(bytes + index * type->size, bits, type->size);
}

static const Type *element_of(Operand operand) {
    return operand.type->kind == TYPE_VECTOR ? operand.type->base : operand.type;
}

static Scalar lane_of(Operand operand, uint64_t index) {
    return operand.type->kind == TYPE_VECTOR ? constant_lane(operand.type, operand.bytes, index)
                                             : scalar_at(operand.type, operand.bytes);
}

static bool evaluate_bytes(const AstExpr *expr, Leniency leniency, uint8_t *bytes) {
    if (expr->type->kind == TYPE_VECTOR)
        return constant_evaluate_vector(expr, leniency, bytes);
    Constant value;
    if (!constant_evaluate(expr, leniency, &value) || value.base)
        return false;
    put_scalar(expr->type, bytes, 0, value.real);
    return true;
}

/* ---- Operations ---- */

static bool compute_operator(AstExprKind op, Operand a, Operand b, uint64_t index, Scalar *result) {
    const Type *element = element_of(a);
    Scalar x = lane_of(a, index);
    if (op == EXPR_NEGATE)
        *result = scalar_negate(element, x);
    else if (op == EXPR_COMPLEMENT)
        result->integer = ~x.integer;
    else if (expr_is_comparison(op))
        result->integer = -(int)scalar_compare(op, element, x, lane_of(b, index));
    else
        return scalar_compute(op, element, x, lane_of(b, index), result);
    return true;
}

static Scalar compute_builtin(const AstExpr *expr, const Operand *operands, uint32_t count,
                              uint64_t index) {
    if (expr->op == BUILTIN_CONVERT_VECTOR)
        return scalar_convert(expr->type->base, element_of(*operands), lane_of(*operands, index));
    uint64_t length = operands->type->length, chosen;
    if (expr->op == BUILTIN_SHUFFLE)
        chosen = (uint64_t)lane_of(operands[count - 1], index).integer % ((count - 1) * length);
    else
        chosen = (uint64_t)MAX(integer_value(expr->arguments.items[count + index]), 0);
    return chosen < length ? lane_of(operands[0], chosen) : lane_of(operands[1], chosen - length);
}

static bool evaluate_operation(const AstExpr *expr, AstExpr *const *sources, uint32_t count,
                               Leniency leniency, uint8_t *bytes) {
    Operand operands[3] = {0};
    bool is_known = true;
    /* Long chains lean to the left, so a variable on the right is found sooner. */
    for (uint32_t i = count; i-- > 0 && is_known;) {
        operands[i] = (Operand){sources[i]->type, memory_zeroed(sources[i]->type->size)};
        is_known = evaluate_bytes(sources[i], leniency, operands[i].bytes);
    }
    for (uint64_t i = 0; i < expr->type->length && is_known; i++) {
        Scalar lane = {0};
        if (expr->kind == EXPR_BUILTIN)
            lane = compute_builtin(expr, operands, count, i);
        else
            is_known = compute_operator(expr->kind, operands[0], operands[1], i, &lane);
        put_scalar(expr->type->base, bytes, i, lane);
    }
    for (uint32_t i = 0; i < count; i++)
        free(operands[i].bytes);
    return is_known;
}

static bool evaluate_builtin(const AstExpr *expr, Leniency leniency, uint8_t *bytes) {
    uint32_t indexes = expr->op == BUILTIN_CONSTANT_SHUFFLE ? (uint32_t)expr->type->length : 0;
    return IS_IN_GROUP(expr->op, BUILTINS_VECTOR) &&
           evaluate_operation(expr, expr->arguments.items, expr->arguments.count - indexes,
                              leniency, bytes);
}

/* ---- Objects ---- */

static bool copy_slice(ConstantSlice slice, uint64_t size, uint8_t *bytes) {
    memset(bytes, 0, size);
    if (slice.byte_count)
        memcpy(bytes, slice.bytes, slice.byte_count);
    return !slice.address_count;
}

static bool evaluate_literal(const AstExpr *expr, Leniency leniency, uint8_t *bytes) {
    const Initializer *initializer = expr->literal->initializer;
    uint64_t size = expr->type->size;
    if (leniency == ONLY_CONSTANTS && !expr->literal->symbol->is_constexpr)
        return false;
    const AstDeclaration *type_name = expr->literal->type_name;
    if (type_name && (type_name->keywords & KEYWORD_STATIC) &&
        !constant_object_is_fixed(expr->literal->symbol))
        return false; /* it may have been changed since */
    if (initializer->setup || !copy_slice(constant_slice(initializer, 0, size), size, bytes))
        return false;
    VECTOR_EACH (item, initializer->values)
        if (!evaluate_bytes(item->value, leniency, bytes + item->offset))
            return false;
    return true;
}

bool constant_evaluate_vector(const AstExpr *expr, Leniency leniency, uint8_t *bytes) {
    AstExprKind kind = expr->kind;
    if (kind == EXPR_COMPOUND_LITERAL)
        return evaluate_literal(expr, leniency, bytes);
    if (kind == EXPR_CONVERT)
        return evaluate_bytes(expr->left, leniency, bytes);
    if (kind == EXPR_BUILTIN)
        return evaluate_builtin(expr, leniency, bytes);
    if (expr_is_unary(kind) || expr_is_binary(kind))
        return evaluate_operation(expr, (AstExpr *[]){expr->left, expr->right},
                                  expr_is_unary(kind) ? 1 : 2, leniency, bytes);
    bool truth;
    if (kind == EXPR_CONDITIONAL)
        return constant_evaluate_truth(expr->test, leniency, &truth) &&
               constant_evaluate_vector(truth ? expr->left : expr->right, leniency, bytes);
    ConstantSlice slice;
    return constant_find_slice(expr, leniency, &slice) &&
           copy_slice(slice, expr->type->size, bytes);
}

bool constant_evaluate_vector_cast(const AstExpr *cast, Leniency leniency, Constant *result) {
    uint8_t bytes[sizeof(Scalar)];
    return type_is_integer(cast->type) && constant_evaluate_vector(cast->left, leniency, bytes) &&
           constant_give(result, scalar_at(cast->type, bytes).integer);
}
