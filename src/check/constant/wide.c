/* Constant expressions with a _BitInt of over 128 bits.
 *
 * A Constant has no room for those, so they have an evaluator of their own, and each of the two
 * calls the other where the type changes. Only a small result is folded to an INTEGER. A large one
 * stays a tree, which is evaluated when its value is needed.
 */
#include "check/constant/constant.h"

typedef struct Evaluator {
    Arena *arena;
    Leniency leniency;
} Evaluator;

static bool evaluate(Evaluator in, const AstExpr *expr, BigInt *result) {
    return wide_evaluate(in.arena, expr, in.leniency, result);
}

static bool is_zero(BigInt value) {
    return big_compare(value, (BigInt){0}) == 0;
}

static __int128 low_bits(BigInt value) {
    return (__int128)((unsigned __int128)big_word(value, 1) << 64 | big_word(value, 0));
}

/* ---- Operations that give a wide type. The caller cuts each result to that. ---- */

static bool load(Evaluator in, const AstExpr *lvalue, BigInt *result) {
    ConstantSlice part;
    if (!constant_find_slice(lvalue, in.leniency, &part) || part.address_count)
        return false;
    *result = big_new(in.arena, 8 * part.byte_count);
    for (uint64_t i = 0; i < part.byte_count; i++)
        result->words[i / 8] |= (uint64_t)part.bytes[i] << 8 * (i % 8);
    const Member *field = convert_bit_field_of(lvalue);
    if (field)
        *result = big_wrap(in.arena, big_shift(in.arena, *result, -field->bit_offset),
                           field->bit_width, lvalue->type->is_unsigned);
    return true;
}

/* As for the narrower types, a floating value that does not fit gives the nearest that does. */
static bool convert_to_wide(Evaluator in, const AstExpr *expr, BigInt *result) {
    const Type *to = expr->type, *from = expr->left->type;
    from = from->kind == TYPE_COMPLEX ? from->base : from;
    if (!type_is_floating(from))
        return evaluate(in, expr->left, result);
    Constant value;
    if (!constant_evaluate(expr->left, in.leniency, &value))
        return false;
    *result = big_from_float(in.arena, type_format(from), value.real.floating);
    uint32_t width = to->precision - !to->is_unsigned;
    BigInt least = big_shift(in.arena, big_from(in.arena, -1, false), width);
    if (big_is_negative(*result) && (to->is_unsigned || big_width(*result) > width))
        *result = least;
    else if (big_width(*result) > width)
        *result = big_complement(in.arena, least);
    return true;
}

static bool compute(Arena *arena, const AstExpr *expr, BigInt a, BigInt b, BigInt *result) {
    BigInt other;
    switch ((AstExprKind)expr->kind) {
    case EXPR_ADD: *result = big_add(arena, a, b); return true;
    case EXPR_SUBTRACT: *result = big_add(arena, a, big_negate(arena, b)); return true;
    case EXPR_MULTIPLY: *result = big_multiply(arena, a, b); return true;
    case EXPR_BIT_AND: *result = big_logic(arena, BIG_AND, a, b); return true;
    case EXPR_BIT_XOR: *result = big_logic(arena, BIG_XOR, a, b); return true;
    case EXPR_BIT_OR: *result = big_logic(arena, BIG_OR, a, b); return true;
    case EXPR_DIVIDE:
    case EXPR_REMAINDER:
        if (is_zero(b))
            return false;
        *result = big_divide(arena, a, b, &other);
        *result = expr->kind == EXPR_DIVIDE ? *result : other;
        return true;
    case EXPRS_SHIFT: {
        if (big_is_negative(b))
            return false;
        int64_t count = (int64_t)MIN(big_word(b, 0), expr->type->precision);
        *result = big_shift(arena, a, expr->kind == EXPR_SHIFT_LEFT ? count : -count);
        return true;
    }
    case EXPRS_COMPARISON:
    case EXPRS_OTHER: break;
    }
    internal_error("expression kind %d is no arithmetic operator", expr->kind);
}

static bool read_constant(Evaluator in, const AstExpr *expr, BigInt *result) {
    *result = big_new(in.arena, 64 * (uint64_t)expr->arguments.count);
    for (uint32_t i = 0; i < expr->arguments.count; i++)
        result->words[i] = expr->arguments.items[i]->bits[0];
    return true;
}

static bool evaluate_operation(Evaluator in, const AstExpr *expr, BigInt *result) {
    BigInt a, b;
    bool truth;
    if (expr_is_arithmetic(expr->kind))
        return evaluate(in, expr->right, &b) && evaluate(in, expr->left, &a) &&
               compute(in.arena, expr, a, b, result);
    if (expr->kind == EXPR_NEGATE || expr->kind == EXPR_COMPLEMENT) {
        if (!evaluate(in, expr->left, &a))
            return false;
        *result = (expr->kind == EXPR_NEGATE ? big_negate : big_complement)(in.arena, a);
        return true;
    }
    if (expr->kind == EXPR_CONVERT)
        return convert_to_wide(in, expr, result);
    if (expr->kind == EXPR_CONDITIONAL)
        return constant_evaluate_truth(expr->test, in.leniency, &truth) &&
               evaluate(in, truth ? expr->left : expr->right, result);
    if (expr->kind == EXPR_BUILTIN)
        return expr->op == BUILTIN_WIDE_CONSTANT && read_constant(in, expr, result);
    if (expr->kind == EXPR_NAME && expr->symbol->constant && in.leniency != ONLY_CONSTANTS)
        return evaluate(in, expr->symbol->constant, result);
    return load(in, expr, result);
}

bool wide_evaluate(Arena *arena, const AstExpr *expr, Leniency leniency, BigInt *result) {
    const Type *type = expr->type;
    if (type_is_wide(type) && expr->kind != EXPR_INTEGER) {
        if (!evaluate_operation((Evaluator){arena, leniency}, expr, result))
            return false;
        *result = big_wrap(arena, *result, type->precision, type->is_unsigned);
        return true;
    }
    Constant value;
    if (!constant_evaluate(expr, leniency, &value) || value.base)
        return false;
    type = type->kind == TYPE_COMPLEX ? type->base : type;
    *result = big_from(arena, value.real.integer, type->is_unsigned);
    return true;
}

/* ---- Operations that give another type ---- */

static int count_bits(Arena *arena, BuiltinId id, const Type *type, BigInt x) {
    if (id == BUILTIN_CLZ)
        return type->precision - (int)big_width(x);
    if (id == BUILTIN_CTZ)
        return (int)big_width(big_logic(arena, BIG_AND, x, big_negate(arena, x))) - 1;
    int count = 0;
    for (uint32_t i = 0; i < x.count; i++)
        count += __builtin_popcountll(x.words[i]);
    return count;
}

static bool evaluate_scalar(Evaluator in, const AstExpr *expr, Constant *result) {
    const Type *type = expr->type->kind == TYPE_COMPLEX ? expr->type->base : expr->type;
    BigInt a, b;
    if (type_is_wide(expr->type))
        return evaluate(in, expr, &a) && big_width(a) < 128 && constant_give(result, low_bits(a));
    if (expr->kind == EXPR_BUILTIN) {
        const AstExpr *x = expr->arguments.items[0];
        return IS_IN_GROUP(expr->op, BUILTINS_BITS) && evaluate(in, x, &a) &&
               constant_give(result, count_bits(in.arena, expr->op, x->type, a));
    }
    if (!evaluate(in, expr->left, &a))
        return false;
    if (expr->kind != EXPR_CONVERT) {
        static const Type integer = {.kind = TYPE_INT};
        return evaluate(in, expr->right, &b) &&
               constant_give(result, scalar_compare(expr->kind, &integer,
                                                    (Scalar){big_compare(a, b)}, (Scalar){0}));
    }
    if (!type_is_floating(type))
        return constant_give(result, integer_wrapped(type, low_bits(a)));
    *result = (Constant){.real.floating = big_to_float(in.arena, type_format(type), a)};
    return true;
}

bool wide_evaluate_scalar(const AstExpr *expr, Leniency leniency, Constant *result) {
    Arena arena = {0};
    bool is_known = evaluate_scalar((Evaluator){&arena, leniency}, expr, result);
    arena_free(&arena);
    return is_known;
}

bool wide_evaluate_truth(const AstExpr *expr, Leniency leniency, bool *truth) {
    Arena arena = {0};
    BigInt value;
    bool is_known = wide_evaluate(&arena, expr, leniency, &value);
    *truth = is_known && !is_zero(value);
    arena_free(&arena);
    return is_known;
}

/* ---- Questions ---- */

bool wide_is_constant(const AstExpr *expr, Leniency leniency) {
    bool truth;
    return type_is_wide(expr->type) && wide_evaluate_truth(expr, leniency, &truth);
}

bool wide_is_below(const AstExpr *a, const AstExpr *b) {
    Arena arena = {0};
    BigInt x, y;
    bool is_below = wide_evaluate(&arena, a, ONLY_CONSTANTS, &x) &&
                    wide_evaluate(&arena, b, ONLY_CONSTANTS, &y) && big_compare(x, y) < 0;
    arena_free(&arena);
    return is_below;
}

static BigInt converted(Arena *arena, BigInt value, const Type *type) {
    if (type_is_floating(type))
        return big_from_float(arena, type_format(type),
                              big_to_float(arena, type_format(type), value));
    return big_wrap(arena, value, type->kind == TYPE_BOOL ? 1 : type_width(type),
                    type->is_unsigned);
}

bool wide_is_held_exactly(const AstExpr *value, const Type *type) {
    if (type_is_floating(value->type))
        return false;
    Arena arena = {0};
    BigInt before;
    bool is_kept = !wide_evaluate(&arena, value, CONST_OBJECTS_TOO, &before) ||
                   big_compare(before, converted(&arena, before, type)) == 0;
    arena_free(&arena);
    return is_kept;
}
